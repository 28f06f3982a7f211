#pragma once

#include <csignal>

namespace parloom::speculate {

/// What an instruction can raise. SIGSYS comes from a seccomp filter.
inline constexpr int faultSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};

} // namespace parloom::speculate
