// Scalars and arrays that each iteration reuses, and what is left in them afterwards.
#include "tests/generator/nests/shape.h"

namespace parloom::generator {

constexpr Shape table[] = {
    {.name = "last_value", .code = "$i { $S = $e; a[i] = $S $o $k; }"},
    {.name = "last_inner_value",
     .code = "$i { $j { $S = $f; a[i * s + j] = $S; } }",
     .isGrid = true},
    {.name = "last_counters",
     .code = "$I i = -1, j = -1;\nfor (i = 0; i < n; i++) for (j = 0; j < m - i % 3; j++) a[i * s "
             "+ j] = $f;\nshow(i); show(j);",
     .isGrid = true},
    {.name = "global_counters",
     .code = "for (i@ = 0; i@ < n; i@++) for (j@ = 0; j@ < m; j@++) a[i@ * s + j@] $o= b[j@];",
     .globals = "int i@ = -1, j@ = -1;",
     .after = "show(i@); show(j@);",
     .isGrid = true},
    {.name = "conditional_last", .code = "$i { a[i] = $e; if ($c) $S = b[i]; }"},
    {.name = "last_position", .code = "$I last = -1;\n$i if ($c) last = i;\nshow(last);"},
    {.name = "found_flag",
     .code = "$i { a[i] = $e; if (ix[i] == m * s) *c = 1; }",
     .independentLoop = 0},
    {.name = "last_through_pointer", .code = "$i { *c = b[i] $o $k; a[i] = *c $o b[i + 1]; }"},
    {.name = "carried_when_skipped",
     .code = "$i { if (d == 0 || $c) $S = $e; a[i] = $S; }",
     .independentLoop = 0},
    {.name = "wrap_around",
     .code = "$I previous = n - 1;\nfor ($I i = 0; i < n; i++) { a[i] = b[i] $o b[previous]; "
             "previous = i; }\nshow(previous);"},
    {.name = "wrap_around_value", .code = "$i { a[i] = b[i] $o $S; $S = b[i]; }"},
    {.name = "second_counter", .code = "$I at = d;\n$i { a[at] = $e; at += s; }\nshow(at);"},
    {.name = "running_subscript",
     .code = "$I at = 0;\n$i { $j a[at++] = $f; at += d; }\nshow(at);",
     .isGrid = true},
    {.name = "triangular_subscript",
     .code = "$I at = 0;\n$i for ($I j = 0; j <= i; j++) a[at++] = $f;\nshow(at);",
     .isGrid = true},
    {.name = "running_pointer",
     .code = "$T *to = a;\n$i { $j *to++ = $f; to += s - m; }\nshow(to - a);",
     .isGrid = true},
    {.name = "narrow_second_counter",
     .code = "$U phase = d;\n$i { a[i] = phase % 64; phase += 77 * s; }\nshow(phase);"},
    {.name = "real_counter",
     .code = "$i { a[i] = $S; $S += 0.1f; }",
     .elements = Elements::Reals,
     .independentLoop = 0},
    {.name = "compaction",
     .code = "$I at = 0;\n$i if ($c) a[at++] = b[i];\nshow(at);",
     .independentLoop = 0},

    {.name = "scratch_array",
     .code = "$i { for ($I j = 0; j < m; j++) $A[j] = b[i * s + j] $o $k;\n$j a[i * s + j] = $A[j] "
             "$o $A[m - 1 - j]; }",
     .isGrid = true},
    {.name = "scratch_recurrence",
     .code = "$i { $A[0] = b[i]; for ($I j = 1; j <= m; j++) $A[j] = $A[j - 1] $o b[i * s + "
             "j];\na[i] = $A[m] $o $A[m / 2]; }",
     .isGrid = true},
    {.name = "scratch_read_further",
     .code = "$i { for ($I j = 0; j < m; j++) $A[j + 4] = b[i * s + j];\n$j a[i * s + j] = $A[j + "
             "4 + d]; $A[3] = $A[m + 4] = b[i]; }",
     .before = "d %= 4;",
     .isGrid = true},
    {.name = "shrinking_scratch",
     .code = "$i { for ($I j = 0; j < n - i; j++) $A[j] = b[i * s + j];\nfor ($I j = 0; j < n - i; "
             "j++) a[i] $o= $A[j]; }",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "partly_written_scratch",
     .code = "$i { for ($I j = 0; j < m; j++) if (d == 0 || b[i + j] > b[j]) $A[j] = b[i * s + "
             "j];\n$j a[i] $o= $A[j]; }",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "scratch_with_gaps",
     .code = "$i { for ($I j = 0; j < m; j += 1 + (d != 0)) $A[j] = b[i * s + j];\n$j a[i] $o= "
             "$A[j]; $A[1] = b[i]; }",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "skipped_scratch",
     .code = "$i { if ($c) continue; for ($I j = 0; j < m; j++) $A[j] = b[i * s + j];\n$j a[i] $o= "
             "$A[m - 1 - j]; }",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "cleared_scratch",
     .code = "$i { memset($A, 0, 8 * sizeof($T)); $j $A[(j * 5 + i) & 7] += b[i * s + j];\na[i] = "
             "$A[i & 7] $o $A[0]; }",
     .isGrid = true},
    {.name = "block_scratch",
     .code = "$i { $T window[40]; for ($I j = 0; j < m; j++) window[j] = $f;\n$j a[i * s + j] = "
             "window[m - 1 - j]; }",
     .isGrid = true},
};

const std::span<const Shape> privateShapes = table;

} // namespace parloom::generator
