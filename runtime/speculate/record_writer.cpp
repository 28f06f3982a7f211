#include "runtime/speculate/record_writer.h"

#include <cstring>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace parloom::speculate {

Record *ownRecord;

namespace {

constexpr std::size_t room = Record::capacity - sizeof(Record);
std::size_t length;
Event *lastEvent;

void requireRoom(std::size_t more) {
  if (more > room - length)
    stop(outOfMemory);
}

Event &startEvent(Event event, std::size_t size) {
  if (size > INT32_MAX)
    stop(outOfMemory);
  event.size = size;
  requireRoom(event.length());
  lastEvent = &ownRecord->eventAt(length);
  *lastEvent = event;
  length += event.length();
  return *lastEvent;
}

void copy(std::uint8_t *to, const void *from, std::size_t size) {
  if (size == 8)
    std::memcpy(to, from, 8);
  else if (size == 4)
    std::memcpy(to, from, 4);
  else if (size == 1)
    std::memcpy(to, from, 1);
  else
    std::memcpy(to, from, size);
}

} // namespace

void *logEvent(EventKind kind, std::uintptr_t address, std::size_t size) {
  Event &event = startEvent({kind, 0, address}, size);
  ownRecord->logged.store(length, std::memory_order_release);
  return event.data();
}

void logBytes(EventKind kind, std::uintptr_t address, std::size_t size, const void *values) {
  if (lastEvent && lastEvent->kind == kind && lastEvent->address + lastEvent->size == address) {
    requireRoom(size + 8);
    copy(lastEvent->data() + lastEvent->size, values, size);
    length -= lastEvent->length();
    // The program reads a running helper's events, so the data goes first.
    __atomic_store_n(&lastEvent->size, lastEvent->size + size, __ATOMIC_RELEASE);
    length += lastEvent->length();
  } else {
    copy(startEvent({kind, 0, address}, size).data(), values, size);
  }
  ownRecord->logged.store(length, std::memory_order_release);
}

void logFootprint(Footprint footprint) {
  Footprint *next = ownRecord->footprints() + ownRecord->footprintCount;
  if (ownRecord->footprintCount != 0 && next[-1].span.end == footprint.span.begin &&
      next[-1].onlyRead == footprint.onlyRead) {
    next[-1].span.end = footprint.span.end;
    return;
  }
  requireRoom(++ownRecord->footprintCount * sizeof footprint);
  *next = footprint;
}

void endHelper(Outcome outcome) {
  ownRecord->state.store(static_cast<std::uint32_t>(outcome), std::memory_order_release);
  syscall(SYS_futex, &ownRecord->state, FUTEX_WAKE, 1);
  _exit(0);
}

} // namespace parloom::speculate
