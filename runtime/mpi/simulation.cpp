#include "runtime/mpi/simulation.h"

#include "runtime/mpi/footprints.h"

#include <tuple>

namespace parloom::mpi {
namespace {

class Simulator {
public:
  Simulator(const Step &step, const Dealing &dealing, int ranks, const Arrays &arrays,
            Directory &directory)
      : step(step), dealing(dealing), ranks(ranks), arrays(arrays), directory(directory),
        arrayExtents(arrays.shapes.size()) {}

  Simulation run() && {
    const std::vector<long> facts = step.facts();
    const Range iterations{facts[0], facts[1]};
    const int theOneRank = dealing.way == Dealing::Way::ToOneRank ? bestRankFor(iterations) : 0;
    for (const Chunk &chunk : deal(iterations, dealing, ranks, theOneRank))
      if (chunk.iterations.size() > 0 || step.has(PARLOOM_IN_BLOCKS))
        runChunk(chunk);
    replicateScalars();
    for (const Span span : spansIn(changed))
      directory.forEach(span, [&](Span part, const Holders &holders) {
        result.changes.emplace_back(part, holders);
      });
    std::ranges::copy_if(arrayExtents, std::back_inserter(result.extents),
                         [](Span extent) { return !extent.isEmpty(); });
    joinNeighbours(result.extents);
    return std::move(result);
  }

private:
  [[nodiscard]] std::vector<Touch> touchesOf(FootprintFunction function,
                                             const parloom_task &task) const {
    return mpi::touchesOf(function, step.variables, task, arrays);
  }

  /// The owner of what the step writes, or else reads.
  [[nodiscard]] int bestRankFor(Range iterations) const {
    const auto touches = touchesOf(step.phase.footprint, {iterations.first, iterations.last, 0, 0});
    const auto last = std::ranges::find_if(touches.rbegin(), touches.rend(),
                                           [](const Touch &touch) { return touch.array >= 0; });
    if (last == touches.rend())
      return 0;
    const Address byte = last->bytes.run(last->bytes.count / 2).begin + last->bytes.width / 2;
    return directory.uniformValue({byte, byte + 1})->owner;
  }

  void addTasks(const Chunk &chunk) {
    parloom_task whole{chunk.iterations.first, chunk.iterations.last, 0, 0};
    const double operations = step.operations(chunk.iterations);
    if (step.phase.tiles != nullptr && chunk.iterations.size() > 0)
      step.phase.tiles(step.variables, &whole);
    if (step.phase.tiles == nullptr || dealing.tileWidth == 0 || whole.tile_hi <= whole.tile_lo) {
      result.tasks.push_back({chunk.rank, whole, operations});
      return;
    }
    const Dealing tiling{Dealing::Way::Cyclically, {}, dealing.tileWidth};
    const Range all{whole.tile_lo, whole.tile_hi};
    for (const auto &[unused, tile] : deal(all, tiling, 1, 0))
      result.tasks.push_back(
          {chunk.rank,
           {whole.lo, whole.hi, tile.first, tile.last},
           operations * static_cast<double>(tile.size()) / static_cast<double>(all.size())});
  }

  /// Tiles of one chunk need nothing from one another, so only their crossings are looked at.
  void runChunk(const Chunk &chunk) {
    const int first = static_cast<int>(result.tasks.size());
    addTasks(chunk);
    const int last = static_cast<int>(result.tasks.size()) - 1;

    std::vector<std::pair<Stripes, int>> leaving;
    for (int task = first; task <= last && first != last; ++task)
      for (const Touch &touch : touchesOf(step.phase.crossings, result.tasks[task].iterations))
        if (touch.writes)
          leaving.emplace_back(touch.bytes, task);
        else
          read(touch, chunk.rank, task);

    for (const Touch &touch : touchesOf(step.phase.footprint, result.tasks[first].iterations)) {
      noteExtent(touch);
      if (touch.writes)
        write(touch, chunk.rank, last);
      else
        read(touch, chunk.rank, first);
    }
    for (const auto &[bytes, task] : leaving)
      for (std::size_t at = 0; at < bytes.count; ++at)
        producers.assign(bytes.run(at), task + 1);
  }

  void noteExtent(const Touch &touch) {
    if (touch.array < 0)
      return;
    if (arrays.shapes[touch.array].hasRows())
      result.extents.push_back(touch.bytes.hull());
    else
      arrayExtents[touch.array] = arrayExtents[touch.array].hullWith(touch.bytes.hull());
  }

  void read(const Touch &touch, int rank, int consumer) {
    Directory &holders = touch.array < 0 ? scalars : directory;
    if (const Holders *all = holders.uniformValue(touch.bytes.hull());
        (all != nullptr && all->include(rank)) ||
        (touch.array < 0 && *producers.uniformValue(touch.bytes.hull()) == 0))
      return;
    std::vector<std::pair<Span, Holders>> missing;
    for (std::size_t at = 0; at < touch.bytes.count; ++at)
      holders.forEach(touch.bytes.run(at), [&](Span part, const Holders &present) {
        if (!present.include(rank))
          missing.emplace_back(part, present.with(rank));
      });
    for (const auto &[span, grown] : missing) {
      const int owner = grown.owner;
      producers.forEach(span, [&](Span piece, int producer) {
        addPiece(transferFor(owner, rank, producer - 1, consumer), piece);
      });
      change(touch, span, grown);
    }
  }

  void write(const Touch &touch, int rank, int producer) {
    if (touch.array < 0)
      writtenScalars.push_back(touch);
    if (touch.array < 0 || !step.has(PARLOOM_INDEPENDENT))
      for (std::size_t at = 0; at < touch.bytes.count; ++at)
        producers.assign(touch.bytes.run(at), producer + 1);
    const Directory &holders = touch.array < 0 ? scalars : directory;
    const auto isOwn = [&](Span span) {
      const Holders *all = holders.uniformValue(span);
      return all != nullptr && all->areOnly(rank);
    };
    if (isOwn(touch.bytes.hull()))
      return;
    for (std::size_t at = 0; at < touch.bytes.count; ++at)
      if (!isOwn(touch.bytes.run(at)))
        change(touch, touch.bytes.run(at), {rank});
  }

  void change(const Touch &touch, Span span, const Holders &holders) {
    (touch.array < 0 ? scalars : directory).assign(span, holders);
    if (const bool *all = changed.uniformValue(span); touch.array >= 0 && (all == nullptr || !*all))
      changed.assign(span, true);
  }

  void replicateScalars() {
    const auto offsetOf = [](const Touch &touch) { return touch.bytes.begin; };
    std::ranges::sort(writtenScalars, {}, offsetOf);
    const auto repeats = std::ranges::unique(writtenScalars, {}, offsetOf);
    writtenScalars.erase(repeats.begin(), repeats.end());
    for (int rank = 0; rank < ranks; ++rank)
      for (const Touch &touch : writtenScalars)
        read(touch, rank, static_cast<int>(result.tasks.size()));
  }

  Transfer &transferFor(int from, int to, int producer, int consumer) {
    const auto [known, isNew] = numbers.try_emplace({from, to, producer}, result.transfers.size());
    if (isNew)
      result.transfers.push_back({from, to, producer, consumer});
    Transfer &transfer = result.transfers[known->second];
    transfer.consumer = std::min(transfer.consumer, consumer);
    return transfer;
  }

  static void addPiece(Transfer &transfer, Span piece) {
    transfer.bytes += piece.size();
    ++transfer.pieceCount;
    if (transfer.from != parloom_mpi_rank && transfer.to != parloom_mpi_rank)
      return;
    if (!transfer.pieces.empty() && transfer.pieces.back().end == piece.begin)
      transfer.pieces.back().end = piece.end;
    else
      transfer.pieces.push_back(piece);
  }

  const Step &step;
  const Dealing &dealing;
  const int ranks;
  const Arrays &arrays;
  Directory &directory;

  Simulation result;
  SpanMap<bool> changed;
  /// Of those that this step has written. All ranks hold the others.
  Directory scalars;
  std::vector<Touch> writtenScalars;
  /// One more than the position of the task that wrote the bytes last.
  SpanMap<int> producers;
  std::map<std::tuple<int, int, int>, std::size_t> numbers;
  std::vector<Span> arrayExtents;
};

} // namespace

Simulation simulate(const Step &step, const Dealing &dealing, int ranks, const Arrays &arrays,
                    Directory &directory) {
  Simulation simulation = Simulator(step, dealing, ranks, arrays, directory).run();
  std::ranges::sort(simulation.transfers, {}, [](const Transfer &transfer) {
    return std::tuple(transfer.consumer, transfer.from, transfer.to, transfer.producer);
  });
  return simulation;
}

void joinNeighbours(std::vector<Span> &spans) {
  constexpr Address smallestAllocation = 32;
  std::ranges::sort(spans);
  std::size_t kept = 0;
  for (const Span span : spans)
    if (kept > 0 && span.begin < spans[kept - 1].end + smallestAllocation)
      spans[kept - 1] = spans[kept - 1].hullWith(span);
    else
      spans[kept++] = span;
  spans.resize(kept);
}

} // namespace parloom::mpi
