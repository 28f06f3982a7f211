#pragma once

extern long calls;

double rule(double own, double up, double down);
void step(int n, const double *from, double *to);
