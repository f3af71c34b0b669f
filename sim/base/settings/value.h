#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/base/errors.h"

namespace popsim {

/// The parts of a dotted key.
using Key = std::vector<std::string>;

/// A node of a settings tree, as TOML has them. It starts as an empty table.
class Value {
 public:
  using List = std::vector<Value>;
  using Map = std::map<std::string, Value, std::less<>>;

  Value() = default;
  Value(bool flag) : data_(flag) {}
  Value(int number) : data_(std::int64_t{number}) {}
  Value(std::int64_t number) : data_(number) {}
  Value(double number) : data_(number) {}
  Value(const char* text) : data_(std::string(text)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(List list) : data_(std::move(list)) {}
  Value(Map table) : data_(std::move(table)) {}

  template <class T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(data_);
  }
  template <class T>
  [[nodiscard]] const T& as() const {
    return std::get<T>(data_);
  }
  template <class T>
  [[nodiscard]] T& as() {
    return std::get<T>(data_);
  }
  [[nodiscard]] bool is_number() const { return is<std::int64_t>() || is<double>(); }
  [[nodiscard]] double number() const;

  /// The entry under a name, or null if there is none or this is no table.
  [[nodiscard]] const Value* find(std::string_view name) const;

  /// Lays another value over this one: tables merge key by key, and all else replaces.
  void merge(const Value& later);

  /// `value` inside one table for each part of the key.
  static Value nested(const Key& key, Value value);

  [[nodiscard]] const Origin& origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = std::move(origin); }

  /// This value, with all that it holds marked as written at `origin`.
  [[nodiscard]] Value from(const Origin& origin) const;

  /// Origins don't count, and 2 equals 2.0.
  bool operator==(const Value& other) const;

 private:
  std::variant<Map, List, bool, std::int64_t, double, std::string> data_;
  Origin origin_;
};

// toml++ would print 0.15 as 0.14999999999999999, and people read what these write.

/// A value on one line.
[[nodiscard]] std::string to_toml(const Value& value);

/// Like to_toml, but text has no quotes around it.
[[nodiscard]] std::string to_plain(const Value& value);

/// A dotted key, with quotes around the parts that need them.
[[nodiscard]] std::string to_toml_key(const Key& key);

/// A table as a whole file.
[[nodiscard]] std::string to_toml_document(const Value& table);

}  // namespace popsim
