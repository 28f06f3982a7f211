#include "toolchain/transform/loops/summary_marks.h"

#include "toolchain/analysis/fingerprint.h"
#include "toolchain/ir/symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr unsigned summaryFields = sizeof(abi::Summary) / sizeof(std::uint64_t);

GlobalVariable *constantData(Module &module, Constant *contents) {
  // For a read-only table in a fixed program, the linker would give a library's function the
  // address of its stub.
  const bool isConstant =
      module.getPICLevel() != PICLevel::NotPIC || !contents->needsDynamicRelocation();
  auto *data = new GlobalVariable(module, contents->getType(), isConstant,
                                  GlobalValue::PrivateLinkage, contents, "parloom.table");
  data->setAlignment(Align(alignof(void *)));
  return data;
}

Constant *textOf(Module &module, StringRef text) {
  return constantData(module, ConstantDataArray::getString(module.getContext(), text));
}

/// The runtime follows calls through Summary::callees instead.
std::string withoutCalls(StringRef effects) {
  std::string text;
  for (const StringRef line : split(effects.rtrim('\n'), '\n'))
    if (!line.starts_with(calleeLine))
      text += line.str() + "\n";
  return text;
}

GlobalVariable *addSummary(Module &module, SmallVector<Constant *> fields) {
  fields.resize(summaryFields, ConstantInt::get(Type::getInt64Ty(module.getContext()), 0));
  GlobalVariable *summary = constantData(module, ConstantStruct::getAnon(fields));
  appendToCompilerUsed(module, summary);
  return summary;
}

} // namespace

std::array<Constant *, 2> listOf(Module &module, ArrayRef<Constant *> fields, std::size_t count) {
  Constant *size = ConstantInt::get(Type::getInt64Ty(module.getContext()), count);
  return {count == 0 ? size : constantData(module, ConstantStruct::getAnon(fields)), size};
}

SummaryMarks::Mark &SummaryMarks::markOf(Function &function) {
  const auto [position, isNew] = positions.try_emplace(&function, marks.size());
  if (isNew)
    marks.push_back({&function, fingerprintOf(function), nullptr});
  return marks[position->second];
}

void SummaryMarks::summarizeListed(Module &module, const Summaries &listed, const Wording &wording,
                                   FunctionAnalysisManager &analyses) {
  IRBuilder<> builder(module.getContext());
  for (Function *function : to_vector(make_pointer_range(module))) {
    if (function->isDeclarationForLinker() || function->hasLocalLinkage() ||
        !listed.contains(symbolOf(*function)))
      continue;
    Mark &mark = markOf(*function);
    // The linker may drop any other kind of body, and a caller of one has a copy to look at.
    if (!function->isStrongDefinitionForLinker())
      continue;
    const FunctionSummary summary = summarize(*function, wording, analyses);
    if (!StringRef(summary.effects).starts_with(knownEffects))
      continue;
    SmallVector<Constant *> extents;
    for (GlobalVariable *global : summary.globals)
      extents.append({global, builder.getInt64(module.getDataLayout().getTypeAllocSize(
                                  global->getValueType()))});
    SmallVector<Constant *> fields{builder.getInt64(mark.fingerprint),
                                   textOf(module, withoutCalls(summary.effects))};
    append_range(fields, listOf(module, extents, summary.globals.size()));
    append_range(fields, listCallees(module, summary.assumptions, nullptr));
    mark.summary = addSummary(module, fields);
  }
}

std::array<Constant *, 2> SummaryMarks::listCallees(Module &module, const Assumptions &assumptions,
                                                    const Summaries *assumed) {
  IRBuilder<> builder(module.getContext());
  SmallVector<Constant *> fields;
  for (const auto &[callee, kind] : assumptions) {
    const bool isSummarized = kind == abi::Callee::Summarized;
    fields.append(
        {builder.getInt64(kind), callee,
         builder.getInt64(kind == abi::Callee::SameBody ? markOf(*callee).fingerprint : 0),
         textOf(module, isSummarized && assumed != nullptr ? assumed->at(symbolOf(*callee))
                                                           : knownEffects.str())});
  }
  return listOf(module, fields, assumptions.size());
}

void SummaryMarks::attach() {
  for (const Mark &mark : marks) {
    auto *body = cast_or_null<Function>(mark.body);
    if (body == nullptr || body->isDeclaration() || body->hasPrefixData() ||
        body->hasFnAttribute("patchable-function-prefix"))
      continue;
    IRBuilder<> builder(body->getContext());
    auto *summary = mark.summary != nullptr
                        ? cast<Constant>(mark.summary)
                        : addSummary(*body->getParent(), {builder.getInt64(mark.fingerprint)});
    Constant *distance =
        ConstantExpr::getSub(ConstantExpr::getPtrToInt(summary, builder.getInt64Ty()),
                             ConstantExpr::getPtrToInt(body, builder.getInt64Ty()));
    body->setPrefixData(ConstantStruct::getAnon(
        {builder.getInt64(abi::SummaryMark::expected),
         ConstantExpr::getTrunc(distance, builder.getInt32Ty()), builder.getInt32(0)}));
  }
}

} // namespace parloom
