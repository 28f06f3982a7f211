// The head reads standard input, by the number and by the character.
#include "work.h"
#include <stdio.h>

int main(void) {
  long number;
  while (scanf("%ld", &number) == 1) {
    for (int c; (c = getchar()) != '\n' && c != EOF;)
      number = number * 31 + c;
    printf("%lx\n", work(number));
  }
  printf("end %d, next %d\n", feof(stdin), getchar());
}
