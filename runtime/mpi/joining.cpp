#include "runtime/mpi/joining.h"

#include "feedback/formats/environment.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

namespace parloom::mpi {
namespace {

constexpr const char *namesThatMpiCalls[]{
#include "own_names.inc"
};

/// The link hides such names, unless the program's own libraries might need them.
bool programExports(const char *name) {
  const void *function = dlsym(RTLD_DEFAULT, name);
  Dl_info found{};
  Dl_info program{};
  Elf64_Sym *symbol = nullptr;
  return function != nullptr &&
         dladdr1(function, &found, reinterpret_cast<void **>(&symbol), RTLD_DL_SYMENT) != 0 &&
         dladdr(reinterpret_cast<void *>(getauxval(AT_PHDR)), &program) != 0 &&
         found.dli_fbase == program.dli_fbase && symbol != nullptr && symbol->st_shndx != SHN_UNDEF;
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
  const bool clashes = std::ranges::any_of(namesThatMpiCalls, programExports);
  // The program must find no message of ours.
  dlerror();
  return !clashes && isFirstOnRank(rank);
}

} // namespace parloom::mpi
