// What a model of library code may use. A model stands in for one library function in tracked
// code. It declares every byte of the program's memory that the function touches, and turns
// whatever else the function reads or does into an action.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

/// Gives the model of `symbol` the name by which tracked code calls it. Put it after a prototype.
#define PARLOOM_MODEL_OF(symbol)                                                                   \
  __asm__("__parloom_model_" #symbol) __attribute__((visibility("default")))

namespace parloom::speculate {

enum class Mode : std::uint8_t {
  Program,    ///< Plain code. Only the models of effects are called, to collect what is owed.
  Skip,       ///< A helper predicts its starting state. Nothing is recorded.
  Body,       ///< A helper runs its stretch, and records.
  HelperTail, ///< A helper runs a tail on stale values. Its actions are dropped.
  ReplayTail, ///< The program runs a tail revocably. Its actions join the record's.
  Trace,      ///< A helper samples dependences. Nothing is recorded.
};

extern Mode mode;

/// Call while the bytes still hold the values that the function reads.
void noteRead(const void *address, std::size_t size);
/// Call before the write, and only for bytes that are certain to be written.
void noteWrite(void *address, std::size_t size);

/// Tells the dependence profile that a call advances state which the library hides, such as a
/// generator or a stream's position. `key` identifies the state, and users see `name`.
void noteHiddenState(const void *key, const char *name);

/// Tells it that a call reads something that no head can predict, and so belongs in a tail.
void noteChangingInput(const char *name);

/// Gives up the stretch; the program will run it. `reason` is static, as in "reads a terminal".
[[noreturn]] void stop(const char *reason);

/// The tracked version of a function that the program passed as a callback. Stops if it has none.
void *trackedVersionOf(const void *function);

/// While one lives, malloc and free serve the runtime: the blocks are not the program's, and
/// are not published. Otherwise what a library function allocates belongs to the program.
class InternalHeap {
public:
  InternalHeap();
  ~InternalHeap();
  InternalHeap(const InternalHeap &) = delete;
  InternalHeap &operator=(const InternalHeap &) = delete;
};

struct Action;

/// How the program treats an action. It makes three passes over a record's actions, each in
/// order, once all of the record's reads have matched. Any member may be null.
struct ActionKind {
  /// Why the record is refused if `check` fails, as in "the input differs".
  const char *mismatch;
  /// Whether the helper's assumption holds. Leaves no trace.
  bool (*check)(Action &action, std::span<Action *const> all);
  /// Does what cannot be undone, such as output. Returns false if the result is not the one that
  /// the model returned. The record is then undone and the program runs the stretch itself, with
  /// the actions performed so far, this one included, owed to it.
  bool (*perform)(Action &action);
  /// Cannot fail. Runs after the write-back, to advance hidden state.
  void (*commit)(Action &action);
};

struct alignas(8) Action {
  const ActionKind *kind;
  std::size_t size;

  /// `size` bytes, aligned to 8. The program may keep results here.
  void *payload() { return this + 1; }
};

/// Appends an action, whose payload the caller fills. Stops if the record is full.
Action &addAction(const ActionKind &kind, std::size_t payloadSize);

/// The next performed action that plain code has yet to reach. While any is owed, plain code
/// calls the models of effects, in Mode::Program, and each returns its action's stored result.
/// So such a model takes one action there for each with a `perform` that it adds in a helper.
Action &takeOwedAction();
/// Whether plain code has yet to collect the results of a refused record's actions.
bool actionsAreOwed();

/// Lets a family of models keep state. Any member may be null.
struct ModelHooks {
  /// In the program, before it forks a helper.
  void (*beforeFork)() = nullptr;
  /// In a helper, before it closes the program's descriptors: whether to keep this one.
  bool (*needsDescriptor)(int descriptor) = nullptr;
  /// In a helper, between Mode::Skip and Mode::Body.
  void (*beginStretch)() = nullptr;
  /// In a helper, after its last iteration. May add actions, and may stop.
  void (*endStretch)() = nullptr;
  /// The model of a library function that is called through a pointer, or null.
  void *(*modelOfPointer)(const void *function) = nullptr;
  ModelHooks *next = nullptr;
};

/// Call from a constructor function, so that only families which the program links take part. Its
/// priority must be 101, since the program's own constructors may enter a region.
void addModelHooks(ModelHooks &hooks);

/// Whether the stretch so far has read or written any of these bytes directly. In an action's
/// `check` it answers for a record with tails, which may have taken another path than the helper's.
bool stretchTouched(const void *address, std::size_t size);

} // namespace parloom::speculate
