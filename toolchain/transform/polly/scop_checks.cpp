#include "toolchain/transform/polly/scop_checks.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <polly/ScopInfo.h>
#include <polly/Support/GICHelper.h>
#include <polly/Support/ISLTools.h>

using namespace llvm;
using polly::MemoryAccess;
using polly::Scop;
using polly::ScopArrayInfo;
using polly::ScopStmt;

namespace parloom {
namespace {

/// Polly's own limits for its overlap checks.
constexpr std::size_t mostArrays = 20;
constexpr unsigned long mostOperations = 800'000;
/// Above every address, and far enough below 2^63 for sums and tile sizes.
constexpr long largestParameter = 1L << 48;

unsigned rankOf(const isl::set &set) { return unsignedFromIslSize(set.tuple_dim()); }

/// Polly rewrites a[i][-1] as a[i - 1][n - 1], where n is any parameter that the row length uses.
bool isPlainLength(const SCEV *length) {
  while (isa<SCEVSignExtendExpr, SCEVZeroExtendExpr>(length))
    length = cast<SCEVCastExpr>(length)->getOperand();
  return isa<SCEVConstant, SCEVUnknown>(length);
}

/// The first corner of the box around the elements, and the place just after its last corner.
Scop::MinMaxAccessTy cornersOf(const isl::set &elements) {
  const unsigned rank = rankOf(elements);
  const isl::id array = elements.get_tuple_id();
  const isl::set hull = elements.remove_divs().coalesce();
  isl::pw_multi_aff first;
  isl::pw_multi_aff last;
  for (unsigned axis = 0; axis < rank; ++axis) {
    const isl::pw_multi_aff least = hull.dim_min(axis).coalesce();
    const isl::pw_multi_aff most = hull.dim_max(axis).add_constant(axis + 1 == rank).coalesce();
    first = axis == 0 ? least : first.flat_range_product(least).coalesce();
    last = axis == 0 ? most : last.flat_range_product(most).coalesce();
  }
  return {first.set_range_tuple(array), last.set_range_tuple(array)};
}

bool isBoxFromZero(const isl::set &domain) {
  isl::set box = isl::set::universe(domain.get_space());
  for (unsigned axis = 0; axis < rankOf(domain); ++axis) {
    const isl::pw_aff position =
        isl::pw_aff::var_on_domain(isl::local_space(domain.get_space()), isl::dim::set, axis);
    box = box.lower_bound_si(isl::dim::set, axis, 0)
              .intersect(position.le_set(domain.dim_max(axis).insert_domain(domain.get_space())));
  }
  return box.is_subset(domain).is_true();
}

bool writesOnlyOwnElement(ScopStmt &statement) {
  const auto writes = to_vector(make_filter_range(statement, std::mem_fn(&MemoryAccess::isWrite)));
  if (writes.size() != 1)
    return false;
  const auto elementsOf = [&](const MemoryAccess *access) {
    return access->getLatestAccessRelation().intersect_domain(statement.getDomain());
  };
  return all_of(statement, [&](const MemoryAccess *access) {
    return access->getLatestScopArrayInfo() != writes[0]->getLatestScopArrayInfo() ||
           elementsOf(access).is_equal(elementsOf(writes[0])).is_true();
  });
}

/// Polly looks for a matrix that is written and read, and two more that are read.
bool resemblesProduct(ScopStmt &statement) {
  return statement.getNumIterators() >= 3 &&
         count_if(statement, [](const MemoryAccess *access) {
           return access->isLatestArrayKind() &&
                  access->getLatestScopArrayInfo()->getNumberOfDimensions() == 2;
         }) >= 4;
}

} // namespace

bool hasExactAccesses(Scop &scop) {
  for (const ScopArrayInfo *array : scop.arrays())
    for (unsigned axis = 1; axis < array->getNumberOfDimensions(); ++axis)
      if (!isPlainLength(array->getDimensionSize(axis)))
        return false;
  return all_of(scop, [](ScopStmt &statement) {
    return all_of(statement, std::mem_fn(&MemoryAccess::isAffine));
  });
}

// Polly's own checks have gaps. They cover one access for each address value, leave out pairs once
// two accesses exclude each other, and trust alias analysis, which speaks of a single iteration.
bool addOverlapChecks(Scop &scop) {
  const polly::IslMaxOperationsGuard quota(scop.getIslCtx().get(), mostOperations);
  struct Footprint {
    isl::set elements;
    bool isWritten = false;
  };
  MapVector<const ScopArrayInfo *, Footprint> footprints;
  for (ScopStmt &statement : scop)
    for (const MemoryAccess *access : statement) {
      if (!access->isArrayKind())
        continue;
      const isl::set elements =
          access->getAccessRelation().intersect_domain(statement.getDomain()).range();
      const auto [entry, isNew] = footprints.insert({access->getScopArrayInfo(), {elements}});
      if (!isNew)
        entry->second.elements = entry->second.elements.unite(elements);
      entry->second.isWritten |= access->isWrite();
    }
  if (quota.hasQuotaExceeded() || footprints.size() > mostArrays)
    return false;
  if (footprints.size() < 2)
    return true;

  Scop::MinMaxVectorTy written;
  Scop::MinMaxVectorTy onlyRead;
  for (const auto &[array, footprint] : footprints) {
    const isl::set elements = footprint.elements.intersect_params(scop.getContext());
    if (!elements.is_bounded().is_true())
      return false;
    const Scop::MinMaxAccessTy corners = cornersOf(elements);
    if (corners.first.is_null() || corners.second.is_null())
      return false;
    (footprint.isWritten ? written : onlyRead).push_back(corners);
  }
  scop.addAliasGroup(written, onlyRead);
  return !quota.hasQuotaExceeded();
}

void addParameterChecks(Scop &scop) {
  isl::set moderate = isl::set::universe(scop.getParamSpace());
  const unsigned count = unsignedFromIslSize(moderate.dim(isl::dim::param));
  for (unsigned parameter = 0; parameter < count; ++parameter)
    moderate = moderate.lower_bound_val(isl::dim::param, parameter, -largestParameter)
                   .upper_bound_val(isl::dim::param, parameter, largestParameter);
  scop.addAssumption(polly::WRAPPING, moderate, {}, polly::AS_ASSUMPTION, nullptr);
}

// Polly packs the part of the second factor that row 0 uses, and asks for no more than a sum over
// k.
bool mayPackProducts(Scop &scop) {
  return all_of(scop, [](ScopStmt &statement) {
    return !resemblesProduct(statement) ||
           (statement.getNumIterators() == 3 && writesOnlyOwnElement(statement) &&
            isBoxFromZero(statement.getDomain()));
  });
}

} // namespace parloom
