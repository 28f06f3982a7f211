#include "runtime/speculate/foreign/libraries.h"

#include "runtime/common/system_libraries.h"
#include "runtime/speculate/foreign/foreign.h"
#include "runtime/speculate/foreign/x86_64.h"
#include "runtime/speculate/linkage.h"

#include <algorithm>
#include <dlfcn.h>
#include <utility>

namespace parloom::speculate::foreign {

Span Library::span() const {
  Span all{UINTPTR_MAX, 0};
  for (const Elf64_Phdr &segment : segments())
    if (segment.p_type == PT_LOAD)
      all = {std::min(all.begin, spanOf(segment).begin), std::max(all.end, spanOf(segment).end)};
  return all;
}

Span Library::spanOfType(std::uint32_t type) const {
  for (const Elf64_Phdr &segment : segments())
    if (segment.p_type == type)
      return spanOf(segment);
  return {};
}

Span Library::threadLocals() const {
  const std::uintptr_t begin = addressOf(info.dlpi_tls_data);
  return {begin, begin ? begin + spanOfType(PT_TLS).size() : 0};
}

Origin Library::origin() const {
  const bool isExecutable = *info.dlpi_name == '\0';
  if (isExecutable || holdsTrackedCode(span()))
    return Origin::Program;
  return isSystemLibrary(info.dlpi_name) ? Origin::System : Origin::Foreign;
}

void Library::guessLazyBindings() const {
  const Span dynamic = spanOfType(PT_DYNAMIC);
  // The loader has made the addresses in these entries absolute.
  const auto valueOf = [dynamic](Elf64_Sxword tag) -> std::uintptr_t {
    for (const Elf64_Dyn &entry :
         std::span(pointerTo<Elf64_Dyn>(dynamic.begin), dynamic.size() / sizeof(Elf64_Dyn)))
      if (entry.d_tag == tag)
        return entry.d_un.d_val;
    return 0;
  };
  const Elf64_Sym *symbols = pointerTo<Elf64_Sym>(valueOf(DT_SYMTAB));
  const char *names = pointerTo<char>(valueOf(DT_STRTAB));
  for (const Elf64_Rela &call : std::span(pointerTo<Elf64_Rela>(valueOf(DT_JMPREL)),
                                          valueOf(DT_PLTRELSZ) / sizeof(Elf64_Rela))) {
    void *&slot = *pointerTo<void *>(info.dlpi_addr + call.r_offset);
    const Elf64_Sym &symbol = symbols[ELF64_R_SYM(call.r_info)];
    if (ELF64_R_TYPE(call.r_info) != lazyCallRelocation || !span().holds(addressOf(slot)) ||
        spanOfType(PT_GNU_RELRO).holds(addressOf(&slot)))
      continue;
    if (void *function = dlsym(RTLD_DEFAULT, names + symbol.st_name))
      slot = function;
  }
}

bool anyLibraryWasUnloaded() {
  static std::uint64_t unloads;
  return dl_iterate_phdr(
             [](dl_phdr_info *info, std::size_t, void *) {
               return std::exchange(unloads, info->dlpi_subs) != info->dlpi_subs ? 1 : -1;
             },
             nullptr) == 1;
}

} // namespace parloom::speculate::foreign
