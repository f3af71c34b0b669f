#pragma once

#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "analysis/output/csv.h"

namespace popsim {

/// A file being written. Every failure throws RunError, with the file's name and the system's reason.
class FileWriter {
 public:
  /// Keeps the first `kept` bytes of what is there, and writes after them.
  explicit FileWriter(std::filesystem::path path, std::uint64_t kept = 0);

  void write(std::string_view bytes);
  void copy_from(const std::filesystem::path& source, std::uint64_t offset, std::uint64_t size);

  /// Returns once all that was written is on the disk.
  void sync();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

inline constexpr std::uint64_t all_bytes = std::numeric_limits<std::uint64_t>::max();

/// Gives out the next `size` bytes of a stream in parts, and returns how many there were.
std::uint64_t read_parts(std::istream& in, const Write& out, std::uint64_t size = all_bytes);

/// Of a file's bytes, or of the first `size` of them. It is "" if the file can't be read.
[[nodiscard]] std::string digest_of(const std::filesystem::path& path, std::uint64_t size = all_bytes);

/// The path from a folder of each file in it, at any depth.
[[nodiscard]] std::vector<std::string> files_in(const std::filesystem::path& folder);

// None of these follows a link.
[[nodiscard]] bool begins_with(const std::filesystem::path& path, std::string_view text);
/// In any dialect of CSV. The last column may be only the start of one.
[[nodiscard]] bool has_first_columns(const std::filesystem::path& path,
                                     const std::vector<std::string>& columns);
[[nodiscard]] bool is_plain_folder(const std::filesystem::path& path);
[[nodiscard]] bool is_there(const std::filesystem::path& path);
[[nodiscard]] bool is_plain_file(const std::filesystem::path& path);

}  // namespace popsim
