// The ranks of this run, and the commands that rank 0 gives the others.
#pragma once

#include "runtime/mpi/directory.h"
#include "runtime/mpi/images.h"
#include "runtime/mpi/network.h"
#include "runtime/mpi/parloom_mpi.h"

#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>

namespace parloom::mpi {

struct Traffic {
  std::uint64_t messages = 0;
  std::uint64_t bytes = 0;
};

/// On rank 0, only the agent thread may use this.
struct Job {
  Directory directory;
  /// Measured by rank 0.
  Network network;
  /// What this rank has sent since the last nest began.
  Traffic sent;
  /// Why no nest may be distributed, or null.
  const char *obstacle = nullptr;
};

Job &job();

void joinJob();
void leaveJob();
/// Ends all ranks.
[[noreturn]] void failJob(const std::string &cause);

enum class Command : std::uint8_t { RunNest, Fetch, Reclaim, Forget, Leave };

/// Read in the order in which it was written.
class Packet {
public:
  template <typename T> void put(const T &value) { append(&value, sizeof value); }
  template <typename T> void put(const std::vector<T> &values) {
    put(values.size());
    for (const T &value : values)
      put(value);
  }

  template <typename T> void take(T &value) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::memcpy(&value, bytes.data() + taken, sizeof value);
    taken += sizeof value;
  }
  template <typename T> void take(std::vector<T> &values) {
    std::size_t count = 0;
    take(count);
    values.resize(count);
    for (T &value : values)
      take(value);
  }

  /// From rank 0 to all others, which sleep while they wait.
  void broadcast();

private:
  void append(const void *value, std::size_t size) {
    const auto *first = static_cast<const char *>(value);
    bytes.insert(bytes.end(), first, first + size);
  }

  std::vector<char> bytes;
  std::size_t taken = 0;
};

} // namespace parloom::mpi
