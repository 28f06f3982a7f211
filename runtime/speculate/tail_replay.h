// Runs a record's tails in the program, tracked, so that everything they do can be undone.
#pragma once

#include "runtime/speculate/record.h"
#include "runtime/speculate/refusal.h"

#include <csetjmp>
#include <csignal>

namespace parloom::speculate {

/// What the replay of one record has done so far, or will do if it commits.
struct Transaction {
  Record *record;
  Array<Action *> actions;
  Array<void *> blocksToFree;
  /// Where abandonTail goes, with `refusal` set.
  std::jmp_buf abandoned;
  Refusal refusal;

  void begin(Record &replayed);
  /// Call before changing the program's memory.
  void remember(Span span);
  void undo();
  void setLent(Span span, bool lent);
  /// Whether the record has tails, and they or the bodies used any of these bytes.
  bool touched(Span span);
  /// The first of these bytes whose true value only the helper knows, or that a body has read if
  /// they are to be written. Zero if there is none.
  std::uintptr_t firstConflict(Span span, bool writes);
};

extern Transaction transaction;

/// Sets the process up for tracked code, and puts it back.
bool beginTails();
void endTails();

/// Abandons the replay unless the tail ends as the helper's did.
void replayTail(abi::Tail tail, TailRun &run);

[[noreturn]] void abandonTail(const char *reason, const char *name, std::uintptr_t address = 0);

void replayedTailTouches(Span span, bool writes);
void *placeForTailAction(std::size_t size);

} // namespace parloom::speculate
