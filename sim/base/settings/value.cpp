#include "sim/base/settings/value.h"

#include <fmt/core.h>

#include <filesystem>

#include "sim/base/errors.h"
#include "sim/base/words.h"

namespace popsim {

Origin Origin::at_line(int line) const {
  Origin origin = *this;
  if (is_file_) origin.line_ = line;
  return origin;
}

Origin Origin::typed_in(std::string folder) const {
  Origin origin = *this;
  origin.folder_ = std::make_shared<const std::string>(std::move(folder));
  return origin;
}

Origin Origin::as_percentage() const {
  Origin origin = *this;
  origin.is_percentage_ = true;
  return origin;
}

std::string Origin::place() const {
  if (!is_known()) return "";
  return line_ > 0 ? fmt::format("{}:{}", *name_, line_) : *name_;
}

std::string Origin::locate(std::string_view path) const {
  namespace fs = std::filesystem;
  const fs::path whole = fs::absolute(is_file_ ? fs::path(*name_).parent_path() / path
                                               : fs::path(folder_ ? *folder_ : "") / path);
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

void Origin::refuse(std::string_view message) const { throw InputError(say(message)); }

double Value::number() const { return is<double>() ? as<double>() : static_cast<double>(as<std::int64_t>()); }

const Value* Value::find(std::string_view name) const {
  if (!is<Map>()) return nullptr;
  const auto entry = as<Map>().find(name);
  return entry == as<Map>().end() ? nullptr : &entry->second;
}

void Value::merge(const Value& later) {
  if (!is<Map>() || !later.is<Map>()) {
    *this = later;
    return;
  }
  for (const auto& [name, value] : later.as<Map>()) as<Map>()[name].merge(value);
  if (later.origin_.is_known()) origin_ = later.origin_;
}

Value Value::nested(const Key& key, Value value) {
  for (std::size_t part = key.size(); part-- > 0;) {
    Value table;
    table.origin_ = value.origin_;
    table.as<Map>().emplace(key[part], std::move(value));
    value = std::move(table);
  }
  return value;
}

Value Value::from(const Origin& origin) const {
  Value copy = *this;
  copy.origin_ = origin;
  if (is<List>()) {
    for (Value& item : copy.as<List>()) item = item.from(origin);
  } else if (is<Map>()) {
    for (auto& [name, value] : copy.as<Map>()) value = value.from(origin);
  }
  return copy;
}

bool Value::operator==(const Value& other) const {
  if (is_number() && other.is_number() && is<double>() != other.is<double>())
    return number() == other.number();
  return data_ == other.data_;
}

}  // namespace popsim
