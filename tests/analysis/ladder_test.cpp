// The ladder: how it moves, its file, what balance puts on it, and how it does for families that differ from
// the guess.

#include "analysis/experiment/ladder.h"

#include <fmt/core.h>

#include <regex>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/balance/forecast.h"
#include "analysis/studies/balance/rungs.h"
#include "analysis/studies/balance/season_model.h"
#include "analysis/studies/common/lineup.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

constexpr const char* ladder_family =
    "game = 'chef'\nplayers = [{name = 'Ann'}, {name = 'Bo'}, {name = 'Zoe', age = 7}]";

std::string head_starts(int last, const std::string& start = "Ann = 0\nBo = 0\nZoe = 12", int step = 5) {
  std::string text = fmt::format("format = 1\nstep = {}\n[start]\n{}\n", step, start);
  for (int rung = 0; rung <= last; ++rung) text += fmt::format("[[rungs]]\nhandicap = {}\n", rung);
  return text;
}

Ladder ladder_in(const std::string& path, Variant variant) {
  Strings warnings;
  return Ladder::load(path, variant, warnings);
}

/// The rungs after these games, as "0 0 12".
std::string rungs_after(const Strings& games, const Strings& more = {},
                        const std::string& ladder = head_starts(14)) {
  const Scratch scratch;
  Strings words = {"ladder",   scratch.write("family.toml", ladder_family),
                   "--ladder", scratch.write("ladder.toml", ladder),
                   "--format", "csv"};
  for (const std::string& game : games) words.insert(words.end(), {"--played", game});
  words.insert(words.end(), more.begin(), more.end());
  const Output output = popsim(words);
  if (output.status != 0) return output.err;
  Strings rungs;
  for (const Record& row : parse_csv(output.out)) rungs.push_back(row.at("rung"));
  return join(rungs, " ");
}

/// Each player's share of the wins in seasons whose every game the engine plays. `outright` gets each
/// season's wins.
std::vector<double> real_shares(const Variant& truth, const Ladder& ladder, int seasons,
                                std::vector<ByPlayer<int>>* outright = nullptr) {
  const RunSettings& run = truth.run_settings();
  std::map<std::array<int, max_players>, std::vector<SetOf<Player>>> unused_games;
  std::uint64_t first = 0;
  std::vector<double> shares(run.players.size());
  for (int season = 0; season < seasons; ++season) {
    RungByPlayer positions = ladder.start;
    ByPlayer<int> wins{};
    for (int game = 0; game < Ladder::season; ++game) {
      std::vector<SetOf<Player>>& unused = unused_games[positions.items];
      if (unused.empty()) {
        WorkDone work;
        play_here(ladder.at(positions, truth), {first, first + block_size}, Simd::allowed, work,
                  [&](const Outcomes& outcomes) {
                    for (int row = 0; row < outcomes.size(); ++row)
                      unused.push_back(winners_in(outcomes, row, everyone_in(run)));
                  });
        first += block_size;
      }
      const SetOf<Player> winners = unused.back();
      unused.pop_back();
      const int sides = one_of_each_team(winners, run).size();
      for (const Player player : winners) {
        shares[index(player)] += 1.0 / sides / Ladder::season / seasons;
        wins[player] += static_cast<int>(sides == 1);
      }
      ladder.move_after(positions, everyone_in(run), winners, run);
    }
    if (outright != nullptr) outright->push_back(wins);
  }
  return shares;
}

double gap_of(const std::vector<double>& shares, int sides) {
  double gap = 0;
  for (const double share : shares) gap = std::max(gap, std::abs(share - 1.0 / sides));
  return gap;
}

/// A season's share varies by no more than it would with no ladder to steady it.
double error_of_shares(int seasons) { return std::sqrt(0.25 / Ladder::season / seasons); }

std::string family_of(const Scratch& scratch, const std::string& game, const std::string& players) {
  REQUIRE(popsim({"init", game, scratch / "family.toml", "--players", players}).status == 0);
  return scratch / "family.toml";
}

Rungs offered_rungs(const std::string& game, const Strings& settings, double winning_score,
                    const Value::List& asked = {}) {
  const Variant variant = variant_of(game, settings);
  return rungs_for(variant, offered_handicaps(variant, asked), winning_score);
}

}  // namespace

TEST_CASE("Ladder: the winner moves toward rung 0, and the others by what is left of the step") {
  CHECK(rungs_after({}) == "0 0 12");
  CHECK(rungs_after({"Ann,Bo,Zoe=Zoe"}) == "0 0 7");
  CHECK(rungs_after({"1,2,3=3", "1,2,3=3", "1,2,3=3"}) == "3 3 0");
  CHECK(rungs_after({"Ann,Bo,Zoe=Ann"}) == "0 5 14");  // The ladder ends at 14.
  CHECK(rungs_after({"Ann,Bo=Ann"}) == "0 5 12");
  CHECK(rungs_after({"Ann,Bo,Zoe=tie", "Ann,Bo,Zoe=Ann,Zoe"}) == "0 0 12");

  const Strings team = {"--set", "players.Bo.team=x", "--set", "players.Zoe.team=x"};
  const std::string shared = head_starts(14, "Ann = 0\nZoe = 7");
  CHECK(rungs_after({"Ann,Bo,Zoe=Bo"}, team, shared) == "0 2 2");
  CHECK(rungs_after({"Ann,Zoe=Ann"}, team, shared) == "0 12 12");
  CHECK(rungs_after({"Ann,Zoe,Kit=Kit"}, {"--join", "Kit:6", "--join", "Cy"}) == "0 0 12 7 0");
}

TEST_CASE("Ladder: head starts that are two points apart are told in points, and not in rungs") {
  const Scratch scratch;
  std::string ladder = head_starts(-1, "Zoe = 6");
  for (int rung = 0; rung <= 10; ++rung) ladder += fmt::format("[[rungs]]\nhandicap = {}\n", 2 * rung);
  const Output output = popsim({"ladder", scratch.write("family.toml", ladder_family), "--ladder",
                                scratch.write("ladder.toml", ladder), "--played", "1,2,3=3"});
  CHECK_THAT(output.out, has_text("Zoe starts with 2 points") && has_text("head start drops by 10") &&
                             has_text("had 4, everyone else gains 6") && has_text("goes above 20"));
}

TEST_CASE("Ladder: a bad file or game is refused with its place and the way out") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {rungs_after({"Ann,Bo=Zoe"}), "not among those who played"},
      {rungs_after({"Ann=Ann"}), "needs two sides"},
      {rungs_after({"Ann,Bo"}), "as in Ann,Bo,Zoe=Zoe"},
      {rungs_after({}, {}, replaced(head_starts(14), "format = 1", "format = 2")),
       "ladder.toml:1: this release reads"},
      {rungs_after({}, {}, head_starts(9)), "ladder.toml:6: Zoe's rung"},
      {rungs_after({}, {}, head_starts(14, "Zed = 1")), "there is no player Zed"},
      {rungs_after({}, {}, head_starts(14, "Ann = 0", 0)), "ladder.toml:2: step"},
      {rungs_after({}, {}, head_starts(14) + "handycap = 1"), "did you mean handicap?"},
      {rungs_after({}, {}, ladder_family), "a ladder needs format"},
      {rungs_after({}, {"--set", "players.Bo.team=x", "--set", "players.Zoe.team=x"}),
       "a team moves together"},
      {rungs_after({}, {"--set", "rules.target_score=14"}), "rung 14 doesn't fit this experiment"},
      {run("balance chef --handicaps rowsize").err, "did you mean row_size?"},
      {run("balance chef --handicaps row_size --goal fair --vary rules.dice=5,6").err, "with nothing varied"},
      {run("balance chef --bedtime late").err, "give the minutes"}};
  for (const auto& [message, wanted] : cases) CHECK_THAT(message, has_text(wanted));
}

TEST_CASE("Ladder: the sheet that it writes gives the same games back, and its record repeats") {
  const Scratch scratch;
  const std::string command =
      fmt::format("ladder {} --ladder {}", scratch.write("family.toml", ladder_family),
                  scratch.write("ladder.toml", head_starts(30)));
  const Output first =
      run(command + " --played 1,2,3=3 --played 1,3=1 --played 1,2,3=tie --played 2,3=2", scratch / "one");
  CHECK(first.out.starts_with("In game 5: Zoe starts with 17 points. Ann and Bo each start with 0 points."));
  REQUIRE(run(command + " --scores " + scratch / "one/sheet.csv", scratch / "two").status == 0);
  REQUIRE(run("ladder " + scratch / "two/run.toml", scratch / "three").status == 0);
  CHECK(scratch.csv_files("two") == scratch.csv_files("one"));
  CHECK(scratch.csv_files("three") == scratch.csv_files("one"));
  // A family that moved otherwise than the ladder says goes on from where it is.
  CHECK(rungs_after(
            {}, {"--scores", scratch.write("own.csv", "Ann head start,Zoe head start,Winner\n0,9,Zoe\n")}) ==
        "0 0 4");
}

TEST_CASE(
    "Ladder: no rung waits, starts below zero, wins by itself or pulls two ways, unless that is asked for") {
  const auto text_of = [](const Rungs& rungs) {
    return to_toml(Value::List(rungs.all.begin(), rungs.all.end()));
  };
  const Rungs chef = offered_rungs("chef", {}, 20);
  CHECK((chef.level == 0 && chef.all.size() == 20 && chef.all.back() == Value::Map{{"handicap", 19}}));
  CHECK(offered_rungs("chef", {"rules.target_score=8"}, 20).all.size() == 8);
  CHECK(offered_rungs("chef", {}, 500).all.size() <= 61);

  const Rungs popcorn = offered_rungs("popcorn", {}, 3);
  CHECK(popcorn.all.back() == Value::Map{{"extra_tiles", -3}, {"handicap", 2}});
  for (const Value::Map& rung : popcorn.all)
    CHECK((rung.at("handicap") == Value(0) || rung.at("extra_tiles") == Value(-3)));
  // Eight players need all the tiles in the box.
  CHECK(offered_rungs("popcorn", {"players=8"}, 3).level == 0);

  CHECK_THAT(text_of(popcorn), !has_text("delay_ms"));
  CHECK_THAT(text_of(offered_rungs("popcorn", {}, 3, {"delay_ms"})),
             has_text("delay_ms = 500") && !has_text("tiles"));
  CHECK_THAT(text_of(offered_rungs("poker", {}, 60)),
             has_text("answer_seconds = 60") && !has_text("handicap"));
  CHECK_THAT(text_of(offered_rungs("poker", {}, 60, {"handicap, names_topics"})),
             has_text("handicap = 59, names_topics = true"));
}

TEST_CASE("Ladder: the model of a table recovers its chances, and plays seasons as exact arithmetic does") {
  // Log-odds of 0.6 a rung against a lead of 1.2, where the worth of a rung says 0.5.
  const auto chance = [](const RungByPlayer& at) {
    return 1 / (1 + std::exp(1.2 - 0.6 * (at[Player{1}] - at[Player{0}])));
  };
  const std::vector<double> worth = {0, 0.5, 1, 1.5, 2, 2.5};
  std::vector<Probe> probes;
  for (const RungByPlayer& at : {RungByPlayer{{0, 0}}, {{0, 2}}, {{0, 4}}, {{2, 0}}})
    probes.push_back({.positions = at, .wins = {{1e4 * (1 - chance(at)), 1e4 * chance(at)}}, .games = 1e4});
  const TableModel model(SetOf<Player>::first(2), probes, worth);
  CHECK_THAT(model.weight(Player{1}, 5) / model.weight(Player{0}, 0), near(std::exp(1.8), 0.1));

  const Ladder ladder{std::vector<Value::Map>(worth.size()), 2, {}};
  std::map<std::array<int, max_players>, double> chances = {{{}, 1}};
  double exact = 0;
  for (int game = 0; game < Ladder::season; ++game) {
    for (const auto& [at, so_far] : std::exchange(chances, {})) {
      exact += so_far * chance({at}) / Ladder::season;
      for (const int winner : {0, 1}) {
        RungByPlayer next{at};
        ladder.move(next, SetOf<Player>(1U << winner), SetOf<Player>(2U >> winner));
        chances[next.items] += so_far * (winner == 1 ? chance({at}) : 1 - chance({at}));
      }
    }
  }
  CHECK_THAT(play_seasons(model, ladder, 0, 4000, 1).shares[Player{1}],
             near(exact, tolerated_errors * error_of_shares(4000)));
}

TEST_CASE("Ladder: it evens families that play otherwise than their ages say", "[slow]") {
  struct Family {
    std::string players;
    Strings truth;
  };
  struct Case {
    std::string game;
    double most_gap;
    std::vector<Family> families;
  };
  const auto [game, most_gap, families] = GENERATE(
      Case{"chef",
           0.11,
           {{"Ann,Bo,Zoe:7", {"Ann.reaction_ms=640", "Zoe.reaction_ms=700", "Zoe.miss_rate=0.08"}},
            {"Gran:80,Ann,Zoe:10", {"Gran.reaction_ms=900", "Gran.miss_rate=0.12", "Ann.reaction_ms=450"}},
            {"Ann+Kit:5,Bo+Zoe:9", {"Bo.reaction_ms=430", "Kit.miss_rate=0.5"}},
            {"Bo,Zoe:6", {"Zoe.reaction_ms=1250", "Zoe.miss_rate=0.35"}}}},
      Case{"popcorn",
           0.13,
           {{"Ann,Bo,Zoe:10", {"Ann.skill=0.6", "Bo.skill=-0.3", "Zoe.skill=-2"}},
            {"Gran:78,Ann:film_buff,Zoe:13", {"Gran.skill=0.2", "Ann.skill=0.7", "Zoe.skill=-1"}}}},
      Case{"poker",
           0.13,
           {{"Ann,Zoe:10", {"Zoe.skill=-2"}}, {"Ann,Zoe:12", {"Ann.skill=-0.4", "Zoe.skill=-0.3"}}}});
  constexpr int seasons = 200;
  double gaps = 0;
  for (const auto& [players, truth] : families) {
    const Scratch scratch;
    const Output output =
        run("balance " + family_of(scratch, game, players) + " --games 40k", scratch / "out");
    CAPTURE(output.out);
    REQUIRE(output.status == 0);
    Strings settings;
    for (const std::string& trait : truth) settings.push_back("players." + trait);
    const Variant real = variant_of(scratch / "out/best.toml", settings);
    const Ladder ladder = ladder_in(scratch / "out/ladder.toml", real);
    CHECK(std::ranges::min(std::span(ladder.start.items).first(real.run_settings().players.size())) == 0);
    gaps += gap_of(real_shares(real, ladder, seasons), real.run_settings().team_count());
  }
  CHECK(gaps / static_cast<double>(families.size()) <= most_gap);
}

TEST_CASE("Ladder: its forecast is that of real seasons, where the players are not in doubt", "[slow]") {
  const Scratch scratch;
  // Draws that are all alike, of a child whom the experiment takes for far better than she is.
  scratch.write("cloud.toml",
                "format = 1\nfits = true\nkeys = ['players.Zoe.miss_rate']\ncenter = [0.1]\ntables = [" +
                    join(Strings(40, "[0.55]"), ",") + "]");
  const std::string family =
      scratch.write("family.toml", "cloud = 'cloud.toml'\n" +
                                       replaced(ladder_family, "age = 7", "age = 7, miss_rate = 0.1"));
  REQUIRE(run("balance " + family + " --games 40k", scratch / "out").status != 2);
  const Variant real = variant_of(family, {"players.Zoe.miss_rate=0.55"});
  const Record zoe = row_with(parse_csv(scratch.read("out/season.csv")), {{"name", "Zoe"}});
  constexpr int seasons = 1500;
  std::vector<ByPlayer<int>> wins;
  CHECK_THAT(number_in(zoe, "win_rate"),
             near(real_shares(real, ladder_in(scratch / "out/ladder.toml", real), seasons, &wins)[2],
                  tolerated_errors * error_of_shares(seasons)));
  const auto held = std::ranges::count_if(wins, [&](const ByPlayer<int>& season) {
    return number_in(zoe, "fewest_wins") <= season[Player{2}] &&
           season[Player{2}] <= number_in(zoe, "most_wins");
  });
  CHECK(static_cast<double>(held) / seasons >= 0.9 - tolerated_errors * std::sqrt(0.9 * 0.1 / seasons));
  CHECK(number_in(zoe, "most_wins") - number_in(zoe, "fewest_wins") <= 4);
  CHECK(parse_csv(scratch.read("out/goals.csv")).at(0).at("variant") == "ladder");
}

TEST_CASE("Ladder: tables that are uneven in opposite ways don't add up to an even one") {
  TestedSeasons seasons;
  for (int table = 0; table < 20; ++table) {
    const double first = table % 2 == 0 ? 0.2 : 0.8;
    seasons.on_the_ladder.push_back({.shares = {{first, 1 - first}}, .gap = 0.3});
  }
  const Variant pair = variant_of("chef", {"players=2"});
  const SeasonForecast season =
      forecast_from(seasons, std::array{SetOf<Player>::first(2)}, pair.run_settings());
  CHECK_THAT(season.players[0].share.value, near(0.5, 1e-9));
  CHECK(season.judgment() == Judgment::failed);
}

TEST_CASE("Ladder: a lid, played as it is printed, is the ladder that was simulated", "[slow]") {
  const Scratch scratch;
  const std::string bedtime = GENERATE("", " --bedtime 25");
  const std::string family = family_of(scratch, "popcorn", "Mum,Uncle:film_buff,Max:12");
  REQUIRE(run("balance " + family + " --games 8000" + bedtime, scratch / "out").status == 0);
  const Variant best = variant_of(scratch / "out/best.toml");
  const Ladder ladder = ladder_in(scratch / "out/ladder.toml", best);
  const std::string page = scratch.read("out/lid.html");
  const auto number_after = [&](const std::string& text, const std::string& pattern) {
    std::smatch found;
    return std::regex_search(text, found, std::regex(pattern)) ? std::stoi(found[1]) : 0;
  };
  CHECK(number_after(page, "the winner moves (\\d)") == ladder.step);
  CHECK(number_after(page, "goes past rung (\\d)") == ladder.last_rung());
  CHECK(number_after(page, "Max, on rung (\\d)") == ladder.start[Player{2}]);
  const ResolvedSettings rules = best.resolved_settings();
  const auto rule = [&](const char* name) {
    return static_cast<int>(rules.find(keys::of_rule({name}))->value.number());
  };
  const int rounds = number_after(page, "The first to win (\\d) round");
  CHECK(rounds == rule("win_tiles") - rule("start_tiles") + 1);
  for (int number = 0; const Value::Map& rung : ladder.rungs) {
    const std::size_t start = page.find(fmt::format("Rung {}<", number++));
    const std::string line = page.substr(start, page.find('\n', start) - start);
    CAPTURE(line);
    const int head_start = number_after(line, "start with (\\d)");
    CHECK(Value(head_start) == rung.at("handicap"));
    const auto dealt = [&](int won) {
      return std::max(1, rule("start_tiles") + won + static_cast<int>(rung.at("extra_tiles").number()));
    };
    CHECK(number_after(line, "ake (\\d+) tile") == dealt(0));
    CHECK(number_after(line, "(\\d+)(?: tiles?)?(?: and .*)?\\.</li>") == dealt(rounds - head_start - 1));
  }
  CHECK_THAT(page, !has_text("tiles in the first round"));
  if (!bedtime.empty())
    CHECK(measured(played(scratch / "out/best.toml", {"seed=77", "games=10k"}), "minutes.p90").value <= 25);
}

TEST_CASE("Ladder: a bedtime holds with the fixed handicaps too, and not by games that mostly end in ties",
          "[slow]") {
  const Scratch scratch;
  const std::string family = family_of(scratch, "popcorn", "Me,Sam,Lily:6,Gran:79");
  REQUIRE(run("balance " + family + " --bedtime 20", scratch / "out").status == 0);
  const Trial fixed = played(scratch / "out/best.toml", {"seed=77", "games=10k"});
  CHECK(measured(fixed, "minutes.p90").value <= 20);
  CHECK(measured(fixed, "tie_rate").value < 0.25);
}

TEST_CASE("Ladder: the threads change no byte of it, and run.toml repeats it", "[slow]") {
  const Scratch scratch;
  const std::string command = "balance " + family_of(scratch, "chef", "Ann+Kit:5,Bo,Zoe:9") +
                              " --games 2000 --handicaps row_size,handicap --threads ";
  REQUIRE(run(command + "1", scratch / "one").status != 2);
  REQUIRE(run("balance --threads 2 " + scratch / "one/run.toml", scratch / "two").status != 2);
  CHECK(scratch.csv_files("one") == scratch.csv_files("two"));
  CHECK(scratch.read("one/lid.html") == scratch.read("two/lid.html"));
  const Ladder ladder = ladder_in(scratch / "one/ladder.toml", variant_of(scratch / "family.toml"));
  CHECK(ladder.rungs.front().contains("row_size"));
}

}  // namespace popsim::test
