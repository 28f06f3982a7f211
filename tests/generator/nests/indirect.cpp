// Addresses that are loaded, and accesses that must not happen where their condition is false.
#include "tests/generator/nests/shape.h"

namespace parloom::generator {

constexpr Shape table[] = {
    {.name = "scatter", .code = "$i a[ix[i]] $o= $e;"},
    {.name = "scatter_rows", .code = "$i $j a[ix[i] * s + j] $o= $f;", .isGrid = true},
    {.name = "scatter_pairs", .code = "$i { a[2 * ix[i]] = $e; a[2 * ix[i] + 1 + d] $o= $k; }"},
    {.name = "scatter_by_bytes",
     .code = "$i a[bytes@[i]] $o= $e;",
     .globals = "u8 *bytes@;",
     .before = "if (!odd()) n %= 200;\nbytes@ = (u8 *)allocate(n); for (int k = 0; k < n; k++) "
               "bytes@[k] = k * 37;"},
    {.name = "scatter_twice",
     .code = "$i a[second@[ix[i] < 0 ? 0 : ix[i] % n]] $o= $e;",
     .globals = "int *second@;",
     .before = "second@ = indices();",
     .independentLoop = 0},
    {.name = "gather_in_place", .code = "$i a[i] = a[n + 4 + ix[i] - (d != 0) * n] $o $k;"},
    {.name = "inverse",
     .code = "$i places@[ix[i]] = i;",
     .globals = "int *places@;",
     .before = "for (int k = 0; k < n; k++) ix[k] = labs(ix[k]) % (n + 4);\nint *apart = "
               "indices(); places@ = odd() ? ix : apart;"},
    {.name = "sparse_product",
     .code = "$i { $T sum = 0; for (int k = start@[i]; k < start@[i + 1]; k++) sum += 1u * c[k] * "
             "b[column@[k]]; a[i] = sum; }",
     .globals = "int *start@, *column@;",
     .before = "start@ = row_starts(); column@ = columns();"},
    {.name = "sparse_scaling",
     .code = "$i for (int k = start@[i]; k < start@[i + 1]; k++) a[k] $o= b[i];",
     .globals = "int *start@;",
     .before = "start@ = row_starts();"},
    {.name = "sparse_transposed",
     .code = "$i for (int k = start@[i]; k < start@[i + 1]; k++) a[column@[k]] += b[i];",
     .globals = "int *start@, *column@;",
     .before = "start@ = row_starts(); column@ = columns();",
     .independentLoop = 0},
    {.name = "row_pointers",
     .code = "$i $j to@[i][j] $o= from@[i][j] $o from@[i + 1][j];",
     .globals = "$T **to@, **from@;",
     .before = "to@ = ($T **)rows(a); from@ = odd() ? to@ : ($T **)rows(b);",
     .isGrid = true},
    {.name = "row_pointer_columns",
     .code = "$j $i to@[i][j] $o= to@[i + 1][j + d];",
     .globals = "$T **to@;",
     .before = "to@ = ($T **)rows(a);",
     .isGrid = true},
    {.name = "pivot_row",
     .code = "for ($I i = 1; i < n; i++) $j to@[i][j] -= 1u * to@[0][j] * b[i];",
     .globals = "$T **to@;",
     .before = "to@ = ($T **)rows(a);",
     .isGrid = true},
    {.name = "null_rows",
     .code = "$i if (to@[i]) $j to@[i][j] $o= $f;",
     .globals = "$T **to@;",
     .before =
         "to@ = ($T **)rows(a); if (odd()) for (int k = 0; k < n; k += pick(1, 9)) to@[k] = 0;",
     .isGrid = true},
    {.name = "optional_output",
     .code = "$i { a[i] = b[i] $o $k; if (c) c[i * s] = b[i]; }",
     .before = "if (pick(0, 1)) c = 0;"},
    {.name = "optional_struct",
     .code = "$i { a[i] $o= $k; if (i >= m) extra@->data[i * extra@->step] = b[i]; }",
     .globals = "struct extra@ { $T *data; long step; } *extra@;",
     .before = "struct extra@ extra = {c, s}; extra@ = &extra;\nif (pick(0, 1)) { m = n; extra@ = "
               "(struct extra@ *)(odd() ? 0 : before_a_gap(0)); }"},
    {.name = "unused_table",
     .code = "$i { c[i] $o= $k; $j table@[i][j] = b[j]; }",
     .globals = "$T **table@;",
     .before = "table@ = ($T **)rows(a); if (pick(0, 1)) { m = 0; table@ = ($T **)(odd() ? 0 : "
               "before_a_gap(0)); }",
     .isGrid = true},
    {.name = "short_index",
     .code = "$i { c[i] $o= $k; if (i < m) a[ix[i]] = b[i]; }",
     .before = "m = odd() ? pick(0, n) : n; ix = (int *)memcpy(before_a_gap(m * sizeof(int)), ix, "
               "m * sizeof(int));"},
    {.name = "invalid_indices",
     .code = "$i if (ix[i] > -1000 && ix[i] < 1000) a[ix[i]] $o= b[i];",
     .before = "if (odd()) for (int k = 0; k < n; k += pick(1, 9)) ix[k] = pick(0, 1) ? INT_MIN : "
               "INT_MAX;"},
    {.name = "guarded_division", .code = "$i if (s != 0) a[i + n / s] $o= b[i % s];"},
    {.name = "clamped",
     .code = "$i a[i + d < 0 ? 0 : i + d >= n ? n - 1 : i + d] $o= b[i > 0 ? i - 1 : 0];"},
    {.name = "periodic",
     .code = "$i a[(i + m) % (n + (d < 0 && n > 3 ? -3 : 0))] $o= b[(i + 1) % n];"},
};

const std::span<const Shape> indirectShapes = table;

} // namespace parloom::generator
