// Threads with small stacks multiply matrices at the same time.
#include <pthread.h>
#include <stdio.h>

enum { side = 90, count = 3 };
static double factors[count][2][side][side], products[count][side][side];

__attribute__((noinline)) void product(double a[][side], double b[][side], double c[][side]) {
  for (int i = 0; i < side; i++)
    for (int k = 0; k < side; k++)
      for (int j = 0; j < side; j++)
        c[i][j] += a[i][k] * b[k][j];
}

static void *work(void *number) {
  long own = (long)number;
  for (int round = 0; round < 100; round++)
    product(factors[own][0], factors[own][1], products[own]);
  return NULL;
}

int main(void) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 128 << 10);
  pthread_t threads[count];
  for (long own = 0; own < count; own++)
    for (int at = 0; at < 2 * side * side; at++)
      factors[own][at % 2][at / 2 / side][at / 2 % side] = 1.0 / (at + own + 1);
  for (long own = 0; own < count; own++)
    pthread_create(&threads[own], &small, work, (void *)own);
  for (int own = 0; own < count; own++)
    pthread_join(threads[own], NULL);
  fwrite(products, sizeof products, 1, stdout);
}
