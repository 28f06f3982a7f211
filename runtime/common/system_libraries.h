// Tells the system's functions from a program's namesakes.
#pragma once

#include <algorithm>
#include <dlfcn.h>
#include <link.h>
#include <string_view>

namespace parloom {

inline bool isSystemLibrary(std::string_view file) {
  file.remove_prefix(file.rfind('/') + 1);
  constexpr std::string_view libraries[] = {"libc.so.6",       "libm.so.6",
                                            "libstdc++.so.6",  "libgcc_s.so.1",
                                            "linux-vdso.so.1", "ld-linux-x86-64.so.2"};
  return std::ranges::find(libraries, file) != std::end(libraries);
}

inline bool isInSystemLibrary(const void *function) {
  dl_find_object holder;
  return _dl_find_object(const_cast<void *>(function), &holder) == 0 &&
         isSystemLibrary(holder.dlfo_link_map->l_name);
}

} // namespace parloom
