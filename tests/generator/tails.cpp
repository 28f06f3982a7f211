// What consumes the body's result, in order.
#include "tests/generator/snippet.h"

namespace parloom::generator {

constexpr Snippet table[] = {
    {.code = "$S += $e;"},
    {.code = "$S = $S * 31UL $o h;"},
    {.code = "if (h % 1000 > $S % 1000) $S = h % 1000;"},
    {.code = "if (mix(h) < least@) { least@ = mix(h); $S = i; $A[i % $N] = x; }",
     .globals = "static u64 least@ = -1;",
     .offers = "least@"},
    {.code = "$A[h % $N]++;"},
    {.code = "for (u64 k = 0; k < $N; k++) $A[k] = $A[k] / 2 + (h >> k % 32);"},
    {.code = R"(if (h % 64 > $S % 64) { $S++; printf("hit %lu\n", i); })"},
    {.code = "switch (($S + h % 2) % 4) { case 0: $S += 5; break; case 1: $A[$S % $N] = h;\n"
             "case 2: $S ^= x; break; default: $S = $A[h % $N]; }"},
    {.code = "{ u64 k = $N - 1; for (; k > 0 && $A[k - 1] > ($T)h; k--) $A[k] = $A[k - 1];\n"
             "$A[k] = h; }"},
    // A tail that takes its values from the body's scratch.
    {.code = "{ char text[24]; snprintf(text, 24, \"%lx\", h);\n"
             "if (strcmp(text, best@) > 0) strcpy(best@, text); }",
     .globals = "static char best@[24];",
     .offers = "digest(best@, 24)"},
    {.code = "for (u64 k = 0; k < $N; k++) $A[k] = h + k;\n"
             "if (h % 5 == total@ % 5) total@ = total@ * 3 + $A[total@ % $N];",
     .globals = "static u64 total@;",
     .offers = "total@"},
    {.code = "{ $T *block = ($T *)malloc(80 * sizeof($T));\n"
             "for (u64 k = 0; k < 70 + seed; k++) block[k] = h + k;\n"
             "if (h % 4 == winner@[1] % 4) { block[0] += winner@[0]; free(winner@); winner@ = "
             "block; }\n"
             "else { for (u64 k = 1; k < 70 + seed; k++) block[k] += block[k - 1];\n"
             "$S += block[69]; free(block); } }",
     .globals = "static $T *winner@;",
     .setup = "winner@ = ($T *)calloc(80, sizeof($T));",
     .offers = "digest(winner@, 70 * sizeof($T))"},
    {.code = "wide@ = wide@ * 0.999L + h;",
     .globals = "static long double wide@;",
     .offers = "bits(wide@)"},
    {.code = "sum@ += (h % 9999) * 0.001 + 1.0 / (x % 7 + 3);",
     .globals = "static double sum@;",
     .offers = "bits(sum@)"},
    {.code = "mean@ = mean@ * 0.9f + (float)(h % 1000) * 0.1f;",
     .globals = "static float mean@;",
     .offers = "bits(mean@)"},
    {.code = "if (size@ == room@) items@ = (u64 *)realloc(items@, 8 * (room@ = 2 * room@ + 1));\n"
             "items@[size@++] = $e;",
     .globals = "static u64 *items@, size@, room@;",
     .offers = "digest(items@, 8 * size@)"},
    {.code = "{ struct link@ *link = (struct link@ *)malloc(sizeof *link);\n"
             "link->value = h + (top@ ? top@->value : 0); link->next = top@; top@ = link;\n"
             "if (h % 3 == 0) { top@ = link->next; free(link); } }",
     .globals = "static struct link@ { struct link@ *next; u64 value; } *top@;",
     .offers = "(top@ ? top@->value : 0)"},
    {.code = R"(printf("%lu: %lx\n", i, $e);)"},
    {.code = R"($S += printf("%.*f\n", (int)(h % 9), h / 7e15);)"},
    {.code = R"(fputc('a' + h % 26, stderr); if (h % 8 == 0) fflush(stdout);)"},
    {.code = "fwrite(&h, 1 + h % 8, 1, journal@);",
     .globals = "static FILE *journal@;",
     .setup = R"(journal@ = fopen("journal@", "w");)",
     .offers = "ftell(journal@)"},

    {.code = "names@.push_back(std::to_string($e));",
     .globals = "static std::vector<std::string> names@(1);",
     .offers = "names@.size() + digest(names@.back().data(), names@.back().size())",
     .needsCxx = true},
    {.code = "counts@[h % 50] += i;",
     .globals = "static std::map<u64, u64> counts@;",
     .offers = "counts@[7] + counts@.size()",
     .needsCxx = true},
    {.code = "if (!seen@.emplace(h % 300, i).second) $S++;",
     .globals = "static std::unordered_map<u64, u64> seen@{{0, 0}};",
     .offers = "seen@.begin()->second",
     .needsCxx = true},
    {.code = R"(std::cout << (h % 5 ? std::dec : std::hex) << i << ' ' << h / 3e9 << '\n';)",
     .needsCxx = true},
};

const std::span<const Snippet> tails = table;

} // namespace parloom::generator
