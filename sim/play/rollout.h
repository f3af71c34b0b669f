#pragma once

#include "sim/play/decider.h"
#include "sim/play/ending.h"

namespace popsim {

/// Answers the pending decision with a given move, and leaves all later ones to other deciders.
template <class G>
class FirstMove final : public DeciderOf<G> {
 public:
  FirstMove(const typename G::Move& move, DeciderOf<G>& afterwards) : move_(move), afterwards_(afterwards) {}

  typename G::Move decide(const typename G::View& view, Random& random) override {
    if (is_made_) return afterwards_.decide(view, random);
    is_made_ = true;
    return move_;
  }

 private:
  typename G::Move move_;
  DeciderOf<G>& afterwards_;
  bool is_made_ = false;
};

/// Makes a move in a position, and plays the game out.
template <class G>
Ending play_out(const typename G::Position& position, const typename G::Move& move, Chance chance,
                DecidersOf<G> deciders) {
  const Player mover = G::view(position).player();
  FirstMove<G> first(move, *deciders.of[mover]);
  deciders.of[mover] = &first;
  return G::resume(position, chance, deciders);
}

}  // namespace popsim
