#include <nlohmann/json.hpp>

#include "analysis/studies/learn/habits.h"
#include "sim/base/files.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Chef, learned from 2,000 games by the release that brought format 1.
std::string stored_player() { return in_project("tests/formats/learned/1/learned.json"); }

std::string replaced(std::string text, const std::string& part, const std::string& by) {
  return text.replace(text.find(part), part.size(), by);
}

/// Each player tosses a coin, with either hand. The rule remembers it, and pays for calling it. The habit is
/// to say heads.
constexpr const char* coin_rule = R"(
memory("coin")
choice("call", { "heads", "tails" }, function(game, seat, answer)
  if (answer == "heads") == (game.get("coin") == 1) then game.add_points(seat, 30) end
end)
function at_start(game)
  for seat = 1, game.seats do game.offer("toss", seat, "left") end
end
choice("toss", { "left", "right" }, function(game, seat)
  game.set("coin", math.random(2))
  game.offer("call", seat, "heads")
end)
)";

}  // namespace

TEST_CASE("learn: the same seed gives the same files, whatever the threads, and run.toml repeats them") {
  const std::string line = GENERATE("chef --games 600 --rule pop_pick --against greedy",
                                    "popcorn --games 32 --players 2 --set rules.win_tiles=2",
                                    "poker --games 48 --vary rules.hands=1,2");
  CAPTURE(line);
  const Scratch scratch;
  const Output first = run("learn " + line + " --threads 1", scratch / "one");
  REQUIRE(first.status == 0);
  REQUIRE(run("learn " + scratch / "one/run.toml" + " --threads 3", scratch / "three").status == 0);
  CHECK((scratch.read("three/learned.json") == scratch.read("one/learned.json")));
  CHECK(scratch.csv_files("three") == scratch.csv_files("one"));
  REQUIRE(run("learn " + line + " --seed 2", scratch / "other").status == 0);
  CHECK((scratch.read("other/learned.json") != scratch.read("one/learned.json")));
}

TEST_CASE("learn and compare --adapt take their games from the file, unless a flag gives them") {
  const Scratch scratch;
  const std::string file = scratch.write("mine.toml", "game = 'chef'\ngames = 320\n");
  const auto games_learned = [&](const std::string& line, const std::string& name) {
    REQUIRE(run(line + " --force", scratch / "out").status == 0);
    return nlohmann::json::parse(scratch.read("out/" + name)).at("games").get<int>();
  };
  CHECK(games_learned("learn " + file, "learned.json") == 320);
  CHECK(games_learned("learn " + file + " --games 160", "learned.json") == 160);
  CHECK(games_learned("compare " + file + " --vary players=2,3 --adapt", "learned-2.json") == 320);
}

TEST_CASE("Before it plays, a command that learns says from how many games, and if nothing will be saved") {
  const Scratch scratch;
  const std::string line = GENERATE("learn chef", "compare chef --vary players=2,3 --adapt");
  const std::string start = line + " --games 320 --dry-run";
  CHECK_THAT(run(start).err,
             has_text("from 320 games") && has_text("will not be saved") && has_text("--out"));
  CHECK_THAT(run(start, scratch / "out").err, has_text("from 320 games") && !has_text("will not be saved"));
}

TEST_CASE("learn: the player in the file is the one that was measured") {
  const Scratch scratch;
  REQUIRE(run("learn chef --games 2000", scratch / "smart").status == 0);
  const Output again =
      run("run chef --games 100 --format csv --set players.all.strategy=" + scratch / "smart/learned.json");
  CHECK(remarks(again).empty());
  const Record player = row_with(parse_csv(again.out), {{"player", "2"}, {"strategy", "smart/learned.json"}});
  CHECK(player.at("score_mean") == row_with(parse_csv(scratch.read("smart/players.csv")),
                                            {{"variant", "learned players"}, {"player", "2"}})
                                       .at("score_mean"));
  CHECK(parse_csv(scratch.read("smart/curve.csv")).back().at("games") == "2000");
  CHECK_THAT(scratch.read("smart/report.html"), has_text("Learning curve"));
  CHECK_THAT(
      run("tournament chef --games 64 --players " + scratch / "smart/learned.json," + stored_player()).out,
      has_text("smart/learned.json") && has_text("1/learned.json"));
}

TEST_CASE("A learned player's file reads the same however it is saved, and is refused if it is not whole") {
  const Scratch scratch;
  const std::string text = read_bytes(stored_player(), 1U << 20U);
  const auto with = [&](const std::string& content, const std::string& game = "chef") {
    return run("run " + game +
               " --games 20 --format csv --set players.1.strategy=" + scratch.write("mine.json", content));
  };
  const Output clean = with(text);
  REQUIRE(clean.status == 0);
  CHECK(with("\xEF\xBB\xBF" + join(split(text, '\n'), "\r\n")).out == clean.out);
  CHECK(with(nlohmann::json::parse(text).dump(1)).out == clean.out);

  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "it is cut short"},
      {text.substr(0, text.size() / 2), "it is cut short"},
      {replaced(text, "\"output\": [", "\"output\": [7,"), "a row is not 32 numbers"},
      {replaced(text, "\"games\": 2000", "\"games\": 2001"), "its checksum doesn't match"},
      {replaced(text, "\"games\": 2000", "\"games\": 1e300"), "far too large"},
      {replaced(text, "\"output\"", "\"input\""), "an entry is missing"},
      {replaced(text, "\"game\":", "game:"), "line 5 is not JSON"},
      {replaced(text, "\"format\": 1", "\"format\": 2"), "format 2 is unknown"},
      {"[1, 2]", "this is no learned player"},
      {std::string(20'000, '[') + std::string(20'000, ']'), "this is no learned player"},
  };
  for (const auto& [content, cause] : faults) {
    const Output output = with(content);
    CHECK(output.status == 2);
    CHECK_THAT(output.err, has_text("mine.json: ") && has_text(cause));
  }
  CHECK_THAT(with(text, "poker").err, has_text("this player learned chef, and can't play poker"));
}

TEST_CASE("Other rules than a player learned bring a warning, and other assumptions don't") {
  const auto warning = [](const std::string& flags) {
    return remarks(run("run chef --games 1 --set players.1.strategy=" + stored_player() + " " + flags));
  };
  CHECK_THAT(warning("--set rules.row_size=5"),
             has_text("other rules (rules.row_size is 5 here, and was the default)"));
  CHECK_THAT(warning("--rule pop_pick"), has_text("(house.pop_pick is on here, and was off)"));
  CHECK_THAT(warning("--players 3"), has_text("(players is 3 here, and was 4)"));
  CHECK(warning("--set players.2.reaction_ms=900 --set house.pop_pick.on=false").empty());
}

TEST_CASE("learn: it uses a rule's memory to answer the rule's choice, and says so", "[slow]") {
  const Scratch scratch;
  const std::string rule = " --players 2 --rule " + scratch.write("coin.lua", coin_rule);
  const Output output = run("learn chef --games 20k" + rule, scratch / "out");
  // Always right, against one who is right half the time: a win then, and an even game otherwise.
  const Record match = parse_csv(scratch.read("out/learning.csv")).front();
  CHECK_THAT(number_in(match, "win_rate"),
             near(0.75, tolerated_errors * std::sqrt(0.75 * 0.25 / number_in(match, "games"))));
  const Record best = parse_csv(scratch.read("out/habits.csv")).front();
  CHECK_THAT(number_in(best, "worth"),
             near(0.25, tolerated_errors * (number_in(best, "high") - number_in(best, "low")) / 3.92));
  CHECK_THAT(output.out,
             has_text(" 1. The coin rule lets you choose (call), where most would say heads: say tails (+2"));
  CHECK_THAT(output.out, has_text("With only the habit below"));

  // One that has never met the rule keeps to its habit, and so is right half the time.
  const Record stranger =
      parse_csv(
          run("run chef --games 2000 --format csv --set players.1.strategy=" + stored_player() + rule).out)
          .front();
  CHECK_THAT(number_in(stranger, "win_rate"), near(0.5, tolerated_errors * std::sqrt(0.25 / 2000)));
}

TEST_CASE("learn: a situation has one line, and situations with the same moves share it") {
  // A habit that wins so many of each batch's ten games, and one more in every other batch.
  const auto habit = [](const char* situation, const char* deed, int wins, int odd = 0) {
    ByBatch shares{};
    ByBatch games{};
    games.fill(10);
    for (int batch = 0; batch < batch_count; ++batch)
      shares[batch] = std::int64_t{shares_per_win} * (wins + static_cast<int>(batch % 2 == odd));
    Habit made{.situation = situation, .deed = deed, .frequency = 1, .departures = 1, .is_clear = wins > 0};
    made.gain = PairedGain(shares, games);
    return made;
  };
  std::vector habits = {habit("call", "say 3", 1), habit("call", "say 1", 1),   habit("call", "say 2", 0),
                        habit("early", "swap", 2), habit("late", "swap", 2, 1), habit("last", "block", 1)};
  const std::vector<CribLine> sheet = choose_lines(habits, 1);
  REQUIRE(sheet.size() == 3);
  CHECK(sheet[0].situations == Strings{"early", "late"});
  CHECK(sheet[0].moves == Strings{"swap"});
  CHECK(sheet[1].moves == Strings{"say 3", "say 1"});
  CHECK(habits[0].line == 1U);
  CHECK(habits[1].line == 1U);
  CHECK(!habits[2].line);

  // Gains add up, and errors add or cancel as the habits' luck goes together or apart.
  CHECK_THAT(sheet[0].gain.value, near(0.5, 1e-12));
  CHECK_THAT(sheet[1].gain.half_width(), near(2 * sheet[2].gain.half_width(), 1e-12));
  CHECK(sheet[0].gain.half_width() < sheet[2].gain.half_width());
}

TEST_CASE("learn: a choice with several right answers is told once", "[slow]") {
  const Scratch scratch;
  const std::string rule = scratch.write("die.lua", R"(
    memory("die")
    choice("call", { "0", "1", "2", "3" }, function(game, seat, answer)
      if tonumber(answer) == game.get("die") then game.add_points(seat, 30) end
    end)
    choice("roll", { "left", "right" }, function(game, seat)
      game.set("die", math.random(3))
      game.offer("call", seat, "0")
    end)
    function at_start(game)
      for seat = 1, game.seats do game.offer("roll", seat, "left") end
    end)");
  const Output output = run("learn chef --players 2 --games 20k --rule " + rule, scratch / "out");
  const std::vector<Record> habits = parse_csv(scratch.read("out/habits.csv"));
  for (const std::string move : {"say 1", "say 2", "say 3"})
    CHECK(row_with(habits, {{"move", move}}).at("line") == "1");
  CHECK_THAT(output.out, has_text("With only the habit below") && has_text("depending on the position"));
}

TEST_CASE("learn: with two players it finds that one's own clues are best heard last", "[slow]") {
  const Scratch scratch;
  const Output output = run("learn popcorn --players 2 --games 20k", scratch / "out");
  CHECK(number_in(row_with(parse_csv(scratch.read("out/learning.csv")), {{"field", "shark"}}),
                  "win_rate_low") > 0.75);
  const std::vector<Record> habits = parse_csv(scratch.read("out/habits.csv"));
  CHECK(habits.at(0).at("situation") == "One unread clue is yours");
  CHECK(habits.at(0).at("move") == "pick another clue that rivals can least use");
  CHECK(habits.at(1).at("move") == "hear a clue that you can't answer, and save your own for later");
  CHECK(output.out.starts_with("A learned player wins "));
  CHECK_THAT(output.out, has_text("20,000 games against itself, and") && !has_text("given up"));
}

TEST_CASE("learn: in Chef it is level with planner, and says that nothing is to be gained", "[slow]") {
  const Scratch scratch;
  const Output output = run("learn chef --games 400k", scratch / "out");
  CHECK(output.out.starts_with("Nothing was found to gain"));
  CHECK_THAT(output.out, !has_text(" 1. "));
  const Record match = row_with(parse_csv(scratch.read("out/learning.csv")), {{"field", "planner"}});
  CHECK_THAT(number_in(match, "win_rate"),
             near(0.25, tolerated_errors * std::sqrt(0.25 * 0.75 / number_in(match, "games"))));
}

TEST_CASE("learn: it finds a choice that pays only by leading where ordinary games never go", "[slow]") {
  const Scratch scratch;
  const std::string rule = " popcorn --rule " + scratch.write("dump.lua", R"(
    choice("dump", { "no", "yes" }, function(game, seat, answer)
      if answer == "yes" and game.tiles_left[seat] > 1 then game.return_tile(seat) end
    end)
    function after_deal(game)
      for seat = 1, game.seats do game.offer("dump", seat, "no") end
    end)");
  CHECK_THAT(run("compare" + rule + " --games 100 --set players.all.strategy=honest").out,
             has_text("no player made use of its choices. So it is untested"));
  CHECK_THAT(run("learn" + rule + " --games 8k").out,
             has_text(" 1. The dump rule lets you choose, where most would say no: say yes"));
}

TEST_CASE("learn: where the field stalls, it learns from that field how to outlast it", "[slow]") {
  const Scratch scratch;
  // No one may guess at the first clue, so whoever is left with a cast tile is stuck.
  const std::string field = scratch.write("cast.lua", R"(base = "shark"
    function choose_clue(view) return view.read.cast and base or { clue = "cast" } end)");
  const Output output =
      run("learn popcorn --rule sit_out --players 3 --games 10k --set players.all.strategy=" + field,
          scratch / "out");
  const Record match = parse_csv(scratch.read("out/learning.csv")).front();
  CHECK(number_in(match, "win_rate") > 0.5 + tolerated_errors * 0.5 / std::sqrt(number_in(match, "games")));
  CHECK_THAT(output.out, has_text("against itself and then") && has_text("a game was given up after"));
  CHECK_THAT(output.out, has_text("a lone learned player beats the field"));
  CHECK_THAT(scratch.read("out/learned.json"), has_text("house.sit_out") && !has_text("max_cards"));
}

TEST_CASE("learn: it doesn't pass off its own failure as a sound rule") {
  CHECK(run("learn chef --games 100").out.starts_with("These games are too few to tell"));
  CHECK_THAT(run("learn chef --games 100 --set rules.max_shakes=1").out,
             has_text("Nothing was learned, since hardly any game ends."));
}

TEST_CASE("compare --adapt compares players who have learned each variant, and tries each change again",
          "[slow]") {
  const Scratch scratch;
  const std::string line =
      "compare chef --players 2 --games 10k --rule " + scratch.write("coin.lua", coin_rule);
  const Output output = run(line + " --adapt", scratch / "adapted");
  REQUIRE(run(line, scratch / "plain").status == 0);
  // Players who keep to the habit earn the 30 points half the time.
  for (const auto& [folder, points] : {std::pair{"plain", 15.0}, {"adapted", 30.0}}) {
    const Record change = row_with(parse_csv(scratch.read(std::string(folder) + "/differences.csv")),
                                   {{"metric", "players.1.score_mean"}});
    CHECK_THAT(number_in(change, "difference"), near(points, tolerated_errors * 15 / std::sqrt(10'000)));
  }
  CHECK(row_with(parse_csv(scratch.read("adapted/relearned.csv")), {{"metric", "players.1.score_mean"}})
            .at("holds") == "true");
  CHECK_THAT(output.out, has_text("were learned again"));
  CHECK_THAT(scratch.read("adapted/learned-2.json"), has_text(R"("house_rules": ["coin"])"));

  scratch.write("own/learned-2.json", "mine");
  CHECK_THAT(run(line + " --adapt", scratch / "own").err,
             has_text("learned-2.json that popsim didn't write"));

  // Neither may be taken for the other.
  CHECK(run(line + " --adapt", scratch / "plain").status == 2);
  CHECK(run(line + " --adapt --resume", scratch / "plain").status == 2);
  CHECK(run(line + " --resume", scratch / "adapted").status == 2);
  REQUIRE(run("compare " + scratch / "adapted/run.toml", scratch / "again").status == 0);
  CHECK(scratch.csv_files("again") == scratch.csv_files("adapted"));
}

}  // namespace popsim::test
