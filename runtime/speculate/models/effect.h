// Effects: calls whose outcome a helper predicts, and which the program then makes in order.
//
// Everything that involves a file is one, also reading it. So a prediction may be wrong without
// harm, and nothing has to work out which names, descriptors and streams lead to the same file.
#pragma once

#include "runtime/speculate/models/footprint.h"

#include <array>
#include <concepts>
#include <tuple>

namespace parloom::speculate::models {

/// Begins the payload of every action that has a `perform`. It holds the helper's prediction, and
/// once the call is made, the truth.
struct Effect {
  long result;
  /// What the call stored in errno, or 0.
  int error = 0;

  bool operator==(const Effect &) const = default;
};

inline Effect succeeds() { return {0}; }

/// Makes a call without letting it change errno.
template <class Call> Effect outcomeOf(Call call) {
  const KeepErrno keep;
  errno = 0;
  const long result = call();
  return {result, errno};
}

/// Makes the real call, keeps its outcome, and tells whether that was as predicted.
template <class Call> bool performCall(Effect &effect, Call call) {
  const Effect predicted = effect;
  effect = outcomeOf(call);
  return effect == predicted;
}

inline long deliver(const Effect &effect) {
  if (effect.error != 0)
    errno = effect.error;
  return effect.result;
}

/// Whether plain code called the model, to collect what is owed.
inline bool isOwed() { return mode == Mode::Program; }

/// A model of several effects may collect the last one that is owed, and must then go on for real.
inline bool isOnItsOwn() { return isOwed() && !actionsAreOwed(); }

/// Hands plain code the outcome of a call that has been made for it.
inline long takeOwedResult() { return deliver(payloadOf<Effect>(takeOwedAction())); }

/// Copies strings of the program's to the end of a new action.
template <class Payload>
void addActionWithTexts(const ActionKind &kind, const Payload &payload,
                        std::same_as<const char *> auto... texts) {
  [[maybe_unused]] char *next =
      bytesAfter(addActionWith(kind, payload, (0 + ... + (readString(texts) + 1))));
  ((next = stpcpy(next, texts) + 1), ...);
}

/// The whole model of a simple effect. `call` may capture only values, and takes the `texts`.
template <class Predict, class Call>
long replayCall(Predict predict, Call call, std::same_as<const char *> auto... texts) {
  if (isOwed())
    return isOnItsOwn() ? call(texts...) : takeOwedResult();
  struct Payload : Effect {
    Call call;
  };
  static constexpr auto perform = [](Action &action) {
    auto &payload = payloadOf<Payload>(action);
    std::array<const char *, sizeof...(texts)> copies;
    const char *next = bytesAfter(payload);
    for (const char *&copy : copies)
      next += std::strlen(copy = next) + 1;
    return performCall(payload, [&] { return std::apply(payload.call, copies); });
  };
  static constexpr ActionKind kind{nullptr, nullptr, perform, nullptr};
  const Effect predicted = predict();
  addActionWithTexts(kind, Payload{predicted, call}, texts...);
  return deliver(predicted);
}

} // namespace parloom::speculate::models
