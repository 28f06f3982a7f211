// Compares a program's output with what its serial build gave, where that repeats itself.
#pragma once

#include <optional>
#include <set>
#include <string>

namespace parloom {

/// The distinct outputs of serial runs. What they disagree on, such as a time stamp, is unstable.
using Variants = std::set<std::string>;

/// Describes the first stable part that `actual` lacks. With one variant, every byte is stable.
std::optional<std::string> findDifference(const Variants &serial, const std::string &actual);

/// The number, from 1, of the first line on which two or more variants disagree.
std::size_t firstUnstableLine(const Variants &serial);

} // namespace parloom
