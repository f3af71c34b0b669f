#include "analysis/experiment/experiment.h"
#include "cli/program.h"
#include "sim/poker/game.h"
#include "sim/popcorn/game.h"
#include "tests/support/bounds.h"
#include "tests/support/random_settings.h"

namespace popsim::test {
namespace {

/// Asks a strategy twice, with the same luck: about the real view, and about one whose hidden parts are drawn
/// anew.
template <class G>
class AskedTwice final : public DeciderOf<G> {
 public:
  AskedTwice(std::unique_ptr<DeciderOf<G>> strategy, int& decisions)
      : strategy_(std::move(strategy)), decisions_(decisions) {}

  typename G::Move decide(const typename G::View& view, Random& random) override {
    const typename G::Position other = view.imagine(random);
    Random same = random;
    const typename G::Move move = strategy_->decide(view, random);
    ensure(strategy_->decide(G::view(other), same) == move, "a move owes nothing to what is hidden");
    ++decisions_;
    return move;
  }

 private:
  std::unique_ptr<DeciderOf<G>> strategy_;
  int& decisions_;
};

template <class G>
int decisions_checked() {
  int decisions = 0;
  Catalog games = cli::builtin_catalog();
  games.roster<G>().add({"twice", ""}, [&](SettingsReader& player, const Roster<G>& roster) -> Maker<G> {
    const Strings names = roster.names();
    return [&decisions, make = roster.read_options(std::ranges::find(names, "expert") - names.begin(),
                                                   player)](const typename G::Rules& rules) {
      return std::make_unique<AskedTwice<G>>(make(rules), decisions);
    };
  });
  const Experiment experiment = Experiment::load(
      {.sources = {G::info().name}, .changes = {{{"players", "all", "strategy"}, "twice"}}}, games);
  for (std::uint64_t game = 0; game < 4; ++game)
    CHECK(experiment.variants.front().setup->replay(game).failure.empty());
  return decisions;
}

}  // namespace

TEST_CASE("A learned player sees only its view") {
  CHECK(decisions_checked<Popcorn>() > 300);
  CHECK(decisions_checked<Poker>() > 300);
}

TEST_CASE("Expert makes legal moves under any settings and house rules") {
  Random random = Chance(3, 0).random(Stream::decisions);
  for (const std::string name : {"popcorn", "poker"}) {
    for (int round = 0; round < 15; ++round) {
      const Variant variant = with_random_rules(random_variant(*catalog().find(name), random), random)
                                  .with("", {{{"players", "1", "strategy"}, "expert"}});
      INFO(name << " " << name_of(variant.last_changes));
      CHECK(variant.setup->replay(0).failure.empty());
    }
  }
}

TEST_CASE("Expert beats shark", "[slow]") {
  const auto [game, players, games, least] = GENERATE(table<std::string, std::string, std::string, double>({
      {"popcorn", "expert,shark,shark,shark", "30k", 0.34},
      {"popcorn", "expert,shark", "3k", 0.75},
      {"popcorn", "expert,shark,shark,shark,shark,shark", "3k", 0.3},
      {"poker", "expert,shark", "20k", 0.53},
  }));
  CAPTURE(game, players);
  CHECK(measured(played(game, {"players=" + players, "games=" + games}), "players.1.win_rate").low > least);
}

TEST_CASE("Expert is the strongest strategy, and search still starts from shark") {
  for (const std::string name : {"popcorn", "poker"}) {
    CHECK(catalog().find(name)->strategy_for(StrategyInfo::Role::strongest) == "expert");
    const Value players =
        *variant_of(name, {"players.1.strategy=search"}).resolved_settings().values().find("players");
    CHECK((*players.as<Value::List>().front().find("base") == Value("shark")));
  }
}

}  // namespace popsim::test
