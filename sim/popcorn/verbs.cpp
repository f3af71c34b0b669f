// What a rule script can read, name and do in Popcorn.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/house/scripts.h"
#include "sim/popcorn/hooks.h"

namespace popsim::popcorn {
namespace {

using house::Call;
using Fate = CardInPlay::Fate;

std::vector<std::string> clue_words(const Rules&) {
  return {clue_names.items.begin(), clue_names.items.begin() + clue_count};
}
std::vector<std::string> tile_words(const Rules& rules) {
  return {clue_names.items.begin(), clue_names.items.begin() + rules.kinds_of_tile().size()};
}

/// The tile that the call names, or else one at random. Nothing if it isn't there.
std::optional<Clue> take_tile_of(Tiles tiles, Call& call) {
  if (!call.has_more()) return tiles.empty() ? std::nullopt : std::optional(call.luck().pick(tiles));
  const auto tile = static_cast<Clue>(call.word("tile"));
  return tiles.has(tile) ? std::optional(tile) : std::nullopt;
}

/// From the end of a round until the next deal, which turns all tiles up and brings each seat to its due.
bool awaits_a_deal(const State& state) { return state.round_is_over && state.phase < Phase::end; }

bool may_keep_tiles(const State& state) {
  return !state.rules->redeal || state.house.scripts->define<Hooks::List, KeepsTiles>();
}

using WrongTime = house::WrongTime<State>;

constexpr WrongTime before_the_first_deal{
    [](const State& state) { return state.deals == 0; },
    "no tile is dealt yet, and the deal would undo this; call it in after_deal"};

constexpr auto not_for_turning = std::to_array<WrongTime>({
    before_the_first_deal,
    {awaits_a_deal, "the round is over, and the next deal turns every tile up; call this in after_deal"},
});
constexpr auto not_for_moving = std::to_array<WrongTime>({
    before_the_first_deal,
    {[](const State& state) { return awaits_a_deal(state) && !may_keep_tiles(state); },
     "the round is over, and the next deal takes every tile back; call this in after_deal"},
});
constexpr auto without_a_card = std::to_array<WrongTime>({
    {[](const State& state) { return !state.has_card(); },
     "no card is in play; call this from after_draw to after_card"},
});

void did_with_tile(Call& call, Seat seat, std::string_view verb, Clue tile, std::string_view where) {
  call.did(
      [&] { return fmt::format("{} {} a {} tile {}.", call.name(seat), verb, clue_names[tile], where); });
}

namespace verb {

void add_points(State& state, Call& call) {
  const Seat seat = call.seat();
  const int points = take_amount(call);
  if (points == 0) return;
  state.add_points(seat, points);
  note_gain(call, seat, points, "point");
}

void turn_up(State& state, Call& call) {
  const Seat seat = call.seat();
  const std::optional<Clue> tile = take_tile_of(state.face_down[seat], call);
  if (!tile) return;
  state.receive(seat, *tile, state.face_down[seat]);
  did_with_tile(call, seat, "turns", *tile, "back up");
}

void turn_down(State& state, Call& call) {
  const Seat seat = call.seat();
  const std::optional<Clue> tile = take_tile_of(state.face_up[seat], call);
  if (!tile) return;
  state.give_up(seat, *tile, state.face_down[seat]);
  did_with_tile(call, seat, "turns", *tile, "down");
}

void draw_tile(State& state, Call& call) {
  const Seat seat = call.seat();
  // A tile that is named stays in the hand, but one at random is what the deal would have given.
  if (awaits_a_deal(state) && !call.has_more()) {
    call.is_in_vain(
        "the round is over, and the next deal brings each player to the tiles due; call this in after_deal, "
        "or "
        "define tiles_due");
  }
  const std::optional<Clue> tile = take_tile_of(state.box, call);
  if (!tile || state.house.out.has(seat)) return;
  state.receive(seat, *tile, state.box);
  did_with_tile(call, seat, "draws", *tile, "from the box");
}

void return_tile(State& state, Call& call) {
  const Seat seat = call.seat();
  const std::optional<Clue> tile = take_tile_of(state.face_up[seat], call);
  if (!tile) return;
  state.give_up(seat, *tile, state.box);
  call.uses_pieces();
  did_with_tile(call, seat, "puts", *tile, "back in the box");
}

void give_tile(State& state, Call& call) {
  const Seat seat = call.seat();
  const Seat to = call.seat();
  const std::optional<Clue> tile = take_tile_of(state.face_up[seat], call);
  if (!tile || to == seat || (state.hands.partners[seat] | state.house.out).has(to)) return;
  state.give_up(seat, *tile, state.face_up[to]);
  state.note_tiles(to);
  call.uses_pieces();
  call.did([&] {
    return fmt::format("{} gives a {} tile to {}.", call.name(seat), clue_names[*tile], call.name(to));
  });
}

void end_card(State& state, Call& call) {
  const std::optional<Seat> guesser = call.has_more() ? std::optional(call.seat()) : std::nullopt;
  CardInPlay& card = state.card;
  if (card.fate != Fate::open && card.fate != Fate::disputed) return;
  if (guesser && state.house.out.has(*guesser)) return;
  card.fate = guesser ? Fate::guessed : Fate::ended_by_rule;
  card.guesser = guesser.value_or(Seat{});
  call.did([&] {
    return guesser ? call.name(*guesser) + " has named the movie."
                   : "The card ends here, and counts as played.";
  });
}

void void_card(State& state, Call& call) {
  if (std::exchange(state.card.fate, Fate::disputed) == Fate::disputed) return;
  call.did([] { return std::string("The card is void, so the reader starts over."); });
}

/// It meets the listener's memory for this card, so one who would know at a hard clue knows at any easier
/// one.
void try_title(State& state, Call& call) {
  const Seat seat = call.seat();
  const int difficulty = call.whole(-100, 100);
  if (!state.listeners().has(seat)) return;
  const Rules& rules = *state.rules;
  const Traits& traits = state.traits(seat);
  const double log_odds = traits.expertise.edge_over(state.movie()) +
                          (is_repeat(state.secrets.showing) ? rules.repeat_bonus : 0) - difficulty;
  if (chance_above(state.secrets.memory[seat]) >= logistic(log_odds)) return;
  Random& luck = call.luck();
  const std::uint32_t normal_word = luck.word();
  const double reaction = traits.reaction.draw(normal_word, luck.word());
  call.result().number({}, reaction + rules.recall_ms * unit_exponential(luck.word()));
}

void contest(State& state, Call& call) {
  if (state.phase >= Phase::put_away) call.refuse("the card is over; call this before after_card");
  Contest& next =
      state.rulings.next_contest = {.seats = call.seats() & (state.listeners() - state.card.guessed)};
  if (call.has_more()) next.help = call.whole(0, 100);
  if (call.has_more()) next.seconds = call.whole(0, 3600);
  if (next.seats.empty()) return;
  call.did([&] {
    std::vector<std::string> names;
    for (const Seat seat : next.seats) names.push_back(call.name(seat));
    return fmt::format("{} may try to name the movie with no new clue.", listed(names, "and"));
  });
}

void fastest(State& state, Call& call) {
  const Seats seats = call.seats() & state.still_in();
  BySeat<float> time{};
  for (const Seat seat : seats) {
    const std::uint32_t normal_word = call.luck().word();
    time[seat] = static_cast<float>(state.traits(seat).reaction.draw(normal_word, call.luck().word()));
  }
  if (!seats.empty()) write_value(call.result(), first_heard(seats, time));
}

void hardest_tile(State& state, Call& call) {
  const Seat seat = call.seat();
  if (!state.face_up[seat].empty())
    call.result().text({}, clue_names[state.hardest(seat, state.face_up[seat])]);
}

void best_tile(State& state, Call& call) {
  const Seat seat = call.seat();
  const house::Spot spot = call.place();
  const auto merit = [&](Clue tile) {
    return std::pair(tile == Clue::wild || !state.face_up[seat].has(tile),
                     state.rules->ease(state.traits(seat).expertise, tile));
  };
  std::optional<Clue> best;
  for (const Clue tile : state.rules->kinds_of_tile()) {
    if (call.count(spot, index(tile)) > 0 && (!best || merit(tile) > merit(*best))) best = tile;
  }
  if (best) call.result().text({}, clue_names[*best]);
}

void right_of(State& state, Call& call) {
  const Seat seat = call.seat();
  const Seats before = state.still_in() & Seats::first(index(seat));
  const Seats among = before.empty() ? state.still_in() | Seats(seat) : before;
  write_value(call.result(), among[among.size() - 1]);
}

void add_wild_tiles(Settings& settings, Call& call) {
  const int count = call.whole(0, max_wild_tiles - settings.tiles.count(Clue::wild));
  settings.tiles = settings.tiles + Tiles::of(Clue::wild, count);
}

}  // namespace verb

Tiles changed(Tiles tiles, int tile, int change) {
  const Tiles one = Tiles::of(static_cast<Clue>(tile));
  return change > 0 ? tiles + one : tiles - one;
}

template <BySeat<Tiles> State::* Held>
constexpr house::Place<State> place_of_a_seat(std::string_view name, std::string_view help,
                                              std::span<const WrongTime> wrong_times) {
  return {name,
          help,
          true,
          [](const State& state, Seat seat, int tile) {
            return (state.*Held)[seat].count(static_cast<Clue>(tile));
          },
          [](State& state, Seat seat, int tile, int change) {
            (state.*Held)[seat] = changed((state.*Held)[seat], tile, change);
            state.note_tiles(seat);
          },
          nullptr,
          wrong_times};
}

}  // namespace

void MayDraw::write(const Rules& rules, Sink& sink) const {
  const Movie& asked = rules.movies[movie];
  const std::vector<std::string> genres = asked.genre_names(rules);
  sink.open({});
  sink.text("genre", genres.front());
  sink.list("genres", genres, [&](const std::string& genre) { sink.text({}, genre); });
  sink.text("decade", rules.decades[index(asked.decade)]);
  sink.close();
}

void Hooks::stop(State& state) {
  state.phase = Phase::end;
  state.end_cause = EndCause::house_rule;
}

/// The player's tiles go back in the box, unless a partner has them too.
void Hooks::knock_out(State& state, Seat seat) {
  const Seats partners = std::exchange(state.hands.partners[seat], {});
  for (const Seat partner : partners) state.hands.partners[partner].remove(seat);
  const Tiles held = std::exchange(state.face_up[seat], {}) + std::exchange(state.face_down[seat], {});
  if (partners.empty()) state.box = state.box + held;
  state.note_tiles(seat);
  state.pass_over_those_out();

  CardInPlay& card = state.card;
  card.legal.remove(seat);
  card.owing.remove(seat);
  // The next chooser doesn't inherit a swap, since no one can swap with themselves.
  if (card.chooser == seat) card.proposed.with = card.chooser = state.listener_left_of(seat);
}

std::span<const house::Place<State>> Hooks::places() {
  static constexpr auto all = std::to_array<house::Place<State>>({
      place_of_a_seat<&State::face_up>("face_up", "a player's tiles that are still to be turned down",
                                       not_for_moving),
      place_of_a_seat<&State::face_down>("face_down", "a player's tiles that are turned down",
                                         not_for_turning),
      {"box", "the tiles that no one holds", false,
       [](const State& state, Seat, int tile) { return state.box.count(static_cast<Clue>(tile)); },
       [](State& state, Seat, int tile, int change) { state.box = changed(state.box, tile, change); }},
  });
  return all;
}

std::span<const house::Verb<Settings>> Hooks::declarations() {
  static constexpr auto all = std::to_array<house::Verb<Settings>>({
      {"add_wild_tiles", "count",
       "puts tiles in the box that answer any clue, and are turned down if no other does",
       verb::add_wild_tiles},
  });
  return all;
}

std::span<const house::Verb<State>> Hooks::verbs() {
  static constexpr auto all = std::to_array<house::Verb<State>>({
      {"add_points", "seat, points", "adds to a score, or takes from it. It brings no tile",
       verb::add_points},
      {"turn_up", "seat[, tile]", "turns a face-down tile up, by default one at random", verb::turn_up, false,
       not_for_turning},
      {"turn_down", "seat[, tile]", "turns a face-up tile down, by default one at random", verb::turn_down,
       false, not_for_turning},
      {"draw_tile", "seat[, tile]", "takes a tile from the box, face up, by default one at random",
       verb::draw_tile, false, not_for_moving},
      {"return_tile", "seat[, tile]", "puts a face-up tile back in the box, by default one at random",
       verb::return_tile, false, not_for_moving},
      {"give_tile", "seat, to: seat[, tile]",
       "hands a face-up tile to another player, by default one at random", verb::give_tile, false,
       not_for_moving},
      {"end_card", "[seat]",
       "ends an open or void card, so that the box passes. A seat counts as its guesser", verb::end_card,
       false, without_a_card},
      {"void_card", "", "ends the card, and the same reader draws again", verb::void_card, false,
       without_a_card},
      {"try_title", "seat, difficulty -> number|false",
       "a listener's milliseconds to name the movie from a hint this hard, in whole log-odds, or false if "
       "they don't know it",
       verb::try_title, false, without_a_card},
      {"contest", "seats: seat[][, help[, seconds]]",
       "before the next pick, lets these listeners guess for their hardest tile, with this help in whole "
       "log-odds. It takes that many seconds, and later shouts go unheard",
       verb::contest, false, without_a_card},
      {"fastest", "seats: seat[] -> seat|false", "the first of these to call out, by their reactions",
       verb::fastest},
      {"hardest_tile", "seat -> tile|false",
       "the face-up tile whose clue helps the player least, or false if there is none", verb::hardest_tile,
       true},
      {"best_tile", "seat, place: string[, owner: seat] -> tile|false",
       "the tile of a place that suits the player best: the easiest of a kind that they lack",
       verb::best_tile, true},
      {"left_of", "seat -> seat", "the next seat", house::left_of<State>, true},
      {"right_of", "seat -> seat", "the seat before", verb::right_of, true},
  });
  return all;
}

std::span<const std::string_view> Hooks::shared_fields() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"seats",   "players",       "reader",  "cards",     "scores",     "rounds_won", "teams", "team_scores",
       "minutes", "rounds_to_win", "face_up", "face_down", "tiles_left", "traits",     "genre", "genres",
       "decade",  "read",          "clue",    "swaps",     "guessed",    "may_guess",  "swap"});
  return names;
}

std::span<const Field<State>> Hooks::fields() {
  static constexpr auto all = std::to_array<Field<State>>({
      {"rounds", "rounds won so far, by anyone",
       [](const State& state, Sink& sink) { sink.integer({}, state.counts.rounds); }},
      {"box", "by clue: the tiles that no one holds",
       [](const State& state, Sink& sink) { write_tiles(sink, state.box, *state.rules); }},
      {"tiles_due", "by seat: the tiles with which a player was to start this round",
       [](const State& state, Sink& sink) {
         sink.by_seat(state.seating.size, [&](Seat seat) { sink.integer({}, state.dealt[seat]); });
       }},
      {"chooser", "the seat that picks or swaps next",
       [](const State& state, Sink& sink) { write_value(sink, state.card.chooser); }},
      {"in_contest", "whether the guesses now heard are a contest's", field_of<&State::is_contest>},
      {"clues_read", "on this card",
       [](const State& state, Sink& sink) { sink.integer({}, state.card.clues_read); }},
      {"guesses", "by seat: guesses made on this card",
       [](const State& state, Sink& sink) {
         sink.by_seat(state.seating.size, [&](Seat seat) { sink.integer({}, state.rulings.guesses[seat]); });
       }},
      {"fate", "of this card so far: guessed, blocked, unguessed, void or ended",
       [](const State& state, Sink& sink) { sink.text({}, fate_names[state.card.fate]); }},
      {"guesser", "the seat that named this card's movie, legally or not, if any did",
       [](const State& state, Sink& sink) {
         if (state.card.fate == Fate::guessed || state.card.fate == Fate::blocked)
           write_value(sink, state.card.guesser);
       }},
  });
  return all;
}

std::span<const house::Noun<State, Rules>> Hooks::nouns() {
  static constexpr auto all = std::to_array<house::Noun<State, Rules>>({
      {"tile", "a face-up tile of the player's", tile_words,
       [](const State& state, Seat seat) { return Answers(state.face_up[seat].all_kinds().bits()); }},
      {"down_tile", "a face-down tile of the player's", tile_words,
       [](const State& state, Seat seat) { return Answers(state.face_down[seat].all_kinds().bits()); }},
      {"box_tile", "a tile in the box", tile_words,
       [](const State& state, Seat) { return Answers(state.box.all_kinds().bits()); }},
      {"clue", "a clue that is yet to be read", clue_words,
       [](const State& state, Seat) { return Answers((all_clues - state.card.read).bits()); }},
  });
  return all;
}

}  // namespace popsim::popcorn
