// Tries each condition with the cheapest tests first, and reads memory only if those fail.
// docs/guards.md lists the tests.
#include "runtime/threads/guard/guard.h"

#include "runtime/threads/guard/access_pair.h"
#include "runtime/threads/guard/linked_callees.h"
#include "runtime/threads/guard/pages.h"

#include <new>

namespace parloom::threads {

using namespace guard;

struct GuardMemory {
  Entry entry;
  Formulas blind{entry, false};
  Formulas inspecting{entry, true};
  LinkedCallees callees;

  /// The last verdict, unless it depended on memory. Its parameters follow this object.
  bool hasVerdict = false;
  std::int64_t verdict = 0;

  Int *verdictParameters() { return reinterpret_cast<Int *>(this + 1); }
};

namespace {

bool areApart(GuardMemory &memory, const abi::Condition &condition) {
  const bool sparesOwnIteration = condition.kind == abi::Condition::Independent;
  if (sparesOwnIteration && memory.entry.trips < 2)
    return true;
  AccessPair blind(memory.blind, condition.first, condition.second, sparesOwnIteration);
  if (!blind.needsInspection())
    return blind.areApartByFormulas(Effort::Thorough) || blind.areApartBySpans();
  if (blind.areApartByFormulas(Effort::Quick))
    return true;
  if (!memory.inspecting.prepare())
    return false;
  AccessPair pair(memory.inspecting, condition.first, condition.second, sparesOwnIteration);
  return pair.areApartByFormulas(Effort::Quick) || pair.areApartByTable() ||
         pair.areApartBySpans() || pair.areApartByFormulas(Effort::Thorough);
}

/// Whether `accepts` takes every range in some cover of the bytes of an access.
template <typename Test> bool isCoveredBy(GuardMemory &memory, std::uint64_t access, Test accepts) {
  const auto acceptsHull = [&](const Bytes &bytes) {
    return bytes.isDead || (bytes.hull.isBounded() && accepts(bytes.hull));
  };
  const Bytes &blind = memory.blind.bytesOf(access);
  if (acceptsHull(blind))
    return true;
  Formulas &formulas = blind.needsInspection ? memory.inspecting : memory.blind;
  if (blind.isLinear && !blind.needsInspection)
    return false;
  if (!formulas.prepare())
    return false;
  Bytes &bytes = formulas.bytesOf(access);
  if (acceptsHull(bytes))
    return true;
  const Spans &spans = listBytes(formulas, bytes);
  return spans.isKnown &&
         std::ranges::all_of(spans, [&](Interval span) { return accepts({span.low, span.high}); });
}

bool isInside(GuardMemory &memory, std::uint64_t inner, std::uint64_t outer) {
  const Bytes &room = memory.blind.bytesOf(outer);
  const bool isFixed =
      !room.isDead && room.isLinear && room.form.isConstant() && room.hull.isBounded();
  return isCoveredBy(memory, inner, [&](Range bytes) {
    return isFixed && room.hull.low <= bytes.low && bytes.high <= room.hull.high;
  });
}

bool sparesCallees(GuardMemory &memory, std::uint64_t access) {
  if (!memory.callees.match(memory.entry.loop->callees))
    return false;
  const auto summaries = memory.callees.summaries();
  if (std::ranges::all_of(summaries, [](auto *summary) { return summary->reads.count == 0; }))
    return true;
  return isCoveredBy(memory, access, [&](Range bytes) {
    for (const abi::Summary *summary : summaries)
      for (const abi::Extent &read : summary->reads) {
        const auto begin = reinterpret_cast<Int>(read.begin);
        if ((bytes.low <= begin && begin <= bytes.high) || distance(begin, bytes.low) < read.size)
          return false;
      }
    return true;
  });
}

bool holds(GuardMemory &memory, const abi::Condition &condition) {
  switch (condition.kind) {
  case abi::Condition::Independent:
  case abi::Condition::Apart:
    return areApart(memory, condition);
  case abi::Condition::Inside:
    return isInside(memory, condition.first, condition.second);
  case abi::Condition::Holds:
    return memory.entry.parameters[condition.first] != 0;
  case abi::Condition::CalleesMatch:
    return memory.callees.match(memory.entry.loop->callees);
  case abi::Condition::SparesCallees:
    return sparesCallees(memory, condition.first);
  default:
    return false;
  }
}

} // namespace

std::int64_t findFailedCondition(const abi::Loop &loop, std::uint64_t trips,
                                 const std::int64_t *parameters, GuardMemory *&memory) {
  if (loop.conditions.count == 0)
    return allConditionsHold;
  if (!memory)
    if (void *place = pages::allocate(sizeof(GuardMemory) + loop.parameterCount * sizeof(Int)))
      memory = new (place) GuardMemory;
  if (!memory || trips > INT64_MAX)
    return 0;

  Entry &entry = memory->entry;
  if (memory->hasVerdict && entry.trips == static_cast<Int>(trips) &&
      std::equal(parameters, parameters + loop.parameterCount, memory->verdictParameters()))
    return memory->verdict;
  memory->hasVerdict = false;
  entry.loop = &loop, entry.trips = static_cast<Int>(trips), entry.parameters = parameters;
  ++entry.number;
  entry.inspector.beginEntry();
  if (!memory->blind.prepare())
    return 0;

  const abi::Condition *failed = std::ranges::find_if_not(
      loop.conditions, [&](const abi::Condition &condition) { return holds(*memory, condition); });
  entry.scratch.release();
  memory->verdict =
      failed == loop.conditions.end() ? allConditionsHold : failed - loop.conditions.first;
  memory->hasVerdict = !entry.inspector.wasConsulted();
  std::copy_n(parameters, loop.parameterCount, memory->verdictParameters());
  return memory->verdict;
}

void freeGuardMemory(GuardMemory *memory) {
  if (memory)
    memory->~GuardMemory();
  pages::release(memory);
}

} // namespace parloom::threads
