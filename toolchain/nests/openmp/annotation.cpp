#include "toolchain/nests/openmp/annotation.h"

#include "toolchain/nests/model/rounding.h"
#include "toolchain/nests/openmp/pragma.h"
#include "toolchain/nests/planning/liveness.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>

#include <cstring>

using namespace clang;

namespace parloom::nests {
namespace {

constexpr std::size_t lineWidth = 96;

class Annotator {
public:
  Annotator(ASTContext &ast, const std::string &unit, std::set<unsigned> lines)
      : ast(ast), sources(ast.getSourceManager()),
        original(sources.getBufferData(sources.getMainFileID())),
        lineEnd(original.contains("\r\n") ? "\r\n" : "\n"), lines(std::move(lines)), rounding(ast) {
    survey.unit = unit;
  }

  NestSurvey run() && {
    for (const FunctionDecl *function : functionsOfMainFile(ast)) {
      visit(*function, function->getBody());
      if (function->isExternallyVisible())
        survey.callees.push_back({function->getNameAsString(), "was not examined", {}});
    }
    const bool marksLines = !insertions.empty() && usesLineNumbers();
    std::size_t copied = 0;
    for (const auto &[offset, text] : insertions) {
      survey.translation += original.slice(std::exchange(copied, offset), offset);
      survey.translation += text;
      if (marksLines)
        survey.translation += lineMarkAt(offset);
    }
    if (!insertions.empty())
      survey.translation += original.substr(copied);
    return std::move(survey);
  }

private:
  void visit(const FunctionDecl &function, const Stmt *statement) {
    if (statement == nullptr || isa<AttributedStmt>(statement))
      return;
    const unsigned line = sources.getExpansionLineNumber(statement->getBeginLoc());
    if (isLoop(statement) && lines.erase(line) != 0) {
      NestVerdict &verdict = survey.nests.emplace_back();
      verdict.file = survey.unit;
      verdict.line = line;
      withIsl(verdict, *statement, ast,
              [&](isl::ctx context) { annotate(function, *statement, context); });
      if (verdict.reasonId.empty())
        return;
    }
    for (const Stmt *child : statement->children())
      visit(function, child);
  }

  void annotate(const FunctionDecl &function, const Stmt &loop, isl::ctx context) {
    Nest nest(function, loop, context);
    readNest(nest, callees);
    shapeArrays(nest);
    const std::vector<Phase> phases =
        choosePhases(nest, Liveness(function), {"the lo", "the hi", "a lo", "a hi"});
    if (phases.size() != 1 || phases.front().node != &*nest.root ||
        phases.front().kind != Phase::Kind::Independent)
      refuse("dependence", "reuses an array or a value in a way that no clause expresses", &loop);
    rounding.check(nest, callees);
    const Directives directives = directivesFor(nest, phases.front());

    const std::size_t start = lineStartOf(loop);
    const std::size_t orderedStart =
        directives.ordered != nullptr ? lineStartOf(*directives.ordered) : 0;
    const std::string text = directiveText(directives, indentAt(start));
    if (text.find(apartName) != std::string::npos && !definesApart) {
      if (!nest.variables.isFree(apartName))
        refuse("openmp", fmt::format("needs the name {}, which its file uses", apartName), &loop);
      defineApartBefore(function);
    }
    llvm::append_range(survey.nests.back().externals, nest.libraryCalls);
    insertions.emplace(start, text);
    if (directives.ordered != nullptr)
      insertions.emplace(orderedStart, indentAt(orderedStart) + "#pragma omp ordered" + lineEnd);
  }

  [[nodiscard]] std::string indentAt(std::size_t start) const {
    return original.slice(start, original.find_first_not_of(" \t", start)).str();
  }

  [[nodiscard]] std::size_t lineStartOf(const Stmt &statement) const {
    const SourceLocation begin = statement.getBeginLoc();
    const std::size_t offset = sources.getFileOffset(sources.getExpansionLoc(begin));
    const std::size_t start = original.rfind('\n', offset) + 1;
    if (!begin.isFileID() || !sources.isWrittenInMainFile(begin) ||
        start + indentAt(start).size() != offset)
      refuse("openmp", "needs a directive before a statement that does not start its line",
             &statement);
    const StringRef before = original.take_front(start);
    if (before.rtrim().ends_with("\\"))
      refuse("openmp", "continues the line before it", &statement);
    // A comment or an #endif may stand between a pragma and its loop.
    for (StringRef rest = before.rtrim(); !rest.empty();) {
      const StringRef row = rest.substr(rest.rfind('\n') + 1);
      if (row.contains_insensitive("pragma"))
        refuse("openmp", "has a pragma already", &statement);
      if (row.ends_with(";") || row.ends_with("{") || row.ends_with("}"))
        break;
      rest = rest.drop_back(row.size()).rtrim();
    }
    return start;
  }

  /// That of a system header, as in assert, should name the line of the patched file.
  [[nodiscard]] bool usesLineNumbers() const {
    for (unsigned at = 0; at < sources.local_sloc_entry_size(); ++at) {
      const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(at);
      if (!entry.isExpansion() || entry.getExpansion().getExpansionLocStart().isInvalid())
        continue;
      const SourceLocation name =
          sources.getSpellingLoc(entry.getExpansion().getExpansionLocStart());
      if (!sources.isInSystemHeader(name) &&
          std::strncmp(sources.getCharacterData(name), "__LINE__", 8) == 0)
        return true;
    }
    return original.contains("__builtin_LINE");
  }

  [[nodiscard]] std::string lineMarkAt(std::size_t offset) const {
    const SourceLocation place = sources.getComposedLoc(sources.getMainFileID(), offset);
    return fmt::format("#line {}{}", sources.getPresumedLineNumber(place), lineEnd);
  }

  [[nodiscard]] std::string directiveText(const Directives &directives,
                                          const std::string &indent) const {
    std::vector<std::string> parts = directives.clauses;
    for (const auto [at, guard] : llvm::enumerate(directives.guards))
      parts.push_back((at == 0 ? "if (" : "&& ") + guard +
                      (at + 1 == directives.guards.size() ? ")" : ""));
    std::string text;
    std::string row = indent + "#pragma omp parallel for";
    for (const std::string &part : parts) {
      if (row.size() + part.size() > lineWidth)
        text += std::exchange(row, indent + "   ") + " \\" + lineEnd;
      row += ' ';
      row += part;
    }
    return text + row + lineEnd;
  }

  /// Above the function's own comment.
  void defineApartBefore(const FunctionDecl &function) {
    const std::size_t offset =
        sources.getFileOffset(sources.getExpansionLoc(function.getBeginLoc()));
    std::size_t start = original.rfind('\n', offset) + 1;
    while (start > 1 && original.substr(original.rfind('\n', start - 1) + 1).starts_with("//"))
      start = original.rfind('\n', start - 1) + 1;
    std::string text;
    for (const StringRef row : llvm::split(apartDefinition, '\n'))
      text += row.str() + lineEnd;
    insertions.emplace(std::max<std::size_t>(start, original.starts_with("\xEF\xBB\xBF") ? 3 : 0),
                       text + lineEnd);
    definesApart = true;
  }

  ASTContext &ast;
  const SourceManager &sources;
  const StringRef original;
  const std::string lineEnd;
  std::set<unsigned> lines;
  Callees callees;
  Rounding rounding;
  std::multimap<std::size_t, std::string> insertions;
  bool definesApart = false;
  NestSurvey survey;
};

} // namespace

NestSurvey annotate(ASTContext &ast, const std::string &unit, const std::set<unsigned> &lines) {
  return Annotator(ast, unit, lines).run();
}

} // namespace parloom::nests
