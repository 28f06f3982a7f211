#include "feedback/formats/unit_name.h"

namespace fs = std::filesystem;

namespace parloom {

fs::path resolved(const fs::path &path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
  const fs::path canonical = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : canonical;
}

std::string unitNameOf(const fs::path &source, const fs::path &root, const fs::path &generated) {
  const fs::path file = resolved(source);
  if (!generated.empty()) {
    const fs::path inside = file.lexically_relative(resolved(generated));
    // A build folder may also be the source folder, or hold it.
    if (*inside.begin() != ".." &&
        *resolved(root).lexically_relative(resolved(generated)).begin() == "..")
      return "$build" / inside;
  }
  return file.lexically_relative(resolved(root));
}

} // namespace parloom
