// The program in the manual's examples.
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST = 1000 };

static double left[LARGEST][LARGEST], right[LARGEST][LARGEST], product[LARGEST][LARGEST];

/// Of the matrices' upper left corners.
__attribute__((noinline)) static void multiply(int size) {
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++)
      for (int step = 0; step < size; step++)
        product[row][column] += left[row][step] * right[step][column];
}

int main(int argc, char **argv) {
  const int size = atoi(argv[argc - 1]);
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++)
      left[row][column] = right[column][row] = 1.0 / (1 + row + 2 * column);
  multiply(size);
  printf("%a\n", product[size / 2][size / 3]);
  return 0;
}
