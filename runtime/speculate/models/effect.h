// The common part of effects: calls that a helper predicts and the program then makes in order.
#pragma once

#include "runtime/speculate/models/footprint.h"

#include <sys/types.h>

namespace parloom::speculate::models {

/// Begins the payload of every action that has a `perform`.
struct Effect {
  /// The helper's prediction, and once the call is made, the truth.
  long result;
  /// What the call stored in errno, or 0.
  int error = 0;
  /// Marks a placeholder: a call that the program makes itself if it comes to be owed.
  bool isLeftToProgram = false;
  /// Marks a NameEffect.
  bool changesNames = false;
  /// Where the call may write. Its `check` fills these in.
  int descriptors[2] = {-1, -1};
};

struct FileIdentity {
  dev_t device;
  ino_t inode;
  bool operator==(const FileIdentity &) const = default;
};

/// Creates, removes or renames a file.
struct NameEffect : Effect {
  /// Whether it does no more than create a regular file, or write over `overwritten`.
  bool onlyCreates = false;
  FileIdentity overwritten{};
};

/// Makes the real call, keeps its outcome, and tells whether that was as predicted.
template <class Call> bool performCall(Effect &effect, Call call) {
  const KeepErrno keep;
  errno = 0;
  const long predicted = effect.result;
  effect.result = call();
  effect.error = errno;
  return effect.result == predicted && effect.error == 0;
}

inline long deliver(const Effect &effect) {
  if (effect.error != 0)
    errno = effect.error;
  return effect.result;
}

inline bool isOwed() { return mode == Mode::Program; }

/// Hands plain code the outcome of a call that has been made for it.
inline long takeOwedResult() { return deliver(payloadOf<Effect>(takeOwedAction())); }

/// For a function that is an effect on some arguments only. On the others its model adds a
/// placeholder, so that plain code need not tell them apart.
inline void addPlaceholder() {
  static constexpr ActionKind kind{nullptr, nullptr, [](Action &) { return true; }, nullptr};
  addActionWith(kind, Effect{0, 0, true});
}

template <class Call> long takeOwedResultOr(Call call) {
  const Effect effect = payloadOf<Effect>(takeOwedAction());
  return effect.isLeftToProgram ? call() : deliver(effect);
}

} // namespace parloom::speculate::models
