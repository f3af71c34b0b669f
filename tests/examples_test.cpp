// The program in examples/, which adds a strategy and a game.

#include "cli/command_lines.h"
#include "cli/program.h"
#include "cli/usage.h"
#include "sim/chef/game.h"
#include "strategies/add_game.h"
#include "strategies/chef/greedy.h"
#include "strategies/chef/roster.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Output example(Strings words, const char* program = POPSIM_EXAMPLE) {
  words.insert(words.begin(), program);
  const Output output = shell(cli::shell_line(words));
  INFO(output.err);
  REQUIRE(output.status == 0);
  return output;
}

double first_win_rate(const Strings& words) {
  const Scratch scratch;
  Strings all = {"run", "--games", "20k", "--out", scratch / "out"};
  all.insert(all.end(), words.begin(), words.end());
  example(all);
  return std::stod(row_with(parse_csv(scratch.read("out/players.csv")), {{"player", "1"}}).at("win_rate"));
}

}  // namespace

TEST_CASE("example: it has every command") {
  const std::string help = example({"--help"}).out;
  for (const cli::Usage& command : cli::all_usages()) CHECK_THAT(help, has_text(command.summary));
}

TEST_CASE("example: its strategy plays Chef") {
  CHECK(first_win_rate({"chef", "--players", "bully,greedy,greedy,greedy"}) < first_win_rate({"chef"}));
}

TEST_CASE("example: its game has settings, a replay and scripted players") {
  CHECK(first_win_rate({"pig", "--set", "players.1.hold_at=4"}) < 0.25);
  CHECK_THAT(example({"replay", "pig"}).out, has_text(" banks 2"));

  const Scratch scratch;
  const std::string script =
      scratch.write("pig.lua", "function roll_or_hold(view) return { hold = view.at_stake >= 12 } end");
  CHECK(first_win_rate({"pig", "--players", script + ",steady"}) ==
        first_win_rate({"pig", "--set", "players.1.hold_at=12"}));
}

TEST_CASE("example: its game takes house rules, and search weighs their choices") {
  const Scratch scratch;
  const std::string rule =
      "house.mercy.script=" + scratch.write("mercy.lua", R"(says = "A bust may be consoled."
    choice("console", { "no", "yes" }, function(game, seat, answer)
      if answer == "yes" then game.add_points(seat, 50) end
    end)
    function busts(game, seat, pips, usual) return usual or pips == 2 end
    function after_bust(game, seat) game.offer("console", seat, "no") end)");
  CHECK(first_win_rate({"pig", "--set", rule, "--set", "house.mercy.players=1"}) < 0.25);
  const std::string story = example({"replay", "pig", "--set", rule, "--players", "search,steady"}).out;
  CHECK_THAT(story, has_text("House rule mercy: A bust may be consoled.") &&
                        has_text("Player 1 answers console: yes."));
}

TEST_CASE("example: the first release's copy still builds, and plays the same games") {
  const Scratch scratch;
  const std::string script =
      scratch.write("pig.lua", "function roll_or_hold(view) return { hold = view.at_stake >= 12 } end");
  for (const Strings& table : {Strings{"chef", "--players", "bully,greedy,random"},
                               {"pig", "--players", script + ",search,steady"}}) {
    Strings words = {"run", "--games", "5", "--format", "csv"};
    words.insert(words.end(), table.begin(), table.end());
    CHECK(example(words, POPSIM_RELEASED_EXAMPLE).out == example(words).out);
  }
  const Output ruled =
      shell(cli::shell_line({POPSIM_RELEASED_EXAMPLE, "run", "pig", "--set", "house.mine.script=" + script}));
  CHECK(ruled.status == 2);
  CHECK_THAT(ruled.err, has_text("pig has no hooks for house rules"));
}

TEST_CASE("example: a catalog refuses a name twice, and a strategy for a game that it lacks") {
  Catalog games;
  CHECK_THROWS_WITH(games.roster<Chef>(), has_text("no game chef"));
  add_game(games, chef::roster());
  CHECK_THROWS_WITH(add_game(games, chef::roster()), has_text("already has chef"));
  CHECK_THROWS_WITH(games.roster<Chef>().add<chef::Greedy>({"Greedy", "again"}),
                    has_text("already has Greedy"));
}

}  // namespace popsim::test
