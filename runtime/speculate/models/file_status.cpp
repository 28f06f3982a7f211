// stat, lstat, fstat and access.
#include "runtime/speculate/models/paths.h"
#include "runtime/speculate/models/readable_files.h"

#include <fcntl.h>
#include <unistd.h>

namespace parloom::speculate::models {
namespace {

/// The arguments of fstatat. The path follows.
struct Inquiry : Effect {
  int descriptor;
  int flags;
  struct stat status;
};

bool performInquiry(Action &action) {
  auto &inquiry = payloadOf<Inquiry>(action);
  const struct stat predicted = inquiry.status;
  const auto call = [&] {
    return fstatat(inquiry.descriptor, bytesAfter(inquiry), &inquiry.status, inquiry.flags);
  };
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the kernel fills the padding too.
  return performCall(inquiry, call) &&
         std::memcmp(&predicted, &inquiry.status, sizeof predicted) == 0;
}

constexpr ActionKind inquiryKind{nullptr, nullptr, performInquiry, nullptr};

int answer(const Inquiry &inquiry, struct stat *status) {
  if (inquiry.result == 0)
    store(*status, inquiry.status);
  return static_cast<int>(deliver(inquiry));
}

int inquireAbout(const char *path, int flags, struct stat *status) {
  if (isOwed())
    return answer(payloadOf<Inquiry>(takeOwedAction()), status);
  prepareToLookAt(path);
  Inquiry inquiry{{}, AT_FDCWD, flags, {}};
  static_cast<Effect &>(inquiry) = lookAt(path, inquiry.status, flags);
  addActionWithTexts(inquiryKind, inquiry, path);
  return answer(inquiry, status);
}

} // namespace

MODEL(int, stat, const char *path, struct stat *status) { return inquireAbout(path, 0, status); }
MODEL_ALIAS(stat64, stat);

MODEL(int, lstat, const char *path, struct stat *status) {
  return inquireAbout(path, AT_SYMLINK_NOFOLLOW, status);
}
MODEL_ALIAS(lstat64, lstat);

MODEL(int, fstat, int descriptor, struct stat *status) {
  if (isOwed())
    return answer(payloadOf<Inquiry>(takeOwedAction()), status);
  Inquiry inquiry{{}, descriptor, AT_EMPTY_PATH, {}};
  const int source = readableFile(descriptor).source;
  static_cast<Effect &>(inquiry) = outcomeOf([&] { return fstat(source, &inquiry.status); });
  addActionWithTexts(inquiryKind, inquiry, +"");
  return answer(inquiry, status);
}
MODEL_ALIAS(fstat64, fstat);

MODEL(int, access, const char *path, int permissions) {
  const auto call = [=](const char *name) { return access(name, permissions); };
  const auto predict = [&] {
    prepareToLookAt(path);
    return outcomeOf([&] { return call(path); });
  };
  return static_cast<int>(replayCall(predict, call, path));
}

} // namespace parloom::speculate::models
