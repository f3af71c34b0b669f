#include <cmath>

#include "analysis/job/job.h"
#include "analysis/studies/sweep/study.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("sweep: it ranks who wins, then the length, and measures each effect at the setting's ends") {
  OptionReader options(
      {"sweep",
       {"chef"},
       {{"games", {"4000"}}, {"vary", {"model.seconds.setup=600,0,300", "players.2.handicap=0,4"}}}},
      {});
  SweepStudy study(catalog(), SweepRequest::read(options));
  Runner runner({});
  const SweepResult result = study.run(runner);
  REQUIRE(result.largest.size() > 2);
  CHECK(result.largest[0].effects->measure.name == "players.2.win_rate");
  // The others' win rates only mirror that one.
  const LargestEffect& length = result.largest[1];
  CHECK(length.effects->measure.name == "minutes");
  CHECK_THAT(length.curve.means[length.to] - length.curve.means[length.from], near(10, 1e-6));
}

TEST_CASE("sweep: it names the setting that matters most, and a chosen metric that nothing moves") {
  CHECK(run("sweep chef --games 2k --vary players=2..6 --vary rules.scoring=basic,advanced")
            .out.starts_with("The number of players matters most to the length. A game takes 12 minutes "
                             "with 2 players, and 5 with 6 players.\n"));
  CHECK_THAT(run("sweep chef --games 500 --vary model.seconds.setup=0,60 --show minutes,tie_rate").out,
             has_text("No varied setting has an effect on ties"));
}

TEST_CASE("sweep: effects that are known by arithmetic come out exactly") {
  const Scratch scratch;
  const std::string flags = GENERATE("", " --sample 20");
  REQUIRE(run("sweep chef --games 1000 --vary model.seconds.setup=0..600:120 --vary "
              "model.seconds.pop=0..60:20 --vary rules.scoring=basic,advanced" +
                  flags,
              scratch / "out")
              .status == 0);
  const std::vector<Record> effects = parse_csv(scratch.read("out/effects.csv"));
  const auto effect = [&](const std::string& term, const std::string& kind) {
    return number_in(row_with(effects, {{"metric", "minutes"}, {"term", term}, {"kind", kind}}), "effect");
  };
  const std::vector<Record> summary = parse_csv(scratch.read("out/summary.csv"));
  CHECK(summary.size() == (flags.empty() ? 48 : 20));
  CHECK_THAT(effect("model.seconds.setup", "main"), near(10, 1e-6));
  CHECK_THAT(effect("model.seconds.pop", "main"), near(number_in(summary[0], "pops"), 1e-6));
  CHECK_THAT(effect("model.seconds.setup", "curvature"), near(0, 1e-6));
  CHECK_THAT(effect("model.seconds.setup × model.seconds.pop", "interaction"), near(0, 1e-6));
  // No rounding error of the fit is written as a figure.
  if (flags.empty()) CHECK_THAT(scratch.read("out/effects.csv"), !has_text("0.00000000000000"));
}

TEST_CASE("sweep: in a full grid an effect is the measured difference, even where the curve levels off") {
  const Scratch scratch;
  REQUIRE(run("sweep chef --games 2000 --vary players.1.handicap=-30..30:10 --vary rules.row_size=3,4",
              scratch / "out")
              .status == 0);
  const std::vector<Record> rows = parse_csv(scratch.read("out/summary.csv"));
  const auto rate = [&](std::size_t step) {
    return (number_in(rows[2 * step], "players.1.win_rate") +
            number_in(rows[2 * step + 1], "players.1.win_rate")) /
           2;
  };
  const auto effect = [&](const std::string& kind) {
    return number_in(
        row_with(parse_csv(scratch.read("out/effects.csv")),
                 {{"metric", "players.1.win_rate"}, {"term", "players.1.handicap"}, {"kind", kind}}),
        "effect");
  };
  CHECK_THAT(effect("main"), near(rate(6) - rate(0), 1e-6));
  CHECK_THAT(effect("curvature"), near((rate(6) + rate(0)) / 2 - rate(3), 1e-6));
}

TEST_CASE("sweep: an interaction is the change in one effect over the other") {
  const Scratch scratch;
  REQUIRE(run("sweep chef --games 2000 --vary rules.row_size=3,6 --vary model.seconds.shake=0,60",
              scratch / "out")
              .status == 0);
  const std::vector<Record> rows = parse_csv(scratch.read("out/summary.csv"));
  const double expected = number_in(rows[3], "minutes") - number_in(rows[2], "minutes") -
                          number_in(rows[1], "minutes") + number_in(rows[0], "minutes");
  const Record found =
      row_with(parse_csv(scratch.read("out/effects.csv")), {{"metric", "minutes"}, {"kind", "interaction"}});
  CHECK_THAT(number_in(found, "effect"), near(expected, 1e-6));
  CHECK(number_in(found, "high") < 0);
}

TEST_CASE("sweep: in a sample, the interval of a setting that does nothing covers 0", "[slow]") {
  const int sample = GENERATE(12, 30);
  constexpr int sweeps = 200;
  int covered = 0;
  int found = 0;
  for (int seed = 1; seed <= sweeps; ++seed) {
    Job job = prepare(catalog(),
                      {"sweep",
                       {"chef"},
                       {{"games", {"256"}},
                        {"seed", {std::to_string(seed)}},
                        {"sample", {std::to_string(sample)}},
                        {"vary", {"players=2..6", "rules.row_size=1..8", "model.seconds.setup=0..120:30"}}}});
    const Answer answer = execute(job, {});
    for (const Row& row : std::ranges::find(answer.tables, "effects", &Table::name)->rows) {
      if (*row[0].as<std::string>() != "length" || *row[2].as<std::string>() != "main") continue;
      const double low = *row[8].as<double>();
      const double high = *row[9].as<double>();
      covered +=
          static_cast<int>(*row[1].as<std::string>() == "model.seconds.setup" && low <= 0 && high >= 0);
      found += static_cast<int>(*row[1].as<std::string>() == "rules.row_size" && high < 0);
    }
  }
  CAPTURE(sample, covered, found);
  CHECK(covered >= sweeps * (0.95 - tolerated_errors * std::sqrt(0.95 * 0.05 / sweeps)));
  CHECK(found > sweeps / 2);  // The intervals are not simply endless.
}

TEST_CASE("sweep: a sample's curves allow for the other settings") {
  const Scratch scratch;
  REQUIRE(run("sweep chef --games 64 --sample 14 --vary model.seconds.setup=0..600:60 --vary "
              "rules.max_shakes=500..504",
              scratch / "out")
              .status == 0);
  std::vector<double> means;
  for (const Record& row : parse_csv(scratch.read("out/curves.csv"))) {
    if (row.at("metric") == "minutes" && row.at("setting") == "rules.max_shakes")
      means.push_back(number_in(row, "mean"));
  }
  REQUIRE(means.size() == 5);
  for (const double mean : means) CHECK_THAT(mean, near(means.front(), 1e-6));
}

TEST_CASE("sweep: an effect that peaks inside its range says where, and one that levels off does not") {
  CHECK_THAT(
      run("sweep chef --games 30k --players 2 --show tie_rate --vary players.1.handicap=-30..30:15").out,
      has_text("Ties are highest at a middle value of Player 1's head start: ") &&
          has_text("% at 0, against"));
  CHECK_THAT(run("sweep chef --games 2k --vary rules.row_size=1..8 --show minutes").out,
             has_text("A game takes") && !has_text("a middle value"));
}

}  // namespace popsim::test
