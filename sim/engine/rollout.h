#pragma once

#include "sim/base/stop.h"
#include "sim/play/decider.h"
#include "sim/play/ending.h"

namespace popsim {

/// Answers the pending decision with a given move, and leaves all later ones to another decider.
template <class G, class AnyMove>
class FirstMove final : public DeciderOf<G> {
  static constexpr bool is_at_offer = std::is_same_v<AnyMove, OfferAnswer>;

 public:
  FirstMove(const AnyMove& move, DeciderOf<G>& afterwards) : move_(move), afterwards_(afterwards) {}

  typename G::Move decide(const typename G::View& view, Random& random) override {
    if constexpr (!is_at_offer) {
      if (!std::exchange(is_made_, true)) return move_;
    }
    return afterwards_.decide(view, random);
  }

  int answer_offer(const typename G::View& view, const Offer& offer, Random& random) override {
    if constexpr (is_at_offer) {
      if (!std::exchange(is_made_, true)) return move_.answer;
    }
    return afterwards_.answer_offer(view, offer, random);
  }

 private:
  AnyMove move_;
  DeciderOf<G>& afterwards_;
  bool is_made_ = false;
};

/// Makes a Move or an OfferAnswer in a position, and plays the game out. Throws Interrupted if the run was
/// asked to stop.
template <class G, class AnyMove>
Ending play_out(const typename G::Position& position, const AnyMove& move, Chance chance,
                DecidersOf<G> deciders) {
  throw_if_stopped();
  const Player mover = G::view(position).player();
  FirstMove<G, AnyMove> first(move, *deciders.of[mover]);
  deciders.of[mover] = &first;
  return G::resume(position, chance, deciders);
}

}  // namespace popsim
