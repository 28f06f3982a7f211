// Sorts where a replacement could show: at exit, under a trap, before a cancellation, after a
// failed dlopen, and on a thread for which a library's constructor waits.
#include <algorithm>
#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>
#include <string_view>
#include <vector>

static int byValue(const void *left, const void *right) {
  return *static_cast<const int *>(left) - *static_cast<const int *>(right);
}

extern "C" __attribute__((noinline)) void *work(void *result) {
  std::vector<int> numbers(100000);
  for (int &number : numbers)
    number = std::rand() % 1000003;
  std::vector<double> reals(numbers.begin(), numbers.end());
  std::sort(reals.begin(), reals.end());
  std::qsort(numbers.data(), numbers.size(), sizeof(int), byValue);
  *static_cast<int *>(result) = static_cast<int>(reals[777]) + numbers[999];
  return nullptr;
}

static int result;

static void *workCancelled(void *) {
  pthread_cancel(pthread_self());
  return work(&result);
}

static void show() {
  work(&result);
  std::printf("%d\n", result);
}

int main(int argc, char **argv) {
  const std::string_view way = argv[argc - 1];
  std::atexit(show);
  dlopen(way[0] == '/' ? argv[argc - 1] : "./missing.so", RTLD_NOW);
  if (way == "trap")
    feenableexcept(FE_INEXACT);
  show();
  if (const char *message = dlerror())
    std::puts(message);
  if (pthread_t thread{};
      way == "cancel" && pthread_create(&thread, nullptr, workCancelled, nullptr) == 0) {
    pthread_join(thread, nullptr);
    std::printf("%d\n", result);
  }
}
