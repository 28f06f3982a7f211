#pragma once

unsigned long mix(unsigned long value);
// Takes about half a millisecond.
unsigned long score(unsigned long item);
