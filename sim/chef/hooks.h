#pragma once

// Where house rules step into Chef. sim/house/hooks.h explains the form.

#include "sim/chef/view.h"
#include "sim/house/hooks.h"
#include "sim/house/verbs.h"

namespace popsim {
struct Chef;
}

namespace popsim::chef {

using house::AtEnd, house::AtStart, house::IsOver, house::Moment, house::Proposal, house::Question;

/// A list of their names, the highest first, to which the caller may add before closing it.
void open_card_names(Sink& sink, const Rules& rules, const ByFlavor<Cards>& cards);

struct FirstShaker {
  static constexpr Question<Seat> hook{"first_shaker", "", "who shakes first"};
};
struct RowSize {
  Seat seat;
  static constexpr Question<int> hook{"row_size", "seat",
                                      "the cards that a player draws up to, at the deal and each refill"};
};
struct AfterDeal {
  static constexpr Moment hook{"after_deal", "", "the rows are dealt"};
};
struct BeforeShake {
  static constexpr Moment hook{"before_shake", "", "game.shaker is about to shake"};
};
struct AfterShake {
  static constexpr Moment hook{"after_shake", "",
                               "game.action and game.totals are known, and nothing is done yet"};
};
struct MayRace {
  Seat seat;
  static constexpr Question<bool> hook{
      "may_race", "seat", "whether a player takes part in a POP race; the fastest of those who do win it"};
};
struct WinsRace {
  Seat seat;
  static constexpr Question<bool> hook{
      "wins_race", "seat", "whether a player wins the POP; game.fastest lists those who usually do"};
};
struct PopCards {
  Seat seat;
  static constexpr Question<int> hook{"pop_cards", "seat",
                                      "how many cards a POP winner collects, the highest first"};
};
struct AfterRace {
  Seats winners;
  static constexpr Moment hook{"after_race", "winners",
                               "the seats in the list have won a POP, and collected"};
  void write(Sink& sink) const { write_value(sink, winners); }
};
struct PopEndsRound {
  static constexpr Question<bool> hook{"pop_ends_round", "",
                                       "whether a POP ends the round, with no count of the corn"};
};
struct Actor {
  static constexpr Question<Seat> hook{"actor", "", "who takes the burnt card, steals or draws for the icon"};
};
struct TakesBurnt {
  Seat seat;
  static constexpr Question<bool> hook{"takes_burnt", "seat",
                                       "whether a player takes a burnt card for the icon"};
};
struct AfterBurnt {
  Seat seat;
  static constexpr Moment hook{"after_burnt", "seat", "a player has taken a burnt card for the icon"};
};
struct StealCards {
  Seat seat;
  static constexpr Question<int> hook{"steal_cards", "seat",
                                      "how many cards a thief takes, all from one victim"};
};
struct MayBeRobbed {
  Seat seat;
  static constexpr Question<bool> hook{"may_be_robbed", "seat",
                                       "whether game.actor may rob this opponent, who has a card"};
};
struct PicksLoot {
  Seat seat;
  static constexpr Question<bool> hook{"picks_loot", "seat",
                                       "whether a thief picks the card, in place of taking it unseen"};
};
struct AfterSteal {
  Seat seat;
  Seat victim;
  Card card;
  static constexpr Moment hook{"after_steal", "seat, victim, card", "a thief has taken a card"};
  void write(const Tableau& state, Sink& sink) const {
    write_value(sink, victim);
    sink.text({}, state.rules->name(card));
  }
};
struct DrawCards {
  Seat seat;
  static constexpr Question<int> hook{"draw_cards", "seat", "how many cards a player draws for the icon"};
};
struct AfterAction {
  static constexpr Moment hook{"after_action", "",
                               "the icon is dealt with, even a blank, and the corn is yet to be counted"};
};
struct SharesRow {
  Seat seat;
  Seat owner;
  static constexpr Question<bool> hook{"shares_row", "seat, owner",
                                       "whether a player may make sets with cards from another seat's row"};
  void write(Sink& sink) const { write_value(sink, owner); }
};
struct CountsAs {
  Seat seat;
  Card card;
  Flavor flavor;
  static constexpr Question<bool> hook{"counts_as", "seat, card, flavor",
                                       "whether a card's kernels count toward a player's total of a flavor"};
  void write(const Rules& rules, Sink& sink) const {
    sink.text({}, rules.name(card));
    sink.text({}, rules.name(flavor));
  }
};
struct SumMatches {
  Seat seat;
  Flavor flavor;
  std::uint8_t sum;
  std::uint8_t total;
  static constexpr Question<bool> hook{"sum_matches", "seat, flavor, sum, total",
                                       "whether a set with this sum of kernels matches the dice's total"};
  void write(const Rules& rules, Sink& sink) const {
    sink.text({}, rules.name(flavor));
    sink.integer({}, sum);
    sink.integer({}, total);
  }
};
struct MayCollect {
  Seat seat;
  Flavor flavor;
  static constexpr Question<bool> hook{"may_collect", "seat, flavor",
                                       "whether a player may collect a match that they have seen"};
  void write(const Rules& rules, Sink& sink) const { sink.text({}, rules.name(flavor)); }
};
struct AfterCount {
  Seat seat;
  static constexpr Moment hook{
      "after_count", "seat, haul",
      "for each seat, once all sets are chosen. haul lists its cards, with haul.kernels and haul.flavors"};
  template <class Row>
  void write(const State<Row>& state, Sink& sink) const {
    const ByFlavor<Cards> cards = state.by_flavor(state.tracked.haul[seat]);
    open_card_names(sink, *state.rules, cards);
    sink.integer("kernels", state.tracked.haul[seat].all().kernels());
    const int flavors = max_flavors - static_cast<int>(std::ranges::count(cards.items, Cards{}));
    sink.integer("flavors", state.rulings.is_pooled ? state.tracked.matched[seat].size() : flavors);
    sink.close();
  }
};
struct BeforeDraw {
  Seat seat;
  static constexpr Proposal hook{"before_draw", "seat",
                                 "at a refill, for each card that a row lacks; it is drawn unless the row is "
                                 "then full, or a rule cancels"};
};
struct AfterRound {
  static constexpr Moment hook{"after_round", "",
                               "the rows are refilled; the shaker is yet to pass, and the end to be checked"};
};
struct NextShaker {
  static constexpr Question<Seat> hook{"next_shaker", "", "who shakes after game.shaker"};
};

/// In the shape that sim/house/referee.h asks for.
template <class Row>
struct Hooks {
  using Game = Chef;
  using State = chef::State<Row>;
  using List =
      house::HookList<FirstShaker, RowSize, AfterDeal, BeforeShake, AfterShake, MayRace, WinsRace, PopCards,
                      AfterRace, PopEndsRound, Actor, TakesBurnt, AfterBurnt, StealCards, MayBeRobbed,
                      PicksLoot, AfterSteal, DrawCards, AfterAction, SharesRow, CountsAs, SumMatches,
                      MayCollect, AfterCount, BeforeDraw, AfterRound, NextShaker>;

  static View view(const State& state, Seat seat) { return {state, {Decision::offer, seat}}; }

  static constexpr bool pieces_have_ranks = true;
  static constexpr bool is_rare = std::is_same_v<Row, CountedRow>;

  // In verbs.cpp.
  static void stop(State& state);
  static void knock_out(State& state, Seat seat);
  static std::span<const house::Verb<Settings>> declarations();
  static std::span<const house::Place<State>> places();
  static std::span<const std::string_view> shared_fields();
  static std::span<const Field<State>> fields();
  static std::span<const house::Verb<State>> verbs();
  static std::span<const house::Noun<State, Rules>> nouns();
};

}  // namespace popsim::chef
