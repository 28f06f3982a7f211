// The tail starts two calls deep, behind a virtual call, between heavy work and among locals.
#include "work.h"
#include <cstdio>
#include <string>
#include <vector>

struct Totals {
  double sum = 0;
  unsigned long best = 0;
  std::vector<std::string> names;
};

struct Visitor {
  virtual void visit(int item, Totals &totals) const = 0;
  virtual ~Visitor() = default;
};

bool feedsBack;

__attribute__((noinline)) unsigned long bias(const Totals &totals) {
  return feedsBack && !totals.names.empty() ? totals.names.back().size() + totals.best : 0;
}

__attribute__((noinline)) void score(int item, const char *label, Totals &totals) {
  unsigned long h = churn(item + bias(totals), 200000);
  totals.sum = totals.sum * 0.99 + static_cast<double>(h % 1000) / 7;
  if (h % 4096 + item > totals.best)
    totals.best = h % 4096 + item * 40UL;
  if (h % 3 == 0)
    totals.names.push_back(label + std::to_string(h));
  std::printf("%lx\n", churn(h, 200000));
}

struct Scorer : Visitor {
  __attribute__((noinline)) void visit(int item, Totals &totals) const override {
    char label[32];
    std::snprintf(label, sizeof label, "item %d of many: ", item);
    score(item, label, totals);
  }
};

Scorer scorer;
const Visitor *volatile visitor = &scorer;

int main(int argc, char **argv) {
  feedsBack = asked(argv, "feeds-back") != 0;
  Totals totals;
  for (int i = 0; i < TRIPS; i++)
    visitor->visit(i, totals);
  std::printf("%a %lx\n", totals.sum, totals.best);
  for (const std::string &name : totals.names)
    std::puts(name.c_str());
}
