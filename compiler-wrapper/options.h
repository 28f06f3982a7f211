// The compiler options that the wrapper must understand. It passes all others on unread.
#pragma once

#include <cstdint>
#include <string_view>

namespace parloom::wrapper {

enum class Meaning : std::uint8_t {
  /// Listed only so that its value is not taken for an input file.
  None,
  Output,
  Language,
  CompileOnly,
  AssemblyOnly,
  /// The command makes neither code nor a program.
  NoCode,
  Relocatable,
  Depfile,
  PreprocessorOptions,
  LibraryFolder,
  Library,
  LinkerOptions,
  /// The plugin cannot work with this option.
  Serial,
  Sanitizer,
  /// The link makes no executable that loads libc, so it cannot stand in for libc's malloc.
  NoDynamicExecutable,
  /// Nor does it load any other library.
  Static,
  /// The command names libc itself, if at all, and so before the runtime.
  OwnLibraries,
  Lto,
  NoLto,
  Target,
  ForeignTarget,
  EndOfOptions,
};

enum class Form : std::uint8_t {
  /// -c
  Flag,
  /// -std=c99
  Joined,
  /// -include x.h
  Separate,
  /// -Idir or -I dir
  JoinedOrSeparate,
};

struct Option {
  std::string_view name;
  Form form;
  Meaning meaning = Meaning::None;
};

/// The longest option that matches, or null.
const Option *findOption(std::string_view argument);

} // namespace parloom::wrapper
