// Takes values out of a TOML document. An error names the file, the line and the cause.
#pragma once

#include "feedback/formats/plan.h"
#include "feedback/formats/spelling.h"

#include <toml++/toml.h>

namespace parloom {

[[noreturn]] inline void refuse(const toml::source_region &where, const std::string &cause) {
  throw FormatError(*where.path + ":" + std::to_string(where.begin.line) + ": " + cause);
}

/// `kind` completes "not ...".
toml::table parseToml(const std::string &text, const std::filesystem::path &file,
                      const char *kind = "valid TOML");

template <typename T>
const auto &expect(const toml::node &node, std::string_view key, const char *description) {
  const auto *value = node.as<T>();
  if (value == nullptr)
    refuse(node.source(), "'" + std::string(key) + "' must be " + description);
  return *value;
}

/// It comes first: a newer file may differ in any other way. `subject` is as in "the plan has".
inline void checkVersion(const toml::node &node, std::int64_t known, const std::string &subject) {
  const std::int64_t number = expect<std::int64_t>(node, "version", "a whole number").get();
  if (number != known)
    refuse(node.source(), subject + " version " + std::to_string(number) +
                              (number > known ? ", newer than" : ", not") + " the version " +
                              std::to_string(known) + " that this Parloom reads");
}

inline std::vector<std::string> readNames(const toml::node &node, std::string_view key) {
  std::vector<std::string> names;
  for (const auto &element : expect<toml::array>(node, key, "a list of strings"))
    names.push_back(expect<std::string>(element, key, "a list of strings").get());
  return names;
}

[[noreturn]] inline void refuseKey(const toml::key &key,
                                   const std::vector<std::string_view> &known) {
  refuse(key.source(), describeUnknown("key", key.str(), known));
}

} // namespace parloom
