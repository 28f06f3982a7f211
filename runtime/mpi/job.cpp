#include "runtime/mpi/job.h"

#include "runtime/common/clock.h"

#include <gnu/libc-version.h>
#include <link.h>
#include <sched.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>

int parloom_mpi_rank = 0;
MPI_Comm parloom_mpi_world;

// Defined if the threads back end is linked.
extern "C" __attribute__((weak)) unsigned __parloom_processes_on_these_cores;
extern "C" __attribute__((weak)) void *__parloom_nest_thread;

namespace parloom::mpi {
namespace {

struct Image {
  Address base;
  Span span;
};

std::vector<Image> &images() {
  static auto *all = new std::vector<Image>;
  return *all;
}

/// Notes the loaded files. Ranks with another digest might compute other results, since libm also
/// picks its code by the processor.
Digest surveyImages() {
  Digest digest = std::hash<std::string_view>()(gnu_get_libc_version());
  digest = mix(digest, __builtin_cpu_supports("fma") + 2 * __builtin_cpu_supports("avx2") +
                           4 * __builtin_cpu_supports("fma4"));
  const auto note = [](dl_phdr_info *file, std::size_t, void *data) {
    Digest &digest = *static_cast<Digest *>(data);
    Image image{file->dlpi_addr, {}};
    for (int at = 0; at < file->dlpi_phnum; ++at) {
      const auto &header = file->dlpi_phdr[at];
      const Address begin = file->dlpi_addr + header.p_vaddr;
      if (header.p_type == PT_LOAD)
        image.span = image.span.hullWith({begin, begin + header.p_memsz});
      // The build id. That of the kernel's own library does not matter.
      if (header.p_type == PT_NOTE && !std::string_view(file->dlpi_name).starts_with("linux-"))
        digest = mix(digest, std::hash<std::string_view>()(
                                 {reinterpret_cast<const char *>(begin), header.p_memsz}));
    }
    images().push_back(image);
    return 0;
  };
  dl_iterate_phdr(note, &digest);
  return digest;
}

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

/// Of the fastest trip one way, between rank 0 and the last, which is the most likely to be remote.
double timeMessage(std::size_t size, int rounds) {
  const int last = parloom_mpi_ranks - 1;
  std::vector<char> buffer(size);
  const auto send = [&](int to) {
    MPI_Send(buffer.data(), static_cast<int>(size), MPI_BYTE, to, 0, parloom_mpi_world);
  };
  const auto receive = [&](int from) {
    MPI_Recv(buffer.data(), static_cast<int>(size), MPI_BYTE, from, 0, parloom_mpi_world,
             MPI_STATUS_IGNORE);
  };
  std::int64_t best = second;
  for (int round = 0; round < rounds; ++round) {
    const std::int64_t began = nowNs();
    if (parloom_mpi_rank == 0) {
      send(last);
      receive(last);
    } else if (parloom_mpi_rank == last) {
      receive(0);
      send(0);
    }
    best = std::min(best, nowNs() - began);
  }
  return static_cast<double>(best) / 2;
}

Network measureNetwork() {
  constexpr std::size_t large = 512 << 10;
  const double latency = timeMessage(8, 24);
  return {latency, std::max(timeMessage(large, 3) - latency, 1.0) / large};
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
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  setstate(programsState);
  std::array<unsigned short, 3> unseeded{};
  seed48(unseeded.data());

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

ImagePlace placeOf(const void *pointer) {
  const Span byte = spanOf(pointer, 1);
  for (std::size_t at = 0; at < images().size(); ++at)
    if (!byte.within(images()[at].span).empty())
      return {static_cast<int>(at), byte.begin - images()[at].base};
  return {};
}

void *pointerTo(ImagePlace place) {
  return reinterpret_cast<void *>(images()[place.image].base + place.offset);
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
