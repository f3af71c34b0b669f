#include "sim/base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <sstream>

#include "sim/base/errors.h"

namespace popsim {

void refuse_unreadable(const std::string& path) {
  Origin::file(path).refuse(fmt::format("can't read the file ({}); check the path and its permissions",
                                        std::generic_category().message(errno)));
}

void check_file_size(const std::string& path, std::uint64_t size, std::uint64_t limit, const char* state) {
  if (size <= limit) return;
  const bool in_gigabytes = limit >= 1U << 30U;
  Origin::file(path).refuse(fmt::format("{}the file is over the limit of {} {}; is it the right file?", state,
                                        limit >> (in_gigabytes ? 30U : 20U), in_gigabytes ? "GB" : "MB"));
}

InputFiles::InputFiles(const std::map<std::string, std::string>& supplied) {
  std::map<std::string, std::string> located;
  for (const auto& [path, bytes] : supplied) located[Origin().locate(path)] = bytes;
  supplied_ = std::make_shared<const std::map<std::string, std::string>>(std::move(located));
}

bool InputFiles::has(const std::string& path) const {
  std::error_code error;
  return supplied_ ? supplied_->contains(Origin().locate(path)) : std::filesystem::exists(path, error);
}

std::optional<std::uint64_t> InputFiles::size(const std::string& path) const {
  if (supplied_) return has(path) ? supplied_->at(Origin().locate(path)).size() : 0;
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  return error ? std::nullopt : std::optional(size);
}

std::unique_ptr<std::istream> InputFiles::open(const std::string& path) const {
  if (supplied_) {
    if (!has(path)) Origin::file(path).refuse("the request has no such file; add it to its inputs");
    return std::make_unique<std::istringstream>(supplied_->at(Origin().locate(path)));
  }
  if (std::error_code error; std::filesystem::is_directory(path, error))
    Origin::file(path).refuse("this is a folder; name a file in it");
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file) refuse_unreadable(path);
  return file;
}

std::string InputFiles::read(const std::string& path, std::uint64_t limit) const {
  const std::unique_ptr<std::istream> file = open(path);
  const std::uint64_t known_size = size(path).value_or(0);
  check_file_size(path, known_size, limit);
  std::string bytes;
  bytes.reserve(known_size);
  std::array<char, 1U << 16U> buffer{};
  while (file->read(buffer.data(), buffer.size()) || file->gcount() > 0) {
    check_file_size(path, bytes.size() + file->gcount(), limit);
    bytes.append(buffer.data(), file->gcount());
  }
  if (file->bad()) refuse_unreadable(path);
  return bytes;
}

void check_json_size(std::string_view text, const std::string& path) {
  if (std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; }) <= 2'000'000)
    return;
  throw InputError(
      path +
      ": the JSON is over the limit of 2 million values; export less, or check that it is the right file");
}

std::string Digest::hex() const { return fmt::format("{:016x}", state_); }

}  // namespace popsim
