// The variables through which the driver, the wrapper, the plugin and the runtime talk.
// Plugin options would be fatal on assembly inputs, so settings travel this way.
#pragma once

#include <cstdlib>
#include <string>

namespace parloom::environment {

/// Driver to wrapper and plugin: the absolute path of .parloom/.
inline constexpr const char *state = "PARLOOM_STATE";
/// Driver to wrapper and plugin: one of the stages below. Unset outside `parloom build`.
inline constexpr const char *stage = "PARLOOM_STAGE";
/// Plain Clang; commands are only recorded.
inline constexpr const char *plainStage = "plain";
/// Probes on regions outside fb_file. With a plan, also dependence tracers for its regions.
inline constexpr const char *probeStage = "probe";
/// The parallel program, as a build outside `parloom build` makes it.
inline constexpr const char *parallelStage = "parallel";

/// The plan to apply. Without it the wrapper looks for parloom.plan, and sets this for the plugin.
inline constexpr const char *plan = "PARLOOM_PLAN";
/// The folder to which file names in regions' names are relative.
inline constexpr const char *root = "PARLOOM_ROOT";
/// Driver to a build that ignores CC: the compilers to replace, as in "/cc/g++/".
inline constexpr const char *compilers = "PARLOOM_COMPILERS";
/// Wrapper to plugin: CMake's build folder, if the wrapper is its launcher.
inline constexpr const char *generated = "PARLOOM_GENERATED";
/// Wrapper to plugin: the folder that receives this command's tables and summaries, if any.
inline constexpr const char *unit = "PARLOOM_UNIT";
/// Driver to wrapper and MPI plugin: the folder that receives surveys of nests, if any.
inline constexpr const char *nests = "PARLOOM_NESTS";

/// Driver to that plugin: a line "LINE FILE" for each loop that is to get an OpenMP directive.
inline constexpr const char *openMpLoops = "PARLOOM_OPENMP_LOOPS";
/// Driver to plugin: the folder that receives the calls whose place components could take.
inline constexpr const char *componentSites = "PARLOOM_COMPONENT_SITES";
/// Wrapper to its shell: the path of `parloom`.
inline constexpr const char *command = "PARLOOM_COMMAND";
/// Wrapper to plugin: the plan's components, once they have been checked.
inline constexpr const char *bindings = "PARLOOM_BINDINGS";
/// Driver to plugin, in the probe stage: one of the two builds below, in place of probes.
inline constexpr const char *segments = "PARLOOM_SEGMENTS";
inline constexpr const char *countingSegments = "count";
inline constexpr const char *timingSegments = "time";
/// Driver to such a program: the folder for its results, and the nanoseconds between two samples.
inline constexpr const char *segmentRun = "PARLOOM_SEGMENT_RUN";
inline constexpr const char *samplePeriod = "PARLOOM_SAMPLE_NS";

/// Driver to a probed program: the folder that receives one time profile per process.
inline constexpr const char *timeProfile = "PARLOOM_TIME_PROFILE";
/// Driver to a probed program: the folder that receives dependence samples.
inline constexpr const char *traceProfile = "PARLOOM_TRACE_PROFILE";
/// Driver to a probed program: the milliseconds that tracing one region may take.
inline constexpr const char *traceBudget = "PARLOOM_TRACE_MS";
/// The same: further milliseconds, shared by the regions that need them to see two iterations.
inline constexpr const char *traceOvertime = "PARLOOM_TRACE_OVERTIME_MS";

/// Users to a parallel program.
inline constexpr const char *workers = "PARLOOM_WORKERS";
inline constexpr const char *stats = "PARLOOM_STATS";
/// Driver to a parallel program: names of regions to run serially, one per line.
inline constexpr const char *serialRegions = "PARLOOM_SERIAL_REGIONS";
/// Driver to a parallel program: a line "BACKEND NAME" for each planned loop that is to use that
/// back end. If this is set, even to nothing, the other loops run as they were written.
inline constexpr const char *loopBackends = "PARLOOM_LOOP_BACKENDS";

/// Users to rank 0 of a program for MPI: distribute whatever it costs; deal this many iterations in
/// a turn, or blocks for 0; and predict the time on this many ranks.
inline constexpr const char *mpiForce = "PARLOOM_MPI_FORCE";
inline constexpr const char *mpiTurn = "PARLOOM_MPI_TURN";
inline constexpr const char *mpiProjection = "PARLOOM_MPI_PROJECT";
/// Driver to such a program: start again under mpirun, on this many ranks.
inline constexpr const char *mpiLaunch = "PARLOOM_MPI_LAUNCH";
/// Such a program to its children, which are no ranks.
inline constexpr const char *mpiJoined = "PARLOOM_MPI_JOINED";

/// Empty if it is not set.
inline std::string setting(const char *variable) {
  const char *value = std::getenv(variable);
  return value != nullptr ? value : "";
}

} // namespace parloom::environment
