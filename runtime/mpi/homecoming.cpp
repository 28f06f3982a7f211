#include "runtime/mpi/homecoming.h"

#include "runtime/common/clock.h"
#include "runtime/mpi/mappings.h"
#include "runtime/mpi/mirror.h"
#include "runtime/mpi/protection.h"
#include "runtime/mpi/transport.h"

namespace parloom::mpi {
namespace {

constexpr std::size_t smallestWindow = 4 * pageSize;

Counts *charged;
std::size_t openedSinceNest;

std::size_t carryOut(Command command, const std::vector<Span> &spans) {
  if (command != Command::Forget)
    return bringHome(spans, command == Command::Fetch ? Copies::Keep : Copies::Drop);
  for (const Span span : spans) {
    job().directory.assign(span, {});
    releaseMirror(span);
  }
  return 0;
}

void order(Command command, const std::vector<Span> &spans) {
  if (spans.empty())
    return;
  const std::int64_t began = nowNs();
  Packet packet;
  packet.put(command);
  packet.put(spans);
  packet.broadcast();
  for (const Span span : spans)
    (command == Command::Forget ? forgetProtection : allowAll)(span);
  charged->gatheredBytes += carryOut(command, spans);
  for (const Span span : spans) {
    if (command == Command::Fetch)
      allowReading(span);
    openedSinceNest += span.size();
  }
  charged->loopNs += nowNs() - began;
}

} // namespace

void chargeGatheringTo(Counts &counts) {
  charged = &counts;
  openedSinceNest = 0;
}

void gather(Span span, bool writes) {
  const std::size_t window = std::max(smallestWindow, openedSinceNest / 4);
  const Span around{span.begin - std::min(span.begin, window / 2), span.end + window};
  order(writes ? Command::Reclaim : Command::Fetch, guardedSpans(around.pagesAround()));
}

void gatherAll() { order(Command::Reclaim, guardedSpans(everything)); }

void abandon(Span pages) {
  forgetMappings(pages);
  order(Command::Forget, guardedSpans(pages));
}

void obey(Command command, Packet &packet) {
  std::vector<Span> spans;
  packet.take(spans);
  carryOut(command, spans);
}

} // namespace parloom::mpi
