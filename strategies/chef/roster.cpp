#include "strategies/chef/roster.h"

#include "sim/engine/vector_engine.h"
#include "sim/play/roster.h"
#include "strategies/chef/planner.h"
#include "strategies/chef/random.h"

namespace popsim::chef {
namespace {

/// A Lineup whose decisions are inlined, and whose sets are tabulated.
class AllGreedy {
 public:
  AllGreedy(const std::vector<Maker<Chef>>&, const Rules&) {}

  AllGreedy& for_new_game() { return *this; }
  Move decide(const View& view, Random& random) { return Decisions::ask(greedy_, view, random); }
  [[nodiscard]] const MatchTable& matches() const { return *matches_; }

 private:
  static const MatchTable& greedy_matches() {
    static const MatchTable table(Greedy::habit);
    return table;
  }

  Sealed<Greedy> greedy_;
  const MatchTable* matches_ = &greedy_matches();
};

}  // namespace

std::unique_ptr<Engine> all_greedy_engine(const RunSettings& run, const std::shared_ptr<const Rules>& rules,
                                          const std::vector<Maker<Chef>>& makers, Simd simd) {
  if (!all_are_among<Chef, Greedy>(makers)) return nullptr;
  return kernel_or_scalar<Chef, GreedyKernel, AllGreedy>(run, rules, makers, simd, InstructionSet::neon,
                                                         KernelTables::obstacle(run, *rules));
}

Roster<Chef> roster() {
  using enum StrategyInfo::Role;
  Roster<Chef> roster;
  roster.add<RandomPlayer>({"random", "takes any matching set, robs anyone and takes any card", simplest});
  roster.add({"greedy", "takes the set with the most cards, and robs the leader", usual},
             [](SettingsReader&, const Roster<Chef>&) {
               return MakerOf<Chef, Greedy>{[](const Rules&) { return Greedy(); }};
             });
  roster.add<Planner>({"planner", "weighs what the cards left in its row are likely to earn", strongest});
  add_learned_players(roster);
  roster.add_shortcut(all_greedy_engine, is_among<Chef, Greedy>);
  return roster;
}

}  // namespace popsim::chef
