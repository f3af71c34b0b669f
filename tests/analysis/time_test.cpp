// The time to an answer: how many games a request plays by default, and what it says of a long run.

#include "analysis/job/job.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Of each trial that a request plans.
std::vector<std::uint64_t> planned_games(const Request& request) {
  const Job job = prepare(catalog(), request);
  std::vector<std::uint64_t> games;
  for (const Trial& trial : job.study().trials) {
    CHECK(trial.target == trial.run_settings().games);
    games.push_back(trial.target);
  }
  return games;
}

/// What a request says before it plays. It is stopped at that, or at its first games.
Strings notice_of(const Request& request) {
  Job job = prepare(catalog(), request, {.front_end = {.how_to_ask = [](const Request& quicker) {
                                           return "games=" + join(quicker.options.at("games"), ",");
                                         }}});
  Strings notice;
  std::atomic<bool> stop = false;
  const auto hear = [&](const Strings& lines) {
    notice = lines;
    stop = true;
  };
  CHECK_THROWS_AS(
      execute(job, {.stop = &stop, .on_progress = [&](const Progress&) { stop = true; }, .on_notice = hear}),
      Interrupted);
  return notice;
}

constexpr std::uint64_t million = 1'000'000;

}  // namespace

TEST_CASE("Each game's default table keeps its million games, however many variants there are") {
  const std::string game = GENERATE("chef", "popcorn", "poker");
  CHECK(planned_games({"run", {game}}) == std::vector{million});
  CHECK(planned_games({"run", {game}, {{"vary", {"seed=1..40"}}}}) == std::vector(40, million));
}

TEST_CASE("A slow table plays fewer games, whatever the seed, unless the user gives a number") {
  const Scratch scratch;
  const std::string slow = scratch.write("sharks.toml", "game = 'poker'\nplayers = ['shark', 'shark']");
  const std::uint64_t fewer = planned_games({"run", {slow}}).front();
  CHECK(fewer < million);
  CHECK(fewer > 20'000);
  CHECK(planned_games({"run", {slow}, {{"seed", {"77"}}}}) == std::vector{fewer});
  CHECK(planned_games({"run", {slow}, {{"games", {"1M"}}}}) == std::vector{million});
  CHECK(planned_games({"run", {slow}, {{"precision", {"0.01"}}}}) == std::vector{million});
  CHECK(planned_games({"run", {"poker"}, {{"players", {"search,shark"}}}}).front() == 20'000);

  const auto mixed = planned_games({"run", {"chef", slow}});
  CHECK(mixed.front() == million);
  CHECK(mixed.back() <= fewer);
  CHECK_THAT(run("run " + slow + " --dry-run").err,
             has_text(with_commas(fewer) + " games in place of 1,000,000"));
}

TEST_CASE("Variants that are set against each other play equally many games") {
  const Job job = prepare(catalog(), {"compare", {"popcorn"}, {{"rule", {"wild_tiles"}}}});
  const std::vector<Trial>& trials = job.study().trials;
  CHECK(trials[0].target < million);
  CHECK(trials[1].target == trials[0].target);
  CHECK(trials[1].reference == trials[0].setup);
  CHECK(job.study().experiment.variants[1].run_settings().games == trials[1].target);
}

TEST_CASE("A record repeats the games of auxiliary tables, until a number of games is given") {
  const Request request =
      GENERATE(Request{"compare", {"popcorn"}, {{"vary", {"rules.win_tiles=3,4"}}, {"skill", {""}}}},
               Request{"audit", {"poker"}, {{"sample", {"0"}}}},
               Request{"audit", {"chef"}, {{"vary", {"rules.scoring=basic,advanced"}}}});
  const auto games = planned_games(request);
  CHECK(games.front() == million);
  CHECK(std::ranges::min(games) < million);

  const Scratch scratch;
  const std::string record = record_of(prepare(catalog(), request));
  const std::string path = scratch.write("run.toml", record);
  CHECK(planned_games({request.command, {path}}) == games);
  CHECK(record_of(prepare(catalog(), {request.command, {path}})) == record);
  CHECK(planned_games({request.command, {path}, {{"games", {"2M"}}}}) ==
        std::vector(games.size(), 2 * million));
  const std::string edited =
      scratch.write("edited.toml", replaced(record, "auxiliary_games = [", "auxiliary_games = [-"));
  CHECK_THROWS_WITH(planned_games({request.command, {edited}}), has_text("a whole number from 1 up"));
}

TEST_CASE("A baseline is played once for its variants, which come out as if each had played it alone") {
  const auto [count, baselines] = GENERATE(std::pair{3, 1}, std::pair{20, 2});
  constexpr std::uint64_t games = 700;
  std::vector<Trial> trials;
  trials.reserve(count);
  for (int at = 0; at < count; ++at)
    trials.emplace_back(variant_of("chef", {"games=700", "players.1.handicap=" + std::to_string(at)}));
  for (Trial& trial : trials) {
    if (&trial != &trials[1]) trial.reference = trials[1].setup;
  }
  std::vector<Trial> alone = trials;
  Runner together({.threads = 3});
  play_trials(together, trials);
  CHECK(together.work_done().games == (count - 1 + baselines) * games);
  Runner apart({});
  for (int at = 0; at < count; ++at) {
    play_trials(apart, {&alone[at], 1});
    CHECK(trials[at].tally == alone[at].tally);
  }
  CHECK(trials[0].tally.sum(Figure::other_winner) > 0);
}

TEST_CASE("Variants with more or fewer games than their baseline get all of theirs") {
  std::vector<Trial> trials;
  for (const char* games : {"games=300", "games=100", "games=1000"})
    trials.emplace_back(variant_of("chef", {games}));
  trials[1].reference = trials[2].reference = trials[0].setup;
  Runner runner({.threads = 2});
  play_trials(runner, trials);
  CHECK(runner.work_done().games == 100 + 2 * 1000);
  for (const Trial& trial : trials) CHECK(trial.tally.games() == trial.target);
  CHECK(trials[2].tally.totals(Figure::other_outcome).games == 1000);
  CHECK(trials[2].tally.sum(Figure::other_outcome) == 0);
}

TEST_CASE("A long run says so before it plays, with the reason and a quicker request") {
  const Strings notice = notice_of({"run", {"poker"}, {{"players", {"search,shark"}}, {"games", {"1M"}}}});
  REQUIRE(notice.size() == 2);
  CHECK_THAT(notice[0], has_text("This will take about ") && has_text("1 million games") &&
                            has_text("with search and shark players"));
  CHECK(std::stoi(notice[1].substr(notice[1].find('=') + 1)) < 1000);
  CHECK(notice_of({"run", {"chef"}, {{"games", {"1000"}}}}).empty());
}

TEST_CASE("The games that only measure a table's cost print nothing") {
  const Scratch scratch;
  const std::string rule = scratch.write("loud.lua", "function at_start(game) print('hello') end");
  const std::string command = GENERATE("run", "advise");
  const Output output = shell("popsim " + command + " chef --threads 2 --dry-run --rule " + rule + " 2>&1");
  CHECK_THAT(output.out, has_text("The settings are valid") && !has_text("hello"));
}

TEST_CASE("A script that runs long gets fewer games than a short one") {
  const Scratch scratch;
  const auto games_with = [&](const std::string& turns) {
    const std::string rule = scratch.write(
        "loop.lua", "function after_round(game) local x = 0 for i = 1, " + turns + " do x = x + i end end");
    return planned_games({"run", {"chef"}, {{"rule", {rule}}}}).front();
  };
  CHECK(games_with("3") == million);
  CHECK(games_with("30000") == 20'000);
}

TEST_CASE("The practice of a rule's choices counts toward the progress") {
  Job job = prepare(catalog(), {"compare", {"chef"}, {{"rule", {"may_discard"}}, {"games", {"200"}}}});
  Progress last;
  static_cast<void>(execute(job, {.on_progress = [&](const Progress& now) { last = now; }}));
  CHECK(last.all_games == 2 * 200 + 400 + 200);
  CHECK(last.games == last.all_games);
}

}  // namespace popsim::test
