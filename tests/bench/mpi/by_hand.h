// What the hand-written MPI programs share.
#pragma once

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int rank, ranks;

static inline void join(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
}

static inline int firstOf(int owner, int n) { return (int)((long)n * owner / ranks); }

/// Adds up all ranks' terms in the serial order. The last rank prints the sum.
static inline void printSum(const double *terms, long count) {
  double sum = 0;
  if (rank > 0)
    MPI_Recv(&sum, 1, MPI_DOUBLE, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (long at = 0; at < count; at++)
    sum += terms[at];
  if (rank + 1 < ranks)
    MPI_Send(&sum, 1, MPI_DOUBLE, rank + 1, 0, MPI_COMM_WORLD);
  else
    printf("%a\n", sum);
}
