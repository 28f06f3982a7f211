// Runs foreign code, that of shared libraries built without Parloom, inside a stretch.
//
// Such code has no clone to report its accesses, so the helper makes them fault. While the guard is
// up, the program's data cannot be read and only foreign code can be run. Take
//
//     pack(out, &length, block);     // copies with memcpy, and stores to `length`
//
// Tracked code calls an entrance, which traps. The handler raises the guard and resumes in `pack`.
// The jump to memcpy faults, so the handler lowers the guard and runs memcpy's model instead; a
// callback gets its clone in the same way, and any other callee stops the stretch. The store to
// `length` faults too. The handler decodes it, notes its eight bytes, and lets that one instruction
// through. A page that faults too often is taken whole: all of it counts as read, and the bytes
// that changed as written. A store of the same value then goes unseen, which is harmless, since the
// program checks that value.
//
// Lowering the guard changes no protection. The runtime and tracked code then fault as well, and
// open what they need. So a call costs what it touches, however large the program is.
#pragma once

#include "runtime/speculate/storage.h"

namespace parloom::speculate::foreign {

/// Where the region's function ends on the program's stack. The runtime's frames lie below.
extern std::uintptr_t liveStackBegin;

/// What tracked code calls in place of `function`. Null unless that is foreign code.
void *entranceTo(const void *function);
/// In the program, before it resolves its imports again.
void forgetEntrances();

/// Since the last call. Other code may then be at the same address.
bool anyLibraryWasUnloaded();

/// In a new helper, which must have mapped nothing since it read `maps` from /proc/self/maps. Takes
/// over the fault signals, unless the program has no entrance.
void prepareHelper(const char *maps, Span signalStack);

} // namespace parloom::speculate::foreign
