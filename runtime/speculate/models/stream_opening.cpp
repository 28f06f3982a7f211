// fopen, fdopen and fclose.
//
// If a record fails while it is performed, plain code retraces it. It gets the real stream of a
// file that is still open at the failure, and a stand-in for one that has been closed since.
#include "runtime/speculate/models/file_opening.h"
#include "runtime/speculate/models/input_stream.h"
#include "runtime/speculate/models/stretch_files.h"

#include <fcntl.h>
#include <utility>

namespace parloom::speculate::models {
namespace {

/// The mode follows, and then the path. The result is the descriptor.
struct Opening : Effect {
  /// For fdopen, else -1.
  int given;
  int slot;
  /// Null until the call is made, and if it fails.
  std::FILE *stream = nullptr;
};

struct Closing : Effect {
  int slot;
};

int flagsOf(const char *mode) {
  const std::string_view letters(mode, readString(mode));
  const bool reads = letters.starts_with('r');
  if (!(reads || letters.starts_with('w') || letters.starts_with('a')) ||
      letters.find_first_not_of(reads ? "bte" : "btex+", 1) != std::string_view::npos)
    stop("opens a file in a way that is not modelled");
  if (reads)
    return O_RDONLY;
  return O_WRONLY | O_CREAT | (letters.find('x') != std::string_view::npos ? O_EXCL : 0);
}

bool performOpening(Action &action) {
  auto &opening = payloadOf<Opening>(action);
  const char *mode = bytesAfter(opening);
  const bool asPredicted = performCall(opening, [&] {
    opening.stream = opening.given >= 0 ? fdopen(opening.given, mode)
                                        : std::fopen(mode + std::strlen(mode) + 1, mode);
    return opening.stream != nullptr ? fileno(opening.stream) : -1;
  });
  if (opening.slot != noSlot)
    performedIn(opening.slot) = {opening.stream, &opening};
  return asPredicted;
}

bool performClosing(Action &action) {
  auto &closing = payloadOf<Closing>(action);
  std::FILE *stream = std::exchange(performedIn(closing.slot), {}).stream;
  return performCall(closing, [=] { return std::fclose(stream); });
}

constexpr ActionKind openingKind{nullptr, nullptr, performOpening, nullptr};
constexpr ActionKind closingKind{nullptr, nullptr, performClosing, nullptr};

std::FILE *makeStandIn(const Opening &opening, const char *mode) {
  return *mode == 'r' ? InputStream::makeStandIn(static_cast<int>(opening.result))
                      : standInFor(opening.slot);
}

std::FILE *takeOwedStream(const char *mode) {
  const auto &opening = payloadOf<Opening>(takeOwedAction());
  const bool isClosed = opening.slot != noSlot && performedIn(opening.slot).openedBy != &opening;
  std::FILE *stream = isClosed ? makeStandIn(opening, mode) : opening.stream;
  deliver(opening);
  return stream;
}

std::FILE *addOpening(Effect predicted, int given, const char *mode, const char *path) {
  const Opening opening{predicted, given, slotOfDescriptor(static_cast<int>(predicted.result))};
  addActionWithTexts(openingKind, opening, mode, path);
  if (deliver(opening) < 0)
    return nullptr;
  return fileInSlot(opening.slot).stream = makeStandIn(opening, mode);
}

Effect addClosing(std::FILE *stream) {
  const int written = slotOfStandIn(stream);
  const int slot = slotToClose(written != noSlot ? descriptorFor(written) : stream->_fileno);
  if (fileInSlot(slot).stream != stream)
    stop("closes a file that it did not open");
  closeSlot(slot);
  return addActionWith(closingKind, Closing{succeeds(), slot});
}

} // namespace

std::FILE *openStream(const char *path, const char *mode) {
  if (isOwed())
    return takeOwedStream(mode);
  return addOpening(predictOpen(path, flagsOf(mode)), -1, mode, path);
}

int closeStream(std::FILE *stream) {
  if (isOnItsOwn())
    return std::fclose(stream);
  const Effect outcome = isOwed() ? payloadOf<Effect>(takeOwedAction()) : addClosing(stream);
  if (slotOfStandIn(stream) == noSlot)
    InputStream::freeStandIn(stream);
  return static_cast<int>(deliver(outcome));
}

MODEL(std::FILE *, fopen, const char *path, const char *mode) { return openStream(path, mode); }
MODEL_ALIAS(fopen64, fopen);

MODEL(std::FILE *, fdopen, int descriptor, const char *mode) {
  if (isOwed())
    return takeOwedStream(mode);
  stopInTail("opens a file in a tail");
  const int slot = slotOfDescriptor(descriptor);
  const FileUse use = flagsOf(mode) == O_RDONLY ? FileUse::Reading : FileUse::Writing;
  if (slot == noSlot || fileInSlot(slot).use != use || fileInSlot(slot).stream != nullptr)
    stop("makes a stream of a descriptor that it did not open for that");
  return addOpening({descriptor}, descriptor, mode, "");
}

MODEL(int, fclose, std::FILE *stream) { return closeStream(stream); }

} // namespace parloom::speculate::models
