// strsep, strtok_r, and strtok with the position that it hides.
#include "runtime/speculate/models/footprint.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace parloom::speculate::models {
namespace {

/// Ends the token that starts at `token`. Returns what follows it, or null if the string ended.
char *cutToken(char *token, const char *delimiters) {
  char *end = token + std::strcspn(token, delimiters);
  noteRead(token, end - token + 1);
  if (*end == '\0')
    return nullptr;
  store(*end, '\0');
  return end + 1;
}

char *nextToken(char *&position, const char *delimiters) {
  readString(delimiters);
  char *token = position + std::strspn(position, delimiters);
  noteRead(position, token - position + 1);
  const bool found = *token != '\0';
  char *rest = cutToken(token, delimiters);
  position = rest != nullptr ? rest : token + std::strlen(token);
  return found ? token : nullptr;
}

/// Where strtok goes on, if this helper has begun a string since its stretch began.
char *strtokPosition = nullptr;

/// Has the kernel add nothing to the word, which fails cleanly where a store would crash.
bool isWritable(const char *byte) {
  const std::uintptr_t word = reinterpret_cast<std::uintptr_t>(byte) & ~std::uintptr_t{3};
  int unused = 0;
  return syscall(SYS_futex, &unused, FUTEX_WAKE_OP_PRIVATE, 0, 0, word,
                 FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) >= 0;
}

/// strtok stays at an empty string, so making one for a moment sets its position.
void commitPosition(Action &action) {
  const KeepErrno keep;
  static char ended = '\0';
  constexpr std::uintptr_t frameReach = 1024;
  char *position = payloadOf<char *>(action);
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const bool inOwnFrames = frame + 16 - reinterpret_cast<std::uintptr_t>(position) < frameReach;
  // Such a string is gone, or is a constant that strtok has finished.
  if (inOwnFrames || !isWritable(position))
    position = &ended;
  const char saved = *position;
  *position = '\0';
  std::strtok(position, "");
  *position = saved;
}

constexpr ActionKind positionKind{nullptr, nullptr, nullptr, commitPosition};

ModelHooks hooks{nullptr, nullptr, [] { strtokPosition = nullptr; },
                 [] {
                   if (strtokPosition != nullptr)
                     addActionWith(positionKind, strtokPosition);
                 },
                 nullptr};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

MODEL(char *, strsep, char **position, const char *delimiters) {
  char *token = load(*position);
  if (token != nullptr) {
    readString(delimiters);
    store(*position, cutToken(token, delimiters));
  }
  return token;
}

MODEL(char *, strtok_r, char *text, const char *delimiters, char **saved) {
  char *position = text != nullptr ? text : load(*saved);
  char *token = nextToken(position, delimiters);
  store(*saved, position);
  return token;
}
MODEL_ALIAS(__strtok_r, strtok_r);

MODEL(char *, strtok, char *text, const char *delimiters) {
  stopInTail("calls strtok in a tail");
  if (text != nullptr)
    strtokPosition = text;
  else if (strtokPosition == nullptr)
    stop("continues a string that strtok began earlier");
  return nextToken(strtokPosition, delimiters);
}

} // namespace parloom::speculate::models
