#include "runtime/threads/guard/linked_callees.h"

#include "runtime/common/system_libraries.h"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace parloom::threads::guard {
namespace {

bool isLibraryCall(const abi::Callee &callee) {
  return callee.kind == abi::Callee::Library && isInSystemLibrary(callee.address);
}

const abi::Summary *findSummary(const void *function) {
  const auto entry = reinterpret_cast<std::uintptr_t>(function);
  abi::SummaryMark mark;
  const auto *place = reinterpret_cast<const void *>(entry - sizeof mark);
  if (!__parloom_is_readable(place, sizeof mark))
    return nullptr;
  std::memcpy(&mark, place, sizeof mark);
  const auto *summary = reinterpret_cast<const abi::Summary *>(entry + mark.distance);
  return mark.magic == abi::SummaryMark::expected && __parloom_is_readable(summary, sizeof *summary)
             ? summary
             : nullptr;
}

std::string_view takeLine(std::string_view &text) {
  const std::string_view line(text.begin(),
                              text.begin() + std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

bool hasLine(std::string_view text, std::string_view line) {
  while (!text.empty())
    if (takeLine(text) == line)
      return true;
  return false;
}

bool hasAllLines(std::string_view text, std::string_view lines) {
  while (!lines.empty())
    if (!hasLine(text, takeLine(lines)))
      return false;
  return true;
}

} // namespace

bool LinkedCallees::reach(const abi::Summary *summary) {
  if (std::find(reached, reached + count, summary) != reached + count)
    return true;
  void *larger = pages::grow(reached, (count + 1) * sizeof(void *));
  if (!larger)
    return false;
  reached = static_cast<const abi::Summary **>(larger);
  reached[count++] = summary;
  return true;
}

bool LinkedCallees::matchOne(const abi::Callee &callee) {
  if (isLibraryCall(callee))
    return true;
  const abi::Summary *summary = findSummary(callee.address);
  if (!summary)
    return false;
  if (callee.kind == abi::Callee::SameBody)
    return summary->fingerprint == callee.fingerprint;
  if (!summary->effects || !callee.effects || !hasAllLines(callee.effects, summary->effects))
    return false;
  // A program's own `log2` will do if it touches as little as libm's.
  if (callee.kind == abi::Callee::Library)
    return std::ranges::empty(summary->reads) &&
           std::ranges::all_of(summary->callees, isLibraryCall);
  return reach(summary);
}

bool LinkedCallees::match(abi::List<abi::Callee> callees) {
  if (isDecided)
    return allMatch;
  isDecided = true;
  const auto matches = [&](const abi::Callee &callee) { return matchOne(callee); };
  allMatch = std::ranges::all_of(callees, matches);
  // Matching adds to `reached`, each summary once.
  for (std::size_t next = 0; allMatch && next < count; ++next)
    allMatch = std::ranges::all_of(reached[next]->callees, matches);
  return allMatch;
}

} // namespace parloom::threads::guard
