#include "feedback/formats/installation.h"

namespace fs = std::filesystem;

namespace parloom::installation {

fs::path commands() { return fs::read_symlink("/proc/self/exe").parent_path(); }
fs::path parts() { return commands().parent_path() / PARLOOM_PARTS_DIR; }
fs::path templates() { return commands().parent_path() / PARLOOM_TEMPLATES_DIR; }
fs::path components() { return templates().parent_path() / "components"; }
std::string clang() { return PARLOOM_CLANG; }

std::vector<std::string> nestPluginOptions() {
  return {"-fplugin=" + (parts() / "parloom-nests-plugin.so").string(), "-idirafter",
          parts() / "include", "-idirafter", PARLOOM_MPI_HEADERS};
}

std::vector<std::string> mpiLibraries() {
  return {parts() / "libparloom-mpi.a", PARLOOM_MPI_LIBRARY, "-lstdc++", "-lm"};
}

} // namespace parloom::installation
