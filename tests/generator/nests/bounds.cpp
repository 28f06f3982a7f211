// Counters and subscripts that wrap or nearly do, bounds that the loop may overwrite, and exits.
#include "tests/generator/nests/shape.h"

namespace parloom::generator {

constexpr Shape table[] = {
    {.name = "byte_counter",
     .code = "for (u8 k = d; k != (u8)(d + n); k++) a[k] $o= b[k];",
     .before = "n %= 200; if (odd()) d = pick(100, 255);"},
    {.name = "byte_counter_all_round",
     .code = "u8 k = d;\ndo a[k * s] $o= b[k]; while (++k != (u8)m);\nshow(k);",
     .before = "if (!odd()) d = m + 1;"},
    {.name = "byte_subscript",
     .code = "$i a[(u8)(i + d)] $o= $e;",
     .before = "n = odd() ? pick(250, 270) : n % 200;"},
    {.name = "signed_byte_subscript",
     .code = "$i a[(signed char)(i * s)] $o= $e;",
     .before = "if (!odd()) n %= 40;"},
    {.name = "short_counter",
     .code = "for (u16 k = d; k != (u16)(d + n); k++) a[k] = a[k + m] $o $k;",
     .before = "m = odd() ? 65536 - n / 2 : 0; if (odd()) d = 65536 - n / 2; if (odd()) m = -m;",
     .reach = 140000},
    {.name = "short_subscript",
     .code = "$i a[(u16)(i * s + d)] $o= b[i];",
     .before = "if (odd()) s = 1 << pick(6, 16); if (odd()) d = 65500;",
     .reach = 70000},
    {.name = "unsigned_counter",
     .code = "for (u32 k = d; k != (u32)d + (u32)n; k++) a[(int)k] $o= b[k - (u32)d];",
     .before = "if (odd()) d = -n / 2;"},
    {.name = "unsigned_subscript",
     .code = "for (u32 k = 0; k < (u32)n; k++) a[(k * (u32)s + (u32)d) * 4u] $o= b[k];",
     .before = "s = odd() ? (1 << 30) + pick(0, 1) : 1; d = odd() ? 1 << 30 : 0;"},
    {.name = "high_bits",
     .code = "for (u32 k = 0; k < (u32)n; k++) a[k * (u32)s >> 22] $o= b[k];",
     .before = "s = 1 << (odd() ? pick(20, 26) : 22);",
     .independentLoop = 0},
    {.name = "unsigned_widths",
     .code = "for ($U i = 0; i < ($U)n; i++) for ($U j = 0; j < ($U)m; j++) a[($U)(i * ($U)s + j)] "
             "$o= b[j];",
     .before = "if (s < 0) s = -s;",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "unsigned_down", .code = "for (size_t k = n; k-- > 0;) a[k] $o= b[k + 1];"},
    {.name = "unsigned_past_zero",
     .code = "for (u32 k = n - 1; k < (u32)n; k--) a[k] $o= b[k / 2];"},
    {.name = "up_to_unsigned_max",
     .code = "u32 last = UINT_MAX - 1 - m;\nfor (u32 k = last - n + 1; k <= last; k++) a[last - k] "
             "$o= k;"},
    {.name = "up_to_int_max",
     .code =
         "int k = d;\nfor (; k <= (int)(d + (n - 1)); k++) a[(k - d) * s] $o= k % 64;\nshow(k);",
     .before = "d = INT_MAX - n - pick(0, 1);"},
    {.name = "down_to_int_min",
     .code = "for (int k = d + n; k > (int)d; k--) a[k - d] $o= b[d + n - k];",
     .before = "d = INT_MIN + pick(0, 1);"},
    {.name = "across_all_ints",
     .code = "int k = d;\nfor (; k < (int)m; k += s) a[((long)k - d) / s] $o= k % 64;\nshow(k);",
     .before = "s = 1 << 24; d = INT_MIN + pick(0, 9); m = odd() ? d + n : INT_MAX - s;",
     .independentLoop = 0},
    {.name = "up_to_long_max",
     .code = "long first = LONG_MAX - n - m;\nfor (long k = first; k < first + n; k++) a[k - "
             "first] $o= k & 63;"},
    {.name = "any_step",
     .code = "$I i = d;\nfor (; s > 0 ? i < n : s < 0 && i > -n; i += s) a[i] $o= b[i];\nshow(i);"},
    {.name = "wrapping_counter",
     .code = "for (int k = d; k != (int)d + (int)n; k++) a[k - (int)d] $o= k < 0;",
     .before = "if (odd()) d = INT_MAX - n / 2;",
     .needs = Needs::WrappingIntegers},
    {.name = "until_overflow",
     .code = "for (int k = INT_MAX - (int)n + 1; k > 0; k++) a[INT_MAX - k] $o= b[k & 7];",
     .needs = Needs::WrappingIntegers},
    {.name = "wrapping_subscript",
     .code = "for (int k = 0; k < n; k++) a[k * (int)s * 2] $o= b[k];",
     .before = "if (odd()) s = INT_MIN + pick(0, 1);",
     .needs = Needs::WrappingIntegers},

    {.name = "own_bound",
     .code = "int *to = ix;\nfor (int i = 0; i < *bound@; i++) to[i] = m + i % 4;",
     .globals = "int *bound@;",
     .before = "bound@ = odd() && n > 0 ? ix + pick(0, n - 1) : ix + n + 3; *bound@ = n; if (m + 3 "
               "> n) m = -4;"},
    {.name = "own_inner_bound",
     .code = "$i { for (int j = 0; j < *bound@; j++) a[i * s + j] $o= $f; ix[i] = i % 8; }",
     .globals = "int *bound@;",
     .before = "bound@ = ix + (odd() ? pick(0, n) : n + 3); *bound@ = m;",
     .isGrid = true},
    {.name = "own_field",
     .code = "for (int i = 0; i < job@->count; i++) { a[i] $o= $k; if (i == job@->when) "
             "*job@->flag = i + 2; }",
     .globals = "struct job@ { int count, when, other, *flag; } *job@;",
     .before = "struct job@ job = {(int)n, (int)pick(-1, n - 3)};\njob@ = &job; job.flag = odd() ? "
               "&job.count : odd() ? &job.when : &job.other;",
     .after = "show(job.count); show(job.when); show(job.other);",
     .independentLoop = 0},
    {.name = "own_pointer",
     .code = "$i { view@->data[i] $o= $k; table@[i * view@->step] = b; }",
     .globals = "struct view@ { $T *data; long step; } *view@;\n$T **table@;",
     .before = "struct view@ view = {a, !odd()};\nview@ = &view; table@ = view.step ? ($T "
               "**)rows(c) : &view.data;",
     .after = "show(view.data == a);",
     .isGrid = true},
    // Its first trips overwrite the lowest bytes of the pointer and of the bound.
    {.name = "own_bytes",
     .code = "for (long i = 0; i < box@->count; i++) to@[i] = box@->from[i];",
     .globals =
         "struct box@ { u8 before[16]; u8 *from; long count; u8 after[96]; } *box@;\nu8 *to@;",
     .before = "struct box@ images[2] __attribute__((aligned(256))), box, other;\nmemcpy(images, "
               "b, sizeof images); memcpy(&box, c, sizeof box); other = box;\nimages[0].from = "
               "images[1].from = (u8 *)&images[1];\nimages[0].count = images[1].count = pick(0, "
               "128);\nbox.from = (u8 *)images; box.count = 100; box@ = &box; to@ = (u8 *)(odd() ? "
               "&box : &other);",
     .after = "show_bytes(box.after, 96); show_bytes(other.after, 96); show(box.count);",
     .elements = Elements::Integers},

    {.name = "early_break",
     .code = "$I i = 0;\nfor (; i < n; i++) { if (ix[i] < 0) break; a[i] = $e; }\nshow(i);",
     .independentLoop = 0},
    {.name = "early_return",
     .code = "$i { $j { if (ix[i] == ix[n] + j * d) return; a[i * s + j] = $f; } }",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "inner_break",
     .code = "$i $j { if (b[i * s + j] > c[j]) break; a[i * s + j] $o= $f; }",
     .isGrid = true},
    {.name = "inner_search",
     .code = "$i { $I k = 0; while (k < m + 4 && b[i + k] > c[k]) k++; if (k == 1) continue; a[i] "
             "= k; }"},
};

const std::span<const Shape> boundShapes = table;

} // namespace parloom::generator
