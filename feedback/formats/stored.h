// Working files. Most are CBOR, which unlike JSON text keeps names and sources that are not UTF-8.
#pragma once

#include "feedback/formats/files.h"

#include <nlohmann/json.hpp>

namespace parloom {

inline std::string cborOf(const nlohmann::json &value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return bytes;
}

/// For tables that people read. Bytes that are not UTF-8 are replaced.
inline std::string jsonOf(const nlohmann::json &value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Throws FormatError.
template <typename Value>
Value readStored(const std::filesystem::path &file, nlohmann::json (*decode)(const std::string &)) {
  try {
    return decode(readFile(file)).get<Value>();
  } catch (const nlohmann::json::exception &error) {
    throw FormatError(file.string() + ": " + error.what());
  }
}

template <typename Value> Value readCbor(const std::filesystem::path &file) {
  return readStored<Value>(
      file, [](const std::string &bytes) { return nlohmann::json::from_cbor(bytes); });
}

template <typename Value> Value readJson(const std::filesystem::path &file) {
  return readStored<Value>(file,
                           [](const std::string &text) { return nlohmann::json::parse(text); });
}

} // namespace parloom
