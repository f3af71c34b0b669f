#include "strategies/popcorn/lineups.h"

#include "sim/engine/vector_engine.h"
#include "sim/play/roster.h"
#include "strategies/popcorn/lane_players.h"
#include "strategies/popcorn/shark.h"
#include "strategies/popcorn/swapper.h"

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
    return Decisions::ask(players_[index(view.player())], view, random);
  }

  [[nodiscard]] Seats seats_to_ask(const View& view, Seats knowing) const {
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

/// The same for a table with swappers or sharks.
class WithSharks {
 public:
  WithSharks(const std::vector<Maker<Popcorn>>& makers, const Rules& rules) {
    for (const Maker<Popcorn>& make : makers) {
      const auto player = static_cast<Player>(owned_.size());
      DeciderOf<Popcorn>* strategy = owned_.emplace_back(make(rules)).get();
      sharks_[player] = dynamic_cast<Shark*>(strategy);
      swappers_[player] = dynamic_cast<Swapper*>(strategy);
      honest_[player] = dynamic_cast<Sealed<Honest>*>(strategy);
    }
  }

  WithSharks& for_new_game() { return *this; }
  Move decide(const View& view, Random& random) {
    if (Shark* shark = sharks_[view.player()]) return Decisions::ask(*shark, view, random);
    if (Swapper* swapper = swappers_[view.player()]) return Decisions::ask(*swapper, view, random);
    return Decisions::ask(*honest_[view.player()], view, random);
  }

  /// None of them breaks rule 5 on a hunch, or when no rival could guess.
  static Seats seats_to_ask(const View& view, Seats knowing) {
    const Seats legal = view.card().legal;
    return (legal - knowing) | either(legal.empty(), Seats{}, knowing - legal);
  }

 private:
  std::vector<std::unique_ptr<DeciderOf<Popcorn>>> owned_;
  ByPlayer<Shark*> sharks_{};
  ByPlayer<Swapper*> swappers_{};
  ByPlayer<Sealed<Honest>*> honest_{};
};

}  // namespace

std::unique_ptr<Engine> inlined_engine(const RunSettings& run, const std::shared_ptr<const Rules>& rules,
                                       const std::vector<Maker<Popcorn>>& makers, Simd simd) {
  if (!all_are_among<Popcorn, Sealed<Honest>, Swapper, Shark>(makers)) return nullptr;
  const auto engine = all_are_among<Popcorn, Sealed<Honest>>(makers)
                          ? kernel_or_scalar<Popcorn, LaneTable, AllHonest>
                          : kernel_or_scalar<Popcorn, LaneTable, WithSharks>;
  return engine(run, rules, makers, simd, InstructionSet::avx2, kernel_obstacle(run, *rules));
}

}  // namespace popsim::popcorn
