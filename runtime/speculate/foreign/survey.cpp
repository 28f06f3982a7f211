#include "runtime/speculate/foreign/survey.h"

#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/foreign/guard.h"
#include "runtime/speculate/foreign/libraries.h"
#include "runtime/speculate/foreign/thread_state.h"
#include "runtime/speculate/mappings.h"

#include <cstdlib>
#include <cstring>
#include <optional>
#include <string_view>

namespace parloom::speculate::foreign {
namespace {

template <typename Visit> void forProgramsMappings(const char *maps, Visit visit) {
  forEachMapping(maps, [&](const Mapping &mapping) {
    if (programSpace.holds(mapping.span.begin))
      visit(mapping);
  });
}

enum class Role : std::uint8_t { Unguarded, Constant, Variable };

/// Pages of which more is known than their protection. Of two that overlap, the first counts.
struct Part {
  Span pages;
  Role role;
  Origin origin;
};

Array<Part> listParts(Span signalStack) {
  Array<Part> parts;
  for (const Span span :
       {Span{addressOf(&state), addressOf(&state + 1)}, helperStack, signalStack, threadPages(),
        Span{addressOf(__start_parloom_unguarded), addressOf(__stop_parloom_unguarded)}})
    parts.push({span.pagesAround(), Role::Unguarded, Origin::Program});
  forEachLibrary([&parts](const Library &library) {
    const Origin origin = library.origin();
    for (const Elf64_Phdr &segment : library.segments())
      if (segment.p_type == PT_GNU_RELRO) {
        const Span span = library.spanOf(segment);
        parts.push(
            {{span.begin & ~(pageSize - 1), span.end & ~(pageSize - 1)}, Role::Constant, origin});
      }
    for (const Elf64_Phdr &segment : library.segments())
      if (segment.p_type == PT_LOAD)
        parts.push({library.spanOf(segment).pagesAround(),
                    (segment.p_flags & PF_W) != 0 ? Role::Variable : Role::Constant, origin});
  });
  return parts;
}

/// The part that holds `address`, up to where another may begin.
Part partFrom(std::uintptr_t address, std::uintptr_t end, const Array<Part> &parts) {
  for (const Part &part : parts) {
    if (part.pages.holds(address))
      return {{address, std::min(end, part.pages.end)}, part.role, part.origin};
    if (part.pages.begin > address)
      end = std::min(end, part.pages.begin);
  }
  return {{address, end}, Role::Variable, Origin::Program};
}

/// Other read-only memory is guarded too, since the program may change or replace it.
std::optional<Holds> guardFor(const Part &part, int protection) {
  if (part.role == Role::Unguarded)
    return std::nullopt;
  if (part.role == Role::Constant && (protection & PROT_WRITE) == 0) {
    const bool isOthersCode = (protection & PROT_EXEC) != 0 && part.origin != Origin::Foreign;
    return isOthersCode ? std::optional(Holds::Code) : std::nullopt;
  }
  if (part.origin == Origin::Program)
    return Holds::Data;
  return part.origin == Origin::System ? Holds::SystemData : Holds::ForeignData;
}

/// The kernel's pages only tell the time, and it may have sealed them.
bool needsGuard(const Mapping &mapping) {
  if (mapping.isKernels)
    return (mapping.protection & PROT_EXEC) != 0 && protect(mapping.span, mapping.protection);
  return !mapping.isShared && mapping.protection != PROT_NONE;
}

} // namespace

void reserveGaps(const char *maps) {
  // Linux hands out addresses downward, from the highest gap that fits.
  constexpr std::size_t reach = std::size_t{256} << 30;
  std::uintptr_t previousEnd = heap::zoneEnd;
  forProgramsMappings(maps, [&previousEnd](const Mapping &mapping) {
    const Span gap{std::max(previousEnd, mapping.span.begin - reach), mapping.span.begin};
    if (gap.begin < gap.end && !mapPagesAt(gap, PROT_NONE))
      stop(cannotGuard);
    previousEnd = std::max(previousEnd, mapping.span.end);
  });
}

void findGuardedRanges(const char *maps, Span signalStack) {
  const Array<Part> parts = listParts(signalStack);
  forProgramsMappings(maps, [&parts](const Mapping &mapping) {
    if (!needsGuard(mapping))
      return;
    for (std::uintptr_t at = mapping.span.begin; at < mapping.span.end;) {
      const Part part = partFrom(at, mapping.span.end, parts);
      at = part.pages.end;
      const std::optional<Holds> holds = guardFor(part, mapping.protection);
      if (!holds)
        continue;
      GuardedRange *last = state.ranges.size() != 0 ? state.ranges.end() - 1 : nullptr;
      if (last && last->span.end == part.pages.begin && last->holds == *holds &&
          last->protection == mapping.protection)
        last->span.end = at;
      else
        state.ranges.push({part.pages, mapping.protection, *holds});
    }
  });
}

} // namespace parloom::speculate::foreign
