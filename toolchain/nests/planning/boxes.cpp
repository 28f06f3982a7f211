#include "toolchain/nests/planning/boxes.h"

namespace parloom::nests {

bool isBox(const isl::set &elements, const Algebra &algebra) {
  const std::string name = "a subscript";
  const isl::pw_aff subscript = algebra.parameter(name);
  isl::set box = isl::manage(isl_set_from_params(elements.params().release()));
  for (int dimension = 0; dimension < isl_set_dim(elements.get(), isl_dim_set); ++dimension) {
    const isl::set range = isl::manage(isl_set_from_pw_aff(subscript.copy()))
                               .intersect_params(subscript.ge_set(elements.dim_min(dimension)))
                               .intersect_params(subscript.le_set(elements.dim_max(dimension)))
                               .project_out_param(algebra.id(name));
    box = isl::manage(isl_set_flat_product(box.release(), range.copy()));
  }
  return holds(box.is_subset(elements));
}

void addPart(std::vector<isl::set> &parts, isl::set added, const Algebra &algebra) {
  for (std::size_t at = 0; at < parts.size();) {
    if (holds(added.is_subset(parts[at])))
      return;
    const isl::set both = parts[at].unite(added).coalesce();
    const bool absorbs = holds(parts[at].is_subset(added));
    if (!absorbs && (isl_set_n_basic_set(both.get()) != 1 || !isBox(both, algebra))) {
      ++at;
      continue;
    }
    added = absorbs ? added : both;
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at));
    at = 0;
  }
  parts.push_back(added);
}

} // namespace parloom::nests
