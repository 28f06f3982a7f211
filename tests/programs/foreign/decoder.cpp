// Runs every instruction that the decoder claims to know, and compares with what the processor
// does.
#include "runtime/speculate/foreign/x86_64.h"

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

using parloom::pageSize;
using namespace parloom::speculate;
using namespace parloom::speculate::foreign;

// The decoder's file refers to these.
char unusedState asm("__parloom_foreign_state");
void foreign::__parloom_refuse_entrance() { std::abort(); }

namespace {

using Bytes = std::vector<std::uint8_t>;

/// A ModRM byte with what follows it. The operand moves with a 32-bit displacement, or else with
/// its base register.
struct Addressing {
  Bytes bytes;
  bool hasDisplacement;
};
const Addressing addressings[] = {
    {{0x03}, false}, {{0x43, 0xf0}, false}, {{0x04, 0x4b}, false}, {{0x85}, true},
    {{0x05}, true},  {{0x04, 0xcd}, true},  {{0x84, 0x62}, true},  {{0x44, 0x23, 8}, false}};

enum Page { Code, Stack, GuardBelow, Data, GuardAbove, Pages };
std::uint8_t *pages;
std::uint8_t *page(Page which) { return pages + which * pageSize; }

struct {
  std::uint8_t *displacement;
  std::uintptr_t target;
  Operand operand;
  int signal;
  int deniedAccess;
} trial;
sigjmp_buf finished;

/// Moves the operand to the target, by the decoder's reckoning, and runs one instruction.
void start(int, siginfo_t *, void *registers) {
  mcontext_t &machine = static_cast<ucontext_t *>(registers)->uc_mcontext;
  std::memset(machine.fpregs->_xmm, 0, sizeof machine.fpregs->_xmm);
  greg_t *values = machine.gregs;
  for (int number = REG_R8; number < REG_RSP; ++number)
    values[number] = 64 * (number + 1);
  values[REG_RSP] = addressOf(page(Stack)) + 64;
  Context context(registers);
  context.jumpTo(addressOf(page(Code)));
  const std::int32_t shift = trial.target - decodeOperand(context).bytes.begin;
  if (trial.displacement) {
    std::memcpy(trial.displacement, &shift, sizeof shift);
  } else {
    values[REG_RBX] += shift;
    values[REG_R11] += shift;
  }
  trial.operand = decodeOperand(context);
  if (trial.operand.use == Use::Unknown)
    siglongjmp(finished, 1);
  context.trapAfterInstruction(true);
}

void finish(int signal, siginfo_t *info, void *registers) {
  trial.signal = signal;
  if (signal == SIGSEGV && info->si_code != SI_KERNEL)
    trial.deniedAccess = Context(registers).deniedAccess();
  siglongjmp(finished, 1);
}

/// Returns the access that faulted, or 0.
int runAt(const std::uint8_t *target) {
  if (trial.displacement)
    std::memset(trial.displacement, 0, 4);
  trial.target = addressOf(target);
  trial.signal = trial.deniedAccess = 0;
  if (sigsetjmp(finished, 0) == 0)
    raise(SIGUSR1);
  return trial.deniedAccess;
}

bool storesEveryByte(std::size_t size) {
  std::vector<bool> isStored(size);
  for (const int filling : {0x55, 0xaa}) {
    std::memset(page(Data), filling, size);
    runAt(page(Data));
    for (std::size_t at = 0; at < size; ++at)
      isStored[at] = isStored[at] || page(Data)[at] != filling;
  }
  return isStored == std::vector<bool>(size, true);
}

/// Returns whether the instruction is known and valid. Exits if it is decoded wrongly.
bool check(Bytes code, unsigned variant, const Addressing &addressing) {
  const std::size_t modrm = code.size();
  code.insert(code.end(), addressing.bytes.begin(), addressing.bytes.end());
  code[modrm] |= variant << 3;
  std::memset(page(Code), 0, 32);
  std::memcpy(page(Code), code.data(), code.size());
  trial.displacement = addressing.hasDisplacement ? page(Code) + code.size() : nullptr;
  const int denied = runAt(page(GuardBelow));
  const Use use = trial.operand.use;
  const std::size_t size = trial.operand.bytes.size();
  if (use == Use::Unknown || trial.signal == SIGILL)
    return false;
  // Some processors report the read of an update first.
  const bool isKindRight =
      use == Use::Update ? denied != 0 : denied == (use == Use::Load ? PROT_READ : PROT_WRITE);
  if (isKindRight && runAt(page(Data)) == 0 && runAt(page(GuardAbove) - size) == 0 &&
      (use != Use::Store || storesEveryByte(size)))
    return true;
  for (const std::uint8_t byte : code)
    std::printf("%02x ", byte);
  std::printf("is not a use of kind %d of %zu bytes\n", static_cast<int>(use), size);
  std::exit(1);
}

std::vector<Bytes> listPrefixes() {
  std::vector<Bytes> all;
  for (const Bytes &legacy : {Bytes{}, {0x66}, {0xf2}, {0xf3}, {0xf0}, {0x66, 0xf3}})
    for (const Bytes &rex : {Bytes{}, {0x43}, {0x48}}) {
      Bytes prefix = legacy;
      prefix.insert(prefix.end(), rex.begin(), rex.end());
      all.push_back(prefix);
      prefix.push_back(0x0f);
      all.push_back(prefix);
    }
  for (std::uint8_t last = 0x78; last < 0x80; ++last) {
    const std::uint8_t withTopBit = last | 0x80;
    all.insert(
        all.end(),
        {{0xc5, withTopBit}, {0xc4, 0x81, last}, {0xc4, 0xe1, withTopBit}, {0xc4, 0xe2, last}});
  }
  return all;
}

/// These would turn the next bytes into another instruction.
bool isPrefix(unsigned byte) {
  return byte >> 4 == 4 || std::memchr("\x0f\x66\xc4\xc5\xf0\xf2\xf3", byte, 7) != nullptr;
}

} // namespace

int main() {
  pages = static_cast<std::uint8_t *>(mmap(nullptr, Pages * pageSize,
                                           PROT_READ | PROT_WRITE | PROT_EXEC,
                                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0));
  mprotect(page(GuardBelow), pageSize, PROT_NONE);
  mprotect(page(GuardAbove), pageSize, PROT_NONE);
  static char signalStack[1 << 18];
  const stack_t stack{signalStack, 0, sizeof signalStack};
  sigaltstack(&stack, nullptr);
  installHandler(SIGUSR1, start);
  for (const int signal : {SIGSEGV, SIGTRAP, SIGILL, SIGFPE})
    installHandler(signal, finish);

  unsigned known = 0;
  for (const Bytes &prefix : listPrefixes())
    for (unsigned opcode = 0; opcode < 256; ++opcode) {
      const bool isEscaped = !prefix.empty() && (prefix.back() == 0x0f || prefix[0] >> 1 == 0x62);
      Bytes code = prefix;
      code.push_back(opcode);
      for (unsigned variant = 0; variant < 8 && (isEscaped || !isPrefix(opcode)); ++variant)
        known += check(code, variant, addressings[std::rand() % std::size(addressings)]);
    }
  std::printf("%u instructions agree\n", known);
}
