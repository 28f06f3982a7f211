// A generator at the head, a reused scratch table in the body, a histogram at the tail.
#include <stdio.h>
#include <stdlib.h>

enum { MAX = 400 };
static unsigned long seed = 42;
static int table[MAX + 1][MAX + 1];
static int histogram[MAX + 1];

static unsigned next(void) { return (seed = seed * 6364136223846793005UL + 1) >> 33; }

static int common_length(const char *a, const char *b, int n) {
  for (int i = 0; i <= n; i++)
    table[i][0] = table[0][i] = 0;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++) {
      int skip = table[i - 1][j] > table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
      int take = table[i - 1][j - 1] + (a[i - 1] == b[j - 1]);
      table[i][j] = take > skip ? take : skip;
    }
  return table[n][n];
}

int main(int argc, char **argv) {
  int trials = atoi(argv[1]), best = 0;
  for (int t = 0; t < trials; t++) {
    int n = MAX / 2 + next() % (MAX / 2);
    char *a = malloc(n), *b = malloc(n);
    for (int i = 0; i < n; i++)
      a[i] = next() % 4, b[i] = next() % 4;
    int score = common_length(a, b, n);
    histogram[score]++;
    if (score > best)
      best = score;
    free(a);
    free(b);
  }
  for (int s = 0; s <= best; s++)
    printf("%d %d\n", s, histogram[s]);
  printf("next %u\n", next());
}
