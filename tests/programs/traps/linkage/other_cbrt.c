// Takes the place of a function of libm's, and keeps state.
double cbrt(double x) {
  static double total;
  return total += x;
}
