#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Words of a small vocabulary, the short ones more often.
static inline unsigned char *makeText(size_t size) {
  unsigned char *text = (unsigned char *)malloc(size + 16);
  unsigned long state = size;
  for (size_t at = 0; at < size; text[at++] = ' ') {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    for (unsigned long word = (state >> 48 >> (state >> 32 & 7)) * 2654435761U % 1000003 + 1;
         word != 0; word /= 26)
      text[at++] = (unsigned char)('a' + word % 26);
  }
  return text;
}
