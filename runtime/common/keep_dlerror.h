#pragma once

namespace parloom {

/// Each call of the loader frees the message that `dlerror` has, or has last returned. This sets
/// the program's aside while the runtime makes such calls.
class KeepDlerror {
public:
  KeepDlerror();
  ~KeepDlerror();
  KeepDlerror(const KeepDlerror &) = delete;
  KeepDlerror &operator=(const KeepDlerror &) = delete;

private:
  void *saved = nullptr;
};

} // namespace parloom
