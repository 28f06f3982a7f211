// The pages around the thread pointer stay open, because the kernel writes there and most functions
// read there. So errno and the thread-local variables on them count as read by every call.
#pragma once

#include "runtime/speculate/storage.h"

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

Span threadPages();

void findOpenThreadLocals();
/// Before the guard goes up.
void readThreadState();
/// After it comes down.
void reportThreadState();

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
