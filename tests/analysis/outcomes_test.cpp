// Answers under rules that change who can win: all together, no one, or only those who are still in.

#include <regex>

#include "analysis/studies/common/contrast.h"
#include "analysis/studies/common/goal.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

const std::string together_source = R"(cooperative = true
  says = "All win if their scores reach {goal}."
  local goal = option("goal", 62, { min = 0, max = 200, whole = true, help = "points" })
  function wins(game)
    local sum = 0
    for seat = 1, game.seats do sum = sum + game.scores[seat] end
    return sum >= goal
  end)";

/// One game in four has no winner, whatever was played.
const std::string void_source = "function at_end(game) if math.random(4) == 1 then game.finish({}) end end";

Trial played_under(const std::string& script, Strings settings = {}) {
  const Scratch scratch;
  settings.insert(settings.end(), {"games=4000", "house.own.script=" + scratch.write("own.lua", script)});
  return played("chef", settings);
}

Contrast contrast_between(const Trial& changed, const Trial& baseline) {
  return {changed, baseline, shared_measures(changed, baseline), {}, usual_confidence};
}

bool speaks_of_rivalry(const std::string& text) {
  return std::regex_search(
      text, std::regex(R"(\b(ties?|margin|fair|seats?|lopsided|comebacks|lead changes|in doubt|closer?:|)"
                       R"(wins most|winner|wins by player|Player \d.s win|Player \d wins|by player)\b)",
                       std::regex::icase));
}

}  // namespace

TEST_CASE("Cooperative: the table's win rate comes first in a contrast, and no figure of rivalry follows") {
  const Trial usual = played("chef", {"games=4000"});
  const Trial easy = played_under(together_source);
  const Trial hard = played_under(together_source, {"house.own.goal=66", "players.1.reaction_ms=900"});
  const double easy_rate = measured(easy, "table_win_rate").value;
  CHECK(easy_rate == measured(easy, "players.3.win_rate").value);
  CHECK(share_won_by_no_one(easy) == 0);

  const Difference alone = contrast_between(easy, usual).overview().front();
  CHECK((alone.value == easy_rate && std::isnan(alone.baseline_value)));
  const Difference dropped = contrast_between(usual, easy).overview().front();
  CHECK((dropped.baseline_value == easy_rate && std::isnan(dropped.value)));
  const Difference harder = contrast_between(hard, easy).overview().front();
  CHECK((harder.baseline_value == easy_rate && harder.verdict == Verdict::lower));
  for (const Contrast& contrast :
       {contrast_between(easy, usual), contrast_between(usual, easy), contrast_between(hard, easy)}) {
    for (const Difference& each : contrast.told(contrast.differences.size())) {
      CAPTURE(each.measure.name);
      CHECK_FALSE(
          std::regex_search(each.measure.name, std::regex("players|seat|tie|margin|lead|comeback|decided")));
    }
  }
}

TEST_CASE("Cooperative: every answer and its charts lead with the table, and are silent on rivalry") {
  const std::string command = GENERATE(
      "run", "run --vary house.all.goal=58,66", "compare", "compare --vary house.all.goal=58,66",
      "compare --vary house.all.on=true,false", "compare --vary players=3,4 --by players", "audit --sample 0",
      "audit --sample 0 --vary house.all.goal=58,66",
      "sweep --vary house.all.goal=58,66 --vary rules.row_size=4,5", "sweep --vary model.seconds.setup=0,60",
      "sweep --vary house.all.goal=58,66", "balance --vary house.all.goal=58..62 --goal table_win_rate=0.5",
      "balance --vary rules.row_size=4,5 --goal minutes=min");
  const Scratch scratch;
  const Output output =
      run(command + " chef --games 300 --rule " + scratch.write("all.lua", together_source), scratch / "out");
  CAPTURE(command, output.out, output.err);
  REQUIRE(output.status == 0);
  const std::string prose =
      std::regex_replace(output.out, std::regex("(The longest|The files are in).*"), "");
  CHECK(std::regex_search(split(prose, '\n').front(),
                          std::regex("he table( then)? w[io]ns? [0-9]|table's win rate")));
  CHECK_FALSE(speaks_of_rivalry(prose));
  CHECK_THAT(prose, !has_text("ses of all"));

  const std::string page = scratch.read("out/report.html");
  const std::size_t start = page.find("id=\"chart-data\"");
  const std::string charts = page.substr(start, page.find("</script>", start) - start);
  CHECK_THAT(charts, has_text("table's win rate") || has_text("table\\u0027s win rate"));
  // A variant without the rule still has its players' win rates.
  const bool has_rivals = scratch.read("out/summary.csv").find("house.all.on=false") != std::string::npos;
  CHECK((has_rivals || !speaks_of_rivalry(charts + output.out)));
  if (command.starts_with("balance"))
    CHECK_THAT(scratch.read("out/lid.html"), has_text("The table wins ") && !has_text("Player 1"));
}

TEST_CASE("Cooperative: balance finds the goal that the table reaches half of the time") {
  const Scratch scratch;
  const std::string flags = " chef --games 2k --format csv --vary house.all.goal=56..66 --rule " +
                            scratch.write("all.lua", together_source);
  const std::vector<Record> all = parse_csv(run("sweep" + flags).out);
  REQUIRE(all.size() == 11);
  const Record nearest = std::ranges::min(
      all, {}, [](const Record& row) { return std::abs(number_in(row, "table_win_rate") - 0.5); });
  CHECK(parse_csv(run("balance" + flags + " --goal table_win_rate=0.5").out).at(0).at("house.all.goal") ==
        nearest.at("house.all.goal"));
}

TEST_CASE("Cooperative: a question of who beats whom is refused, and a replay tells of the table") {
  const Scratch scratch;
  const std::string rule = " --rule " + scratch.write("all.lua", together_source);
  const std::string sheet = scratch.write("sheet.csv", "Ann,Bo,Cy\n20,21,18\n19,22,20\n23,17,21\n");
  for (const std::string& question :
       Strings{"tournament chef", "balance chef", "compare chef --skill", "run chef --require fair",
               "balance chef --vary rules.row_size=4,5 --goal fair", "fit chef --scores " + sheet}) {
    const Output output = run(question + rule);
    CAPTURE(question);
    CHECK(output.status == 2);
    CHECK_THAT(output.err, has_text("all win or lose together") && has_text("table_win_rate"));
  }
  CHECK_THAT(run("replay chef --set house.all.goal=0" + rule).out, has_text("shakes, the table wins."));
  CHECK_THAT(run("replay chef --set house.all.goal=200" + rule).out, has_text("shakes, the table loses."));
}

TEST_CASE("Games that no one wins are counted, and are neither ties, stalls nor unfair") {
  const Trial usual = played("chef", {"games=4000"});
  const Trial voided = played_under(void_source);
  const auto a_quarter = near(0.25, tolerated_errors * std::sqrt(0.25 * 0.75 / 4000));
  CHECK_THAT(share_won_by_no_one(voided), a_quarter);
  CHECK_THAT(share_won_by_no_one(played_under(void_source, {"players.1.team=red", "players.2.team=red"})),
             a_quarter);
  CHECK(share_won_by_no_one(
            played_under("function at_end(game) game.add_points(1, 1) end", {"rules.max_shakes=12"})) == 0);
  CHECK(measured(voided, "unfinished_rate").value == 0);
  CHECK(measured(voided, "tie_rate").value < measured(usual, "tie_rate").value);
  CHECK(judge(Goal::parse("fair", {}), voided) == Judgment::met);
  for (const Difference& each : contrast_between(voided, usual).news()) {
    CAPTURE(each.measure.name);
    CHECK_FALSE(std::regex_search(each.measure.name, std::regex("win_rate|margin|tie|comeback|decided")));
  }

  const Scratch scratch;
  for (const std::string command :
       {"run", "compare", "audit --sample 0", "sweep --vary house.void.on=false,true"}) {
    const std::string out =
        run(command + " chef --games 2k --rule " + scratch.write("void.lua", void_source)).out;
    CHECK_THAT(split(out, '\n').front(), has_text("% of games") && has_text("no one wins"));
    CHECK_THAT(out, !has_text("stall") && !has_text("than a fair share") && !has_text("margin") &&
                        !has_text("new winner") && !has_text("win rate is") && !has_text("ies fall") &&
                        !has_text("in doubt"));
  }
}

TEST_CASE("If the best score wins although a rule refused everyone, the answer says how often") {
  const std::string script = "function wins(game, seat) return game.scores[seat] >= 20 end";
  const Scratch scratch;
  const std::string flags = " chef --games 500 --rule " + scratch.write("twenty.lua", script);
  REQUIRE(run("run" + flags + " --log-games", scratch / "out").status == 0);
  std::set<std::string> reached;
  for (const Record& row : parse_csv(scratch.read("out/games.csv"))) {
    if (number_in(row, "score") >= 20) reached.insert(row.at("game"));
  }
  const std::string how_often =
      "In " + std::to_string(std::lround(100 - static_cast<double>(reached.size()) / 5)) + "% of games";
  for (const std::string command : {"run", "compare", "audit --sample 0"}) {
    CHECK_THAT(split(run(command + flags).out, '\n').front(),
               has_text(how_often) && has_text("game.knock_out") && has_text("game.finish"));
  }
  CHECK_THAT(
      run("run chef --games 50 --rule " + scratch.write("best.lua", replaced(script, "20", "-99"))).out,
      has_text("A game takes") && !has_text("game.finish"));
}

TEST_CASE("A player who is out counts in no margin, lead or comeback, whatever their score") {
  const auto out_with = [](const std::string& points) {
    return played_under("function at_start(game) game.add_points(2, " + points + ") game.knock_out(2) end");
  };
  const Trial far_ahead = out_with("100");
  const Trial far_behind = out_with("-100");
  const Trial three = played("chef", {"games=4000", "players=3"});
  CHECK(measured(far_ahead, "seats.2.win_rate").value == 0);
  for (const char* metric : {"margin", "lead_changes", "comeback_rate", "decided_at", "tie_rate"}) {
    CAPTURE(metric);
    const Estimate found = measured(far_ahead, metric);
    CHECK(found.value == measured(far_behind, metric).value);
    CHECK_THAT(found.value,
               near(measured(three, metric).value, tolerated_errors * std::sqrt(2) * error_of(found)));
  }
}

TEST_CASE("Games that are won by outlasting the rest are not called close") {
  const Trial last_one_in =
      played_under("function at_end(game) for seat = 2, game.seats do game.knock_out(seat) end end");
  CHECK(measured(last_one_in, "seats.1.win_rate").value == 1);
  const Trial usual = played("chef", {"games=4000"});
  const Contrast contrast = contrast_between(last_one_in, usual);
  CHECK(contrast.is_misleading(*contrast.find("margin")));
  CHECK(contrast.find(relative_margin().name) == nullptr);
}

}  // namespace popsim::test
