// The arrays of one entry of a nest: where their elements lie on rank 0.
#pragma once

#include "runtime/mpi/job.h"

#include <array>

namespace parloom::mpi {

inline constexpr int mostDimensions = 8;

/// Equal runs of bytes at equal distances.
struct Stripes {
  Address begin = 0;
  std::size_t width = 0;
  std::size_t stride = 0;
  std::size_t count = 1;

  [[nodiscard]] Span run(std::size_t at) const {
    return {begin + at * stride, begin + at * stride + width};
  }
  [[nodiscard]] Span hull() const { return {begin, run(count - 1).end}; }
};

struct Shape {
  int group = -1;
  int flags = 0;
  /// At the entry. Another array of the group may have it later.
  Address address = 0;
  std::size_t objectSize = 0;
  std::size_t elementSize = 0;
  int dimensions = 0;
  std::array<long, mostDimensions> strides{};
  /// The lowest and highest subscripts of the whole nest, as in a box.
  std::array<long, 2 * mostDimensions> bounds{};

  [[nodiscard]] bool hasRows() const { return (flags & PARLOOM_ROWS) != 0; }
};

struct Table {
  int group = 0;
  Address address = 0;
  long firstRow = 0;
  long lastRow = 0;
  std::vector<Address> rows = {};
};

struct Arrays {
  /// By the array's number. One that this entry does not touch has no group.
  std::vector<Shape> shapes;
  std::vector<Table> tables;

  /// The table must exist.
  [[nodiscard]] const Table &tableAt(Address address) const {
    return *std::ranges::find(tables, address, &Table::address);
  }

  /// Calls `visit(stripes)` for the parts of a box of subscripts.
  template <typename Visit>
  void forEachPart(const Shape &shape, Address address, const long *box, Visit visit) const {
    if (!shape.hasRows())
      return walk(shape, address, box, 0, visit);
    const Table &table = tableAt(address);
    for (long row = box[0]; row <= box[1]; ++row)
      walk(shape, table.rows[row - table.firstRow], box, 1, visit);
  }

private:
  template <typename Visit>
  static void walk(const Shape &shape, Address address, const long *box, int dimension,
                   Visit &visit) {
    Stripes stripes{address, shape.elementSize};
    for (int inner = shape.dimensions - 1; inner >= dimension; --inner) {
      const auto stride = static_cast<std::size_t>(shape.strides[inner]);
      const std::size_t count = box[2 * inner + 1] - box[2 * inner] + 1;
      stripes.begin += box[2 * inner] * stride;
      if (count == 1)
        continue;
      if (stripes.count == 1 && stride == stripes.width) {
        stripes.width *= count;
      } else if (stripes.count == 1) {
        stripes.stride = stride;
        stripes.count = count;
      } else {
        for (long at = box[2 * dimension]; at <= box[2 * dimension + 1]; ++at)
          walk(shape, address + at * shape.strides[dimension], box, dimension + 1, visit);
        return;
      }
    }
    visit(stripes);
  }
};

} // namespace parloom::mpi
