#pragma once

#include "sim/play/events.h"
#include "sim/poker/state.h"

namespace popsim::poker {

namespace field {
using common_events::points;
inline constexpr EventField card{"card", EventField::text, "the kind of a hand: word or thing"};
inline constexpr EventField topic{"topic", EventField::text, "the WORD or the THING"};
inline constexpr EventField truth{
    "truth", EventField::text,
    "what a fact check would find: exact, real_by_luck, inexact, repeated or invented"};
inline constexpr EventField right{"right", EventField::boolean, "whether a guess or a call is right"};
inline constexpr EventField good{"good", EventField::boolean,
                                 "whether an answer is allowed, recognized or found good"};
inline constexpr EventField pot{"pot", EventField::integer, "the chips in the pot"};
inline constexpr EventField fault{
    "fault", EventField::text,
    "what a CORN BURN is for: time_out, refused, unrecognized, bad_title or boomerang"};
inline constexpr EventField burns{"burns", EventField::integer, "a number of CORN BURNS"};
}  // namespace field

struct Dealt {
  static constexpr EventType type{
      "hand", "the dealer names the topic of a hand", {&field::card, &field::topic}};
  static void log(const State& state, EventLog& log) {
    log.add(type, state.dealer(), card_names[state.hand.card], state.pool().name);
  }
};
struct Passed {
  static constexpr EventType type{"pass", "a house rule spares a team its turn"};
  static void log(const State& state, EventLog& log) { log.add(type, state.turn.team); }
};
struct PassedOver {
  static constexpr EventType type{"think_on", "a title comes to mind, and the team passes it over"};
  static void log(const State& state, EventLog& log) { log.add(type, state.turn.team); }
};
struct SaidTitle {
  static constexpr EventType type{
      "title", "a team says a title; one that is invented or real_by_luck is a bluff", {&field::truth}};
  static void log(const State& state, EventLog& log) {
    log.add(type, state.turn.team, truth_names[state.turn.truth]);
  }
};
struct Described {
  static constexpr EventType type{"refill", "a team plays a FREE REFILL"};
  static void log(const State& state, EventLog& log) { log.add(type, state.turn.team); }
};
struct TimedOut {
  static constexpr EventType type{"time_out", "a team has no answer in time"};
  static void log(const State& state, EventLog& log) { log.add(type, state.turn.team); }
};
struct Ruled {
  bool is_allowed;
  bool stands;  ///< For the rest of the hand.
  static constexpr EventType type{"ruling", "a team rules on its rival's borderline answer", {&field::good}};
  void log(const State& state, EventLog& log) const { log.add(type, rival_of(state.turn.team), is_allowed); }
};
struct Accepted {
  static constexpr EventType type{"accept", "a team accepts its rival's title"};
  static void log(const State& state, EventLog& log) { log.add(type, rival_of(state.turn.team)); }
};
/// A call that a house rule may yet withdraw.
struct Challenged {};
/// After a call or, in an add-on, as a matter of course.
struct Checked {
  bool is_good;
  static constexpr EventType type{"call", "a team calls its rival's title", {&field::right}};
  static constexpr EventType check{"check", "a team's title is checked in an add-on", {&field::good}};
  void log(const State& state, EventLog& log) const {
    if (state.is_adding_on()) return log.add(check, state.turn.team, is_good);
    log.add(type, rival_of(state.turn.team), !is_good);
  }
};
struct Recognized {
  bool succeeds;
  static constexpr EventType type{
      "recognize", "a team tries to recognize its rival's FREE REFILL", {&field::good}};
  void log(const State& state, EventLog& log) const { log.add(type, rival_of(state.turn.team), succeeds); }
};
struct AddedChip {
  static constexpr EventType type{"chip", "a team's answer adds to the pot", {&field::pot}};
  static void log(const State& state, EventLog& log) { log.add(type, state.turn.team, state.hand.pot); }
};
struct Burned {
  Seat team;
  Fault fault;
  int burns;  ///< A house rule may make it 0.
  static constexpr EventType type{"burn", "a team takes a CORN BURN", {&field::fault, &field::burns}};
  void log(const State&, EventLog& log) const {
    if (burns > 0) log.add(type, team, fault_names[fault], burns);
  }
};
struct BeganAddOn {
  static constexpr EventType type{"add_on", "the winner of a hand begins to add on"};
  static void log(const State& state, EventLog& log) { log.add(type, state.turn.team); }
};
struct TookPot {
  Seat team;
  int points;
  static constexpr EventType type{"take_pot", "a team takes the pot", {&field::pot, &field::points}};
  void log(const State& state, EventLog& log) const { log.add(type, team, state.hand.pot, points); }
};

inline constexpr std::array event_types = {
    &Dealt::type,      &Passed::type,    &PassedOver::type, &SaidTitle::type,  &Described::type,
    &TimedOut::type,   &Ruled::type,     &Accepted::type,   &Checked::type,    &Checked::check,
    &Recognized::type, &AddedChip::type, &Burned::type,     &BeganAddOn::type, &TookPot::type};

}  // namespace popsim::poker
