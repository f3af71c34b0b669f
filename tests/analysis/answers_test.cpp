// Answers whose figures were right, and whose sentences would lead to the wrong decision.

#include <cmath>
#include <regex>

#include "analysis/job/job.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

const std::string sharks = " --players shark,shark,shark,shark";

std::string first_line_of(const Output& output) { return split(output.out, '\n').front(); }

/// The text of an answer that was given. A check that some words are absent would pass on a refusal too.
std::string answer_in(const Output& output) {
  REQUIRE(output.status == 0);
  REQUIRE_THAT(output.out, has_text("Intervals are 95%"));
  return output.out;
}

std::string answer_to(const std::string& line) { return answer_in(run(line)); }

/// Runs the command that an answer suggests after these words.
Output follow(const Output& output, const std::string& words) {
  const std::size_t line = output.out.find(words);
  REQUIRE(line != std::string::npos);
  const std::size_t command = output.out.find("popsim ", line);
  return shell(output.out.substr(command, output.out.find('\n', command) - command));
}

/// A text without its commands to paste, and its notes on files.
std::string prose_in(const std::string& text) {
  return std::regex_replace(text, std::regex(R"(popsim .*|\w+\.(csv|html))"), "");
}

bool has_an_identifier(const std::string& text) {
  return std::regex_search(text, std::regex("[a-z]_[a-z]|[a-z]\\.[a-z0-9]|[a-z]="));
}

}  // namespace

TEST_CASE("A setting that no one put to use is called untested, with a command that tests it", "[slow]") {
  const std::string flags =
      GENERATE("popcorn --vary rules.max_swaps=8,0", "popcorn --vary rules.break_penalty=flip_back,none",
               "poker --vary rules.chip_on_failed_call=false,true");
  const std::string command = GENERATE("compare --set players.all.strategy=honest ", "sweep ", "run ");
  const Output output = run(command + flags + " --games 300");
  CHECK_THAT(first_line_of(output), has_text("never came into play") && has_text("untested, not harmless"));
  const Output tested = follow(output, "To test it");
  CHECK_THAT(answer_in(tested), !has_text("untested") && !has_text("went the same way"));
}

TEST_CASE("A ban that works is not called untested, and any change that does nothing is") {
  CHECK_THAT(answer_to("run popcorn --games 64 --set rules.max_swaps=0" + sharks), !has_text("untested"));
  CHECK_THAT(run("compare chef --games 1k --vary rules.max_shakes=500,1000").out,
             has_text("did not test the change"));
}

TEST_CASE("audit: it varies how people play, unless that is the question", "[slow]") {
  const Scratch scratch;
  CHECK_THAT(run("audit popcorn --vary rules.max_swaps=8,0 --games 600 --sample 0").out,
             has_text("that minutes are about the same, flips on how people play"));
  REQUIRE(run("audit popcorn --vary players.1.boldness=0,1 --games 64 --sample 0", scratch / "out").status ==
          0);
  CHECK_THAT(scratch.read("out/scenarios.csv"),
             has_text("players.2.strategy,shark") && !has_text("players.1.strategy"));
}

TEST_CASE("When a player's own option was the limit and not the rule, the answer says so", "[slow]") {
  const Output output = run("compare popcorn --games 600 --vary rules.max_swaps=8,20" + sharks);
  CHECK_THAT(first_line_of(output), has_text("their own limit on swaps, which is 8"));
  CHECK_THAT(follow(output, "To let them").out, has_text(" minutes, up from ") && !has_text("untested"));
  CHECK_THAT(run("compare popcorn --games 64 --vary players.all.most_swaps=8,20" + sharks).out,
             has_text("--set rules.max_swaps=20"));
  CHECK_THAT(answer_to("compare popcorn --games 64 --vary rules.max_swaps=8,4" + sharks),
             !has_text("untested"));
}

TEST_CASE("Scores in other units stay out of headlines, charts, sweeps and audits", "[slow]") {
  const Scratch scratch;
  const std::string flags = " chef --vary rules.scoring=basic,advanced --games ";
  const Output output = run("compare" + flags + "400k", scratch / "out");
  CHECK(
      output.out.starts_with("With advanced scoring in place of basic scoring, ties fall by half, from 11."));
  CHECK_THAT(output.out,
             has_text("about as close: the winning margin is 25% of the mean score, against 22%") &&
                 !has_text("margin rises"));
  CHECK_THAT(scratch.read("out/report.html"),
             has_text("\"label\":\"ties\"") && !has_text("\"label\":\"winning margin\""));
  CHECK_THAT(scratch.read("out/differences.csv"), has_text(",margin,"));
  CHECK_THAT(answer_to("sweep" + flags + "5k"), !has_text("margin"));
  CHECK_THAT(answer_to("audit" + flags + "2k --sample 0"), !has_text("margin"));
}

TEST_CASE("compare: it gives the minutes and the win rate of whoever was changed, and says nothing twice") {
  const Output bedtime = run("compare configs/chef-bedtime.toml --games 10k");
  // Of several variants, each opens with the first thing that people would notice.
  CHECK(bedtime.out.starts_with("With \"quick\" in place of \"as usual\", a game takes 5."));
  CHECK_THAT(bedtime.out, has_text("\nWith \"small cards\" in place of \"as usual\", Mia wins ") &&
                              has_text("With \"small cards\", a game takes 4."));
  CHECK_THAT(bedtime.out, !has_text("steals") && !has_text("POP races") && !has_text("\n  shakes"));
  CHECK_THAT(first_line_of(run("compare popcorn --games 1k --players honest,blocker,honest --vary "
                               "players.2.block_when=round,game")),
             has_text("for Player 2, Player 2 wins ") && has_text("A game takes "));
  CHECK_THAT(
      first_line_of(run(
          "compare configs/chef-family.toml --games 1k --rule pop_limit --set house.pop_limit.players=Dad")),
      has_text(" rule, Dad wins "));

  CHECK_THAT(first_line_of(run("compare configs/poker-family.toml --games 500")),
             has_text("Team Children wins "));

  const Output shown =
      run("compare configs/chef-bedtime.toml --games 10k --show steals,players.mia.score_sd");
  CHECK_THAT(first_line_of(shown), has_text("\", steals fall from"));
  CHECK_THAT(shown.out, has_text("\", Mia's spread of scores falls") && has_text(". A game takes 5."));
  CHECK_THAT(shown.out, !has_text("ead changes"));
  CHECK_THAT(run("compare configs/chef-bedtime.toml --show steels").err,
             has_text("--show steels: ") && has_text("did you mean steals?"));
}

TEST_CASE("compare: groups have their own baselines, and the answer says whether they agree", "[slow]") {
  const Scratch scratch;
  const std::string command = "compare chef --games 20k --vary players=2,4,6 --vary ";
  const Output grouped = follow(run(command + "rules.scoring=basic,advanced"), "More than one thing varies");
  CHECK_THAT(first_line_of(grouped), has_text("its size depends on the number of players: ties go from"));

  REQUIRE(run(command + "rules.scoring=basic,advanced --by players --baseline advanced", scratch / "out")
              .status == 0);
  const std::vector<Record> differences = parse_csv(scratch.read("out/differences.csv"));
  REQUIRE_FALSE(differences.empty());
  for (const Record& row : differences)
    REQUIRE(row.at("baseline") == replaced(row.at("variant"), "basic", "advanced"));
  REQUIRE(run("compare " + scratch / "out/run.toml", scratch / "again").status == 0);
  CHECK(scratch.csv_files("again") == scratch.csv_files("out"));

  CHECK_THAT(run("compare chef --games 20k --vary model.seconds.setup=50,60 --vary rules.row_size=4,6 --by "
                 "model.seconds.setup")
                 .out,
             has_text("no sign that the effect of rows of 6 cards depends on the setup time"));
  CHECK_THAT(run("compare chef --games 5k --vary rules.action_die.pop=0,2 --rule pop_limit --by "
                 "rules.action_die.pop")
                 .out,
             has_text("The effect of the \"pop limit\" rule depends on the number of pop faces"));
  // Player 1 gains a little in one group, and loses as much in the other: 0.9 points, or else 1.5.
  const std::string nudged =
      "compare chef --games 100k --set seating=fixed --vary house.nudge.way=-1,1 --by house.nudge.way --show "
      "players.1.win_rate --rule " +
      scratch.write("nudge.lua", R"(
    local way = option("way", 1, { min = -1, max = 1, whole = true, help = "points" })
    local one_in = option("one_in", 5, { min = 1, max = 9, whole = true, help = "games" })
    function at_start(game) if math.random(one_in) == 1 then game.add_points(1, way) end end)");
  CHECK_THAT(first_line_of(run(nudged)), has_text("rule depends little on"));
  CHECK_THAT(first_line_of(run(nudged + " --set house.nudge.one_in=3")), has_text("rule depends on"));
  CHECK_THAT(run(command + "rules.row_size=3,4 --by player").err, has_text("did you mean players?"));
  CHECK_THAT(run("compare chef --vary players=2,4 --by players").err, has_text("nothing else varies"));
}

TEST_CASE("compare: skill is told against ordinary players", "[slow]") {
  const Scratch scratch;
  const Output output = run("compare popcorn --vary rules.max_swaps=8,0 --games 5k --skill", scratch / "out");
  const double edge = number_in(row_with(parse_csv(scratch.read("out/metrics.csv")),
                                         {{"variant", "rules.max_swaps=0"}, {"metric", "skill_edge"}}),
                                "value");
  const double wins =
      measured(played("popcorn", {"games=5k", "rules.max_swaps=0", "players=expert,honest,honest,honest"}),
               "players.1.win_rate")
          .value;
  CHECK_THAT(edge, near(wins - 0.25, 1e-7));
  CHECK_THAT(output.out, has_text("Skill counts for less: one expert among three honest players wins " +
                                  std::to_string(std::lround(100 * wins)) + "% with no swaps"));
}

TEST_CASE("compare: it speaks of other winners only where play stays the same") {
  CHECK_THAT(answer_to("compare popcorn --games 600 --vary rules.max_swaps=8,7" + sharks),
             !has_text("new winner"));
  CHECK_THAT(run("compare chef --games 600 --vary rules.scoring=basic,advanced").out,
             has_text("get a new winner") && has_text("a tie is made or broken"));
}

TEST_CASE(
    "A strategy that never answers what its rivals do brings a warning, which no shipped experiment needs") {
  const Output output = run("run poker --games 300 --players honest,bluffer");
  CHECK_THAT(first_line_of(output), has_text("never call, so every bluff works"));
  CHECK_THAT(follow(output, "To have them").out, has_text("(skeptic)") && !has_text("Beware"));
  CHECK_THAT(answer_to("run poker --games 300"), !has_text("Beware"));
  for (const auto& file : std::filesystem::directory_iterator(in_project("configs"))) {
    if (file.path().extension() != ".toml") continue;
    CHECK_THAT(answer_in(popsim({"run", file.path().string(), "--games", "64"})),
               !has_text("Beware") && !has_text("untested"));
  }
}

TEST_CASE("Two are not called level if one clearly beats the other", "[slow]") {
  CHECK_THAT(
      answer_to("run popcorn --games 20k --set players.1.profile=film_buff --set players.3.age=12 --set "
                "players.4.age=7"),
      !has_text("level with"));
  CHECK_THAT(first_line_of(run("tournament poker --games 3k")),
             has_text("a lone expert beats a table of shark"));
}

TEST_CASE("odds: two sentences and one small table") {
  const std::string text = run("odds poker").out;
  CHECK(text.starts_with(
      "Player 1 can think of about 88 titles for the WORD \"the\", and 1 for \"menace\".\n"));
  CHECK_THAT(text, has_text("THING food") && has_text("19.6%"));
  CHECK_THAT(run("odds popcorn --set players.2.skill=1 --set players.3.skill=-1").out,
             has_text("At best, Player 2 knows") && has_text("At worst, Player 3 knows"));
  for (const std::string game : {"chef", "popcorn", "poker"})
    CHECK(std::ranges::count(run("odds " + game).out, '\n') <= 14);
}

TEST_CASE("A small gap is called small, and an unsettled one too close to call") {
  CHECK_THAT(run("run chef --games 300k").out,
             has_text("The seats are nearly even: ") && has_text("a small gap") && !has_text("disadvantage"));
  CHECK_THAT(run("run chef --games 10k --set rules.burnt_cards=1 --players 6").out,
             has_text("Seat 1 is at a disadvantage"));
  CHECK_THAT(run("run chef --games 30").out, has_text("too close to call"));
  CHECK_THAT(run("compare chef --games 30k --vary rules.final_rounds=1,2").out, has_text("up slightly from"));
}

TEST_CASE("Sentences, text tables and charts have no identifiers", "[slow]") {
  const std::string line = GENERATE(
      "run chef --vary rules.row_size=3..7 --vary rules.equal_turns=true,false --require minutes.p90<=5",
      "compare popcorn --vary rules.bonus_deck=off,shuffled --vary players.1.clue_skill.cast=0,2 --skill",
      "compare poker --rule one_pass --players shark,shark",
      "audit chef --vary rules.steal=blind,choose --sample 1 --require tie_rate<=0.5",
      "sweep chef --vary rules.scoring=basic,advanced --vary rules.action_die.pop=1..3",
      "balance configs/chef-family.toml",
      "balance poker --vary rules.max_pot=5..8 --goal sudden_deaths=min --goal minutes.p50<=30");
  const Scratch scratch;
  const std::string out = run(line + " --games 1k", scratch / "out").out;
  CAPTURE(out);
  REQUIRE_THAT(out, has_text("The files are in"));
  CHECK(!has_an_identifier(prose_in(out.substr(0, out.find("The files are in")))));
  const std::string page = scratch.read("out/report.html");
  const std::size_t start = page.find("id=\"chart-data\"");
  REQUIRE(start != std::string::npos);
  const std::string charts = page.substr(start, page.find("</script>", start) - start);
  for (const std::string& part : split(charts, '"')) {
    CAPTURE(part);
    if (std::isalpha(part.empty() ? 0 : part.front()) != 0 && part != "id=" && !part.ends_with(".csv"))
      REQUIRE(!has_an_identifier(part));
  }
}

TEST_CASE("Figures have the digits that a reader can use") {
  CHECK(share(Estimate{0.24994, 0.24967, 0.25021}).precise() == "25.0% ± 0.1");
  CHECK(Quantity({15.094, 15.092, 15.096}, Quantity::Unit::number).precise() == "15.1 ± 0.1");
  CHECK(share_change(Estimate{0.0047, 0.004, 0.0054}).precise() == "+0.47 ± 0.07 percentage points");
  CHECK(share(0.486).rough(0.297) == "49%");
  CHECK(share(0.116).rough(0.056) == "11.6%");
  CHECK(share(0.9997).rough(0.5) == "99.97%");
  CHECK(share(1e-15).rough(0.1) == "0%");
  CHECK(share(-0.04).rough() == "-4.0%");
  CHECK(Quantity::of(-0.04, {.name = "edge", .kind = Measure::Kind::rate, .topic = Measure::Topic::skill})
            .rough() == "-4.0 percentage points");
  CHECK(Quantity(29.41).rough(30.08) == "29.4");
  CHECK(as_odds(0.34) == "about one game in three");
  CHECK(as_odds(0.019, false) == "one in fifty");
}

TEST_CASE("A run until decided stops once all is settled, at a count that a resumed run keeps") {
  const Scratch scratch;
  const std::string command = "run chef --until-decided --require ";
  const Output easy = run(command + "minutes<=20", scratch / "easy");
  CHECK(easy.status == 0);
  CHECK_THAT(easy.out, has_text("All was decided after "));
  CHECK(number_in(parse_csv(scratch.read("easy/summary.csv")).at(0), "games") < 1e6);

  const Output capped = run(command + "minutes<=20 --games 4096", scratch / "grown");
  CHECK_THAT(capped.out, has_text("still too close to call after 4,096 games"));
  REQUIRE(run(command + "minutes<=20 --resume", scratch / "grown").status == 0);
  CHECK(scratch.csv_files("grown") == scratch.csv_files("easy"));
  CHECK_THAT(run("compare chef --vary rules.row_size=4,6 --show minutes --until-decided").out,
             has_text("All was decided after 8,192 games"));
}

TEST_CASE("With no number of games, a run goes on past a million until it is precise or decided", "[slow]") {
  const Scratch scratch;
  REQUIRE(run("run chef --precision 0.0006", scratch / "precise").status == 0);
  const std::vector<Record> players = parse_csv(scratch.read("precise/players.csv"));
  REQUIRE(players.size() == 4);
  for (const Record& player : players) {
    CHECK(number_in(player, "games") > 1e6);
    CHECK(number_in(player, "win_rate_high") - number_in(player, "win_rate") <= 0.0006);
  }
  // The limit is 0.1 points above the true rate, which is 2.4 standard errors of a million games.
  REQUIRE(run("run chef --until-decided --require players.1.win_rate<=0.251", scratch / "decided").status ==
          0);
  CHECK(number_in(parse_csv(scratch.read("decided/summary.csv")).at(0), "games") > 1e6);
  for (const std::string folder : {"precise", "decided"}) {
    REQUIRE(run("run " + scratch / (folder + "/run.toml"), scratch / (folder + "-again")).status == 0);
    CHECK(scratch.csv_files(folder + "-again") == scratch.csv_files(folder));
  }
  const std::string capped = scratch.write("capped.toml", "game = 'chef'\ngames = 3000\nprecision = 0.0006");
  CHECK(parse_csv(run("run " + capped + " --format csv").out).at(0).at("games") == "3000");
}

TEST_CASE("A run until decided keeps its error rate over all the looks", "[slow]") {
  // The seats are shuffled, so a fair share is exactly this player's win rate, and any verdict is an error.
  constexpr int runs = 200;
  int errors = 0;
  for (int seed = 1; seed <= runs; ++seed) {
    const Output output =
        run("run chef --games 131072 --threads 1 --until-decided --require players.1.win_rate<=0.25 --seed " +
            std::to_string(seed));
    const bool is_decided = output.out.find("All was decided") != std::string::npos;
    if (!is_decided) {
      REQUIRE(output.status == 3);
      REQUIRE_THAT(output.out, has_text("still too close to call after 131,072 games"));
    }
    errors += static_cast<int>(is_decided);
  }
  CAPTURE(errors);
  CHECK(errors <= 0.05 * runs);  // The early looks leave the rate far below that.
}

}  // namespace popsim::test
