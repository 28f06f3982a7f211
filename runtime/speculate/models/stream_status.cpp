// Questions about a stream or a descriptor. A stream that is only read answers from its memory.
#include "runtime/speculate/models/glibc_stream.h"
#include "runtime/speculate/models/stream_effect.h"

#include <unistd.h>

namespace parloom::speculate::models {
namespace {

/// The flags of any other stream change with the output that is put off, so they are no input.
bool isInput(const std::FILE *stream) {
  return hasAny(stream, NoWrites) && (load(stream->_flags) & NoWrites) != 0;
}

struct Question : StreamEffect {
  int (*ask)(std::FILE *stream);
};

bool performQuestion(Action &action) {
  auto &question = payloadOf<Question>(action);
  return performCall(question, [&] { return question.ask(realStream(question.stream)); });
}

constexpr ActionKind questionKind{streamMismatch, checkOutputStream, performQuestion, nullptr};

int askLater(std::FILE *stream, int (*ask)(std::FILE *), int predicted) {
  if (isOwed())
    return static_cast<int>(takeOwedResult());
  addActionWith(questionKind, Question{{{predicted}, stream}, ask});
  return predicted;
}

void requireInput(const std::FILE *stream) {
  if (!isInput(stream))
    stop("reads a stream that is open for writing");
}

/// A helper has closed these.
Effect standardTerminals[STDERR_FILENO + 1];

void findTerminals() {
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor)
    standardTerminals[descriptor] = outcomeOf([=] { return isatty(descriptor); });
}

ModelHooks hooks{.beforeFork = findTerminals};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

MODEL(int, feof, std::FILE *stream) {
  requireInput(stream);
  return feof_unlocked(stream);
}
MODEL_ALIAS(feof_unlocked, feof);

MODEL(void, clearerr, std::FILE *stream) {
  requireInput(stream);
  store(stream->_flags, stream->_flags & ~(EndSeen | ErrorSeen));
}
MODEL_ALIAS(clearerr_unlocked, clearerr);

MODEL(int, ferror, std::FILE *stream) {
  return isInput(stream) ? ferror_unlocked(stream) : askLater(stream, std::ferror, 0);
}
MODEL_ALIAS(ferror_unlocked, ferror);

MODEL(int, fileno, std::FILE *stream) {
  if (const int slot = slotOfStandIn(stream); slot != noSlot)
    return askLater(stream, fileno, descriptorFor(slot));
  if (!isInput(stream))
    return askLater(stream, fileno, stream->_fileno);
  if (load(stream->_fileno) < 0)
    stop("asks for the descriptor of a stream that has none");
  return stream->_fileno;
}
MODEL_ALIAS(fileno_unlocked, fileno);

MODEL(int, isatty, int descriptor) {
  const auto predict = [=] {
    const bool isStandard = descriptor >= 0 && descriptor <= STDERR_FILENO;
    return isStandard ? standardTerminals[descriptor] : Effect{0, ENOTTY};
  };
  return static_cast<int>(replayCall(predict, [=] { return isatty(descriptor); }));
}

} // namespace parloom::speculate::models
