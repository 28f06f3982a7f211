// Work that does not depend on other iterations, unless a trigger is on.
#include "tests/generator/snippet.h"

namespace parloom::generator {

constexpr Snippet table[] = {
    {.code = "h += $A[$e % $N];"},
    {.code = "$S = $e; h = churn(h, 3) $o $S;"},
    {.code = "$S += $e % 5;"},
    {.code = "for (u64 k = 0; k < $k; k++) { h = churn(h, 2); if (h & 64) $S++; }"},

    // Scratch, in the shapes that range guards must tell apart.
    {.code = "for (u64 k = triggered($B); k < $N; k++) $A[k] = $e + k;\n"
             "for (u64 k = 0; k < $N; k++) h = h * 33 + $A[k];\n$A[0] = h;"},
    {.code = "for (int k = $N - 1; k >= 0; k -= 1 + triggered($B)) $A[k] = h >> k % 9;\n"
             "for (int k = 0; k < $N; k++) h += $A[k];\n$A[$e % $N] = h;"},
    {.code = "for (u64 k = 0; k < $N; k++) { if (late($B, h) && k == $N / 2) break; $A[k] = h; }\n"
             "h += $A[$N - 1];"},
    {.code = "for (u64 k = 0; k < $N; k++) if (mix(k + h) % 8 >= triggers) $A[k] = h + k;\n"
             "h += digest($A, $N * sizeof($T));"},
    {.code = "for (u64 row = 0; row < $k; row++) { $A[0] = h + row;\n"
             "for (u64 k = 1; k < $N; k++) $A[k] = ($A[k - 1] $o k) + (row ? $A[k] : x); }\n"
             "h += $A[$N - 1];"},
    {.code = "memset($A, h, ($N - $L) * sizeof($T));\n"
             "memmove($A, $A + 1, ($N - 1) * sizeof($T));\nh += $A[$N - 2] + $A[$e % $N];"},
    {.code = "{ u64 count = $e % $N + 1, sum = 0; for (u64 k = 0; k < count; k++) $A[k] = h + k;\n"
             "for (u64 k = 0; k < count; k++) sum += $A[k]; h ^= sum; }"},
    // Streams that run into each other, and into bytes that this iteration has not yet written.
    {.code = "{ $T *to = wide@ + $k, *from = wide@ + $k; int count = 40 + $k;\n"
             "for (int k = $k * triggered($B); k < 80; k++) wide@[k] = h + k;\n"
             "for (int k = 0; k < count; k++) to[k] = from[k] $o from[k + 1];\n"
             "h += to[count / 2]; to[0] = h; }",
     .globals = "static $T wide@[80];",
     .offers = "digest(wide@, sizeof wide@)"},
    {.code = "{ $T *to = wide@ + 80, *from = triggered($B) ? to + $k - $k : wide@ + 160;\n"
             "for (int k = 0; k < 40 + seed; k++) to[k] = from[k] + (h >> k % 8);\n"
             "h += to[0] + to[39]; }",
     .globals = "static $T wide@[240];",
     .offers = "digest(wide@, sizeof wide@)"},
    {.code = "{ $T *to = wide@ + 80, *from = triggered($B) ? to + $k - $k : wide@ + 160;\n"
             "for (long k = 40 + seed; k >= 0; k--) { to[k] = h; h += from[k]; } }",
     .globals = "static $T wide@[240];",
     .offers = "digest(wide@, sizeof wide@)"},
    {.code = "for (u64 row = 0; row < 3; row++) for (u64 k = 0; k < 60 + seed; k++) {\n"
             "if (k < 60 - triggered($B) * $k) wide@[2 * k] = h + row; wide@[2 * k + 1] = k; }\n"
             "h += digest(wide@, 120 * sizeof($T));",
     .globals = "static $T wide@[160];",
     .offers = "digest(wide@, sizeof wide@)"},

    {.code = "{ long count = 90 + seed, fewer = count - $k * triggered($B);\n"
             "if (!$L) wide@[0] = h;\n"
             "for (long k = 1; k < count; k++) { wide@[k] = wide@[k - 1] * 3UL + k;\n"
             "if (k < fewer) wide@[100 + k] = wide@[k] ^ h; }\n"
             "h += wide@[99 + count]; wide@[0] = h; }",
     .globals = "static $T wide@[200];",
     .offers = "digest(wide@, sizeof wide@)"},

    // Scratch on the heap, whose old contents or old address matter only later.
    {.code = "buffer@ = (u64 *)realloc(buffer@, 8 + $e % 3000);\n"
             "if ($L) h += buffer@[0];\nbuffer@[0] = h; h += digest(buffer@, 8);",
     .globals = "static u64 *buffer@;",
     .setup = "buffer@ = (u64 *)calloc(1, 8);",
     .offers = "buffer@[0]"},
    {.code = "if (buffer@) { free(buffer@); frees@++; }\n"
             "buffer@ = (u64 *)malloc(8 + $e % 200); *buffer@ = h; h += digest(buffer@, 8);\n"
             "if ($L) { free(kept@); kept@ = buffer@; buffer@ = NULL; }",
     .globals = "static u64 *buffer@, *kept@, frees@;",
     .offers = "frees@ + (kept@ ? *kept@ : 0) + (buffer@ ? *buffer@ : 0)"},
    {.code = "{ u64 size = $e % (20 + i) + 1; if (size > room@) buffer@ = "
             "(u64 *)realloc(buffer@, (room@ = size) * 8);\n"
             "for (u64 k = 0; k < size; k++) buffer@[k] = h + k; h += buffer@[size / 2]; }",
     .globals = "static u64 *buffer@, room@;",
     .offers = "room@"},

    // Results in slots of their own.
    {.code = "slots@[i + shift@] = h + slots@[i];",
     .globals = "static u64 *slots@, shift@;",
     .setup = "slots@ = (u64 *)calloc(trips + 99, 8); shift@ = triggered($B) * $k;",
     .offers = "digest(slots@, 8 * trips)"},
    {.code = "flags@[i >> triggered($B)] = h % 2;",
     .globals = "static u8 *flags@;",
     .setup = "flags@ = (u8 *)calloc(trips + 1, 1);",
     .offers = "digest(flags@, trips)"},
    {.code = "{ u64 *block = (u64 *)malloc(8 + $e % 900); *block = h + *blocks@[$L ? i / 2 : i];\n"
             "free(blocks@[i]); blocks@[i] = block; }",
     .globals = "static u64 **blocks@;\nstatic u64 total@(void) { u64 sum = 0;\n"
                "for (u64 k = 0; k <= trips; k++) sum = sum * 3 + *blocks@[k]; return sum; }",
     .setup = "blocks@ = (u64 **)calloc(trips + 1, 8);\n"
              "for (u64 k = 0; k <= trips; k++) blocks@[k] = (u64 *)calloc(1, 8);",
     .offers = "total@()"},

    {.code = "{ $T *block = ($T *)calloc($N, sizeof($T)); block[$e % $N] = h;\n"
             "h += digest(block, $N); free(block); }"},
    {.code = "{ u32 keys[$N]; for (u64 k = 0; k < $N; k++) keys[k] = mix(h + k);\n"
             "qsort(keys, $N, 4, ascending); h += keys[$N / 2]; }"},
    {.code = R"({ char text[64]; snprintf(text, 64, "%lu.%d", h % 99999, $k);
h += strlen(text) + bits(strtod(text, NULL)); })"},
    {.code = "{ double y = h % 1000; for (int k = 0; k < $k; k++) y = y * 0.37 + sqrt(y + k);\n"
             "h ^= bits(y); }"},
    {.code = "h += take@(record@, h); if ($L) record@.words[h % 5] = h;",
     .globals = "static struct record@ { u8 tag; u64 words[5]; } record@;\n"
                "__attribute__((noinline)) u64 take@(struct record@ r, u64 h) "
                "{ return r.words[h % 5] + r.tag; }",
     .offers = "record@.words[2]"},
    {.code = "{ u32 sized[$e % 50 + 1]; memset(sized, h, sizeof sized);\n"
             "h += digest(sized, sizeof sized); $S += sized[0]; }"},
    {.code = "*first@ += $k; *second@ -= h % 3;",
     .globals = "static u32 pair@[2], *first@ = pair@, *second@;",
     .setup = "second@ = pair@ + !triggered($B);",
     .offers = "pair@[0] + 3UL * pair@[1]"},
    {.code = "h += descend@(h, $k);",
     .globals = "static u64 calls@;\nstatic u64 descend@(u64 h, int depth) { calls@++;\n"
                "return depth > 0 ? descend@(h * 3, depth / 2) ^ descend@(h + 1, depth / 3) : h; }",
     .offers = "calls@"},
    {.code = R"(printf("body %lx\n", $e);)"},

    {.code = "{ std::map<u64, std::string> names; for (u64 k = 0; k < $k; k++)\n"
             "names[mix(h + k) % 7] += std::to_string(h); h += names.begin()->second.size(); }",
     .needsCxx = true},
    {.code = "if (!$L) reused@.clear();\nfor (u64 k = 0; k < $k; k++) reused@.push_back(h + k);\n"
             "h += reused@.front();",
     .globals = "static std::vector<$T> reused@;",
     .offers = "reused@.size()",
     .needsCxx = true},
    {.code = "{ auto copy = shape@; h += copy->apply(h); }",
     .globals = "struct Shape@ { virtual u64 apply(u64 h) { return h >> 3; } };\n"
                "struct Other@ : Shape@ { u64 sum = 0; u64 apply(u64 h) { return sum += h; } };\n"
                "static std::shared_ptr<Shape@> shape@;",
     .setup = "shape@ = triggered($B) ? std::make_shared<Other@>() : std::make_shared<Shape@>();",
     .offers = "shape@.use_count()",
     .needsCxx = true},
    {.code = "try { if ($L) throw h; } catch (u64 thrown) { h += thrown / 2; }", .needsCxx = true},
    {.code = "if ($L) { static const std::vector<u64> first(3, h); h += first[1]; }",
     .needsCxx = true},
};

const std::span<const Snippet> bodies = table;

} // namespace parloom::generator
