// Dependences and exits that only a second input triggers. They may land in any part.
#include "tests/generator/snippet.h"

namespace parloom::generator {

constexpr Snippet table[] = {
    {.code = "if ($L) $V += $R;"},
    {.code = "if ($L) { u64 value = $R; $W = value + $V; }"},
    {.code = "if ($L) $W = $e;"},
    {.code = "if ($L) $W += $k;"},
    // Often a store of the value that is there already.
    {.code = "if ($L) $W = $V % 2;"},

    // These run in training too, but through a pointer to somewhere harmless.
    {.code = "$V += *alias@;",
     .globals = "static u8 harmless@, *alias@;",
     .setup = "alias@ = triggered($B) ? (u8 *)&$W : &harmless@;"},
    {.code = "*alias@ = $V;",
     .globals = "static u8 harmless@, *alias@;",
     .setup = "alias@ = triggered($B) ? (u8 *)&$W : &harmless@;"},
    {.code = "memcpy(alias@, &$V, triggered($B));",
     .globals = "static u8 *alias@;",
     .setup = "alias@ = (u8 *)&$W;"},

    {.code = "if ($L) { $V += errno; errno = $V % 100; }"},
    {.code = "if ($L) $V += isnan(log(-1.0 - i));", .offers = "errno"},
    {.code = R"(if ($L) printf("rare %lx\n", $V);)"},
    {.code = R"(if ($L) $V += remove("no such file");)"},

    {.code = "if ($L && i > trips / 2) exit($V % 100);"},
    {.code = "if ($L && i > trips / 2) LEAVE;"},
    {.code = "if ($L && i > trips / 2) goto done;", .staysInLoop = true},
    {.code = "if ($L && i > trips / 2) return;", .staysInLoop = true},
    {.code = "if ($L) goto next;", .staysInLoop = true},
};

const std::span<const Snippet> hazards = table;

} // namespace parloom::generator
