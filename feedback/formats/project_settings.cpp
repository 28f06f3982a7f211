// Answers are changed in the text, since writing the parsed document back would lose comments.
#include "feedback/formats/project_settings.h"

#include "feedback/formats/files.h"
#include "feedback/formats/settings_text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// Keeps two commands from each writing back what they read. The file itself gets replaced.
class FolderLock {
public:
  explicit FolderLock(const fs::path &path)
      : folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(folder, LOCK_EX);
  }
  FolderLock(const FolderLock &) = delete;
  FolderLock &operator=(const FolderLock &) = delete;
  ~FolderLock() { close(folder); }

private:
  int folder;
};

std::string lineEndOf(const std::string &text) {
  return text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
}

std::size_t startOfLine(const std::string &text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

/// Erases the line that holds `offset` if it is blank. Returns whether it was.
bool eraseBlankLine(std::string &text, std::size_t offset) {
  const std::size_t begin = startOfLine(text, offset);
  const std::size_t end = text.find_first_not_of(" \t\r", begin);
  if (end != std::string::npos && text[end] != '\n')
    return false;
  text.erase(begin, end == std::string::npos ? end : end + 1 - begin);
  return true;
}

std::string without(const SettingsText &read, const QuestionKey &key) {
  std::string text = read.text;
  const auto found = read.answers.find(key);
  if (found == read.answers.end())
    return text;
  std::vector<TextSpan> parts = found->second.parts;
  std::ranges::sort(parts, std::greater(), &TextSpan::begin);
  const std::size_t firstLine = startOfLine(text, parts.back().begin);
  bool isAllGone = true;
  for (const TextSpan &part : parts) {
    text.erase(part.begin, part.end - part.begin);
    isAllGone &= eraseBlankLine(text, part.begin);
  }
  if (isAllGone && firstLine > 0)
    eraseBlankLine(text, firstLine - 1);
  return text;
}

std::string with(const SettingsText &read, const QuestionKey &key, bool isYes) {
  std::string text = read.text;
  const std::string value = isYes ? "'yes'" : "'no'";
  if (const auto found = read.answers.find(key); found != read.answers.end()) {
    const TextSpan &old = found->second.value;
    return text.replace(old.begin, old.end - old.begin, value);
  }
  const std::string end = lineEndOf(text);
  if (!read.hasVersion)
    text.insert(text.starts_with("\xEF\xBB\xBF") ? 3 : 0,
                "version = " + std::to_string(ProjectSettings::version) + end);
  if (!text.ends_with('\n'))
    text += end;
  return text + end + "[[answers]]" + end + "region = " + quoteForToml(key.region) + end +
         "question = " + quoteForToml(key.text) + end + "answer = " + value + end;
}

} // namespace

ProjectSettings readProjectSettings(const fs::path &file) {
  return readSettingsText(file).settings;
}

void changeAnswers(const fs::path &file, const Answers &stored,
                   const std::set<QuestionKey> &withdrawn) {
  const fs::path target = fs::weakly_canonical(fs::absolute(file));
  const FolderLock lock(target.parent_path());
  SettingsText read = readSettingsText(file);
  ProjectSettings wanted = read.settings;
  for (const QuestionKey &key : withdrawn) {
    wanted.answers.erase(key);
    read = parseSettings(without(read, key), file);
  }
  for (const auto &[key, isYes] : stored) {
    wanted.answers[key] = isYes;
    read = parseSettings(with(read, key, isYes), file);
  }
  if (read.settings != wanted)
    throw FormatError(file.string() + ": cannot change it safely; edit its answers by hand");

  const fs::file_status before = fs::status(target);
  replaceFile(target, read.text);
  if (fs::exists(before))
    fs::permissions(target, before.permissions());
}

} // namespace parloom
