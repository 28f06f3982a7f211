#include "toolchain/nests/nest_finder.h"

#include "toolchain/nests/planning/liveness.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/xxhash.h>

using namespace clang;

namespace parloom::nests {
namespace {

class Finder {
public:
  Finder(const FunctionDecl &function, FileContext &file)
      : function(function), file(file), sources(file.ast.getSourceManager()), liveness(function) {
    forEachIn(function.getBody(), [&](const Stmt *statement) {
      if (isLoop(statement))
        ordinals.emplace(statement, ordinals.size() + 1);
    });
  }

  std::vector<FoundNest> findIn(const Stmt *statement, bool hasPragma = false) {
    std::vector<FoundNest> found;
    if (statement == nullptr || isa<Expr>(statement))
      return found;
    if (isLoop(statement))
      found.push_back(examine(*statement, hasPragma));
    const bool isDistributable = !found.empty() && found.front().verdict.reasonId.empty();
    if (isDistributable && found.front().verdict.gains)
      return found;
    for (const Stmt *child : statement->children())
      llvm::append_range(found, findIn(child, isa<AttributedStmt>(statement)));
    if (!isDistributable)
      return found;
    // Ranks that take turns only spare the gathering. Nests inside it may gain more.
    if (llvm::none_of(found, [](const FoundNest &each) {
          return each.verdict.gains && each.verdict.hasInnerLoops;
        }))
      found.resize(1);
    else
      found.front().verdict.reasonId = "dependence";
    return found;
  }

private:
  FoundNest examine(const Stmt &loop, bool hasPragma) {
    FoundNest found;
    NestVerdict &verdict = found.verdict;
    verdict.name =
        fmt::format("{}:{}#{}", file.unit, function.getNameAsString(), ordinals.at(&loop));
    verdict.file = file.unit;
    verdict.line = sources.getPresumedLineNumber(loop.getBeginLoc());
    verdict.lastLine = sources.getPresumedLineNumber(loop.getEndLoc());
    withIsl(verdict, loop, file.ast, [&](isl::ctx context) {
      checkSurroundings(loop, hasPragma);
      translate(loop, context, found);
      locate(loop, found);
    });
    return found;
  }

  void checkSurroundings(const Stmt &loop, bool hasPragma) const {
    if (!file.obstacle.empty())
      refuse("unsupported", file.obstacle, &loop);
    if (hasPragma)
      refuse("unsupported", "has a loop pragma", &loop);
    if (function.hasAttr<TargetAttr>() || function.isMultiVersion() ||
        (function.isInlined() && function.getStorageClass() != SC_Static))
      refuse("unsupported",
             "is in an inline function that is not static, or in one for a particular processor",
             &loop);
  }

  void translate(const Stmt &loop, isl::ctx context, FoundNest &found) {
    Nest nest(function, loop, context);
    readNest(nest, file.callees);
    shapeArrays(nest);
    const auto fresh = [&](std::string name) {
      while (!nest.variables.isFree(name))
        name += '_';
      return name;
    };
    const TaskNames names{fresh("lo"), fresh("hi"), fresh("tile_lo"), fresh("tile_hi")};
    const std::vector<Phase> phases = choosePhases(nest, liveness, names);
    file.rounding.check(nest, file.callees);
    const Layout layout(nest, phases,
                        fmt::format("{}_loop{}", function.getNameAsString(), ordinals.at(&loop)),
                        names);
    NestVerdict &verdict = found.verdict;
    found.text = writeNest(layout, verdict.name, file.forced);

    for (const Phase &phase : phases) {
      verdict.phases.push_back(describe(layout, phase));
      verdict.gains |= phase.gains();
      verdict.hasInnerLoops |= phase.gains() && phase.node->children.front().holdsLoop();
      if (phase.kind == Phase::Kind::Independent)
        verdict.threadLoops.push_back(
            fmt::format("{}:{}#1", file.unit, layout.global(phase, "task")));
      if (verdict.reason.empty())
        verdict.reason = phase.dependence;
    }
    if (!verdict.gains && nest.arrays.empty())
      refuse("dependence", "does too little besides passing on a value: " + verdict.reason, &loop);
    for (const auto &[name, declaration] : nest.externals)
      verdict.externals.push_back(name);
    std::string source;
    llvm::raw_string_ostream out(source);
    loop.printPretty(out, nullptr, file.ast.getPrintingPolicy());
    verdict.digest = fmt::format("{:016x}", llvm::xxh3_64bits(source));
  }

  /// The loop must begin and end where text can be put around it.
  void locate(const Stmt &loop, FoundNest &found) const {
    const LangOptions &language = file.ast.getLangOpts();
    const CharSourceRange range = Lexer::makeFileCharRange(
        CharSourceRange::getTokenRange(loop.getSourceRange()), sources, language);
    if (range.isInvalid() || !sources.isWrittenInMainFile(range.getBegin()) ||
        sources.isMacroArgExpansion(loop.getBeginLoc()))
      refuse("unsupported", "is part of a macro or a header", &loop);
    found.begin = sources.getFileOffset(range.getBegin());
    found.end = sources.getFileOffset(range.getEnd());
    const StringRef text = sources.getBufferData(sources.getMainFileID());
    Lexer lexer(sources.getLocForStartOfFile(sources.getMainFileID()), language, text.begin(),
                text.begin() + found.end, text.end());
    Token next;
    lexer.LexFromRawLexer(next);
    if (next.is(tok::semi))
      found.end = sources.getFileOffset(next.getEndLoc());
  }

  const FunctionDecl &function;
  FileContext &file;
  const SourceManager &sources;
  const Liveness liveness;
  std::map<const Stmt *, std::size_t> ordinals;
};

} // namespace

std::vector<FoundNest> findNests(const FunctionDecl &function, FileContext &file) {
  return Finder(function, file).findIn(function.getBody());
}

} // namespace parloom::nests
