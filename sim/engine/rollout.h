#pragma once

#include <variant>

#include "sim/base/stop.h"
#include "sim/play/decider.h"
#include "sim/play/ending.h"

namespace popsim {

/// The view's position with all that its player can't see drawn anew: the game's hidden parts, and the
/// secrets of its house rules.
template <class G>
G::Position imagine(const typename G::View& view, Random& random) {
  typename G::Position position = view.imagine(random);
  if constexpr (requires { view.house().is_in_force(); }) {
    // A game shows where it keeps that state only through its view, and this copy is ours to change.
    using House = std::remove_cvref_t<decltype(view.house())>;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    const_cast<House&>(G::view(position).house()).redraw_secrets(view.seat(), random);
  }
  return position;
}

/// What a player gives at a decision or at an offer.
template <class G>
using Reply = std::variant<typename G::Move, OfferAnswer>;

/// Gives some replies in order, and leaves all later ones to another decider, which may be null.
template <class G>
class Playback final : public DeciderOf<G> {
 public:
  Playback(std::span<const Reply<G>> replies, DeciderOf<G>* afterwards)
      : replies_(replies), afterwards_(afterwards) {}

  G::Move decide(const G::View& view, Random& random) override {
    const auto* move = next<typename G::Move>();
    return move != nullptr ? *move : afterwards_->decide(view, random);
  }

  int answer_offer(const G::View& view, const Offer& offer, Random& random) override {
    const auto* reply = next<OfferAnswer>();
    return reply != nullptr ? reply->answer : afterwards_->answer_offer(view, offer, random);
  }

 private:
  template <class AnyMove>
  const AnyMove* next() {
    const AnyMove* move = replies_.empty() ? nullptr : std::get_if<AnyMove>(&replies_.front());
    if (move != nullptr) replies_ = replies_.subspan(1);
    ensure(move != nullptr || afterwards_ != nullptr, "a resumed game asks what the unbroken one did");
    return move;
  }

  std::span<const Reply<G>> replies_;
  DeciderOf<G>* afterwards_;
};

/// Replies in a position, and plays the game out. Throws Interrupted if the run was asked to stop.
template <class G>
Ending play_out(const typename G::Position& position, const Reply<G>& reply, Chance chance,
                DecidersOf<G> deciders) {
  throw_if_stopped();
  const Player mover = G::view(position).player();
  Playback<G> first({&reply, 1}, deciders.of[mover]);
  deciders.of[mover] = &first;
  return G::resume(position, chance, deciders);
}

}  // namespace popsim
