// What the MPI runtime knows about x86-64 Linux.
#pragma once

#include "runtime/mpi/span_map.h"

#include <ucontext.h>

#include <array>

namespace parloom::mpi::cpu {

/// Linux puts programs at the bottom of the address space and in its top third. With this bit
/// flipped, those places are free in any process, but see mirrorCollides.
inline constexpr Address mirrorBit = Address{1} << 46;
inline constexpr Address endOfAddresses = Address{1} << 47;

struct SystemCall {
  long number;
  std::array<long, 6> arguments;

  /// Returns minus errno on failure. Touches no memory, not even the stack.
  [[gnu::always_inline]] long perform() const {
    long result = number;
    register long fourth asm("r10") = arguments[3];
    register long fifth asm("r8") = arguments[4];
    register long sixth asm("r9") = arguments[5];
    asm volatile("syscall"
                 : "+a"(result)
                 : "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "r"(fourth), "r"(fifth),
                   "r"(sixth)
                 : "rcx", "r11", "memory");
    return result;
  }
};

inline SystemCall trappedCall(const ucontext_t &context) {
  const greg_t *registers = context.uc_mcontext.gregs;
  return {registers[REG_RAX],
          {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10],
           registers[REG_R8], registers[REG_R9]}};
}

inline void finishCall(ucontext_t &context, long result) {
  context.uc_mcontext.gregs[REG_RAX] = result;
}

inline void repeatCall(ucontext_t &context) {
  constexpr int instructionSize = 2;
  context.uc_mcontext.gregs[REG_RIP] -= instructionSize;
}

inline bool faultWasWrite(const ucontext_t &context) {
  return (context.uc_mcontext.gregs[REG_ERR] & 2) != 0;
}

/// Of the code through which libc returns from a signal handler.
inline constexpr std::size_t restorerSize = 16;

} // namespace parloom::mpi::cpu
