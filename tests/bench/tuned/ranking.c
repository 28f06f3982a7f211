// Ranks results by score and then by age, with an unmodified qsort.
#include <stdio.h>
#include <stdlib.h>

struct Result {
  unsigned score, age;
};

static int byRank(const void *left, const void *right) {
  const struct Result *a = left, *b = right;
  return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                              : (a->age > b->age) - (a->age < b->age);
}

int main(int argc, char **argv) {
  const size_t count = atol(argv[argc - 1]);
  struct Result *results = malloc(count * sizeof *results);
  unsigned long state = 1, digest = 0;
  for (size_t at = 0; at < count; at++) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    results[at] = (struct Result){state >> 36, (state >> 20) % 90};
  }
  qsort(results, count, sizeof *results, byRank);
  for (size_t at = 0; at < count; at++)
    digest = digest * 31 + results[at].age;
  return printf("%lx\n", digest) < 0;
}
