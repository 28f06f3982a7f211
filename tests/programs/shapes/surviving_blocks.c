// Each iteration frees an older block, and leaves a list of new ones that the program then uses.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

struct node {
  struct node *next;
  char *text;
};

static struct node *list_for(unsigned long h) {
  struct node *list = NULL;
  for (int k = 0; k < 1 + h % 5; k++) {
    struct node *node = calloc(1, sizeof *node);
    // Now and then a block is large enough for glibc to map it.
    *node = (struct node){list, malloc(h % 32 ? 40 : 300000)};
    sprintf(node->text, "%lx-%d", h, k);
    list = node;
  }
  return list;
}

int main(void) {
  unsigned long *inputs[TRIPS];
  struct node *lists[TRIPS];
  for (int i = 0; i < TRIPS; i++)
    *(inputs[i] = malloc(sizeof **inputs)) = i;
  for (int i = 0; i < TRIPS; i++) {
    lists[i] = list_for(work(*inputs[i]));
    free(inputs[i]);
  }
  for (int i = 0; i < TRIPS; i++)
    for (struct node *node = lists[i], *next; node; node = next) {
      node->text = realloc(node->text, 500);
      puts(strcat(node->text, " grown"));
      next = node->next;
      free(node->text);
      free(node);
    }
}
