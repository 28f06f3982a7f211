// Shorthand for writing models, and for declaring the footprints that many of them share.
#pragma once

#include "runtime/common/keep_errno.h"
#include "runtime/speculate/models/known_bytes.h"

#include <cerrno>
#include <cstring>
#include <new>

/// Begins the definition of the model of `symbol`. The rest of the arguments are its parameters.
#define MODEL(Result, symbol, ...)                                                                 \
  Result modelOf##symbol(__VA_ARGS__) PARLOOM_MODEL_OF(symbol);                                    \
  Result modelOf##symbol(__VA_ARGS__)

/// Lets a model in this file serve for another symbol too.
#define MODEL_ALIAS(symbol, original)                                                              \
  void modelOf##symbol() PARLOOM_MODEL_OF(symbol)                                                  \
      __attribute__((alias("__parloom_model_" #original)))

namespace parloom::speculate::models {

constexpr std::size_t unlimited = SIZE_MAX;

/// Declares the read of a string with its terminator, and returns its length.
inline std::size_t readString(const char *text) {
  const std::size_t length = std::strlen(text);
  declareRead(text, length + 1);
  return length;
}

/// As above, for a function that looks at no more than `limit` bytes.
inline std::size_t readString(const char *text, std::size_t limit) {
  const std::size_t length = strnlen(text, limit);
  declareRead(text, length < limit ? length + 1 : length);
  return length;
}

template <class T> T load(const T &place) {
  declareRead(static_cast<const void *>(&place), sizeof(T[1]));
  return place;
}

/// Declares a write that the caller is about to make.
template <class T> T *written(T *place) {
  declareWrite(static_cast<void *>(place), sizeof(T[1]));
  return place;
}

template <class T, class Value> void store(T &place, Value value) { *written(&place) = value; }

/// Copies bytes whose read is already declared, or which are not the program's.
inline void storeBytes(void *to, const void *from, std::size_t size) {
  declareWrite(to, size);
  std::memmove(to, from, size);
}

inline void copyBytes(void *to, const void *from, std::size_t size) {
  declareRead(from, size);
  storeBytes(to, from, size);
}

inline void fillBytes(void *to, int byte, std::size_t size) {
  declareWrite(to, size);
  std::memset(to, byte, size);
}

/// Declares what comparing two blocks depends on: the bytes up to the first that differs.
[[gnu::noinline]] inline int compareNewBytes(const void *left, const void *right,
                                             std::size_t size) {
  const int order = std::memcmp(left, right, size);
  std::size_t examined = size;
  if (order != 0) {
    examined = 1;
    while (static_cast<const char *>(left)[examined - 1] ==
           static_cast<const char *>(right)[examined - 1])
      ++examined;
  }
  declareRead(left, examined);
  declareRead(right, examined);
  return order;
}

/// Small enough to need no frame, since a search of a map calls it at every node.
[[gnu::always_inline]] inline int compareBytes(const void *left, const void *right,
                                               std::size_t size) {
  return isKnown(left, size, abi::Read) && isKnown(right, size, abi::Read)
             ? std::memcmp(left, right, size)
             : compareNewBytes(left, right, size);
}

inline bool overlap(const void *left, std::size_t leftSize, const void *right,
                    std::size_t rightSize) {
  const auto a = reinterpret_cast<std::uintptr_t>(left);
  const auto b = reinterpret_cast<std::uintptr_t>(right);
  return a < b ? b - a < leftSize && rightSize > 0 : a - b < rightSize && leftSize > 0;
}

/// What the library makes of overlapping arguments depends on how it happens to be written.
inline void stopOnOverlap(const void *to, std::size_t toSize, const void *from,
                          std::size_t fromSize) {
  if (overlap(to, toSize, from, fromSize))
    stop("copies between overlapping blocks");
}

/// The test that the `_chk` functions of _FORTIFY_SOURCE make before they abort.
inline void stopOnOverflow(std::size_t needed, std::size_t room) {
  if (needed > room)
    stop("overflows a buffer");
}

inline bool inTail() { return mode == Mode::HelperTail || mode == Mode::ReplayTail; }

/// A tail runs out of order and must be revocable, so it may not advance hidden state.
inline void stopInTail(const char *reason) {
  if (inTail())
    stop(reason);
}

template <class Payload> Payload &payloadOf(Action &action) {
  return *static_cast<Payload *>(action.payload());
}

/// The bytes that follow a payload's fixed part.
template <class Payload> char *bytesAfter(Payload &payload) {
  return reinterpret_cast<char *>(&payload + 1);
}

/// Adds an action that holds `payload`, followed by `extra` bytes for the caller to fill.
template <class Payload>
Payload &addActionWith(const ActionKind &kind, const Payload &payload, std::size_t extra = 0) {
  void *place = addAction(kind, sizeof payload + extra).payload();
  return *::new (place) Payload(payload);
}

} // namespace parloom::speculate::models
