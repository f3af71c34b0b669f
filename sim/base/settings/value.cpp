#include "sim/base/settings/value.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/words.h"

namespace popsim {
namespace {

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) {
      out += fmt::format("\\u{:04X}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out + '"';
}

std::string key_part(const std::string& name) {
  const bool is_bare = !name.empty() && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
  });
  return is_bare ? name : in_quotes(name);
}

bool is_list_of_tables(const Value& value) {
  return value.is<Value::List>() && !value.as<Value::List>().empty() &&
         std::ranges::all_of(value.as<Value::List>(), &Value::is<Value::Map>);
}

void write_lines(const Value& table, bool is_top, std::string& out) {
  for (const auto& [name, value] : table.as<Value::Map>()) {
    if (is_top && (value.is<Value::Map>() || is_list_of_tables(value))) continue;
    out += key_part(name);
    if (is_list_of_tables(value)) {
      out += " = [\n";
      for (const Value& item : value.as<Value::List>()) out += fmt::format("  {},\n", to_toml(item));
      out += "]\n";
    } else {
      out += fmt::format(" = {}\n", to_toml(value));
    }
  }
}

}  // namespace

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

std::string to_toml(const Value& value) {
  if (value.is<bool>()) return value.as<bool>() ? "true" : "false";
  if (value.is<std::int64_t>()) return std::to_string(value.as<std::int64_t>());
  if (value.is<double>()) return fmt::format("{}", value.as<double>());
  if (value.is<std::string>()) return in_quotes(value.as<std::string>());

  std::vector<std::string> items;
  if (value.is<Value::List>()) {
    for (const Value& item : value.as<Value::List>()) items.push_back(to_toml(item));
    return fmt::format("[{}]", join(items, ", "));
  }
  for (const auto& [name, item] : value.as<Value::Map>())
    items.push_back(key_part(name) + " = " + to_toml(item));
  return items.empty() ? "{}" : fmt::format("{{ {} }}", join(items, ", "));
}

std::string to_plain(const Value& value) {
  return value.is<std::string>() ? value.as<std::string>() : to_toml(value);
}

std::string to_toml_key(const Key& key) {
  std::vector<std::string> parts;
  for (const std::string& part : key) parts.push_back(key_part(part));
  return join(parts, ".");
}

std::string to_toml_document(const Value& table) {
  std::string out;
  write_lines(table, true, out);
  for (const auto& [name, value] : table.as<Value::Map>()) {
    if (!value.is<Value::Map>()) continue;
    out += fmt::format("\n[{}]\n", key_part(name));
    write_lines(value, false, out);
  }
  for (const auto& [name, value] : table.as<Value::Map>()) {
    if (!is_list_of_tables(value)) continue;
    for (const Value& item : value.as<Value::List>()) {
      out += fmt::format("\n[[{}]]\n", key_part(name));
      write_lines(item, false, out);
    }
  }
  return out;
}

}  // namespace popsim
