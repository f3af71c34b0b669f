#pragma once

#include <optional>

#include "sim/play/events.h"
#include "sim/popcorn/hooks.h"

namespace popsim::popcorn {

namespace field {
using common_events::other_player;
inline constexpr EventField clue{"clue", EventField::text,
                                 "a clue, or a tile's kind: cast, characters, story, quote or wild"};
inline constexpr EventField taken{"taken", EventField::text, "the tile that a player gets in a swap"};
inline constexpr EventField tiles{"tiles", EventField::integer, "a number of tiles"};
inline constexpr EventField movie{"movie", EventField::integer, "a movie's number in the box"};
inline constexpr EventField decade{"decade", EventField::text, "a movie's decade"};
inline constexpr EventField right{"right", EventField::boolean, "whether a guess or a call is right"};
inline constexpr EventField extra{"extra", EventField::boolean,
                                  "whether a card or a tile comes on top of the usual ones"};
inline constexpr EventField agreed{"agreed", EventField::boolean, "whether the table agrees who was first"};
inline constexpr EventField fate{"fate", EventField::text,
                                 "how a card ends: guessed, blocked, unguessed, void or ended"};
}  // namespace field

struct Dealt {
  static constexpr EventType type{
      "deal", "a player starts a round with tiles of one kind", {&field::clue, &field::tiles}};
  static void log(const State& state, EventLog& log) {
    for (const Seat seat : state.seating.seats()) {
      for (const Clue tile : state.hands.is_keeper(seat) ? state.face_up[seat].all_kinds() : Clues{})
        log.add(type, seat, clue_names[tile], state.face_up[seat].count(tile));
    }
  }
};
struct DrewCard {
  std::optional<Seat> side_picker;
  static constexpr EventType type{"card", "the reader draws a card", {&field::movie, &field::decade}};
  static void log(const State& state, EventLog& log) {
    log.add(type, state.reader, movie_of(state.secrets.showing) + 1,
            state.rules->decades[index(state.movie().decade)]);
  }
};
struct Proposed {};
struct Swapped {
  Swap swap;
  static constexpr EventType type{
      "swap", "the chooser swaps a tile", {&field::other_player, &field::clue, &field::taken}};
  void log(const State& state, EventLog& log) const {
    log.add(type, state.card.chooser, swap.with, clue_names[swap.give], clue_names[swap.take]);
  }
};
struct ReadClue {
  static constexpr EventType type{"clue", "the chooser picks a clue", {&field::clue}};
  static void log(const State& state, EventLog& log) {
    log.add(type, state.card.chooser, clue_names[state.card.clue]);
  }
};
struct Guessed {
  Seat seat;
  bool is_right;
  bool is_legal;
  Tiles turned_down{};
  static constexpr EventType type{"guess",
                                  "a player guesses, legally or not, and turns any tiles down",
                                  {&field::clue, &field::right, &field::tiles}};
  static constexpr EventType rule_break{
      "rule_break", "that guess broke rule 5; a right one is a block", {&field::clue, &field::right}};
  void log(const State& state, EventLog& log) const {
    const char* clue = state.is_contest() ? "" : clue_names[state.card.clue];
    log.add(type, seat, clue, is_right, turned_down.size());
    if (!is_legal) log.add(rule_break, seat, clue, is_right);
  }
};
struct Tied {
  Seat first;
  Seat second;
  bool table_agrees;
  static constexpr EventType type{
      "tie", "two players are right at the same time", {&field::other_player, &field::agreed}};
  void log(const State&, EventLog& log) const { log.add(type, first, second, table_agrees); }
};
struct Paid {
  Seat seat;
  Clue tile;
  bool is_extra;
  static constexpr EventType type{
      "penalty", "a player turns a tile back up, or draws an extra one", {&field::clue, &field::extra}};
  void log(const State&, EventLog& log) const { log.add(type, seat, clue_names[tile], is_extra); }
};
struct PutCardAway {
  static constexpr EventType type{"end_card", "the reader puts the card away", {&field::fate}};
  static void log(const State& state, EventLog& log) {
    log.add(type, state.reader, fate_names[state.card.fate]);
  }
};
struct WonRound {
  Seat seat;
  static constexpr EventType type{"win_round", "a player wins a round"};
  void log(const State&, EventLog& log) const { log.add(type, seat); }
};
struct Finished {};

inline constexpr std::array event_types = {
    &Dealt::type,         &DrewCard::type, &Swapped::type, &ReadClue::type,    &Guessed::type,
    &Guessed::rule_break, &Tied::type,     &Paid::type,    &PutCardAway::type, &WonRound::type};

}  // namespace popsim::popcorn
