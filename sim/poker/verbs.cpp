// What a rule script can read and do in Poker.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/poker/hooks.h"

namespace popsim::poker {
namespace {

using house::gain_or_loss, house::most_at_once;

constexpr auto without_a_hand = std::to_array<house::WrongTime<State>>({
    {[](const State& state) { return !state.hand.is_open; },
     "no hand is in play; call this from after_deal on, and before after_hand"},
});

/// Changes a count, within 0 and `most`. Returns by how much.
int change_within(int& count, int change, int most) {
  const int before = std::exchange(count, std::clamp(count + change, 0, std::max(count, most)));
  return count - before;
}

void add_points(State& state, house::Call& call) {
  const Seat team = call.seat();
  note_gain(call, team, state.grant(team, take_amount(call)), "point");
}

void add_chips(State& state, house::Call& call) {
  Hand& hand = state.hand;
  const int chips = state.take_from_box(std::max(take_amount(call), -hand.pot));
  if (chips == 0) return;
  hand.pot += chips;
  state.note_sudden_death();
  call.did([&] { return fmt::format("{} Pot: {}.", gain_or_loss("The pot", chips, "chip"), hand.pot); });
}

void take_chips(State& state, house::Call& call) {
  Hand& hand = state.hand;
  const Seat team = call.seat();
  const int chips = std::min(call.whole(0, most_at_once), hand.pot);
  if (chips == 0) return;
  hand.pot -= chips;
  state.chips[team] += chips;
  state.counts.pot += chips;
  call.did([&] {
    return fmt::format("{} takes {} from the pot. Pot: {}.", call.name(team), counted(chips, "chip"),
                       hand.pot);
  });
}

void burn(State& state, house::Call& call) {
  Hand& hand = state.hand;
  const Seat team = call.seat();
  const int burns =
      change_within(hand.burns[team], call.has_more() ? call.whole(-max_burns, max_burns) : 1, most_at_once);
  if (burns == 0) return;
  call.did([&] {
    return burns > 0 ? fmt::format("CORN BURN {} for {}.", hand.burns[team], call.name(team))
                     : fmt::format("{} is rid of {}.", call.name(team), counted(-burns, "CORN BURN"));
  });
}

void add_refills(State& state, house::Call& call) {
  const Seat team = call.seat();
  const int change = call.whole(-max_refills, max_refills);
  note_gain(call, team, change_within(state.hand.refills[team], change, max_refills), "FREE REFILL");
}

void pass(State& state, house::Call& call) {
  const Seat team = call.has_more() ? call.seat() : state.turn.team;
  if (!std::exchange(state.rulings.will_pass[team], true))
    call.did([&] { return call.name(team) + " passes."; });
}

void end_hand(State& state, house::Call& call) {
  Hand& hand = state.hand;
  const Seat winner = call.seat();
  const int chips = call.has_more() ? std::min(call.whole(0, Rulings::chips_in_a_box), hand.pot) : hand.pot;
  if (hand.winner) return;
  hand.winner = winner;
  const int returned = hand.pot - chips;
  hand.pot += state.take_from_box(-returned);
  call.did([&] {
    return fmt::format(
        "The hand goes to {}{}.", call.name(winner),
        returned > 0 ? fmt::format(", and {} back in the box", counted(returned, "chip")) : "");
  });
}

template <const auto& Names>
std::vector<std::string> words_of(const Rules&) {
  return {Names.items.begin(), Names.items.end()};
}

}  // namespace

void MayName::write(const State& state, Sink& sink) const {
  const Pool& pool = state.rules->repertoire.pool(state.hand.card, topic);
  sink.open({});
  sink.text("name", pool.name);
  sink.integer("titles", pool.size());
  sink.close();
}

void AfterAnswer::write(Sink& sink) const {
  const bool is_a_title = verdict.reply == Reply::title;
  sink.open({});
  sink.text("kind", reply_names[verdict.reply]);
  sink.boolean("accepted", verdict.fault == Fault::none);
  sink.boolean("called", verdict.was_called);
  sink.boolean("bluff", is_a_title && is_bluff(truth));
  // A rule may not read an entry that is missing, so these are false when there is none.
  const auto word_if = [&](bool is_there, std::string_view name, std::string_view word) {
    is_there ? sink.text(name, word) : sink.boolean(name, false);
  };
  word_if(is_a_title, "truth", truth_names[truth]);
  word_if(verdict.fault != Fault::none, "fault", fault_names[verdict.fault]);
  sink.close();
}

/// No one wins the pot of a hand that is cut short.
void Hooks::stop(State& state) {
  if (std::exchange(state.hand.is_open, false)) state.hand.pot += state.take_from_box(-state.hand.pot);
  state.is_finished = true;
  state.phase = Phase::end;
}

std::span<const house::Noun<State, Rules>> Hooks::nouns() {
  static constexpr auto all = std::to_array<house::Noun<State, Rules>>({
      {"card", "the kind of a hand", words_of<card_names>},
      {"reply", "what a team says in its turn", words_of<reply_names>},
      {"claim", "what a team knows of its own title", words_of<claim_names>},
      {"truth", "what a fact check finds", words_of<truth_names>},
      {"fault", "what a CORN BURN is for", words_of<fault_names>},
  });
  return all;
}

std::span<const std::string_view> Hooks::shared_fields() {
  static constexpr auto all = std::to_array<std::string_view>(
      {"players", "dealer", "hands_left", "minutes", "scores", "traits", "habits", "card", "topic", "pot",
       "burns", "burn_limits", "max_pot", "refills", "sudden_death", "add_on", "titles_left",
       "titles_in_common"});
  return all;
}

std::span<const Field<State>> Hooks::fields() {
  static constexpr auto all = std::to_array<Field<State>>({
      {"seats", "how many teams play: 2",
       [](const State& state, Sink& sink) { sink.integer({}, state.seating.size); }},
      {"hand", "the number of the hand that was dealt last",
       [](const State& state, Sink& sink) { sink.integer({}, state.counts.deals); }},
      {"answerer", "the seat whose turn it is, once the topic is named",
       [](const State& state, Sink& sink) {
         if (state.hand.opening != nullptr) write_value(sink, state.turn.team);
       }},
      {"answers", "those begun in this hand, time-outs included",
       [](const State& state, Sink& sink) { sink.integer({}, state.hand.answers); }},
      {"topic_titles", "how many titles the topic has, once it is named",
       [](const State& state, Sink& sink) {
         if (state.hand.opening != nullptr) sink.integer({}, state.pool().size());
       }},
      {"last_winner", "the seat that took the last pot, if any has",
       [](const State& state, Sink& sink) { write_value(sink, state.rulings.last_winner); }},
  });
  return all;
}

std::span<const house::Verb<State>> Hooks::verbs() {
  static constexpr auto all = std::to_array<house::Verb<State>>({
      {"add_points", "seat, n", "adds to a team's score, or takes from it", add_points},
      {"add_chips", "n", "moves chips from the box to the pot, even past its limit; below 0, back", add_chips,
       false, without_a_hand},
      {"take_chips", "seat, n", "a team wins that many chips from the pot at once", take_chips, false,
       without_a_hand},
      {"burn", "seat[, n]", "gives a team a CORN BURN, or n; below 0, takes them back", burn, false,
       without_a_hand},
      {"add_refills", "seat, n", "gives a team FREE REFILLS for this hand, or takes them away", add_refills,
       false, without_a_hand},
      {"pass", "[seat]",
       "a team, by default game.answerer, skips its next turn of this hand; that ends an add-on", pass, false,
       without_a_hand},
      {"end_hand", "seat[, chips]",
       "a team wins the hand, with no add-on. It takes the pot, or only that many chips of it", end_hand,
       false, without_a_hand},
  });
  return all;
}

}  // namespace popsim::poker
