#include "runtime/mpi/admission.h"

#include "runtime/common/accessible.h"
#include "runtime/mpi/footprints.h"
#include "runtime/mpi/mappings.h"
#include "runtime/mpi/protection.h"
#include "runtime/mpi/simulation.h"
#include "runtime/mpi/x86_64.h"

#include <cmath>

namespace parloom::mpi {
namespace {

Arrays *described;

/// The bytes that an array, or one of its rows, may have touched.
struct Claim {
  Span span;
  /// The same for one object as several arrays of a group see it.
  std::pair<std::size_t, long> object;
  int flags;
};

/// For tables and variables.
constexpr std::pair<std::size_t, long> noArray{-1, 0};

bool isArray(const Claim &claim) { return claim.object != noArray; }

/// Of the entry that was described last.
std::vector<Claim> &claims() {
  static auto *all = new std::vector<Claim>;
  return *all;
}

/// In doubles, which cannot overflow. Empty if two subscripts could mean one element.
Span offsetsOf(const Shape &shape) {
  double lowest = 0;
  auto size = static_cast<double>(shape.elementSize);
  for (int dimension = shape.dimensions - 1; dimension >= (shape.hasRows() ? 1 : 0); --dimension) {
    const auto stride = static_cast<double>(shape.strides[dimension]);
    const auto first = static_cast<double>(shape.bounds[2 * dimension]);
    const auto last = static_cast<double>(shape.bounds[2 * dimension + 1]);
    if (stride < (first == last ? 0 : size) || std::abs(first * stride) > cpu::endOfAddresses)
      return {};
    lowest += first * stride;
    size += (last - first) * stride;
  }
  const double narrowLimit = 0x1p31 * static_cast<double>(shape.elementSize);
  if (size > cpu::endOfAddresses ||
      ((shape.flags & PARLOOM_NARROW) != 0 && (lowest < 0 || lowest + size > narrowLimit)))
    return {};
  // Shifted, so that a negative offset gives a proper span too.
  const Address begin = 16 * cpu::endOfAddresses + static_cast<long>(lowest);
  return {begin, begin + static_cast<Address>(size)};
}

Span movedTo(Span offsets, Address address) {
  const Address shift = address - 16 * cpu::endOfAddresses;
  return {offsets.begin + shift, offsets.end + shift};
}

/// Tables that exchange their addresses get the same rows. A table is listed once.
const char *readTables(std::vector<Table> &tables) {
  std::vector<Table> merged;
  for (Table table : tables) {
    for (const Table &other : tables)
      if (other.group == table.group || other.address == table.address) {
        table.firstRow = std::min(table.firstRow, other.firstRow);
        table.lastRow = std::max(table.lastRow, other.lastRow);
      }
    if (table.firstRow > table.lastRow)
      continue;
    const Span span{table.address + table.firstRow * sizeof(Address),
                    table.address + (table.lastRow + 1) * sizeof(Address)};
    // Rows that another nest has written are still elsewhere.
    if (const Holders *holders = job().directory.uniformValue(span);
        holders == nullptr || !holders->include(0))
      return "a table of rows is itself distributed";
    openForNest(span);
    if (!isAccessible(span, false))
      return "a table of rows cannot be read";
    const auto *rows = static_cast<const Address *>(span.pointer());
    table.rows.assign(rows, rows + span.size() / sizeof(Address));
    claims().push_back({span, noArray, 0});
    if (const auto twin = std::ranges::find(merged, table.address, &Table::address);
        twin == merged.end())
      merged.push_back(std::move(table));
    else if (twin->rows != table.rows)
      return "two arrays share a table of rows";
  }
  tables = std::move(merged);
  return nullptr;
}

const char *claimArrays(const Arrays &arrays) {
  for (const Shape &shape : arrays.shapes) {
    if (shape.dimensions == 0 || shape.bounds[0] > shape.bounds[1])
      continue;
    const Span offsets = offsetsOf(shape);
    if (offsets.isEmpty())
      return "the subscripts of an array leave their rows";
    for (std::size_t object = 0; object < arrays.shapes.size(); ++object) {
      const Shape &member = arrays.shapes[object];
      if (member.group != shape.group)
        continue;
      if (shape.hasRows()) {
        const Table &table = arrays.tableAt(member.address);
        for (long row = shape.bounds[0]; row <= shape.bounds[1]; ++row)
          claims().push_back(
              {movedTo(offsets, table.rows[row - table.firstRow]), {object, row}, shape.flags});
        continue;
      }
      const Span span = movedTo(offsets, member.address);
      const bool staysInside =
          span.begin >= member.address && span.end <= member.address + member.objectSize;
      claims().push_back(
          {span, {object, 0}, staysInside ? shape.flags & PARLOOM_WRITTEN : shape.flags});
    }
  }
  return nullptr;
}

/// Sorts the claims.
bool writtenOnesOverlap(std::vector<Claim> &all) {
  std::ranges::sort(all, {}, &Claim::object);
  std::vector<Claim> objects;
  for (const Claim &claim : all)
    if (!objects.empty() && objects.back().object == claim.object && isArray(claim)) {
      objects.back().span = objects.back().span.hullWith(claim.span);
      objects.back().flags |= claim.flags;
    } else {
      objects.push_back(claim);
    }
  std::ranges::sort(objects, {}, &Claim::span);
  Address endOfAny = 0;
  Address endOfWritten = 0;
  for (const Claim &claim : objects) {
    const bool isWritten = (claim.flags & PARLOOM_WRITTEN) != 0;
    if (claim.span.begin < (isWritten ? endOfAny : endOfWritten))
      return true;
    endOfAny = std::max(endOfAny, claim.span.end);
    endOfWritten = std::max(endOfWritten, isWritten ? claim.span.end : 0);
  }
  return false;
}

Digest digestOf(const Entry &entry) {
  Digest digest = mix(entry.place.image, entry.place.offset);
  for (const Shape &shape : entry.arrays.shapes)
    for (const long stride : shape.strides)
      digest = mix(digest, stride);
  for (const Table &table : entry.arrays.tables) {
    digest = mix(mix(digest, table.address), table.firstRow);
    for (const Address row : table.rows)
      digest = mix(digest, row);
  }
  return digest;
}

} // namespace

const char *describeArrays(Entry &entry, std::span<const CopiedVariable> variables) {
  claims().clear();
  described = &entry.arrays;
  const auto &nest = *static_cast<const parloom_nest *>(pointerTo(entry.place));
  const char *obstacle = nest.admit(entry.variables.data());
  obstacle = obstacle != nullptr ? obstacle : readTables(entry.arrays.tables);
  obstacle = obstacle != nullptr ? obstacle : claimArrays(entry.arrays);
  if (obstacle != nullptr)
    return obstacle;
  for (const Claim &claim : claims())
    if (isArray(claim)) {
      if (claim.span.begin < endOfScalars || claim.span.isEmpty() ||
          claim.span.end > cpu::endOfAddresses ||
          ((claim.span.begin ^ claim.span.end) & cpu::mirrorBit) != 0)
        return "an array has an invalid address";
      entry.hulls.push_back(claim.span);
    }
  for (const CopiedVariable &variable : variables)
    claims().push_back({variable.span, noArray, variable.isWritten ? PARLOOM_WRITTEN : 0});
  if (writtenOnesOverlap(claims()))
    return "an array or variable that it writes overlaps another";
  joinNeighbours(entry.hulls);
  entry.digest = digestOf(entry);
  return nullptr;
}

const char *examineMemory(Entry &entry, bool mayLeaveData) {
  for (const Claim &claim : claims()) {
    if (!isArray(claim))
      continue;
    const Mapping mapping = worstMappingIn(claim.span);
    if (mapping == Mapping::Unreadable)
      return "the subscripts of an array may leave the program's memory";
    if (mapping != Mapping::Ordinary && (claim.flags & PARLOOM_WRITTEN) != 0)
      return "an array that it writes is shared with other processes, or read-only";
    entry.isDetached |= (claim.flags & PARLOOM_MAY_WRITE) != 0;
    if (mapping != Mapping::Ordinary || (claim.flags & PARLOOM_MAY_READ) != 0)
      entry.pinned.push_back(claim.span);
  }
  if (entry.isDetached || !mayLeaveData)
    entry.pinned = entry.hulls;
  return nullptr;
}

} // namespace parloom::mpi

using namespace parloom::mpi;

void parloom_mpi_array(int array, int group, const void *address, size_t object_size, int flags,
                       size_t element_size, int dimensions, const long *shape) {
  described->shapes.resize(std::max<std::size_t>(described->shapes.size(), array + 1));
  Shape &own = described->shapes[array];
  own = {group, flags, reinterpret_cast<Address>(address), object_size, element_size, dimensions};
  for (int dimension = 0; dimension < dimensions; ++dimension, shape += 3) {
    own.strides[dimension] = shape[0];
    own.bounds[2 * dimension] = shape[1];
    own.bounds[2 * dimension + 1] = shape[2];
  }
}

void parloom_mpi_table(int group, const void *address, long first_row, long last_row) {
  described->tables.push_back({group, reinterpret_cast<Address>(address), first_row, last_row});
}
