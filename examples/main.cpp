// popsim, with one more strategy for Chef and one more game.

#include "cli/program.h"
#include "pig.h"
#include "sim/chef/game.h"
#include "strategies/add_game.h"
#include "strategies/chef/greedy.h"

namespace {

using namespace popsim;

/// Plays like greedy, but robs whoever has the fewest points.
class Bully final : public chef::Greedy {
 public:
  Seat choose_victim(const chef::View& view, Random&) override {
    Seat weakest = view.victims().front();
    for (const Seat seat : view.victims()) {
      if (view.score(seat) < view.score(weakest)) weakest = seat;
    }
    return weakest;
  }
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): add_game throws only for a game that is wrongly declared.
int main(int argc, char** argv) {
  Catalog catalog = cli::builtin_catalog();
  catalog.roster<Chef>().add<Bully>({"bully", "greedy, but robs whoever has the fewest points"});
  add_game(catalog, pig::roster());
  return cli::run_program(catalog, argc, argv);
}
