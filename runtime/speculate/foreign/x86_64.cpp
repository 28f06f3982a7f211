#include "runtime/speculate/foreign/x86_64.h"

#include <unistd.h>

// An entrance's own call tells which one it is. The first byte of the state is `isPrepared`.
asm(R"(
  .pushsection parloom_unguarded, "ax", @progbits
  .balign 4096
  .irp name, entrances, entered, return, returned, leave_handler
    .globl __parloom_\name
    .hidden __parloom_\name
  .endr
__parloom_entrances:
  .rept 512
    call 1f
  .endr
1:
  pop %r11
  cmpb $0, __parloom_foreign_state(%rip)
  je __parloom_refuse_entrance
  int3
__parloom_entered:
  ud2
__parloom_return:
  int3
__parloom_returned:
  ud2
__parloom_leave_handler:
  mov $15, %eax
  syscall
  .popsection
)");
static_assert(parloom::speculate::foreign::entranceCount == 512 && SYS_rt_sigreturn == 15);

extern "C" [[gnu::visibility("hidden")]] void __parloom_leave_handler();

namespace parloom::speculate::foreign {
namespace {

struct Prefixes {
  bool halfSize = false;  ///< 66
  bool single = false;    ///< F3
  bool twice = false;     ///< F2
  bool isEscaped = false; ///< 0F
  std::uint8_t rex = 0;
  std::uint8_t vectorSize = 16;

  [[nodiscard]] bool isWide() const { return (rex & 8) != 0; }
  [[nodiscard]] unsigned integerSize() const { return isWide() ? 8 : halfSize ? 2 : 4; }
  [[nodiscard]] unsigned floatSize() const { return single ? 4 : twice ? 8 : vectorSize; }
};

PARLOOM_UNGUARDED Prefixes readPrefixes(const std::uint8_t *&code) {
  Prefixes prefixes;
  for (constexpr std::uint8_t lock = 0xf0;; ++code) {
    if (*code == 0x66)
      prefixes.halfSize = true;
    else if (*code == 0xf3)
      prefixes.single = true;
    else if (*code == 0xf2)
      prefixes.twice = true;
    else if (*code != lock)
      break;
  }
  if (*code >> 4 == 4)
    prefixes.rex = *code++;
  prefixes.isEscaped = *code == 0x0f;
  code += prefixes.isEscaped;
  return prefixes;
}

/// It packs the older prefixes into bits: C5 RvvvvLpp, or C4 RXBmmmmm WvvvvLpp.
PARLOOM_UNGUARDED Prefixes readVexPrefix(const std::uint8_t *&code) {
  Prefixes prefixes{.isEscaped = true};
  if (*code++ == 0xc4) {
    prefixes.isEscaped = (code[0] & 0x1f) == 1;
    prefixes.rex = (~code[0] >> 5 & 7) | (code[1] >> 7) << 3;
    ++code;
  }
  prefixes.halfSize = (*code & 3) == 1;
  prefixes.single = (*code & 3) == 2;
  prefixes.twice = (*code & 3) == 3;
  prefixes.vectorSize = (*code++ & 4) != 0 ? 32 : 16;
  return prefixes;
}

struct Form {
  Use use = Use::Unknown;
  unsigned size = 0;
  unsigned immediateSize = 0;
};

/// `variant` is the middle field of the ModRM byte, which extends some opcodes.
PARLOOM_UNGUARDED Form oneByteForm(unsigned opcode, unsigned variant, Prefixes prefixes) {
  const unsigned full = prefixes.integerSize();
  const unsigned size = (opcode & 1) != 0 ? full : 1;
  const unsigned immediate = size == 8 ? 4 : size;
  constexpr unsigned compare = 7;
  if (opcode < 0x40 && (opcode & 4) == 0) // add, or, adc, sbb, and, sub, xor, cmp
    return {(opcode & 2) != 0 || opcode >> 3 == compare ? Use::Load : Use::Update, size};
  switch (opcode) {
  case 0x63: // movsxd
    return prefixes.isWide() ? Form{Use::Load, 4} : Form{};
  case 0x69: // imul
  case 0x6b:
    return {Use::Load, full, opcode == 0x69 ? immediate : 1};
  case 0x80: // add to cmp, with a constant
  case 0x81:
  case 0x83:
    return {variant == compare ? Use::Load : Use::Update, size, opcode == 0x81 ? immediate : 1};
  case 0x84: // test, mov
  case 0x85:
  case 0x8a:
  case 0x8b:
    return {Use::Load, size};
  case 0x88: // mov
  case 0x89:
    return {Use::Store, size};
  case 0xc6: // mov of a constant
  case 0xc7:
    return variant == 0 ? Form{Use::Store, size, immediate} : Form{};
  case 0xc0: // shifts by a constant
  case 0xc1:
    return {Use::Update, size, 1};
  case 0x86: // xchg, other shifts
  case 0x87:
  case 0xd0 ... 0xd3:
    return {Use::Update, size};
  case 0xf6: // test, test, not, neg, mul, imul, div, idiv
  case 0xf7:
    return {variant == 2 || variant == 3 ? Use::Update : Use::Load, size,
            variant < 2 ? immediate : 0};
  case 0xfe: // inc, dec, call, far call, jmp, far jmp, push
  case 0xff:
    if (variant < 2)
      return {Use::Update, size};
    return variant % 2 == 0 && !prefixes.halfSize ? Form{Use::Load, 8} : Form{};
  default:
    return {};
  }
}

/// The opcodes after 0F.
PARLOOM_UNGUARDED Form twoByteForm(unsigned opcode, Prefixes prefixes) {
  const bool isScalar = prefixes.single || prefixes.twice;
  const Use move = (opcode & 1) != 0 ? Use::Store : Use::Load;
  const unsigned word = prefixes.isWide() ? 8 : 4;
  if (isScalar && (prefixes.halfSize || prefixes.single == prefixes.twice))
    return {};
  switch (opcode) {
  case 0x10: // movups, movss, movsd, movaps
  case 0x11:
  case 0x28:
  case 0x29:
    return {move, prefixes.floatSize()};
  case 0x12: // movlps, movhps
  case 0x13:
  case 0x16:
  case 0x17:
    return isScalar ? Form{} : Form{move, 8};
  case 0x2e: // ucomiss, comiss
  case 0x2f:
    return {Use::Load, prefixes.halfSize ? 8U : 4U};
  case 0x40 ... 0x4f: // cmov, imul
  case 0xaf:
    return {Use::Load, prefixes.integerSize()};
  case 0x51: // sqrt, add, mul, sub, min, div, max
  case 0x58:
  case 0x59:
  case 0x5c ... 0x5f:
    return {Use::Load, prefixes.floatSize()};
  case 0x6e: // movd
    return {Use::Load, word};
  case 0x7e: // movq, movd
    return prefixes.single ? Form{Use::Load, 8} : Form{Use::Store, word};
  case 0xd6: // movq
    return prefixes.halfSize ? Form{Use::Store, 8} : Form{};
  case 0x6f: // movdqa, movdqu
  case 0x7f:
    return prefixes.halfSize || prefixes.single
               ? Form{opcode == 0x6f ? Use::Load : Use::Store, prefixes.vectorSize}
               : Form{};
  case 0x90 ... 0x9f: // set
    return {Use::Store, 1};
  case 0xb0: // cmpxchg, xadd
  case 0xb1:
  case 0xc0:
  case 0xc1:
    return {Use::Update, (opcode & 1) != 0 ? prefixes.integerSize() : 1};
  case 0xb6: // movzx, movsx
  case 0xb7:
  case 0xbe:
  case 0xbf:
    return {Use::Load, 1 + (opcode & 1)};
  default:
    return {};
  }
}

/// `code` is at the ModRM byte.
PARLOOM_UNGUARDED std::uintptr_t effectiveAddress(const Context &context, const std::uint8_t *code,
                                                  unsigned rex, unsigned immediateSize) {
  const unsigned mod = *code >> 6;
  unsigned base = *code++ & 7;
  const bool hasSib = base == 4;
  std::uintptr_t address = 0;
  if (hasSib) {
    constexpr unsigned noIndex = 4;
    if (const unsigned index = (*code >> 3 & 7) | (rex & 2) << 2; index != noIndex)
      address = context.generalRegister(index) << (*code >> 6);
    base = *code++ & 7;
  }
  const bool hasBase = mod != 0 || base != 5;
  if (hasBase)
    address += context.generalRegister(base | (rex & 1) << 3);
  else if (!hasSib)
    address = addressOf(code) + sizeof(std::int32_t) + immediateSize;
  std::int32_t displacement = 0;
  if (mod == 1)
    displacement = *code - (*code >> 7 << 8);
  else if (mod == 2 || !hasBase)
    __builtin_memcpy_inline(&displacement, code, sizeof displacement);
  return address + displacement;
}

} // namespace

PARLOOM_UNGUARDED Operand decodeOperand(const Context &context) {
  const std::uint8_t *code = pointerTo(context.instruction());
  const bool isVex = *code == 0xc4 || *code == 0xc5;
  const Prefixes prefixes = isVex ? readVexPrefix(code) : readPrefixes(code);
  const unsigned opcode = *code++;
  // After VEX, the opcodes of integer instructions mean something else.
  const bool isVector = opcode < 0x30 || (opcode > 0x50 && opcode < 0x80) || opcode == 0xd6;
  if (isVex && !(prefixes.isEscaped && isVector))
    return {};
  const Form form = prefixes.isEscaped ? twoByteForm(opcode, prefixes)
                                       : oneByteForm(opcode, *code >> 3 & 7, prefixes);
  constexpr unsigned registerOperand = 3;
  if (form.use == Use::Unknown || *code >> 6 == registerOperand)
    return {};
  const std::uintptr_t address = effectiveAddress(context, code, prefixes.rex, form.immediateSize);
  return {form.use, {address, address + form.size}};
}

bool installHandler(int signal, FaultHandler handler) {
  constexpr std::uint64_t hasRestorer = 0x0400'0000;
  const struct {
    FaultHandler handler;
    std::uint64_t flags;
    void (*restorer)();
    std::uint64_t blocked;
  } action{handler, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | hasRestorer, __parloom_leave_handler, 0};
  return syscall(SYS_rt_sigaction, signal, &action, nullptr, sizeof action.blocked) == 0;
}

} // namespace parloom::speculate::foreign
