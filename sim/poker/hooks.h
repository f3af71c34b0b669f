#pragma once

// Where house rules step into Poker. sim/house/hooks.h explains the form.
//
// Only before_check falls while an answer is pending. So no other offer meets anything hidden, and what
// happens within an answer is announced once it is settled.

#include "sim/house/hooks.h"
#include "sim/house/verbs.h"
#include "sim/poker/strategy.h"

namespace popsim {
struct Poker;
}

namespace popsim::poker {

using house::AtEnd, house::AtStart, house::IsOver, house::Moment, house::Question;

struct Dealer {
  static constexpr Question<Seat> hook{"dealer", "", "who deals the next hand, and so names its topic"};
};
struct IsWordHand {
  static constexpr Question<bool> hook{"is_word_hand", "",
                                       "whether the hand is played as a WORD, and not as a THING"};
};
struct MaxPot {
  static constexpr Question<int> hook{"max_pot", "", "the chips that fill this hand's pot"};
};
struct BurnsToLose {
  Seat seat;
  static constexpr Question<int> hook{"burns_to_lose", "seat",
                                      "the CORN BURNS at which a team loses this hand"};
};
struct FreeRefills {
  Seat seat;
  static constexpr Question<int> hook{"free_refills", "seat",
                                      "the FREE REFILLS that a team starts this hand with"};
};
struct AfterDeal {
  static constexpr Moment hook{"after_deal", "", "game.card is drawn, and the topic is yet to be named"};
};
struct MayName {
  Seat seat;
  Topic topic;
  static constexpr Question<bool> hook{
      "may_name", "seat, topic",
      "whether the dealer may name a topic, which has name and titles. If all are barred, none is"};
  void write(const State& state, Sink& sink) const;
};
struct TopicsOffered {
  Seat seat;
  static constexpr Question<int> hook{
      "topics_offered", "seat", "how many of those topics are drawn at random, for the dealer to pick from"};
};
struct FirstToAnswer {
  static constexpr Question<Seat> hook{"first_to_answer", "", "who answers first in this hand"};
};
struct AfterTopic {
  static constexpr Moment hook{"after_topic", "", "game.topic is named"};
};
struct BeforeAnswer {
  Seat seat;
  static constexpr Moment hook{"before_answer", "seat", "a team is about to think of an answer"};
};
struct AnswerSeconds {
  Seat seat;
  static constexpr Question<double> hook{"answer_seconds", "seat",
                                         "the time for this answer, while the pot has room"};
};
struct SuddenDeathSeconds {
  Seat seat;
  static constexpr Question<double> hook{"sudden_death_seconds", "seat",
                                         "the time for this answer, once the pot is full"};
};
struct MayBluff {
  Seat seat;
  static constexpr Question<bool> hook{"may_bluff", "seat",
                                       "whether a team may make a title up in this turn"};
};
struct MayRefill {
  Seat seat;
  static constexpr Question<bool> hook{"may_refill", "seat",
                                       "whether a team that has a FREE REFILL may play it now"};
};
struct AllowsBorderline {
  Seat seat;
  static constexpr Question<bool> hook{"allows_borderline", "seat",
                                       "whether a team allows its rival's borderline example of a THING"};
};
struct RulingStands {
  bool is_allowed;
  static constexpr Question<bool> hook{
      "ruling_stands", "allowed",
      "whether a ruling holds for all answers of its kind, for the rest of the hand"};
  void write(Sink& sink) const { sink.boolean({}, is_allowed); }
};
struct SpendsRefill {
  Seat seat;
  static constexpr Question<bool> hook{
      "spends_refill", "seat", "whether a FREE REFILL is used up; usually it is if it was recognized"};
};
struct RefillsShared {
  Seat seat;
  static constexpr Question<bool> hook{"refills_shared", "seat",
                                       "whether the rival loses one too, when a team spends a FREE REFILL"};
};
struct MayCall {
  Seat seat;
  static constexpr Question<bool> hook{"may_call", "seat",
                                       "whether a team may call the title that it has just heard"};
};
struct BeforeCheck {
  Seat seat;
  static constexpr house::Proposal hook{
      "before_check", "seat, claim",
      "a team has called; cancel accepts the title. Only its rival knows the claim: sure, guess or bluff"};
  static void write(const State& state, Sink& sink) { sink.text({}, claim_names[state.rulings.claim]); }
};
struct TitleIsGood {
  Seat seat;
  Truth truth;
  static constexpr Question<bool> hook{"title_is_good", "seat, truth",
                                       "whether a team's title passes the fact check, which found it exact, "
                                       "real_by_luck, inexact, repeated or invented"};
  void write(Sink& sink) const { sink.text({}, truth_names[truth]); }
};
struct ChipOnFailedCall {
  Seat seat;
  static constexpr Question<bool> hook{"chip_on_failed_call", "seat",
                                       "whether a team's title adds a chip when it survives a call"};
};
struct AnswerChips {
  Seat seat;
  Reply reply;
  static constexpr Question<int> hook{"answer_chips", "seat, kind",
                                      "the chips that a team's title or refill adds to the pot"};
  void write(Sink& sink) const { sink.text({}, reply_names[reply]); }
};
struct BurnCount {
  Seat seat;
  Fault fault;
  static constexpr Question<int> hook{
      "burn_count", "seat, fault",
      "the CORN BURNS for a time_out, a refused example, an unrecognized refill, a bad_title or a boomerang"};
  void write(Sink& sink) const { sink.text({}, fault_names[fault]); }
};
struct AfterRuling {
  Seat seat;
  bool is_allowed;
  static constexpr Moment hook{"after_ruling", "seat, allowed",
                               "a team has ruled on a borderline answer, which is now settled"};
  void write(Sink& sink) const { sink.boolean({}, is_allowed); }
};
struct AfterCall {
  Seat seat;
  bool is_right;
  static constexpr Moment hook{"after_call", "seat, right", "a team has called, and the CORN BURN is given"};
  void write(Sink& sink) const { sink.boolean({}, is_right); }
};
struct AfterBurn {
  Seat seat;
  Fault fault;
  static constexpr Moment hook{"after_burn", "seat, fault",
                               "an answer has ended in a CORN BURN for this team"};
  void write(Sink& sink) const { sink.text({}, fault_names[fault]); }
};
struct AfterAnswer {
  Seat seat;
  Verdict verdict;
  Truth truth;
  static constexpr Moment hook{"after_answer", "seat, answer",
                               "a team's answer is settled. answer has kind (title, refill or nothing), "
                               "accepted, called and bluff, and truth and fault or else false"};
  void write(Sink& sink) const;
};
struct NextToAnswer {
  static constexpr Question<Seat> hook{"next_to_answer", "", "who answers after game.answerer"};
};
struct MayAddOn {
  Seat seat;
  static constexpr Question<bool> hook{"may_add_on", "seat",
                                       "whether the winner of a hand adds on, if the pot has room"};
};
struct AddOnBurns {
  Seat seat;
  static constexpr Question<int> hook{"add_on_burns", "seat", "the further CORN BURNS that end an add-on"};
};
struct BeforeAddOn {
  Seat seat;
  static constexpr Moment hook{"before_add_on", "seat", "a team has won the hand, and is about to add on"};
};
struct PotValue {
  Seat seat;
  static constexpr Question<int> hook{"pot_value", "seat",
                                      "the points that a team scores for the pot; usually one a chip"};
};
struct AfterHand {
  Seat winner;
  static constexpr Moment hook{"after_hand", "winner",
                               "the pot is taken, and the end of the match is yet to be checked"};
  void write(Sink& sink) const { write_value(sink, winner); }
};

/// In the shape that sim/house/referee.h asks for.
struct Hooks {
  using Game = Poker;
  using State = poker::State;
  using Strategy = poker::Strategy;
  using List =
      house::HookList<Dealer, IsWordHand, MaxPot, BurnsToLose, FreeRefills, AfterDeal, MayName, TopicsOffered,
                      FirstToAnswer, AfterTopic, BeforeAnswer, AnswerSeconds, SuddenDeathSeconds, MayBluff,
                      MayRefill, AllowsBorderline, RulingStands, SpendsRefill, RefillsShared, MayCall,
                      BeforeCheck, TitleIsGood, ChipOnFailedCall, AnswerChips, BurnCount, AfterRuling,
                      AfterCall, AfterBurn, AfterAnswer, NextToAnswer, MayAddOn, AddOnBurns, BeforeAddOn,
                      PotValue, AfterHand>;

  static View view(const State& state, Seat seat) { return {state, {Decision::offer, seat}}; }

  // In verbs.cpp.
  static void stop(State& state);
  static std::span<const house::Noun<State, Rules>> nouns();
  static std::span<const std::string_view> shared_fields();
  static std::span<const Field<State>> fields();
  static std::span<const house::Verb<State>> verbs();
};

}  // namespace popsim::poker
