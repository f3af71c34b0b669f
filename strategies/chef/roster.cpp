#include "strategies/chef/roster.h"

#include "sim/play/roster.h"
#include "strategies/chef/all_greedy.h"
#include "strategies/chef/features.h"
#include "strategies/chef/planner.h"
#include "strategies/chef/random.h"

namespace popsim::chef {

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
