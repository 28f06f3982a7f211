// Variable argument lists. This is the only part of the models that knows their x86-64 layout.
#pragma once

#include "runtime/speculate/models/footprint.h"

#include <cstdarg>

/// The body of a variadic model. It returns `result`, an expression that uses `arguments`.
#define WITH_ARGUMENTS_AFTER(last, result)                                                         \
  std::va_list arguments;                                                                          \
  va_start(arguments, last);                                                                       \
  noteWrite(arguments, sizeof arguments);                                                          \
  const auto returned = (result);                                                                  \
  va_end(arguments);                                                                               \
  return returned

namespace parloom::speculate::models {

/// Holds one argument. A long double takes two, and starts at a multiple of 16 bytes.
using ArgumentSlot = std::uint64_t;

/// With the registers used up, va_arg takes every argument from `slots`, in order.
inline void startArguments(std::va_list arguments, ArgumentSlot *slots) {
  constexpr unsigned integerRegistersEnd = 6 * 8;
  constexpr unsigned vectorRegistersEnd = integerRegistersEnd + 8 * 16;
  arguments[0].gp_offset = integerRegistersEnd;
  arguments[0].fp_offset = vectorRegistersEnd;
  arguments[0].overflow_arg_area = slots;
  arguments[0].reg_save_area = nullptr;
}

/// va_arg, with its footprint: the list may have been started before the region.
template <class T> T takeArgument(std::va_list arguments) {
  noteRead(arguments, sizeof(std::va_list));
  noteWrite(arguments, sizeof(std::va_list));
  const auto before = arguments[0];
  const T value = va_arg(arguments, T);
  const auto *registers = static_cast<const char *>(before.reg_save_area);
  if (arguments[0].gp_offset != before.gp_offset)
    noteRead(registers + before.gp_offset, sizeof value);
  else if (arguments[0].fp_offset != before.fp_offset)
    noteRead(registers + before.fp_offset, sizeof value);
  else
    noteRead(static_cast<const char *>(arguments[0].overflow_arg_area) - sizeof value,
             sizeof value);
  return value;
}

} // namespace parloom::speculate::models
