#include "sim/popcorn/narrator.h"

#include <fmt/core.h>

#include "sim/base/words.h"

namespace popsim::popcorn {
namespace {

std::string spelled(Tiles tiles) {
  std::vector<std::string> names;
  for (const Clue clue : tiles.all_kinds())
    names.insert(names.end(), tiles.count(clue), fmt::format("[{}]", clue_names[clue]));
  return names.empty() ? "none" : join(names, " ");
}

}  // namespace

std::string Narrator::named(Seats seats) const {
  std::vector<std::string> names;
  for (const Seat seat : seats) names.push_back(names_[seat]);
  return listed(names, "and");
}

std::vector<Zone> Narrator::zones(const State& state) {
  using enum Piece::Shape;
  std::vector<Zone> zones = {{{}, "clues read", {}}};
  for (const Clue clue : state.has_card() ? state.card.read : Clues{})
    zones.front().pieces.push_back({card, clue_names[clue], index(clue)});
  for (const Seat seat : state.seating.seats()) {
    std::vector<Piece> tiles;
    for (const Clue clue : state.face_up[seat].all_kinds())
      tiles.insert(tiles.end(), state.face_up[seat].count(clue), {tile, clue_names[clue], index(clue)});
    tiles.push_back(Piece::stack(tile, state.face_down[seat].size()));
    zones.push_back({seat, "tiles", std::move(tiles)});
    if (seat == state.reader) zones.push_back({seat, "reads", {Piece::stack(card, 1)}});
  }
  return zones;
}

void Narrator::operator()(const Dealt&, const State& state) {
  lines_.emplace_back();
  lines_.push_back(fmt::format("Round {}", state.deals));
  for (const Seat seat : state.still_in()) {
    const Seats partners = state.hands.partners[seat];
    if (!state.hands.is_keeper(seat)) continue;
    lines_.push_back(fmt::format("  {} {} {}{}.", named(partners | Seats(seat)),
                                 partners.empty() ? "has" : "share", spelled(state.face_up[seat]),
                                 state.hands.hidden.has(seat) ? ", hidden from the others" : ""));
  }
  if (const Seats out = state.house.out; !out.empty())
    lines_.push_back(fmt::format("  {} {} out.", named(out), out.several() ? "are" : "is"));
}

void Narrator::operator()(const DrewCard& event, const State& state) {
  const Movie& movie = state.movie();
  const std::string title =
      movie.title.empty() ? fmt::format("movie {}", movie_of(state.secrets.showing) + 1) : movie.title;
  lines_.push_back(fmt::format(
      "  Card {}: {} reads{}: {}, {}. (It is {}{}.)", state.cards, names_[state.reader],
      event.side_picker
          ? fmt::format(" from the bonus deck, on the side that {} picks", names_[*event.side_picker])
          : "",
      listed(movie.genre_names(*state.rules), "and"), state.rules->decades[index(movie.decade)], title,
      is_repeat(state.secrets.showing) ? ", which came up earlier" : ""));
}

void Narrator::operator()(const Proposed&, const State& state) {
  const Swap swap = state.card.proposed;
  say(fmt::format("{} offers a {} tile for a {} tile of {}.", names_[state.card.chooser],
                  clue_names[swap.give], clue_names[swap.take], names_[swap.with]));
}

void Narrator::operator()(const Swapped& event, const State& state) {
  say(fmt::format("{} swaps a {} tile for the {} tile of {}.", names_[state.card.chooser],
                  clue_names[event.swap.give], clue_names[event.swap.take], names_[event.swap.with]));
}

void Narrator::operator()(const ReadClue&, const State& state) {
  const Seats knowing = state.knowing();
  say(fmt::format("{} picks the {} clue.{}", names_[state.card.chooser], clue_names[state.card.clue],
                  knowing.empty() ? ""
                                  : fmt::format(" ({} know{} the title.)", named(knowing),
                                                knowing.several() ? "" : "s")));
}

void Narrator::operator()(const Guessed& event, const State& state) {
  const std::string& name = names_[event.seat];
  if (!event.is_right) {
    say(fmt::format("{} guesses wrong{}.", name, event.is_legal ? "" : ", breaking rule 5"));
  } else if (event.is_legal && event.turned_down.empty()) {
    say(fmt::format("{} guesses right, but has no tile turned down.", name));
  } else if (event.is_legal) {
    const Tiles tiles = event.turned_down;
    const std::string turned =
        tiles.size() == 1 ? fmt::format("a {} tile", clue_names[tiles[0]]) : spelled(tiles);
    say(fmt::format("{} guesses right and turns down {}. Still face up: {}.", name, turned,
                    spelled(state.face_up[event.seat])));
  } else {
    say(fmt::format("{} breaks rule 5 to name the movie: a block. No tile turns down.", name));
  }
}

void Narrator::operator()(const Tied& event, const State&) {
  say(fmt::format("{} and {} guess at the same time. {}", names_[event.first], names_[event.second],
                  event.table_agrees ? fmt::format("The table agrees that {} was first.", names_[event.first])
                                     : "There is no consensus, so the reader starts over with a new card."));
}

void Narrator::operator()(const Paid& event, const State&) {
  say(event.is_extra
          ? fmt::format("{} draws an extra {} tile.", names_[event.seat], clue_names[event.tile])
          : fmt::format("{} turns a {} tile back up.", names_[event.seat], clue_names[event.tile]));
}

void Narrator::operator()(const PutCardAway&, const State& state) {
  if (state.card.fate == CardInPlay::Fate::open) say("No one names the movie.");
}

void Narrator::operator()(const WonRound& event, const State& state) {
  const Seat seat = event.seat;
  const std::string standings = state.rules->team_names.standings(state.seating, state.score);
  if (state.rounds_to_go[seat] > 0) {
    lines_.push_back(fmt::format("  {} wins the round, and starts the next with {}.{}", names_[seat],
                                 counted(state.tiles_due(seat), "tile"), standings));
  } else {
    lines_.push_back(fmt::format("  {} wins a round begun with {}, and so the game.{}", names_[seat],
                                 counted(state.dealt[seat], "tile"), standings));
  }
}

void Narrator::operator()(const Finished&, const State& state) {
  if (state.house.is_cooperative) return;
  if (state.end_cause == EndCause::time_limit)
    lines_.emplace_back("  The time is up, so the best score wins.");
  if (state.end_cause == EndCause::house_rule)
    lines_.emplace_back("  A house rule ends the game, so the best score wins.");
}

void Narrator::operator()(const Standing&, const State& state) {
  for (const Seat seat : state.seating.seats()) {
    if (const int handicap = state.traits(seat).handicap; handicap != 0 && state.phase == Phase::start)
      lines_.push_back(fmt::format("{} starts with a handicap of {:+}.", names_[seat], handicap));
  }
}

}  // namespace popsim::popcorn
