#include "runtime/mpi/execution.h"

#include "runtime/common/clock.h"
#include "runtime/mpi/exchange.h"
#include "runtime/mpi/mirror.h"
#include "runtime/mpi/transport.h"

#include <sys/mman.h>

#include <cerrno>
#include <limits>
#include <optional>

namespace parloom::mpi {
namespace {

using parloom::cpu::FloatState;

/// What one rank reports at the end.
struct Tally {
  /// When errno was set: the number of the step, and the first iteration of the task.
  std::pair<std::uint64_t, long> errorMoment;
  int error = 0;
  std::uint32_t floatFlags = 0;
  Traffic traffic;
  double operations = 0;
  std::int64_t workNs = 0;
};

struct Execution {
  Entry &entry;
  double nsPerOperation;
  Tally tally = {};
  std::uint64_t steps = 0;
  SpanMap<bool> touched = {};
  std::map<Address, std::vector<char *>> localTables = {};

  std::shared_ptr<const StepPlan> plan = {};
  std::optional<Exchange> exchange = {};
  std::size_t turn = 0;
  std::int64_t taskBegan = 0;

  void noteError(long iteration) {
    const std::pair moment(steps, iteration);
    if (errno != 0 && (tally.error == 0 || moment >= tally.errorMoment)) {
      tally.error = errno;
      tally.errorMoment = moment;
    }
  }
};

Execution *current;

/// Statements between steps come after all iterations of the earlier step.
constexpr long afterStep = std::numeric_limits<long>::max();

void translateTables(Execution &execution) {
  for (const Table &table : execution.entry.arrays.tables)
    std::ranges::transform(table.rows, std::back_inserter(execution.localTables[table.address]),
                           localAddress);
}

/// A page may stay away only if it holds nothing but array elements.
void settle(Execution &execution, Outcome &outcome) {
  SpanMap<bool> unpinned = execution.touched;
  for (const Span span : execution.entry.pinned)
    unpinned.assign(span, false);
  SpanMap<bool> due = execution.touched;
  for (const Span span : spansIn(unpinned))
    if (const Span pages = span.pagesInside(); !pages.isEmpty()) {
      outcome.leftOut.push_back(pages);
      due.assign(pages, false);
    }
  outcome.gatheredBytes += bringHome(spansIn(due), Copies::Drop);
}

void addTallies(const Tally &own, Outcome &outcome) {
  std::vector<Tally> all(parloom_mpi_rank == 0 ? parloom_mpi_ranks : 0);
  MPI_Gather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, 0, parloom_mpi_world);
  const Tally *latest = nullptr;
  for (const Tally &tally : all) {
    if (tally.error != 0 && (latest == nullptr || tally.errorMoment > latest->errorMoment))
      latest = &tally;
    outcome.floatFlags |= tally.floatFlags;
    outcome.traffic.messages += tally.traffic.messages;
    outcome.traffic.bytes += tally.traffic.bytes;
    outcome.operations += tally.operations;
    outcome.workNs += tally.workNs;
  }
  outcome.error = latest != nullptr ? latest->error : 0;
}

} // namespace

Outcome execute(Entry &entry, double nsPerOperation) {
  Outcome outcome;
  std::optional<Detachment> detachment;
  if (entry.isDetached)
    outcome.gatheredBytes = bringHome(entry.hulls, Copies::Drop);
  if (parloom_mpi_rank != 0)
    std::ranges::for_each(entry.hulls, reserveMirror);
  else if (entry.isDetached)
    detachment.emplace(entry.hulls);

  Execution execution{entry, nsPerOperation};
  current = &execution;
  translateTables(execution);
  job().sent = {};
  const FloatState own = FloatState::current();
  entry.floatState.withoutFlags().restore();
  errno = 0;
  static_cast<const parloom_nest *>(pointerTo(entry.place))->run(entry.variables.data());
  execution.noteError(afterStep);
  execution.tally.floatFlags = FloatState::current().flags();
  own.restore();

  execution.tally.traffic = job().sent;
  outcome.steps = execution.steps;
  settle(execution, outcome);
  addTallies(execution.tally, outcome);
  return outcome;
}

} // namespace parloom::mpi

using namespace parloom;
using namespace parloom::mpi;

void parloom_mpi_begin_step(const parloom_phase *phase, void *variables) {
  current->noteError(afterStep);
  const FloatState programs = FloatState::current();
  ++current->steps;
  current->plan =
      planStep({*phase, variables}, current->entry.dealings[phase->number],
               {parloom_mpi_ranks, current->nsPerOperation}, current->entry, job().directory);
  for (const Span extent : current->plan->extents)
    if (const bool *all = current->touched.uniformValue(extent); all == nullptr || !*all)
      current->touched.assign(extent, true);
  for (const OwnTask &task : current->plan->tasks)
    current->tally.operations += task.operations;
  current->exchange.emplace(*current->plan, static_cast<char *>(variables));
  current->turn = 0;
  programs.restore();
}

const parloom_message *parloom_mpi_next_receive() { return current->exchange->nextReceive(); }

const parloom_message *parloom_mpi_next_send() {
  return current->exchange->nextSend(current->turn);
}

const parloom_message *parloom_mpi_next_awaited() {
  return current->exchange->nextAwaited(current->turn);
}

int parloom_mpi_begin_task(parloom_task *task) {
  if (current->turn == current->plan->tasks.size())
    return 0;
  *task = current->plan->tasks[current->turn].iterations;
  parloom_mpi_resume_task();
  return 1;
}

void parloom_mpi_end_task() {
  parloom_mpi_pause_task();
  ++current->turn;
}

void parloom_mpi_pause_task() {
  current->noteError(current->plan->tasks[current->turn].iterations.lo);
  current->tally.workNs += nowNs() - current->taskBegan;
}

void parloom_mpi_resume_task() {
  current->taskBegan = nowNs();
  errno = 0;
}

void parloom_mpi_end_step() {
  current->exchange.reset();
  errno = 0;
}

void *parloom_mpi_local_table(const void *address) {
  const auto table = current->localTables.find(reinterpret_cast<Address>(address));
  if (table == current->localTables.end())
    return nullptr;
  const long firstRow = current->entry.arrays.tableAt(table->first).firstRow;
  return reinterpret_cast<void *>(reinterpret_cast<Address>(table->second.data()) -
                                  firstRow * sizeof(char *));
}

void *parloom_mpi_parts(size_t size) {
  static auto &parts = *new std::vector<std::max_align_t>;
  parts.resize(size * parloom_mpi_ranks / sizeof(std::max_align_t) + 1);
  return parts.data();
}

void *parloom_mpi_log(int number) {
  static auto &logs = *new std::map<int, void *>;
  void *&log = logs[number];
  if (log == nullptr)
    log = mmap(nullptr, PARLOOM_LOG_BYTES, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (log == MAP_FAILED)
    failJob(std::string("cannot reserve room for the terms of a sum: ") + std::strerror(errno));
  return log;
}
