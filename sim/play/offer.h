#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/seats.h"
#include "sim/play/sink.h"

namespace popsim {

/// A decision that a house rule adds to a game.
struct Choice {
  std::string rule;
  std::string name;
  std::string
      noun;  ///< What its answers are: "seat", "number", "card". Empty if the rule lists words of its own.
  std::vector<std::string> words;  ///< By answer, unless the answers are seats or numbers.

  [[nodiscard]] bool is_of_seats() const { return words.empty() && noun == std::string_view("seat"); }
  [[nodiscard]] bool is_of_numbers() const { return words.empty() && noun == std::string_view("number"); }

  /// The value of an answer, as a script sees it.
  void write(int value, std::string_view entry, Sink& sink) const {
    words.empty() ? sink.integer(entry, is_of_seats() ? value + 1 : value) : sink.text(entry, words[value]);
  }
};

/// Some of a choice's answers, in order.
class Answers {
 public:
  static constexpr int capacity = 64;

  struct Iterator {
    std::uint64_t bits;
    constexpr int operator*() const { return std::countr_zero(bits); }
    constexpr void operator++() { bits &= bits - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr Answers() = default;
  constexpr explicit Answers(std::uint64_t bits) : bits_(bits) {}
  static constexpr Answers first(int count) {
    return Answers(count == capacity ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1);
  }

  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool has(int answer) const {
    return answer >= 0 && answer < capacity && ((bits_ >> answer) & 1U) != 0;
  }
  [[nodiscard]] constexpr int operator[](int rank) const {
    std::uint64_t rest = bits_;
    for (; rank > 0; --rank) rest &= rest - 1;
    return std::countr_zero(rest);
  }

  constexpr void add(int answer) { bits_ |= std::uint64_t{1} << answer; }
  [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }
  friend constexpr Answers operator&(Answers a, Answers b) { return Answers(a.bits_ & b.bits_); }
  friend constexpr Answers operator-(Answers a, Answers b) { return Answers(a.bits_ & ~b.bits_); }

 private:
  std::uint64_t bits_ = 0;
};

/// The values that an offer's answers stand for. Unless those are numbers, an answer is its own value.
struct Scale {
  int first = 0;
  int step = 1;

  [[nodiscard]] constexpr int value(int answer) const { return first + step * answer; }
};

/// A choice that a player must make now. It has at least two answers.
struct Offer {
  const Choice& choice;
  Answers answers;
  int habit = 0;  ///< The answer of a player who gives it no thought.
  BySeat<int> scores{};
  Scale scale{};

  /// The number that an answer stands for, in a choice of numbers.
  [[nodiscard]] int value(int answer) const { return scale.value(answer); }
};

/// The event of an offer being put to a player.
struct Offered {};

}  // namespace popsim
