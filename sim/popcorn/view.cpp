// Takes hidden tiles out of a view, and draws the hidden parts of a position anew, from what one player has
// seen.

#include "sim/popcorn/view.h"

#include "sim/popcorn/decisions.h"

namespace popsim::popcorn {
namespace {

/// What a player's memory may be, above `low` and up to `high`.
struct MemoryRange {
  std::int64_t low = worst_memory;
  std::int64_t high = best_memory;

  [[nodiscard]] std::int64_t size() const { return high > low ? high - low : 1; }
  [[nodiscard]] Memory at(double share) const {
    return static_cast<Memory>(high - static_cast<std::int64_t>(share * static_cast<double>(size())));
  }
};

/// What a player has learned of the card. Someone who was stumped is taken not to have known.
class Evidence {
 public:
  Evidence(const State& state, Seat viewer) : state_(state) {
    for (int read = 0; read <= state.card.clues_read; ++read) {
      for (const Seat seat : read == 0 ? Seats{} : state.card.stumped[read - 1] - Seats(viewer))
        too_few_[seat] = read;
      if (!state.secrets.know_after[read].has(viewer)) {
        too_few_[viewer] = read;
      } else if (!enough_[viewer]) {
        enough_[viewer] = read;
      }
    }
  }

  [[nodiscard]] MemoryRange memory_of(Seat seat, Showing showing) const {
    MemoryRange range;
    if (const std::optional<int> read = too_few_[seat]) range.high = state_.limit(seat, showing, *read);
    if (const std::optional<int> read = enough_[seat]) range.low = state_.limit(seat, showing, *read);
    return range;
  }

  /// How well a movie fits all that was seen.
  [[nodiscard]] double likelihood(Showing showing) const {
    const Movie& movie = state_.rules->movies[movie_of(showing)];
    if (movie.genres != state_.movie().genres || movie.decade != state_.movie().decade) return 0;
    double chance = 1;
    for (const Seat seat : state_.listeners())
      chance *= static_cast<double>(memory_of(seat, showing).size()) * 0x1p-32;
    return chance;
  }

 private:
  const State& state_;
  BySeat<std::optional<int>> too_few_{};  ///< The most clues with which each is known not to have known.
  BySeat<std::optional<int>> enough_{};   ///< The fewest with which each is known to have known, if any.
};

/// Fresh boxes, drawn from as often as the real ones. Returns the last showing from the box in use.
Showing reshuffle(State& state, const State& real, Random& random) {
  state.boxes = Boxes(*state.rules);
  Showing last{};
  for (const Box box : {Box::main, Box::bonus}) {
    for (int draws = real.boxes.draws_so_far(box); draws > 0; --draws) {
      const Showing showing = state.boxes.draw(box, random.word(), std::nullopt);
      if (box == state.box_in_use()) last = showing;
    }
  }
  return last;
}

int pick_movie(const State& state, const Evidence& evidence, bool repeated, Random& random) {
  const int first = state.boxes.first_movie(state.box_in_use());
  const int end = state.boxes.end_movie(state.box_in_use());
  double total = 0;
  for (int movie = first; movie < end; ++movie) total += evidence.likelihood(showing_of(movie, repeated));
  const double target = random.uniform() * total;
  int movie = first;
  for (double sum = 0; movie + 1 < end; ++movie) {
    sum += evidence.likelihood(showing_of(movie, repeated));
    if (sum > target) break;
  }
  return movie;
}

/// Deals the unseen tiles from the box, which has them all in a masked view.
void deal_unseen_tiles(State& state, Random& random) {
  CardInPlay& card = state.card;
  Swap& swap = card.proposed;
  const bool was_shown = state.phase == Phase::swap && swap.give != Clue::hidden;
  if (was_shown && state.hands.unseen[card.chooser] > 0 && state.box.has(swap.give))
    state.receive(card.chooser, swap.give, state.box);
  Seats unseen;
  for (const Seat seat : state.seating.seats()) {
    const int tiles = std::exchange(state.hands.unseen[seat], 0);
    unseen.add_if(tiles > 0, seat);
    while (state.face_up[seat].size() < tiles) state.receive(seat, random.pick(state.box), state.box);
  }
  if (card.clues_read > 0 && !state.is_contest())
    card.legal = card.legal | (unseen & (state.may_guess(card.clue) | state.may_guess_wild()));
  if (swap.give == Clue::hidden) swap.give = random.pick(state.face_up[card.chooser]);
}

}  // namespace

View View::without_hidden_tiles() const {
  const auto seen = std::make_shared<State>(state_);
  CardInPlay& seen_card = seen->card;
  const Seats hidden = state_.hands.hidden - Seats(seat()) - state_.hands.partners[seat()];
  for (const Seat other : hidden) {
    if (state_.hands.is_keeper(other)) seen->box = seen->box + face_up(other);
    seen->hands.unseen[other] = face_up(other).size();
    seen->holders.note(other, seen->face_up[other] = {});

    // All that follows from a player's tiles.
    if (!state_.is_contest()) seen_card.legal.remove(other);
    for (Seats& stumped : seen_card.stumped) stumped.remove(other);
    seen->rulings.overruled[other] = {};
    seen->rulings.sitting_out.remove(other);
  }
  if (decision() != Decision::clue) seen->rulings.swaps.emplace();
  if (!proposed()) seen_card.proposed = {};
  // The tile that is offered is shown to the other party alone.
  if (proposed() && seat() != card().proposed.with && seen->hands.unseen[card().chooser] > 0)
    seen_card.proposed.give = Clue::hidden;
  View view(*seen, pending_);
  view.copy_ = seen;
  return view;
}

State View::imagine(Random& random) const {
  State state = state_;
  state.pending = pending_;
  state.secrets = {};
  if (!state.hands.hidden.empty()) deal_unseen_tiles(state, random);
  const bool repeated = is_repeat(reshuffle(state, state_, random));
  if (!has_card()) return state;

  const Evidence evidence(state_, seat());
  Secrets& secrets = state.secrets;
  secrets.showing = showing_of(pick_movie(state, evidence, repeated, random), repeated);
  state.boxes.recast_last(state.box_in_use(), movie_of(secrets.showing));
  secrets.whims = {Whims::number_for(random.word())};
  secrets.hunch_rounding = random.below(HunchOdds::highest_draw + 1);
  for (const Seat listener : state.listeners()) {
    secrets.memory[listener] = evidence.memory_of(listener, secrets.showing).at(random.uniform());
    const HunchDraws draws = secrets.hunch_draws[listener] = random.long_word();
    secrets.hunches.bits |= rules().hunch_odds.hunches(listener, draws, secrets.hunch_rounding).bits;
  }
  for (int read = 0; read <= card().clues_read; ++read) {
    if (read > 0) secrets.know_after[read] = secrets.know_after[read - 1];
    state.hear_hints(read);
    // The viewer's own knowledge is a fact, even where rounding leaves no memory that would give it.
    secrets.know_after[read] =
        (secrets.know_after[read] - Seats(seat())) | (state_.secrets.know_after[read] & Seats(seat()));
  }
  if (has_hunch()) {
    for (const bool is_right : {false, true})
      secrets.hunches.bits &= ~Hunches::of(seat(), card().nth_hunch(), is_right).bits;
    secrets.hunches.bits |=
        Hunches::of(seat(), card().nth_hunch(), random.happens(Probability(rules().hunch_accuracy))).bits;
  }
  return state;
}

MoveList<Move> View::moves() const { return Decisions::moves(*this); }
std::span<const std::string_view> View::decisions() { return Decisions::names; }
void View::write(const Move& move, Sink& sink) const { Decisions::write(*this, move, sink); }

}  // namespace popsim::popcorn
