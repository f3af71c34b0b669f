#include "analysis/folder/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "analysis/output/csv.h"
#include "sim/base/errors.h"
#include "sim/base/files.h"

namespace popsim {
namespace {

constexpr std::uint64_t buffer_size = 1U << 20U;

}  // namespace

FileWriter::FileWriter(std::filesystem::path path, std::uint64_t kept)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666)),
      size_(kept) {
  if (descriptor_ < 0) fail();
  if (ftruncate(descriptor_, static_cast<off_t>(kept)) != 0) {
    close(descriptor_);
    fail();
  }
}

FileWriter::~FileWriter() { close(descriptor_); }

void FileWriter::write(std::string_view bytes) {
  size_ += bytes.size();
  buffer_ += bytes;
  if (buffer_.size() >= buffer_size) flush();
}

void FileWriter::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) rest.remove_prefix(written);
  }
  buffer_.clear();
}

void FileWriter::copy_from(const std::filesystem::path& source, std::uint64_t offset, std::uint64_t size) {
  std::ifstream in(source, std::ios::binary);
  in.seekg(static_cast<std::streamoff>(offset));
  for (std::string part; size > 0; size -= part.size()) {
    part.resize(std::min(size, buffer_size));
    if (!in.read(part.data(), std::ssize(part)))
      throw RunError(fmt::format("{} is shorter than it should be, or can't be read", source.string()));
    write(part);
  }
}

void FileWriter::sync() {
  flush();
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void FileWriter::fail() const {
  throw RunError(fmt::format(
      "can't write {}: {}; earlier results there are unharmed. Free some space, or choose another folder",
      path_.string(), std::generic_category().message(errno)));
}

std::string digest_of(const std::filesystem::path& path, std::uint64_t size) {
  std::ifstream in(path, std::ios::binary);
  Digest digest;
  std::string part(buffer_size, '\0');
  for (; in && size > 0; size -= in.gcount()) {
    in.read(part.data(), static_cast<std::streamsize>(std::min(size, buffer_size)));
    digest.add({part.data(), static_cast<std::size_t>(in.gcount())});
  }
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
