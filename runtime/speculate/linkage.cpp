#include "runtime/speculate/linkage.h"

#include "runtime/abi.h"
#include "runtime/common/system_libraries.h"
#include "runtime/speculate/foreign/foreign.h"
#include "runtime/speculate/observer.h"

#include <algorithm>
#include <bit>
#include <dlfcn.h>

namespace parloom::speculate {
namespace {

abi::Image *images;
std::uint64_t generation = 1;
std::uint64_t resolvedGeneration;

/// An open-addressed table from a function's address to what tracked code calls for it.
std::span<abi::Export> targets;

abi::Export &entryFor(const void *function) {
  for (std::size_t at = (addressOf(function) * 0x9e3779b97f4a7c15) >> 32;; ++at) {
    abi::Export &entry = targets[at & (targets.size() - 1)];
    if (!entry.body || entry.body == function)
      return entry;
  }
}

/// A model describes the system's function, not another of the same name.
bool isSystemFunction(const abi::Import &import) {
  // No helper starts unless the heap's functions are the runtime's. A --wrap is not one of them.
  return heap::isHeapFunction(import.name) ? import.callee == dlsym(RTLD_DEFAULT, import.name)
                                           : isInSystemLibrary(import.callee);
}

const void *fileHolding(const void *address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
}

void resolve(abi::Import &import) {
  import.tracked = nullptr;
  import.owed = import.callee;
  if (!import.callee)
    return;
  abi::Export &entry = entryFor(import.callee);
  if (!entry.body) {
    void *standIn = (import.flags & abi::CallsDirectly) != 0 ? import.callee : import.model;
    if (!standIn || !isSystemFunction(import) || (import.model && !reportsHere(import.model))) {
      import.tracked = foreign::entranceTo(import.callee);
      return;
    }
    if ((import.flags & abi::IsEffect) != 0) {
      // Plain code reaches such a model only by a direct call, so tracked code may not do more.
      import.tracked = import.owed = standIn;
      return;
    }
    entry = {import.callee, standIn, nullptr, nullptr};
  }
  import.tracked = entry.clone;
  if ((import.flags & abi::WantsPredictor) != 0 && entry.predictor)
    import.tracked = entry.predictor;
  if ((import.flags & abi::WantsTails) != 0 && entry.tailed)
    import.tracked = entry.tailed;
}

bool makeTable() {
  std::size_t entries = 0;
  for (const abi::Image *image = images; image; image = image->next)
    entries +=
        (image->exportsEnd - image->exportsBegin) + (image->importsEnd - image->importsBegin);
  if (!targets.empty())
    munmap(targets.data(), targets.size_bytes());
  const std::size_t size = std::bit_ceil(2 * entries + 1);
  auto *table = static_cast<abi::Export *>(mapPages(size * sizeof(abi::Export)));
  targets = {table, table ? size : 0};
  return table != nullptr;
}

/// A shared library may have brought models that the executable lacks.
void forgetHooksIn(const abi::Image *image) {
  const void *file = fileHolding(image);
  // An executable is never unmapped, and its last destructors may still enter a region.
  if (file == fileHolding(static_cast<const void *>(&modelHooks)))
    return;
  for (ModelHooks **link = &modelHooks; *link;)
    if (fileHolding(*link) == file)
      *link = (*link)->next;
    else
      link = &(*link)->next;
}

} // namespace

bool reportsHere(const void *model) {
  const auto *tracker = reinterpret_cast<const void *>(noteRead);
  const void *file = fileHolding(model);
  for (const abi::Image *image = images; image; image = image->next)
    if (fileHolding(image) == file)
      return image->tracker == tracker;
  return file == fileHolding(tracker);
}

bool holdsTrackedCode(Span file) {
  for (const abi::Image *image = images; image; image = image->next)
    if (file.holds(addressOf(image)))
      return true;
  return false;
}

std::uint64_t resolveImports() {
  generation += foreign::anyLibraryWasUnloaded();
  if (resolvedGeneration == generation)
    return generation;
  if (!makeTable())
    return 0;
  foreign::forgetEntrances();
  for (const abi::Image *image = images; image; image = image->next)
    for (const abi::Export &entry : std::span(image->exportsBegin, image->exportsEnd))
      if (entry.body)
        entryFor(entry.body) = entry;
  for (const abi::Image *image = images; image; image = image->next)
    for (abi::Import &import : std::span(image->importsBegin, image->importsEnd))
      resolve(import);
  return resolvedGeneration = generation;
}

void *knownVersionOf(const void *function) {
  void *tracked = function ? entryFor(function).clone : nullptr;
  for (const ModelHooks *hooks = modelHooks; hooks && !tracked; hooks = hooks->next)
    if (hooks->modelOfPointer)
      tracked = hooks->modelOfPointer(function);
  return tracked;
}

void *trackedVersionOf(const void *function) {
  void *tracked = knownVersionOf(function);
  if (!tracked)
    tracked = foreign::entranceTo(function);
  if (!tracked)
    stop("calls untracked code through a pointer");
  return tracked;
}

PARLOOM_ENTRY void *__parloom_tracked(const void *function) { return trackedVersionOf(function); }

PARLOOM_ENTRY void *__parloom_tailed(const void *function) {
  void *tailed = function ? entryFor(function).tailed : nullptr;
  return tailed ? tailed : trackedVersionOf(function);
}

PARLOOM_ENTRY void __parloom_load_image(abi::Image *image) {
  for (const abi::Image *known = images; known; known = known->next)
    if (known == image)
      return;
  image->next = images;
  images = image;
  ++generation;
}

PARLOOM_ENTRY void __parloom_unload_image(abi::Image *image) {
  forgetHooksIn(image);
  for (abi::Image **link = &images; *link; link = &(*link)->next)
    if (*link == image) {
      *link = image->next;
      ++generation;
      return;
    }
}

} // namespace parloom::speculate
