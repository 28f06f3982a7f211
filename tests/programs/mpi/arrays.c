// One function for each way in which C code holds and indexes its arrays.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST 64
#define AT(grid, i, j) (grid)->cells[(i) * (grid)->width + (j)]

static double fixed[MOST][MOST], other[MOST][MOST];
static const double weights[3] = {0.25, 0.5, 0.25};
double damping = 0.875;
int row, column;

struct Grid {
  size_t width, height;
  float *cells, *spare;
  double total;
};

static void show(const char *name, const void *data, size_t size) {
  unsigned long hash = 0;
  for (const unsigned char *byte = data; size-- > 0; byte++)
    hash = hash * 131 + *byte;
  printf("%s %lx\n", name, hash);
}

static double damp(double value) { return value < 0 ? 0 : value * damping; }

static void staticArrays(int n) {
  for (row = 0; row < n; row++)
    for (column = 0; column < n; column++)
      fixed[row][column] = (row * 7 + column * 3) % 11;
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int k = -1; k <= 1; k++)
          if (i + k >= 0 && i + k < n)
            sum += weights[k + 1] * fixed[i + k][j];
        other[i][j] = damp(sum);
      }
    for (int i = n - 1; i >= 0; i--)
      for (int j = 0; j < n; j++)
        fixed[i][j] = other[j][i];
  }
  printf("%d %d\n", row, column);
  show("static", fixed, sizeof fixed);
}

static void rowPointers(int n) {
  double **a = malloc((n + 1) * sizeof *a);
  for (int i = 0; i < n; i++)
    a[i] = malloc(n * sizeof **a);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = i == j ? 2 * n : (i * 5 + j) % 7;
  for (int k = 0; k < n; k++) {
    const double pivot = a[k][k];
    for (int i = k + 1; i < n; i++) {
      double *own = a[i];
      own[k] /= pivot;
      for (int j = k + 1; j < n; j++)
        own[j] -= own[k] * a[k][j];
    }
  }
  for (int i = 0; i < n; i++) {
    show("rows", a[i], n * sizeof **a);
    free(a[i]);
  }
  free(a);
}

static void members(struct Grid *grid, int steps) {
  for (size_t i = 0; i < grid->height; i++)
    for (size_t j = 0; j < grid->width; j++)
      AT(grid, i, j) = grid->spare[i * grid->width + j] = (float)((i + 2 * j) % 5);
  double change = 1;
  int taken = 0;
  while (change > 0.01 && taken < steps) {
    change = 0;
    for (size_t i = 1; i + 1 < grid->height; i++)
      for (size_t j = 1; j + 1 < grid->width; j++) {
        const float mean = (AT(grid, i - 1, j) + AT(grid, i + 1, j) + AT(grid, i, j - 1)) / 3;
        const double difference = fabsf(mean - AT(grid, i, j));
        if (difference > change)
          change = difference;
        grid->total += difference * mean;
        grid->spare[i * grid->width + j] = mean;
      }
    float *cells = grid->cells;
    grid->cells = grid->spare;
    grid->spare = cells;
    taken++;
  }
  printf("%d %a %a\n", taken, change, grid->total);
  show("members", grid->cells, grid->width * grid->height * sizeof(float));
}

static void variableLengths(int n, int m) {
  long cube[2][n + 1][m + 1], line[n + 1];
  int found = 0;
  for (int i = 0; i <= n; i++) {
    line[i] = 0;
    for (int j = 0; j <= m; j++)
      cube[0][i][j] = cube[1][i][j] = (i ^ j) & 7;
  }
  for (int t = 0; t < 4; t++)
    for (int i = 1; i < n; i += 2)
      for (int j = 0; j <= m; j++)
        cube[(t + 1) % 2][i][j] = cube[t % 2][i - 1][j] + cube[t % 2][i + 1][m - j];
  for (int i = 0; i <= n; i++)
    for (int j = 0; j <= i && j <= m; j++)
      if (cube[0][i][j] % 3 == 0) {
        line[i] += cube[1][i][j];
        found++;
      }
  printf("%d\n", found);
  show("cube", cube, sizeof cube);
  show("line", line, sizeof line);
}

static void editDistance(int n, int m) {
  char *left = malloc(n + 1), *right = malloc(m + 1);
  int *table = calloc((size_t)(n + 1) * (m + 1), sizeof *table);
  for (int i = 0; i < n || i < m; i++)
    left[i % (n + 1)] = right[i * 7 % (m + 1)] = (char)('a' + rand() % 3);
  for (int i = 0; i <= n; i++)
    left[i] = (char)('a' + i % 3);
  for (int j = 0; j <= m; j++) {
    right[j] = (char)('a' + j * j % 3);
    table[j] = j;
  }
  for (int i = 1; i <= n; i++) {
    const char letter = left[i - 1];
    table[i * (m + 1)] = i;
    for (int j = 1; j <= m; j++) {
      int best = table[(i - 1) * (m + 1) + j - 1] + (letter != right[j - 1]);
      if (table[(i - 1) * (m + 1) + j] + 1 < best)
        best = table[(i - 1) * (m + 1) + j] + 1;
      if (table[i * (m + 1) + j - 1] + 1 < best)
        best = table[i * (m + 1) + j - 1] + 1;
      table[i * (m + 1) + j] = best;
    }
  }
  show("distance", table, sizeof(int) * (n + 1) * (m + 1));
}

int main(int argc, char **argv) {
  const int n = argc > 2 ? atoi(argv[1]) : 0, m = argc > 2 ? atoi(argv[2]) : 0;
  damping += argc / 64.0;
  staticArrays(n < MOST ? n : MOST);
  rowPointers(n);
  struct Grid grid = {m, n, calloc(n * m + 1, sizeof(float)), calloc(n * m + 1, sizeof(float)), 0};
  members(&grid, 5);
  variableLengths(n, m);
  editDistance(n, m);
  return n % 3;
}
