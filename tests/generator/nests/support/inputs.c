#include "inputs.h"

#include <fenv.h>
#include <stdio.h>
#include <sys/mman.h>

enum { PAGE = 4096, MOST_BLOCKS = 16, LONGEST_ROW = 6 };

struct sizes sizes;
u64 tally;
u8 lookup[512] __attribute__((aligned(8)));
long effort;

static u64 input, state;
static const char *only_nest;

static struct nest {
  enum kind kind;
  long element_size, reach;
  /// About how many elements a loop covers.
  long extent;
  /// The middles of those that do not overlap an earlier one.
  char *arrays[3];
  int array_count;
  int *indices[3];
  int index_count;
  void *blocks[MOST_BLOCKS];
  int block_count;
} nest;

static u64 mixed(u64 value, u64 more) {
  return (value ^ value >> 31) * 0x9e3779b97f4a7c15UL + more;
}
static u64 draw(void) { return (state = mixed(state, 1)) >> 11; }
long pick(long low, long high) {
  return high <= low ? low : low + (long)(draw() % (high - low + 1));
}
int odd(void) { return input != 0 && pick(0, 99) < 20; }
#define ONE_OF(...) ((long[]){__VA_ARGS__}[pick(1, sizeof(long[]){__VA_ARGS__} / sizeof(long)) - 1])

int read_arguments(int argc, char **argv) {
  if (argc < 2) {
    fputs("usage: program INPUT [NEST], or program train\n", stderr);
    exit(2);
  }
  input = atol(argv[1]);
  only_nest = argv[2];
  effort = strcmp(argv[1], "train") == 0 ? 3000 : 0;
  return effort ? 40 : 1;
}

void *allocate(long bytes) { return nest.blocks[nest.block_count++] = malloc(bytes); }
void *aligned(void *pointer) { return (char *)pointer - (uintptr_t)pointer % 8; }

void *before_a_gap(long bytes) {
  char *pages = mmap(0, 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, PAGE, PROT_READ | PROT_WRITE);
  return pages + PAGE - bytes;
}

int begin_nest(const char *name, enum kind kind, long element_size, int is_grid, long reach) {
  if (only_nest && strcmp(name, only_nest) != 0)
    return 0;
  state = input;
  for (const char *letter = name; *letter; letter++)
    state = mixed(state, *letter);
  const long n = odd() ? pick(0, 3) : is_grid ? pick(20, 40) : pick(300, 600);
  const long m = odd() ? pick(0, 2) : is_grid ? pick(10, 40) : pick(3, 8);
  const long usual = is_grid ? (n > m ? n : m) + pick(0, 2) : pick(1, 3);
  const long s = !odd()    ? usual
                 : is_grid ? ONE_OF(0, 1, -1, m - 1, m - 1, m, -m, 1 - m, n - 1, n, -usual)
                           : ONE_OF(0, 0, -1, -usual, 4);
  const long d = !odd()       ? 0
                 : pick(0, 3) ? ONE_OF(-3, -2, -1, -1, 1, 1, 2, 3)
                              : ONE_OF(m, -m, n / 2);
  sizes = (struct sizes){n, m, s, d};
  // Overlapping arrays start up to one extent from the middle.
  nest = (struct nest){kind, element_size, reach + 2048, is_grid ? (n - 1) * labs(s) + m : n};
  printf("%s (n %ld, m %ld, s %ld, d %ld):", name, n, m, s, d);
  return 1;
}

void end_nest(void) {
  fesetround(FE_TONEAREST);
  for (int k = 0; k < nest.array_count; k++)
    show_array(nest.arrays[k] - nest.reach * nest.element_size, 2 * nest.reach);
  for (int k = 0; k < nest.index_count; k++)
    show_bytes(nest.indices[k], (sizes.n + 4) * sizeof(int));
  printf(" %lx\n", tally);
  fflush(stdout);
  while (nest.block_count > 0)
    free(nest.blocks[--nest.block_count]);
}

static void set(void *array, long at, double value) {
  if (nest.kind != REALS)
    memcpy((char *)array + at * nest.element_size, &(long){(long)value}, nest.element_size);
  else if (nest.element_size == sizeof(float))
    ((float *)array)[at] = (float)value;
  else
    ((double *)array)[at] = value;
}

void *array(void) {
  const long size = nest.element_size;
  if (nest.array_count > 0 && odd()) {
    const long elements = ONE_OF(0, 0, 0, nest.extent, -nest.extent, sizes.s, sizes.n / 2);
    const long bytes = (elements + ONE_OF(0, 0, 0, 1, -1, 2, -2)) * size;
    return nest.arrays[pick(0, nest.array_count - 1)] + bytes +
           (nest.kind == LOOSE ? pick(1 - size, size - 1) : 0);
  }
  char *block = allocate(2 * nest.reach * size);
  if (nest.kind == REALS)
    for (long at = 0; at < 2 * nest.reach; at++)
      set(block, at, draw() * 0x1p-52 - 1);
  else
    for (long at = 0; at < 2 * nest.reach * size; at += 8)
      memcpy(block + at, &(u64){mixed(draw(), 0)}, 8);
  return nest.arrays[nest.array_count++] = block + nest.reach * size;
}

/// Often the first, whose piece is held back.
static long some_iteration(void) { return pick(0, 1) ? pick(0, 1) : pick(0, sizes.n); }

int *indices(void) {
  const long count = sizes.n + 4, shift = odd() ? -sizes.n / 2 : 0;
  const int is_shuffled = pick(0, 3);
  // A shape may raise n afterwards.
  const long bytes = (count + 300) * sizeof(int);
  int *result = memset(allocate(bytes), 0, bytes);
  for (long k = 0; k < count; k++) {
    const long other = is_shuffled ? pick(0, k) : k;
    result[k] = other < k ? result[other] : 0;
    result[other] = k + shift;
  }
  if (odd() || odd())
    for (long repeats = ONE_OF(1, 1, 1, count); repeats > 0; repeats--) {
      const int repeated = result[some_iteration()];
      result[pick(0, count - 1)] = repeated;
    }
  return nest.indices[nest.index_count++] = result;
}

int *row_starts(void) {
  int *starts = allocate((sizes.n + 2) * sizeof(int));
  starts[0] = 0;
  for (long row = 0; row <= sizes.n; row++)
    starts[row + 1] = starts[row] + pick(0, LONGEST_ROW);
  if (odd())
    starts[pick(0, sizes.n)] = pick(0, 1) ? 0 : starts[sizes.n];
  return starts;
}

int *columns(void) {
  const long count = (sizes.n + 1) * LONGEST_ROW;
  int *result = allocate(count * sizeof(int));
  for (long k = 0; k < count; k++)
    result[k] = pick(0, sizes.n - 1);
  return result;
}

void *rows(void *array) {
  const long count = sizes.n + 4, step = sizes.s * nest.element_size;
  const int is_shuffled = pick(0, 1);
  char **result = allocate(count * sizeof(char *));
  for (long k = 0; k < count; k++) {
    const long other = is_shuffled ? pick(0, k) : k;
    result[k] = other < k ? result[other] : 0;
    result[other] = (char *)array + k * step;
  }
  if (odd()) {
    char *shared = result[some_iteration()];
    shared += ONE_OF(0, 0, 1, sizes.m - 1, 1 - sizes.m) * nest.element_size;
    result[pick(0, count - 1)] = shared;
  }
  return result;
}

void add_ties(void *array) {
  const double sign = nest.kind == REALS && pick(0, 1) ? -1 : 1;
  for (long at = 0; at < nest.extent + sizes.n * sizes.m; at++)
    set(array, at, pick(0, 7) ? sign * pick(1, 3) : pick(0, 1) ? 0.0 : -0.0);
  if (nest.kind == REALS && (odd() || odd()))
    for (long count = ONE_OF(1, 3, sizes.n); count > 0; count--)
      set(array, some_iteration(), NAN);
}

void add_outliers(void *array) {
  for (long count = odd() || odd() ? pick(1, 3) : 0; count > 0; count--) {
    const long at = some_iteration();
    set(array, at, ONE_OF(-5, -2, 1000));
  }
  if (odd())
    fesetround(ONE_OF(FE_UPWARD, FE_DOWNWARD));
  errno = odd() ? EBUSY : 0;
  feclearexcept(FE_ALL_EXCEPT);
}

/// Which NaN an operation gives depends on the order that the compiler chose for its operands.
static u64 bits_of(double value) {
  u64 bits = 1;
  if (!isnan(value))
    memcpy(&bits, &value, sizeof bits);
  return bits;
}

void show(u64 value) { printf(" %lx", value); }
void show_real(double value) { show(bits_of(value)); }

void show_bytes(const void *bytes, long size) {
  u64 digest = 0;
  for (long at = 0; at < size; at += 8) {
    u64 word = 0;
    if (at + 8 <= size)
      memcpy(&word, (const char *)bytes + at, 8);
    else
      memcpy(&word, (const char *)bytes + at, size - at);
    digest = mixed(digest, word);
  }
  show(digest);
}

void show_array(const void *array, long count) {
  if (nest.kind != REALS) {
    show_bytes(array, count * nest.element_size);
    return;
  }
  u64 digest = 0;
  for (long at = 0; at < count; at++)
    digest =
        mixed(digest, bits_of(nest.element_size == sizeof(float) ? ((const float *)array)[at]
                                                                 : ((const double *)array)[at]));
  show(digest);
}

void show_errors(void) {
  printf(" errno %d flags %x", errno, fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW));
}
