#include "sim/base/settings/value.h"

namespace popsim {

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
