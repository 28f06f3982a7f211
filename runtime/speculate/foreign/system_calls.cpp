#include "runtime/speculate/foreign/system_calls.h"

#include "runtime/speculate/foreign/guard.h"
#include "runtime/speculate/foreign/libraries.h"

#include <algorithm>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace parloom::speculate::foreign {
namespace {

/// A filter compares 32 bits at a time, so the addresses must agree in their upper half.
void trapBetween(Array<sock_filter> &filter, std::uintptr_t first, std::uintptr_t last) {
  constexpr std::uint32_t lowerHalf = offsetof(seccomp_data, instruction_pointer);
  const sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, lowerHalf + 4),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(first >> 32), 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, lowerHalf),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, static_cast<std::uint32_t>(first), 0, 2),
      BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, static_cast<std::uint32_t>(last), 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)};
  std::ranges::copy(steps, filter.extend(std::size(steps)));
}

} // namespace

void denySystemCalls() {
  Array<sock_filter> filter;
  forEachLibrary([&filter](const Library &library) {
    if (library.origin() != Origin::Foreign)
      return;
    const Span span = library.span();
    for (std::uintptr_t first = span.begin; first <= span.end; first = (first | UINT32_MAX) + 1)
      trapBetween(filter, first, std::min(first | UINT32_MAX, span.end));
  });
  filter.push(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog code{static_cast<unsigned short>(filter.size()), filter.begin()};
  if (filter.size() > BPF_MAXINSNS || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &code) != 0)
    stop(cannotGuard);
}

} // namespace parloom::speculate::foreign
