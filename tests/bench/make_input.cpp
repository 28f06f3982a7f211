// Prints an input for a benchmark program. A seed gives the same bytes on every system.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr std::string_view aminoAcids = "ACDEFGHIKLMNPQRSTVWY";

// The standard fixes this engine's output, but not that of its distributions.
std::mt19937 engine;

std::size_t between(std::size_t low, std::size_t high) { return low + engine() % (high - low + 1); }
double fraction() { return engine() / 0x1p32; }
char letterOf(std::string_view alphabet) { return alphabet[between(0, alphabet.size() - 1)]; }

std::string word(std::string_view alphabet, std::size_t length) {
  std::string letters(length, ' ');
  std::ranges::generate(letters, [alphabet] { return letterOf(alphabet); });
  return letters;
}

/// Each letter changes with one probability, and is dropped or followed by a new one with another.
std::string mutated(const std::string &protein, double change, double gap) {
  std::string result;
  for (const char letter : protein) {
    if (fraction() < gap)
      continue;
    result += fraction() < change ? letterOf(aminoAcids) : letter;
    if (fraction() < gap)
      result += letterOf(aminoAcids);
  }
  return result;
}

/// Words follow Zipf's law, so that the text compresses like prose.
void printText(std::size_t size) {
  std::vector<std::string> words;
  std::vector<double> cumulative;
  double total = 0;
  for (int rank = 1; rank <= 20000; ++rank) {
    words.push_back(word("eeetttaaooiinnsshrdlcumwfgypbvk", between(2, 10)));
    cumulative.push_back(total += 1.0 / rank);
  }
  std::string text;
  while (text.size() < size)
    for (std::size_t left = between(5, 15); left > 0; --left) {
      text += words[std::ranges::lower_bound(cumulative, fraction() * total) - cumulative.begin()];
      text += left > 1 ? " " : ".\n";
    }
  std::fwrite(text.data(), 1, size, stdout);
}

void printProteins(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    std::printf(">s%zu\n%s\n", i, word(aminoAcids, between(100, 600)).c_str());
}

void printFamily(std::size_t count, std::size_t length) {
  const std::string ancestor = word(aminoAcids, length);
  for (std::size_t i = 0; i < count; ++i)
    std::printf(">s%zu\n%s\n", i, mutated(ancestor, 0.36, 0.02).c_str());
}

void printAlignment(std::size_t count, std::size_t length) {
  std::vector<std::string> taxa{word(aminoAcids, length)};
  while (taxa.size() < count)
    taxa.push_back(mutated(taxa[between(0, taxa.size() - 1)], 0.08, 0));
  std::printf(" %zu %zu\n", count, length);
  for (std::size_t i = 0; i < count; ++i)
    std::printf("t%-9zu%s\n", i, taxa[i].c_str());
}

/// Two channels of 16 bits at 44.1 kHz: notes of a quarter second, over noise.
void printSound(std::size_t seconds) {
  constexpr std::size_t noteLength = 11025;
  for (std::size_t note = 0; note < 4 * seconds; ++note) {
    const std::array periods{between(30, 300), between(30, 300)};
    for (std::size_t at = 0; at < noteLength; ++at)
      for (const std::size_t period : periods) {
        const std::size_t sample = at % period * (noteLength - at) / period + between(0, 500);
        std::putchar(static_cast<int>(sample % 256));
        std::putchar(static_cast<int>(sample / 256));
      }
  }
}

/// A square PGM of soft blots: random greys on a coarse grid, interpolated.
void printPicture(std::size_t side) {
  constexpr std::size_t cell = 24;
  const std::size_t knots = side / cell + 2;
  std::vector<std::size_t> greys(knots * knots);
  std::ranges::generate(greys, [] { return between(0, 252); });
  std::printf("P5\n%zu %zu\n255\n", side, side);
  for (std::size_t y = 0; y < side; ++y)
    for (std::size_t x = 0; x < side; ++x) {
      const auto along = [&](std::size_t row) {
        const std::size_t *left = &greys[row * knots + x / cell];
        return left[0] * (cell - x % cell) + left[1] * (x % cell);
      };
      const std::size_t sum =
          along(y / cell) * (cell - y % cell) + along(y / cell + 1) * (y % cell);
      std::putchar(static_cast<int>(sum / (cell * cell) + between(0, 3)));
    }
}

/// Random 3-SAT, at the density where it is hardest.
void printClauses(std::size_t variables) {
  const std::size_t count = variables * 43 / 10;
  std::printf("p cnf %zu %zu\n", variables, count);
  for (std::size_t literal = 0; literal < 3 * count; ++literal) {
    const char *sign = between(0, 1) == 0 ? "-" : "";
    std::printf("%s%zu%s", sign, between(1, variables), literal % 3 == 2 ? " 0\n" : " ");
  }
}

void printTemplates(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    std::printf("SEQUENCE_ID=s%zu\nSEQUENCE_TEMPLATE=%s\n=\n", i,
                word("ACGT", between(500, 900)).c_str());
}

} // namespace

int main(int argc, char **argv) {
  const std::string_view kind = argc > 1 ? argv[1] : "";
  const auto number = [argv](int index) { return std::strtoul(argv[index], nullptr, 10); };
  if (argc > 2)
    engine.seed(number(2));
  const std::map<std::string_view, void (*)(std::size_t)> bySize{
      {"text", printText},       {"proteins", printProteins}, {"sound", printSound},
      {"picture", printPicture}, {"clauses", printClauses},   {"templates", printTemplates}};
  if (bySize.contains(kind) && argc == 4) {
    bySize.at(kind)(number(3));
  } else if (kind == "family" && argc == 5) {
    printFamily(number(3), number(4));
  } else if (kind == "alignment" && argc == 5) {
    printAlignment(number(3), number(4));
  } else {
    std::fputs("usage: make-input text SEED BYTES\n"
               "       make-input proteins SEED COUNT            unrelated, as FASTA\n"
               "       make-input sound SEED SECONDS             as raw samples\n"
               "       make-input picture SEED SIDE              as PGM\n"
               "       make-input clauses SEED VARIABLES         in DIMACS form\n"
               "       make-input templates SEED COUNT           DNA, as Primer3's records\n"
               "       make-input family SEED COUNT LENGTH       related, as FASTA\n"
               "       make-input alignment SEED COUNT LENGTH    related, in PHYLIP's format\n",
               stderr);
    return 2;
  }
}
