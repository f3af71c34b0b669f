// The statistics, tested by simulation with fixed seeds.

#include "analysis/job/job.h"
#include "analysis/studies/common/goal.h"
#include "sim/run/runner.h"
#include "tests/support/bounds.h"

namespace popsim::test {
namespace {

Trial short_run(const Variant& variant, int seed, int games) {
  Trial trial(variant.with("seed " + std::to_string(seed), {{{"seed"}, seed}, {{"games"}, games}}));
  Runner({}).play(trial);
  return trial;
}

bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

/// A state whose scores a test sets.
struct Board {
  int step = 0;
  Scores points{};
  [[nodiscard]] int length() const { return step; }
  [[nodiscard]] const Scores& scores() const { return points; }
};

LeadStory story_of(const std::vector<Scores>& history, bool finished = true) {
  Scorekeeper keeper(3);
  keeper.new_game();
  Board board{.step = -1};
  for (const Scores& scores : history) keeper(Standing{}, board = {board.step + 1, scores});
  return keeper.story({.finished = finished, .length = board.step, .scores = board.points});
}

}  // namespace

TEST_CASE("Wilson intervals meet Newcombe's examples") {
  using Case = std::array<double, 4>;
  for (const auto& [wins, games, low, high] : {Case{81, 263, 0.2553, 0.3662}, Case{15, 148, 0.0624, 0.1605},
                                               Case{0, 20, 0, 0.1611}, Case{1, 29, 0.0061, 0.1718}}) {
    const Estimate interval = wilson_interval(wins, games);
    const auto near_low = near(low, 5e-5);
    const auto near_high = near(high, 5e-5);
    CHECK_THAT(interval.low, near_low);
    CHECK_THAT(interval.high, near_high);
  }
}

TEST_CASE("Intervals cover a rare rate, whatever its expected count") {
  constexpr int games = 100'000;
  for (int hundredths = 1; hundredths <= 300; ++hundredths) {
    const double expected = hundredths / 100.0;
    double coverage = 0;
    double mirrored = 0;
    double chance = std::exp(-expected);
    for (int count = 0; count < 30; chance *= expected / ++count) {
      if (covers(rate_interval(count, games), expected / games)) coverage += chance;
      if (covers(rate_interval(games - count, games), 1 - expected / games)) mirrored += chance;
    }
    CAPTURE(expected);
    // Counts are whole, so coverage swings about 95%.
    REQUIRE(coverage > 0.92);
    REQUIRE(mirrored == coverage);
  }
}

TEST_CASE("95% intervals cover the long-run value 93 to 97% of the time", "[slow]") {
  // A coverage of 95% is then 4.5 standard errors from 93% and from 97%.
  constexpr int runs = 2400;
  constexpr int games = 700;
  const Trial basic = played("chef", {"games=3M", "seed=0"});
  const Trial other = played("chef", {"games=3M", "seed=0", "rules.scoring=advanced", "rules.row_size=5"});

  Measure ratio = find_measure(basic, "pops");
  ratio.name = "pops a shake";
  ratio.kind = Measure::Kind::ratio;
  ratio.per = Figure::length;
  std::vector<Measure> measures = {ratio};
  for (const char* name : {"players.1.win_rate", "tie_rate", "length", "margin", "seats.2.score_mean",
                           "players.2.score_sd", "ended_by_burnt", "length.p90", "seat_gap"}) {
    measures.push_back(find_measure(basic, name));
  }

  std::map<std::string, double> coverage;
  for (int seed = 1; seed <= runs; ++seed) {
    const Trial first = short_run(basic.variant, seed, games);
    const Trial second = short_run(other.variant, seed, games);
    for (const Measure& measure : measures) {
      const double truth = estimate(basic.tally, measure).value;
      coverage[measure.name] += static_cast<double>(covers(estimate(first.tally, measure), truth)) / runs;
      coverage["difference in " + measure.name] +=
          static_cast<double>(covers(paired_difference(second.tally, measure, first.tally, measure),
                                     estimate(other.tally, measure).value - truth)) /
          runs;
    }
  }
  for (const auto& [name, share] : coverage) {
    CAPTURE(name, share);
    CHECK(share >= 0.93);
    // These are rare, whole or bounds over several pairs, so their intervals err on the wide side.
    const bool may_cover_more = name.ends_with("ended_by_burnt") || name.ends_with("p90") ||
                                name.ends_with("seat_gap") || name == "difference in players.2.score_sd";
    if (!may_cover_more) CHECK(share <= 0.97);
  }
}

TEST_CASE("Variants that are equal in distribution are told apart in at most 5% of runs", "[slow]") {
  constexpr int runs = 600;
  // Flavors that trade places have the same odds, but make other games of the same luck.
  const InputFiles files(std::map<std::string, std::string>{
      {"twins.toml",
       "game = 'chef'\ngames = 1024\n[[variants]]\nname = 'usual'\nrules.deck.plain = [12,8,4]\n"
       "[[variants]]\nname = 'twin'\nrules.deck.butter = [12,8,4]\n"}});
  int false_alarms = 0;
  for (int seed = 1; seed <= runs; ++seed) {
    Job job = prepare(catalog(), {"compare", {"twins.toml"}, {{"seed", {std::to_string(seed)}}}},
                      {.inputs = std::make_shared<InputCache>(files)});
    const Answer answer = execute(job, {});
    REQUIRE((job.study().trials[0].tally != job.study().trials[1].tally));
    bool is_alarmed = false;
    int rows = 0;
    answer.tables.front().for_each_row([&](const Row& row) {
      is_alarmed |= *row[6].as<std::string>() == "higher" || *row[6].as<std::string>() == "lower";
      ++rows;
    });
    REQUIRE(rows > 20);
    false_alarms += static_cast<int>(is_alarmed);
  }
  CHECK(false_alarms <= runs * (1 - least_coverage(runs)));
}

TEST_CASE("The gap between players has an interval that reaches 0 only if they are equal", "[slow]") {
  constexpr int runs = 1000;
  int reaching = 0;
  const Variant usual = variant_of("chef");
  for (int seed = 1; seed <= runs; ++seed)
    reaching += static_cast<int>(player_gap(short_run(usual, seed, 500).tally).low == 0);
  CHECK(reaching >= runs * least_coverage(runs));
  CHECK(player_gap(short_run(variant_of("chef", {"players.1.handicap=3"}), 1, 2000).tally).low > 0);
}

TEST_CASE("The lead's story: changes, a comeback, and when it was decided") {
  const std::vector<Scores> history = {{{0, 0, 0}}, {{2, 0, 1}}, {{2, 0, 2}}, {{2, 3, 2}}, {{2, 4, 2}}};
  const LeadStory story = story_of(history);
  CHECK(story.changes == 1);
  CHECK(story.comeback);
  CHECK(story.decided_at == 3 * LeadStory::whole / 4);

  CHECK_FALSE(story_of(history, false).comeback);
  CHECK_FALSE(story_of({{{0, 0, 0}}, {{0, 0, 0}}, {{1, 0, 0}}}).comeback);  // All were level at half time.
  CHECK(story_of({{{0, 0, 0}}, {{1, 0, 0}}, {{1, 1, 0}}, {{2, 1, 0}}}).changes == 0);
  CHECK(story_of({{{0, 0, 0}}, {{1, 1, 0}}, {{1, 1, 0}}}).decided_at == LeadStory::whole);
  CHECK(story_of({Scores{{5, 0, 0}}, Scores{{5, 1, 0}}}).decided_at == 0);
}

TEST_CASE("A requirement is judged by its interval") {
  const Trial trial = played("chef", {"games=10k"});
  const auto judged = [&](const std::string& text) {
    return judge(Goal::parse(text, Origin::flag("--require")), trial);
  };
  CHECK(judged("length=12..13") == Judgment::met);
  CHECK(judged("tie_rate<=5%") == Judgment::failed);
  CHECK(judged("length>=" + std::to_string(measured(trial, "length").value - 0.001)) == Judgment::undecided);

  CHECK(run("run chef --games 10k --require minutes.p90<=20").status == 0);
  CHECK(run("run chef --games 10k --require minutes.p90<=20 --require length<=5").status == 3);
  CHECK(run("run chef --games 10 --require players.1.win_rate<=0.25").status == 3);
  CHECK(run("run chef --games 10k --set rules.max_shakes=14 --require length<=100").status ==
        3);  // It stalls.
}

TEST_CASE("A precision stops a run soon after the intervals are narrow enough, whatever the threads") {
  const Scratch scratch;
  for (const std::string threads : {"1", "7"})
    REQUIRE(run("compare chef --vary players=2,4 --precision 0.005 --log-games --threads " + threads,
                scratch / threads)
                .status == 0);
  CHECK((scratch.csv_files("1") == scratch.csv_files("7")));
  for (const Record& row : parse_csv(scratch.read("1/players.csv"))) {
    CHECK(number_in(row, "win_rate_high") - number_in(row, "win_rate") <= 0.005);
    CHECK(number_in(row, "win_rate") - number_in(row, "win_rate_low") <= 0.005);
    CHECK_THAT(number_in(row, "games"), near(39'700, 1300));  // (1.96 × 0.5 / 0.005)², and up to 6% more
  }
  CHECK_THAT(run("run chef --precision 0.001 --games 5000").err, has_text("was not reached"));
}

}  // namespace popsim::test
