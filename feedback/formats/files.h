// Whole-file reading and writing, for every stored format.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace parloom {

/// A stored file is unreadable, malformed or too new. The message names the file and the cause.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws FormatError if the file cannot be read.
std::string readFile(const std::filesystem::path &file);

/// For a file that users write. Refuses a device, a pipe, and anything over 16 MB.
std::string readUsersFile(const std::filesystem::path &file);

/// A reader sees the old contents or the new, even if the writer is killed or has rivals.
void replaceFile(const std::filesystem::path &file, std::string_view contents);

/// For a file that the user names. A device or a pipe is written to, and a link is followed. A file
/// that starts otherwise is refused, so that a slip of the hand does not replace a source.
void writeDocument(const std::filesystem::path &file, const std::string &text);

/// Names the file after its contents, so that writing them again adds nothing. Makes the folder.
void addFile(const std::filesystem::path &folder, std::string_view extension,
             std::string_view contents);

/// The folder's files with this extension, sorted. A missing folder has none.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path &folder,
                                           std::string_view extension);

} // namespace parloom
