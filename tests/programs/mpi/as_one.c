// Reads a size, fills an array in a distributed loop, and then uses it in the way that it is told.
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int n;
static double *values;

__attribute__((constructor)) static void greet(void) { puts("once"); }
__attribute__((destructor)) static void part(void) { printf("%a\n", values[n - n / 7]); }

__attribute__((noinline)) static void fill(double *a, int seed) {
  for (int i = 0; i < n; i++)
    a[i] = sqrt(n - 3 - i) + 1000 / (seed - i);
}

__attribute__((noinline)) static void add(double *to, const double *from) {
  for (int i = 0; i < n - 1; i++)
    to[i] += from[i];
}

static void *show(void *unused) {
  printf("%a\n", values[n / 2]);
  return unused;
}

static volatile sig_atomic_t isNoted;
static void note(int signal) { isNoted = signal; }

static void onSignal(int signal) { values[n / 2] += signal; }

__attribute__((noinline)) static double onStack(int seed) {
  double own[n];
  fill(own, seed);
  return own[n / 2];
}

static void use(const char *way) {
  pthread_t thread;
  if (strcmp(way, "write") == 0) {
    FILE *file = fopen("values", "w");
    printf("%zu\n", fwrite(values, sizeof *values, n - 3, file));
    fclose(file);
  } else if (strcmp(way, "read") == 0) {
    printf("%zd\n", read(open("/dev/zero", O_RDONLY), values + n / 2 - 5000, 50000));
    add(values, calloc(n, sizeof *values));
  } else if (strcmp(way, "fork") == 0 && fflush(stdout) == 0 && fork() == 0) {
    fill(values, -7);
  } else if (strcmp(way, "system") == 0) {
    printf("%d\n", system("echo child >>log"));
  } else if (strcmp(way, "realloc") == 0) {
    values = realloc(values, 3 * sizeof *values * n);
  } else if (strcmp(way, "stack") == 0) {
    printf("%a %a\n", onStack(-5), onStack(-6));
  } else if (strcmp(way, "handler") == 0) {
    signal(SIGUSR1, onSignal);
    fill(values, -9);
    raise(SIGUSR1);
  } else if (strcmp(way, "thread") == 0 && pthread_create(&thread, NULL, show, NULL) == 0) {
    pthread_join(thread, NULL);
  } else if (strcmp(way, "pthread_exit") == 0) {
    pthread_exit(NULL);
  } else if (strcmp(way, "_exit") == 0) {
    _exit(fflush(stdout));
  } else if (strcmp(way, "errno") == 0) {
    printf("%d %d\n", errno, fetestexcept(FE_INVALID));
    exit(3);
  } else if (strcmp(way, "descriptors") == 0) {
    closefrom(3);
    for (int descriptor = open("/dev/null", O_RDONLY); descriptor < 40; descriptor++)
      dup2(descriptor, descriptor + 1);
    fill(values, -11);
  } else if (strcmp(way, "forwarded") == 0) {
    signal(SIGUSR1, note);
    kill(getppid(), SIGUSR1);
    while (!isNoted)
      usleep(1000);
    fill(values, -11);
  } else if (strcmp(way, "limit") == 0) {
    printf("%d\n", setrlimit(RLIMIT_STACK, &(struct rlimit){8 << 20, 8 << 20}));
    fill(values, -11);
  } else if (strcmp(way, "drand48") == 0) {
    printf("%a\n", drand48());
  } else if (strcmp(way, "divide") == 0) {
    fill(values, n - 5);
  } else if (strcmp(way, "alias") == 0) {
    add(values, calloc(n, sizeof *values));
    add(values + 1, values);
  }
}

int main(int argc, char **argv) {
  if (scanf("%d", &n) != 1)
    return 2;
  values = malloc(n * sizeof *values);
  fill(values, -1 - rand() % 100);
  use(argv[argc - 1]);
  if (strcmp(argv[argc - 1], "fork") == 0)
    wait(NULL);
  show(NULL);
  return 0;
}
