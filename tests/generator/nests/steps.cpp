// Time loops and wavefronts, in which ranks must pass values to one another.
#include "tests/generator/nests/shape.h"

namespace parloom::generator {

constexpr Shape table[] = {
    {.name = "swapping",
     .code = "for (int t = 0; t < $k; t++) {\n$i $j a[i * s + j] = b[(i - 1) * s + j] $o b[(i + d) "
             "* s + j + 1] $o b[i * s + j];\n$T *old = a; a = b; b = old;\n}\n$P(a[0]);",
     .isGrid = true},
    {.name = "copying_back",
     .code = "for (int t = 0; t < $k; t++) {\n$i a[i] = b[i - $k] $o b[i + 1];\nb[d] = a[n - 1];\n"
             "$i b[i] $o= a[i + d];\n}"},
    {.name = "transposing",
     .code = "for (int t = $k; t > 0; t--) {\n$i $j a[i * s + j] $o= c[j * 48 + i];\n"
             "$i $j c[j * 48 + i] = a[i * s + j] $o t;\n}",
     .isGrid = true},
    {.name = "edges",
     .code = "for (int t = 0; t < $k; t++) {\n$j a[j] = a[s + j];\n$i a[i * s] = b[t];\n"
             "$i $j c[i * s + j] = a[(i - 1) * s + j] $o a[i * s + j];\n"
             "$i $j a[i * s + j] $o= c[i * s + j];\n}",
     .isGrid = true},
    {.name = "converging",
     .code = "$T most = 1;\nint t = 0;\nwhile (most > 0 && t++ < $k) {\nmost = 0;\n"
             "$i { a[i] = b[i - 1] $o b[i + 1]; if (a[i] > most) most = a[i]; $S += a[i]; }\n"
             "$i b[i] = a[i] $o most;\n}\n$P(most); show(t);"},
    {.name = "pivoting",
     .code = "for ($I k = 0; k < n && k < m; k++) {\n$T pivot = a[k * s + k];\nif (pivot > $k)\n"
             "for ($I i = k + 1; i < n; i++) for ($I j = k; j < m; j++) a[i * s + j] $o= a[k * s + "
             "j];\nelse c[k] = pivot;\n}",
     .isGrid = true},
    {.name = "wavefront",
     .code = "$i $j a[i * s + j] = a[(i - 1) * s + j] $o a[i * s + j - 1] $o $f;",
     .isGrid = true},
    {.name = "skewed",
     .code = "for (int t = 0; t < $k; t++) $i $j a[i * s + j] $o= a[(i - 1) * s + j + 2] $o "
             "a[(i + 1) * s + j - 1];",
     .isGrid = true},
    {.name = "far_wavefront",
     .code = "$i { const $T own = b[i]; a[i * s - 1] = own; $j if (b[j] > own) a[i * s + j] = "
             "a[(i - $k) * s + j] $o a[i * s + j - 1]; }",
     .isGrid = true},
    {.name = "column_sums", .code = "$i $j c[j] $o= a[i * s + j] $o b[i];", .isGrid = true},
    {.name = "pairs",
     .code = "$i for ($I j = i + 1; j < n; j++) { $T both = b[i] $o b[j]; a[i] += both; a[j] -= "
             "both; }",
     .isGrid = true},
    {.name = "sorting",
     .code = "$i for ($I j = 0; j < n - i - 1; j++) if (a[j] > a[j + 1]) { $T kept = a[j]; a[j] = "
             "a[j + 1]; a[j + 1] = kept; }",
     .isGrid = true},
    {.name = "either_way",
     .code = "for (int t = 0; t < $k; t++) $i { if ($c) a[i] = a[i - $k]; else if (i % 3) a[i] = "
             "$e; else continue; c[i] = a[i]; }"},
    {.name = "any_steps",
     .code = "for (int t = 0; t < 3; t++) { $i a[$x] = c[$x] $o $e; $i if ($c) c[$x] $o= a[$x]; }"},
};

const std::span<const Shape> stepShapes = table;

} // namespace parloom::generator
