#pragma once

#include <span>
#include <variant>

#include "sim/chef/state.h"
#include "sim/play/decider.h"
#include "sim/play/sink.h"

namespace popsim::chef {

struct TakeSet {
  Cards cards;
  bool operator==(const TakeSet&) const = default;
};
struct Rob {
  Seat victim;
  bool operator==(const Rob&) const = default;
};
struct TakeCard {
  int kernels;
  bool operator==(const TakeCard&) const = default;
};
using Move = std::variant<TakeSet, Rob, TakeCard>;

/// What the player who must decide can see: everything but the order of the draw pile.
class View {
 public:
  template <class Row>
  View(const State<Row>& state, Pending pending) : tableau_(state), state_(&state), pending_(pending) {}

  [[nodiscard]] const Rules& rules() const { return *tableau_.rules; }
  [[nodiscard]] const Seating& seating() const { return tableau_.seating; }
  [[nodiscard]] Decision decision() const { return pending_.decision; }
  [[nodiscard]] Seat seat() const { return pending_.seat; }
  [[nodiscard]] Player player() const { return seating().player[seat()]; }

  [[nodiscard]] Cards row(Seat of, Flavor flavor) const {
    return std::visit([&](const auto* state) { return state->row[of].cards(flavor); }, state_);
  }
  [[nodiscard]] Cards pile(Seat of) const { return tableau_.pile[of]; }
  [[nodiscard]] int burnt(Seat of) const { return tableau_.burnt[of]; }
  [[nodiscard]] int score(Seat of) const { return tableau_.score[of]; }
  [[nodiscard]] const Teams& teams() const { return tableau_.teams; }
  [[nodiscard]] int team_score(Seat of) const { return tableau_.team_score(of); }
  [[nodiscard]] Seats still_in() const { return seating().everyone() - tableau_.rulings.out; }
  /// The first seat of each other team that is still in.
  [[nodiscard]] Seats rivals() const {
    return teams().one_of_each(seating().everyone() - teams().of(seat()) -
                               teams().whole_among(tableau_.rulings.out));
  }
  [[nodiscard]] int row_size(Seat of) const { return tableau_.row_size[of]; }
  [[nodiscard]] double minutes() const { return static_cast<double>(tableau_.milliseconds()) / 60'000; }
  [[nodiscard]] int shakes() const { return tableau_.shakes; }
  [[nodiscard]] Seat shaker() const { return tableau_.shaker; }
  [[nodiscard]] int burnt_left() const { return tableau_.burnt_left; }
  [[nodiscard]] int cards_left() const {
    return std::visit([](const auto* state) { return state->draw_pile.size(); }, state_);
  }
  [[nodiscard]] ByFlavor<Cards> draw_pile() const;

  [[nodiscard]] const house::State& house() const {
    return std::visit([](const auto* state) -> const house::State& { return state->house; }, state_);
  }

  /// Whether the game is sure to end with this round, unless a house rule steps in.
  [[nodiscard]] bool is_last_round() const;

  // When choosing a set.
  [[nodiscard]] Flavor flavor() const { return tableau_.open_flavor(); }
  [[nodiscard]] int total() const {
    return tableau_.rulings.is_pooled ? tableau_.rulings.sum : tableau_.totals[flavor()];
  }
  /// The row's cards of that flavor, unless a house rule says which cards count toward it.
  [[nodiscard]] Cards usable() const {
    return tableau_.rulings.is_pooled ? tableau_.rulings.pool : row(seat(), flavor());
  }
  [[nodiscard]] MatchingSets sets() const { return {usable(), total()}; }

  // When choosing a victim, and then a card.
  [[nodiscard]] Seats victims() const { return tableau_.victims(); }
  [[nodiscard]] Seat victim() const { return tableau_.victim.value_or(Seat{}); }

  [[nodiscard]] MoveList<Move> moves() const;

  /// This position with the draw pile shuffled anew.
  [[nodiscard]] Position imagine(Random& random) const;

  static std::span<const Field<View>> fields();
  static std::span<const std::string_view> decisions();
  void write(const Move& move, Sink& sink) const;

 private:
  const Tableau& tableau_;
  std::variant<const State<PackedRow>*, const State<CountedRow>*> state_;
  Pending pending_;
};

}  // namespace popsim::chef
