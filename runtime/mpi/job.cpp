#include "runtime/mpi/job.h"

#include "runtime/common/clock.h"
#include "runtime/mpi/mirror.h"

#include <sched.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

int parloom_mpi_rank = 0;
MPI_Comm parloom_mpi_world;

// Defined if the threads back end is linked.
extern "C" __attribute__((weak)) unsigned __parloom_processes_on_these_cores;
extern "C" __attribute__((weak)) void *__parloom_nest_thread;

namespace parloom::mpi {
namespace {

void shareCores() {
  MPI_Comm machine;
  MPI_Comm_split_type(parloom_mpi_world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int neighbours = 0;
  MPI_Comm_size(machine, &neighbours);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(neighbours);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  __parloom_nest_thread = __builtin_thread_pointer();
  __parloom_processes_on_these_cores =
      std::ranges::count_if(all, [&](const cpu_set_t &other) { return CPU_EQUAL(&own, &other); });
}

/// MPI would spin, and take the core from whatever else runs on this machine.
void sleepUntilDone(MPI_Request &request) {
  const std::int64_t began = nowNs();
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;)
    if (const std::int64_t waited = nowNs() - began; waited > 2 * millisecond) {
      const timespec nap{0, std::min(waited / 32, millisecond)};
      nanosleep(&nap, nullptr);
    }
}

/// What `lcong48` needs to bring the generator back to where it is. The state is changed.
std::array<unsigned short, 7> takeRandom48() {
  const auto successorOf = [](std::uint64_t state) {
    std::array<unsigned short, 4> words = std::bit_cast<decltype(words)>(state);
    jrand48(words.data());
    return std::bit_cast<std::uint64_t>(words);
  };
  const std::uint64_t addend = successorOf(0);
  const auto factor = std::bit_cast<std::array<unsigned short, 4>>(successorOf(1) - addend);
  std::array<unsigned short, 3> any{};
  const unsigned short *state = seed48(any.data());
  return {state[0],
          state[1],
          state[2],
          factor[0],
          factor[1],
          factor[2],
          static_cast<unsigned short>(addend)};
}

} // namespace

Job &job() {
  // Never destroyed, since exit handlers may still touch distributed arrays.
  static auto *only = new Job;
  return *only;
}

void joinJob() {
  const Digest own = surveyImages();
  // MPI's components may draw from the generators whose sequences the program expects.
  std::array<char, 64> randomState{};
  char *const programsState = initstate(1, randomState.data(), randomState.size());
  auto random48 = takeRandom48();
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  setstate(programsState);
  lcong48(random48.data());

  parloom_mpi_world = MPI_COMM_WORLD;
  MPI_Comm_rank(parloom_mpi_world, &parloom_mpi_rank);
  MPI_Comm_size(parloom_mpi_world, &parloom_mpi_ranks);
  if (parloom_mpi_ranks == 1)
    return;
  const std::array<Digest, 2> bounds{own, ~own};
  std::array<Digest, 2> largest{};
  MPI_Allreduce(bounds.data(), largest.data(), 2, MPI_UINT64_T, MPI_MAX, parloom_mpi_world);
  if (largest != bounds || largest[0] != ~largest[1])
    job().obstacle = "the ranks differ in their program, libraries or kind of processor";
  int collides = mirrorCollides() ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &collides, 1, MPI_INT, MPI_MAX, parloom_mpi_world);
  if (collides != 0)
    job().obstacle = "the stack has no limit, and addresses are not randomized";
  if (&__parloom_nest_thread != nullptr && job().obstacle == nullptr)
    shareCores();
  job().network = measureNetwork();
}

void leaveJob() { MPI_Finalize(); }

void failJob(const std::string &cause) {
  std::fprintf(stderr, "%s: rank %d: %s\n", program_invocation_short_name, parloom_mpi_rank,
               cause.c_str());
  MPI_Abort(parloom_mpi_world, 1);
  std::abort();
}

void Packet::broadcast() {
  struct {
    std::size_t size;
    std::array<char, 504> start;
  } head{bytes.size(), {}};
  std::copy_n(bytes.begin(), std::min(bytes.size(), head.start.size()), head.start.begin());
  MPI_Request request;
  MPI_Ibcast(&head, sizeof head, MPI_BYTE, 0, parloom_mpi_world, &request);
  sleepUntilDone(request);
  bytes.resize(head.size);
  std::copy_n(head.start.begin(), std::min(bytes.size(), head.start.size()), bytes.begin());
  if (bytes.size() > head.start.size())
    MPI_Bcast(bytes.data() + head.start.size(), static_cast<int>(bytes.size() - head.start.size()),
              MPI_BYTE, 0, parloom_mpi_world);
}

} // namespace parloom::mpi
