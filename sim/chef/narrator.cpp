#include "sim/chef/narrator.h"

#include <fmt/core.h>

#include <utility>

#include "sim/base/words.h"

namespace popsim::chef {
namespace {

std::string why_it_ends(const Tableau& state) {
  if (state.end_cause == EndCause::target_score)
    return fmt::format("the target score of {} was reached", state.rules->target_score);
  if (state.end_cause == EndCause::house_rule) return "a house rule says so";
  if (state.end_cause == EndCause::time_limit) return "the time is up";
  return state.ended_by_burnt() ? "the burnt pile ran out" : "the draw pile ran out";
}

}  // namespace

std::string Narrator::spelled(const ByFlavor<Cards>& cards) const {
  std::vector<std::string> names;
  for_each_card(cards, [&](Card card) { names.push_back("[" + state_->rules->name(card) + "]"); });
  return names.empty() ? "no cards" : join(names, " ");
}

std::vector<Zone> Narrator::zones(const Tableau& state) const {
  using enum Piece::Shape;
  std::vector<Zone> zones = {{{}, "draw pile", {Piece::stack(card, cards_left_)}},
                             {{}, "burnt pile", {{card, "burnt", {}, state.burnt_left}}},
                             {{}, "dice", dice_}};
  for (const Seat seat : state.seating.seats()) {
    std::vector<Piece> row;
    for_each_card(rows_[seat],
                  [&](Card held) { row.push_back({card, state.rules->name(held), index(flavor_of(held))}); });
    zones.push_back({seat, "row", std::move(row)});
    zones.push_back({seat,
                     "score pile",
                     {Piece::stack(card, state.pile[seat].size()), {card, "burnt", {}, state.burnt[seat]}}});
  }
  return zones;
}

void Narrator::tell(const Shook& event) {
  dice_ = {{Piece::Shape::die, std::string(state_->rules->name(event.action))}};
  static constexpr std::array icons = {"shows POP!", "shows burnt popcorn.", "shows steal.", "shows draw.",
                                       "is blank."};
  lines_.emplace_back();
  lines_.push_back(
      fmt::format("Round {}: {} shakes. The action die {}", state_->shakes, names_[state_->shaker],
                  event.action <= Action::blank ? icons[index(event.action)]
                                                : "shows " + state_->rules->name(event.action) + "."));
}

void Narrator::tell(const WonRace& event) {
  say(fmt::format("{} {} to shout \"Pop!\", and collects {}: {}, {}.", names_[event.seat],
                  event.is_tied ? "ties for first" : "is first",
                  rows_[event.seat] == ByFlavor<Cards>{} ? "the row" : "from the row",
                  counted(event.row.size(), "card"), counted(event.row.kernels(), "kernel")));
}

void Narrator::tell(const TookBurnt& event) {
  say(event.any_left ? fmt::format("{} collects a burnt popcorn card ({} left).", names_[state_->actor],
                                   state_->burnt_left)
                     : "There is no burnt popcorn card to collect.");
}

void Narrator::tell(const Stole& event) {
  say(fmt::format("{} takes a card of {} from the score pile of {}.", names_[state_->actor],
                  counted(event.kernels, "kernel"), names_[event.victim]));
}

void Narrator::tell(const FoundNoVictim&) {
  say(state_->rulings.safe.empty() ? "No opponent has a card to take." : "No opponent may be robbed.");
}

void Narrator::tell(const Drew& event) {
  const bool is_extra = event.is_for_the_icon;
  if (is_extra && event.cards.empty()) say("There is no card to draw.");
  if (event.cards.empty()) return;
  const ByFlavor<Cards> drawn = by_flavor(event.cards);
  if (state_->shakes == 0) {
    say(fmt::format("{} is dealt {}.", names_[event.seat], spelled(drawn)));
  } else {
    say(fmt::format("{} draws {}{}, and holds {}.", names_[event.seat], is_extra ? "an extra card, " : "",
                    spelled(drawn), spelled(rows_[event.seat])));
  }
}

void Narrator::tell(const CountedCorn&) {
  std::vector<std::string> totals;
  for (const Flavor flavor : state_->rules->all_flavors()) {
    if (state_->totals[flavor] == 0 && !state_->rules->is_on_a_die(flavor)) continue;
    totals.push_back(state_->rules->name(flavor, state_->totals[flavor]));
    dice_.push_back({Piece::Shape::die, totals.back(), index(flavor)});
  }
  say(fmt::format("The dice total {}.", totals.empty() ? "nothing" : join(totals, ", ")));
}

void Narrator::tell(const Borrowed& event) {
  say(fmt::format("{} uses [{}] from the row of {}.", names_[event.seat], state_->rules->name(event.card),
                  names_[event.owner]));
}

void Narrator::tell_overlooked(Seat seat, SetOf<Flavor> flavors) {
  for (const Flavor flavor : flavors)
    say(fmt::format("{} overlooks a match for {}.", names_[seat],
                    state_->rules->name(flavor, state_->totals[flavor])));
}

void Narrator::tell_collected(Seat seat, ByFlavor<Cards> before) {
  if (before == rows_[seat]) return;
  for (const Flavor flavor : state_->rules->all_flavors()) before[flavor] -= rows_[seat][flavor];
  say(fmt::format("{} collects {}.", names_[seat], spelled(before)));
}

void Narrator::tell(const Standing&) {
  if (std::exchange(told_scores_, state_->score) == state_->score && state_->phase == Phase::final_scores)
    return;
  std::vector<std::string> scores;
  for (const Seat seat : state_->seating.seats())
    scores.push_back(fmt::format("{} {}{}", names_[seat], state_->score[seat],
                                 state_->rulings.out.has(seat) ? " (out)" : ""));
  say(fmt::format("Scores: {}.{} The draw pile has {}.", join(scores, ", "),
                  state_->rules->team_names.standings(state_->seating, state_->score),
                  counted(cards_left_, "card")));
}

void Narrator::tell(const CountedUp&) {
  const Rules& rules = *state_->rules;
  lines_.emplace_back();
  lines_.push_back(fmt::format("The game ends, since {}. Each {} scores a point.", why_it_ends(*state_),
                               rules.score_unit()));
  for (const Seat seat : state_->seating.seats()) {
    const Cards pile = state_->pile[seat];
    const int extra = state_->extra_points[seat];
    const int handicap = state_->traits(seat).handicap;
    say(fmt::format("{} has {} with {}, {} at -{} each{}{}.", names_[seat], counted(pile.size(), "card"),
                    counted(pile.kernels(), "kernel"), counted(state_->burnt[seat], "burnt card"),
                    rules.burnt_penalty[rules.scoring],
                    handicap == 0 ? "" : fmt::format(", and a handicap of {:+}", handicap),
                    extra == 0 ? "" : fmt::format(", and {:+} by house rules", extra)));
  }
}

}  // namespace popsim::chef
