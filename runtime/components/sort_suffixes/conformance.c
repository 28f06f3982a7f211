#include <stdlib.h>
#include <string.h>

int main(void) {
  for (int setting = 0; setting < SETTINGS; setting++)
    for (int letters = 1; letters <= 256; letters *= 4)
      for (int64_t length = 0; length < 10000; length = 3 * length + 1) {
        unsigned char *text = malloc(length + 1);
        int64_t *starts = malloc((length + 1) * sizeof *starts);
        for (int64_t at = 0; at < length; at++)
          text[at] = (unsigned char)(rand() % letters);
        if (CALL(setting) != 0)
          return 1;
        // Each is less than the next, so none is there twice.
        for (int64_t at = 0; at < length; at++) {
          const int64_t own = starts[at], next = at + 1 < length ? starts[at + 1] : own;
          if (own < 0 || next < 0 || own >= length || next >= length)
            return 2;
          const int order = memcmp(text + own, text + next, length - (own > next ? own : next));
          if (at + 1 < length && (order > 0 || (order == 0 && own <= next)))
            return 3;
        }
        free(text);
        free(starts);
      }
  return 0;
}
