// Heat on a square plate: Jacobi steps on two flat arrays that swap roles.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  const int n = atoi(argv[1]), steps = atoi(argv[2]);
  double *now = malloc(sizeof(double) * n * n), *next = malloc(sizeof(double) * n * n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      now[i * n + j] = next[i * n + j] = (i * 31 + j * 17) % 101;

  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        next[i * n + j] = 0.2 * (now[i * n + j] + now[(i - 1) * n + j] + now[(i + 1) * n + j] +
                                 now[i * n + j - 1] + now[i * n + j + 1]);
    double *earlier = now;
    now = next;
    next = earlier;
  }

  double sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum += now[i * n + j];
  printf("%a\n", sum);
  free(now);
  free(next);
  return 0;
}
