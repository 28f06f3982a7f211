// Everything in running foreign code that is specific to x86-64.
#pragma once

#include "runtime/speculate/storage.h"

#include <csignal>
#include <elf.h>
#include <sys/syscall.h>
#include <ucontext.h>

/// For code that runs while the guard is up. It may call only its like, and touch only `state` and
/// what the helper has mapped itself. So its symbols are hidden: a call must not need the GOT.
#define PARLOOM_UNGUARDED                                                                          \
  __attribute__((section("parloom_unguarded"), flatten, no_builtin, no_stack_protector))

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

extern "C" {
extern const char __start_parloom_unguarded[];
extern const char __stop_parloom_unguarded[];
/// Each traps at `__parloom_entered` if `state.isPrepared`, and otherwise refuses.
extern const char __parloom_entrances[];
extern const char __parloom_entered[];
[[noreturn]] void __parloom_refuse_entrance();
/// Traps at `__parloom_returned`. It has no unwind table, so no exception gets past it.
extern const char __parloom_return[];
extern const char __parloom_returned[];
}

inline constexpr std::size_t entranceCount = 512;
inline constexpr std::size_t entranceSize = 5;
inline constexpr unsigned lazyCallRelocation = R_X86_64_JUMP_SLOT;

/// The registers of interrupted code.
class Context {
public:
  explicit Context(void *context) : machine(static_cast<ucontext_t *>(context)->uc_mcontext) {}

  [[nodiscard]] std::uintptr_t instruction() const { return machine.gregs[REG_RIP]; }
  void jumpTo(std::uintptr_t code) { machine.gregs[REG_RIP] = static_cast<greg_t>(code); }

  /// At a function's first instruction, where its return address is.
  [[nodiscard]] std::uintptr_t returnSlot() const { return machine.gregs[REG_RSP]; }
  /// Just after a return, where the return address was.
  [[nodiscard]] std::uintptr_t usedReturnSlot() const { return returnSlot() - sizeof(void *); }

  /// At `__parloom_entered`, the number of the entrance.
  [[nodiscard]] std::size_t entrance() const {
    return (machine.gregs[REG_R11] - addressOf(__parloom_entrances)) / entranceSize - 1;
  }

  /// After a page fault: PROT_READ, PROT_WRITE or PROT_EXEC.
  [[nodiscard]] int deniedAccess() const {
    constexpr greg_t write = 1 << 1;
    constexpr greg_t fetch = 1 << 4;
    if ((machine.gregs[REG_ERR] & fetch) != 0)
      return PROT_EXEC;
    return (machine.gregs[REG_ERR] & write) != 0 ? PROT_WRITE : PROT_READ;
  }

  void trapAfterInstruction(bool traps) {
    constexpr greg_t trapFlag = 1 << 8;
    machine.gregs[REG_EFL] = (machine.gregs[REG_EFL] & ~trapFlag) | (traps ? trapFlag : 0);
  }

  /// Rounding modes and the like, without the exception flags.
  [[nodiscard]] std::uint32_t floatControl() const {
    return (machine.fpregs->mxcsr & 0xffc0) | std::uint32_t{machine.fpregs->cwd} << 16;
  }

  /// By its number in an instruction.
  [[nodiscard]] std::uintptr_t generalRegister(unsigned number) const {
    static constexpr int low[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX,
                                  REG_RSP, REG_RBP, REG_RSI, REG_RDI};
    return machine.gregs[number < 8 ? low[number] : REG_R8 + (number - 8)];
  }

private:
  mcontext_t &machine;
};

enum class Use : std::uint8_t { Unknown, Load, Store, Update };

struct Operand {
  Use use = Use::Unknown;
  Span bytes;
};

/// The memory operand of the next instruction, if it is a common one. The bytes are exact: a store
/// writes them all.
Operand decodeOperand(const Context &context);

using FaultHandler = void (*)(int signal, siginfo_t *info, void *context);

/// Like sigaction, but the handler returns without libc's code, and may fault itself.
bool installHandler(int signal, FaultHandler handler);

[[gnu::always_inline]] inline bool protect(Span pages, int protection) {
  long result = SYS_mprotect;
  asm volatile("syscall"
               : "+a"(result)
               : "D"(pages.begin), "S"(pages.size()), "d"(long{protection})
               : "rcx", "r11", "memory");
  return result == 0;
}

[[gnu::always_inline]] inline void copyPage(void *to, const void *from) {
  std::size_t size = pageSize;
  asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size)::"memory");
}

/// The start of the thread's control block, which holds the stack protector's canary.
inline Span threadHeader() {
  const std::uintptr_t begin = addressOf(__builtin_thread_pointer());
  return {begin, begin + 64};
}

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
