// A program that uses libc's names for its own things, and counts the calls that --wrap sends it.
#include <stddef.h>

int printf(const char *format, ...);
void *malloc(size_t size), *__real_malloc(size_t size);
void free(void *block), __real_free(void *block);

int kill = 1, clone = 2, mmap = 3;
long lengths, allocations, releases;

size_t strlen(const char *text) {
  lengths++;
  return *text ? 1 + strlen(text + 1) : 0;
}

void *__wrap_malloc(size_t size) { return allocations++, __real_malloc(size); }
void __wrap_free(void *block) { releases++, __real_free(block); }

void *volatile block;

int main(int argc, char **argv) {
  for (int i = 0; i < 300; i++) {
    unsigned long h = i;
    for (long round = 0; round < 400000; round++)
      h = (h ^ h >> 29) * 0xbf58476d1ce4e5b9UL + 1;
    if (argc > 1)
      free(block = malloc(h % 100));
    printf("%lx\n", h);
  }
  printf("%ld %ld %ld %d\n", lengths, allocations, releases, kill + clone + mmap);
}
