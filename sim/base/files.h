#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace popsim {

/// A whole file. Throws InputError, naming the file, if it can't be read or is over `limit` bytes.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::uint64_t limit);

/// A parsed value of JSON takes up to 200 bytes, however short its text. Throws InputError if there are too
/// many.
void check_json_size(std::string_view text, const std::string& path);

/// 64-bit FNV-1a. It tells a changed or damaged file from the original, and is no guard against forgery.
class Digest {
 public:
  Digest& add(std::string_view bytes) {
    for (const char c : bytes) state_ = (state_ ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }
  [[nodiscard]] std::string hex() const;

 private:
  std::uint64_t state_ = 0xCBF29CE484222325;
};

}  // namespace popsim
