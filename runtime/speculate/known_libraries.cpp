#include "runtime/speculate/known_libraries.h"

#include <cstring>
#include <gnu/libc-version.h>
#include <link.h>

namespace parloom::speculate {
namespace {

/// Each release of libstdc++ adds a symbol version, and keeps the earlier ones.
bool isOfGcc12(const dl_phdr_info &library) {
  const ElfW(Dyn) *entry = nullptr;
  for (int at = 0; at < library.dlpi_phnum; ++at)
    if (library.dlpi_phdr[at].p_type == PT_DYNAMIC)
      entry =
          reinterpret_cast<const ElfW(Dyn) *>(library.dlpi_addr + library.dlpi_phdr[at].p_vaddr);
  const void *names = nullptr;
  std::size_t size = 0;
  for (; entry && entry->d_tag != DT_NULL; ++entry)
    if (entry->d_tag == DT_STRTAB)
      names = reinterpret_cast<const void *>(entry->d_un.d_ptr); // The loader has relocated it.
    else if (entry->d_tag == DT_STRSZ)
      size = entry->d_un.d_val;
  const auto hasVersion = [&](const char *version) {
    return names && memmem(names, size, version, std::strlen(version) + 1);
  };
  return hasVersion("GLIBCXX_3.4.30") && !hasVersion("GLIBCXX_3.4.31");
}

int isUnknown(dl_phdr_info *library, std::size_t, void *) {
  static ElfW(Addr) lastKnown;
  if (std::strcmp(basename(library->dlpi_name), "libstdc++.so.6") != 0)
    return 0;
  if (library->dlpi_addr != lastKnown && !isOfGcc12(*library))
    return 1;
  lastKnown = library->dlpi_addr;
  return 0;
}

} // namespace

bool systemLibrariesAreKnown() {
  return std::strcmp(gnu_get_libc_version(), "2.36") == 0 &&
         dl_iterate_phdr(isUnknown, nullptr) == 0;
}

} // namespace parloom::speculate
