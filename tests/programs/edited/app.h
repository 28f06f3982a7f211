#pragma once

#define TITLE "digest"
#define STEPS 500

extern unsigned long last_item;
extern int rounds;

unsigned long score(unsigned long item);
unsigned long shuffle(unsigned long item);
void complain(unsigned long item);
void report(const char *what, unsigned long digest);
