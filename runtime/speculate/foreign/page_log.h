// What foreign code does to each page. The handler keeps this while the guard is up, and it is
// passed on to the stretch's tracking when the guard comes down.
#pragma once

#include "runtime/speculate/foreign/state.h"
#include "runtime/speculate/shadow.h"

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

enum ByteUse : std::uint8_t { ReadFirst = 1, Stored = 2, Changed = 4 };

struct PageLog {
  /// A ByteUse for each byte. Null unless an instruction was stepped or the page may have changed.
  std::uint8_t *uses;
  /// The contents when the guard went up. Null unless they may have changed.
  std::uint8_t *before;
  bool isTouched;
  /// Any byte may have been read.
  bool isTaken;

  /// The rest outlasts the guard. The counts are of one `call`.
  bool wasTaken;
  bool isStreamed;
  std::uint32_t call;
  std::uint32_t steps;
  std::uint32_t newPlaces;
};

[[gnu::always_inline]] inline PageLog &logOf(std::uintptr_t address) {
  return state.logs[(address - programSpace.begin) / pageSize];
}

/// Logs the access that faulted, and lets it through.
void admit(Context &context, std::uintptr_t address);
/// Closes the pages that `admit` opened for one instruction.
void finishStep(Context &context);

/// Call first when the guard comes down: the runtime's own data may be on these pages.
void reportTouchedPages();

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
