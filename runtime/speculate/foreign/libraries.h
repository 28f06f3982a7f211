// The executable and the libraries that are loaded, and which of them are foreign.
#pragma once

#include "runtime/speculate/storage.h"

#include <link.h>

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

enum class Origin : std::uint8_t { Program, System, Foreign };

class Library {
public:
  explicit Library(const dl_phdr_info &info) : info(info) {}

  [[nodiscard]] std::span<const Elf64_Phdr> segments() const {
    return {info.dlpi_phdr, info.dlpi_phnum};
  }
  [[nodiscard]] Span spanOf(const Elf64_Phdr &segment) const {
    return {info.dlpi_addr + segment.p_vaddr, info.dlpi_addr + segment.p_vaddr + segment.p_memsz};
  }
  /// From its first segment to its last.
  [[nodiscard]] Span span() const;
  [[nodiscard]] Span threadLocals() const;
  [[nodiscard]] Origin origin() const;

  /// Binds the calls that the loader has left for their first use, as it probably would.
  void guessLazyBindings() const;

private:
  [[nodiscard]] Span spanOfType(std::uint32_t type) const;

  const dl_phdr_info &info;
};

template <typename Visit> void forEachLibrary(Visit visit) {
  dl_iterate_phdr(
      [](dl_phdr_info *info, std::size_t, void *visitor) {
        (*static_cast<Visit *>(visitor))(Library(*info));
        return 0;
      },
      &visit);
}

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
