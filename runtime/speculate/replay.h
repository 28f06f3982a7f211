// The program's side of a record: check it, and apply it whole or not at all.
#pragma once

#include "runtime/speculate/record.h"
#include "runtime/speculate/refusal.h"

namespace parloom::speculate {

/// What library code can observe besides memory, errno and the state that models keep.
struct Surroundings {
  cpu::FloatState floatState;
  const char *localeParts[4];
  std::uint64_t codeGeneration;

  /// `floatState` is the program's.
  static Surroundings current(const cpu::FloatState &floatState);
  bool operator==(const Surroundings &other) const;
};

/// The state that the runtime must hand back to the program as if it had not run.
struct ProgramState {
  int errorNumber;
  cpu::FloatState floatState;
};

/// Checks a running helper's reads, as far as they can be checked without applying anything.
class ReadPreview {
public:
  Refusal advance(Record &record);
  /// Whether every read so far is checked, so that the helper is doing just what the program would.
  [[nodiscard]] bool isComplete() const { return !blocked; }

private:
  std::size_t offset = 0;
  bool blocked = false;
};

struct ReplayResult {
  Refusal refusal;
  /// The end of the pages that now hold the helper's surviving blocks, or zero.
  std::uintptr_t heapEnd = 0;
};

ReplayResult replay(Record &record, ProgramState &program);

} // namespace parloom::speculate
