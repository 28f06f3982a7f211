// Subscripts that are formulas of the counters.
#include "tests/generator/nests/shape.h"

namespace parloom::generator {

constexpr Shape table[] = {
    {.name = "map", .code = "$i a[i + d] = $e;"},
    {.name = "strided", .code = "$i a[i * s + d] $o= $e;"},
    {.name = "two_outputs", .code = "$i { a[i] = b[i] $o $k; c[i * s] = a[i] $o b[i + d]; }"},
    {.name = "interleaved", .code = "$i a[2 * i + d] = a[2 * i + 1] $o $e;"},
    {.name = "halves", .code = "$i a[i] = a[i + n + d] $o $e;"},
    {.name = "reversal",
     .code = "for ($I i = 0; i < n / 2 + d; i++) { $T kept = a[i]; a[i] = a[n - 1 - i]; a[n - 1 - "
             "i] = kept; }"},
    {.name = "pointer_walk",
     .code = "const $T *from = b;\nfor ($T *to = a, *end = a + n; to != end; to++, from += s) *to "
             "$o= *from;\nshow(from - b);"},
    {.name = "butterfly",
     .code = "long bit = 1L << m;\n$i if (!(i & bit)) { $T low = a[i], high = a[i | bit]; a[i] = "
             "low + high; a[(i | bit) + d] = low - high; }",
     .independentLoop = 0},
    {.name = "any_line", .code = "$i a[$x] = a[$x] $o $e;", .independentLoop = 0},
    {.name = "any_lines",
     .code = "$i { if ($c) a[$x] = $e; c[$x] $o= b[$x]; }",
     .independentLoop = 0},
    {.name = "any_grid", .code = "$i $j a[$y] $o= $f;", .isGrid = true, .independentLoop = 0},
    {.name = "any_grids",
     .code = "$i { c[i] = $e; $j a[$y] = a[$y] $o b[$y]; }",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "rows", .code = "$i $j a[i * s + j + d] $o= $f;", .isGrid = true},
    {.name = "columns",
     .code = "$i for ($I j = 1; j < m; j++) a[j * s + i] = a[(j - 1) * s + i + d] $o $f;",
     .isGrid = true},
    {.name = "transposition",
     .code = "$i for ($I j = 0; j < i + d; j++) { $T kept = a[i * s + j]; a[i * s + j] = a[j * s + "
             "i]; a[j * s + i] = kept; }",
     .isGrid = true},
    {.name = "upper_triangle",
     .code = "$i for ($I j = i + d; j < m; j++) a[i * s + j] $o= $f;",
     .isGrid = true},
    {.name = "packed_triangle",
     .code = "$i for ($I j = 0; j <= i + d; j++) a[i * (i + 1) / 2 + j] $o= $f;",
     .isGrid = true},
    {.name = "tiles",
     .code = "$I tile = $k;\nfor ($I top = 0; top < n; top += tile) for ($I left = 0; left < m; "
             "left += tile)\nfor ($I i = top; i < (top + tile + d < n ? top + tile + d : n); "
             "i++)\nfor ($I j = left; j < left + tile && j < m; j++) a[i * s + j] $o= $f;",
     .isGrid = true},
    {.name = "product",
     .code = "$i $j { $T sum = 0; for ($I k = 0; k < m; k++) sum += 1u * b[i * s + k] * c[k * s + "
             "j]; a[i * s + j] = sum; }",
     .isGrid = true},
    {.name = "product_in_memory",
     .code = "$i for ($I k = 0; k < m; k++) $j a[i * s + j] += 1u * b[i * s + k] * c[k * s + j];",
     .isGrid = true},
    {.name = "elimination",
     .code = "for ($I k = 0; k < n; k++) for ($I i = k + 1 + d; i < n; i++)\nfor ($I j = k + 1; j "
             "< m; j++) a[i * s + j] -= 1u * a[i * s + k] * a[k * s + j];",
     .isGrid = true,
     .independentLoop = 2},
    {.name = "stencil",
     .code = "$i $j a[i * s + j] = b[(i - 1) * s + j] $o b[(i + 1) * s + j] $o b[i * s + j + 1];",
     .isGrid = true},
    {.name = "stencil_in_place",
     .code = "$i $j a[i * s + j] $o= a[(i + d) * s + j] $o a[i * s + j - 1];",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "red_black",
     .code = "for (int colour = 0; colour < 2; colour++) $i for ($I j = (i + colour) & 1; j < m; j "
             "+= 2)\na[i * s + j] = a[(i - 1) * s + j + d] $o a[(i + 1) * s + j];",
     .isGrid = true,
     .independentLoop = 0},
    {.name = "time_steps",
     .code = "$T *from = b, *to = a;\nfor ($I step = 0; step < m; step++) { $i to[i] = from[i - 1] "
             "$o from[i + 1]; $T *kept = from; from = to; to = kept; }",
     .independentLoop = 2},
    {.name = "cube",
     .code = "$i $j for ($I k = 0; k < 2 + (d > 0); k++) a[(i * s + j) * 2 + k] $o= $f;",
     .isGrid = true},
    {.name = "variable_arrays",
     .code = "if (s < m || s < 1) return;\ntypedef $T row[s];\nrow *to = (row *)a, *from = (row "
             "*)b;\n$i $j to[i][j] = from[i + 1][j] $o from[i + d][j];",
     .isGrid = true},
    {.name = "fields",
     .code = "struct pair { $T key, value; } *pairs = (struct pair *)a;\n$i pairs[i].value $o= "
             "pairs[n - 1 - i].key $o $e;"},
    {.name = "punned",
     .code = "$i ((u16 *)a)[i * s] = ((u32 *)b)[i + d] >> 7;",
     .before = "a = ($T *)aligned(a); b = ($T *)aligned(b);",
     .elements = Elements::Integers,
     .needs = Needs::LooseAliasing,
     .reach = 16384},
};

const std::span<const Shape> affineShapes = table;

} // namespace parloom::generator
