#pragma once

// What a learner is told of a decision: a few dozen facts, each the answer to a question that the game
// declares.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace popsim::learn {

/// One level of one feature. It owns a row of a network.
enum class Fact : std::uint16_t {};

/// Gives each of a game's features its rows.
class Layout {
 public:
  struct Entry {
    std::string_view name;  ///< As learned.json has it, so a feature whose meaning changes needs a new one.
    int first = 0;
    int levels = 0;
  };

  /// House rules name their own memory and choices, so those facts are hashed into the first rows.
  static constexpr int house_rows = 2048;

  constexpr Layout() { add("house rules", house_rows); }

  constexpr int add(std::string_view name, int levels) {
    entries_.at(size_++) = {name, rows_, levels};
    rows_ += levels;
    return rows_ - levels;
  }

  [[nodiscard]] constexpr std::span<const Entry> entries() const { return {entries_.data(), size_}; }
  [[nodiscard]] constexpr int rows() const { return rows_; }

 private:
  std::array<Entry, 96> entries_{};
  std::size_t size_ = 0;
  int rows_ = 0;
};

/// A question in several parts, each with so many levels. A level out of range counts as the nearest.
template <int... Levels>
class Feature {
 public:
  constexpr Feature(Layout& layout, std::string_view name) : first_(layout.add(name, (1 * ... * Levels))) {}

  template <class... Level>
  [[gnu::always_inline]] constexpr Fact operator()(Level... level) const {
    int row = 0;  // NOLINT(misc-const-correctness): only where there are no parts
    ((row = row * Levels + std::clamp(static_cast<int>(level), 0, Levels - 1)), ...);
    return static_cast<Fact>(first_ + row);
  }

 private:
  int first_;
};

/// The level of a number on a scale that starts at `low` and goes up by `step`. One that is no number has 0.
constexpr int level_of(double value, double low, double step) {
  const double steps = (value - low) * (1 / step);
  return steps > 0 ? static_cast<int>(std::min(steps, 1000.0)) : 0;
}

/// The facts of one decision: first those of the view, then those of each legal move.
class Observation {
 public:
  void clear() {
    size_ = 0;
    starts_.clear();
  }
  void begin_move() { starts_.push_back(size_); }

  template <class... Facts>
  [[gnu::always_inline]] void add(Facts... facts) {
    if (size_ + sizeof...(facts) > facts_.size()) [[unlikely]]
      grow();
    Fact* next = facts_.data() + size_;
    ((*next++ = facts), ...);
    size_ += sizeof...(facts);
  }

  [[nodiscard]] int moves() const { return static_cast<int>(starts_.size()); }
  [[nodiscard]] std::span<const Fact> all() const { return {facts_.data(), size_}; }
  [[nodiscard]] std::span<const Fact> of_view() const { return all().first(start_of(0)); }
  [[nodiscard]] std::span<const Fact> of_move(int move) const {
    return all().subspan(starts_[move], start_of(move + 1) - starts_[move]);
  }

 private:
  [[nodiscard]] std::size_t start_of(int move) const { return move < moves() ? starts_[move] : size_; }
  [[gnu::cold, gnu::noinline]] void grow() { facts_.resize(2 * size_ + 64); }

  std::vector<Fact> facts_;
  std::size_t size_ = 0;
  std::vector<std::size_t> starts_;
};

}  // namespace popsim::learn
