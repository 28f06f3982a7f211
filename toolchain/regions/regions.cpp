// Names use only what full debug information and bare location tracking have in common:
// which function a location belongs to, its line and its column.
#include "toolchain/regions/regions.h"

#include "feedback/formats/unit_name.h"
#include "toolchain/ir/symbols.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;
namespace fs = std::filesystem;

namespace parloom {
namespace {

std::pair<unsigned, unsigned> positionOf(const DILocation &location) {
  return {location.getLine(), location.getColumn()};
}

/// The loop's keyword, or for a loop without one (goto, lost metadata) its back edge.
DebugLoc locationOf(const Loop &loop) {
  SmallVector<BasicBlock *> latches;
  loop.getLoopLatches(latches);
  for (const BasicBlock *latch : latches)
    if (const MDNode *id = latch->getTerminator()->getMetadata(LLVMContext::MD_loop))
      for (const MDOperand &operand : id->operands())
        if (auto *start = dyn_cast_or_null<DILocation>(operand.get()))
          return start;
  const auto hasLine = [](const DebugLoc &location) { return location && location.getLine() != 0; };
  if (const DebugLoc &back = latches.front()->getTerminator()->getDebugLoc(); hasLine(back))
    return back;
  // Merged back edges have no line.
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (hasLine(instruction.getDebugLoc()))
        return instruction.getDebugLoc();
  return {};
}

LoopInfo loopsOf(const Function &function) {
  // The analysis changes nothing, but has no const interface.
  return LoopInfo(DominatorTree(const_cast<Function &>(function)));
}

} // namespace

bool isCallRegion(const CallBase &call) {
  return !call.isInlineAsm() && call.getIntrinsicID() == Intrinsic::not_intrinsic;
}

RegionNames::RegionNames(const Module &module, fs::path root, const fs::path &generated)
    : root(std::move(root)) {
  this->root = resolved(this->root);
  unitFile = unitNameOf(module.getSourceFileName(), this->root, generated);
  for (const Function &function : module) {
    const DISubprogram *subprogram = function.getSubprogram();
    if (function.isDeclaration() || subprogram == nullptr)
      continue;
    sources.emplace(subprogram, number(function));
    originals.try_emplace({subprogram->getFile(), subprogram->getLine()}, subprogram);
  }
}

RegionNames::SourceFunction RegionNames::number(const Function &function) {
  SourceFunction source;
  source.symbol = symbolOf(function);

  // Clang lays blocks out in source order.
  const LoopInfo loops = loopsOf(function);
  unsigned ordinal = 0;
  for (const BasicBlock &block : function) {
    if (!loops.isLoopHeader(&block))
      continue;
    ++ordinal;
    // Rotation makes the header's test the back edge, by which a loop without metadata is known.
    for (const DebugLoc &location :
         {locationOf(*loops.getLoopFor(&block)), block.getTerminator()->getDebugLoc()})
      if (location)
        source.loops.try_emplace(positionOf(*location), ordinal);
  }

  for (const Instruction &instruction : instructions(function)) {
    const auto *call = dyn_cast<CallBase>(&instruction);
    if (call != nullptr && isCallRegion(*call) && call->getDebugLoc())
      source.calls.try_emplace(positionOf(*call->getDebugLoc()), source.calls.size() + 1);
  }
  return source;
}

std::string RegionNames::keyOf(const Function &function) const {
  const std::string symbol = symbolOf(function);
  return function.isStrongDefinitionForLinker() ? unitFile + ":" + symbol : symbol;
}

const RegionNames::SourceFunction *RegionNames::sourceOf(const DILocation &location) const {
  const DISubprogram *subprogram = location.getScope()->getSubprogram();
  if (const auto source = sources.find(subprogram); source != sources.end())
    return &source->second;
  const auto original = originals.find({subprogram->getFile(), subprogram->getLine()});
  return original == originals.end() ? nullptr : &sources.at(original->second);
}

std::string RegionNames::placeOf(const Region &region) const {
  const std::string mark = region.header != nullptr ? "#" : "@";
  const SourceFunction *source = region.location ? sourceOf(*region.location) : nullptr;
  if (source == nullptr)
    return mark + "0";
  const Ordinals &ordinals = region.header != nullptr ? source->loops : source->calls;
  const auto found = ordinals.find(positionOf(*region.location));
  const std::string inlined = region.location.getInlinedAt() != nullptr ? "/" + source->symbol : "";
  return inlined + mark + std::to_string(found == ordinals.end() ? 0 : found->second);
}

std::vector<Region> RegionNames::regionsOf(Function &function) const {
  // No source can have a name with a dot.
  if (function.isDeclaration() || function.getName().starts_with("parloom."))
    return {};
  std::vector<Region> regions;
  const LoopInfo loops = loopsOf(function);
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    if (loops.isLoopHeader(block))
      regions.push_back({"", block, nullptr, locationOf(*loops.getLoopFor(block))});
    for (Instruction &instruction : *block)
      if (auto *call = dyn_cast<CallBase>(&instruction); call != nullptr && isCallRegion(*call))
        regions.push_back({"", nullptr, call, call->getDebugLoc()});
  }

  const std::string key = keyOf(function);
  StringMap<unsigned> copies;
  for (Region &region : regions) {
    const std::string place = placeOf(region);
    const unsigned copy = ++copies[place];
    region.name = key + place + (copy > 1 ? "~" + std::to_string(copy) : "");
  }
  return regions;
}

std::string RegionNames::fileOf(const DILocation &location) const {
  const auto [entry, isNew] = files.try_emplace(location.getFile());
  if (isNew) {
    const fs::path file =
        resolved(fs::path(location.getDirectory().str()) / location.getFilename().str());
    const fs::path relative = file.lexically_relative(root);
    const bool inside = !relative.empty() && *relative.begin() != "..";
    entry->second = inside || relative == unitFile ? relative.string() : file.string();
  }
  return entry->second;
}

} // namespace parloom
