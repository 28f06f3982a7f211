// Points the runtime's calls back at libc, where the linker gave them a definition of the
// program's. cmake/route-libc-calls.sh makes the table. Nothing here may go through it.
#include <cerrno>
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <initializer_list>
#include <link.h>

namespace {

struct Call {
  void *target;
  const char *name;
};

bool equals(const char *left, const char *right) {
  while (*left != '\0' && *left == *right)
    ++left, ++right;
  return *left == *right;
}

const char *nameOf(const link_map &library) {
  const char *name = library.l_name;
  for (const char *letter = name; *letter != '\0'; ++letter)
    name = *letter == '/' ? letter + 1 : name;
  return name;
}

/// The clocks come from the kernel's own library, and libm repeats some of libc.
bool standsInForLibc(void *function) {
  dl_find_object holder;
  return _dl_find_object(function, &holder) == 0 &&
         (equals(nameOf(*holder.dlfo_link_map), "linux-vdso.so.1") ||
          equals(nameOf(*holder.dlfo_link_map), LIBM_SO));
}

/// These are the program's, whoever defines them, but without its --wrap.
bool belongsToHeap(const char *name) {
  for (const char *function :
       {"malloc", "calloc", "realloc", "free", "posix_memalign", "malloc_usable_size"})
    if (equals(name, function))
      return true;
  return false;
}

} // namespace

extern "C" {
[[gnu::visibility("hidden")]] extern Call __start_parloom_libc[], __stop_parloom_libc[];
// A static executable has no loader, and no helpers either.
#pragma weak dlopen
#pragma weak dlsym

[[gnu::visibility("hidden"), gnu::weak]] void __parloom_bind_libc() {
  dl_find_object libc;
  if (!dlopen || !dlsym || _dl_find_object(reinterpret_cast<void *>(__errno_location), &libc))
    return;
  for (Call *call = __start_parloom_libc; call != __stop_parloom_libc; ++call) {
    if (call->target >= libc.dlfo_map_start && call->target < libc.dlfo_map_end)
      continue;
    // Opening libc would call the program's malloc.
    if (standsInForLibc(call->target))
      continue;
    void *scope =
        belongsToHeap(call->name) ? RTLD_DEFAULT : dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
    if (void *function = dlsym(scope, call->name))
      call->target = function;
  }
}
}
