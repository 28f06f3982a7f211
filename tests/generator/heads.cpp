// What advances carried state, cheaply and without the body's result.
#include "tests/generator/snippet.h"

namespace parloom::generator {

constexpr Snippet table[] = {
    {.code = "$S = $S * 6364136223846793005UL + $k; x += $S;"},
    {.code = "$S += $k; x ^= $S;"},
    {.code = "if ($e % 3 == 0) $S = $S * 31UL + $e; x += $S;"},
    {.code = "do $S = $S * 5UL + 1; while ($S % 4 == 0); x += $S;"},
    {.code = "{ u64 a = $e % $N, b = $e % $N; $T t = $A[a]; $A[a] = $A[b]; $A[b] = t; }\n"
             "x += $A[0];"},
    {.code = "for (u64 k = 0; k < $N; k++) $A[k] = $A[k] * 13UL + k;\nx += $A[i % $N];"},
    {.code = "x += rand();", .setup = "srand(seed);", .offers = "rand()"},
    {.code = "for (u64 k = $e % 4; k > 0; k--) x += random() % 1000;", .offers = "random()"},
    {.code = "x += bits(drand48());", .setup = "srand48(seed);", .offers = "lrand48()"},
    {.code = "x += rand_r(&state@);", .globals = "static unsigned state@;", .offers = "state@"},
    {.code = "angle@ = angle@ * 0.75 + sin(angle@) + 0.1; x += bits(angle@);",
     .globals = "static double angle@;",
     .offers = "bits(angle@)"},
    {.code = "for (int k = 0; k < $k; k++) x = x * 3 + getc(file@);",
     .globals = "static FILE *file@;",
     .setup = R"(file@ = fopen("letters@", "w");
for (u64 k = 0; k < 5 * trips; k++) putc(mix(k), file@);
fclose(file@);
file@ = fopen("letters@", "r");)",
     .offers = "getc(file@)"},
    {.code = "x += std::uniform_int_distribution<u32>(0, 999)(engine@);",
     .globals = "static std::mt19937 engine@;",
     .offers = "engine@()",
     .needsCxx = true},
    {.code = "x += bits(normal@(engine@));",
     .globals = "static std::minstd_rand engine@;\nstatic std::normal_distribution<> normal@;",
     .offers = "engine@()",
     .needsCxx = true},
};

const std::span<const Snippet> heads = table;

} // namespace parloom::generator
