// flockfile. The program has one thread, so a lock that the stretch also releases changes nothing.
#include "runtime/speculate/models/footprint.h"

#include <cstdio>

namespace parloom::speculate::models {
namespace {

const std::FILE *locked;
long depth;

void changeDepth(const std::FILE *stream, int change) {
  if (mode != Mode::Body && mode != Mode::HelperTail)
    return;
  if (depth == 0 ? change < 0 : stream != locked)
    stop("locks two streams at once, or unlocks one from before");
  locked = stream;
  depth += change;
}

void endStretch() {
  if (depth != 0)
    stop("leaves a stream locked");
}

ModelHooks hooks{.endStretch = endStretch};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

MODEL(void, flockfile, std::FILE *stream) { changeDepth(stream, 1); }
MODEL(void, funlockfile, std::FILE *stream) { changeDepth(stream, -1); }

} // namespace parloom::speculate::models
