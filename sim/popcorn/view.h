#pragma once

#include <memory>
#include <span>

#include "sim/play/decider.h"
#include "sim/play/sink.h"
#include "sim/popcorn/state.h"

namespace popsim::popcorn {

/// What the player who must decide can see: never the movie, anyone's luck, or whether a hunch is right.
class View {
 public:
  View(const State& state, Pending pending) : state_(state), pending_(pending) {}

  /// What a player is given. If a house rule hides tiles, it is a view of a copy of the state that lacks
  /// them.
  [[nodiscard]] View masked() const {
    return state_.hands.hidden.empty() ? View(state_, pending_) : without_hidden_tiles();
  }

  [[nodiscard]] const Rules& rules() const { return *state_.rules; }
  [[nodiscard]] const Seating& seating() const { return state_.seating; }
  [[nodiscard]] Decision decision() const { return pending_.decision; }
  [[nodiscard]] Seat seat() const { return pending_.seat; }
  [[nodiscard]] Player player() const { return seating().player[seat()]; }
  [[nodiscard]] Seat seat_of(Player of) const { return state_.seat_of[of]; }
  [[nodiscard]] const Traits& traits(Seat of) const { return state_.traits(of); }
  [[nodiscard]] double ease(Clue clue) const { return rules().ease(traits(seat()).expertise, clue); }

  /// None of those that are hidden from this player, which tiles_left() counts too.
  [[nodiscard]] Tiles face_up(Seat of) const { return state_.face_up[of]; }
  [[nodiscard]] Tiles face_down(Seat of) const { return state_.face_down[of]; }
  [[nodiscard]] int tiles_left(Seat of) const { return state_.tiles_left(of); }
  /// Whether a house rule lets a swap be of a wild tile or a hidden one.
  [[nodiscard]] bool has_special_tiles() const {
    return rules().tiles.has(Clue::wild) || !state_.hands.hidden.empty();
  }
  [[nodiscard]] Seats on_last_tile(Seats among) const {
    Seats last;
    seating().seats().for_each([&](Seat of) { last.add_if(tiles_left(of) == 1, of); });
    return last & among;
  }
  [[nodiscard]] int rounds_won(Seat of) const { return state_.rounds_won[of]; }
  /// Rounds won, and any handicap.
  [[nodiscard]] int score(Seat of) const { return state_.score[of]; }
  [[nodiscard]] const Teams& teams() const { return state_.teams; }
  [[nodiscard]] Seats still_in() const { return state_.still_in(); }
  [[nodiscard]] Seats opponents() const {
    return house().is_cooperative ? Seats{} : still_in() - teams().of(seat());
  }
  /// The rounds that a seat's team still needs.
  [[nodiscard]] int rounds_to_go(Seat of) const { return state_.rounds_to_go[of]; }
  [[nodiscard]] int team_score(Seat of) const { return rules().rounds_to_win() - rounds_to_go(of); }
  [[nodiscard]] bool plays_for_the_game(Seat of) const { return rounds_to_go(of) <= 1; }
  [[nodiscard]] double minutes() const { return static_cast<double>(state_.milliseconds()) / 60'000; }
  [[nodiscard]] Seat reader() const { return state_.reader; }
  [[nodiscard]] Seats listeners() const { return state_.listeners(); }
  [[nodiscard]] Seat listener_left_of(Seat of) const { return state_.listener_left_of(of); }
  [[nodiscard]] int cards_drawn() const { return state_.cards; }

  [[nodiscard]] const house::State& house() const { return state_.house; }

  // Of the card in play. There is none when picking its side, or at an offer between two cards.
  [[nodiscard]] bool has_card() const { return state_.has_card(); }
  [[nodiscard]] const CardInPlay& card() const { return state_.card; }
  /// A film from a list may have several genres, and this is the first.
  [[nodiscard]] Genre genre() const { return state_.movie().genres.front(); }
  [[nodiscard]] std::span<const Genre> genres() const { return state_.movie().genres; }
  [[nodiscard]] Decade decade() const { return state_.movie().decade; }
  /// Without any that a house rule bars the chooser from picking.
  [[nodiscard]] Clues unread() const { return state_.open_clues(); }
  /// Fewer than are unread, if a house rule cuts the card short.
  [[nodiscard]] int clues_left() const {
    return state_.rulings.most_clues - state_.rulings.picks_lost - card().clues_read;
  }
  [[nodiscard]] int guesses_left(Seat of) const {
    return card().guessed.has(of) ? 0 : state_.rulings.guesses_allowed[of] - state_.rulings.guesses[of];
  }
  [[nodiscard]] bool knows() const { return state_.knowing().has(seat()); }
  [[nodiscard]] bool has_hunch() const { return decision() == Decision::shout && !knows(); }

  // Two ways to decide at random that, unlike a Random, give the same at this clue in every variant.

  [[nodiscard]] Clue pick_on_a_whim(Clues among) const {
    return state_.secrets.whims.pick(card().clues_read, among);
  }

  /// Whether the player's hunch is among this share of all. Its strength says nothing of whether it is right.
  [[nodiscard]] bool hunch_is_among_strongest(Probability share) const {
    const Secrets& secrets = state_.secrets;
    const HunchOdds odds = rules().hunch_odds.strongest(share);
    return !odds.hunches(seat(), secrets.hunch_draws[seat()], secrets.hunch_rounding)
                .at(card().nth_hunch())
                .empty();
  }

  /// Everyone who could legally guess at a clue.
  [[nodiscard]] Seats may_guess(Clue clue) const {
    Seats seats;
    for (const Seat listener : listeners()) seats.add_if(answerable(listener).has(clue), listener);
    return seats;
  }

  /// The clues at which a listener could legally guess, read or not.
  [[nodiscard]] Clues answerable(Seat by) const {
    return Clues(state_.answerable(by).bits() ^ state_.rulings.overruled[by].bits());
  }

  [[nodiscard]] Clues own_unread() const { return answerable(seat()) & unread(); }

  /// The unread clues that this player can expect to answer if they are read after the next one. A house rule
  /// may bar a guess only at first, or leave a card no clue after the next.
  [[nodiscard]] Clues answerable_later() const {
    const bool has_chance = seat() != reader() && clues_left() > 1;
    return either(has_chance, (answerable(seat()) | state_.answerable(seat())) & unread(), Clues{});
  }

  /// Whether a house rule barred every guess that this player's tiles would have allowed at the last clue.
  [[nodiscard]] bool sits_out() const { return state_.rulings.sitting_out.has(seat()); }

  [[nodiscard]] bool swaps_are_open() const { return state_.swaps_are_open(); }
  [[nodiscard]] std::optional<Swap> proposed() const {
    return state_.phase == Phase::swap ? std::optional(card().proposed) : std::nullopt;
  }
  [[nodiscard]] bool may_swap() const { return state_.may_swap(); }
  /// False only for a swap that a house rule forbids while others are open.
  [[nodiscard]] bool allows(Swap swap) const { return state_.rulings.allows(swap); }
  void for_each_legal_swap(const auto& visit) const {
    if (!swaps_are_open()) return;
    state_.for_each_swap([&](Swap swap) {
      if (allows(swap)) visit(swap);
    });
  }
  [[nodiscard]] MoveList<Move> moves() const;

  /// This position with the boxes, the movie, any hidden tiles and everyone's luck drawn anew, in agreement
  /// with the genre, the decade, what this player knows, and who was stumped by which clues.
  [[nodiscard]] State imagine(Random& random) const;

  static std::span<const Field<View>> fields();
  static std::span<const std::string_view> decisions();
  void write(const Move& move, Sink& sink) const;

 private:
  [[nodiscard]] View without_hidden_tiles() const;

  const State& state_;
  Pending pending_;
  std::shared_ptr<const State> copy_;  ///< The state, in a masked view.
};

/// By kind, with wild only if the box has any.
void write_tiles(Sink& sink, Tiles tiles, const Rules& rules);

}  // namespace popsim::popcorn
