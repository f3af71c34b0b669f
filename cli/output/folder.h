#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "sim/settings/value.h"

namespace popsim::cli {

/// The folder of --out, held by one run at a time. Files are staged under temporary names and
/// renamed together, so a failure never leaves a half-written file or harms earlier results.
class Folder {
 public:
  /// Refuses a folder that can't be written, without creating it. Throws InputError.
  static void check_writable(const std::filesystem::path& path);

  /// Refuses a folder that holds the results of another experiment than `record`. Throws InputError.
  static void check_not_taken(const std::filesystem::path& path, const Value& record);

  /// Creates and locks the folder. Throws InputError.
  explicit Folder(std::filesystem::path path);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Where to write a file that publish will give this name.
  [[nodiscard]] std::filesystem::path stage(const std::string& name);
  void stage(const std::string& name, std::string_view content);

  /// Gives the staged files their names, and removes the results of earlier runs that they don't replace.
  void publish();

 private:
  std::filesystem::path path_;
  int lock_ = -1;
  std::map<std::string, std::filesystem::path> staged_;
};

}  // namespace popsim::cli
