#include "sim/play/roster.h"
#include "strategies/poker/habitual.h"
#include "strategies/poker/roster.h"

namespace popsim::poker {
namespace {

/// A Lineup whose decisions are inlined.
class AllHabitual {
 public:
  AllHabitual(const std::vector<Maker<Poker>>& makers, const Rules& rules) {
    for (const Player team : First<Player>(2))
      teams_[team] = dynamic_cast<const Habitual&>(*makers[index(team)](rules));
  }

  AllHabitual& for_new_game() { return *this; }
  Move decide(const View& view, Random& random) {
    return Decisions::ask(teams_[view.player()], view, random);
  }

 private:
  ArrayBy<Player, Habitual, 2> teams_;
};

}  // namespace

std::unique_ptr<Engine> all_habitual_engine(const RunSettings& run, const std::shared_ptr<const Rules>& rules,
                                            const std::vector<Maker<Poker>>& makers, Simd) {
  if (!all_are_among<Poker, Habitual>(makers)) return nullptr;
  return std::make_unique<ScalarEngine<Poker, AllHabitual>>(run, rules, makers);
}

}  // namespace popsim::poker
