#include "runtime/speculate/foreign/guard.h"

#include <algorithm>

namespace parloom::speculate::foreign {

State state;
static_assert(offsetof(State, isPrepared) == 0);

PARLOOM_UNGUARDED void giveUp(const char *reason) {
  state.guardIsUp = false;
  state.opened.count = 0;
  stop(reason);
}

PARLOOM_UNGUARDED const GuardedRange &rangeDenying(std::uintptr_t address, int access) {
  const GuardedRange *range = state.ranges.begin();
  for (std::size_t count = state.ranges.size(); count > 1; count -= count / 2)
    if (range[count / 2].span.begin <= address)
      range += count / 2;
  if (state.lentRange.span.holds(address))
    range = &state.lentRange;
  if (!range->span.holds(address) || (range->protection & access) == 0)
    giveUp("crashes");
  return *range;
}

PARLOOM_UNGUARDED void setProtection(Span pages, int protection) {
  if (!protect(pages, protection))
    giveUp(cannotGuard);
}

PARLOOM_UNGUARDED void closeLater(const GuardedRange &pages) {
  if (state.opened.count != 0) {
    GuardedRange &last = state.opened.end()[-1];
    if (last.holds == pages.holds && last.span.begin <= pages.span.end &&
        pages.span.begin <= last.span.end) {
      last.span = {std::min(last.span.begin, pages.span.begin),
                   std::max(last.span.end, pages.span.end)};
      return;
    }
  }
  if (!state.opened.hasRoomFor(1))
    giveUp(outOfMemory);
  state.opened.add() = pages;
}

PARLOOM_UNGUARDED void raiseGuard() {
  // Constants may lie among code.
  for (const GuardedRange &pages : state.opened)
    setProtection(pages.span, pages.holds == Holds::Code ? PROT_READ : PROT_NONE);
  state.opened.count = 0;
  state.guardIsUp = true;
}

PARLOOM_UNGUARDED void openAround(std::uintptr_t address, int access) {
  GuardedRange pages = rangeDenying(address, access);
  // Changing the protection of this many pages costs about as much as one more fault.
  constexpr std::size_t chunk = 128 * pageSize;
  if (pages.span.size() > 2 * chunk && pages.holds != Holds::Code)
    pages.span = {std::max(pages.span.begin, address & ~(chunk - 1)),
                  std::min(pages.span.end, roundUp(address + 1, chunk))};
  setProtection(pages.span, pages.protection);
  closeLater(pages);
}

} // namespace parloom::speculate::foreign
