// The user's SQLite database: an index of the libraries in use, and how often components were used.
#pragma once

#include "feedback/components/library.h"

#include <memory>

struct sqlite3;

namespace parloom::components {

/// Everything throws Error.
class Index {
public:
  Index();

  /// The names of the components with all these words or their beginnings, the best first.
  std::vector<std::string> search(const Catalogue &catalogue,
                                  const std::vector<std::string> &words);
  void countUse(const std::string &component);
  std::int64_t usesOf(const std::string &component);

private:
  /// Returns the first column.
  std::vector<std::string> execute(const std::string &text,
                                   const std::vector<std::string> &values = {});
  void fill(const Catalogue &catalogue);

  std::unique_ptr<sqlite3, int (*)(sqlite3 *)> database;
};

} // namespace parloom::components
