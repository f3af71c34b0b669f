#pragma once

#include "sim/popcorn/strategy.h"

namespace popsim::popcorn {

/// When a player who knows the title, and may not guess, shouts it anyway.
enum class BlockWhen : std::uint8_t {
  game,   ///< A rival could legally win the game on this clue.
  round,  ///< A rival could win the round.
  free,   ///< As `round`, and whenever a rival could guess and the blocker has no tile to lose.
  never,
};

/// Never swaps, and picks a clue that it can answer. As `blocker` it also breaks rule 5.
class Honest : public Strategy {
 public:
  explicit Honest(double boldness, BlockWhen block_when = BlockWhen::never)
      : boldness_(boldness), block_when_(block_when) {}

  Side choose_side(const View& view, Random& random) override {
    return better_side(view.traits(view.seat()).expertise, random);
  }

  static Side better_side(const Expertise& expertise, Random& random) {
    const double eighties = expertise.affinity(decade_of(Side::eighties));
    const double nineties = expertise.affinity(decade_of(Side::nineties));
    if (eighties == nineties) return static_cast<Side>(random.below(2));
    return eighties > nineties ? Side::eighties : Side::nineties;
  }

  Move choose_clue(const View& view, Random&) override {
    const Clues own = view.own_unread();
    return PickClue{view.pick_on_a_whim(either(own.empty(), view.unread(), own))};
  }

  bool shout(const View& view, Random&) override {
    if (view.card().legal.has(view.seat())) return view.knows() || view.hunch_is_among_strongest(boldness_);
    return block_when_ != BlockWhen::never && view.knows() && wants_to_block(view);
  }

  Clue turn_up(const View& view, Random& random) override { return random.pick(view.face_down(view.seat())); }

  [[nodiscard]] Probability boldness() const { return boldness_; }
  [[nodiscard]] BlockWhen block_when() const { return block_when_; }

 private:
  [[nodiscard]] bool wants_to_block(const View& view) const {
    const Seats rivals = view.card().legal & view.opponents();
    if (block_when_ == BlockWhen::free && !rivals.empty() && view.face_down(view.seat()).empty()) return true;
    bool is_threatened = false;
    for (const Seat rival : rivals) {
      is_threatened |= view.face_up(rival).size() == 1 &&
                       (block_when_ != BlockWhen::game || view.plays_for_the_game(rival));
    }
    return is_threatened;
  }

  Probability boldness_;
  BlockWhen block_when_;
};

}  // namespace popsim::popcorn
