#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/folder/checkpoint.h"
#include "analysis/folder/file.h"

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

/// The results folder, held by one run at a time.
///
/// New files are written in a hidden folder, and renaming that is the one commit point. Until then the
/// earlier results are whole. After it they are removed, and the new ones are moved in, with run.toml last.
/// So two runs' files never stand side by side, and whoever next opens the folder finishes what a kill cut
/// short.
class Folder {
 public:
  using Fill = std::function<void(const Write&)>;

  static constexpr ByLog<const char*> log_names = {{"games.csv", "events.csv"}};
  /// Each holds the rows of a log until a run is finished.
  static constexpr ByLog<const char*> spool_names = {{".games.part", ".events.part"}};

  /// Refuses a folder that can't be written, without creating it. Throws InputError.
  static void check_writable(const std::filesystem::path& path);

  /// Finishes publishing, if that was cut short. Returns warnings.
  static std::vector<std::string> recover(const std::filesystem::path& path);

  /// The names that popsim needs for its bookkeeping, and under which the folder holds something else.
  [[nodiscard]] static std::vector<std::string> taken_names(const std::filesystem::path& path);

  /// Creates and locks the folder. Throws InputError.
  explicit Folder(std::filesystem::path path);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Where to write a file that publish will give this name. run.toml must be staged first, since
  /// it shows whose the hidden folder is.
  [[nodiscard]] std::filesystem::path stage(const std::string& name);
  void stage(const std::string& name, const Fill& fill);

  /// Writes one file at once, and atomically.
  void replace(const std::string& name, const Fill& fill);

  /// Removes those of the `outgoing` files that are unchanged, and gives the staged ones their names. The
  /// `kept` files stay, and count among the new results.
  void publish(const Manifest& outgoing, Manifest kept);

  /// Gives a file that is not popsim's to replace another name, if there is one.
  void set_aside(const std::string& name);

  /// On what it has set aside, or left from an earlier run, since this was last called.
  [[nodiscard]] std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  /// The system drops it when the process dies, however it dies.
  class Lock {
   public:
    explicit Lock(const std::filesystem::path& folder);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

    bool is_held = true;  ///< If not, the file system has no locks.

   private:
    std::filesystem::path path_;
    int descriptor_ = -1;
  };

  void finish_publishing();
  void remove_outgoing(const std::filesystem::path& committed);

  std::filesystem::path path_;
  Lock lock_;
  bool has_staged_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace popsim
