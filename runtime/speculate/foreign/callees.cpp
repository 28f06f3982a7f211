#include "runtime/speculate/foreign/callees.h"

#include "runtime/common/system_libraries.h"
#include "runtime/speculate/linkage.h"
#include "runtime/speculate/models/footprint.h"
#include "runtime/speculate/observer.h"

#include <dlfcn.h>

// A program links only the models that it calls. These bring in the files that libraries need most.
extern "C" {
void __parloom_model_memcpy();
void __parloom_model_strcpy();
void __parloom_model_strlen();
void __parloom_model_strtol();
void __parloom_model_frexp();
}

namespace parloom::speculate::foreign {
namespace {

[[gnu::used]] constexpr void (*linkedModels[])() = {__parloom_model_memcpy, __parloom_model_strcpy,
                                                    __parloom_model_strlen, __parloom_model_strtol,
                                                    __parloom_model_frexp};

constexpr char isDirect = 'd';
constexpr char isEffect = 'e';

/// Each entry is a letter for its kind and a name. One string needs no relocations.
constexpr char catalog[] =
#define PARLOOM_DIRECT(symbol) "d" #symbol "\0"
#define PARLOOM_MODEL(symbol) "m" #symbol "\0"
#define PARLOOM_EFFECT(symbol) "e" #symbol "\0"
#include "runtime/speculate/models/catalog.def"
    // The program has had the loader allocate all thread-local variables.
    PARLOOM_DIRECT(__tls_get_addr);

/// By name, since a function that the loader picked for this processor has no symbol of its own.
const char *catalogEntryOf(const void *function) {
  static Table<const char *> entries;
  static const char *next = catalog;
  for (; *next && !entries.contains(addressOf(function)); next += std::strlen(next) + 1)
    if (const void *address = dlsym(RTLD_DEFAULT, next + 1))
      entries[addressOf(address)] = next;
  return entries.contains(addressOf(function)) ? entries[addressOf(function)] : nullptr;
}

const void *linkedModelOf(const char *name) {
  constexpr std::string_view prefix = "__parloom_model_";
  char symbol[512] = {};
  std::memcpy(symbol, prefix.data(), prefix.size());
  std::strncpy(symbol + prefix.size(), name, sizeof symbol - prefix.size() - 1);
  const void *model = dlsym(RTLD_DEFAULT, symbol);
  return model && reportsHere(model) ? model : nullptr;
}

[[noreturn]] void stopAtUnknown(const void *function, const char *name) {
  Dl_info info{};
  if (!name && dladdr(function, &info) != 0)
    name = info.dli_sname;
  if (name)
    stopAt("calls a library that calls", name);
  stop("calls a library that calls an unknown function, or one that the loader has yet to bind");
}

const void *findStandIn(const void *function) {
  if (const void *known = knownVersionOf(function))
    return known;
  const KeepErrno keep;
  const InternalHeap internal;
  const char *entry = catalogEntryOf(function);
  if (!entry)
    stopAtUnknown(function, nullptr);
  const char *name = entry + 1;
  // If a record is undone, the library's plain code could not collect the effects owed to it.
  if (*entry == isEffect || !(heap::isHeapFunction(name) || isInSystemLibrary(function)))
    stopAtUnknown(function, name);
  const void *standIn = *entry == isDirect ? function : linkedModelOf(name);
  if (!standIn)
    stopAtUnknown(function, name);
  return standIn;
}

} // namespace

const void *standInFor(const void *function) {
  static Table<const void *> standIns;
  const void *&standIn = standIns[addressOf(function)];
  if (!standIn)
    standIn = findStandIn(function);
  return standIn;
}

} // namespace parloom::speculate::foreign
