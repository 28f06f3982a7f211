// usage: containers FAULT: 1 repeats an index, 2 shares a row, 3 indexes out of range.
#include "loops.h"

#include <cmath>
#include <stdexcept>
#include <vector>

struct Particle {
  double place, speed;
};

struct Sparse {
  std::vector<int> starts, columns;
  std::vector<double> values;
};

extern "C" {

LOOP void range_for(std::vector<Particle> &particles, const double &step) {
  for (Particle &particle : particles)
    particle.place += particle.speed * step;
}

LOOP void all_pairs(std::vector<Particle> &particles) {
  for (auto one = particles.begin(); one != particles.end(); ++one)
    for (std::size_t other = 0; other < particles.size() / 500; ++other)
      one->speed += 1 / (1 + particles[other].place * one->place);
}

LOOP void bytes(std::vector<char> &text) {
  for (std::size_t i = 0; i < text.size(); ++i)
    text[i] = static_cast<char>(text[i] * 3 + i);
}

LOOP void scatter(std::vector<double> &out, const std::vector<int> &places) {
  for (std::size_t i = 0; i < places.size(); ++i)
    out[places[i]] = out[places[i]] / 3 + static_cast<double>(i);
}

LOOP void sparse(const Sparse &matrix, const std::vector<double> &in, std::vector<double> &out) {
  for (std::size_t i = 0; i < out.size(); ++i)
    for (int k = matrix.starts[i]; k < matrix.starts[i + 1]; ++k)
      out[i] += matrix.values[k] * in[matrix.columns[k]];
}

LOOP void rows(const std::vector<double *> &out, const std::vector<std::vector<double>> &in) {
  for (std::size_t i = 0; i < out.size(); ++i)
    for (std::size_t k = 0; k < in.size(); k += 50)
      for (std::size_t j = 0; j < in[k].size(); ++j)
        out[i][j] = out[i][j] / 2 + in[k][j] * in[j][i];
}

LOOP void ragged(std::vector<std::vector<double>> &lists) {
  for (std::vector<double> &list : lists)
    for (double &value : list)
      value /= 3;
}

/// Without strict aliasing, the inner bound is loaded again on each trip.
LOOP void subtract_row(std::vector<std::vector<double>> &lists, int count, int pivot) {
  for (int i = 0; i < count; ++i)
    for (std::size_t j = 0; j < lists[i].size(); ++j)
      lists[i][j] -= lists[pivot][j];
}

/// Since the call may set errno, the size is loaded again, and Clang adds an exit for a size of 0.
LOOP void waves(const std::vector<std::vector<double>> &in, std::vector<std::vector<double>> &out) {
  for (std::size_t i = 0; i < in.size(); ++i)
    for (std::size_t j = 0; j < in.size(); ++j)
      out[i][j] = std::sin(in[i][j]);
}

LOOP void checked(std::vector<double> &values, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    values.at(i) /= 3;
}
}

int main(int argc, char **argv) {
  const int fault = argc > 1 ? atoi(argv[1]) : 0;
  constexpr int count = 50000;
  const double *values = numbers(count);
  std::vector<double> in(values, values + count);
  std::vector<double> out = in;
  std::vector<Particle> particles(count, {1.5, 0.25});
  range_for(particles, fault == 0 ? in[3] : particles[count / 3].place);
  all_pairs(particles);
  show("particles", particles.data(), count * sizeof(Particle));
  std::vector<char> text(20 * count, 'a');
  bytes(text);
  show("text", text.data(), text.size());

  Sparse matrix{std::vector<int>(count + 1), std::vector<int>(count), in};
  for (int i = 0; i < count; ++i) {
    matrix.starts[i + 1] = i + 1 - i % 2;
    matrix.columns[i] = i * 7919 % count;
  }
  if (fault == 1)
    matrix.columns[count - 2] = matrix.columns[1];
  scatter(out, matrix.columns);
  sparse(matrix, fault == 1 ? out : in, out);

  std::vector<std::vector<double>> square;
  std::vector<double *> pointers;
  square.reserve(200);
  pointers.reserve(200);
  for (int i = 0; i < 200; ++i) {
    square.emplace_back(200, i);
    pointers.push_back(fault == 2 && i == 170 ? pointers[3] : numbers(200));
  }
  rows(pointers, square);
  show("row", pointers[3], 200 * sizeof(double));
  subtract_row(square, 199, fault == 2 ? 100 : 199);
  std::vector<std::vector<double>> sines = square;
  waves(square, sines);
  show("sines", sines[190].data(), 200 * sizeof(double));
  square[7].clear();
  ragged(square);
  show("list", square[180].data(), 200 * sizeof(double));
  try {
    checked(out, fault == 3 ? 2 * count : count);
  } catch (const std::out_of_range &error) {
    puts(error.what());
  }
  show("out", out.data(), count * sizeof(double));
}
