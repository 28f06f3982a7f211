// parloom.toml: a project's settings, and the user's answers to `parloom ask`.
#pragma once

#include "feedback/formats/plan.h"

namespace parloom {

struct AllowedBackends {
  bool speculation = true;
  std::set<Backend> forLoops{Backend::Threads, Backend::Polly, Backend::ParallelPolly};

  bool operator==(const AllowedBackends &) const = default;
};

/// Neither part holds a line number, so an answer survives unrelated edits.
struct QuestionKey {
  std::string region;
  std::string text;

  auto operator<=>(const QuestionKey &) const = default;
};

/// True for "yes".
using Answers = std::map<QuestionKey, bool>;

struct ProjectSettings {
  static constexpr int version = 1;

  AllowedBackends backends;
  /// Whether nests are distributed whatever that costs.
  bool forcesMpi = false;
  Answers answers;

  bool operator==(const ProjectSettings &) const = default;
};

/// A missing file gives the defaults. Throws FormatError.
ProjectSettings readProjectSettings(const std::filesystem::path &file);

/// Stores and withdraws answers, all or none, and leaves the rest of the text as it is.
/// Throws FormatError.
void changeAnswers(const std::filesystem::path &file, const Answers &stored,
                   const std::set<QuestionKey> &withdrawn = {});

} // namespace parloom
