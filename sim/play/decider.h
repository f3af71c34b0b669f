#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "sim/base/errors.h"
#include "sim/base/seats.h"
#include "sim/chance/chance.h"
#include "sim/play/offer.h"

namespace popsim {

/// A player of one game, as generic code sees it. Each game derives a Strategy from this, with a
/// function for each of its decisions. An instance serves one player on one thread.
template <class View, class Move>
class Decider {
 public:
  virtual ~Decider() = default;

  /// Forgets the last game. Nothing may carry over, or results would depend on the threads.
  virtual void new_game() {}

  /// A legal move for the pending decision. The rules ask only when there are at least two.
  virtual Move decide(const View& view, Random& random) = 0;

  /// One of the answers to a choice that a house rule offers.
  virtual int answer_offer(const View&, const Offer& offer, Random&) { return offer.habit; }
};

template <class G>
using DeciderOf = Decider<typename G::View, typename G::Move>;

/// The legal moves of a decision, on the stack.
template <class Move>
class MoveList {
 public:
  /// No table that people play at comes near this. Past it, a game lists only its first moves.
  static constexpr int capacity = 128;

  void add(const Move& move) {
    assert(!full());
    moves_[size_++] = move;
  }
  void clear() { size_ = 0; }
  [[nodiscard]] bool full() const { return size_ == capacity; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Move& operator[](int position) const { return moves_[position]; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }
  bool operator==(const MoveList& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

 private:
  std::array<Move, capacity> moves_;
  int size_ = 0;
};

/// A move in a position whose pending decision is a house rule's offer.
struct OfferAnswer {
  int answer;
  bool operator==(const OfferAnswer&) const = default;
};

inline MoveList<OfferAnswer> moves_of(const Offer& offer) {
  MoveList<OfferAnswer> moves;
  for (const int answer : offer.answers) moves.add({answer});
  return moves;
}

/// Whoever the rules ask for moves: a decider for each player.
template <class View, class Move>
struct Deciders {
  ByPlayer<Decider<View, Move>*> of{};

  Move decide(const View& view, Random& random) { return of[view.player()]->decide(view, random); }
  int answer_offer(const View& view, const Offer& offer, Random& random) {
    return of[view.player()]->answer_offer(view, offer, random);
  }
};

template <class G>
using DecidersOf = Deciders<typename G::View, typename G::Move>;

/// Stops the run, since a player made a move that the rules don't allow.
[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_move(Player player, const char* rule) {
  throw RunError("player " + std::to_string(index(player) + 1) + " made an illegal move: " + rule);
}

/// Stops the run, since the state is unsound. For a game's `verify`.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) throw RunError(std::string("the engine broke an invariant: ") + invariant);
}

}  // namespace popsim
