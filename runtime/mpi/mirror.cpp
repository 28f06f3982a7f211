#include "runtime/mpi/mirror.h"

#include "runtime/mpi/job.h"
#include "runtime/mpi/x86_64.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#include <cerrno>

namespace parloom::mpi {
namespace {

/// Fewer and larger mappings are cheaper.
constexpr Address granule = 2 << 20;

Address flippedBit = 0;

SpanMap<bool> &reserved() {
  static auto *spans = new SpanMap<bool>;
  return *spans;
}

void *mirrorOf(Span span) { return reinterpret_cast<void *>(span.begin ^ cpu::mirrorBit); }

} // namespace

bool mirrorCollides() {
  constexpr Address near = Address{4} << 30;
  const Address program = getauxval(AT_PHDR) ^ cpu::mirrorBit;
  const Address libraries = getauxval(AT_BASE);
  return std::max(program, libraries) - std::min(program, libraries) < near;
}

void useMirror(bool use) { flippedBit = use ? cpu::mirrorBit : 0; }

void reserveMirror(Span span) {
  span = {span.begin & -granule, (span.end + granule - 1) & -granule};
  reserved().forEach(span, [](Span part, bool isReserved) {
    if (!isReserved && mmap(mirrorOf(part), part.size(), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
                            0) == MAP_FAILED)
      failJob("cannot reserve " + std::to_string(part.size() >> 20) +
              " MB of addresses for an array: " + std::strerror(errno));
  });
  reserved().assign(span, true);
}

void releaseMirror(Span span) {
  reserved().forEach(span.pagesInside(), [](Span part, bool isReserved) {
    if (isReserved)
      madvise(mirrorOf(part), part.size(), MADV_DONTNEED);
  });
}

char *localAddress(Address address) { return reinterpret_cast<char *>(address ^ flippedBit); }

Detachment::Detachment(std::vector<Span> given) : spans(std::move(given)) {
  useMirror(true);
  for (const Span span : spans) {
    reserveMirror(span);
    char *copy = localAddress(span.begin);
    std::memcpy(copy, span.pointer(), span.size());
    originals.insert(originals.end(), copy, copy + span.size());
  }
}

Detachment::~Detachment() {
  const char *original = originals.data();
  for (const Span span : spans) {
    const char *copy = localAddress(span.begin);
    // Volatile, lest the compiler store the unchanged bytes too.
    volatile char *real = static_cast<char *>(span.pointer());
    for (std::size_t at = 0; at < span.size(); ++at)
      if (copy[at] != original[at])
        real[at] = copy[at];
    original += span.size();
  }
  useMirror(false);
}

} // namespace parloom::mpi

void *parloom_mpi_local(const void *address) {
  return parloom::mpi::localAddress(reinterpret_cast<parloom::mpi::Address>(address));
}
