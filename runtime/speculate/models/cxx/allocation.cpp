// The forms of operator new and delete that the library defines in terms of others, which the
// program may have replaced.
#include "runtime/speculate/models/cxx/allocation.h"

#include "runtime/common/system_libraries.h"
#include "runtime/speculate/models/footprint.h"

#include <new>

namespace parloom::speculate::models {
namespace {

template <class Function> struct Operator {
  Function *linked;
  bool isReplaced = false;

  void inspect() { isReplaced = !isInSystemLibrary(reinterpret_cast<const void *>(linked)); }

  [[nodiscard]] Function *tracked() const {
    if (!isReplaced)
      return linked;
    return reinterpret_cast<Function *>(trackedVersionOf(reinterpret_cast<const void *>(linked)));
  }
};

Operator<void *(std::size_t)> newObject{::operator new };
Operator<void *(std::size_t)> newArray{::operator new[] };
Operator<void(void *)> deleteObject{::operator delete };
Operator<void(void *)> deleteArray{::operator delete[] };
Operator<void(void *, std::size_t)> deleteSized{::operator delete };
Operator<void(void *, std::align_val_t)> deleteAligned{::operator delete };
bool anyIsReplaced = false;

void inspectOperators() {
  static bool done = false;
  if (done)
    return;
  done = true;
  const auto inspect = [](auto &...operators) {
    (operators.inspect(), ...);
    anyIsReplaced = (operators.isReplaced || ...);
  };
  inspect(newObject, newArray, deleteObject, deleteArray, deleteSized, deleteAligned);
}

ModelHooks hooks{.beforeFork = inspectOperators};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

void requireLibraryAllocator() {
  if (anyIsReplaced)
    stop("has the C++ library call the program's own operator new");
}

char *allocateAsLibrary(std::size_t size) {
  requireLibraryAllocator();
  return static_cast<char *>(newObject.linked(size));
}

void freeAsLibrary(void *block) {
  requireLibraryAllocator();
  deleteObject.linked(block);
}

MODEL(void *, _Znam, std::size_t size) { return newObject.tracked()(size); }

/// The allocator of tracked code stops rather than fail.
MODEL(void *, _ZnwmRKSt9nothrow_t, std::size_t size) { return allocateAsLibrary(size); }
MODEL_ALIAS(_ZnamRKSt9nothrow_t, _ZnwmRKSt9nothrow_t);

MODEL(void, _ZdlPvm, void *block) { deleteObject.tracked()(block); }
MODEL_ALIAS(_ZdaPv, _ZdlPvm);

MODEL(void, _ZdaPvm, void *block) {
  (deleteArray.isReplaced ? deleteArray : deleteObject).tracked()(block);
}

MODEL(void, _ZdlPvmSt11align_val_t, void *block, std::size_t /*size*/, std::align_val_t alignment) {
  deleteAligned.tracked()(block, alignment);
}

} // namespace parloom::speculate::models
