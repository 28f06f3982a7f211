#include "runtime/mpi/images.h"

#include <gnu/libc-version.h>
#include <link.h>

#include <string_view>

namespace parloom::mpi {
namespace {

struct Image {
  Address base;
  Span span;
};

std::vector<Image> &images() {
  static auto *all = new std::vector<Image>;
  return *all;
}

} // namespace

Digest surveyImages() {
  Digest digest = std::hash<std::string_view>()(gnu_get_libc_version());
  digest = mix(digest, __builtin_cpu_supports("fma") + 2 * __builtin_cpu_supports("avx2") +
                           4 * __builtin_cpu_supports("fma4"));
  const auto note = [](dl_phdr_info *file, std::size_t, void *data) {
    Digest &digest = *static_cast<Digest *>(data);
    Image image{file->dlpi_addr, {}};
    for (int at = 0; at < file->dlpi_phnum; ++at) {
      const auto &header = file->dlpi_phdr[at];
      const Address begin = file->dlpi_addr + header.p_vaddr;
      if (header.p_type == PT_LOAD)
        image.span = image.span.hullWith({begin, begin + header.p_memsz});
      // The build id. That of the kernel's own library does not matter.
      if (header.p_type == PT_NOTE && !std::string_view(file->dlpi_name).starts_with("linux-"))
        digest = mix(digest, std::hash<std::string_view>()(
                                 {reinterpret_cast<const char *>(begin), header.p_memsz}));
    }
    images().push_back(image);
    return 0;
  };
  dl_iterate_phdr(note, &digest);
  return digest;
}

ImagePlace placeOf(const void *pointer) {
  const Span byte = spanOf(pointer, 1);
  for (std::size_t at = 0; at < images().size(); ++at)
    if (!byte.within(images()[at].span).isEmpty())
      return {static_cast<int>(at), byte.begin - images()[at].base};
  return {};
}

void *pointerTo(ImagePlace place) {
  return reinterpret_cast<void *>(images()[place.image].base + place.offset);
}

} // namespace parloom::mpi
