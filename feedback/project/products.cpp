#include "feedback/project/products.h"

#include "feedback/system/digest.h"

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// In the same folder, so on the same file system. A run that was killed leaves it for the next.
fs::path hidingPlace(const fs::path &file) {
  return file.parent_path() / ("." + file.filename().string() + ".parloom-old");
}

bool isFile(const fs::path &file) {
  std::error_code unreadable;
  return fs::is_regular_file(file, unreadable);
}

} // namespace

std::set<fs::path> productsOf(const std::vector<CommandRecord> &commands) {
  std::set<fs::path> products;
  for (const CommandRecord &command : commands) {
    for (const fs::path &output : command.outputs) {
      products.insert(output);
      if (output.extension() != ".o")
        continue;
      const fs::path folder = output.parent_path();
      products.insert((folder.filename() == ".libs" ? folder.parent_path() : folder) /
                      output.filename().replace_extension(".lo"));
    }
  }
  return products;
}

void removeProducts(const std::set<fs::path> &products) {
  for (const fs::path &file : products)
    if (isFile(file))
      fs::remove(file);
}

std::uint64_t digestOfProgram(const Workspace &workspace) {
  std::vector<fs::path> programs;
  for (const CommandRecord &command : readCommandRecords(workspace.commands))
    if (command.links)
      programs.insert(programs.end(), command.outputs.begin(), command.outputs.end());
  return digestOf(programs);
}

SetAside::SetAside(std::set<fs::path> products) : files(std::move(products)) {
  // A file that cannot be moved is one that this build cannot make again either.
  std::error_code stays;
  for (const fs::path &file : files)
    if (isFile(file))
      fs::rename(file, hidingPlace(file), stays);
}

SetAside::~SetAside() {
  std::error_code notHidden;
  for (const fs::path &file : files) {
    if (isFile(file))
      fs::remove(hidingPlace(file), notHidden);
    else
      fs::rename(hidingPlace(file), file, notHidden);
  }
}

} // namespace parloom
