#include <nlohmann/json.hpp>

#include <sstream>

#include "cli/console.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("The files are the same bytes at 1, 2 and 7 threads") {
  const Scratch scratch;
  for (const std::string& game : catalog().names()) {
    for (const std::string threads : {"1", "2", "7"}) {
      REQUIRE(run("run " + game + " --games 5001 --vary seed=1,2 --log-games --threads " + threads,
                  scratch / (game + threads))
                  .status == 0);
    }
    CHECK(scratch.csv_files(game + "1").size() == 7);
    CHECK((scratch.csv_files(game + "1") == scratch.csv_files(game + "2")));
    CHECK((scratch.csv_files(game + "1") == scratch.csv_files(game + "7")));
  }
}

TEST_CASE("A replay ends with the scores in games.csv") {
  const Scratch scratch;
  for (const std::string& game : catalog().names()) {
    REQUIRE(run("run " + game + " --games 200 --vary seed=5,6 --log-games", scratch / game).status == 0);
    const std::vector<Record> logged = parse_csv(scratch.read(game + "/games.csv"));
    const Output replay = popsim({"replay", scratch / (game + "/run.toml"), "--variant", "seed=6", "--game",
                                  "131", "--format", "json"});
    const nlohmann::json scores = nlohmann::json::parse(replay.out).at("scores");
    REQUIRE(scores.size() >= 2);
    REQUIRE(logged.size() == scores.size() * 400);
    for (const nlohmann::json& score : scores) {
      const Record row =
          row_with(logged, {{"variant", "seed=6"}, {"game", "131"}, {"player", score.at("player").dump()}});
      for (const char* column : {"seat", "score", "win_share", "length"})
        CHECK(number_in(row, column) == score.at(column).get<double>());
    }
  }
}

TEST_CASE("The statistics are those of the logged games") {
  const Scratch scratch;
  REQUIRE(run("run chef --games 1000 --players 3 --log-games", scratch / "out").status == 0);
  std::vector<double> scores;
  double wins = 0;
  for (const Record& row : parse_csv(scratch.read("out/games.csv"))) {
    if (row.at("seat") == "2") wins += std::stod(row.at("win_share"));
    if (row.at("player") == "3") scores.push_back(std::stod(row.at("score")));
  }
  std::ranges::sort(scores);
  double sum = 0;
  double squares = 0;
  for (const double score : scores) {
    sum += score;
    squares += score * score;
  }
  const Record player =
      row_with(parse_csv(scratch.read("out/players.csv")), {{"variant", "base"}, {"player", "3"}});
  CHECK_THAT(std::stod(player.at("score_mean")), near(sum / 1000, 1e-7));
  CHECK_THAT(std::stod(player.at("score_sd")), near(std::sqrt((squares - sum * sum / 1000) / 999), 1e-7));
  CHECK(std::stod(player.at("score_p90")) == scores[899]);
  CHECK_THAT(std::stod(row_with(parse_csv(scratch.read("out/seats.csv")), {{"seat", "2"}}).at("win_rate")),
             near(wins / 1000, 1e-7));
  const Record bin = row_with(parse_csv(scratch.read("out/histograms.csv")),
                              {{"quantity", "score"}, {"player", "3"}, {"value", "20"}});
  CHECK(std::stoi(bin.at("count")) == std::ranges::count(scores, 20));
}

TEST_CASE("run.toml repeats a batch of different games and variants") {
  const Scratch scratch;
  const std::string first = scratch.write(
      "first.toml",
      "game = 'chef'\n[[variants]]\nname = 'as is'\n[[variants]]\nname = 'cheese'\nrules.deck.cheese = "
      "[5]\nrules.die_faces = ['1 cheese', '1 plain', '1 butter', '1 caramel']");
  const std::string second =
      scratch.write("second.toml", "game = 'popcorn'\nseed = 9\nplayers = ['blocker', 'shark']");
  REQUIRE(popsim({"run", first, second, "--games", "300", "--vary", "rules.tie_window_ms=0,80.5", "--out",
                  scratch / "a"})
              .status == 0);
  const Output again = popsim({"run", scratch / "a/run.toml", "--out", scratch / "b"});
  CHECK(again.status == 0);
  CHECK(remarks(again).empty());
  CHECK(scratch.csv_files("a") == scratch.csv_files("b"));
  CHECK(scratch.read("a/run.toml") == scratch.read("b/run.toml"));
  CHECK(parse_csv(scratch.read("a/summary.csv")).at(3).at("variant") ==
        "first/cheese rules.tie_window_ms=80.5");

  std::string record = scratch.read("a/run.toml");
  record.insert(record.find("chef = \"") + 8, "0");
  CHECK_THAT(popsim({"run", scratch.write("old.toml", record)}).err, has_text("deals other games of chef"));
}

TEST_CASE("Settings that don't do what they seem to bring a warning") {
  CHECK_THAT(run("run configs/chef-family.toml --games 1 --vary players=3..4").err,
             has_text("replaces the players"));
  CHECK_THAT(run("run configs/chef-family.toml --games 1 --set players.Mia.profile=age10").err,
             has_text("the file gives miss_rate and reaction_ms"));
  CHECK_THAT(run("run chef --games 1 --set rules.deck.salt=[4]").err, has_text("no die shows salt"));
  for (const std::string command : {"advise", "tournament", "audit"}) {
    CHECK(run(command + " chef --games 50 --set rules.max_shakes=2")
              .out.starts_with("Too many games were unfinished"));
  }
}

TEST_CASE("The baseline of a lone variant can be replayed") {
  const Scratch scratch;
  const std::string file =
      scratch.write("one.toml", "game = 'chef'\n[[variants]]\nname = 'x'\nrules.row_size = 9");
  CHECK_THAT(run("compare " + file + " --games 100").out,
             has_text("--variant x") && !has_text("--variant base"));
  const std::string plain = run("replay chef").out;
  CHECK_THAT(plain, has_text("Seat 1"));
  CHECK_THAT(run("replay " + file + " --variant base").out, has_text(plain));
}

TEST_CASE("Names stay text in a spreadsheet") {
  const Scratch scratch;
  const std::string file = scratch.write(
      "names.toml",
      "game = 'chef'\ngames = 1\nplayers = [{name = '=1+1'}, {name = 'Al, \"Pop\"', handicap = -99}]");
  const std::vector<Record> rows = parse_csv(popsim({"run", file, "--format", "csv"}).out);
  CHECK(rows.at(0).at("name") == "'=1+1");
  CHECK(rows.at(1).at("name") == "Al, \"Pop\"");
  CHECK(rows.at(1).at("score_mean").front() == '-');
  CHECK(rows.at(1).at("score_sd").empty());

  const std::string european = popsim({"run", file, "--format", "csv", "--excel=semicolon"}).out;
  CHECK(european.starts_with("\xEF\xBB\xBFvariant;player;"));
  CHECK_THAT(european, has_text(";greedy;1;1,00000000;"));
  CHECK(popsim({"run", "--excel", file, "--format", "csv"}).out.starts_with("\xEF\xBB\xBFvariant,player,"));

  const auto json = nlohmann::json::parse(popsim({"run", file, "--format", "json"}).out);
  CHECK(json["players"][0]["name"] == "=1+1");
  CHECK(json["players"][0]["score_sd"].is_null());
}

TEST_CASE("A game that can't end is unfinished, with a warning") {
  const std::string line =
      GENERATE("run chef --set rules.die_faces=['blank'] --set rules.action_die={pop=0,burnt=0,draw=0}",
               "run popcorn --set model.difficulty=100 --set model.hunch_rate=0");
  const Scratch scratch;
  const Output output = run(line + " --games 50", scratch / "out");
  CHECK(output.status == 0);
  CHECK_THAT(output.err, has_text("100.0% of the games were unfinished"));
  const Record summary = parse_csv(scratch.read("out/summary.csv")).at(0);
  for (const char* metric : {"tie_rate", "margin", "shutout_rate", "decided_at", "players.1.win_rate"})
    CHECK(std::stod(summary.at(metric)) == 0);
  CHECK(std::stod(summary.at("length")) >= 1000);
}

TEST_CASE("A dry run lists the variants and writes nothing") {
  const Scratch scratch;
  const Output output = run("run chef --games 1e12 --vary players=2..3 --dry-run", scratch / "out");
  CHECK_THAT(output.out, has_text("players=3") && has_text("would take about"));
  CHECK_FALSE(std::filesystem::exists(scratch / "out"));
}

TEST_CASE("The progress bar shows on a terminal only") {
  const Scratch scratch;
  const std::string command = "popsim run chef --games 1e12 --out ";
  const Output terminal = shell_until("script -qfec 'exec " + command + scratch / "a' " + scratch / "shown",
                                      "grep -qs ' left' " + scratch / "shown", "kill $(pgrep -P $job)");
  CHECK_THAT(terminal.out, has_text("\r\x1b[K[") && has_text("games/s"));

  // By a run's second save, it is long enough for a bar.
  const std::string checkpoint = scratch / "b/checkpoint.bin";
  const Output plain = shell_until(
      command + scratch / "b",
      "[ -e " + checkpoint + " ] && mv " + checkpoint + " " + scratch / "b/$((++saves)) && (( saves == 2 ))",
      "kill $job");
  CHECK_THAT(plain.err, has_text("popsim: interrupted") && !has_text("games/s"));
}

TEST_CASE("The listings and the help name what there is") {
  CHECK(row_with(parse_csv(popsim({"settings", "chef", "--format", "csv"}).out), {{"setting", "rules.dice"}})
            .at("source") == "A");
  CHECK_THAT(popsim({"settings", "POPCORN"}).out, has_text("players.N.block_when") && has_text("film_buff"));
  CHECK_THAT(popsim({"metrics", "chef"}).out,
             has_text("scoring_overturns_winner") && has_text("minutes.p90"));
  CHECK_THAT(popsim({"--help"}).out, has_text("popsim run chef"));
  CHECK_THAT(popsim({"run", "--help"}).out, has_text("--vary") && has_text("Examples"));
  CHECK(popsim({"--version"}).out.starts_with("popsim 0."));
}

TEST_CASE("Every experiment in configs runs without a warning") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(in_project("configs"))) {
    if (entry.path().extension() != ".toml") continue;
    const Output output = popsim({"run", entry.path(), "--games", "500"});
    CAPTURE(entry.path(), output.err);
    CHECK(output.status == 0);
    CHECK_THAT(output.err, !has_text("warning"));
    ++count;
  }
  CHECK(count >= 5);
}

TEST_CASE("The summary reads no order into players who are level") {
  CHECK_THAT(run("run configs/chef-family.toml --games 20k").out, has_text("Mom, Dad and Sam win most"));
  CHECK_THAT(
      run("run chef --games 20k --set players=3 --set players.1.handicap=5 --set players.2.handicap=-5").out,
      has_text("Player 1 wins most") && has_text("and Player 2 least"));
}

TEST_CASE("Without a terminal, progress is a plain line every half minute") {
  std::ostringstream err;
  const cli::Console console{err, err};
  {
    cli::ProgressBar bar(console);
    for (int second = 1; second <= 75; ++second) bar.show({1000.0 * second, 100'000}, second);
  }
  CHECK(err.str() ==
        "30% after 30.0 s: 1 thousand games/s, 1 min 10 s left\n60% after 1 min 0 s: 1 thousand games/s, "
        "40.0 s left\n");
  CHECK(without_progress("30% of games\n" + err.str() + "9 tiles left\n") == "30% of games\n9 tiles left\n");
}

TEST_CASE("JSON is the same bytes from run to run, and the rate counts all the work") {
  const Output first = run("compare chef --vary rules.dice=6,7 --games 1000 --format json");
  CHECK(first.out == run("compare chef --vary rules.dice=6,7 --games 1000 --format json --threads 1").out);
  CHECK(first.out == nlohmann::ordered_json::parse(first.out).dump(1) + "\n");
  CHECK_THAT(first.err, has_text("Played 2,000 games"));
  CHECK_THAT(run("advise chef --games 200").err,
             has_text("Played 800 games and ") && has_text(" rollouts in "));
}

TEST_CASE("Users' text stays text in Markdown, on a terminal and in a command") {
  const Scratch scratch;
  const std::string file = scratch.write("names.toml", R"(game = "chef"
games = 2000
players = [{name = "M*A*S*H", handicap = 9}, {name = "<Dad>"}]
[[variants]]
name = "# _a_ \u001b[2J \u009b `x`"
rules.row_size = 3
)");
  const std::string markdown = popsim({"run", file, "--format", "markdown"}).out;
  CHECK(markdown.starts_with(R"(M\*A\*S\*H wins most)"));
  CHECK_THAT(markdown, has_text(R"(and \<Dad\> least)") && has_text(R"(| M\*A\*S\*H |)"));
  CHECK_THAT(popsim({"compare", file, "--format", "markdown"}).out,
             has_text(R"(| "# \_a\_ \\x1b\[2J \\xc2\\x9b \`x\`" |)"));

  const std::string text = popsim({"compare", file}).out;
  CHECK_THAT(text, has_text("\\x1b[2J") && !has_text("\x1b") && !has_text("\u009b"));
  CHECK_THAT(popsim({"run", file, "--format", "csv"}).out, has_text("# _a_ \\x1b[2J \\xc2\\x9b `x`"));
  CHECK_THAT(popsim({"run", file, "--format", "json"}).out,
             has_text("# _a_ \\u001b[2J \\u009b `x`") && !has_text("\u009b"));

  const Strings lines = split(popsim({"run", file}).out, '\n');
  const std::string& last = lines.at(lines.size() - 2);
  CHECK_THAT(shell(last.substr(last.find("popsim replay"))).out, has_text("variant # _a_"));
}

TEST_CASE("An operand keeps its brackets, and a heat map's negative values stay numbers") {
  const Scratch scratch;
  const std::string list = scratch.write("films.csv", "title\n[REC]\nRecoil\nWrecked\n");
  CHECK(parse_csv(popsim({"words", list, "[REC]", "--format", "csv"}).out).at(0).at("titles") == "1");
  REQUIRE(run("sweep popcorn --games 50 --vary model.difficulty=-0.5,0.5 --vary players.1.skill=-1.5,1",
              scratch / "out")
              .status == 0);
  const Record cell = parse_csv(scratch.read("out/heatmap.csv")).at(0);
  CHECK(number_in(cell, "row") + number_in(cell, "column") == -2);
}

TEST_CASE("A rate may be typed as a percentage anywhere") {
  const auto csv = [](const std::string& line) {
    const Output output = run(line + " --games 3000 --format csv");
    REQUIRE(output.status == 0);
    return output.out;
  };
  CHECK(csv("run chef --set players.1.miss_rate=0.7% --precision 2%") ==
        csv("run chef --set players.1.miss_rate=0.007 --precision 0.02"));
  CHECK(
      csv("compare chef --vary players.1.miss_rate=0%..20%:10%,50% --tolerance 1% --tolerance tie_rate=2%") ==
      csv("compare chef --vary players.1.miss_rate=0,0.1,0.2,0.5 --tolerance 0.01 --tolerance "
          "tie_rate=0.02"));
  const Record length = row_with(parse_csv(csv("compare chef --vary rules.dice=6,7 --tolerance length=10%")),
                                 {{"metric", "length"}});
  CHECK_THAT(number_in(length, "tolerance"), near(number_in(length, "baseline_value") / 10, 1e-7));
  const Scratch scratch;
  CHECK(csv("run " + scratch.write("a.toml", "game = 'chef'\nplayers.1.miss_rate = '10%'")) ==
        csv("run chef --set players.1.miss_rate=0.1"));
  CHECK_THAT(run("run " + scratch.write("b.toml", "game = 'chef'\nplayers.1.miss_rate = 10%")).err,
             has_text("b.toml:2") && has_text("in quotes"));
}

TEST_CASE("Games that never end get no advice, and get that at once") {
  CHECK_THAT(run("advise popcorn --games 1 --set model.difficulty=100 --set model.hunch_accuracy=0 --set "
                 "rules.max_cards=1000000")
                 .out,
             has_text("There is no advice"));
}

TEST_CASE("The report carries the notice of the library that it holds") {
  const Scratch scratch;
  REQUIRE(run("odds chef", scratch / "out").status == 0);
  CHECK_THAT(scratch.read("out/report.html"),
             has_text("Chart.js Contributors") && has_text("Permission is hereby granted"));
}

}  // namespace popsim::test
