// A view as plain data. Seats count from 1, and tiles are counts by kind.

#include "sim/play/fields.h"

#include <tuple>

#include "sim/popcorn/view.h"

namespace popsim::popcorn {
namespace {

template <auto Held>
void write_held(const View& view, Sink& sink) {
  sink.by_seat(view.seating().size, [&](Seat seat) { write_tiles(sink, (view.*Held)(seat), view.rules()); });
}

void write_proposed(const View& view, Sink& sink) {
  if (const std::optional<Swap> swap = view.proposed()) write_swap(sink, *swap);
}

void write_traits(const View& view, Sink& sink, Seat seat) {
  const Traits& traits = view.traits(seat);
  const Expertise& expertise = traits.expertise;
  sink.open({});
  sink.number("reaction_ms", traits.reaction.mean_ms);
  sink.number("skill", expertise.skill);
  sink.list("clue_skill", all_clues,
            [&](Clue clue) { sink.number(clue_names[clue], expertise.clue_skill[clue]); });
  sink.open("affinity");
  for (std::size_t at = 0; at < view.rules().genres.size(); ++at)
    sink.number(view.rules().genres[at], expertise.genre_affinity[at]);
  for (std::size_t at = 0; at < view.rules().decades.size(); ++at)
    sink.number(view.rules().decades[at], expertise.decade_affinity[at]);
  sink.close();
  sink.close();
}

void write_all_traits(const View& view, Sink& sink) {
  sink.by_seat(view.seating().size, [&](Seat seat) { write_traits(view, sink, seat); });
}

void write_genres(const View& view, Sink& sink) {
  if (view.has_card())
    sink.list({}, view.genres(), [&](Genre genre) { sink.text({}, view.rules().genres[index(genre)]); });
}

void write_read(const View& view, Sink& sink) {
  sink.list({}, all_clues, [&](Clue clue) { sink.boolean(clue_names[clue], view.card().read.has(clue)); });
}

int winning_score(const View& view) { return view.rules().rounds_to_win(); }
std::string_view genre_name(const View& view) { return view.rules().genres[index(view.genre())]; }
std::string_view decade_name(const View& view) { return view.rules().decades[index(view.decade())]; }
bool has_clue(const View& view) { return view.card().clues_read > 0; }
std::string_view clue_name(const View& view) { return clue_names[view.card().clue]; }
int swap_count(const View& view) { return view.card().swaps; }
bool has_guessed(const View& view, Seat seat) { return view.card().guessed.has(seat); }
bool is_legal_guesser(const View& view, Seat seat) { return view.card().legal.has(seat); }
bool knows_title(const View& view) { return view.has_card() && view.knows(); }

}  // namespace

void write_tiles(Sink& sink, Tiles tiles, const Rules& rules) {
  static constexpr auto names =
      std::apply([](auto... name) { return std::array{std::string_view(name)...}; }, clue_names.items);
  sink.list({}, rules.kinds_of_tile(),
            [&](Clue tile) { sink.integer(names[index(tile)], tiles.count(tile)); });
}

std::span<const Field<View>> View::fields() {
  using Common = CommonFields<View>;
  static constexpr auto all = std::to_array<Field<View>>({
      Common::seat,
      Common::seats,
      Common::players,
      {"reader", "the seat that reads", field_of<&View::reader>},
      {"cards", "cards drawn so far", field_of<&View::cards_drawn>},
      {"scores", "by seat: rounds won, and any handicap", field_by_seat<&View::score>},
      {"rounds_won", "by seat: rounds really won", field_by_seat<&View::rounds_won>},
      Common::teams,
      Common::team_scores,
      {"minutes", "on the clock", field_of<&View::minutes>},
      {"rounds_to_win", "the score that wins the game", field_of<winning_score>},
      {"face_up", "by seat, then by clue: tiles still to be turned down", write_held<&View::face_up>},
      {"face_down", "by seat, then by clue: tiles turned down", write_held<&View::face_down>},
      {"tiles_left", "by seat: face-up tiles in all", field_by_seat<&View::tiles_left>},
      {"traits", "by seat: reaction_ms, skill, clue_skill and affinity", write_all_traits},
      {"genre", "of the movie; the first, if it has several", field_if<&View::has_card, genre_name>},
      {"genres", "a list of all the movie's genres", write_genres},
      {"decade", "of the movie", field_if<&View::has_card, decade_name>},
      {"read", "by clue: whether it has been read", write_read},
      {"clue", "the clue last read, if any", field_if<has_clue, clue_name>},
      {"swaps", "swaps made on this card", field_of<swap_count>},
      {"swap", "the swap that the chooser proposes, if any: give, with and take", write_proposed},
      {"guessed", "by seat: whether the guess is used up", field_by_seat<has_guessed>},
      {"may_guess", "by seat: whether a guess at the last clue is legal", field_by_seat<is_legal_guesser>},
      {"knows", "whether this player knows the title", field_of<knows_title>},
      {"hunch", "whether this player has only a hunch", field_of<&View::has_hunch>},
  });
  return all;
}

}  // namespace popsim::popcorn
