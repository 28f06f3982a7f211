// The covariance matrix of a table with one sample in each row: a symmetric product.
#include "common.h"

void center(int samples, int variables, double data[samples][variables]) {
#pragma omp parallel for
  for (int v = 0; v < variables; v++) {
    double mean = 0;
    for (int s = 0; s < samples; s++)
      mean += data[s][v];
    mean /= samples;
    for (int s = 0; s < samples; s++)
      data[s][v] -= mean;
  }
}

void covariance(int samples, int variables, double data[samples][variables],
                double result[variables][variables]) {
#pragma omp parallel for schedule(dynamic)
  for (int u = 0; u < variables; u++)
    for (int v = 0; v <= u; v++) {
      double sum = 0;
      for (int s = 0; s < samples; s++)
        sum += data[s][u] * data[s][v];
      result[u][v] = result[v][u] = sum / (samples - 1);
    }
}

int main(int argc, char **argv) {
  int variables = size_argument(argc, argv), samples = variables + variables / 2;
  double(*data)[variables] = malloc(samples * sizeof *data);
  double(*result)[variables] = malloc(variables * sizeof *result);
  for (int s = 0; s < samples; s++)
    fill_uniform(data[s], variables);
  center(samples, variables, data);
  covariance(samples, variables, data, result);
  for (int v = 0; v < variables; v++)
    add_to_checksum(result[v], variables);
  print_checksum();
}
