// Working files as CBOR, which unlike JSON text keeps names and sources that are not UTF-8.
#pragma once

#include "feedback/formats/files.h"

#include <nlohmann/json.hpp>

namespace parloom {

inline std::string cborOf(const nlohmann::json &value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return bytes;
}

/// Throws FormatError.
template <typename Value> Value readCbor(const std::filesystem::path &file) {
  try {
    return nlohmann::json::from_cbor(readFile(file)).get<Value>();
  } catch (const nlohmann::json::exception &error) {
    throw FormatError(file.string() + ": " + error.what());
  }
}

} // namespace parloom
