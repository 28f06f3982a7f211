// Chooses between stepping an instruction, which is exact and slow, and taking its whole page.
#include "runtime/speculate/foreign/guard.h"
#include "runtime/speculate/foreign/page_log.h"

namespace parloom::speculate::foreign {
namespace {

/// More than the fields of a structure. Code that goes on to further bytes is in a buffer.
constexpr unsigned mostNewPlaces = 48;
constexpr unsigned mostSteps = 256;
/// For all calls together. A library reads its own GOT in each, and seldom shares pages.
constexpr unsigned mostStepsInOwnData = 64;

PARLOOM_UNGUARDED bool allBytesAre(std::uintptr_t page, abi::Shadow bits) {
  const auto *words = pointerTo<std::uint64_t>(addressOf(shadowOf(page)));
  const std::uint64_t wanted = 0x0101010101010101 * bits;
  for (std::size_t i = 0; i < pageSize / sizeof *words; ++i)
    if ((words[i] & wanted) != wanted)
      return false;
  return true;
}

/// It is zeroed.
PARLOOM_UNGUARDED std::uint8_t *newBuffer() {
  if (!state.buffers.hasRoomFor(1))
    giveUp(outOfMemory);
  return state.buffers.add().bytes;
}

PARLOOM_UNGUARDED void prepareForWrites(PageLog &log, std::uintptr_t page) {
  if (!log.uses)
    log.uses = newBuffer();
  if (!log.before)
    copyPage(log.before = newBuffer(), pointerTo(page));
}

PARLOOM_UNGUARDED bool isWorthStepping(PageLog &log, std::uintptr_t address, Holds holds) {
  if (log.call != state.call && holds != Holds::ForeignData)
    log.steps = log.newPlaces = 0;
  log.call = state.call;
  constexpr std::size_t widestAccess = 64;
  log.isStreamed |= log.newPlaces >= mostNewPlaces ||
                    (address % pageSize < widestAccess && logOf(address - pageSize).isStreamed);
  return !log.wasTaken && !log.isStreamed &&
         log.steps < (holds == Holds::ForeignData ? mostStepsInOwnData : mostSteps) &&
         !allBytesAre(address & ~(pageSize - 1), abi::Read);
}

PARLOOM_UNGUARDED void step(Context &context, std::uintptr_t page, Operand operand) {
  if (state.steppedCount == std::size(state.steppedPages))
    giveUp("crashes");
  PageLog &log = logOf(page);
  setProtection({page, page + pageSize},
                operand.use == Use::Load ? PROT_READ : PROT_READ | PROT_WRITE);
  if (operand.use != Use::Load)
    prepareForWrites(log, page);
  else if (!log.uses)
    log.uses = newBuffer();
  const Span bytes{std::max(operand.bytes.begin, page),
                   std::min(operand.bytes.end, page + pageSize)};
  ++log.steps;
  log.newPlaces += log.uses[bytes.begin - page] == 0 && *shadowOf(bytes.begin) == abi::Unseen;
  for (std::size_t at = bytes.begin - page; at < bytes.end - page; ++at)
    if (operand.use == Use::Store)
      log.uses[at] |= Stored;
    else if (log.uses[at] == 0)
      log.uses[at] = ReadFirst;
  state.steppedPages[state.steppedCount++] = page;
  context.trapAfterInstruction(true);
}

PARLOOM_UNGUARDED void open(std::uintptr_t page, const GuardedRange &range, int protection) {
  const GuardedRange pages{{page, page + pageSize}, range.protection, range.holds};
  setProtection(pages.span, protection & range.protection);
  closeLater(pages);
}

} // namespace

PARLOOM_UNGUARDED void admit(Context &context, std::uintptr_t address) {
  const int access = context.deniedAccess();
  const GuardedRange &range = rangeDenying(address, access);
  // The models keep their own version of that.
  if (range.holds == Holds::SystemData)
    giveUp("calls a library that uses the C library's own variables");
  const std::uintptr_t page = address & ~(pageSize - 1);
  PageLog &log = logOf(page);
  if (!state.isLogging || (!log.isTouched && allBytesAre(page, abi::Written))) {
    open(page, range, PROT_READ | PROT_WRITE);
    return;
  }
  if (!log.isTouched) {
    if (!state.touched.hasRoomFor(1))
      giveUp(outOfMemory);
    state.touched.add() = page;
    log.isTouched = true;
  }
  if (isWorthStepping(log, address, range.holds)) {
    const Operand operand = decodeOperand(context);
    if (operand.bytes.holds(address) && (operand.use != Use::Load) == (access == PROT_WRITE)) {
      step(context, page, operand);
      return;
    }
  }
  log.isTaken = log.wasTaken = true;
  open(page, range, PROT_READ | access);
  if (access == PROT_WRITE)
    prepareForWrites(log, page);
}

PARLOOM_UNGUARDED void finishStep(Context &context) {
  for (; state.steppedCount != 0; --state.steppedCount) {
    const std::uintptr_t page = state.steppedPages[state.steppedCount - 1];
    setProtection({page, page + pageSize}, PROT_NONE);
  }
  context.trapAfterInstruction(false);
}

} // namespace parloom::speculate::foreign
