// Blocks of rows with a halo, exchanged while the inner rows are computed.
#include "by_hand.h"

static void relax(int n, int first, int end, const double *restrict now, double *restrict next) {
  for (long i = first; i < end; i++)
    for (int j = 1; j < n - 1; j++)
      next[i * n + j] = 0.2 * (now[i * n + j] + now[(i - 1) * n + j] + now[(i + 1) * n + j] +
                               now[i * n + j - 1] + now[i * n + j + 1]);
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  join();
  const int n = atoi(argv[1]), steps = atoi(argv[2]);
  const int first = firstOf(rank, n), rows = firstOf(rank + 1, n) - first;
  const int up = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int down = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  double *now = malloc(sizeof(double) * n * (rows + 2));
  double *next = malloc(sizeof(double) * n * (rows + 2));
  for (int i = 1; i <= rows; i++)
    for (int j = 0; j < n; j++)
      now[i * n + j] = next[i * n + j] = ((first + i - 1) * 31 + j * 17) % 101;

  for (int t = 0; t < steps; t++) {
    MPI_Request requests[4];
    MPI_Irecv(now, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(now + (rows + 1) * n, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(now + n, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(now + rows * n, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &requests[3]);
    relax(n, 2, rows, now, next);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    if (up != MPI_PROC_NULL)
      relax(n, 1, 2, now, next);
    if (down != MPI_PROC_NULL)
      relax(n, rows, rows + 1, now, next);
    double *earlier = now;
    now = next;
    next = earlier;
  }
  printSum(now + n, (long)rows * n);
  return MPI_Finalize();
}
