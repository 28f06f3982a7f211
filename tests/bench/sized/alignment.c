// An edit distance in two rows.
#include "sized.h"

static double run(int n) {
  int *above = calloc(n + 1, sizeof *above), *row = calloc(n + 1, sizeof *row);
  char *text = malloc(2 * (size_t)n + 1);
  for (int i = 0; i <= 2 * n; i++)
    text[i] = (char)(scatter(i) % 4);
  for (int i = 1; i <= n; i++) {
    for (int j = 1; j <= n; j++) {
      const int gap = (above[j] < row[j - 1] ? above[j] : row[j - 1]) + 1;
      const int match = above[j - 1] + (text[i] != text[n + j]);
      row[j] = gap < match ? gap : match;
    }
    memcpy(above, row, (n + 1) * sizeof *row);
  }
  return row[n];
}
