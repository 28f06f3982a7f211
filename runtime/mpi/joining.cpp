#include "runtime/mpi/joining.h"

#include "feedback/formats/environment.h"
#include "runtime/common/system_libraries.h"
#include "runtime/mpi/parloom_mpi.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <string_view>

namespace parloom::mpi {
namespace {

constexpr const char *namesThatMpiCalls[]{
#include "own_names.inc"
};

/// Whether MPI would reach a function of the program or its libraries. The link hides the
/// program's, unless those might need them. A preloaded library means to stand in for libc's.
bool isTaken(void *mpi, const char *name) {
  const void *function = dlsym(RTLD_DEFAULT, name);
  const void *meant = dlsym(mpi, name);
  Dl_info holder{};
  Elf64_Sym *symbol = nullptr;
  return meant != nullptr && function != meant && !isInSystemLibrary(function) &&
         dladdr1(function, &holder, reinterpret_cast<void **>(&symbol), RTLD_DL_SYMENT) != 0 &&
         symbol != nullptr && symbol->st_shndx != SHN_UNDEF &&
         environment::setting("LD_PRELOAD").find(basename(holder.dli_fname)) == std::string::npos;
}

/// The runtime rests on the signals that this release forwards, and on the names that it calls.
bool isKnownRelease() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  return std::string_view(text.data()).starts_with("Open MPI v4.1.");
}

/// A rank can join its job once. The launcher removes its folder when the job ends.
bool isFirstOnRank(const char *rank) {
  const std::string folder = environment::setting("PMIX_SERVER_TMPDIR");
  const std::string mark =
      folder + "/parloom." + environment::setting("PMIX_NAMESPACE") + "." + rank;
  return folder.empty() || mkdir(mark.c_str(), 0700) == 0 || errno != EEXIST;
}

} // namespace

bool mayJoinJob(const char *rank) {
  Dl_info library{};
  dladdr(dlsym(RTLD_NEXT, "PMPI_Init"), &library);
  void *mpi = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  const bool clashes = std::ranges::any_of(namesThatMpiCalls,
                                           [mpi](const char *name) { return isTaken(mpi, name); });
  // The program must find no message of ours.
  dlerror();
  return !clashes && isKnownRelease() && isFirstOnRank(rank);
}

} // namespace parloom::mpi
