#include "compiler-wrapper/options.h"

namespace parloom::wrapper {
namespace {

using enum Form;
using enum Meaning;

constexpr Option options[] = {
    {"--", Flag, EndOfOptions},
    {"-o", JoinedOrSeparate, Output},
    {"--output", Separate, Output},
    {"--output=", Joined, Output},
    {"-x", JoinedOrSeparate, Language},
    {"--language", Separate, Language},
    {"--language=", Joined, Language},
    {"-c", Flag, CompileOnly},
    {"--compile", Flag, CompileOnly},
    {"-S", Flag, AssemblyOnly},
    {"--assemble", Flag, AssemblyOnly},
    {"-r", Flag, Relocatable},
    {"--emit-static-lib", Flag, Relocatable},

    {"-###", Flag, NoCode},
    {"-E", Flag, NoCode},
    {"-M", Flag, NoCode},
    {"-MM", Flag, NoCode},
    {"-cc1", Joined, NoCode},
    {"-dumpmachine", Flag, NoCode},
    {"-dumpversion", Flag, NoCode},
    {"-emit-ast", Flag, NoCode},
    {"-fsyntax-only", Flag, NoCode},
    {"-print-", Joined, NoCode},
    {"--analyze", Flag, NoCode},
    {"--help", Joined, NoCode},
    {"--precompile", Flag, NoCode},
    {"--preprocess", Flag, NoCode},
    {"--print-", Joined, NoCode},
    {"--version", Flag, NoCode},

    {"-MD", Flag, Depfile},
    {"-MMD", Flag, Depfile},
    {"-Wp,", Joined, PreprocessorOptions},

    {"-L", JoinedOrSeparate, LibraryFolder},
    {"-l", JoinedOrSeparate, Library},
    {"-Wl,", Joined, LinkerOptions},
    {"-Xlinker", Separate, LinkerOptions},

    {"-shared", Flag, NoDynamicExecutable},
    {"--shared", Flag, NoDynamicExecutable},
    {"-static", Flag, Static},
    {"--static", Flag, Static},
    {"-static-pie", Flag, Static},
    {"-nostdlib", Flag, OwnLibraries},
    {"-nolibc", Flag, OwnLibraries},
    {"-nodefaultlibs", Flag, OwnLibraries},

    // A second run of the optimizer would take a shadow byte for the byte itself.
    {"-emit-llvm", Flag, Serial},
    {"-ffreestanding", Flag, Serial},
    {"-fopenmp", Flag, Serial},
    {"-fopenmp=", Joined, Serial},
    // These let a loop's results depend on how it is vectorized.
    {"-fopenmp-simd", Flag, Serial},
    {"-fveclib=", Joined, Serial},
    {"-fsanitize=", Joined, Sanitizer},
    {"-flto", Flag, Lto},
    {"-flto=", Joined, Lto},
    {"-fno-lto", Flag, NoLto},
    {"-target", Separate, Target},
    {"--target=", Joined, Target},
    {"-m16", Flag, ForeignTarget},
    {"-m32", Flag, ForeignTarget},
    {"-mx32", Flag, ForeignTarget},

    {"-A", Separate},
    {"-B", Separate},
    {"-D", Separate},
    {"-F", Separate},
    {"-I", Separate},
    {"-MF", Separate},
    {"-MJ", Separate},
    {"-MQ", Separate},
    {"-MT", Separate},
    {"-T", Separate},
    {"-U", Separate},
    {"-Xanalyzer", Separate},
    {"-Xassembler", Separate},
    {"-Xclang", Separate},
    {"-Xpreprocessor", Separate},
    {"-arch", Separate},
    {"-dumpdir", Separate},
    {"-e", Separate},
    {"-fdebug-compilation-dir", Separate},
    {"-idirafter", Separate},
    {"-imacros", Separate},
    {"-include", Separate},
    {"-include-pch", Separate},
    {"-iprefix", Separate},
    {"-iquote", Separate},
    {"-isysroot", Separate},
    {"-isystem", Separate},
    {"-isystem-after", Separate},
    {"-ivfsoverlay", Separate},
    {"-iwithprefix", Separate},
    {"-iwithprefixbefore", Separate},
    {"-mllvm", Separate},
    {"-resource-dir", Separate},
    {"-rpath", Separate},
    {"-serialize-diagnostics", Separate},
    {"-u", Separate},
    {"-z", Separate},
    {"--config", Separate},
    {"--include", Separate},
    {"--param", Separate},
    {"--serialize-diagnostics", Separate},
    {"--std", Separate},
    {"--sysroot", Separate},
};

bool matches(const Option &option, std::string_view argument) {
  const bool mayJoin = option.form == Joined || option.form == JoinedOrSeparate;
  return mayJoin ? argument.starts_with(option.name) : argument == option.name;
}

} // namespace

const Option *findOption(std::string_view argument) {
  const Option *best = nullptr;
  for (const Option &option : options)
    if (matches(option, argument) && (best == nullptr || option.name.size() > best->name.size()))
      best = &option;
  return best;
}

} // namespace parloom::wrapper
