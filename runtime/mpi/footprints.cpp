#include "runtime/mpi/footprints.h"

namespace parloom::mpi {
namespace {

const Arrays *currentArrays;
std::vector<Touch> *currentTouches;

void addBox(int array, const void *address, const long *box, bool writes) {
  const Shape &shape = currentArrays->shapes[array];
  for (int dimension = 0; dimension < shape.dimensions; ++dimension)
    if (box[2 * dimension] > box[2 * dimension + 1])
      return;
  currentArrays->forEachPart(
      shape, reinterpret_cast<Address>(address), box,
      [&](const Stripes &bytes) { currentTouches->push_back({array, bytes, writes}); });
}

} // namespace

std::vector<Touch> touchesOf(FootprintFunction function, const void *variables,
                             const parloom_task &task, const Arrays &arrays) {
  std::vector<Touch> touches;
  currentArrays = &arrays;
  currentTouches = &touches;
  if (task.lo <= task.hi)
    function(variables, &task);
  return touches;
}

} // namespace parloom::mpi

using namespace parloom::mpi;

void parloom_mpi_reads(int array, const void *address, const long *box) {
  addBox(array, address, box, false);
}

void parloom_mpi_writes(int array, const void *address, const long *box) {
  addBox(array, address, box, true);
}

void parloom_mpi_reads_scalar(size_t offset, size_t size) {
  currentTouches->push_back({-1, {offset, size}, false});
}

void parloom_mpi_writes_scalar(size_t offset, size_t size) {
  currentTouches->push_back({-1, {offset, size}, true});
}
