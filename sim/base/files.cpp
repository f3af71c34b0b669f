#include "sim/base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "sim/base/errors.h"

namespace popsim {

std::string read_bytes(const std::filesystem::path& path, std::uint64_t limit) {
  const auto check_size = [&](std::uint64_t size) {
    if (size <= limit) return;
    const bool in_gigabytes = limit >= 1U << 30U;
    throw InputError(fmt::format("{}: the file is over the limit of {} {}; is it the right file?",
                                 path.string(), limit >> (in_gigabytes ? 30U : 20U),
                                 in_gigabytes ? "GB" : "MB"));
  };
  const auto unreadable = [&] {
    return InputError(fmt::format("{}: can't read the file ({}); check the path and its permissions",
                                  path.string(), std::generic_category().message(errno)));
  };

  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    throw InputError(fmt::format("{}: this is a folder; name a file in it", path.string()));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw unreadable();

  std::string bytes;
  if (const std::uint64_t size = std::filesystem::file_size(path, error); !error) {
    check_size(size);
    bytes.reserve(size);
  }
  // A pipe has no size to check beforehand.
  std::array<char, 1U << 16U> buffer{};
  while (file.read(buffer.data(), buffer.size()) || file.gcount() > 0) {
    check_size(bytes.size() + file.gcount());
    bytes.append(buffer.data(), file.gcount());
  }
  if (file.bad()) throw unreadable();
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
