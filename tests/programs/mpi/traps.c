// Code that looks fit for distribution, and would give another result if it were taken at its word.
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

struct Settings {
  double step, rate;
  int count;
};

static int n;
static double *a, *b;
static double interval = 0.1;
extern double scale;

/// Old programs have such names. Open MPI must still reach libc's.
void connect(int from, int to) { a[from] += a[to]; }

static void show(void) {
  for (int i = 0; i < n * n; i += 7)
    printf("%a %a\n", a[i], b[i]);
}

static void setDefaults(struct Settings *settings) { settings->step = 0.1, settings->rate = 9.3; }
static double stepFor(int unused) { return 0.1; }
static double scaled(double value) { return value * scale; }

static void constants(int count) {
  struct Settings settings;
  setDefaults(&settings);
  settings.count = count;
  const double step = stepFor(count);
  for (int i = 0; i < settings.count; i++)
    a[i] = 1 - settings.rate * settings.step;
  for (int i = 0; i < count; i++)
    b[i] = 1 - 9.3 * step;
  show();
  for (int i = 0; i < count; i++)
    a[i] += interval;
  printf("%a\n", 1 - 9.3 * interval);
}

static void localStruct(void) {
  for (int i = 1; i < n; i++) {
    struct Settings own;
    own.step = i;
    const double first = own.step;
    for (int j = 1; j < n; j++)
      a[i * n + j] = (a[(i - 1) * n + j] + a[i * n + j - 1]) / 2 + first;
  }
}

static void shadowed(double scale) {
  for (int i = 0; i < n * n; i++)
    b[i] = scaled(a[i]) + scale + creal(a[i] * I * I);
}

static void conditionLast(void) {
  double rest = 3;
  for (int i = 0; i < n * n; i++) {
    double value = b[i];
    do
      value = value / 2 + rest / 8;
    while ((rest = value - 1) > 0.5);
    a[i] = value;
  }
}

double scale = 0.5;

int main(int argc, char **argv) {
  n = atoi(argv[argc - 1]);
  a = calloc(n * n, sizeof *a);
  b = calloc(n * n, sizeof *b);
  scale += n;
  constants(n * n);
  localStruct();
  shadowed(argc);
  conditionLast();
  connect(0, 1);
  show();
  return 0;
}
