#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

#include "sim/chance/philox.h"
#include "sim/lanes/plane.h"

namespace popsim {

/// A kind of luck. A game numbers its own from 2, below 256.
enum class Stream : std::uint8_t { seating = 0, decisions = 1 };

/// A chance as a share of the 2³² words, so that testing it is one comparison.
class Probability {
 public:
  constexpr Probability() = default;
  constexpr explicit Probability(double chance)
      : words_((static_cast<std::uint64_t>(chance * 0x1p33) + 1) / 2) {
    assert(chance >= 0 && chance <= 1);
  }
  [[nodiscard]] constexpr bool happens(std::uint32_t word) const { return word < words_; }
  [[nodiscard]] constexpr bool is_zero() const { return words_ == 0; }
  [[nodiscard]] constexpr std::uint64_t words() const { return words_; }

 private:
  std::uint64_t words_ = 0;
};

/// A word as a number below `count`. Each number's chance is right to 2⁻³².
constexpr int scale_below(std::uint32_t word, int count) {
  return static_cast<int>((std::uint64_t{word} * static_cast<std::uint32_t>(count)) >> 32U);
}

/// A sequence of draws from one stream at one step of one game. Making one costs nothing until it is used.
class Random {
 public:
  constexpr Random(PhiloxKey key, Words counter) : key_(key), counter_(counter) {}

  /// Starts on another step of the same stream.
  void begin_step(int step) {
    counter_[2] = step;
    counter_[3] = 0;
    used_ = std::tuple_size_v<Words>;
  }

  std::uint32_t word() {
    if (used_ == words_.size()) [[unlikely]]
      refill();
    return words_[used_++];
  }
  std::uint64_t long_word() {
    const std::uint64_t high = word();
    return high << 32U | word();
  }

  /// A number below `count`, each exactly as likely (Lemire's method).
  int below(int count) {
    assert(count > 0);
    const auto range = static_cast<std::uint32_t>(count);
    std::uint32_t drawn = word();
    if (drawn * range < range) [[unlikely]] {
      while (drawn * range < (0U - range) % range) drawn = word();
    }
    return scale_below(drawn, count);
  }
  bool happens(Probability chance) { return chance.happens(word()); }

  /// Strictly between 0 and 1.
  double uniform() { return (word() + 0.5) * 0x1p-32; }

  /// One item of a list or a set that is not empty, by one word.
  auto pick(const auto& items) { return items[scale_below(word(), static_cast<int>(items.size()))]; }

  template <class T>
  void shuffle(std::span<T> items) {
    for (int last = 1; last < std::ssize(items); ++last) std::swap(items[last], items[below(last + 1)]);
  }

 private:
  void refill();

  PhiloxKey key_;
  Words counter_;
  Words words_{};
  unsigned used_ = 4;
};

/// All the luck of one game. The seed is Philox's key, and its counter is
///
///     [ game, low 32 bits | game, high 24 bits : stream, 8 bits | step | part ]
///
/// so a step (a shake, a card) meets the same luck in every variant, whatever was drawn before it.
class Chance {
 public:
  /// Games count from 0 here, and from 1 in all output.
  constexpr Chance(std::uint64_t seed, std::uint64_t game)
      : key_{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)}, game_(game) {}

  /// Luck that has nothing to do with any real game's, for playing out imagined ones.
  static Chance fresh(Random& random) { return {random.long_word(), 0}; }

  [[nodiscard]] constexpr Words counter(Stream stream, int step, int part = 0) const {
    return {static_cast<std::uint32_t>(game_),
            static_cast<std::uint32_t>(game_ >> 32U) << 8U | static_cast<std::uint32_t>(stream),
            static_cast<std::uint32_t>(step), static_cast<std::uint32_t>(part)};
  }
  [[nodiscard, gnu::always_inline]] constexpr Words words(Stream stream, int step, int part = 0) const {
    return philox(counter(stream, step, part), key_);
  }
  [[nodiscard]] constexpr Random random(Stream stream, int step = 0, int first_part = 0) const {
    return {key_, counter(stream, step, first_part)};
  }

  /// The words of at least `parts` parts of one step, which are those that random() gives.
  void fill_with_parts(Batch& batch, Stream stream, int step, int first_part, int parts) const;

  /// For the batch of games that starts with this one: each word of a part of step 0 as a number below a
  /// count. The counts go up by one from word to word, as a shuffle's do.
  void fill_with_ranks(std::span<Plane> ranks, Stream stream, int part, int first_count) const;

  [[nodiscard]] constexpr std::uint64_t seed() const { return std::uint64_t{key_.high} << 32U | key_.low; }
  [[nodiscard]] constexpr std::uint64_t game() const { return game_; }

 private:
  PhiloxKey key_;
  std::uint64_t game_;
};

/// What a seed is derived for. Games number their own streams from the bottom.
enum class SeedUse : std::uint8_t { posterior_draw = 240, confirmation, training, house_rule };

/// A seed below 2⁶³ whose luck is independent of every other's. Adding a number to a seed would not do: seed
/// 1's second would be seed 2's first. The low 56 bits of `number` count.
constexpr std::uint64_t derived_seed(std::uint64_t seed, SeedUse use, std::uint64_t number, int step = 0) {
  const Words words = Chance(seed, number).words(static_cast<Stream>(use), step);
  return (std::uint64_t{words[0]} << 32U | words[1]) / 2;
}

}  // namespace popsim
