#include "runtime/mpi/protection.h"

#include "runtime/mpi/job.h"

#include <sys/mman.h>

#include <cerrno>

namespace parloom::mpi {
namespace {

enum class Guard : std::uint8_t { None, AgainstWrites, AgainstAll };

/// Each run of pages is a mapping, and the kernel allows only some thousands.
constexpr std::size_t mostRunsInSpan = 32;

struct Pages {
  SpanMap<Guard> wanted;
  SpanMap<Guard> applied;
  std::vector<Span> opened;
};

Pages &pages() {
  static auto *all = new Pages;
  return *all;
}

void apply(Span span, Guard guard) {
  constexpr int access[]{PROT_READ | PROT_WRITE, PROT_READ, PROT_NONE};
  pages().applied.forEach(span, [&](Span part, Guard present) {
    if (present != guard &&
        mprotect(part.pointer(), part.size(), access[static_cast<int>(guard)]) != 0)
      failJob(std::string("cannot protect a distributed array: ") + std::strerror(errno));
  });
  pages().applied.assign(span, guard);
}

void applyWanted(Span span) { pages().wanted.forEach(span, apply); }

void followDirectory(Span span) {
  std::vector<std::pair<Span, Guard>> runs;
  job().directory.forEach(span, [&](Span part, const Holders &holders) {
    if (holders.areOnly(0))
      return;
    const Guard guard = holders.include(0) ? Guard::AgainstWrites : Guard::AgainstAll;
    Span around = part.pagesAround();
    // Of two that share a page, the stricter has it.
    if (!runs.empty() && runs.back().first.end > around.begin) {
      if (runs.back().second >= guard)
        around.begin = runs.back().first.end;
      else
        runs.back().first.end = around.begin;
      if (runs.back().first.isEmpty())
        runs.pop_back();
    }
    if (!runs.empty() && runs.back().second == guard && runs.back().first.end == around.begin)
      runs.back().first.end = around.end;
    else if (!around.isEmpty())
      runs.emplace_back(around, guard);
  });
  if (runs.size() > mostRunsInSpan)
    runs = {{span, Guard::AgainstAll}};
  pages().wanted.assign(span, Guard::None);
  for (const auto &[run, guard] : runs)
    pages().wanted.assign(run, guard);
}

} // namespace

void openForNest(Span span) { apply(pages().opened.emplace_back(span.pagesAround()), Guard::None); }

void closeAfterNest(const std::vector<Span> &leftOut) {
  std::ranges::for_each(leftOut, followDirectory);
  std::ranges::for_each(pages().opened, applyWanted);
  pages().opened.clear();
}

void allowReading(Span span) {
  pages().wanted.assign(span, Guard::AgainstWrites);
  applyWanted(span);
}

void allowAll(Span span) {
  pages().wanted.assign(span, Guard::None);
  applyWanted(span);
}

void forgetProtection(Span span) {
  pages().wanted.assign(span, Guard::None);
  pages().applied.assign(span, Guard::None);
}

std::vector<Span> guardedSpans(Span within) {
  std::vector<Span> spans;
  pages().wanted.forEach(within, [&](Span part, Guard guard) {
    if (guard != Guard::None)
      spans.push_back(part);
  });
  return spans;
}

bool anyPageIsGuarded() { return !pages().wanted.empty(); }

bool isGuardedAgainst(Span span, bool writes) {
  bool found = false;
  pages().wanted.forEach(span, [&](Span, Guard guard) {
    found |= guard >= (writes ? Guard::AgainstWrites : Guard::AgainstAll);
  });
  return found;
}

} // namespace parloom::mpi
