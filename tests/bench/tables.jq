# Turns the objects that `measure` prints into the two tables of docs/benchmarks.md.
include "markdown";

def speedup($build):
  if $build == null then "-"
  elif $build.seconds == null then $build.gave_up
  else (.clang.seconds / $build.seconds | fixed(2)) + "x"
       + (if $build.same then "" else " (other output)" end)
  end;

# In the region where helpers worked longest: their time per iteration over the program's own.
def helper_slowdown:
  [.stats.regions[]? | select(.accepted > 0 and .iterations > .parallel_iterations)]
  | max_by(.helper_us) // empty
  | (.helper_us / .parallel_iterations) / (.plain_us / (.iterations - .parallel_iterations));

def records: [.stats.regions[]?] | select(any(.accepted + .refused > 0))
  | "\(map(.accepted) | add) / \(map(.refused) | add)";

# The time beyond six plain builds, in training runs.
def extra_training_runs: [(.parloom_build - 6 * .plain_build) / .training, 0] | max;

(["Program", "Clang", "Parloom", "Parallel Polly", "GCC", "Helper slowdown",
  "Records accepted / refused"] | header),
(.[] | [.name, (.clang.seconds | fixed(2)) + " s", speedup(.parloom), speedup(.polly),
        speedup(.gcc), ((helper_slowdown | fixed(2)) // "-"), (records // "-")] | row),
"",
(["Program", "Plain build", "Training run", "`parloom build`", "Training runs beyond 6 builds",
  "Probe rounds", "Last round's overhead"] | header),
(.[] | [.name, (.plain_build, .training, .parloom_build | fixed(1) + " s"),
        (extra_training_runs | fixed(1)), (.report.probe_rounds // "-" | tostring),
        ((.report.probe_overhead // empty | [. * 100, 0] | max | fixed(1) + "%") // "-")] | row)
