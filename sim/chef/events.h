#pragma once

#include <span>

#include "sim/chef/state.h"
#include "sim/play/events.h"

namespace popsim::chef {

namespace field {
using common_events::other_player;
inline constexpr EventField action{"action", EventField::text,
                                   "the action die: pop, burnt, steal, draw, blank or a house rule's icon"};
inline constexpr EventField flavor{"flavor", EventField::text, "the flavor of a card, or of a total"};
inline constexpr EventField cards{"cards", EventField::integer, "a number of cards"};
inline constexpr EventField kernels{"kernels", EventField::integer,
                                    "the kernels on the cards, or on the dice"};
inline constexpr EventField extra{"extra", EventField::boolean,
                                  "whether a card or a tile comes on top of the usual ones"};
}  // namespace field

struct Shook {
  Action action;
  static constexpr EventType type{"shake", "a player shakes the dice", {&field::action}};
  void log(const Tableau& state, EventLog& log) const {
    log.add(type, state.shaker, state.rules->name(action));
  }
};
struct WonRace {
  Seat seat;
  Cards row;
  bool is_tied;
  static constexpr EventType type{
      "win_race", "a player wins a POP race, and collects", {&field::cards, &field::kernels}};
  void log(const Tableau&, EventLog& log) const { log.add(type, seat, row.size(), row.kernels()); }
};
struct TookBurnt {
  bool any_left;
  static constexpr EventType type{"burnt", "a player takes a burnt card for the icon"};
  void log(const Tableau& state, EventLog& log) const {
    if (any_left) log.add(type, state.actor);
  }
};
struct Stole {
  Seat victim;
  int kernels;
  int rank;  ///< In the pile, if it was taken unseen.
  static constexpr EventType type{
      "steal", "a player takes a card from a score pile", {&field::other_player, &field::kernels}};
  void log(const Tableau& state, EventLog& log) const { log.add(type, state.actor, victim, kernels); }
};
struct FoundNoVictim {};
struct Drew {
  Seat seat;
  std::span<const Card> cards;  ///< May be empty.
  bool is_for_the_icon = false;
  static constexpr EventType type{
      "draw", "a card is dealt or drawn into a row", {&field::flavor, &field::kernels, &field::extra}};
  void log(const Tableau& state, EventLog& log) const {
    for (const Card card : cards)
      log.add(type, seat, state.rules->name(flavor_of(card)), kernels_of(card), is_for_the_icon);
  }
};
struct CountedCorn {
  static constexpr EventType type{
      "count", "the dice show corn of a flavor", {&field::flavor, &field::kernels}};
  static void log(const Tableau& state, EventLog& log) {
    for (const Flavor flavor : state.rules->all_flavors()) {
      if (state.totals[flavor] > 0)
        log.add(type, std::nullopt, state.rules->name(flavor), state.totals[flavor]);
    }
  }
};
struct CountedUp {};
struct Noticed {
  Seat seat;
  Totals totals;           ///< Without the flavors that the player overlooked.
  SetOf<Flavor> missed{};  ///< More such flavors, whose match was among pooled cards.
  [[nodiscard]] SetOf<Flavor> overlooked(const auto& state) const {
    SetOf<Flavor> flavors = missed;
    for (const Flavor flavor : state.rules->all_flavors()) {
      const int total = state.totals[flavor];
      flavors.add_if(totals[flavor] != total && MatchingSets(state.row[seat].cards(flavor), total).size() > 0,
                     flavor);
    }
    return flavors;
  }
  static constexpr EventType type{
      "overlook", "a player overlooks a match", {&field::flavor, &field::kernels}};
  void log(const auto& state, EventLog& log) const {
    for (const Flavor flavor : overlooked(state))
      log.add(type, seat, state.rules->name(flavor), state.totals[flavor]);
  }
};
struct Borrowed {
  Seat seat;
  Seat owner;
  Card card;
};
/// The player collected what is no longer in the row, which may be nothing.
template <class Row>
struct Collected {
  Seat seat;
  const Row& before;
  static constexpr EventType type{
      "collect", "a player collects a set that matches", {&field::flavor, &field::cards, &field::kernels}};
  void log(const State<Row>& state, EventLog& log) const {
    for (const Flavor flavor : state.rules->all_flavors()) {
      const Cards set = before.cards(flavor) - state.row[seat].cards(flavor);
      if (!set.empty()) log.add(type, seat, state.rules->name(flavor), set.size(), set.kernels());
    }
  }
};

inline constexpr std::array event_types = {
    &Shook::type, &WonRace::type,     &TookBurnt::type, &Stole::type,
    &Drew::type,  &CountedCorn::type, &Noticed::type,   &Collected<PackedRow>::type};

}  // namespace popsim::chef
