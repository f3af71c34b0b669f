#include "strategies/popcorn/all_honest.h"

#include "strategies/popcorn/honest.h"

namespace popsim::popcorn {
namespace {

/// A Lineup whose decisions are inlined.
class AllHonest {
 public:
  AllHonest(const std::vector<Maker<Popcorn>>& makers, const Rules& rules) {
    for (const Maker<Popcorn>& make : makers) {
      const Honest& player = players_.emplace_back(dynamic_cast<const Sealed<Honest>&>(*make(rules)));
      anyone_blocks_ = anyone_blocks_ || player.block_when() != BlockWhen::never;
      anyone_blocks_freely_ = anyone_blocks_freely_ || player.block_when() == BlockWhen::free;
    }
  }

  AllHonest& for_new_game() { return *this; }
  Move decide(const View& view, Random& random) {
    return Strategy::ask(players_[index(view.player())], view, random);
  }

  [[nodiscard]] Seats in_two_minds(const View& view, Seats knowing) const {
    const Seats legal = view.card().legal;
    if (!anyone_blocks_) return legal - knowing;
    Seats threats;
    view.seating().seats().for_each([&](Seat seat) { threats.add_if(view.face_up(seat).size() == 1, seat); });
    const bool is_tempting = anyone_blocks_freely_ || !(threats & legal).empty();
    return (legal - knowing) | Seats((knowing - legal).bits() * static_cast<unsigned>(is_tempting));
  }

 private:
  std::vector<Sealed<Honest>> players_;
  bool anyone_blocks_ = false;
  bool anyone_blocks_freely_ = false;
};

}  // namespace

std::unique_ptr<Engine> all_honest_engine(const Terms& terms, const std::shared_ptr<const Rules>& rules,
                                          const std::vector<Maker<Popcorn>>& makers, Simd) {
  const auto is_honest = [](const Entrant& player) {
    return player.strategy == "honest" || player.strategy == "blocker";
  };
  if (!std::ranges::all_of(terms.players, is_honest)) return nullptr;
  return std::make_unique<ScalarEngine<Popcorn, AllHonest>>(terms, rules, makers);
}

}  // namespace popsim::popcorn
