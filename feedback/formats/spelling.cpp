#include "feedback/formats/spelling.h"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <numeric>
#include <utility>

namespace parloom {
namespace {

/// No valid word is nearly as long.
constexpr std::size_t longestWord = 64;

/// The fewest letters to add, drop or change, whatever their case.
std::size_t distanceBetween(std::string_view word, std::string_view valid) {
  std::vector<std::size_t> row(valid.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : word.substr(0, longestWord)) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = diagonal + (std::tolower(letter) == valid[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({changed, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

std::string withoutParameters(const std::string &signature) {
  if (!signature.ends_with(')') && !signature.ends_with(") const"))
    return signature;
  std::size_t at = signature.rfind(')');
  for (int depth = 1; depth > 0 && at > 0;) {
    at = signature.find_last_of("()", at - 1);
    depth += signature.at(at) == ')' ? 1 : -1;
  }
  return signature.substr(0, at);
}

} // namespace

std::string readableName(const std::string &symbol) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  return demangled ? withoutParameters(demangled.get()) : symbol;
}

std::string describeUnknown(std::string_view kind, std::string_view word,
                            const std::vector<std::string_view> &known) {
  if (known.empty())
    return "unknown " + std::string(kind) + " '" + std::string(word) + "'; none is defined";
  const std::string_view nearest = std::ranges::min(
      known, {}, [&](std::string_view valid) { return distanceBetween(word, valid); });
  std::string text = "unknown " + std::string(kind) + " '" + std::string(word) +
                     "'; did you mean '" + std::string(nearest) + "'? The choices are";
  for (const std::string_view &valid : known)
    text.append(&valid == &known.front()  ? " '"
                : &valid == &known.back() ? " and '"
                                          : ", '")
        .append(valid)
        .append("'");
  return text;
}

} // namespace parloom
