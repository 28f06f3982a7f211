// Reads cin, parses with string streams, and writes to cout, cerr and a file.
#include "library/digest.h"
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <unistd.h>

static void foldString(Digest *d, const std::string &text) {
  foldBytes(d, text.data(), text.size());
  fold(d, text.capacity());
}

static void readOnce(Digest *d, std::istream &in, unsigned way) {
  std::string text;
  char bytes[40] = "";
  int number = -1;
  double real = -1;
  switch (way) {
  case 0:
    in >> number;
    break;
  case 1:
    in >> real;
    break;
  case 2:
    in >> std::setw(pick(d, 6)) >> text;
    break;
  case 3:
    std::getline(in, text);
    break;
  case 4:
    in.getline(bytes, 1 + pick(d, 39));
    break;
  case 5:
    number = in.peek() + in.get();
    in.unget();
    break;
  case 6:
    in.ignore(pick(d, 20), ' ');
    break;
  case 7:
    in.read(bytes, pick(d, 40));
    break;
  default:
    in >> std::ws >> bytes[39] >> std::setw(1 + pick(d, 9)) >> bytes;
  }
  foldString(d, text);
  foldBytes(d, bytes, sizeof bytes);
  foldReal(d, real + number);
  fold(d, in.rdstate() + 8 * in.width());
  if (way >= 4 && way <= 7)
    fold(d, in.gcount());
  in.clear(in.rdstate() & std::ios::eofbit);
}

static void useStringStreams(Digest *d) {
  std::ostringstream out;
  for (unsigned k = pick(d, 60); k > 0; k--)
    out << pick(d, 1000) << ' ' << std::setprecision(k % 9) << pick(d, 999) / 7.0 << " word\n";
  foldString(d, out.str());
  std::istringstream in(out.str());
  for (int k = 0; k < 30; k++)
    readOnce(d, in, pick(d, 9));
  fold(d, in.seekg(pick(d, 9)).tellg());
  std::stringstream both;
  long number = 0;
  both.str("12");
  both << pick(d, 100000);
  both >> number;
  fold(d, number);
}

static void print(std::ostream &out, Digest d) {
  out << std::hex << d << std::dec << ' ' << std::setw(9) << std::setfill('*') << short(d) << ' '
      << d / 9e9 << ' ' << (d % 2 == 0) << std::string(d % 50, '-');
  out.write("\n\n", 1);
}

int main(int argc, char **argv) {
  if (asked(argv, "unsynced"))
    std::ios::sync_with_stdio(false);
  std::ofstream file("copy");
  int i;
  for (i = 0; i < TRIPS && !std::cin.eof() && std::cout; i++) {
    Digest d = i;
    for (unsigned way = 0; way < 9; way++)
      readOnce(&d, std::cin, (way + i) % 9);
    d = work(d);
    useStringStreams(&d);
    print(std::cout, d);
    print(file, d);
    std::cerr << i << std::endl;
  }
  std::cerr << i << ' ' << std::cout.rdstate() << ' ' << lseek(STDIN_FILENO, 0, SEEK_CUR) << '\n';
}
