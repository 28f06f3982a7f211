#include "toolchain/nests/planning/dependences.h"

#include "toolchain/nests/planning/boxes.h"

namespace parloom::nests {
namespace {

constexpr int largestSkew = 4;

isl::set tupleOf(const std::vector<isl::pw_aff> &values, const isl::set &domain) {
  isl_set *tuple = isl_set_from_params(domain.copy());
  for (const isl::pw_aff &value : values)
    tuple = isl_set_flat_product(tuple, isl_set_from_pw_aff(value.copy()));
  return isl::manage(tuple);
}

/// Turns the counters from parameters into the dimensions of a domain.
isl::map over(const std::vector<const Node *> &loops, const isl::set &values,
              const Algebra &algebra) {
  isl_map *map = isl_map_from_range(values.copy());
  unsigned dimension = 0;
  for (const Node *loop : loops) {
    const isl::id id = algebra.id(loop->counting->counter->field);
    const int position = isl_map_find_dim_by_id(map, isl_dim_param, id.get());
    map = position >= 0 ? isl_map_move_dims(map, isl_dim_in, dimension, isl_dim_param, position, 1)
                        : isl_map_add_dims(map, isl_dim_in, 1);
    ++dimension;
  }
  return isl::manage(map);
}

isl::set elementTupleOf(const Use &use, const Algebra &algebra) {
  std::vector<isl::pw_aff> indices = use.indices;
  if (!use.array->hasMembers() || use.loadsRow)
    return tupleOf(indices, use.domain);
  const isl::pw_aff byte = algebra.parameter("a byte");
  indices.back() = indices.back().add(byte);
  return tupleOf(indices, use.domain.intersect(byte.ge_set(algebra.constant(0)))
                              .intersect(byte.lt_set(algebra.constant(use.size))))
      .project_out_param(algebra.id("a byte"));
}

isl::pw_aff positionIn(const Node &loop, const Algebra &algebra) {
  return algebra.parameter(loop.counting->counter->field).scale(loop.counting->sign());
}

/// The pairs of instances whose first has the smaller value.
isl::union_map ascending(const isl::union_map &coordinate) {
  return isl::manage(isl_union_map_lex_lt_union_map(coordinate.copy(), coordinate.copy()));
}

} // namespace

isl::set elementsOf(const Use &use, const std::vector<const Node *> &loops,
                    const Algebra &algebra) {
  return over(loops, elementTupleOf(use, algebra), algebra).range();
}

isl::set allElementsOf(const Nest &nest, const Array &array, bool rows) {
  isl::set all;
  for (const Use &use : nest.uses)
    if (use.array == &array && use.loadsRow == rows) {
      const isl::set own = elementsOf(use, use.loops, nest.algebra);
      all = all.is_null() ? own : all.unite(own).coalesce();
    }
  return all;
}

Dependences::Dependences(Nest &nest, const Node &node, bool dealt, const TaskNames &names)
    : nest(nest), node(node), dealt(dealt), names(names),
      reads(isl::union_map::empty(node.context.ctx())), writes(reads), iterations(reads),
      flow(reads) {
  for (const Use &use : nest.usesIn(node))
    deepest = std::max(deepest, loopsOf(use).size());
  for (std::size_t position = node.begin; position < node.end; ++position) {
    const Use &use = nest.uses[position];
    if (use.touchesElements() && (!use.writes || !use.isCertainIn(node)))
      add(use, position, false);
    if (use.touchesElements() && use.writes)
      add(use, position, true);
  }
  isl::union_map schedule = flow;
  for (const Access &access : accesses) {
    (access.writes ? writes : reads) = (access.writes ? writes : reads).unite(access.elements);
    schedule = schedule.unite(access.schedule);
    iterations = iterations.unite(access.iteration);
  }
  flow = isl::union_access_info(reads)
             .set_must_source(writes)
             .set_schedule_map(schedule)
             .compute_flow()
             .must_dependence();
}

std::vector<const Node *> Dependences::loopsOf(const Use &use) const {
  std::vector<const Node *> loops;
  llvm::copy_if(use.loops, std::back_inserter(loops),
                [&](const Node *loop) { return loop->depth >= node.depth; });
  return loops;
}

isl::map Dependences::instancesTo(const Access &access, const isl::pw_aff &value) const {
  return over(loopsOf(*access.use), tupleOf({value}, access.use->domain), nest.algebra)
      .set_domain_tuple(access.elements.domain_tuple_id());
}

void Dependences::add(const Use &use, std::size_t position, bool isWrite) {
  const Algebra &algebra = nest.algebra;
  const std::vector<const Node *> loops = loopsOf(use);
  const isl::id id = algebra.id(fmt::format("access {}", accesses.size()));
  std::vector<isl::pw_aff> order;
  for (const Node *loop : loops)
    order.insert(order.end(), {algebra.constant(static_cast<std::int64_t>(2 * loop->repeatedFrom)),
                               positionIn(*loop, algebra)});
  order.push_back(algebra.constant(static_cast<std::int64_t>(2 * position) + (isWrite ? 1 : 0)));
  order.resize(2 * deepest + 1, algebra.constant(0));

  Access &access = accesses.emplace_back(Access{&use, isWrite, {}, {}, {}});
  access.elements = over(loops, elementTupleOf(use, algebra), algebra)
                        .set_domain_tuple(id)
                        .set_range_tuple(algebra.id(use.array->variable->field));
  access.schedule = over(loops, tupleOf(order, use.domain), algebra).set_domain_tuple(id);
  access.iteration = instancesTo(access, dealt ? positionIn(node, algebra) : algebra.constant(0));
}

std::optional<std::pair<const Use *, const Use *>> Dependences::carriedFlow() const {
  std::optional<std::pair<const Use *, const Use *>> found;
  const auto useOf = [&](const isl::id &id) {
    return llvm::find_if(accesses,
                         [&](const Access &access) {
                           return access.elements.domain_tuple_id().get() == id.get();
                         })
        ->use;
  };
  const isl::union_map carried = flow.intersect(ascending(iterations));
  if (holds(carried.is_empty()))
    return found;
  carried.foreach_map([&](const isl::map &map) {
    const std::pair uses(useOf(map.domain_tuple_id()), useOf(map.range_tuple_id()));
    if (map.is_empty().is_false() && (!found || uses < *found))
      found = uses;
    return isl::stat::ok();
  });
  return found;
}

bool Dependences::hasConflicts() const {
  const isl::union_map pairs = writes.apply_range(reads.unite(writes).reverse());
  return !holds(pairs.unite(pairs.reverse()).intersect(ascending(iterations)).is_empty());
}

isl::union_set Dependences::instancesIn(const isl::union_map &coordinate, const std::string &lo,
                                        const std::string &hi) const {
  const auto from = [&](const std::string &name, const char *relation) {
    return isl::set(node.context.ctx(), fmt::format("[bound] -> {{ [x] : x {} bound }}", relation))
        .set_dim_id(isl::dim::param, 0, nest.algebra.id(name));
  };
  return coordinate.intersect_range(isl::union_set(from(lo, ">=").intersect(from(hi, "<="))))
      .domain();
}

ElementSets Dependences::touchedBy(const isl::union_set &instances, bool ofWrites) const {
  ElementSets sets;
  for (const Array &array : nest.arrays) {
    std::vector<isl::set> parts;
    for (const Access &access : accesses) {
      if (access.use->array != &array || access.writes != ofWrites)
        continue;
      const isl::set own =
          instances.extract_set(access.elements.domain().align_params(instances.space()).space());
      const isl::set elements =
          own.apply(access.elements).reset_tuple_id().intersect_params(taskContext());
      if (!holds(elements.is_empty()))
        addPart(parts, elements.coalesce(), nest.algebra);
    }
    for (const isl::set &part : parts)
      sets.emplace_back(&array, part);
  }
  return sets;
}

Footprint Dependences::footprint() const {
  const isl::union_set task = instancesIn(iterations, names.lo, names.hi);
  const isl::union_set served = flow.intersect_domain(task).intersect_range(task).range();
  return {touchedBy(task.subtract(served), false), touchedBy(task, true)};
}

std::optional<Pipeline> Dependences::pipelineOver(const Node &inner) const {
  const Algebra &algebra = nest.algebra;
  const isl::union_map touches = reads.unite(writes);
  const isl::union_map pairs = writes.apply_range(touches.reverse());
  const isl::union_map forward = pairs.unite(pairs.reverse()).intersect(ascending(iterations));
  const isl::pw_aff start = inner.counting->first.scale(inner.counting->sign());
  for (int skew = 0; skew <= largestSkew; ++skew) {
    const isl::pw_aff shift = positionIn(node, algebra).scale(skew);
    isl::union_map tiles = isl::union_map::empty(flow.ctx());
    for (const Access &access : accesses) {
      const bool isInside = llvm::is_contained(access.use->loops, &inner);
      tiles = tiles.unite(
          instancesTo(access, (isInside ? positionIn(inner, algebra) : start).add(shift)));
    }
    if (!holds(forward.intersect(ascending(tiles).reverse()).is_empty()))
      continue;

    const isl::union_set task = instancesIn(iterations, names.lo, names.hi);
    const isl::union_set tile = task.intersect(instancesIn(tiles, names.tileLo, names.tileHi));
    const isl::union_map leaving = flow.subtract_range(task);
    const isl::union_map entering = flow.subtract_domain(task);
    // Also where a row has only the statements before the inner loop, or no accesses.
    const isl::pw_aff row = positionIn(node, algebra);
    const isl::set rows = inner.context.intersect(row.ge_set(algebra.parameter(names.lo)))
                              .intersect(row.le_set(algebra.parameter(names.hi)));
    const isl::pw_aff end = inner.counting->limit.scale(inner.counting->sign()).max(start);
    const isl::set range =
        over({&node}, tupleOf({start.add(shift)}, rows).unite(tupleOf({end.add(shift)}, rows)),
             algebra)
            .range();
    return Pipeline{&inner,
                    skew,
                    {},
                    range.coalesce(),
                    {touchedBy(entering.range().intersect(tile), false),
                     touchedBy(leaving.domain().intersect(tile), true)}};
  }
  return std::nullopt;
}

bool Dependences::staysInside(const Array &array, bool ofWrites) const {
  isl::set certain;
  isl::set doubtful;
  for (const Access &access : accesses) {
    isl::set &sum = access.use->isCertainIn(node) ? certain : doubtful;
    if (access.use->array != &array || (&sum == &doubtful && ofWrites && !access.writes))
      continue;
    isl::set elements = access.elements.range().reset_tuple_id();
    if (array.hasMembers())
      elements = elements.project_out(isl::dim::set, elements.tuple_dim().release() - 1, 1);
    sum = sum.is_null() ? elements : sum.unite(elements).coalesce();
  }
  if (doubtful.is_null() || certain.is_null())
    return doubtful.is_null();
  isl::map below = isl::map::lex_le(certain.space());
  if (array.hasRows)
    below = below.equate(isl::dim::in, 0, isl::dim::out, 0);
  return holds(doubtful.is_subset(certain.apply(below).intersect(certain.apply(below.reverse()))));
}

isl::set Dependences::tasksWith(const Use &use) const {
  const Algebra &algebra = nest.algebra;
  const isl::pw_aff position =
      dealt && !loopsOf(use).empty() ? positionIn(node, algebra) : algebra.parameter(names.lo);
  const isl::set inTask = use.domain.intersect(position.ge_set(algebra.parameter(names.lo)))
                              .intersect(position.le_set(algebra.parameter(names.hi)));
  return over(loopsOf(use), tupleOf({}, inTask), algebra).range().params();
}

isl::set Dependences::taskContext() const {
  const Algebra &algebra = nest.algebra;
  const isl::pw_aff lo = algebra.parameter(names.lo);
  const isl::pw_aff hi = algebra.parameter(names.hi);
  const int sign = dealt ? node.counting->sign() : 1;
  const isl::pw_aff first = dealt ? node.counting->first.scale(sign) : algebra.constant(0);
  const isl::pw_aff last = dealt ? node.counting->limit.scale(sign) : first;
  return node.context.intersect(first.le_set(lo))
      .intersect(lo.le_set(hi))
      .intersect(hi.le_set(last));
}

} // namespace parloom::nests
