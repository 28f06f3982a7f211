// The sort by which the method was first shown, and lost.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 120;
  int a[n], i, j, t;
  for (i = 0; i < n; i++)
    a[i] = rand() % 1000;
  for (i = 0; i < n; i = i + 1) {
    for (j = 0; j < n - 1; j = j + 1) {
      if (a[j] > a[j + 1]) {
        t = a[j];
        a[j] = a[j + 1];
        a[j + 1] = t;
      }
    }
  }
  for (i = 0; i < n; i++)
    printf("%d\n", a[i]);
  return 0;
}
