// Requirements on fitted players, whose results have a range.

#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// In the middle, Zoe wins half the games, which take 16 minutes. At the ends she has 8 points more or fewer,
/// and games are 5 minutes longer or shorter.
std::string write_fitted(const Scratch& scratch) {
  std::string tables;
  for (int table = 0; table < 45; ++table)
    tables += "[" + std::to_string(2 * (table % 9) - 8) + ", " + std::to_string(75 * (table % 9)) + "],";
  scratch.write("cloud.toml",
                "format = 1\nfits = true\nkeys = ['players.Zoe.handicap', 'model.seconds.setup']\n"
                "center = [0, 300]\ntables = [" +
                    tables + "]");
  return scratch.write("fitted.toml",
                       "game = 'chef'\ncloud = 'cloud.toml'\nmodel.seconds.setup = 300\n"
                       "players = [{name = 'Ann'}, {name = 'Zoe', handicap = 0}]");
}

}  // namespace

TEST_CASE("A requirement on fitted players is judged by the whole range", "[slow]") {
  const Scratch scratch;
  const std::string fitted = write_fitted(scratch);
  const std::string command = GENERATE(
      "run --games 2k", "run --until-decided", "compare --games 2k --vary rules.final_rounds=1,2",
      "sweep --games 2k --vary rules.final_rounds=1,2", "audit --games 2k --sample 0", "advise --games 2k");
  CAPTURE(command);
  const std::string line =
      command + " " + fitted + " --require players.Zoe.win_rate>=0.4 --require minutes<=19";
  REQUIRE(run(line + " --set cloud=''").status == 0);
  CHECK(run(line + " --require minutes<=30", scratch / "out").status == 3);
  const std::vector<Record> rows = parse_csv(scratch.read("out/requirements.csv"));
  REQUIRE(rows.size() >= 3);
  CHECK(rows[0].at("result") == "failed");
  CHECK(rows[0].at("low") == row_with(parse_csv(scratch.read("out/forecast.csv")),
                                      {{"variant", rows[0].at("variant")}, {"name", "Zoe"}})
                                 .at("low"));
  CHECK(rows[1].at("result") == "failed");
  CHECK(number_in(rows[1], "high") - number_in(rows[1], "low") > 9);
  CHECK(rows[2].at("result") == "met");
}

TEST_CASE("An answer on several variants says that its intervals leave out the doubt about fitted players") {
  const Scratch scratch;
  const std::string rest = " --games 500 --vary rules.final_rounds=1,2 " + write_fitted(scratch);
  for (const std::string command : {"compare", "run"}) {
    CHECK_THAT(run(command + rest).out, has_text("the ± figures leave out the doubt about the players"));
    CHECK_THAT(run(command + rest + " --set cloud=''").out, !has_text("doubt about the players"));
  }
}

TEST_CASE("Balance recommends nothing that a fitted range leaves short of a requirement") {
  const Scratch scratch;
  const std::string line = "balance --games 2k --vary rules.final_rounds=1,2 --goal minutes=min " +
                           write_fitted(scratch) + " --require players.Zoe.win_rate>=0.4";
  REQUIRE(run(line + " --set cloud=''", scratch / "central").status == 0);
  REQUIRE(std::filesystem::exists(scratch / "central/best.toml"));
  CHECK(run(line, scratch / "out").status == 3);
  CHECK_FALSE(std::filesystem::exists(scratch / "out/best.toml"));
  CHECK(parse_csv(scratch.read("out/requirements.csv")).at(0).at("result") == "failed");
}

}  // namespace popsim::test
