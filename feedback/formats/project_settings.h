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

/// What a component may need of the machine.
inline constexpr std::array<std::string_view, 8> platformFeatures{
    "multicore", "pthreads", "tbb", "openmp", "accelerator", "sse4_2", "avx2", "avx512"};

struct ProjectSettings {
  static constexpr int version = 1;

  AllowedBackends backends;
  /// Whether nests are distributed whatever that costs.
  bool forcesMpi = false;
  /// Folders of components, from the project's root.
  std::vector<std::string> libraries;
  /// In place of what is detected; 0 cores for no change.
  unsigned cores = 0;
  std::map<std::string, bool> platform;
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
