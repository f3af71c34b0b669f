#include "analysis/folder/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "sim/base/errors.h"
#include "sim/base/files.h"

namespace popsim {

FileWriter::FileWriter(std::filesystem::path path, std::uint64_t kept) : path_(std::move(path)) {
  const int descriptor = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (descriptor >= 0) file_.reset(fdopen(descriptor, "a"));
  if (!file_ || ftruncate(descriptor, static_cast<off_t>(kept)) != 0) fail();
}

void FileWriter::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1) fail();
}

void FileWriter::copy_from(const std::filesystem::path& source, std::uint64_t offset, std::uint64_t size) {
  std::ifstream in(source, std::ios::binary);
  in.seekg(static_cast<std::streamoff>(offset));
  if (read_parts(in, [&](std::string_view part) { write(part); }, size) < size)
    throw RunError(fmt::format("{} is shorter than it should be, or can't be read", source.string()));
}

void FileWriter::sync() {
  if (std::fflush(file_.get()) != 0 || (fsync(fileno(file_.get())) != 0 && errno != EINVAL)) fail();
}

void FileWriter::fail() const {
  throw RunError(fmt::format(
      "can't write {}: {}; earlier results there are unharmed. Free some space, or choose another folder",
      path_.string(), std::generic_category().message(errno)));
}

std::uint64_t read_parts(std::istream& in, const Write& out, std::uint64_t size) {
  std::string part(std::size_t{1} << 16U, '\0');
  std::uint64_t done = 0;
  for (; in && done < size; done += in.gcount()) {
    in.read(part.data(), static_cast<std::streamsize>(std::min<std::uint64_t>(size - done, part.size())));
    out(std::string_view(part).substr(0, in.gcount()));
  }
  return done;
}

std::string digest_of(const std::filesystem::path& path, std::uint64_t size) {
  std::ifstream in(path, std::ios::binary);
  Digest digest;
  read_parts(in, [&](std::string_view part) { digest.add(part); }, size);
  return in || in.eof() ? digest.hex() : "";
}

std::vector<std::string> files_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const std::filesystem::path& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!is_plain_folder(entry)) names.push_back(entry.lexically_relative(folder));
  }
  return names;
}

bool begins_with(const std::filesystem::path& path, std::string_view text) {
  std::string start(text.size(), '\0');
  return is_plain_file(path) && std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) &&
         start == text;
}

bool has_first_columns(const std::filesystem::path& path, const std::vector<std::string>& columns) {
  return std::ranges::any_of(std::array{Dialect::plain, Dialect::excel, Dialect::semicolon},
                             [&](Dialect dialect) {
                               const std::string header = CsvWriter(dialect).header(columns);
                               return begins_with(path, header.substr(0, header.find(CsvWriter::line_end)));
                             });
}

bool is_plain_folder(const std::filesystem::path& path) {
  std::error_code error;
  return is_directory(symlink_status(path, error));
}

bool is_there(const std::filesystem::path& path) {
  std::error_code error;
  return exists(symlink_status(path, error));
}

bool is_plain_file(const std::filesystem::path& path) {
  std::error_code error;
  return is_regular_file(symlink_status(path, error));
}

}  // namespace popsim
