#pragma once

#include <optional>
#include <vector>

#include "sim/engine/rollout.h"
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

  /// Keeps one of the game's offers, each as likely as any other.
  void operator()(Offered, const auto& state) {
    state.verify();
    if (random_.below(++offers_) != 0) return;
    at_an_offer_.emplace(state);
    moves_since_.clear();
  }

  Move decide(const View& view, Random& random) override {
    const MoveList<Move> moves = view.moves();
    check_decision(view, moves);
    const Move move = players_.decide(view, random);
    ensure(moves.full() || std::ranges::find(moves, move) != moves.end(),
           "a strategy's move is a listed one");
    if (at_an_offer_) moves_since_.emplace_back(move);
    return move;
  }

  /// Players keep to the habit, so this tries the other answers too.
  int answer_offer(const View& view, const Offer& offer, Random&) override {
    check_decision(view, moves_of(offer));
    const int answer = random_.pick(offer.answers);
    moves_since_.emplace_back(OfferAnswer{answer});
    return answer;
  }

  /// Plays on from the offer that was kept, with the game's own luck and moves, and with no rollouts.
  void check_resuming(Chance chance, const Ending& unbroken) const {
    if (!at_an_offer_) return;
    Playback<G> playback(moves_since_, nullptr);
    DecidersOf<G> players;
    players.of.items.fill(&playback);
    ensure(G::resume(*at_an_offer_, chance, players) == unbroken,
           "a game that is resumed at an offer goes on as the unbroken one");
  }

  [[nodiscard]] int decisions() const { return decisions_; }

 private:
  static std::string seen(const View& view) {
    TextSink sink;
    sink.integer("decision", static_cast<int>(view.decision()));
    for (const Field<View>& field : View::fields()) field.write(view, sink);
    if constexpr (requires { view.house().is_in_force(); }) {
      view.house().write_memory(view.seat(), sink);
      view.house().write_places(sink);
    }
    return sink.line();
  }

  template <class AnyMove>
  void check_decision(const View& view, const MoveList<AnyMove>& moves) {
    ensure(moves.size() >= 2, "a player is asked only when there is a choice");
    // Every decision of a stalled game would take minutes.
    if (++decisions_ > 200) return;

    const typename G::Position other = imagine<G>(view, random_);
    const View other_view = G::view(other);
    G::verify(other);
    ensure(seen(other_view) == seen(view), "a view is the same when the hidden parts are drawn anew");
    if constexpr (std::is_same_v<AnyMove, Move>)
      ensure(other_view.moves() == moves, "the legal moves don't depend on the hidden parts");

    // Two states that look alike must be imagined alike, or search could learn from the real one.
    if (decisions_ > 3 && random_.below(16) != 0) return;
    const AnyMove move = random_.pick(moves);
    const Chance chance = Chance::fresh(random_);
    Random twin = random_;
    const Ending real = play_out<G>(imagine<G>(view, random_), move, chance, stand_ins_);
    const Ending imagined = play_out<G>(imagine<G>(other_view, twin), move, chance, stand_ins_);
    ensure(real == imagined, "an imagined game owes nothing to the hidden parts of the real one");
  }

  DecidersOf<G>& players_;
  DecidersOf<G>& stand_ins_;
  Random random_;
  int decisions_ = 0;
  int offers_ = 0;
  std::optional<typename G::Position> at_an_offer_;
  std::vector<Reply<G>> moves_since_;
};

}  // namespace popsim
