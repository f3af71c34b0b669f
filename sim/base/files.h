#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace popsim {

/// The files that a request may read: those on the disk, or else only those that a front end supplied.
class InputFiles {
 public:
  InputFiles() = default;
  /// The bytes of each, by its path.
  explicit InputFiles(const std::map<std::string, std::string>& supplied);

  [[nodiscard]] bool has(const std::string& path) const;
  /// None for a pipe.
  [[nodiscard]] std::optional<std::uint64_t> size(const std::string& path) const;

  // These throw InputError, naming the file, if it can't be read or is over `limit` bytes.
  [[nodiscard]] std::unique_ptr<std::istream> open(const std::string& path) const;
  [[nodiscard]] std::string read(const std::string& path, std::uint64_t limit) const;

 private:
  std::shared_ptr<const std::map<std::string, std::string>> supplied_;
};

/// A whole file from the disk.
[[nodiscard]] inline std::string read_bytes(const std::filesystem::path& path, std::uint64_t limit) {
  return InputFiles().read(path, limit);
}

/// Throws InputError for a file that can't be read, with the cause that errno holds.
[[noreturn]] void refuse_unreadable(const std::string& path);
/// Throws InputError if a file's size is over the limit. `state` is as in "once unpacked, ".
void check_file_size(const std::string& path, std::uint64_t size, std::uint64_t limit,
                     const char* state = "");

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

/// What was made of the files that an experiment names. Its variants share one of these, so each file is
/// read once, and a file that changes during a run changes nothing. It serves one thread.
class InputCache {
 public:
  explicit InputCache(InputFiles readable = {}) : files(std::move(readable)) {}

  /// What `load` returned when this key was first asked for. One key must always stand for one type.
  template <class Input>
  std::shared_ptr<const Input> get(const std::string& key, const auto& load) {
    std::shared_ptr<const void>& known = inputs_[key];
    if (!known) known = std::make_shared<const Input>(load());
    return std::static_pointer_cast<const Input>(known);
  }

  /// A stored experiment names a file where it once was, and another with the same content may be read in its
  /// place. This has no effect on a path that has been asked for already.
  void add_stand_in(const std::string& path, const std::string& file) { stand_ins_.try_emplace(path, file); }
  /// The file to read for a path: its stand-in, or else itself.
  std::string file_for(const std::string& path) { return stand_ins_.try_emplace(path, path).first->second; }

  InputFiles files;

 private:
  std::map<std::string, std::string> stand_ins_;
  std::map<std::string, std::shared_ptr<const void>> inputs_;
};

}  // namespace popsim
