#include "runtime/speculate/output_room.h"

#include "runtime/common/clock.h"
#include "runtime/common/keep_errno.h"

#include <algorithm>
#include <cstdio>
#include <fcntl.h>
#include <iterator>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace parloom::speculate {
namespace {

/// Where the kernel tells only whether there is any room.
constexpr long assumedRoom = 16384;

long roomIn(const pollfd &polled) {
  struct stat status{};
  if ((polled.revents & (POLLNVAL | POLLERR)) != 0 ||
      (fcntl(polled.fd, F_GETFL) & O_ACCMODE) == O_RDONLY || fstat(polled.fd, &status) != 0 ||
      (!S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode) && !isatty(polled.fd)))
    return INT32_MAX;
  if ((polled.revents & POLLOUT) == 0)
    return 0;
  int unread = 0;
  if (!S_ISFIFO(status.st_mode) || ioctl(polled.fd, FIONREAD, &unread) != 0)
    return assumedRoom;
  // A pipe's pages may be only half full.
  return fcntl(polled.fd, F_GETPIPE_SZ) / 2 - unread - BUFSIZ;
}

std::size_t leastRoom() {
  pollfd all[256];
  const int count = static_cast<int>(std::min<long>(sysconf(_SC_OPEN_MAX), std::size(all)));
  for (int descriptor = 0; descriptor < count; ++descriptor)
    all[descriptor] = {descriptor, POLLOUT, 0};
  long least = poll(all, count, 0) < 0 ? 0 : INT32_MAX;
  for (int descriptor = 0; descriptor < count; ++descriptor)
    least = std::min(least, roomIn(all[descriptor]));
  return std::max(least, 0L);
}

} // namespace

bool OutputRoom::take(std::size_t bytes) {
  const KeepErrno keep;
  constexpr int mostNaps = 100;
  for (int naps = 0; left < bytes && (left = leastRoom()) < bytes; ++naps) {
    const timespec nap{0, 200 * microsecond};
    if (naps == mostNaps || nanosleep(&nap, nullptr) != 0)
      return false;
  }
  left -= bytes;
  return true;
}

} // namespace parloom::speculate
