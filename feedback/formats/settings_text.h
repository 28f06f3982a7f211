// The text of parloom.toml, and where the answers stand in it.
#pragma once

#include "feedback/formats/project_settings.h"

namespace parloom {

/// Offsets in the text.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct AnswerText {
  /// The table's header and its three keys with their values, without comments.
  std::vector<TextSpan> parts;
  /// The 'yes' or 'no'.
  TextSpan value;
};

struct SettingsText {
  std::string text;
  ProjectSettings settings;
  bool hasVersion = false;
  std::map<QuestionKey, AnswerText> answers;
};

/// Throws FormatError, which names `file`.
SettingsText parseSettings(std::string text, const std::filesystem::path &file);
SettingsText readSettingsText(const std::filesystem::path &file);

/// As a TOML string on one line.
std::string quoteForToml(const std::string &text);

} // namespace parloom
