#pragma once

#include <array>
#include <bit>

#include "sim/house/script_context.h"

namespace popsim::house {

/// A cache of the answers that follow from a question alone, which are those whose traces have no step.
class FixedAnswers {
 public:
  using Key = std::array<std::uint64_t, 6>;

  /// The bounds of a seat are left out, so an answer that changes a seat can't be kept.
  static Key key_of(const Event& question, double usual, const Bounds& bounds, bool counts) {
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    const auto hook =
        2 * static_cast<std::uint64_t>(question.hook) + (counts ? 1 : 2);  // An empty entry has 0.
    return {hook, question.words[0], bits(usual), question.words[1], bits(bounds.low), bits(bounds.high)};
  }

  /// Or null.
  [[nodiscard]] const double* find(const Key& key) const {
    const auto& [kept, answer] = entries_[slot_of(key)];
    std::uint64_t difference = 0;
    for (std::size_t at = 0; at < key.size(); ++at) difference |= kept[at] ^ key[at];
    return difference == 0 ? &answer : nullptr;
  }
  void add(const Key& key, double answer) { entries_[slot_of(key)] = {key, answer}; }

 private:
  static constexpr unsigned slot_bits = 10;

  static std::size_t slot_of(const Key& key) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    return static_cast<std::size_t>((std::rotl(key[0], 40) + key[1] + std::rotl(key[2], 44)) * golden >>
                                    (64 - slot_bits));
  }

  std::array<std::pair<Key, double>, std::size_t{1} << slot_bits> entries_{};
};

}  // namespace popsim::house
