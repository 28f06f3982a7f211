#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  int (*uncompress)(void *, size_t *, const void *, size_t) =
      dlsym(dlopen("libz.so.1", RTLD_NOW), "uncompress");
  for (int setting = 0; setting < SETTINGS; setting++)
    for (size_t size = 0; size < 700000; size = 8 * size + 1) {
      size_t capacity = size + size / 100 + 64, restoredSize = size + 1;
      char *input = malloc(size + 1), *output = malloc(capacity), *restored = malloc(size + 1);
      for (size_t at = 0; at < size; at++)
        input[at] = (char)(setting % 2 == 0 && at > 100 && at % 50 != 0 ? input[at - 100] : rand());
      const size_t written = CALL(setting);
      if (written == 0 ||
          (output_IS_zlib_format && (uncompress(restored, &restoredSize, output, written) != 0 ||
                                     restoredSize != size || memcmp(input, restored, size) != 0)))
        return 1;
      capacity = 3;
      if (CALL(setting) != 0)
        return 2;
      free(input);
      free(output);
      free(restored);
    }
  return 0;
}
