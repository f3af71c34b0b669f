#include "analysis/folder/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace popsim {
namespace {

namespace fs = std::filesystem;

constexpr const char* staging_name = ".popsim-staged";
constexpr const char* committed_name = ".popsim-committed";
/// In those two folders, the manifest of the files to remove. It goes once they have.
constexpr const char* outgoing_name = ".outgoing";

[[noreturn]] void refuse_folder(const fs::path& path, const std::string& cause) {
  throw InputError(fmt::format("{}: {}; choose another folder", path.string(), cause));
}

std::string system_reason() { return std::generic_category().message(errno); }

/// Puts a folder's list of names on the disk, so that a power cut can't reorder the steps.
void sync_names(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// Whether this is a hidden folder of popsim's own. Its run.toml comes first and goes last.
bool is_work_folder(const fs::path& path) {
  const auto holds_nothing_to_keep = [&](const std::string& name) {
    return is_plain_file(path / name) &&
           (fs::is_empty(path / name) || begins_with(path / name, Checkpoint::heading));
  };
  return is_plain_folder(path) && (begins_with(path / "run.toml", record_heading) ||
                                   std::ranges::all_of(files_in(path), holds_nothing_to_keep));
}

bool is_spool(const fs::path& file) {
  return is_plain_file(file) &&
         (fs::is_empty(file) || has_first_columns(file, {"variant", "game", "player", "seat"}) ||
          has_first_columns(file, {"variant", "game", "step", "event"}));
}

/// Removes a file, and the folders between it and the results folder that this leaves empty.
void remove_listed(const fs::path& folder, fs::path name) {
  do {
    fs::remove(folder / name);
    name = name.parent_path();
  } while (!name.empty() && is_plain_folder(folder / name) && fs::is_empty(folder / name));
}

/// Runs a step that comes before the commit point.
void before_commit(const fs::path& folder, const std::function<void()>& step) {
  try {
    step();
  } catch (const fs::filesystem_error& error) {
    throw RunError(
        fmt::format("can't write in {}: {}; earlier results there are unharmed. Free some space, or choose "
                    "another folder",
                    folder.string(), error.code().message()));
  }
}

}  // namespace

void Folder::check_writable(const fs::path& path) {
  if (path.empty()) refuse_folder(path, "the name is empty");
  fs::path nearest = fs::absolute(path);
  while (!is_there(nearest)) nearest = nearest.parent_path();
  std::error_code error;
  if (!fs::is_directory(nearest, error))
    refuse_folder(path, fmt::format("{} is not a folder", nearest.string()));
  if (access(nearest.c_str(), W_OK | X_OK) != 0)
    refuse_folder(path, fmt::format("can't write in {} ({})", nearest.string(), system_reason()));
}

std::vector<std::string> Folder::recover(const fs::path& path) {
  return is_work_folder(path / committed_name) ? Folder(path).take_warnings() : std::vector<std::string>{};
}

std::vector<std::string> Folder::taken_names(const fs::path& path) {
  std::vector<std::string> names;
  const auto check = [&](const char* name, bool is_ours) {
    if (!is_ours && is_there(path / name)) names.emplace_back(name);
  };
  check(Manifest::file_name, Manifest::read(path / Manifest::file_name).is_as_written);
  check(Checkpoint::file_name, begins_with(path / Checkpoint::file_name, Checkpoint::heading));
  for (const char* name : spool_names.items) check(name, is_spool(path / name));
  for (const char* name : {staging_name, committed_name}) check(name, is_work_folder(path / name));
  return names;
}

// NFS shares a lock among its clients only if it is on a file that is open for writing.
Folder::Lock::Lock(const fs::path& folder) : path_(folder / ".popsim-lock") {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) refuse_folder(folder, fmt::format("can't create the folder ({})", error.message()));
  while (true) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) refuse_folder(folder, fmt::format("can't write in it ({})", system_reason()));
    const int failure = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    is_held = failure == 0;
    // Some clusters' file systems have no locks at all. Of a lock that is taken, SMB says EACCES.
    if (!is_held && failure != ENOSYS && failure != ENOLCK && failure != EOPNOTSUPP) {
      close(descriptor_);
      if (failure != EWOULDBLOCK && failure != EACCES)
        refuse_folder(folder, fmt::format("can't lock it ({})", std::generic_category().message(failure)));
      throw InputError(folder.string() +
                       ": another run is writing to it; wait for that one, or choose another folder");
    }
    // The last holder may have removed the file since it was opened here.
    struct stat held{};
    struct stat named{};
    if (fstat(descriptor_, &held) != 0 || (stat(path_.c_str(), &named) == 0 && named.st_ino == held.st_ino))
      return;
    close(descriptor_);
  }
}

Folder::Lock::~Lock() {
  if (lseek(descriptor_, 0, SEEK_END) == 0) unlink(path_.c_str());  // One with content is the user's.
  close(descriptor_);
}

Folder::Folder(fs::path path) : path_(std::move(path)), lock_(path_) {
  if (!lock_.is_held)
    warnings_.push_back(path_.string() + " is on a file system without locks, so start no other run there");
  if (is_work_folder(path_ / staging_name))
    before_commit(path_, [&] { fs::remove_all(path_ / staging_name); });
  if (is_work_folder(path_ / committed_name)) finish_publishing();
}

Folder::~Folder() {
  std::error_code ignored;
  if (has_staged_) fs::remove_all(path_ / staging_name, ignored);
}

fs::path Folder::stage(const std::string& name) {
  fs::path file = path_ / staging_name / name;
  before_commit(path_, [&] { fs::create_directories(file.parent_path()); });
  has_staged_ = true;
  return file;
}

void Folder::stage(const std::string& name, const Fill& fill) {
  FileWriter file(stage(name));
  fill([&](std::string_view part) { file.write(part); });
  file.sync();
}

void Folder::replace(const std::string& name, const Fill& fill) {
  stage(name, fill);
  before_commit(path_, [&] { fs::rename(stage(name), path_ / name); });
}

void Folder::publish(const Manifest& outgoing, Manifest kept) {
  before_commit(path_, [&] {
    for (const std::string& name : files_in(path_ / staging_name)) {
      // A checkpoint changes while a run goes on, and has a digest of its own.
      if (name != Checkpoint::file_name) kept.digests[name] = digest_of(stage(name));
    }
    stage(Manifest::file_name, [&](const Write& out) { out(kept.text()); });
    stage(outgoing_name, [&](const Write& out) { out(outgoing.text()); });
    sync_names(path_ / staging_name);
    fs::rename(path_ / staging_name, path_ / committed_name);
  });
  finish_publishing();
}

void Folder::finish_publishing() {
  const fs::path committed = path_ / committed_name;
  try {
    sync_names(path_);
    if (is_there(committed / outgoing_name)) remove_outgoing(committed);
    std::vector<std::string> names = files_in(committed);
    std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(name == "run.toml", name); });
    for (const std::string& name : names) {
      set_aside(name);
      fs::create_directories((path_ / name).parent_path());
      fs::rename(committed / name, path_ / name);
    }
    sync_names(path_);
    fs::remove_all(committed);
  } catch (const fs::filesystem_error& error) {
    throw RunError(
        fmt::format("can't move the new results into {}: {}. They are whole, but some are still in {}. Mend "
                    "the cause, and the next run on this folder moves them",
                    path_.string(), error.code().message(), committed.string()));
  }
}

void Folder::remove_outgoing(const fs::path& committed) {
  const Manifest outgoing = Manifest::read(committed / outgoing_name);
  // Without run.toml, no one takes what is left for a whole set.
  if (outgoing.vouches_for(path_, "run.toml")) fs::remove(path_ / "run.toml");
  set_aside("run.toml");
  for (const auto& [name, digest] : outgoing.digests) {
    if (outgoing.vouches_for(path_, name)) {
      remove_listed(path_, name);
    } else if (is_there(path_ / name) && !is_there(committed / name)) {
      warnings_.push_back((path_ / name).string() +
                          " is from an earlier run, but was changed, so it is left as it is");
    }
  }
  const std::vector<std::string> taken = taken_names(path_);
  for (const char* name :
       {Checkpoint::file_name, spool_names[Log::games], spool_names[Log::events], Manifest::file_name}) {
    if (std::ranges::count(taken, name) == 0) fs::remove(path_ / name);
  }
  sync_names(path_);
  fs::remove(committed / outgoing_name);
}

void Folder::set_aside(const std::string& name) {
  const fs::path file = path_ / name;
  if (!is_there(file)) return;
  fs::path aside;
  for (int number = 1; number == 1 || is_there(aside); ++number)
    aside = file.parent_path() /
            fmt::format("{}.kept-{}{}", file.stem().string(), number, file.extension().string());
  fs::rename(file, aside);
  warnings_.push_back(fmt::format("{} was not popsim's to replace, so it is now {}", file.string(),
                                  aside.filename().string()));
}

}  // namespace popsim
