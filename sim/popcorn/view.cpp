// Draws the hidden parts of a position anew, from what one player has seen.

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
    for (int nth = 0; nth < state.card.clues_read; ++nth) {
      const Clues read = state.card.read_by[nth];
      for (const Seat seat : state.card.stumped[nth] - Seats(viewer)) too_few_[seat] = read;
      if (!state.secrets.know_after[nth + 1].has(viewer)) {
        too_few_[viewer] = read;
      } else if (enough_[viewer].empty()) {
        enough_[viewer] = read;
      }
    }
  }

  [[nodiscard]] MemoryRange memory_of(Seat seat, Showing showing) const {
    const KnowingOdds& odds = state_.rules->odds(state_.seating.player[seat], showing);
    MemoryRange range{.high = odds[too_few_[seat]]};
    if (!enough_[seat].empty()) range.low = odds[enough_[seat]];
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
  BySeat<Clues> too_few_{};  ///< The most clues with which each is known not to have known.
  BySeat<Clues> enough_{};   ///< The fewest with which each is known to have known, if any.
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

}  // namespace

State View::imagine(Random& random) const {
  State state = state_;
  state.pending = pending_;
  state.secrets = {};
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
  for (int read = 1; read <= card().clues_read; ++read) {
    state.update_knowing(read);
    // The viewer's own knowledge is a fact, even where rounding leaves no memory that would give it.
    secrets.know_after[read] =
        (secrets.know_after[read] - Seats(seat())) | (state_.secrets.know_after[read] & Seats(seat()));
  }
  if (has_hunch()) {
    for (const bool is_right : {false, true})
      secrets.hunches.bits &= ~Hunches::of(seat(), card().clues_read - 1, is_right).bits;
    secrets.hunches.bits |=
        Hunches::of(seat(), card().clues_read - 1, random.happens(Probability(rules().hunch_accuracy))).bits;
  }
  return state;
}

MoveList<Move> View::moves() const { return Decisions::moves(*this); }
std::span<const std::string_view> View::decisions() { return Decisions::names; }
void View::write(const Move& move, Sink& sink) const { Decisions::write(*this, move, sink); }

}  // namespace popsim::popcorn
