// Libraries of algorithm components. docs/components.md has the format.
#pragma once

#include "feedback/components/constraint.h"

#include <array>
#include <filesystem>

namespace parloom::components {

inline constexpr int manifestVersion = 1;
/// In a library, beside the tasks.
inline constexpr std::string_view retiredFolder = "retired";

struct Task {
  std::string name;
  std::string summary;
  StrengthOrder atoms;
  /// Whether its compatible components give the same bytes for one input.
  bool hasOneResult = true;
  /// The input that tells how large a call is, if any.
  std::string size;
  std::filesystem::path folder;
};

/// Those of the algorithm, and those of this implementation of it.
struct Constraints {
  Constraint algorithm;
  Constraint implementation;

  /// Both levels together.
  Constraint whole;
};

struct Parameter {
  enum class Role : std::uint8_t { Mandatory, Ignorable, Tunable, Output, Result };
  static constexpr std::array<std::string_view, 5> roleNames{"mandatory", "ignorable", "tunable",
                                                             "output", "result"};

  std::string name;
  /// In C.
  std::string type;
  Role role = Role::Mandatory;
  Constraints constraints;
  /// Of a tunable. The first is the default.
  std::vector<std::int64_t> values;
};

struct Component {
  std::string name;
  std::string summary;
  const Task *task = nullptr;
  /// In the order of its function. The result, if any, comes last.
  std::vector<Parameter> parameters;
  Constraints attributes;
  /// Of the platform.
  std::vector<std::string> needs;
  /// The Debian package that it needs, and a header that shows it to be there.
  std::string package;
  std::string header;
  std::vector<std::string> libraries;

  std::string library;
  std::filesystem::path folder;
  /// Empty for one that stands for an unmodified call, such as of qsort.
  std::filesystem::path source;

  [[nodiscard]] const Parameter *find(const std::string &parameter) const;
  [[nodiscard]] std::string function() const { return "parloom_" + name; }
  [[nodiscard]] std::string prototype() const;
  [[nodiscard]] std::filesystem::path libraryFolder() const {
    return folder.parent_path().parent_path();
  }
};

/// All libraries that are in use.
class Catalogue {
public:
  /// Throws FormatError, with file and line.
  explicit Catalogue(const std::vector<std::filesystem::path> &libraries);
  Catalogue(const Catalogue &) = delete;
  Catalogue &operator=(const Catalogue &) = delete;

  /// These two throw Error for an unknown name.
  [[nodiscard]] const Component &component(const std::string &name) const;
  [[nodiscard]] const Task &task(const std::string &name) const;
  /// For one that is in no library yet.
  [[nodiscard]] Component readComponent(const std::filesystem::path &folder) const;

  std::map<std::string, Task> tasks;
  std::map<std::string, Component> components;
};

Task readTask(const std::filesystem::path &folder);

/// Parloom's own, those that the project's parloom.toml names, and the user's staging area.
std::vector<std::filesystem::path> librariesFor(const std::filesystem::path &root);
/// For the index, the use counts, the staging area and compiled components.
std::filesystem::path userFolder();
std::filesystem::path stagingArea();

} // namespace parloom::components
