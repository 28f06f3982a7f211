#pragma once

double dot(const double *x, const double *y, int count);
