# Turns the objects that `measure-kernel` prints into a table, and judges them against the targets.
include "markdown";

def builds: "polly", "parallel-polly", "openmp", "parloom";
def speedup($build): .clang.seconds / .[$build].seconds;
def geometric_mean($build): map(speedup($build) | log) | add / length | exp;
def times: fixed(2) + "x";
def against_openmp: .parloom.seconds / .openmp.seconds;

# Takes the list of what misses the target.
def verdict: if length == 0 then "met" else "missed by " + join(", ") end;

(["Kernel", "Clang", "Polly", "Parallel Polly", "OpenMP", "Parloom", "Parloom's back ends"] | header),
(.[] | [.name, (.clang.seconds | fixed(2)) + " s",
        (builds as $build
         | (speedup($build) | times) + (if .[$build].same then "" else " (other output)" end)),
        (.backends | if length == 0 then "none" else join(", ") end)] | row),
(["Geometric mean", "", (geometric_mean(builds) | times), ""] | row),
"",
(geometric_mean("parloom") / geometric_mean("parallel-polly")
 | "- A geometric mean of at least 1.25 times parallel Polly's: "
   + (if . >= 1.25 then "met" else "missed" end) + ", with \(fixed(2))."),
"- No kernel under 0.95x of plain Clang: "
  + (map(select(speedup("parloom") < 0.95) | "\(.name) (\(speedup("parloom") | times))") | verdict)
  + ".",
"- No kernel takes over 10% longer than with OpenMP: "
  + (map(select(against_openmp > 1.1) | "\(.name) (\(100 * against_openmp - 100 | round)%)")
     | verdict)
  + "."
