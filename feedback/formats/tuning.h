// What `parloom tune` chooses, and how that reaches the compiler.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace parloom {

/// These only place code, so the wrapper passes them on.
inline constexpr std::array<std::string_view, 5> layoutOptions{
    "-falign-functions=64", "-falign-loops=32", "-fno-jump-tables", "-fno-plt",
    "-fomit-frame-pointer"};
/// These could change how a constant a*b+c is rounded. The plugin applies them, to files that have
/// no such expression. The last ties the program to the processor that compiles it.
inline constexpr std::array<std::string_view, 4> optimizerOptions{
    "-finline-hint-functions", "-fno-unroll-loops", "-fno-vectorize", "-march=native"};

struct ComponentChoice {
  std::string component;
  std::map<std::string, std::int64_t> tunables = {};
  /// A smaller call stays as it is.
  std::int64_t atLeast = 0;

  auto operator<=>(const ComponentChoice &) const = default;
};

struct Tuning {
  /// By call site.
  std::map<std::string, ComponentChoice> components;
  std::set<std::string> options;

  bool operator==(const Tuning &) const = default;
};

/// "a.c:main/qsort#2" is the second call of that component in `main`.
inline std::string componentCalledAt(const std::string &site) {
  const std::size_t begin = site.rfind('/') + 1;
  return site.substr(begin, site.rfind('#') - begin);
}

/// What the plugin found of one call.
struct ComponentSite {
  std::string name;
  std::string file;
  unsigned line = 0;
  /// Why no component can take its place, or empty.
  std::string obstacle;
};

void writeComponentSites(const std::vector<ComponentSite> &sites,
                         const std::filesystem::path &folder);
std::map<std::string, ComponentSite> readComponentSites(const std::filesystem::path &folder);

/// Before a component's function, it names the one that says whether that may be called.
inline constexpr const char *componentGuardPrefix = "__parloom_may_call_";

/// A choice that has been checked against the libraries.
struct Binding {
  struct Argument {
    bool isConstant;
    /// Otherwise the position of an argument of the original.
    std::int64_t value;
  };

  std::string function;
  std::vector<Argument> arguments;
  std::size_t originalArguments = 0;
  /// The position of the original's size, or -1.
  int size = -1;
  std::int64_t atLeast = 0;
};

struct Bindings {
  std::map<std::string, Binding> sites;
  std::vector<std::string> libraries;
};

std::string formatBindings(const Bindings &bindings);
Bindings parseBindings(const std::string &text);

} // namespace parloom
