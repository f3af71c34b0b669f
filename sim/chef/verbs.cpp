// What a rule script can read, name and do in Chef.

#include <fmt/core.h>

#include "sim/chef/box.h"
#include "sim/chef/hooks.h"
#include "sim/house/scripts.h"

namespace popsim::chef {
namespace {

using house::Call;

std::vector<std::string> card_words(const Rules& rules) { return rules.names_by_rank; }

Answers ranks_in(const auto& state, const auto& row) {
  const Rules& rules = *state.rules;
  const ByFlavor<Cards> cards = state.by_flavor(row);
  std::uint64_t ranks = 0;
  // Most decks stop at four kernels, and a loop of a fixed length is foreseen by the processor.
  const int highest = row.all().high == 0 ? 4 : max_kernels;
  for (int kernels = highest, rank = (max_kernels - highest) * rules.flavor_count(); kernels > 0; --kernels) {
    for (const Flavor flavor : rules.all_flavors())
      ranks |= std::uint64_t{cards[flavor].with(kernels) > 0} << rank++;
  }
  return Answers(ranks);
}

Card take_card(const Tableau& state, Call& call) { return state.rules->card_ranked(call.word("card")); }

/// Where cards lie face up.
enum class Zone : std::uint8_t { row, pile, discards };

auto& cards_at(Zone zone, auto& state, Seat seat) {
  if (zone == Zone::discards) return state.tracked.discards;
  return zone == Zone::row ? state.row[seat] : state.tracked.pile[seat];
}

void add_card_at(Zone zone, auto& state, Seat seat, Card card, int change) {
  add_card(cards_at(zone, state, seat), card, change);
  if (zone != Zone::pile) return;
  const Cards one = Cards::of(kernels_of(card));
  change > 0 ? state.add_to_pile(seat, one) : state.take_from_pile(seat, one);
}

template <class AnyState, Zone zone>
constexpr house::Place<AnyState> place_of(std::string_view name, std::string_view help) {
  return {name, help, zone != Zone::discards,
          [](const AnyState& state, Seat seat, int rank) {
            return copies_in(cards_at(zone, state, seat), state.rules->card_ranked(rank));
          },
          [](AnyState& state, Seat seat, int rank, int change) {
            add_card_at(zone, state, seat, state.rules->card_ranked(rank), change);
          }};
}

/// Moves the card that the call names, or else the highest, if it is there. A card that stays in its zone
/// goes to another seat. The sentence takes the seat's name, the card's and the other seat's.
void move_named_card(auto& state, Call& call, Zone from, Zone to, std::string_view sentence) {
  const Seat seat = call.seat();
  const Seat other = from == to ? call.seat() : seat;
  const auto& cards = cards_at(from, state, seat);
  if (!call.has_more() && cards.size() == 0) return;
  const Card card = call.has_more() ? take_card(state, call) : highest_card(cards);
  if (copies_in(cards, card) == 0 || (from == to && (other == seat || state.house.out.has(other)))) return;
  add_card_at(from, state, seat, card, -1);
  add_card_at(to, state, other, card, 1);
  call.uses_pieces();
  call.did([&] {
    return fmt::format(fmt::runtime(sentence), call.name(seat), state.rules->name(card), call.name(other));
  });
}

void write_card_names(Sink& sink, const auto& state, const auto& row) {
  open_card_names(sink, *state.rules, state.by_flavor(row));
  sink.close();
}

template <class AnyState>
struct Verbs {
  static bool has_ended_in_a_pop(const AnyState& state) {
    using List = Hooks<typename AnyState::Row>::List;
    return (state.phase == Phase::race || state.phase == Phase::after_race) &&
           !state.house.scripts->template define<List, PopEndsRound>();
  }

  /// Whether the rows are next filled, with no count before that.
  static bool awaits_a_refill(const AnyState& state) {
    // The offers of a moment are settled at the start of the next step.
    const bool is_at_an_offer = state.house.offers_in_a_row > 0 && !state.rulings.draw_is_proposed;
    return state.phase == Phase::shuffle || state.phase == Phase::sets || has_ended_in_a_pop(state) ||
           (is_at_an_offer && (state.phase == Phase::deal || state.phase == Phase::refill));
  }

  static bool dice_are_spent(const AnyState& state) { return !state.rulings.dice_are_fresh; }
  static bool corn_is_counted(const AnyState& state) {
    return !state.rulings.dice_are_fresh && (state.phase < Phase::race || state.phase > Phase::count);
  }
  static bool is_undealt(const AnyState& state) {
    return state.phase <= Phase::deal && state.draw_pile.size() == std::ssize(state.rules->cards);
  }

  using WrongTime = house::WrongTime<AnyState>;
  static constexpr auto without_dice = std::to_array<WrongTime>({
      {dice_are_spent, "the dice have been acted on; call this in after_shake, or in a choice offered there"},
  });
  static constexpr auto without_a_count = std::to_array<WrongTime>({
      {corn_is_counted, "no corn is waiting to be counted; call this in after_shake or after_action"},
      {has_ended_in_a_pop,
       "a POP ends the round, so this corn is never counted; call this in after_action, or define "
       "pop_ends_round"},
  });
  static constexpr auto without_cards = std::to_array<WrongTime>({
      {is_undealt, "no card is dealt yet; call this in after_deal"},
  });

  static void add_points(AnyState& state, Call& call) {
    const Seat seat = call.seat();
    note_gain(call, seat, state.add_points(seat, take_amount(call)), "point");
  }

  static void draw(AnyState& state, Call& call) {
    const Seat seat = call.seat();
    const int count = call.has_more() ? call.whole(0, max_cards) : 1;
    if (state.house.out.has(seat)) return;
    const std::span<const Card> cards = state.draw_pile.deal(count, state.row[seat]);
    if (cards.empty()) return;
    if (awaits_a_refill(state) && state.row[seat].size() <= state.row_size[seat]) {
      call.is_in_vain(
          "the row is about to be filled, and would get these cards anyway; call this in after_deal or "
          "after_round, or define row_size");
    }
    call.did([&] {
      std::string sentence = call.name(seat) + " draws";
      for (const Card card : cards) sentence += " [" + state.rules->name(card) + "]";
      return sentence + ".";
    });
  }

  static void collect(AnyState& state, Call& call) {
    move_named_card(state, call, Zone::row, Zone::pile, "{} collects [{}].");
  }
  static void discard(AnyState& state, Call& call) {
    move_named_card(state, call, Zone::row, Zone::discards, "{} discards [{}].");
  }
  static void pass_card(AnyState& state, Call& call) {
    move_named_card(state, call, Zone::row, Zone::row, "{} passes [{}] to the row of {}.");
  }
  static void give(AnyState& state, Call& call) {
    move_named_card(state, call, Zone::pile, Zone::pile, "{} gives [{}] to the score pile of {}.");
  }
  static void forfeit(AnyState& state, Call& call) {
    move_named_card(state, call, Zone::pile, Zone::discards, "{} discards [{}] from the score pile.");
  }

  static void take_burnt(AnyState& state, Call& call) {
    const Seat seat = call.seat();
    if (state.burnt_left == 0 || state.house.out.has(seat)) return;
    state.take_burnt_card(seat);
    call.did([&] {
      return fmt::format("{} collects a burnt popcorn card ({} left).", call.name(seat), state.burnt_left);
    });
  }

  static void give_burnt(AnyState& state, Call& call) {
    const Seat seat = call.seat();
    const Seat to = call.seat();
    if (state.burnt[seat] == 0 || to == seat || state.house.out.has(to)) return;
    state.add_burnt(seat, -1);
    state.add_burnt(to, 1);
    call.did(
        [&] { return fmt::format("{} gives a burnt popcorn card to {}.", call.name(seat), call.name(to)); });
  }

  static void return_burnt(AnyState& state, Call& call) {
    const Seat seat = call.seat();
    if (state.burnt[seat] == 0) return;
    state.add_burnt(seat, -1);
    ++state.burnt_left;
    if (state.end_cause == EndCause::none) state.burnt_out_in = 0;
    call.did([&] {
      return fmt::format("{} puts a burnt popcorn card back ({} left).", call.name(seat), state.burnt_left);
    });
  }

  static void discard_burnt(AnyState& state, Call& call) {
    const Seat seat = call.seat();
    if (state.burnt[seat] == 0) return;
    state.add_burnt(seat, -1);
    ++state.rulings.burnt_discards;
    call.did([&] { return call.name(seat) + " puts a burnt popcorn card in the box."; });
  }

  static void change_action(AnyState& state, Call& call, Action action) {
    if (std::exchange(state.action, action) == action) return;
    call.did([&] { return fmt::format("The action die counts as {}.", state.rules->name(action)); });
  }
  static void set_action(AnyState& state, Call& call) {
    change_action(state, call, static_cast<Action>(call.word("action")));
  }
  static void skip_action(AnyState& state, Call& call) { change_action(state, call, Action::blank); }

  static void set_total(AnyState& state, Call& call) {
    const auto flavor = static_cast<Flavor>(call.word("flavor"));
    const int total = std::clamp(take_amount(call), 0, max_total);
    if (state.totals[flavor] == total) return;
    state.totals.forget(flavor);
    state.totals = state.totals + Totals::of(flavor, total);
    call.did([&] { return fmt::format("The dice count as {}.", state.rules->name(flavor, total)); });
  }

  static void kernels(AnyState& state, Call& call) {
    call.result().integer({}, kernels_of(take_card(state, call)));
  }
  static void flavor(AnyState& state, Call& call) {
    call.result().text({}, state.rules->name(flavor_of(take_card(state, call))));
  }
};

}  // namespace

void open_card_names(Sink& sink, const Rules& rules, const ByFlavor<Cards>& cards) {
  sink.open({});
  Cards all;
  for (const Flavor flavor : rules.all_flavors()) all += cards[flavor];
  for (int kernels = all.highest(), unwritten = all.size(); unwritten > 0; --kernels) {
    if (all.with(kernels) == 0) continue;
    unwritten -= all.with(kernels);
    for (int rank = (max_kernels - kernels) * rules.flavor_count();
         const Flavor flavor : rules.all_flavors()) {
      for (int left = cards[flavor].with(kernels); left > 0; --left) sink.text({}, rules.names_by_rank[rank]);
      ++rank;
    }
  }
}

template <class Row>
std::span<const house::Verb<State<Row>>> Hooks<Row>::verbs() {
  using Do = Verbs<State>;
  static constexpr auto all = std::to_array<house::Verb<State>>({
      {"add_points", "seat, points", "adds to a score, or takes from it", Do::add_points},
      {"draw", "seat[, count]", "draws cards into a row", Do::draw},
      {"collect", "seat[, card]", "moves a card from a row to its score pile, by default the highest",
       Do::collect, false, Do::without_cards},
      {"discard", "seat[, card]", "moves a card from a row to the discards, by default the highest",
       Do::discard, false, Do::without_cards},
      {"pass_card", "seat, to: seat[, card]", "moves a card from one row to another, by default the highest",
       Do::pass_card, false, Do::without_cards},
      {"give", "seat, to: seat[, card]",
       "moves a card from one score pile to another, by default the highest", Do::give, false,
       Do::without_cards},
      {"forfeit", "seat[, card]", "moves a card from a score pile to the discards, by default the highest",
       Do::forfeit, false, Do::without_cards},
      {"take_burnt", "seat", "takes a burnt card, if one is left", Do::take_burnt},
      {"give_burnt", "seat, to: seat", "moves a burnt card from one score pile to another", Do::give_burnt},
      {"return_burnt", "seat", "puts a burnt card back on the burnt pile", Do::return_burnt},
      {"discard_burnt", "seat", "takes a burnt card of a score pile out of the game", Do::discard_burnt},
      {"keep_die", "[die]", "after a shake: sets aside a die that shows this face, or else the action die",
       [](State& state, Call& call) { keep_die(state, call); }, false, Do::without_dice},
      {"shake_again", "", "after a shake: rolls anew all the dice that are not set aside, as the same shake",
       [](State& state, Call& call) { shake_again(state, call); }, false, Do::without_dice},
      {"skip_action", "", "after a shake: counts the action die as blank", Do::skip_action, false,
       Do::without_dice},
      {"set_action", "action", "after a shake: counts the action die as this icon", Do::set_action, false,
       Do::without_dice},
      {"set_total", "flavor, total", "before the count: changes what the dice total", Do::set_total, false,
       Do::without_a_count},
      {"kernels", "card -> integer", R"(the kernels on a card: 2 for "2 butter")", Do::kernels, true},
      {"flavor", "card -> flavor", "the flavor of a card", Do::flavor, true},
      {"left_of", "seat -> seat", "the next seat", house::left_of<State>, true},
  });
  return all;
}

template <class Row>
std::span<const std::string_view> Hooks<Row>::shared_fields() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"seats", "players", "shaker", "shakes", "scores", "teams", "team_scores", "row_sizes", "minutes",
       "burnt", "piles", "rows", "draw_pile", "cards_left", "burnt_left", "last_round"});
  return names;
}

template <class Row>
std::span<const Field<State<Row>>> Hooks<Row>::fields() {
  static constexpr auto all = std::to_array<Field<State>>({
      {"action", "of the last shake: pop, burnt, steal, draw, blank or a rule's own icon",
       [](const State& state, Sink& sink) {
         if (state.shakes > 0) sink.text({}, state.rules->name(state.action));
       }},
      {"totals", "by flavor: what the dice of the last shake total",
       [](const State& state, Sink& sink) {
         sink.list({}, state.rules->all_flavors(),
                   [&](Flavor flavor) { sink.integer(state.rules->name(flavor), state.totals[flavor]); });
       }},
      {"dice", R"(what each flavor die shows, such as "1 butter" or "blank")",
       [](const State& state, Sink& sink) { write_dice(state, sink); }},
      {"actor", "the seat that acts on the icon", field_of<&State::actor>},
      {"fastest", "the seats that shouted first in the last POP race",
       [](const State& state, Sink& sink) { write_value(sink, state.rulings.fastest); }},
      {"flavors", "the names of the deck's flavors, without any that a rule adds",
       [](const State& state, Sink& sink) {
         sink.list({}, First<Flavor>(state.rules->usual_flavors), [&](Flavor flavor) {
           if (!state.rules->deck[flavor].empty()) sink.text({}, state.rules->name(flavor));
         });
       }},
      {"row_cards", R"(by seat: the row's cards by name, such as "2 butter", the highest first)",
       [](const State& state, Sink& sink) {
         sink.by_seat(state.seating.size, [&](Seat seat) { write_card_names(sink, state, state.row[seat]); });
       }},
      {"pile_cards", "by seat: the same for the unburnt cards of the score pile",
       [](const State& state, Sink& sink) {
         sink.by_seat(state.seating.size,
                      [&](Seat seat) { write_card_names(sink, state, state.tracked.pile[seat]); });
       }},
      {"pile_flavors", "by seat, then by flavor: how many cards the score pile has",
       [](const State& state, Sink& sink) {
         sink.by_seat(state.seating.size, [&](Seat seat) {
           sink.list({}, state.rules->all_flavors(), [&](Flavor flavor) {
             sink.integer(state.rules->name(flavor), state.tracked.pile[seat].cards(flavor).size());
           });
         });
       }},
      {"discards", "the discarded cards by name",
       [](const State& state, Sink& sink) { write_card_names(sink, state, state.tracked.discards); }},
      {"emptied_in", "the round in which the draw pile ran out, once that round is over",
       [](const State& state, Sink& sink) {
         if (state.emptied_in > 0) sink.integer({}, state.emptied_in);
       }},
      {"pops", "POP races so far", field_of<&State::pops>},
      {"steals", "cards stolen so far", field_of<&State::steals>},
  });
  return all;
}

template <class Row>
std::span<const house::Noun<State<Row>, Rules>> Hooks<Row>::nouns() {
  static constexpr auto all = std::to_array<house::Noun<State, Rules>>({
      {"card", "a card of the player's row", card_words,
       [](const State& state, Seat seat) { return ranks_in(state, state.row[seat]); }},
      {"pile_card", "an unburnt card of the player's score pile", card_words,
       [](const State& state, Seat seat) { return ranks_in(state, state.tracked.pile[seat]); }},
      {"flavor", "any flavor", [](const Rules& rules) { return rules.flavors; },
       [](const State& state, Seat) { return Answers::first(state.rules->flavor_count()); }},
      {"action", "any icon of the action die, or blank", [](const Rules& rules) { return rules.icons; },
       [](const State& state, Seat) { return Answers::first(static_cast<int>(state.rules->icons.size())); }},
      {"die", "what a die shows that is not set aside", face_words,
       [](const State& state, Seat) { return loose_faces(state); }},
  });
  return all;
}

template <class Row>
std::span<const house::Place<State<Row>>> Hooks<Row>::places() {
  static constexpr auto all = std::to_array<house::Place<State>>({
      place_of<State, Zone::row>("row", "a player's row"),
      place_of<State, Zone::pile>("pile", "the unburnt cards of a score pile"),
      {"draw_pile", "face down: cards come from the top, and go to the bottom", false,
       [](const State& state, Seat, int rank) {
         return static_cast<int>(std::ranges::count(state.draw_pile.cards(), state.rules->card_ranked(rank)));
       },
       [](State& state, Seat, int rank, int change) {
         state.draw_pile.add(state.rules->card_ranked(rank), change);
       },
       [](const State& state) -> std::optional<int> {
         if (state.draw_pile.cards().empty()) return std::nullopt;
         const Card top = state.draw_pile.cards().front();
         return (max_kernels - kernels_of(top)) * state.rules->flavor_count() + index(flavor_of(top));
       }},
      place_of<State, Zone::discards>("discards", "cards that are out of the game"),
  });
  return all;
}

template <class Row>
std::span<const house::Verb<Settings>> Hooks<Row>::declarations() {
  return box_declarations();
}

template <class Row>
void Hooks<Row>::stop(State& state) {
  state.phase = Phase::end;
  state.finished = true;
  state.end_cause = EndCause::house_rule;
}

/// The row is discarded, and the score pile stays as it is.
template <class Row>
void Hooks<Row>::knock_out(State& state, Seat seat) {
  Rulings& rulings = state.rulings;
  rulings.out.add(seat);
  state.row_size[seat] = 0;
  state.tracked.discards.add_difference(std::exchange(state.row[seat], {}), {});
  if (seat == state.actor || seat == state.victim) rulings.cards_to_steal = 0;
  if (seat == state.shaker && state.phase <= Phase::shake && !rulings.dice_are_fresh)
    state.shaker = state.house.next_in(state.seating, seat);
}

template struct Hooks<PackedRow>;
template struct Hooks<CountedRow>;

}  // namespace popsim::chef
