// Callbacks that belong to the executable or library that holds this code. pthread_atfork and
// atexit would not link without the compiler's start files, and a program may define its own.
#pragma once

extern "C" {
[[gnu::weak, gnu::visibility("hidden")]] extern void *__dso_handle;
int __register_atfork(void (*before)(), void (*inParent)(), void (*inChild)(), void *image);
int __cxa_atexit(void (*function)(void *), void *argument, void *image) noexcept;
}

namespace parloom {

static inline void callInForkedChild(void (*function)()) {
  __register_atfork(nullptr, nullptr, function, &__dso_handle ? __dso_handle : nullptr);
}

static inline bool callAtExitOrUnload(void (*function)(void *), void *argument = nullptr) {
  return __cxa_atexit(function, argument, &__dso_handle ? __dso_handle : nullptr) == 0;
}

} // namespace parloom
