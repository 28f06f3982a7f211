#include "score.h"

unsigned long mix(unsigned long value) { return (value ^ value >> 31) * 0x9e3779b97f4a7c15UL + 1; }
