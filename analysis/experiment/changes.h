#pragma once

// Settings that the user changes or varies, on top of an experiment.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/settings/value.h"
#include "sim/base/words.h"

namespace popsim {

struct Assignment {
  Key key;
  Value value;

  /// Reads KEY=VALUE.
  static Assignment parse(std::string_view text, const Origin& origin);
  /// The reverse. The value is bare, if that reads back the same.
  [[nodiscard]] std::string text() const;
};

/// A setting and the values to try. Ranges are never spelled out, so a huge one costs nothing.
class Axis {
 public:
  /// Reads KEY=a,b,c, where an item may be a range: 2..6, 6..2, or 0..1:0.25 with a step. A value that
  /// comes twice counts once. The absolute path of a file is cut short, and the value's origin has the rest.
  static Axis parse(std::string_view text, const Origin& origin);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Key& key() const { return key_; }
  [[nodiscard]] std::string name() const { return join(key_, "."); }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] Value operator[](std::uint64_t position) const;

  /// The texts among its values, at any depth.
  [[nodiscard]] Value::List texts() const;

  /// Whether every value is a number.
  [[nodiscard]] bool is_numeric() const;

 private:
  struct Run {
    Value first;
    double step = 0;
    std::uint64_t size = 1;
  };

  [[nodiscard]] Run parse_item(const std::string& item) const;
  void drop_repeats();
  void shorten_paths();

  std::string text_;
  Key key_;
  Origin origin_;
  std::vector<Run> runs_;
};

/// A text with the short name of each varied file, as variants have it, in place of its whole path.
[[nodiscard]] std::string with_short_names(std::string text, const Value::List& varied);

/// The number of combinations. A double, since it may be astronomical.
[[nodiscard]] double grid_size(const std::vector<Axis>& axes);

/// A position on each axis.
using GridPoint = std::vector<std::uint64_t>;

/// Every combination. The last axis changes fastest.
[[nodiscard]] std::vector<GridPoint> whole_grid(const std::vector<Axis>& axes);

}  // namespace popsim
