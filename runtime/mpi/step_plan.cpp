#include "runtime/mpi/step_plan.h"

#include "runtime/common/clock.h"
#include "runtime/mpi/footprints.h"

#include <unordered_map>

namespace parloom::mpi {
namespace {

/// A larger message is not worth copying, and would not move while its sender computes.
constexpr std::size_t largestBuffered = 256 << 10;
constexpr std::size_t mostCachedPlans = 256;

/// Of the ranks that finish last.
double predict(const Simulation &simulation, Pace pace) {
  constexpr double nsPerMessage = 300;
  constexpr double nsPerPiece = 10;
  /// The first touch of a page costs about as much as copying it.
  constexpr double nsPerFreshByte = 0.25;
  const Network &network = job().network;
  const auto busyTime = [&](const Transfer &transfer) {
    const bool isMove = transfer.bytes > largestBuffered;
    return nsPerMessage + nsPerPiece * static_cast<double>(transfer.pieceCount) +
           (network.nsPerByte + (isMove ? nsPerFreshByte : 0)) *
               static_cast<double>(transfer.bytes);
  };
  std::vector<double> clocks(pace.ranks);
  std::vector<double> finished(simulation.tasks.size());
  std::vector<double> arrivals;
  arrivals.reserve(simulation.transfers.size());
  for (const Transfer &transfer : simulation.transfers)
    arrivals.push_back(
        transfer.producer == Transfer::atStart ? clocks[transfer.from] += busyTime(transfer) : 0);

  std::size_t next = 0;
  for (std::size_t task = 0; task <= simulation.tasks.size(); ++task) {
    for (; next < arrivals.size() && simulation.transfers[next].consumer <= static_cast<int>(task);
         ++next) {
      const Transfer &transfer = simulation.transfers[next];
      const double sent = transfer.producer == Transfer::atStart
                              ? arrivals[next]
                              : finished[transfer.producer] + busyTime(transfer);
      clocks[transfer.to] = std::max(clocks[transfer.to], sent + network.latencyNs) + nsPerMessage;
    }
    if (task < simulation.tasks.size())
      finished[task] = clocks[simulation.tasks[task].rank] +=
          simulation.tasks[task].operations * pace.nsPerOperation;
  }
  return std::ranges::max(clocks);
}

/// Runs the middle of a block first, while the messages for its ends are under way.
void overlapWithWork(StepPlan &plan, const Step &step, const Arrays &arrays) {
  if (!step.has(PARLOOM_INDEPENDENT) || step.has(PARLOOM_IN_BLOCKS) || plan.tasks.size() != 1 ||
      plan.receives.empty() || std::ranges::any_of(plan.receives, &Message::isDirect))
    return;
  SpanMap<bool> arriving;
  for (const Message &message : plan.receives)
    for (const Span piece : message.pieces)
      arriving.assign(piece, true);
  const auto mustWait = [&](const Touch &touch) {
    bool found = touch.array < 0;
    for (std::size_t at = 0; at < touch.bytes.count && !found; ++at)
      arriving.forEach(touch.bytes.run(at), [&](Span, bool arrives) { found |= arrives; });
    return found;
  };
  const OwnTask whole = plan.tasks.front();
  const auto [lo, hi, tileLo, tileHi] = whole.iterations;
  for (long margin = 1; margin <= 8 && 4 * margin <= hi - lo; margin *= 2) {
    const parloom_task middle{lo + margin, hi - margin, 0, 0};
    if (std::ranges::any_of(touchesOf(step.phase.footprint, step.variables, middle, arrays),
                            mustWait))
      continue;
    plan.tasks = {
        {middle, whole.operations}, {{lo, middle.lo - 1, 0, 0}, 0}, {{middle.hi + 1, hi, 0, 0}, 0}};
    for (Message &message : plan.receives)
      message.turn = 1;
    return;
  }
}

StepPlan ownPartOf(Simulation simulation) {
  StepPlan plan;
  // For each task, and for the end, how many of this rank's come before it.
  std::vector<std::size_t> turns;
  turns.reserve(simulation.tasks.size() + 1);
  for (const Task &task : simulation.tasks) {
    turns.push_back(plan.tasks.size());
    plan.operations += task.operations;
    if (task.rank == parloom_mpi_rank)
      plan.tasks.push_back({task.iterations, task.operations});
  }
  turns.push_back(plan.tasks.size());

  // Messages between two ranks match in the order in which they are posted.
  std::ranges::sort(simulation.transfers, {}, [](const Transfer &transfer) {
    return std::tuple(transfer.producer, transfer.from, transfer.to);
  });
  for (Transfer &transfer : simulation.transfers) {
    const bool isDirect =
        transfer.producer == Transfer::atStart && transfer.bytes > largestBuffered;
    if (transfer.from == parloom_mpi_rank)
      plan.sends.push_back({transfer.to, std::move(transfer.pieces), transfer.bytes, isDirect,
                            turns[transfer.producer + 1]});
    else if (transfer.to == parloom_mpi_rank)
      plan.receives.push_back({transfer.from, std::move(transfer.pieces), transfer.bytes, isDirect,
                               isDirect ? 0 : turns[transfer.consumer]});
  }
  plan.changes = std::move(simulation.changes);
  plan.extents = std::move(simulation.extents);
  return plan;
}

Digest keyOf(const Step &step, const Dealing &dealing, int ranks, const Entry &entry,
             const Directory &directory) {
  Digest key = mix(entry.digest, directory.digest());
  for (const long value :
       {long{step.phase.number}, long{ranks}, static_cast<long>(dealing.way), dealing.pattern.first,
        dealing.pattern.last, dealing.turn, dealing.tileWidth})
    key = mix(key, value);
  for (const long fact : step.facts())
    key = mix(key, fact);
  return key;
}

} // namespace

std::shared_ptr<const StepPlan> planStep(const Step &step, const Dealing &dealing, Pace pace,
                                         const Entry &entry, Directory &directory) {
  static auto &cache = *new std::unordered_map<Digest, std::shared_ptr<const StepPlan>>;
  const Digest key = keyOf(step, dealing, pace.ranks, entry, directory);
  if (const auto known = cache.find(key); known != cache.end()) {
    for (const auto &[span, holders] : known->second->changes)
      directory.assign(span, holders);
    return known->second;
  }

  const std::int64_t began = nowNs();
  Simulation simulation = simulate(step, dealing, pace.ranks, entry.arrays, directory);
  const double predictedNs = parloom_mpi_rank == 0 ? predict(simulation, pace) : 0;
  const auto plan = std::make_shared<StepPlan>(ownPartOf(std::move(simulation)));
  // Looking for the middle would cost a step that never comes again more than it saves.
  if (!step.has(PARLOOM_CHANGING))
    overlapWithWork(*plan, step, entry.arrays);
  constexpr double nsPerChange = 200;
  plan->predictedNs = predictedNs + nsPerChange * static_cast<double>(plan->changes.size());
  plan->planningNs = static_cast<double>(nowNs() - began);

  if (cache.size() == mostCachedPlans)
    cache.clear();
  if (!step.has(PARLOOM_CHANGING))
    cache.emplace(key, plan);
  return plan;
}

} // namespace parloom::mpi
