#pragma once

#include <optional>
#include <variant>

#include "sim/chef/rows.h"
#include "sim/chef/rules.h"
#include "sim/house/state.h"
#include "sim/play/decisions.h"
#include "sim/play/metrics.h"

namespace popsim::chef {

/// strategy.h declares each, but for a house rule's offer.
enum class Decision : std::uint8_t { set, victim, card, offer };
using Pending = PendingOf<Decision>;

/// The steps of a game. Those from `turn` to `pass` make a round.
enum class Phase : std::uint8_t {
  shuffle,
  deal,
  turn,  ///< A round is about to begin.
  shake,
  actor,  ///< Settles whom the action die is meant for.
  race,
  after_race,  ///< A house rule may let the round go on.
  action,
  count,  ///< Of the corn.
  sets,   ///< Players choose between sets that match.
  refill,
  pass,
  end,
  final_scores
};

/// What brings a game to its end.
enum class EndCause : std::uint8_t { none, piles, target_score, time_limit, house_rule };

template <class Number = int>
struct Metrics {
  Number ended_by_burnt;
  Number scoring_changes_winner;
  Number scoring_overturns_winner;
  Number pops;
  Number steals;
  Number burnt_cards;

  using enum OwnMetric::Kind;
  static constexpr auto declared = std::to_array<MetricOf<Metrics, Number>>({
      {&Metrics::ended_by_burnt, "ended_by_burnt", "games ended by the burnt pile", rate,
       "the burnt pile ran out, and the draw pile had not in an earlier round"},
      {&Metrics::scoring_changes_winner, "scoring_changes_winner",
       "games whose winners the other scoring changes", rate,
       "the same game has another set of winners under the other scoring", "", true},
      {&Metrics::scoring_overturns_winner, "scoring_overturns_winner",
       "games that the other scoring overturns", rate,
       "the winners under the two scorings have no one in common", "", true},
      {&Metrics::pops, "pops", "POP races", mean, "POP races per game"},
      {&Metrics::steals, "steals", "steals", mean, "cards stolen per game"},
      {&Metrics::burnt_cards, "burnt_cards", "burnt cards", mean, "burnt cards taken per game"},
  });
};

/// What house rules have made of the game, and of the round in play.
struct Rulings {
  Seats out;  ///< A copy of house.out.
  Seat first_shaker{};
  int burnt_discards = 0;
  Seats fastest;
  bool counts_after_a_pop = false;

  // Of the dice.
  bool has_totals = false;      ///< Scripts see the totals from the shake on, and not only from the count.
  bool dice_are_fresh = false;  ///< From a shake until anything is done about it.
  Totals shown;                 ///< At the shake, whatever they have been made to count as.
  std::uint64_t dice_seed = 0;
  std::optional<Faces> faces;  ///< Once a rule has shaken again.
  std::uint32_t kept = 0;      ///< A bit for each die that is set aside, and bit max_dice for the action die.

  // Of a steal.
  Seats safe;
  std::optional<bool> thief_picks;
  int cards_to_steal = 0;  ///< Those still to come.
  int cards_stolen = 0;
  Card last_stolen{};

  // Of a count in which a rule says which cards count toward a total, or which sums match it.
  bool is_pooled = false;
  BySeat<Seats> usable_rows{};
  Cards pool;                    ///< For the set that is being chosen.
  int sum = 0;                   ///< That the set must make.
  std::uint64_t pool_kinds = 0;  ///< A bit for each Card in that pool.

  // Of a refill that goes card by card.
  int rows_refilled = 0;
  int cards_to_draw = 0;
  bool draw_is_proposed = false;
};

/// The state of a game, apart from the rows and the draw pile. Everyone can see all of it.
struct Tableau {
  Tableau(const Rules& game_rules, const Seating& players) : rules(&game_rules), seating(players) {
    seating.seats().for_each([&](Seat seat) {
      score[seat] = traits(seat).handicap;
      row_size[seat] = traits(seat).row_size;
    });
  }

  [[nodiscard]] int length() const { return shakes; }
  [[nodiscard]] const Scores& scores() const { return score; }
  [[nodiscard]] const Traits& traits(Seat seat) const { return rules->traits(seating.player[seat]); }
  [[nodiscard]] int team_score(Seat seat) const { return teams.score_of(seat, score); }
  [[nodiscard]] std::int64_t milliseconds() const {
    return rules->milliseconds(shakes, pops, steals) + waited_ms;
  }
  [[nodiscard]] int score_under(Scoring scoring, Seat seat) const {
    return pile[seat].points(scoring) - burnt[seat] * rules->burnt_penalty[scoring] + traits(seat).handicap +
           extra_points[seat];
  }

  /// Visits every seat, starting with this one.
  void leftward_from(Seat first, const auto& visit) const {
    const Seat* order = &around[index(first)];
    seating.seats().for_each([&](Seat turn) { visit(order[index(turn)]); });
  }

  /// The thief's opponents who have an unburnt card, and may be robbed.
  [[nodiscard]] Seats victims() const {
    Seats seats;
    seating.seats().for_each([&](Seat seat) { seats.add_if(!pile[seat].empty(), seat); });
    return seats - teams.of(actor) - rulings.safe - rulings.out;
  }

  /// The bit of the first match whose set is still to be chosen. Where players may want the same cards, the
  /// shaker's come first.
  [[nodiscard]] int open_match() const {
    const int first = rulings.is_pooled ? max_flavors * index(shaker) : 0;
    return (first + std::countr_zero(std::rotr(open_matches, first))) % (max_flavors * max_players);
  }
  [[nodiscard]] Seat open_seat() const { return static_cast<Seat>(open_match() / max_flavors); }
  [[nodiscard]] Flavor open_flavor() const { return static_cast<Flavor>(open_match() % max_flavors); }

  /// By some scores, of the teams that are still in.
  [[nodiscard]] Seats leaders(const Scores& by) const {
    return rulings.out.empty() ? teams.leaders(by, seating.size)
                               : teams.leaders(teams.contending(by, rulings.out), seating.size);
  }

  [[nodiscard]] bool has_reached_the_target(Seat seat) const {
    return rules->target_score != 0 && team_score(seat) >= rules->target_score;
  }

  /// Notes whether the game is to end. Once it is, nothing undoes that.
  void end_round(int cards_left) {
    if (emptied_in == 0 && cards_left == 0) emptied_in = shakes;
    if (end_cause != EndCause::none) return;
    if (burnt_out_in != 0 || (emptied_in != 0 && shakes >= emptied_in + rules->final_rounds)) {
      end_cause = EndCause::piles;
    } else if (rules->may_end_early) [[unlikely]] {
      end_cause = early_end();
    }
  }

  [[nodiscard]] EndCause early_end() const;

  /// Whether all who are still in have shaken equally often.
  [[nodiscard]] bool ends_a_lap() const;

  /// After a round, by the rulebook and the settings.
  [[nodiscard]] bool is_over() const {
    return end_cause != EndCause::none && (!rules->equal_turns || ends_a_lap());
  }

  /// The burnt pile ran out, and the draw pile had not in an earlier round.
  [[nodiscard]] bool ended_by_burnt() const {
    return burnt_out_in != 0 && (emptied_in == 0 || emptied_in >= burnt_out_in);
  }

  void add_to_pile(Seat seat, Cards cards) {
    pile[seat] += cards;
    score[seat] += cards.weighed(rules->card_points);
  }

  void take_from_pile(Seat seat, Cards cards) {
    pile[seat] -= cards;
    score[seat] -= cards.weighed(rules->card_points);
  }
  void add_burnt(Seat seat, int count) {
    burnt[seat] += count;
    score[seat] -= count * rules->burnt_penalty[rules->scoring];
  }
  void take_burnt_card(Seat seat) {
    add_burnt(seat, 1);
    if (--burnt_left == 0) burnt_out_in = std::max(shakes, 1);
  }

  /// Returns the points that fit within most_extra_points.
  int add_points(Seat seat, int points) {
    points =
        std::clamp(extra_points[seat] + points, -most_extra_points, most_extra_points) - extra_points[seat];
    extra_points[seat] += points;
    score[seat] += points;
    return points;
  }

  [[nodiscard]] Ending ending() const {
    const Scoring other_scoring = rules->scoring == Scoring::basic ? Scoring::advanced : Scoring::basic;
    Scores other_scores{};
    seating.seats().for_each([&](Seat seat) { other_scores[seat] = score_under(other_scoring, seat); });
    const Seats winners = leaders(score);
    const Seats other_winners = leaders(other_scores);
    const auto if_finished = [&](bool fact) { return static_cast<int>(finished) & static_cast<int>(fact); };
    return {
        .finished = finished,
        .length = shakes,
        .milliseconds = milliseconds(),
        .scores = score,
        .own = list_figures(Metrics<>{
            .ended_by_burnt = if_finished(ended_by_burnt()),
            .scoring_changes_winner = if_finished(winners != other_winners),
            .scoring_overturns_winner = if_finished((winners & other_winners).empty()),
            .pops = pops,
            .steals = steals,
            .burnt_cards = rules->burnt_cards - burnt_left,
        }),
        .teams = teams,
    };
  }

  static constexpr int most_extra_points = 100'000;

  const Rules* rules;
  Seating seating;
  Teams teams = rules->team_names.seated(seating);
  std::array<Seat, std::size_t{2} * max_players> around =
      rules->seats_twice;  ///< The seats in order, twice over.
  BySeat<Cards> pile{};    ///< The unburnt cards of each score pile.
  BySeat<int> burnt{};
  BySeat<int> row_size{};
  Scores extra_points{};  ///< From house rules.
  Scores score{};
  int burnt_left = rules->burnt_cards;

  Phase phase = Phase::shuffle;
  bool finished = false;
  EndCause end_cause = EndCause::none;
  Seat shaker{};
  int shakes = 0;
  int emptied_in = 0;    ///< The round in which the draw pile emptied, from 1, or 0.
  int burnt_out_in = 0;  ///< The same for the burnt pile.
  int pops = 0;
  int steals = 0;
  std::int64_t waited_ms = 0;  ///< For the shouts of players who must wait.

  // Of the round in play.
  Action action{};
  Seat actor{};                ///< Who acts on the icon.
  std::optional<Seat> victim;  ///< From being named until being robbed.
  Totals totals;
  std::uint64_t open_matches = 0;  ///< Bit 8 × seat + flavor: that set is still to be chosen.
  Pending pending;                 ///< Of an imagined position.
  Rulings rulings;
};

/// The cards that have left the rows. The rulebook forgets their flavors, but a house rule may ask.
template <class Row>
struct TrackedCards {
  BySeat<Row> pile{};
  BySeat<Row> haul{};               ///< Of the last count.
  BySeat<SetOf<Flavor>> matched{};  ///< The totals that each haul made, if the cards were pooled.
  Row discards{};
};

template <class AnyRow>
struct State : Tableau {
  using Row = AnyRow;
  using Tableau::Tableau;

  /// Throws RunError if a card has appeared or vanished, or a score is wrong.
  void verify() const;

  [[nodiscard]] ByFlavor<Cards> by_flavor(const Row& cards) const {
    ByFlavor<Cards> sorted{};
    for (const Flavor flavor : rules->all_flavors()) sorted[flavor] = cards.cards(flavor);
    return sorted;
  }

  BySeat<Row> row{};
  DrawPile<Row> draw_pile;
  house::State house;
  TrackedCards<Row> tracked;
};

using Position = std::variant<State<PackedRow>, State<CountedRow>>;

}  // namespace popsim::chef
