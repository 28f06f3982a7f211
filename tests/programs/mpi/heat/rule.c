#include "heat.h"

long calls;

double rule(double own, double up, double down) {
  // Half stays.
  return own / 2 + (up + down) / 4;
}
