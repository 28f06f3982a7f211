// How a command ends early.
#pragma once

#include <stdexcept>

namespace parloom {

/// The message is for the user: it names the cause and, where there is one, the cure.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A signal asked the command to stop.
struct Interrupted {
  int signal = 0;
};

} // namespace parloom
