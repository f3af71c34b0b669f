#pragma once

#include "sim/chance/distributions.h"
#include "sim/poker/state.h"

namespace popsim::poker {

/// All that chance decides in one match. Tests stack the luck with a class of the same shape.
class Luck {
 public:
  Luck(const Rules& rules, Chance chance)
      : rules_(rules), chance_(chance), decisions_(chance.random(Stream::decisions)) {}

  void begin_hand(int hand) {
    hand_ = hand;
    thought_ = 0;
    decisions_.begin_step(hand);
  }

  /// The thoughts of this hand so far. A match that is resumed between two turns can skip to the same place.
  [[nodiscard]] int thoughts() const { return thought_; }
  void skip_thoughts(int count) {
    thought_ = count - count % static_cast<int>(batch_size);
    if (thought_ < count) think_ahead();
    thought_ = count;
  }

  [[nodiscard]] Card card(const ByCard<int>& deck) const {
    const int rank = scale_below(chance_.words(card_stream, hand_)[0], deck[Card::word] + deck[Card::thing]);
    return rank < deck[Card::word] ? Card::word : Card::thing;
  }

  /// One of some topics. Each draw of a hand is among fewer than the last.
  [[nodiscard]] Topic topic(Topics among) const {
    return among[scale_below(chance_.words(card_stream, hand_, among.size())[0], among.size())];
  }

  /// The next title to come to a team's mind, however long that takes.
  [[gnu::always_inline]] Idea think(const Hand& hand, Seat team) {
    const std::size_t at = static_cast<std::size_t>(thought_) % batch_size;
    if (at == 0) think_ahead();
    ++thought_;
    const std::uint32_t memory = thoughts_[4 * at + 1];
    const std::uint32_t kind = thoughts_[4 * at + 2];
    const std::uint32_t fame = thoughts_[4 * at + 3];
    return {
        .reserve = hand.recall.reserve_at_next_title(team, waits_[at]),
        .memory = static_cast<Memory>(static_cast<int>(rules_.is_hazy.happens(memory)) +
                                      static_cast<int>(rules_.is_hazy_or_repeat.happens(memory))),
        .kind = hand.opening->kind(kind),
        .rival_recognizes = hand.recall.is_recognized(team, fame),
    };
  }

  // Each is asked at most once of a thought.
  [[nodiscard]] bool guess_is_exact() const { return rules_.guess_is_exact.happens(detail(0)); }
  [[nodiscard]] bool slip_is_noticed() const { return rules_.slip_is_noticed.happens(detail(1)); }
  [[nodiscard]] bool bluff_is_real() const { return rules_.bluff_is_real.happens(detail(2)); }
  [[nodiscard]] bool allows_borderline(Player judge) const {
    return rules_.allows_borderline[judge].happens(detail(3));
  }

  Random& decisions() { return decisions_; }

 private:
  static constexpr Stream card_stream{2};
  static constexpr Stream thought_stream{3};
  static constexpr Stream detail_stream{4};

  /// The waits are drawn together, since each thought would otherwise stall on its own.
  void think_ahead() {
    chance_.fill_with_parts(thoughts_, thought_stream, hand_, thought_, batch_size);
    std::array<std::uint32_t, batch_size> words;
    for (std::size_t at = 0; at < words.size(); ++at) words[at] = thoughts_[4 * at];
    std::ranges::transform(words, waits_.begin(), [](std::uint32_t word) { return unit_exponential(word); });
  }

  [[nodiscard]] std::uint32_t detail(int which) const {
    return chance_.words(detail_stream, hand_, thought_)[which];
  }

  const Rules& rules_;
  Chance chance_;
  int hand_ = 0;
  int thought_ = 0;
  Batch thoughts_;  ///< The words of the next few. Unset until the first.
  std::array<double, batch_size> waits_;
  Random decisions_;
};

}  // namespace popsim::poker
