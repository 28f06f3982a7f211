// Folds everything that a library call returns into one number, which the program prints.
#pragma once

#include "work.h"

typedef unsigned long Digest;

static inline void fold(Digest *digest, unsigned long value) {
  *digest = churn(*digest + value, 1);
}

static inline void foldBytes(Digest *digest, const void *bytes, size_t size) {
  fold(digest, size);
  for (size_t i = 0; i < size; i++)
    fold(digest, ((const unsigned char *)bytes)[i]);
}

static inline void foldText(Digest *digest, const char *text) {
  foldBytes(digest, text, text ? strlen(text) : 0);
}

static inline void foldReal(Digest *digest, double value) {
  foldBytes(digest, &value, sizeof value);
}

/// A number below `bound` that depends on everything folded so far.
static inline unsigned pick(Digest *digest, unsigned long bound) {
  fold(digest, 1);
  return (*digest >> 24) % bound;
}
