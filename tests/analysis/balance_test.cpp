// What balance finds, as numbers, and that its answer and its lid tell the same.

#include "analysis/studies/balance/study.h"
#include "analysis/studies/balance/words.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

BalanceRequest balance_request(const std::string& source, const Strings& settings,
                               const Strings& goals = {}) {
  BalanceRequest request;
  request.experiment.sources = {source};
  for (const std::string& text : settings) request.experiment.changes.push_back(Assignment::parse(text, {}));
  for (const std::string& text : goals) request.goals.push_back(Goal::parse(text, {}));
  return request;
}

struct Balanced {
  explicit Balanced(const BalanceRequest& request) : study(catalog(), request), result(study.run(runner)) {}

  Runner runner{RunnerOptions{}};
  BalanceStudy study;
  BalanceResult result;
};

Balanced balanced_for_mia(const Strings& settings, const Strings& goals = {}) {
  return Balanced(balance_request(in_project("configs/chef-family.toml"), settings, goals));
}

}  // namespace

TEST_CASE("balance: too few games leave an even table undecided, and enough settle it on any seed") {
  // Head starts of 8 and 9 leave Mia 3.3 and 2.1 points from a fair share, where 5 are allowed. That is known
  // only to 7 points after 200 games, and to half a point after 40,000.
  const std::string seed = "seed=" + std::to_string(GENERATE(1, 2, 3, 4, 5));
  CHECK(balanced_for_mia({seed, "games=200"}).result.judgment == Judgment::undecided);
  CHECK(balanced_for_mia({seed, "games=40k"}).result.judgment == Judgment::met);
}

TEST_CASE("balance: the lid gives the verdict of the answer") {
  const auto lid_says = [](const Balanced& balanced) { return join(lid_of(balanced.result).outcome, " "); };
  const Balanced open = balanced_for_mia({"games=200"});
  CHECK_THAT(describe(open.result).statements.front().text, has_text("too close to call"));
  CHECK_THAT(lid_says(open), has_text("too close to call") && !has_text("falls short"));

  for (const char* goal : {"minutes<=1", "minutes=0.1"}) {
    CHECK_THAT(lid_says(balanced_for_mia({"games=10k"}, {"fair", goal})),
               has_text("falls short") && !has_text("too close"));
  }
  CHECK_THAT(lid_says(balanced_for_mia({"games=20k"})), !has_text("falls short") && !has_text("too close"));
}

TEST_CASE("balance: the lid writes every win rate below 1% alike") {
  Balanced balanced = balanced_for_mia({"games=200"});
  // Among these seeds, Mia wins none of the 200 games, a share of one, exactly one, and more.
  std::set<double> rates;
  for (int seed = 1; seed <= 40; ++seed) {
    const Trial before = played(in_project("configs/chef-family.toml"),
                                {"games=200", "players.Mia.handicap=-2", "seed=" + std::to_string(seed)});
    balanced.result.before = &before;
    const double wins = *rates.insert(wins_of(before, 3)).first;
    CAPTURE(wins);
    CHECK((*lid_of(balanced.result).chances.rows.back().at(1).as<std::string>() == "under 1%") ==
          (wins < 0.01));
  }
  CHECK((rates.contains(0) && rates.contains(0.005) && *rates.rbegin() >= 0.01));
}

TEST_CASE(
    "balance: each adjustment moves the odds its own way, and the lid words the variant that was played") {
  const Balanced balanced = balanced_for_mia({"games=20k"});
  const BalanceResult& result = balanced.result;
  REQUIRE(result.adjustments.groups.size() == 1);
  const auto& [players, adjustments] = result.adjustments.groups.front();
  CHECK(players == std::vector{3});
  REQUIRE(adjustments.size() == 2);
  for (const Adjustment& each : adjustments) {
    Trial trial(each.variant);
    Runner runner({});
    play_trials(runner, {&trial, 1});
    const Estimate now = measured(result.choice().fresh, "players.Mia.win_rate");
    const double rise = wins_of(trial, 3) - now.value;
    CHECK((each.is_easier ? rise : -rise) > 2 * tolerated_errors * error_of(now));
    const Lid adjusted = lid_of(each.variant);
    CHECK_THAT(lid_of(result).adjustments.back(),
               has_text(replaced(adjusted.handicaps.front(), ".", " instead.")));
  }
}

TEST_CASE("balance: who wins is told before the length, in whatever order the goals come") {
  const Balanced balanced = balanced_for_mia({"games=20k"}, {"minutes<=30", "fair"});
  const std::string verdict = describe(balanced.result).statements.front().text;
  REQUIRE_THAT(verdict, has_text("A game then takes"));
  CHECK(verdict.find("Mia then wins") < verdict.find("A game then takes"));
}

TEST_CASE("balance: its verdict names the handicaps that stay and the rules that go") {
  const Output kept =
      run("balance configs/chef-family.toml --games 2000 --set players.Mia.handicap=9 --set "
          "players.Dad.handicap=5 "
          "--vary players.Dad.handicap=0,5 --goal players.Dad.win_rate=min");
  CHECK_THAT(kept.out, has_text("Mia starts with 9 points") && has_text("no head start for Dad"));
  CHECK(run("balance chef --rule pop_limit --vary house.pop_limit.on=true,false --goal minutes=min --games "
            "1000")
            .out.starts_with("Play without the \"pop limit\" rule"));
}

TEST_CASE("balance: it says that a grid's table and its sentences are from different games") {
  CHECK_THAT(run("balance chef --vary rules.row_size=3..6 --goal tie_rate=min --games 2000").out,
             has_text("The table is from the search") && has_text("sentences are from fresh games"));
}

TEST_CASE("balance: noise in a limit that nothing meets doesn't veto a sure gain in a target") {
  CHECK_THAT(run("balance chef --vary rules.row_size=4,6 --goal minutes=min --goal tie_rate<=0.01 --games "
                 "2000 --seed 1")
                 .out,
             has_text("Play with rows of 6 cards"));
}

TEST_CASE("balance: of the changes that meet a limit, it takes the one that alters the game least") {
  const auto choice = [](const std::string& axes) {
    const std::string line = "balance popcorn --games 4k --format csv --goal minutes<=20 " + axes;
    return parse_csv(run(line).out).front().at("rules.time_limit");
  };
  // The card in play is finished, so a limit of 20 makes games a little longer than that.
  CHECK(choice("--vary rules.time_limit=0,1,3,10,18,25") == "18");
  CHECK(choice("--vary rules.time_limit=0,3,15,30 --vary rules.win_tiles=2..4") == "15");
}

}  // namespace popsim::test
