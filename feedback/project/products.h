// The files that recorded commands made, and taking them away so that a build makes them again.
#pragma once

#include "feedback/formats/command_record.h"
#include "feedback/project/workspace.h"

#include <set>

namespace parloom {

/// Their outputs, and the .lo files by which libtool judges them, whether or not they exist.
std::set<std::filesystem::path> productsOf(const std::vector<CommandRecord> &commands);

void removeProducts(const std::set<std::filesystem::path> &products);

/// Of all that the build has linked.
std::uint64_t digestOfProgram(const Workspace &workspace);

/// Hides files from one build. Those that it does not make again come back: they may belong to
/// another target.
class SetAside {
public:
  explicit SetAside(std::set<std::filesystem::path> products);
  SetAside(const SetAside &) = delete;
  SetAside &operator=(const SetAside &) = delete;
  ~SetAside();

private:
  std::set<std::filesystem::path> files;
};

} // namespace parloom
