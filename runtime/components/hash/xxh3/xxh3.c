#include <xxhash.h>

uint64_t parloom_xxh3(const void *input, size_t size) { return XXH3_64bits(input, size); }
