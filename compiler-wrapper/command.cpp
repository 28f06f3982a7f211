#include "compiler-wrapper/command.h"

#include "compiler-wrapper/options.h"

#include <algorithm>
#include <sstream>

namespace fs = std::filesystem;

namespace parloom::wrapper {
namespace {

enum class InputKind : std::uint8_t { Code, OtherSource, Header, Linked };

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

InputKind kindOf(const fs::path &file, const std::string &language) {
  if (language != "none") {
    if (isOneOf(language, {"c", "c++", "cpp-output", "c++-cpp-output"}))
      return InputKind::Code;
    return language.ends_with("-header") ? InputKind::Header : InputKind::OtherSource;
  }
  const std::string extension = file.extension();
  if (isOneOf(extension, {".c", ".i", ".C", ".cc", ".CC", ".cp", ".cpp", ".CPP", ".cxx", ".CXX",
                          ".c++", ".C++", ".ii", ".cppm"}))
    return InputKind::Code;
  if (isOneOf(extension, {".s", ".S", ".asm", ".ll", ".bc", ".m", ".mm"}))
    return InputKind::OtherSource;
  if (isOneOf(extension, {".h", ".H", ".hh", ".hpp", ".hxx"}))
    return InputKind::Header;
  return InputKind::Linked;
}

bool isOurTarget(std::string_view triple) {
  return triple.starts_with("x86_64-") &&
         (triple.ends_with("-linux") || triple.ends_with("-linux-gnu"));
}

class Parser {
public:
  Command parse(const std::vector<std::string> &arguments) && {
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      const std::string &argument = arguments[at];
      if (command.endsOptions || argument == "-" || !argument.starts_with('-')) {
        addInput(argument);
      } else if (const Option *option = findOption(argument)) {
        std::string value = argument.substr(option->name.size());
        if (option->form == Form::Separate ||
            (option->form == Form::JoinedOrSeparate && value.empty())) {
          // Clang must see the missing value, not take one of the wrapper's options for it.
          if (++at == arguments.size())
            stopAt(Goal::NoCode);
          else
            value = arguments[at];
        }
        apply(option->meaning, argument, value);
      }
    }
    if (command.serialOption.empty())
      command.serialOption = ltoOption;
    const bool linksFiles = !command.linked.empty() || !command.libraries.empty();
    if (command.sources.empty() && !(command.links() && linksFiles))
      stopAt(Goal::NoCode);
    return std::move(command);
  }

private:
  void stopAt(Goal goal) { command.goal = std::min(command.goal, goal); }

  void addInput(const fs::path &file) {
    const InputKind kind = kindOf(file, language);
    if (kind == InputKind::Linked)
      command.linked.push_back(file);
    else if (kind != InputKind::Header)
      command.sources.push_back(file);
    command.compilesCode |= kind == InputKind::Code;
  }

  void addLinkerOptions(const std::string &list) {
    std::istringstream words(list);
    for (std::string word; std::getline(words, word, ',');) {
      if (isOneOf(word, {"-r", "--relocatable"}))
        stopAt(Goal::Relocatable);
      else if (isOneOf(word, {"-shared", "--shared", "-Bshareable"}))
        command.mayInterposeMalloc = false;
      else if (!word.starts_with('-') && (word.ends_with(".a") || word.ends_with(".o")))
        command.linked.emplace_back(word);
    }
  }

  void leaveOurTarget(const std::string &option) {
    command.foreignTarget = true;
    command.serialOption = option;
  }

  void apply(Meaning meaning, const std::string &argument, const std::string &value) {
    switch (meaning) {
    case Meaning::None:
      break;
    case Meaning::Output:
      command.output = value;
      break;
    case Meaning::Language:
      language = value;
      break;
    case Meaning::CompileOnly:
      stopAt(Goal::Object);
      break;
    case Meaning::AssemblyOnly:
      stopAt(Goal::Assembly);
      break;
    case Meaning::NoCode:
      stopAt(Goal::NoCode);
      break;
    case Meaning::Relocatable:
      stopAt(Goal::Relocatable);
      break;
    case Meaning::Depfile:
      command.writesDepfile = true;
      break;
    case Meaning::PreprocessorOptions:
      command.writesDepfile |= value.starts_with("-MD,") || value.starts_with("-MMD,");
      break;
    case Meaning::LibraryFolder:
      command.libraryFolders.emplace_back(value);
      break;
    case Meaning::Library:
      command.libraries.push_back(value);
      break;
    case Meaning::LinkerOptions:
      addLinkerOptions(value);
      break;
    case Meaning::Serial:
      command.serialOption = argument;
      break;
    case Meaning::Sanitizer:
      command.serialOption = argument;
      command.mayInterposeMalloc = false;
      break;
    case Meaning::OwnLibraries:
      command.hasOwnLibraries = true;
      command.mayInterposeMalloc = false;
      break;
    case Meaning::Static:
      command.isStatic = true;
      [[fallthrough]];
    case Meaning::NoDynamicExecutable:
      command.mayInterposeMalloc = false;
      break;
    case Meaning::Lto:
      ltoOption = argument;
      break;
    case Meaning::NoLto:
      ltoOption.clear();
      break;
    case Meaning::Target:
      if (!isOurTarget(value))
        leaveOurTarget("--target=" + value);
      break;
    case Meaning::ForeignTarget:
      leaveOurTarget(argument);
      break;
    case Meaning::EndOfOptions:
      command.endsOptions = true;
      break;
    }
  }

  Command command;
  std::string language = "none";
  std::string ltoOption;
};

} // namespace

std::vector<fs::path> Command::foundLibraries(const std::string &ending) const {
  std::vector<fs::path> files;
  for (const std::string &library : libraries) {
    const std::string name =
        library.starts_with(':') ? library.substr(1) : ("lib" + library).append(ending);
    std::error_code unreadable;
    for (const fs::path &folder : libraryFolders)
      if (fs::exists(folder / name, unreadable))
        files.push_back(folder / name);
  }
  return files;
}

std::vector<fs::path> Command::linkedFiles() const {
  std::vector<fs::path> files = foundLibraries(".a");
  files.insert(files.begin(), linked.begin(), linked.end());
  return files;
}

std::vector<fs::path> Command::outputs() const {
  if (!output.empty())
    return {output};
  if (links())
    return {"a.out"};
  std::vector<fs::path> files;
  files.reserve(sources.size());
  for (const fs::path &source : sources)
    files.push_back(source.filename().replace_extension(goal == Goal::Object ? ".o" : ".s"));
  return files;
}

Command parseCommand(const std::vector<std::string> &arguments) {
  return Parser().parse(arguments);
}

} // namespace parloom::wrapper
