#pragma once

// Chef's decisions, in the shape that sim/play/decisions.h describes, and who makes them.

#include "sim/chef/view.h"

namespace popsim::chef {

/// A list of their kernels, the highest first.
void write_cards(Sink& sink, std::string_view name, Cards cards);

/// Which of several matching sets to collect.
struct ChooseSet {
  static constexpr Decision id = Decision::set;
  static constexpr std::string_view name = "choose_set";
  using Answer = TakeSet;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return {strategy.choose_set(view, random)};
  }
  static void list(const View& view, MoveList<Move>& moves) {
    const MatchingSets sets = view.sets();
    for (int rank = 0; rank < sets.size() && !moves.full(); ++rank) moves.add(TakeSet{sets[rank]});
  }
  static void write(const View&, Answer move, Sink& sink) { write_cards(sink, "cards", move.cards); }
};

/// Whom to rob.
struct ChooseVictim {
  static constexpr Decision id = Decision::victim;
  static constexpr std::string_view name = "choose_victim";
  using Answer = Rob;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return {strategy.choose_victim(view, random)};
  }
  static void list(const View& view, MoveList<Move>& moves) {
    for (const Seat opponent : view.victims()) moves.add(Rob{opponent});
  }
  static void write(const View&, Answer move, Sink& sink) { sink.integer("victim", index(move.victim) + 1); }
};

/// Which of the victim's cards to take, under steal = "choose".
struct ChooseCard {
  static constexpr Decision id = Decision::card;
  static constexpr std::string_view name = "choose_card";
  using Answer = TakeCard;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return {strategy.choose_card(view, random)};
  }
  static void list(const View& view, MoveList<Move>& moves) {
    for (int kernels = 1; kernels <= max_kernels; ++kernels) {
      if (view.pile(view.victim()).with(kernels) > 0) moves.add(TakeCard{kernels});
    }
  }
  static void write(const View&, Answer move, Sink& sink) { sink.integer("kernels", move.kernels); }
};

using Decisions = DecisionList<Move, ChooseSet, ChooseVictim, ChooseCard>;

/// A way to play Chef Pop-de-Pop. Each function is called only when there is a choice.
class Strategy : public Decider<View, Move> {
 public:
  /// One of view.sets().
  virtual Cards choose_set(const View& view, Random& random) = 0;

  /// One of view.victims().
  virtual Seat choose_victim(const View& view, Random& random) = 0;

  /// The kernels of a card in the pile of view.victim().
  virtual int choose_card(const View& view, Random& random) = 0;

  Move decide(const View& view, Random& random) final { return Decisions::ask(*this, view, random); }
};

}  // namespace popsim::chef
