#pragma once

#include <variant>

#include "sim/chef/rows.h"
#include "sim/chef/rules.h"
#include "sim/play/ending.h"

namespace popsim::chef {

enum class Decision : std::uint8_t {
  set,     ///< Which of several matching sets to collect.
  victim,  ///< Whom to rob.
  card,    ///< Which of the victim's cards to take, under steal = "choose".
};

/// The decision that a player was last asked for.
struct Pending {
  Decision decision{};
  Seat seat{};
  Flavor flavor{};  ///< Of a set.
  Seat victim{};    ///< Of a card.
};

/// The state of a game, apart from the rows and the draw pile. Everyone can see all of it.
struct Tableau {
  Tableau(const Rules& game_rules, const Seating& players);

  [[nodiscard]] int length() const { return shakes; }
  [[nodiscard]] const Scores& scores() const { return score; }
  [[nodiscard]] const Traits& traits(Seat seat) const { return rules->traits(seating.player[seat]); }
  [[nodiscard]] int score_under(Scoring scoring, Seat seat) const {
    return pile[seat].points(scoring) - burnt[seat] * rules->burnt_penalty[scoring] + traits(seat).handicap;
  }

  /// Visits every seat, starting with this one.
  void leftward_from(Seat first, const auto& visit) const {
    const Seat* order = &around[index(first)];
    seating.seats().for_each([&](Seat turn) { visit(order[index(turn)]); });
  }

  /// The shaker's opponents who have an unburnt card.
  [[nodiscard]] Seats victims() const {
    Seats seats;
    seating.seats().for_each([&](Seat seat) { seats.add_if(!pile[seat].empty(), seat); });
    return seats - Seats(shaker);
  }

  [[nodiscard]] bool is_over() const {
    const bool would_end =
        burnt_out_in != 0 || (emptied_in != 0 && shakes >= emptied_in + rules->final_rounds);
    return would_end && (!rules->equal_turns || shaker == Seat{});
  }

  /// The burnt pile ran out, and the draw pile had not in an earlier round.
  [[nodiscard]] bool ended_by_burnt() const {
    return burnt_out_in != 0 && (emptied_in == 0 || emptied_in >= burnt_out_in);
  }

  void add_to_pile(Seat seat, Cards cards) {
    pile[seat] += cards;
    score[seat] += cards.weighed(rules->card_points);
  }

  [[nodiscard]] Ending ending() const;

  const Rules* rules;
  Seating seating;
  std::array<Seat, std::size_t{2} * max_players> around;  ///< The seats in order, twice over.
  BySeat<Cards> pile{};                                   ///< The unburnt cards of each score pile.
  BySeat<int> burnt{};
  Scores score{};
  int burnt_left;

  Seat shaker{};
  int shakes = 0;
  int emptied_in = 0;    ///< The round in which the draw pile emptied, from 1, or 0.
  int burnt_out_in = 0;  ///< The same for the burnt pile.
  int pops = 0;
  int steals = 0;

  Totals totals;
  std::uint64_t open_matches = 0;  ///< Bit 8 × seat + flavor: that set is still to be chosen.
  Pending pending;
};

inline Tableau::Tableau(const Rules& game_rules, const Seating& players)
    : rules(&game_rules),
      seating(players),
      around(game_rules.seats_twice),
      burnt_left(game_rules.burnt_cards) {
  seating.seats().for_each([&](Seat seat) { score[seat] = traits(seat).handicap; });
}

inline Ending Tableau::ending() const {
  const bool finished = is_over();
  const Scoring other_scoring = rules->scoring == Scoring::basic ? Scoring::advanced : Scoring::basic;
  Scores other_scores{};
  seating.seats().for_each([&](Seat seat) { other_scores[seat] = score_under(other_scoring, seat); });
  const Seats winners = leaders(score, seating.size);
  const Seats other_winners = leaders(other_scores, seating.size);
  const auto if_finished = [&](bool fact) { return static_cast<int>(finished) & static_cast<int>(fact); };
  return {
      .finished = finished,
      .length = shakes,
      .milliseconds = rules->milliseconds(shakes, pops, steals),
      .scores = score,
      .own = {if_finished(ended_by_burnt()), if_finished(winners != other_winners),
              if_finished((winners & other_winners).empty()), pops, steals, rules->burnt_cards - burnt_left},
  };
}

template <class Row>
struct Table : Tableau {
  using Tableau::Tableau;

  /// Throws RunError if a card has appeared or vanished, or a score is wrong.
  void verify() const;

  BySeat<Row> row{};
  DrawPile<Row> draw_pile;
};

using Position = std::variant<Table<PackedRow>, Table<CountedRow>>;

}  // namespace popsim::chef
