#include "runtime/mpi/network.h"

#include "runtime/common/clock.h"
#include "runtime/mpi/parloom_mpi.h"

#include <algorithm>
#include <vector>

namespace parloom::mpi {
namespace {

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

} // namespace

Network measureNetwork() {
  constexpr std::size_t large = 512 << 10;
  const double latency = timeMessage(8, 24);
  return {latency, std::max(timeMessage(large, 3) - latency, 1.0) / large};
}

} // namespace parloom::mpi
