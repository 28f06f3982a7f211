#include "score.h"

unsigned long score(unsigned long item) {
  for (int round = 0; round < 500; round++) {
    for (int step = 0; step < 500; step++)
      item = (item ^ item >> 27) * 0x94d049bb133111ebUL + 1;
    item = mix(item);
  }
  return item;
}
