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

TEST_CASE("balance: a ladder is judged by the whole interval of its unfairness") {
  const auto judged = [](Estimate gap) { return SeasonForecast{.limit = 0.1, .gap = gap}.judgment(); };
  CHECK(judged({0.05, 0.02, 0.08}) == Judgment::met);
  CHECK(judged({0.09, 0.06, 0.12}) == Judgment::undecided);
  CHECK(judged({0.15, 0.12, 0.18}) == Judgment::failed);
}

TEST_CASE("balance: the lid gives the verdict of the answer", "[slow]") {
  const auto lid_says = [](const Balanced& balanced) { return join(lid_of(balanced.result).outcome, " "); };
  Balanced open = balanced_for_mia({"games=200"});
  open.result.judgment = Judgment::undecided;
  CHECK_THAT(describe(open.result).statements.front().text, has_text("too close to call"));
  CHECK_THAT(lid_says(open), has_text("too close to call") && !has_text("falls short"));

  for (const char* goal : {"minutes<=0.5", "minutes=0.1"}) {
    CHECK_THAT(lid_says(balanced_for_mia({"games=10k"}, {"fair", goal})),
               has_text("falls short") && !has_text("too close"));
  }
  CHECK_THAT(lid_says(balanced_for_mia({"games=20k"})), !has_text("falls short") && !has_text("too close"));
}

TEST_CASE("balance: no lid tells a child that she wins hardly any") {
  const Scratch scratch;
  const std::string command = "balance configs/chef-family.toml --games 2000 --force --goal ";
  REQUIRE(run(command + "minutes=min --vary rules.row_size=4,5", scratch / "out").status == 0);
  CHECK_THAT(scratch.read("out/lid.html"), !has_text("Games won") && has_text("Mia score"));
  REQUIRE(
      run(command + "players.Mia.win_rate=0.25 --vary players.Mia.handicap=0,9", scratch / "out").status ==
      0);
  CHECK_THAT(scratch.read("out/lid.html"),
             has_text("Games won") && !has_text("up from one") && !has_text("<th>before"));
}

TEST_CASE("balance: who wins is told before the length, in whatever order the goals come") {
  const std::string verdict = run("balance configs/chef-family.toml --games 20k --vary "
                                  "players.Mia.handicap=0,9 --goal minutes<=30 --goal fair")
                                  .out;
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
