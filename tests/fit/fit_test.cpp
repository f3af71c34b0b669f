// fit, and what the other commands make of its files.

#include <fmt/core.h>

#include <numbers>

#include "analysis/studies/fit/sheet_model.h"
#include "sim/base/words.h"
#include "tests/support/bounds.h"

namespace popsim::test {
namespace {

constexpr const char* trio = R"(game = "chef"
players = [{ name = "Ann" }, { name = "Bo" }, { name = "Zoe", age = 8 }]
)";

/// A sheet of real games, as far as fit can tell.
std::string sheet_played_at(const std::string& source, const Strings& settings, int games) {
  const Variant truth = variant_of(source, settings);
  std::string text = join(truth.run_settings().names(), ",") + "\n";
  for (int game = 0; game < games; ++game) {
    const Replay replay = truth.setup->replay(game);
    Strings scores(truth.run_settings().players.size());
    for (const Seat seat : replay.seating.seats())
      scores[index(replay.seating.player[seat])] = std::to_string(replay.ending.scores[seat]);
    text += join(scores, ",") + "\n";
  }
  return text;
}

Output quick_fit(const std::string& source, const std::string& sheet, const Strings& more = {}) {
  Strings words = {"fit", source, "--scores", sheet, "--sample", "400", "--games", "1000"};
  words.insert(words.end(), more.begin(), more.end());
  return popsim(words);
}

}  // namespace

TEST_CASE("Fit: a trait's prior reaches beyond its plausible range, and further for one who is unusual") {
  const Scratch scratch;
  const std::vector<Unknown> unknowns = unknowns_of(variant_of(scratch.write("trio.toml", trio)),
                                                    {"players.Bo.miss_rate=0.2..0.4", "rules.tie_window_ms"});
  const auto at = [&](const std::string& key, double quantile) {
    return std::ranges::find(unknowns, split(key, '.'), &Unknown::key)->at(quantile).number();
  };
  REQUIRE(unknowns.size() == 13);
  CHECK(at("players.Ann.reaction_ms", 0.1) == 400);
  CHECK(at("players.Ann.reaction_ms", 0.9) == 700);
  CHECK(at("players.Ann.reaction_ms", 0.985) > 900);  // a parent who holds back
  CHECK(at("players.Ann.miss_rate", 0.3) == 0);
  CHECK(at("players.Bo.miss_rate", 0.5) == 0.3);
  CHECK(at("rules.tie_window_ms", 0.1) == 10);
  CHECK(at("players.Zoe.reaction_ms", 0.5) == 825);
  CHECK_THAT(at("players.Zoe.reaction_ms", 0.9),
             near(825 * std::exp(std::hypot(std::log(1.4), std::log(1.65) / 2)), 0.5));

  CHECK(unknowns_of(variant_of("poker"), {}).size() == 6);
  CHECK(unknowns_of(variant_of("poker", {"players.all.team_size=3"}), {}).size() == 4);
}

TEST_CASE("Fit: each game is played by those who were there, with their own traits and rules") {
  const Scratch scratch;
  const Variant start = variant_of(scratch.write("trio.toml", trio),
                                   {"players.Zoe.handicap=100", "house.pop_limit.players=[2]"});
  const SheetModel model(start, unknowns_of(start, {}),
                         {scratch.write("sheet.csv", "Ann,Bo,Zoe\n30,,120\n31,29,\n25,,125\n9,,\n")});
  REQUIRE(model.lineups().size() == 2);
  CHECK((model.lineups()[1].players.bits() == 0b101 && model.lineups()[1].games == 2));
  CHECK(model.totals() == std::vector<double>{86, 29, 245});
  const SheetModel::Task task;
  Lineup once = model.lineups()[1];
  once.games = 1;
  const Moments moments = model.moments(task, {&once, 1}, 1024);
  const Trial pair =
      played("chef", {"games=20000", "players=2", "players.2.age=8", "players.2.handicap=100"});
  CHECK(moments.mean[1] == 0);
  CHECK_THAT(moments.mean[2],
             near(measured(pair, "players.2.score_mean").value,
                  tolerated_errors * std::sqrt(moments.covariance[8] * (1.0 / 1024 + 1.0 / 20000))));
}

TEST_CASE("Fit: each game of a lid's grid has its own lineup and handicaps, and scores or only a winner") {
  const Scratch scratch;
  const Variant start = variant_of(scratch.write("trio.toml", trio));
  const std::string grid =
      "Game,Ann head start,Ann score,Bo head start,Bo score,Zoe head start,Zoe score,Winner\n"
      "1,0,24,0,22,100,115,Zoe\n2,0,,,,100,,Zoe\n3,0,,200,,0,,bo\n4,0,,200,,0,,tie\n5,0,,0,,7,,\n6,,,,,,,\n";
  const SheetModel model(start, unknowns_of(start, {}), {scratch.write("grid.csv", grid)});
  CHECK(model.totals() == std::vector<double>{24, 22, 115, 0, 1, 1});
  const Moments moments = model.moments({}, model.lineups(), 64);
  CHECK(moments.mean[2] > 100);
  CHECK(std::vector(moments.mean.begin() + 3, moments.mean.end()) == std::vector<double>{0, 2, 1});

  const std::string ladder = scratch.write("ladder.toml",
                                           "format = 1\nstep = 1\nstart = {Ann = 0, Bo = 0, Zoe = 1}\nrungs "
                                           "= [{}, {handicap = 100}, {handicap = 200}]");
  const auto fault_in = [&](const std::string& sheet, const Strings& more = {"--dry-run"}) {
    return quick_fit(scratch / "trio.toml", scratch.write("sheet.csv", sheet), more).err;
  };
  const Strings on_the_ladder = {"--ladder", ladder, "--dry-run"};
  CHECK_THAT(fault_in(replaced(grid, "115", "15")),
             has_text("sheet.csv:2: Ann has the highest score, but is not the winner"));
  CHECK_THAT(fault_in(replaced(grid, "100,,Zoe", "100,,Bo")),
             has_text("sheet.csv:3: the winner \"Bo\" is not among"));
  CHECK_THAT(fault_in(replaced(grid, "2,0,,,,100,,Zoe", "2,,,,,,,Zoe")),
             has_text("sheet.csv:3: this game has a winner, but shows no one who played"));
  CHECK_THAT(fault_in(replaced(grid, "1,0,24", "1,,24")), has_text("sheet.csv:2: Ann's handicap is blank"));
  CHECK_THAT(fault_in(replaced(grid, "head start", "rung")), has_text("add --ladder"));
  CHECK_THAT(fault_in(replaced(grid, "head start", "rung"), on_the_ladder),
             has_text("Zoe is on rung 100, but the ladder ends at 2"));
  CHECK_THAT(fault_in("Ann,Bo,Zoe\n20,21,115\n20,?,14\n", on_the_ladder),
             has_text("the games that were skipped moved the ladder too"));

  // With winners alone, the rungs follow from the ladder: Zoe has 100 points, then none, then Bo and Zoe have
  // 100.
  Variant climbing = start;
  Strings warnings;
  const SheetModel winners(start, {}, {scratch.write("winners.csv", "Game,Winner\n1,Zoe\n2,Ann\n3,Bo\n")},
                           Ladder::load(ladder, climbing, warnings));
  CHECK(winners.sheet().games[1].handicaps[Player{2}].at("handicap") == Value(0));
  CHECK(winners.sheet().games[2].handicaps[Player{1}].at("handicap") == Value(100));
}

TEST_CASE("Fit: a lid's grid replaces the fixed handicaps, and may name a team as people do") {
  const Scratch scratch;
  const Variant best =
      variant_of(scratch.write("trio.toml", trio), {"players.Zoe.handicap=12", "players.Bo.handicap=3"});
  const SheetModel model(best, {}, {scratch.write("grid.csv", "Ann,Bo,Zoe,Zoe head start\n20,21,22,9\n")});
  CHECK(model.start().resolved_settings().traits_of(2).at("handicap") == Value(0));
  CHECK(model.start().resolved_settings().traits_of(1).at("handicap") == Value(3));

  const Variant poker = variant_of("poker", {"players.1.name=Mum and Dad", "players.2.name=Max and Ivy"});
  const SheetModel teams(
      poker, {},
      {scratch.write("winners.csv", "Game,Winner\n1,Team Max and Ivy\n2,Mum & Dad\n3,ivy\n4,Max/Mum\n")});
  CHECK(teams.totals() == std::vector<double>{0, 0, 1, 2});
}

TEST_CASE("Fit: head starts on the sheet don't pass for skill, and a slow adult is within reach", "[slow]") {
  const Scratch scratch;
  const std::string family = scratch.write("trio.toml", trio);
  const Strings truth = {"players.Bo.reaction_ms=900", "players.Zoe.reaction_ms=1000",
                         "players.Zoe.miss_rate=0.25", "games=40000"};
  std::string sheet = "Ann,Bo,Zoe,Zoe head start\n";
  for (const int head_start : {8, 14}) {
    Strings settings = truth;
    settings.insert(settings.end(),
                    {fmt::format("players.Zoe.handicap={}", head_start), fmt::format("seed={}", head_start)});
    const std::string games = sheet_played_at(family, settings, 30);
    sheet += replaced(games.substr(games.find('\n') + 1), "\n", fmt::format(",{}\n", head_start));
  }
  REQUIRE(
      quick_fit(family, scratch.write("sheet.csv", sheet), {"--out", scratch / "ours", "--sample", "1500"})
          .status == 0);
  const Trial real = played(family, truth);
  for (const std::string name : {"Bo", "Zoe"}) {
    const Record row = row_with(parse_csv(scratch.read("ours/forecast.csv")), {{"name", name}});
    const double doubt = (number_in(row, "high") - number_in(row, "low")) / 2 / 1.96;
    CHECK(doubt < 0.04);
    CHECK_THAT(number_in(row, "win_rate"),
               near(measured(real, "players." + name + ".win_rate").value, tolerated_errors * doubt));
  }
  CHECK(
      number_in(row_with(parse_csv(scratch.read("ours/traits.csv")), {{"setting", "players.Bo.reaction_ms"}}),
                "high") > 800);
}

TEST_CASE("Fit: what it can't use is refused before any table is tried") {
  const Scratch scratch;
  const std::string family = scratch.write("trio.toml", trio);
  const std::string sheet = scratch.write("sheet.csv", "Ann,Bo,Zoe\n20,22,14\n");
  const std::vector<std::pair<Output, std::string>> cases = {
      {popsim({"fit", family}), "add --scores"},
      {quick_fit("chef", sheet), "--name NAME=PLAYER"},
      {quick_fit(family, scratch.write("zero.csv", "Ann,Bo,Zoe\n30,29,0\n")), "--zero absent"},
      {quick_fit(family, sheet, {"--free", "rules.row_size"}), "no assumed setting"},
      {quick_fit(family, sheet, {"--free", "players.Zoe.mis_rate"}), "did you mean players.3.miss_rate?"},
      {quick_fit(family, sheet, {"--free", "players.all.miss_rate=0..2"}), "within 0 to 1"},
      {quick_fit(family, sheet, {"--title", "Chess"}), "names no titles"},
      {popsim({"run", family, "--set", "cloud=" + scratch / "lost.toml"}), "lost.toml is missing"},
      {popsim({"run", family, "--set", "cloud=" + family}), "not a cloud of format 1"},
  };
  for (const auto& [output, message] : cases) {
    CHECK(output.status == 2);
    CHECK_THAT(output.err, has_text(message));
  }
  // In Popcorn many win no round.
  const Output usual =
      quick_fit("popcorn", scratch.write("rounds.csv", "Player 1,Player 2,Player 3,Player 4\n3,0,1,2\n"),
                {"--dry-run"});
  CHECK(usual.status == 0);
  CHECK_THAT(usual.err, has_text("rounds.csv:2: Player 2 has a 0. That is a usual score"));
}

TEST_CASE("Fit: neither the games' order nor the threads change a byte, and run.toml repeats it", "[slow]") {
  const Scratch scratch;
  const std::string sheet = scratch.write("one.csv", "Us,Player 2\n50,31\n12,70\n44,40\n");
  const Strings flags = {"--name", "Us=Player 1", "--free", "model.overload", "--games", "100", "--out"};
  const auto fit = [&](const std::string& file, const std::string& folder, const char* threads) {
    Strings words = flags;
    words.insert(words.end(), {scratch / folder, "--threads", threads});
    REQUIRE(quick_fit("poker", file, words).status == 0);
  };
  fit(sheet, "one", "2");
  fit(scratch.write("other.csv", "Player 2,Us\n40,44\n31,50\n70,12\n"), "other", "1");
  REQUIRE(popsim({"fit", scratch / "one/run.toml", "--out", scratch / "again"}).status == 0);
  for (const std::string folder : {"other", "again"}) {
    CHECK(scratch.csv_files(folder) == scratch.csv_files("one"));
    CHECK(scratch.read(folder + "/cloud.toml") == scratch.read("one/cloud.toml"));
  }
  CHECK(scratch.read("again/run.toml") == scratch.read("one/run.toml"));
}

TEST_CASE("Fit: real games correct a wrong guess, and the other commands keep the doubt", "[slow]") {
  const Scratch scratch;
  const std::string family = scratch.write("trio.toml", trio);
  const Strings quick = {"players.Zoe.reaction_ms=560", "players.Zoe.reaction_tail_ms=130",
                         "players.Zoe.miss_rate=0.03", "games=40000"};
  const Output fit = quick_fit(family, scratch.write("sheet.csv", sheet_played_at(family, quick, 100)),
                               {"--out", scratch / "ours", "--games", "200k"});
  REQUIRE(fit.status == 0);
  const Record zoe = row_with(parse_csv(scratch.read("ours/forecast.csv")), {{"name", "Zoe"}});
  const double doubt = (number_in(zoe, "high") - number_in(zoe, "low")) / 2 / 1.96;
  CHECK_THAT(number_in(zoe, "win_rate"),
             near(measured(played(family, quick), "players.Zoe.win_rate").value, tolerated_errors * doubt));
  CHECK(number_in(zoe, "high") - number_in(zoe, "low") <
        (number_in(zoe, "prior_high") - number_in(zoe, "prior_low")) / 2);
  CHECK_THAT(fit.out, has_text("they can't tell reaction time"));
  CHECK_THAT(scratch.read("ours/report.html"), has_text("Real and simulated mean scores"));

  const std::string fitted = scratch / "ours/fitted.toml";
  const Estimate central = measured(played(fitted, {"games=40000"}), "players.Zoe.win_rate");
  // The fit stops within half a point, judging by 8,000 games.
  CHECK_THAT(central.value,
             near(number_in(zoe, "win_rate"), 0.005 + tolerated_errors * error_of(central) * std::sqrt(6.0)));
  const auto forecast_of = [&](Strings words, const Record& row) {
    words.insert(words.end(), {fitted, "--out", scratch / "next", "--force"});
    REQUIRE(popsim(words).status == 0);
    return row_with(parse_csv(scratch.read("next/forecast.csv")), row);
  };
  const Record again = forecast_of({"run"}, {{"name", "Zoe"}});
  CHECK(again.at("low") == zoe.at("low"));
  CHECK(again.at("high") == zoe.at("high"));
  // What the user sets is no longer in doubt.
  CHECK(number_in(
            forecast_of({"run", "--set", "players.Zoe.miss_rate=1", "--games", "1000"}, {{"name", "Zoe"}}),
            "high") < number_in(zoe, "low"));
  const Record helped = forecast_of({"compare", "--vary", "players.Zoe.handicap=0,5"},
                                    {{"name", "Zoe"}, {"variant", "players.Zoe.handicap=5"}});
  CHECK(number_in(helped, "change_low") > 0.1);
  CHECK(number_in(helped, "change_high") - number_in(helped, "change_low") <
        number_in(helped, "high") - number_in(helped, "low"));
  const Record evened =
      forecast_of({"balance", "--vary", "players.Zoe.handicap=3..5", "--goal", "players.Zoe.win_rate>=0.1"},
                  {{"name", "Zoe"}});
  CHECK(number_in(evened, "low") > number_in(zoe, "low"));
  CHECK_THAT(scratch.read("next/lid.html"), has_text("Zoe wins between "));
  CHECK_THAT(quick_fit(fitted, scratch / "sheet.csv").err, has_text("fitted already"));
}

TEST_CASE("Fit: the fitted table plays as the forecast says, even where a count is in doubt", "[slow]") {
  const Scratch scratch;
  const std::string start = scratch.write("teams.toml", R"(game = "poker"
players = [{ name = "Parents" }, { name = "Kids", age = 9 }])");
  const std::string sheet = scratch.write("sheet.csv", "Parents,Kids\n45,20\n52,12\n30,34\n61,9\n40,25\n");
  REQUIRE(run("fit " + start + " --sample 600 --games 1000 --scores " + sheet, scratch / "ours").status == 0);
  const double forecast =
      number_in(row_with(parse_csv(scratch.read("ours/forecast.csv")), {{"name", "Kids"}}), "win_rate");
  const Estimate fitted =
      measured(played(scratch / "ours/fitted.toml", {"games=8000"}), "players.Kids.win_rate");
  // The tilting stops within half a point, by games as many as these.
  CHECK_THAT(fitted.value, near(forecast, 0.005 + tolerated_errors * std::numbers::sqrt2 * error_of(fitted)));
}

TEST_CASE("Fit: it says when no table could have given the scores, and so does each later run", "[slow]") {
  const Scratch scratch;
  const std::string family = scratch.write("trio.toml", trio);
  const Output other_scoring =
      quick_fit(family, scratch.write("kernels.csv", sheet_played_at(family, {"rules.scoring=advanced"}, 8)),
                {"--out", scratch / "ours"});
  CHECK(other_scoring.status == 3);
  CHECK(other_scoring.out.starts_with("No set of player traits could have produced these scores"));
  CHECK_THAT(other_scoring.out, has_text("The mean of all scores is"));
  CHECK_THAT(popsim({"run", scratch / "ours/fitted.toml", "--games", "10"}).err,
             has_text("no set of player traits could have given"));
  REQUIRE(run("balance " + scratch / "ours/fitted.toml" + " --games 200", scratch / "lid").status != 2);
  CHECK_THAT(scratch.read("lid/lid.html"), has_text("Your score sheet is unlike any"));

  const Output slip =
      quick_fit(family, scratch.write("slip.csv", sheet_played_at(family, {}, 20) + "22,210,15\n"));
  CHECK(slip.status == 3);
  CHECK_THAT(slip.out, has_text("The highest score is higher than the model allows: it is 210 (" +
                                scratch / "slip.csv:22)"));
}

TEST_CASE("Fit: its intervals hold the true win rates of tables from the plausible ranges", "[slow]") {
  constexpr int sheets = 24;
  double held = 0;
  for (const auto& [games, widest] : {std::pair(5, 0.45), std::pair(30, 0.25)}) {
    const Output output = shell(fmt::format("POPSIM={} {} chef {} {} --sample 500 --games 1000",
                                            POPSIM_BINARY, in_project("scripts/calibrate"), games, sheets));
    const Record found = parse_csv(replaced(output.out, "\n", "\r\n")).at(0);
    REQUIRE(number_in(found, "intervals") == 4 * sheets);
    CHECK(number_in(found, "mean_width") < widest);
    held += number_in(found, "held");
  }
  // A sheet's four win rates add up to 1, so they count as three.
  CHECK(held / (2 * 4 * sheets) >= least_coverage(2 * 3 * sheets));
}

}  // namespace popsim::test
