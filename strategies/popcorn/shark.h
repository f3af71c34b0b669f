#pragma once

#include "strategies/popcorn/honest.h"
#include "strategies/popcorn/outlook.h"

namespace popsim::popcorn {

/// Weighs every clue, swap, hunch and block by what it does to its chance of winning.
class Shark final : public Honest {
 public:
  struct Options {
    float swap_threshold = 0;
    float patience = 0;
    float block_cost = 0;
    int most_swaps = 0;
  };

  Shark(const Rules& rules, Options options) : Honest(1), outlook_(rules), options_(options) {}

  Move choose_clue(const View& view, Random&) override {
    const BySeat<float> stake = outlook_.stakes(view);
    if (view.swaps_are_open() && view.card().swaps < options_.most_swaps) {
      if (const auto swap = outlook_.best_swap(view, stake, options_.swap_threshold * stake[view.seat()]))
        return *swap;
    }
    return PickClue{best_of(worth_of_clues(view, stake))};
  }

  bool shout(const View& view, Random&) override {
    const Seat self = view.seat();
    const Seats legal = view.card().legal;
    if (legal.has(self) && view.knows()) return true;
    if (!legal.has(self) && (!view.knows() || legal.empty())) return false;

    const BySeat<float> stake = outlook_.stakes(view);
    float loss = 0;
    float no_one_else = 1;
    for (const Seat rival : legal - Seats(self)) {
      const float chance = learns(view, rival)[index(view.card().clue)];
      loss += chance * stake[rival];
      no_one_else *= 1 - chance;
    }
    const auto is_right = static_cast<float>(view.rules().hunch_accuracy);
    const float given_up = no_one_else * chance_of_a_later_tile(view) * stake[self];
    if (legal.has(self)) return is_right * (0.5F + 0.5F * no_one_else) * stake[self] > given_up;

    const Penalty penalty = view.rules().break_penalty;
    const bool costs_a_tile =
        penalty == Penalty::extra_tile || (penalty == Penalty::flip_back && !view.face_down(self).empty());
    const float cost = costs_a_tile ? options_.block_cost * stake[self] : 0;
    return loss > given_up + cost + spent_card * stake[self];
  }

  Clue turn_up(const View& view, Random&) override {
    const ClueValues burden = outlook_.burden(view.player()) + ones_at(view.face_up(view.seat()).kinds());
    return best_of(only_at(view.face_down(view.seat()).kinds(), -burden));
  }

 private:
  // The weights in this class were tuned by playing it against honest, swapper and blocker.

  static constexpr float later_chance = 0.25F;  ///< Of a tile at a later clue, if it holds one for that.
  static constexpr float spent_card = 0.1F;     ///< What even a free block costs, in tiles.

  /// A rival knew nothing at the last clue that stumped them.
  [[nodiscard]] ClueValues learns(const View& view, Seat rival) const {
    return outlook_.learns(view.seating().player[rival], view.card().stumped_by(rival), view.card().read);
  }

  [[nodiscard]] ClueValues own_chances(const View& view) const {
    const ClueValues chances = outlook_.learns(view.player(), view.card().read, view.card().read);
    return chances + static_cast<float>(view.knows()) * (1 - chances);
  }

  [[nodiscard]] ClueValues worth_of_clues(const View& view, const BySeat<float>& stake) const {
    const Seat self = view.seat();
    ClueValues loss{};
    ClueValues contest{};
    for (const Seat rival : view.listeners() - Seats(self)) {
      const ClueValues chance = learns(view, rival) * ones_at(view.answerable(rival));
      loss += chance * stake[rival];
      contest += chance;
    }
    // A rival who knows too may be first, and a rival's tile also ends the card.
    const Clues own = view.answerable(self) & view.unread();
    const ClueValues now = own_chances(view) * ones_at(own);
    const ClueValues later =
        later_chance *
        ones_at(either(own.empty(), Clues{}, either(own.several(), all_clues, all_clues - own)));
    const ClueValues gain = now / (1 + 0.2F * contest) + later * (1 - now) / (1 + contest);
    return only_at(view.unread(), gain * stake[self] - 0.5F * loss * (1 - 0.5F * now));
  }

  /// If the viewer keeps quiet and no one else is right at this clue.
  [[nodiscard]] float chance_of_a_later_tile(const View& view) const {
    const Clues own = view.answerable(view.seat()) & view.unread();
    const float knows_by_then = highest((own_chances(view) + (view.knows() ? 0 : 0.1F)) * ones_at(own))[0];
    return options_.patience * knows_by_then * (view.card().chooser == view.seat() ? 1 : 0.6F);
  }

  Outlook outlook_;
  Options options_;
};

}  // namespace popsim::popcorn
