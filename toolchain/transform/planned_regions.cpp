#include "toolchain/transform/planned_regions.h"

#include "toolchain/ir/clones.h"
#include "toolchain/ir/symbols.h"

using namespace llvm;

namespace parloom {
namespace {

/// Those of the members that exist, in program order.
SmallVector<const Region *> membersOf(const Region &first, const PlannedRegion &planned,
                                      ArrayRef<Region> regions) {
  SmallVector<const Region *> members;
  for (const Region &region : regions)
    if (&region == &first || is_contained(planned.siblings, region.name))
      members.push_back(&region);
  return members;
}

void addHost(PlannedRegions &found, Function &function, ArrayRef<Region> regions,
             const Plan &plan) {
  std::vector<std::pair<std::string, SmallVector<const Region *>>> planned;
  for (const Region &region : regions)
    for (const std::string &name : {region.name, region.name + siblingsMark})
      if (const auto entry = plan.regions.find(name); entry != plan.regions.end())
        planned.emplace_back(name, membersOf(region, entry->second, regions));
  if (function.isDeclarationForLinker() || planned.empty())
    return;
  if (const StringRef obstacle = obstacleIn(function); !obstacle.empty()) {
    for (const std::string &name : make_first_range(planned))
      found.refusals[name] = obstacle.str() + " " + readableName(function);
    return;
  }

  addPreheaders(function);
  std::vector<std::pair<std::string, Checkpoints>> placed;
  for (const auto &[name, members] : planned) {
    if (auto checkpoints = placeCheckpoints(members))
      placed.emplace_back(name, std::move(*checkpoints));
    else
      found.refusals[name] = toString(checkpoints.takeError());
  }
  Host host{&function, {}, {}};
  for (const auto &[name, checkpoints] : placed) {
    if (auto shape = findShape(checkpoints)) {
      host.names.push_back(name);
      host.regions.push_back({*shape, buildStep(*shape)});
    } else {
      found.refusals[name] = toString(shape.takeError());
    }
  }
  if (!host.regions.empty())
    found.hosts.push_back(std::move(host));
}

} // namespace

PlannedRegions buildSteps(const ModuleRegions &regions, const Plan &plan) {
  PlannedRegions found;
  for (const auto &[function, own] : regions)
    addHost(found, *function, own, plan);
  return found;
}

} // namespace parloom
