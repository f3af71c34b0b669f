// What a review finds: flaws that are planted by small scripts, and their antidotes among decoys.

#include <nlohmann/json.hpp>

#include "analysis/studies/review/study.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

using Topic = Check::Topic;

ReviewRequest review_request(const std::string& source, const Strings& settings, const Strings& goals) {
  ReviewRequest request;
  request.experiment.sources = {source};
  for (const std::string& text : settings) request.experiment.changes.push_back(Assignment::parse(text, {}));
  for (const std::string& text : goals) request.goals.push_back(Goal::parse(text, {}));
  return request;
}

/// The figures that are flaws, each with its table.
std::set<std::string> flaws_of(const std::string& source, const Strings& settings,
                               const Strings& goals = {}) {
  Runner runner({.threads = 2});
  ReviewStudy study(catalog(), review_request(source, settings, goals));
  std::set<std::string> flaws;
  for (const CheckResult& each : study.examine(runner)) {
    if (each.is_flaw()) flaws.insert(each.check->limit.metric + (each.check->is_as_given() ? "" : " keen"));
  }
  return flaws;
}

/// Chef with advanced scoring has no flaw but its want of skill, which this goal allows.
const std::string sound_chef = "rules.scoring=advanced";
const std::string any_skill = "skill_gain>=-1";

struct Planted {
  Topic topic;
  const char* flaw;
  const char* antidote;
};

const std::array planted_flaws = {
    Planted{Topic::seats, "function at_end(game) game.add_points(1, 12) end",
            "function at_end(game) game.add_points(1, -12) end"},
    Planted{Topic::runaway,
            R"(function after_round(game)
                 for seat, score in ipairs(game.scores) do
                   if score > 0 and score == math.max(table.unpack(game.scores)) then game.add_points(seat, 12) end
                 end
               end)",
            R"(function after_round(game)
                 for seat, pile in ipairs(game.piles) do game.add_points(seat, 3 * #pile - game.scores[seat] + math.random(0, 6)) end
               end)"},
    Planted{Topic::stalling,
            "function is_over(game, usual) return usual and math.max(table.unpack(game.burnt)) < 3 end",
            "function takes_burnt(game, seat, usual) return usual and game.burnt[seat] < 2 end"}};

/// One does nothing to the wins, one makes the games stall, one breaks them off, and one takes back only half
/// of the first seat's bonus.
Value::List write_decoys(const Scratch& scratch) {
  return {scratch.write("a_gift.lua",
                        "function at_end(game) for seat = 1, game.seats do game.add_points(seat, 1) end end"),
          scratch.write("a_loop.lua", "function is_over() return false end"),
          scratch.write("a_slip.lua", "function at_end(game) game.add_points(9, 1) end"),
          scratch.write("a_half.lua", "function at_end(game) game.add_points(1, -6) end")};
}

/// A whole review. The result points into the study.
struct Review {
  explicit Review(const ReviewRequest& request) : study(catalog(), request), result(study.run(runner)) {}

  /// What became of the candidate with this name, in the search for the worst flaw.
  [[nodiscard]] const Attempt& attempt(const std::string& name) const {
    const std::vector<Attempt>& attempts = result.searches.front().attempts;
    const auto found =
        std::ranges::find(attempts, name, [](const Attempt& each) { return each.variant.name; });
    REQUIRE(found != attempts.end());
    return *found;
  }

  Runner runner{{.threads = 2}};
  ReviewStudy study;
  ReviewResult result;
};

}  // namespace

TEST_CASE("review: it finds each planted flaw, and picks the antidote from among decoys", "[slow]") {
  const Planted& planted = planted_flaws.at(GENERATE(0, 1, 2));
  CAPTURE(planted.flaw);
  const Scratch scratch;
  ReviewRequest request =
      review_request("chef",
                     {"games=8k", sound_chef, "rules.max_shakes=60",
                      "house.planted.script=" + scratch.write("planted.lua", planted.flaw)},
                     {any_skill});
  request.tried = write_decoys(scratch);
  request.tried.emplace_back(scratch.write("remedy.lua", planted.antidote));
  const Review review(request);
  const ReviewResult& result = review.result;

  REQUIRE_FALSE(result.flaws.empty());
  CHECK(result.flaws.front().worst().check->topic == planted.topic);
  REQUIRE_FALSE(result.fixes.empty());
  const Fix& first = *result.fixes.front();
  CHECK(first.parts == 1);
  CHECK(first.variant.varied.back().key == keys::house_switch("remedy"));
  CHECK(std::ranges::none_of(first.findings, &CheckResult::is_flaw));
  for (const Fix* fix : result.fixes) CHECK_THAT(fix->variant.name, !has_text("house.a_"));
  CHECK(std::ranges::count(result.fixes, std::string("house.planted.on=false"),
                           [](const Fix* fix) { return fix->variant.name; }) == 1);
}

TEST_CASE("review: a table with no flaw is given none, even on its limits", "[slow]") {
  // Equal players make `fair` exactly 0, and the limit on ties is their true rate. So at both tables, those
  // figures are as near to a flaw as they can be.
  const double ties = measured(played("chef", {sound_chef, "games=4M", "seed=1000"}), "tie_rate").value;
  int flawed = 0;
  for (int seed = 1; seed <= 100; ++seed) {
    flawed += static_cast<int>(!flaws_of("chef", {sound_chef, "games=1000", "seed=" + std::to_string(seed)},
                                         {any_skill, "fair<=0", "tie_rate<=" + std::to_string(ties)})
                                    .empty());
  }
  CHECK(flawed <= 5);
}

TEST_CASE("review: it finds what the manual knows of each game", "[slow]") {
  CHECK(flaws_of("chef", {"games=20k"}) ==
        std::set<std::string>{"skill_gain keen", "tie_rate", "tie_rate keen"});
  CHECK(flaws_of("popcorn", {"games=2k"}).contains("drag keen"));
  const std::set<std::string> poker = flaws_of("poker", {"games=30k"});
  CHECK(poker.contains("bluff_rote_gain keen"));
  CHECK_FALSE(poker.contains("call_rote_gain keen"));
}

TEST_CASE("review: a goal replaces a limit, or adds a check") {
  CHECK(flaws_of("chef", {"games=2k"}, {any_skill, "tie_rate<=0.2"}).empty());
  CHECK(flaws_of("chef", {"games=2k"}, {any_skill, "tie_rate<=0.2", "pops<=1"}) ==
        std::set<std::string>{"pops", "pops keen"});
}

TEST_CASE(
    "review: a game that no one wins counts with the ties, and a cooperative one has no rivalry to check") {
  const Scratch scratch;
  const std::string spoiled = scratch.write(
      "spoiled.lua", "function after_deal(game) if math.random(3) == 1 then game.finish({}) end end");
  CHECK(flaws_of("chef", {"games=1k", sound_chef, "house.spoiled.script=" + spoiled}).contains("tie_rate"));
  for (const Check& check : checks_for(variant_of("chef", {"house.one_big_bowl.on=true"}), {}))
    CHECK((check.topic == Topic::length || check.topic == Topic::stalling));
}

TEST_CASE("review: a cure that brings a worse flaw is not offered") {
  const Scratch scratch;
  ReviewRequest request = review_request("chef", {"games=4k"}, {any_skill, "tie_rate<=0.01"});
  request.tried = {scratch.write("first.lua", "function at_end(game) game.add_points(1, 100) end")};
  const Review review(request);
  const Attempt& own = review.attempt("house.first.script=first.lua house.first.on=true");
  CHECK(own.finding.found.value == 0);
  CHECK(own.status == Attempt::Status::worse_flaw);
  for (const Fix* fix : review.result.fixes) CHECK_THAT(fix->variant.name, !has_text("house.first."));
}

TEST_CASE("review: sudden death is no fix for an uneven table, and a rule that doesn't help is said not to") {
  const Scratch scratch;
  ReviewRequest request = review_request("chef", {"games=2k", "players=3", "players.3.age=7"}, {any_skill});
  request.tried = {scratch.write("idle.lua", "function at_end(game) end")};
  const Review review(request);
  const Attempt& sudden = review.attempt("house.burnt_out.on=true house.burnt_out.cards=1");
  CHECK(sudden.finding.found.value < review.result.flaws.front().worst().found.value / 2);
  CHECK(sudden.status == Attempt::Status::other_game);
  const Answer answer = describe(review.result);
  CHECK(std::ranges::count(answer.statements,
                           "Your idle rule was not shown to help with the flaws that were searched.",
                           &Statement::text) == 1);
}

TEST_CASE("review: a goal is not met by a game of half the length, unless it is a goal for the length",
          "[slow]") {
  const std::string short_game = "rules.time_limit=3";
  const Review of_pops(review_request("chef", {"games=2k", sound_chef}, {any_skill, "pops<=1"}));
  CHECK(of_pops.attempt(short_game).status == Attempt::Status::other_game);
  const Review of_minutes(review_request("chef", {"games=2k", sound_chef}, {any_skill, "minutes<=3.4"}));
  CHECK(of_minutes.attempt(short_game).status != Attempt::Status::other_game);
  // The miss counts against the user's limit, and not against ours.
  const CheckResult& worst = of_minutes.result.flaws.front().worst();
  CHECK(std::abs(worst.severity.value - (worst.found.value / 3.4 - 1)) < 1e-9);
}

TEST_CASE("review: to slow the other players down is no fix for a drag", "[slow]") {
  const Review review(
      review_request("poker", {"games=4k"}, {"minutes<=100", "minutes.p90<=100", "bluff_rote_gain<=1"}));
  const Attempt& slower = review.attempt("rules.answer_seconds=60");
  CHECK(slower.finding.found.value < 1.25);
  CHECK(slower.status == Attempt::Status::no_help);
  REQUIRE_FALSE(review.result.fixes.empty());
  for (const Fix* fix : review.result.fixes)
    CHECK(fix->findings[keen_minutes].found.high < review.result.findings[keen_minutes].found.low);
}

TEST_CASE("The search of rules moves no trait, nothing of the model, and nothing that the box holds") {
  const std::string game = GENERATE("chef", "popcorn", "poker");
  const Variant given = variant_of(game);
  const std::vector<Candidate> singles = single_changes(given, {});
  CHECK(singles.size() > 30);
  for (const Candidate& candidate : singles) {
    const Variant variant = with_changes(given, candidate.changes);
    CAPTURE(variant.name);
    CHECK_FALSE(variant.run_settings().is_cooperative);
    for (const Assignment& change : variant.varied)
      CHECK((keys::is_of_rule(change.key) || keys::is_of_house(change.key)));
    for (const char* kept :
         {"rules.deck", "rules.di", "rules.action_die", "rules.burnt_cards", "rules.tiles", "rules.cards",
          "rules.bonus", "wild_cards", "pass_the_row", "false_start.chance", "cold_guess.difficulty"})
      CHECK_THAT(variant.name, !has_text(kept));
  }
}

TEST_CASE("review: its files are the same on any threads, and best.toml and the follow-up play the first fix",
          "[slow]") {
  const Scratch scratch;
  const std::string own = scratch.write("lots.lua",
                                        "says = 'Draw lots among equals.' function tie_break(game, seat) "
                                        "return (game.scores[1] + seat) % 4 end");
  const std::string line = "review chef --games 4k --goal skill_gain>=-1 --goal tie_rate<=0.03 --try " + own;
  const Output output = run(line + " --threads 1", scratch / "one");
  REQUIRE(output.status == 0);
  CHECK(output.out.starts_with("Ties are too common"));
  CHECK_THAT(output.out, has_text("Fix 1, for the ties: Add your \"lots\" rule. Draw lots among equals."));
  REQUIRE(run(line + " --threads 3", scratch / "three").status == 0);
  CHECK(scratch.csv_files("one") == scratch.csv_files("three"));

  const auto json = nlohmann::json::parse(run(line + " --format json").out);
  const auto& compare = json.at("follow_ups").at(0).at("request");
  CHECK(compare.at("command") == "compare");
  CHECK(compare.at("operands") == nlohmann::json{"chef"});
  CHECK(compare.at("options").at("rule") == nlohmann::json{own});

  // The folder has its own copy of the script.
  std::filesystem::remove(own);
  REQUIRE(run("review " + scratch / "one/run.toml", scratch / "again").status == 0);
  CHECK(scratch.read("again/tradeoffs.csv") == scratch.read("one/tradeoffs.csv"));
  CHECK(measured(played(scratch / "one/best.toml", {}), "tie_rate").value == 0);
  CHECK(row_with(parse_csv(scratch.read("one/findings.csv")), {{"check", "ties"}, {"table", "given"}})
            .at("verdict") == "flaw");
}

TEST_CASE("balance: with goals and nothing varied, it searches the rules, alone and in pairs", "[slow]") {
  const auto best_for = [](const std::string& line) {
    return row_with(parse_csv(run("balance " + line + " --games 8k --format csv").out), {{"status", "best"}});
  };
  // No one change does both, so it takes two.
  const Record pair = best_for("chef --goal tie_rate<=0.06 --goal minutes<=5.5");
  CHECK(number_in(pair, "tie_rate_high") <= 0.06);
  CHECK(number_in(pair, "minutes_high") <= 5.5);
  CHECK(number_in(pair, "change") > 1.5);
  // Advanced scoring leaves the length alone, though the search drops the baseline after a few games.
  const std::string said = run("balance chef --goal tie_rate<=0.06 --goal minutes<=8").out;
  CHECK_THAT(said, has_text("down from about 12%. A game then takes 6.9 minutes."));
  CHECK_THAT(run("balance chef --rule pop_limit --goal minutes=6.8..7 --goal margin=3.2..3.4").out,
             has_text("Play without the \"pop limit\" rule."));
  // A game of three minutes would meet the goal too.
  CHECK(number_in(best_for("popcorn --goal minutes<=12"), "minutes") > 8);
}

}  // namespace popsim::test
