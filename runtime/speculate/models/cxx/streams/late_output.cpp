#include "runtime/speculate/models/cxx/streams/late_output.h"

#include "runtime/speculate/models/cxx/streams/classic_locale.h"
#include "runtime/speculate/models/cxx/streams/stream_state.h"
#include "runtime/speculate/models/stream_effect.h"
#include "runtime/speculate/storage.h"

#include <algorithm>
#include <ext/stdio_sync_filebuf.h>

namespace parloom::speculate::models {
namespace {

/// The text follows.
struct Output : Effect {
  std::streambuf *buffer;
  BufferKind kind;
  BufferCall call;
  /// For a file of the stretch's, whose twin takes the call.
  int slot;
  std::size_t size;
};

struct Attachment : Effect {
  int slot;
  std::ios::openmode use;
};

struct Twin {
  alignas(std::filebuf) char storage[sizeof(std::filebuf)];
  /// The action that made it, while it lives.
  const Attachment *madeBy;

  std::filebuf &buffer() { return *std::launder(reinterpret_cast<std::filebuf *>(storage)); }
  void end() {
    buffer().~basic_filebuf();
    madeBy = nullptr;
  }
};

Twin twins[fileSlots];

/// In a helper: the buffers of the program's files that have calls put off.
Array<const std::streambuf *> waitingBuffers;

/// An inline sputc would pass those calls.
bool isUsedInline(const std::streambuf *buffer) {
  return stretchTouched(static_cast<const void *>(&buffer->_M_out_cur), 1);
}

void endStretch() {
  if (std::ranges::any_of(waitingBuffers, isUsedInline))
    stop("uses the inside of a file's stream buffer");
}

ModelHooks hooks{.endStretch = endStretch};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

long makeCall(std::streambuf &buffer, BufferCall call, std::string_view text) {
  switch (call) {
  case BufferCall::PutText:
    return buffer.sputn(text.data(), static_cast<std::streamsize>(text.size()));
  case BufferCall::PutCharacter:
    return buffer.sputc(text[0]);
  case BufferCall::Flush:
    return buffer.pubsync();
  }
  __builtin_unreachable();
}

bool checkOutput(Action &action, std::span<Action *const> /*all*/) {
  const auto &output = payloadOf<Output>(action);
  if (output.kind == BufferKind::Stdio)
    return acceptsLateOutput(
        static_cast<__gnu_cxx::stdio_sync_filebuf<char> *>(output.buffer)->file());
  return output.slot != noSlot || !isUsedInline(output.buffer);
}

bool performOutput(Action &action) {
  auto &output = payloadOf<Output>(action);
  std::streambuf &buffer = output.slot != noSlot ? twins[output.slot].buffer() : *output.buffer;
  return performCall(
      output, [&] { return makeCall(buffer, output.call, {bytesAfter(output), output.size}); });
}

bool performAttachment(Action &action) {
  const auto &attachment = payloadOf<Attachment>(action);
  Twin &twin = twins[attachment.slot];
  std::filebuf &buffer = *::new (twin.storage) std::filebuf;
  twin.madeBy = &attachment;
  buffer.pubimbue(std::locale::classic());
  buffer._M_file._M_cfile = performedIn(attachment.slot).stream;
  buffer._M_mode = attachment.use;
  buffer._M_allocate_internal_buffer();
  buffer._M_set_buffer(-1);
  return true;
}

constexpr ActionKind outputKind{streamMismatch, checkOutput, performOutput, nullptr};
constexpr ActionKind attachmentKind{nullptr, nullptr, performAttachment, nullptr};

int slotOf(const std::filebuf &buffer) { return slotOfStandIn(load(buffer._M_file._M_cfile)); }

int prepareFile(const std::filebuf &buffer) {
  requireNoConversion(buffer);
  if ((load(buffer._M_mode) & (std::ios::out | std::ios::app)) == 0)
    stop("writes to a file that is not open for that");
  const int slot = slotOf(buffer);
  const bool isRecorded = mode == Mode::Body || mode == Mode::HelperTail;
  if (slot == noSlot && isRecorded && std::ranges::count(waitingBuffers, &buffer) == 0)
    waitingBuffers.push(&buffer);
  return slot;
}

} // namespace

void requireNoConversion(const std::filebuf &buffer) {
  static const void *classic;
  if (classic == nullptr)
    classic = &std::use_facet<std::filebuf::__codecvt_type>(std::locale::classic());
  if (load(buffer._M_codecvt) != classic)
    stop("uses a file stream that converts its characters");
}

long callLater(std::streambuf &buffer, BufferCall call, std::string_view text) {
  if (isOwed())
    return isOnItsOwn() ? makeCall(buffer, call, text) : takeOwedResult();
  const BufferKind kind = kindOf(buffer);
  const int slot =
      kind == BufferKind::File ? prepareFile(static_cast<std::filebuf &>(buffer)) : noSlot;
  const long result = call == BufferCall::PutCharacter ? static_cast<unsigned char>(text[0])
                                                       : static_cast<long>(text.size());
  const Output output{{result}, &buffer, kind, call, slot, text.size()};
  std::ranges::copy(text, bytesAfter(addActionWith(outputKind, output, text.size())));
  return result;
}

void attachTwin(std::filebuf &buffer) {
  if (!isOwed()) {
    addActionWith(attachmentKind, Attachment{succeeds(), slotOf(buffer), buffer._M_mode});
    return;
  }
  if (isOnItsOwn()) {
    buffer._M_allocate_internal_buffer();
    buffer._M_set_buffer(-1);
    return;
  }
  // If the record failed while the twin lived, plain code goes on from the twin's state.
  const auto &attachment = payloadOf<Attachment>(takeOwedAction());
  if (Twin &twin = twins[attachment.slot]; twin.madeBy == &attachment) {
    buffer.swap(twin.buffer());
    buffer._M_file.swap(twin.buffer()._M_file);
    twin.end();
  }
}

bool detachTwin(std::filebuf &buffer) {
  const int slot = slotOf(buffer);
  const auto predict = [=] {
    if (slot == noSlot)
      stop("closes a file that it did not open");
    return succeeds();
  };
  const auto call = [=] {
    // The twin does not own the FILE, so this only flushes.
    const bool flushed = twins[slot].buffer().close() != nullptr;
    twins[slot].end();
    return flushed ? 0 : -1;
  };
  return replayCall(predict, call) == 0;
}

} // namespace parloom::speculate::models
