#include <divsufsort64.h>

int parloom_divsufsort(const unsigned char *text, int64_t length, int64_t *starts) {
  return length == 0 || divsufsort64(text, starts, length) == 0 ? 0 : -1;
}
