/* What the C that Parloom generates for MPI asks of its runtime.
 *
 * Rank 0 runs the program. The other ranks wait until it enters a nest of loops, and then all run
 * the nest together. A nest consists of statements that every rank repeats, and of phases: loops
 * whose iterations are dealt out. One execution of a phase is a step, and a run of iterations on
 * one rank is a task. Every rank knows which ranks hold the current value of each array element,
 * and so works out the messages of a step by itself.
 */
#ifndef PARLOOM_MPI_H
#define PARLOOM_MPI_H

/* The runtime and MPI are not compiled with the program's -fpack-struct. */
#pragma pack(push, 16)

#define OMPI_SKIP_MPICXX 1
#include <mpi.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Iterations are numbered so that they ascend. A pipeline also cuts them into tiles. */
struct parloom_task {
  long lo, hi, tile_lo, tile_hi;
};

struct parloom_message {
  void *data;
  int count;
  MPI_Datatype type;
  int rank;
  MPI_Request *request;
};

enum { /* NOLINT(performance-enum-size) */
       /* Of a phase: */
       PARLOOM_INDEPENDENT = 1, /* Its iterations may run in any order. */
       PARLOOM_IN_BLOCKS = 2,   /* Each rank must have one task, in the order of the ranks. */
       PARLOOM_MOVING = 4,      /* Its bounds change from step to step. */
       PARLOOM_CHANGING = 32,   /* What it touches changes from step to step. */
       PARLOOM_SINGLE = 8,      /* It is one statement, and no loop. */
       PARLOOM_MERGES = 16,     /* The ranks merge partial results after it. */

       /* Of an array or a variable: */
       PARLOOM_WRITTEN = 1,
       PARLOOM_INDIRECT = 2,  /* A pointer leads to it, which may be invalid. */
       PARLOOM_ROWS = 4,      /* Its first subscript selects a pointer to a row. */
       PARLOOM_NARROW = 8,    /* Its subscripts wrap at 32 bits. */
       PARLOOM_MAY_READ = 16, /* Reads that the data decide on may lie outside the object. */
       PARLOOM_MAY_WRITE = 32
};

struct parloom_phase {
  int number, flags, facts;
  /* The first and last iteration, then each value on which the functions below depend. */
  void (*describe)(const void *variables, long *facts);
  double (*operations)(const void *variables, long iteration);
  /* What a task reads before it writes it, and then what it writes. */
  void (*footprint)(const void *variables, const struct parloom_task *task);
  /* For a pipeline: the range to cut into tiles; and what a tile takes from earlier iterations
   * than the task's (as reads) and leaves for later ones (as writes). */
  void (*tiles)(const void *variables, struct parloom_task *task);
  void (*crossings)(const void *variables, const struct parloom_task *task);
};

struct parloom_nest {
  const char *name;
  size_t size_of_variables;
  int phases, forced;
  /* Describes the arrays. Returns why the nest cannot be distributed this time, or null. */
  const char *(*admit)(const void *variables);
  void (*estimate)(void *variables);
  void (*run)(void *variables);
  void *state;
};

extern int parloom_mpi_rank, parloom_mpi_ranks;
extern MPI_Comm parloom_mpi_world;

/* Where a nest stands. If any of these returns 0, the program runs the original loops. */
int parloom_mpi_wants(struct parloom_nest *nest);
int parloom_mpi_uses(const void *variable, size_t size, int flags);
int parloom_mpi_run(struct parloom_nest *nest, void *variables);

/* For `admit`. The arrays of one group may exchange their addresses. `object_size` is 0 if unknown.
 * For each dimension, `shape` has a stride in bytes, and the lowest and highest subscript. */
void parloom_mpi_array(int array, int group, const void *address, size_t object_size, int flags,
                       size_t element_size, int dimensions, const long *shape);
void parloom_mpi_table(int group, const void *address, long first_row, long last_row);
/* Whether the program has a function of its own in place of this one of libm. */
int parloom_mpi_is_own(const char *function);

/* For `estimate`. */
void parloom_mpi_expect(const struct parloom_phase *phase, const void *variables, double steps);

/* For footprints. `box` has the lowest and highest subscript of each dimension. */
void parloom_mpi_reads(int array, const void *address, const long *box);
void parloom_mpi_writes(int array, const void *address, const long *box);
void parloom_mpi_reads_scalar(size_t offset, size_t size);
void parloom_mpi_writes_scalar(size_t offset, size_t size);

/* For `run`. The three functions that return messages return null when none is left for now. */
void parloom_mpi_begin_step(const struct parloom_phase *phase, void *variables);
const struct parloom_message *parloom_mpi_next_receive(void);
const struct parloom_message *parloom_mpi_next_send(void);
const struct parloom_message *parloom_mpi_next_awaited(void);
int parloom_mpi_begin_task(struct parloom_task *task);
void parloom_mpi_end_task(void);
/* Around a wait within a task. */
void parloom_mpi_pause_task(void);
void parloom_mpi_resume_task(void);
void parloom_mpi_end_step(void);

/* This rank's copy of what rank 0 has at an address; for a table of rows, with its pointers. */
void *parloom_mpi_local(const void *address);
void *parloom_mpi_local_table(const void *address);

/* Room for one value of each rank, and for the terms of an ordered sum. */
void *parloom_mpi_parts(size_t size);
void *parloom_mpi_log(int number);
#define PARLOOM_LOG_BYTES (256L << 20)

static __inline__ long parloom_min(long a, long b) { return a < b ? a : b; }
static __inline__ long parloom_max(long a, long b) { return a > b ? a : b; }
static __inline__ long parloom_floor(long a, long b) { return a / b - (a % b < 0); }
/* Sizes up to this cannot overflow in the arithmetic on subscripts. */
static __inline__ int parloom_fits(double size) { return size >= -1e12 && size <= 1e12; }

#pragma pack(pop)

#ifdef __cplusplus
}
#endif

#endif
