#include "toolchain/nests/text/layout.h"

#include "toolchain/nests/text/source_text.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace parloom::nests {
namespace {

/// The runtime takes smaller addresses for offsets into the struct.
constexpr std::int64_t largestStruct = 4096;

} // namespace

std::vector<const Reduction *> replayedIn(const Phase &phase) {
  std::vector<const Reduction *> replayed;
  for (const Reduction &reduction : phase.reductions)
    if (reduction.way == Reduction::Way::Replay)
      replayed.push_back(&reduction);
  return replayed;
}

Layout::Layout(Nest &nest, const std::vector<Phase> &phases, std::string stem, TaskNames task)
    : nest(nest), phases(phases), stem(std::move(stem)), task(std::move(task)),
      copied(nest.readByCallees) {
  std::vector<bool> isInPhase(nest.uses.size());
  for (const Phase &phase : phases) {
    std::fill(isInPhase.begin() + static_cast<long>(phase.node->begin),
              isInPhase.begin() + static_cast<long>(phase.node->end), true);
    copied.insert(phase.inputs.begin(), phase.inputs.end());
    copied.insert(phase.carried.begin(), phase.carried.end());
    for (const auto &[variable, tasks] : phase.results)
      copied.insert(variable);
    for (const Reduction &reduction : phase.reductions)
      copied.insert(reduction.variable);
    if (phase.needsCounter)
      copied.insert(phase.node->counting->counter);
  }
  for (std::size_t position = 0; position < nest.uses.size(); ++position)
    if (!isInPhase[position] && nest.uses[position].variable != nullptr)
      copied.insert(nest.uses[position].variable);

  std::int64_t size = 0;
  for (const Variable &variable : nest.variables.all()) {
    const auto identifier = nest.ast.Idents.find(variable.name);
    if (identifier != nest.ast.Idents.end() && identifier->second->hadMacroDefinition())
      refuse("unsupported",
             fmt::format("uses '{}', which is also the name of a macro", variable.name), nullptr);
    if (!copied.contains(&variable))
      continue;
    fields.push_back(&variable);
    size +=
        64 + (variable.isAddress() ? 0 : nest.ast.getTypeSizeInChars(variable.type).getQuantity());
  }
  if (size > largestStruct - 64)
    refuse("too-complex", "uses too many variables, or too large a struct", nullptr);
}

std::string Layout::fresh(std::string name) const {
  while (
      !nest.variables.isFree(name) ||
      llvm::any_of(nest.variables.all(), [&](const Variable &each) { return each.field == name; }))
    name += '_';
  return name;
}

std::string Layout::global(const Phase &phase, const std::string &part) const {
  return global(
      fmt::format("phase{}{}{}", &phase - phases.data() + 1, part.empty() ? "" : "_", part));
}

std::string Layout::placeOf(const Stmt *statement) const {
  const PresumedLoc place = nest.ast.getSourceManager().getPresumedLoc(statement->getBeginLoc());
  return fmt::format("{}:{}", llvm::sys::path::filename(place.getFilename()).str(),
                     place.getLine());
}

std::vector<Layout::Extent> Layout::extentsOf(const Variable &variable) const {
  QualType inner = variable.element(nest.ast);
  const bool hasRows = inner->isPointerType();
  std::vector<Extent> extents;
  for (inner = hasRows ? inner->getPointeeType() : inner; inner->isArrayType();
       inner = nest.ast.getAsArrayType(inner)->getElementType()) {
    const ConstantArrayType *fixed = nest.ast.getAsConstantArrayType(inner);
    if (fixed == nullptr && (hasRows || variable.declaration != nullptr))
      refuse("unsupported",
             fmt::format("uses '{}', whose rows have a variable length", variable.path), nullptr);
    extents.push_back(fixed != nullptr ? Extent{std::to_string(fixed->getZExtSize()), ""}
                                       : Extent{"", fresh(fmt::format("{}_length{}", variable.field,
                                                                      extents.size() + 1))});
  }
  return extents;
}

void Layout::define(Code &code, const std::string &head, SetText &sets, const Code &body) const {
  Code declarations;
  sets.declare(declarations, copied);
  code.open(head);
  if ((declarations.text + body.text).find(v + "->") != std::string::npos)
    code.line("{} *const {} = ({} *){};", type, v, type, untyped);
  code.append(declarations);
  code.append(body);
  code.close();
  code.line("");
}

void Layout::defineStruct(Code &code) const {
  code.open(type);
  for (const Variable *variable : fields) {
    if (!variable->isAddress()) {
      code.line("{};", declarationOf(variable->type.getCanonicalType().getUnqualifiedType(),
                                     variable->field, nest.ast));
      continue;
    }
    code.line("void *{};", variable->field);
    for (const Extent &extent : extentsOf(*variable))
      if (!extent.field.empty())
        code.line("long {};", extent.field);
    if (variable->type->isArrayType())
      code.line("size_t {};", fresh(variable->field + "_size"));
  }
  if (fields.empty())
    code.line("char {};", fresh("unused"));
  code.close(";");
}

} // namespace parloom::nests
