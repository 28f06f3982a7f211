// usage: hazards FAULT: 1 to 3 each make one loop's error check fail.
#include "loops.h"

#include <alloca.h>
#include <cmath>
#include <stdexcept>
#include <vector>

using Values = std::vector<double>;

extern "C" {

LOOP void checked_load(Values &out, const Values &weights, std::size_t which) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] += 1;
    out[i] *= weights.at(which);
  }
}

LOOP void endless_count(Values &a, std::size_t rows, std::size_t width) {
  for (std::size_t i = 0; i < rows; ++i)
    for (std::size_t j = 0; j < width - 1; ++j)
      a.at(i * width + j) += 1;
}

LOOP void null_scale(Values &a, const double *scale) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] = std::floor(a[i] / 3);
    if (scale == nullptr)
      exit(3);
    a[i] *= *scale;
  }
}

LOOP double lasting_stack(int count, int width) {
  double *rows[500] = {};
  for (int i = 0; i < count; ++i) {
    rows[i] = static_cast<double *>(alloca(width * sizeof(double)));
    for (int j = 0; j < width; ++j)
      rows[i][j] = i + j;
  }
  show("stack", rows[count / 2], width * sizeof(double));
  return rows[count - 1][1];
}

LOOP double reordered_sum(const Values &a) {
  double sum = 0;
#pragma clang loop vectorize(enable)
  for (const double value : a)
    sum += 1 / (1 + value * value) / (2 + value * value) / (3 + value * value) / (value + 0.1) *
           (value + 2) * (value + 3) / (value + 4.1) * (value + 5) * (value + 6) / (value + 7.1) *
           (value + 8) * (value + 9) / (value + 10.1) * (value + 11) * (value + 12);
  return sum;
}

LOOP void sines(Values &a) {
  for (double &value : a)
    value = std::sin(value);
}
}

int main(int argc, char **argv) {
  const int fault = argc > 1 ? atoi(argv[1]) : 0;
  const double *values = numbers(100003);
  Values a(values, values + 100003);
  printf("%a %a\n", lasting_stack(498 + argc, 100 * argc), reordered_sum(a));
  try {
    checked_load(a, fault == 1 ? Values() : Values(argc, 1.5), argc - 1);
    endless_count(a, 50 * argc, fault == 2 ? 0 : 1000);
    null_scale(a, fault == 3 ? nullptr : values);
  } catch (const std::out_of_range &error) {
    puts(error.what());
  }
  sines(a);
  show("a", a.data(), a.size() * sizeof(double));
}
