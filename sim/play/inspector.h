#pragma once

#include "sim/play/rollout.h"
#include "sim/play/sink.h"

namespace popsim {

/// Stands between the rules and the players, and checks what every game promises.
template <class G>
class Inspector final : public DeciderOf<G> {
 public:
  using View = typename G::View;
  using Move = typename G::Move;

  /// `stand_ins` finish imagined games, so that the real players' memories stay untouched.
  Inspector(DecidersOf<G>& players, DecidersOf<G>& stand_ins, Random random)
      : players_(players), stand_ins_(stand_ins), random_(random) {}

  void operator()(const auto&, const auto& state) const { state.verify(); }

  Move decide(const View& view, Random& random) override {
    const MoveList<Move> moves = view.moves();
    ensure(moves.size() >= 2, "a player is asked only when there is a choice");
    // Every decision of a stalled game would take minutes.
    if (++decisions_ <= 200) check_nothing_shows(view, moves);
    const Move move = players_.decide(view, random);
    ensure(moves.full() || std::ranges::find(moves, move) != moves.end(),
           "a strategy's move is a listed one");
    return move;
  }

  [[nodiscard]] int decisions() const { return decisions_; }

 private:
  static std::string seen(const View& view) {
    TextSink sink;
    sink.integer("decision", static_cast<int>(view.decision()));
    for (const Field<View>& field : View::fields()) field.write(view, sink);
    return sink.line();
  }

  void check_nothing_shows(const View& view, const MoveList<Move>& moves) {
    const typename G::Position other = view.imagine(random_);
    const View other_view = G::view(other);
    G::verify(other);
    ensure(seen(other_view) == seen(view), "a view is the same when the hidden parts are drawn anew");
    ensure(other_view.moves() == moves, "the legal moves don't depend on the hidden parts");

    // Two states that look alike must be imagined alike, or search could learn from the real one.
    if (decisions_ > 3 && random_.below(16) != 0) return;
    const Move move = random_.pick(moves);
    const Chance chance = Chance::fresh(random_);
    Random twin = random_;
    const Ending real = play_out<G>(view.imagine(random_), move, chance, stand_ins_);
    const Ending imagined = play_out<G>(other_view.imagine(twin), move, chance, stand_ins_);
    ensure(real.scores == imagined.scores && real.length == imagined.length && real.own == imagined.own,
           "an imagined game owes nothing to the hidden parts of the real one");
  }

  DecidersOf<G>& players_;
  DecidersOf<G>& stand_ins_;
  Random random_;
  int decisions_ = 0;
};

}  // namespace popsim
