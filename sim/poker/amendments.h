#pragma once

// What house rules add to the steps of play.h. sim/play/steps.h says how the two meet.

#include "sim/play/steps.h"
#include "sim/poker/events.h"
#include "sim/poker/hooks.h"

namespace popsim::poker {

template <class AnyState, class AnyLuck, class House>
struct AmendmentsOf {
  AnyState& state;
  AnyLuck& luck;
  House& house;
  Rulings& rulings = state.rulings;
  Hand& hand = state.hand;
  Turn& turn = state.turn;
  const Rules& rules = *state.rules;

  /// A match that is resumed at an offer goes on with the luck of the unbroken one.
  void resume() {
    if (!state.answer_is_pending() || state.phase == Phase::check) luck.skip_thoughts(rulings.thoughts);
  }

  Seat dealer(Seat usual) {
    const Seats still_in = state.seating.everyone() - state.house.out;
    return house.ask(Dealer{}, still_in.has(usual) ? usual : rival_of(usual), still_in);
  }

  Card begin_hand(Card drawn) {
    rulings.has_settled_topics = rulings.has_narrowed_topics = false;
    rulings.will_pass = {};
    rulings.passes = rulings.thoughts = 0;
    rulings.may_bluff = rulings.may_refill = true;
    if (rules.repertoire.size(Card::word) == 0 || rules.repertoire.size(Card::thing) == 0) return drawn;
    return house.ask(IsWordHand{}, drawn == Card::word) ? Card::word : Card::thing;
  }

  /// If too few of the topics that the rules allow are left to name, all come back.
  void settle_topics() {
    if (state.house.out.has(hand.dealer)) hand.dealer = rival_of(hand.dealer);
    if (!house.template defines<MayName>() && !house.template defines<TopicsOffered>()) return;
    if (std::exchange(rulings.has_settled_topics, true)) return;
    const Topics all = Topics::first(rules.repertoire.size(hand.card));
    Topics allowed = all;
    Topics& open = hand.open_topics;
    for (const Topic topic : all) {
      if (house.ask(MayName{hand.dealer, topic}, true)) continue;
      allowed.remove(topic);
      if (open.has(topic)) open.remove(topic);
    }
    if (allowed.size() == 0) {
      allowed = all;
      open = state.unnamed[hand.card];
    }
    const int usual = open.size() > 0 ? open.size() : allowed.size();
    const int offered = house.ask(TopicsOffered{hand.dealer}, usual, 1, allowed.size());
    if (offered > open.size()) {
      state.unnamed[hand.card] = all;
      open = allowed;
    }
    while (open.size() > offered) open.remove(luck.topic(open));
    rulings.has_narrowed_topics = offered < state.unnamed[hand.card].size();
  }

  /// Only in a cooperative match does a team play on when the other is out. It plays each hand as an add-on,
  /// until it has the CORN BURNS that lose a hand.
  void leave_alone() {
    if (state.house.out.empty() || hand.winner) return;
    const Seat team = rival_of(state.house.out.front());
    if (hand.is_adding_on && turn.team == team) return;
    hand.is_adding_on = true;
    hand.burns_to_end_add_on = hand.burns_to_lose[team];
    turn.team = team;
  }

  /// Each turn asks for its clock again. These are for the teams to plan by.
  void on(const Dealt&) {
    leave_alone();
    for (const Seat team : both_teams) {
      set(hand.usual_clock[team],
          house.peek(AnswerSeconds{team}, state.traits(team).answer_seconds, 0, max_answer_seconds));
      set(hand.sudden_death_clock[team],
          house.peek(SuddenDeathSeconds{team}, rules.sudden_death_seconds, 0, max_answer_seconds));
    }
  }

  /// Settles the terms of a turn, or skips it.
  bool has_a_turn(bool) {
    const Seat team = turn.team;
    leave_alone();
    if (team != turn.team) {
      state.phase = Phase::end_turn;
      return false;
    }
    if (state.hand_is_decided() || rulings.will_pass[team]) {
      state.phase = Phase::end_turn;
      if (!state.hand_is_decided()) pass();
      return false;
    }
    if (state.pot_is_full()) {
      set(hand.sudden_death_clock[team],
          house.ask(SuddenDeathSeconds{team}, rules.sudden_death_seconds, 0, max_answer_seconds));
    } else {
      set(hand.usual_clock[team],
          house.ask(AnswerSeconds{team}, state.traits(team).answer_seconds, 0, max_answer_seconds));
    }
    rulings.may_bluff = house.ask(MayBluff{team}, true);
    rulings.may_refill = true;
    rulings.verdict = {};
    turn = {.team = team};
    return true;
  }

  void rule_on_a_refill() {
    if (hand.refills[turn.team] > 0) rulings.may_refill = house.ask(MayRefill{turn.team}, true);
  }

  void announce_the_call() {
    rulings.thoughts = luck.thoughts();
    if (house.template defines<BeforeCheck>()) house(Challenged{}, state);
    house.at(BeforeCheck{rival_of(turn.team)});
  }

  void on(const SaidTitle&) {
    rulings.verdict.reply = Reply::title;
    rulings.claim = state.phase == Phase::hazy ? Claim::guess : Claim::sure;
    if (is_bluff(turn.truth)) rulings.claim = Claim::bluff;
  }
  void on(const Described&) { rulings.verdict.reply = Reply::refill; }
  void on(const Checked&) { rulings.verdict.was_called = !state.is_adding_on(); }
  void on(const Burned& event) {
    rulings.verdict.fault = event.fault;
    rulings.verdict.was_burned = event.burns > 0;
  }

  int answer_chips(int usual) {
    const AnswerChips question{turn.team, rulings.verdict.reply};
    return state.take_from_box(house.ask(question, usual, 0, hand.max_pot - hand.pot));
  }

  void announce_the_verdict() {
    rulings.thoughts = luck.thoughts();
    const Verdict verdict = rulings.verdict;
    const Seat rival = rival_of(turn.team);
    const bool boomerangs = verdict.fault == Fault::boomerang;
    if (turn.was_ruled_on) house.at(AfterRuling{rival, verdict.fault != Fault::refused});
    if (verdict.was_called) house.at(AfterCall{rival, !boomerangs});
    if (verdict.was_burned) house.at(AfterBurn{boomerangs ? rival : turn.team, verdict.fault});
    house.at(AfterAnswer{turn.team, verdict, turn.truth});
  }

  void on(const BeganAddOn&) { rulings.will_pass = {}; }

  int pot_value(int pot, Seat team) { return pot + state.grant(team, house.ask(PotValue{team}, pot) - pot); }

  void on(const TookPot& event) { rulings.last_winner = event.team; }

  /// The hands that a rule adds share one hand's limit, so that an endless match stops.
  void limit_overtime() {
    if (state.is_finished || state.hands() <= rules.hands) return;
    rulings.overtime += 1 + hand.answers + rulings.passes;
    if (rulings.overtime >= rules.max_answers) state.phase = Phase::over;
  }

  /// A rule may have changed the scores at the end.
  void count_up() { house(Standing{}, state); }

 private:
  void set(Clock& clock, double seconds) const {
    if (seconds != clock.seconds) clock = rules.clock_of(seconds);
  }

  void pass() {
    rulings.will_pass[turn.team] = false;
    ++rulings.passes;
    if (state.is_adding_on()) hand.winner = turn.team;
    house(Passed{}, state);
  }
};

}  // namespace popsim::poker
