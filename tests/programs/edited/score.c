#include "app.h"

unsigned long score(unsigned long item) {
  for (int round = 0; round < rounds; round++)
    for (int step = 0; step < STEPS; step++)
      item = (item ^ item >> 27) * 0x94d049bb133111ebUL + 1;
  return item;
}

unsigned long shuffle(unsigned long item) {
  for (int step = 0; step < 250000; step++)
    item = (item ^ item >> 31) * 0x9e3779b97f4a7c15UL + 3;
  return item;
}
