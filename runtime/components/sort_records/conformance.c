#include <stdlib.h>
#include <string.h>

struct Record {
  int key, serial;
};

static int isConsistent;

static int compare(const void *left, const void *right) {
  const int a = ((const struct Record *)left)->key, b = ((const struct Record *)right)->key;
  return isConsistent ? (a > b) - (a < b) : (a * 7 + b) % 3 - 1;
}

static void merge(char *left, char *leftEnd, char *right, char *rightEnd, char *out) {
  for (; left != leftEnd || right != rightEnd; out += sizeof(struct Record)) {
    char **from =
        right == rightEnd || (left != leftEnd && compare(left, right) <= 0) ? &left : &right;
    memcpy(out, *from, sizeof(struct Record));
    *from += sizeof(struct Record);
  }
}

int main(void) {
  const size_t size = sizeof(struct Record);
  for (int setting = 0; setting < SETTINGS; setting++)
    for (isConsistent = !IS_as_qsort; isConsistent <= 1; isConsistent++)
      for (size_t count = 0; count < 300000; count = 3 * count + 1) {
        struct Record *base = calloc(count + 1, size), *expected = calloc(count + 1, size);
        for (size_t at = 0; at < count; at++)
          base[at] = expected[at] = (struct Record){rand() % 1000, IS_stable ? (int)at : 0};
        qsort(expected, count, size, compare);
        CALL(setting);
        if (memcmp(base, expected, count * size) != 0)
          return 1;
        free(base);
        free(expected);
      }
  return 0;
}
