// Exceptions that stay inside an iteration, and on request one that does not.
#include "library/digest.h"
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

struct Cleanup {
  Digest *d;
  ~Cleanup() { fold(d, 77); }
};

struct OwnError : std::runtime_error {
  OwnError(const std::string &message, Digest *d) : std::runtime_error(message), cleanup{d} {}
  Cleanup cleanup;
};

[[gnu::noinline]] static void fail(Digest *d) {
  const Cleanup cleanup{d};
  switch (pick(d, 7)) {
  case 0:
    throw int(pick(d, 100));
  case 1:
    throw std::domain_error("a plain message");
  case 2:
    throw OwnError("number " + std::to_string(*d), d);
  case 3:
    return fold(d, std::vector<int>(3).at(pick(d, 6)));
  case 4:
    return fold(d, std::stoi(pick(d, 2) ? "words" : "99999999999"));
  case 5:
    throw std::string(40, 's');
  }
}

[[gnu::noinline]] static void passOn(Digest *d) {
  try {
    fail(d);
  } catch (std::runtime_error copy) {
    foldText(d, copy.what());
    throw;
  }
}

[[gnu::noinline]] static Digest attempt(int i, int escapes) {
  Digest d = work(i);
  try {
    passOn(&d);
  } catch (const std::exception &error) {
    foldText(&d, error.what());
  } catch (int code) {
    fold(&d, code);
  } catch (...) {
    fold(&d, 1);
  }
  if (i == escapes)
    throw std::range_error("escaped");
  return d;
}

/// Its first use, and so the registration of its destructor, falls inside the loop.
[[gnu::noinline]] static void greet(int i) {
  static const struct Farewell {
    int since;
    ~Farewell() { std::printf("since %d\n", since); }
  } farewell{i};
}

int main(int argc, char **argv) {
  const int escapes = asked(argv, "escapes") ? TRIPS * 2 / 3 : -1;
  try {
    for (int i = 0; i < TRIPS; i++) {
      std::printf("%lx\n", attempt(i, escapes));
      if (i % 100 == 40)
        greet(i);
    }
  } catch (const std::range_error &error) {
    std::puts(error.what());
  }
}
