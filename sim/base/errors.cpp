#include "sim/base/errors.h"

#include <fmt/core.h>

#include <filesystem>

#include "sim/base/words.h"

namespace popsim {

const Origin::Source& Origin::source() const {
  static const Source unknown;
  return source_ ? *source_ : unknown;
}

Origin Origin::at_line(int line) const {
  Origin origin = *this;
  if (source().is_file) origin.line_ = line;
  return origin;
}

Origin Origin::typed_in(std::string folder) const {
  Source moved = source();
  moved.folder = std::move(folder);
  Origin origin = *this;
  origin.source_ = std::make_shared<const Source>(std::move(moved));
  return origin;
}

Origin Origin::as_percentage() const {
  Origin origin = *this;
  origin.is_percentage_ = true;
  return origin;
}

std::string Origin::place() const {
  return line_ > 0 ? fmt::format("{}:{}", source().name, line_) : source().name;
}

std::string Origin::locate(std::string_view path) const {
  namespace fs = std::filesystem;
  const fs::path whole = fs::absolute(source().is_file ? fs::path(source().name).parent_path() / path
                                                       : fs::path(source().folder) / path);
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(whole, error);
  return (error ? whole : resolved).string();
}

std::string Origin::say(std::string_view message) const {
  // Text that was pasted from a page looks right, and is not.
  std::string shown(message);
  for (const char* space : {"\u00A0", "\u2007", "\u202F"}) shown = replaced(shown, space, "<no-break space>");
  return is_known() ? fmt::format("{}: {}", place(), shown) : shown;
}

void Origin::refuse(std::string_view message, Hint way_out) const {
  throw InputError(say(message), way_out, *this);
}

}  // namespace popsim
