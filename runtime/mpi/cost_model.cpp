// Candidates are tried on copies of the directory. The first round through the nest chooses, and
// pays for moving the arrays. Later rounds show what a step costs once they are in place.
#include "runtime/mpi/cost_model.h"

#include "feedback/formats/environment.h"
#include "runtime/mpi/footprints.h"

#include <bit>
#include <cmath>
#include <cstdlib>
#include <functional>

namespace parloom::mpi {
namespace {

using Way = Dealing::Way;
using Expectation = std::function<void(const Step &step, double steps)>;

/// Of the runtime's own calls in one step.
constexpr double stepNs = 1000;

const Expectation *currentExpectation;

/// The messages in a row that a collective operation takes.
double treeDepth(unsigned ranks) { return static_cast<double>(std::bit_width(ranks - 1)); }

void forEachPhase(const parloom_nest &nest, const void *variables, unsigned rounds,
                  const std::function<void(unsigned round, const Step &, double steps)> &visit) {
  std::array<std::max_align_t, endOfScalars / sizeof(std::max_align_t)> copy;
  std::memcpy(copy.data(), variables, nest.size_of_variables);
  for (unsigned round = 0; round < rounds; ++round) {
    const Expectation expectation = [&](const Step &step, double steps) {
      visit(round, step, steps);
    };
    currentExpectation = &expectation;
    nest.estimate(copy.data());
  }
}

Range iterationsOf(const Step &step) {
  const std::vector<long> facts = step.facts();
  return {facts[0], facts[1]};
}

Dealing inBlocks(Range iterations, int ranks) {
  constexpr std::size_t mostPatterns = 16;
  static auto &patterns = *new std::vector<Range>;
  const long slack = iterations.size() / ranks / 32;
  for (const Range pattern : patterns)
    if (std::abs(pattern.first - iterations.first) <= slack &&
        std::abs(pattern.last - iterations.last) <= slack)
      return {Way::InBlocks, pattern};
  if (patterns.size() == mostPatterns)
    patterns.erase(patterns.begin());
  return {Way::InBlocks, patterns.emplace_back(iterations)};
}

Dealing inTurns(Range iterations, int ranks, long turnsEach) {
  const auto turn = static_cast<unsigned long>(std::max(1L, iterations.size() / ranks / turnsEach));
  return {Way::Cyclically, {}, static_cast<long>(std::bit_floor(turn))};
}

bool isUneven(const Step &step, Range iterations, const Dealing &dealing, int ranks) {
  double most = 0;
  for (const Chunk &chunk : deal(iterations, dealing, ranks, 0))
    most = std::max(most, step.operations(chunk.iterations));
  return most * ranks > 1.05 * step.operations(iterations);
}

/// Few tiles leave ranks idle while the pipeline fills; many cost a message and a pass each.
void chooseTiles(Dealing &dealing, const Step &step, Range iterations, Pace pace, bool forced) {
  constexpr double nsPerRow = 30;
  constexpr double mostTiles = 1024;
  const long rows = dealing.way == Way::Cyclically ? dealing.turn : iterations.size() / pace.ranks;
  const Range chunk{iterations.first, std::min(iterations.first + rows, iterations.last)};
  parloom_task task{iterations.first, iterations.last, 0, 0};
  step.phase.tiles(step.variables, &task);
  const double chunkNs = step.operations(iterations) * pace.nsPerOperation *
                         static_cast<double>(chunk.size()) / static_cast<double>(iterations.size());
  const double tileNs = stepNs + job().network.latencyNs + nsPerRow * static_cast<double>(rows);
  const double turns = static_cast<double>(iterations.size()) / static_cast<double>(chunk.size());
  const double tiles =
      std::clamp(std::sqrt(chunkNs * pace.ranks * (pace.ranks - 1) / turns / tileNs),
                 forced ? 4.0 : 1.0, mostTiles);
  dealing.tileWidth =
      1 + static_cast<long>(static_cast<double>(std::max(0L, task.tile_hi - task.tile_lo)) / tiles);
}

std::vector<Dealing> candidatesFor(const Step &step, Pace pace, bool forced) {
  const Range iterations = iterationsOf(step);
  const Dealing blocks = inBlocks(iterations, pace.ranks);
  std::vector<Dealing> candidates = {blocks};
  const bool isFree = !step.has(PARLOOM_IN_BLOCKS);
  if (const char *setting = std::getenv(environment::mpiTurn); setting != nullptr) {
    const long turn = std::strtol(setting, nullptr, 10);
    if (isFree && turn > 0)
      candidates = {Dealing{Way::Cyclically, {}, turn}};
  } else if (isFree && step.has(PARLOOM_MOVING)) {
    candidates = {inTurns(iterations, pace.ranks, 8)};
  } else if (isFree &&
             (isUneven(step, iterations, blocks, pace.ranks) || step.phase.tiles != nullptr)) {
    candidates.push_back(inTurns(iterations, pace.ranks, step.phase.tiles != nullptr ? 4 : 32));
  }
  if (step.phase.tiles != nullptr && iterations.size() > 0)
    for (Dealing &candidate : candidates)
      chooseTiles(candidate, step, iterations, pace, forced);
  if (step.has(PARLOOM_SINGLE))
    candidates.clear();
  if (!forced || candidates.empty())
    candidates.emplace_back();
  return candidates;
}

class Assessor {
public:
  Assessor(const Entry &entry, Pace pace, double expectedEntries, bool forced)
      : entry(entry), nest(*static_cast<const parloom_nest *>(pointerTo(entry.place))), pace(pace),
        expectedEntries(expectedEntries), forced(forced), directory(job().directory),
        firstNs(nest.phases) {
    prospect.dealings.resize(nest.phases);
  }

  Prospect assess() && {
    bool repeats = expectedEntries > 1;
    forEachPhase(nest, entry.variables.data(), 3,
                 [&](unsigned round, const Step &step, double steps) {
                   repeats |= steps > 1;
                   if (round == 0)
                     choose(step, steps);
                   else if (round == 1 && repeats)
                     reconsider(step);
                   else if (round == 2)
                     addUp(step, steps, repeats);
                 });
    prospect.distributedNs += entryNs(pace.ranks);
    // What cannot stay on the ranks goes there and back on each entry, and a copy is compared.
    constexpr double nsPerDetachedByte = 2;
    for (const Span span : entry.pinned)
      prospect.distributedNs +=
          static_cast<double>(span.size()) *
          (job().network.nsPerByte + (entry.isDetached ? nsPerDetachedByte : 0));
    for (const Span hull : entry.hulls)
      job().directory.forEach(hull, [&](Span part, const Holders &holders) {
        if (!holders.include(0))
          prospect.serialNs +=
              2 * job().network.nsPerByte * static_cast<double>(part.size()) / expectedEntries;
      });
    return std::move(prospect);
  }

private:
  double timeOf(const Step &step, const Dealing &dealing, Directory &state) const {
    const auto plan = planStep(step, dealing, pace, entry, state);
    return plan->predictedNs + stepNs + (step.has(PARLOOM_CHANGING) ? plan->planningNs : 0) +
           (step.has(PARLOOM_MERGES) ? 2 * job().network.latencyNs * treeDepth(pace.ranks) : 0);
  }

  /// `cost` gets a copy of the directory, which is kept for the cheapest.
  Dealing cheapestOf(const std::vector<Dealing> &candidates, auto cost) {
    Dealing best;
    Directory bestState;
    double least = HUGE_VAL;
    for (const Dealing &candidate : candidates) {
      Directory state = directory;
      if (const double ns = cost(candidate, state, least); ns < least) {
        least = ns;
        best = candidate;
        bestState = std::move(state);
      }
    }
    directory = std::move(bestState);
    return best;
  }

  /// No dealing to one rank can be faster.
  [[nodiscard]] double aloneNs(const Step &step) const {
    return step.operations(iterationsOf(step)) * pace.nsPerOperation;
  }

  void choose(const Step &step, double steps) {
    const double times = std::max(1.0, steps * expectedEntries);
    const auto cost = [&](const Dealing &dealing, Directory &state, double least) {
      if (dealing.way == Way::ToOneRank && aloneNs(step) >= least)
        return least;
      const double first = timeOf(step, dealing, state);
      const double mean =
          times > 1 ? (first + (times - 1) * timeOf(step, dealing, state)) / times : first;
      if (mean < least)
        firstNs[step.phase.number] = first;
      return mean;
    };
    prospect.dealings[step.phase.number] = cheapestOf(candidatesFor(step, pace, forced), cost);
  }

  /// A short loop along the edge of a grid is best left to the rank that has that edge.
  void reconsider(const Step &step) {
    Dealing &chosen = prospect.dealings[step.phase.number];
    const auto cost = [&](const Dealing &dealing, Directory &state, double least) {
      return dealing.way == Way::ToOneRank && aloneNs(step) >= least ? least
                                                                     : timeOf(step, dealing, state);
    };
    chosen = cheapestOf(forced ? std::vector{chosen} : std::vector{chosen, Dealing()}, cost);
  }

  void addUp(const Step &step, double steps, bool repeats) {
    const double first = firstNs[step.phase.number];
    const double later =
        repeats ? timeOf(step, prospect.dealings[step.phase.number], directory) : first;
    prospect.distributedNs += steps * later + std::max(0.0, first - later) / expectedEntries;
    prospect.serialNs += steps * aloneNs(step);
  }

  const Entry &entry;
  const parloom_nest &nest;
  const Pace pace;
  const double expectedEntries;
  const bool forced;
  Directory directory;
  std::vector<double> firstNs;
  Prospect prospect;
};

} // namespace

double countOperations(const parloom_nest &nest, const void *variables) {
  double operations = 0;
  forEachPhase(nest, variables, 1, [&](unsigned, const Step &step, double steps) {
    operations += steps * step.operations(iterationsOf(step));
  });
  return operations;
}

bool isTooScattered(const Entry &entry, double serialNs) {
  // A piece is simulated several times, and then moved.
  constexpr double nsPerPiece = 4000;
  static Digest lastFit;
  const Digest key = mix(entry.digest, entry.hulls.empty() ? 0 : entry.hulls.front().size());
  if (key == lastFit)
    return false;
  double pieces = 0;
  const auto &nest = *static_cast<const parloom_nest *>(pointerTo(entry.place));
  forEachPhase(nest, entry.variables.data(), 1, [&](unsigned, const Step &step, double) {
    // A sixteenth of the iterations stands for all.
    const Range all = iterationsOf(step);
    const parloom_task part{all.first + all.size() / 2,
                            std::min(all.last, all.first + all.size() / 2 + all.size() / 16), 0, 0};
    for (const Touch &touch : touchesOf(step.phase.footprint, step.variables, part, entry.arrays))
      pieces += static_cast<double>(touch.bytes.count) *
                static_cast<double>(touch.writes ? std::min(16L, all.size()) : 4);
  });
  const bool isTooMany = pieces * nsPerPiece > serialNs;
  lastFit = isTooMany ? lastFit : key;
  return isTooMany;
}

Prospect assess(const Entry &entry, Pace pace, double expectedEntries, bool forced) {
  return Assessor(entry, pace, expectedEntries, forced).assess();
}

double entryNs(int ranks) {
  constexpr double handingOverNs = 60'000;
  return handingOverNs + 4 * job().network.latencyNs * treeDepth(ranks);
}

} // namespace parloom::mpi

void parloom_mpi_expect(const parloom_phase *phase, const void *variables, double steps) {
  (*parloom::mpi::currentExpectation)({*phase, variables}, steps);
}
