#include "runtime/mpi/mappings.h"

#include "runtime/mpi/protection.h"

#include <cinttypes>
#include <cstdio>
#include <string_view>

namespace parloom::mpi {
namespace {

SpanMap<Mapping> &known() {
  static auto *mappings = new SpanMap<Mapping>;
  return *mappings;
}

void readMappings() {
  forgetMappings();
  FILE *file = std::fopen("/proc/self/maps", "re");
  if (file == nullptr)
    return;
  Span span;
  for (char access[5]; std::fscanf(file, "%" SCNxPTR "-%" SCNxPTR " %4s%*[^\n]", &span.begin,
                                   &span.end, access) == 3;)
    if (access[0] == 'r')
      known().assign(span,
                     access == std::string_view("rw-p") ? Mapping::Ordinary : Mapping::Special);
  std::fclose(file);
  for (const Span guarded : guardedSpans(everything))
    known().assign(guarded, Mapping::Ordinary);
}

Mapping worstKnownIn(Span span) {
  Mapping worst = Mapping::Ordinary;
  known().forEach(span, [&](Span, Mapping mapping) { worst = std::min(worst, mapping); });
  return worst;
}

} // namespace

Mapping worstMappingIn(Span span) {
  if (worstKnownIn(span) == Mapping::Unreadable)
    readMappings();
  return worstKnownIn(span);
}

void forgetMappings(Span span) { known().assign(span, Mapping::Unreadable); }

} // namespace parloom::mpi
