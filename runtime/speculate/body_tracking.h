// What a helper does on the first access to a byte.
//
// The bodies of a stretch own the bytes that they touch. The first read of a byte logs its value,
// for the program to check. A written byte needs no check, and is published at the end.
//
// Tails complicate this, because the program reruns them against its own memory. In
//
//     name = describe(i);          // body
//     names.push_back(name);       // tail
//
// the tail reads `name`, which the program never computed. So the helper runs the tail too, on
// stale values, only to see what it touches. A byte that a body wrote is given to the program, and
// from then on is lent: it is the tails' until a body claims it again, when it counts as unseen.
// The program refuses the record if a real tail touches a body's byte that is not lent.
#pragma once

#include "runtime/speculate/arena.h"
#include "runtime/speculate/shadow.h"

namespace parloom::speculate {

/// Blocks allocated by bodies. Like the helper's stack, they are born written.
extern Arena stretchHeap;
extern Span helperStack;
/// Covers every byte of `stretchHeap` that was ever lent.
extern Span lentHeap;

/// Whether the bytes are all born written, whatever their shadow says.
inline bool isPrivate(Span span) {
  if (stretchHeap.holds(span.begin))
    return span.end <= stretchHeap.span().end && !span.overlaps(lentHeap);
  return helperStack.holds(span.begin);
}

void bodyReads(Span span);
void bodyWrites(Span span);
/// For an integer that is loaded only to be added to and stored again.
void bodyAdds(Span span);

void helperTailTouches(Span span, bool writes);

/// Makes bytes of `stretchHeap` the program's: it knows their values, and the helper only guesses.
void lendHeapBytes(Span span);
/// Takes back whatever was lent of a block that is freed.
void reclaimHeapBytes(Span span);

/// Logs what the stretch leaves behind.
void logResults();

/// Tracks errno by value, since libraries set it unseen.
namespace tracked_errno {
void beginTracking();
/// Puts the true or the guessed value back, and returns whether bodies set it.
bool endTracking();
} // namespace tracked_errno

} // namespace parloom::speculate
