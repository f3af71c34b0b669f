#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace popsim {

/// The files that popsim wrote in a folder. Only one that is listed and unchanged is ever replaced or
/// removed.
struct Manifest {
  static constexpr int format = 2;
  static constexpr const char* file_name = "popsim.manifest";

  std::map<std::string, std::string> digests;  ///< By path from the folder.
  /// In one that is made up, the files that are newer than run.toml, and so may have been edited.
  std::set<std::string> doubtful{};
  bool is_as_written = false;  ///< Whether it was read from a file that is still as popsim wrote it.

  /// The folder's own, or else one made up from a run.toml of format 1. Throws InputError.
  static Manifest of(const std::filesystem::path& folder);
  static Manifest read(const std::filesystem::path& file);
  [[nodiscard]] std::string text(int number = format) const;

  /// Whether this file is listed, and is still as popsim wrote it.
  [[nodiscard]] bool vouches_for(const std::filesystem::path& folder, const std::string& name) const;
};

}  // namespace popsim
