// Whether a verdict rests on the habit of a rule's script. Each rule here has a gain that is known.

#include "analysis/studies/common/choices.h"

#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Whoever takes the gift alone is sure to win.
std::string gift_rule(const std::string& habit) {
  return R"(choice("gift", { "refuse", "take" }, function(game, seat, answer)
      if answer == "take" then game.add_points(seat, 100) end
    end)
    function at_start(game)
      for seat = 1, game.seats do if game.binds(seat) then game.offer("gift", seat, ")" +
         habit + R"(") end end
    end)";
}

/// The sole highest bidder pays the bid, and gets 6 points. The habit is to bid 1, so a bid of 2 gains 4.
constexpr const char* auction_rule = R"(
  sealed_choice("bid", "number", function(game, bids)
    local best = math.max(table.unpack(bids))
    local winners = {}
    for seat, bid in ipairs(bids) do if bid == best then winners[#winners + 1] = seat end end
    if #winners == 1 then game.add_points(winners[1], 6 - best) end
  end)
  function at_start(game) for seat = 1, game.seats do game.offer("bid", seat, 1, 0, 9) end end)";

/// Calling the coin of the player on the left wins 100 points. `kind` declares the coins.
std::string coin_rule_with(const std::string& kind) {
  return kind + R"(
    choice("call", { "1", "2" }, function(game, seat, answer)
      if tonumber(answer) == game.get("coin", game.left_of(seat)) then game.add_points(seat, 100) end
    end)
    function at_start(game)
      for seat = 1, game.seats do game.set("coin", math.random(2), seat) end
      for seat = 1, game.seats do game.offer("call", seat, "1") end
    end)";
}

/// All win if anyone helps, and else a third of the time.
constexpr const char* rescue_rule = R"(
  cooperative = true
  memory("helped")
  choice("help", { "no", "yes" }, function(game, seat, answer)
    if answer == "yes" then game.set("helped", 1) end
  end)
  function at_start(game) for seat = 1, game.seats do game.offer("help", seat, "no") end end
  function at_end(game) game.finish((game.get("helped") == 1 or math.random(3) == 1) and game.still_in or {}) end)";

struct Weighed {
  explicit Weighed(const std::string& script, Strings settings = {"games=4000"}, int threads = 2)
      : trial(played("chef", with_rule(std::move(settings), script))) {
    Runner runner({.threads = threads});
    found = find_choice_gain(trial, SetOf<Player>::first(trial.run_settings().player_count()),
                             ChoicePractice(trial).games, runner)
                .value_or(ChoiceGain{});
  }

  Strings with_rule(Strings settings, const std::string& script) const {
    settings.push_back("house.mine.script=" + scratch.write("mine.lua", script));
    return settings;
  }

  Scratch scratch;
  Trial trial;
  ChoiceGain found;
};

auto near_estimate(const Estimate& estimate) {
  return near(estimate.value, tolerated_errors * error_of(estimate));
}

}  // namespace

TEST_CASE("choices: a bad habit is found, for the players whom the rule binds, on any threads") {
  const Estimate gain = Weighed(gift_rule("refuse")).found.tryout.gain;
  CHECK_THAT(0.75, near_estimate(gain));
  CHECK(Weighed(gift_rule("refuse"), {"games=4000"}, 1).found.tryout.gain.value == gain.value);
  CHECK_THAT(
      0.75,
      near_estimate(Weighed(gift_rule("refuse"), {"games=4000", "house.mine.players=3"}).found.tryout.gain));
}

TEST_CASE("choices: no gain is claimed over the best habit, or where a choice only stirs the luck") {
  const ChoiceGain best = Weighed(gift_rule("take")).found;
  CHECK(best.games == 8000);
  CHECK(best.tryout.gain.value == 0);
  const std::string idle = R"(choice("toss", { "no", "yes" }, function(game, seat, answer)
      if answer == "yes" then game.add_points(math.random(game.seats), 100) end
    end)
    function at_start(game) for seat = 1, game.seats do game.offer("toss", seat, "no") end end)";
  for (int seed = 1; seed <= 20; ++seed) {
    const ChoiceGain found = Weighed(idle, {"games=500", "seed=" + std::to_string(seed)}).found;
    CHECK(found.games == 1000);
    CHECK(!found.is_shown());
  }
}

TEST_CASE("choices: open memory is used, and a secret is not seen through") {
  const Strings duel = {"games=4000", "players=2"};
  // Always right, against one who is right half the time.
  CHECK_THAT(0.25, near_estimate(Weighed(coin_rule_with(R"(memory("coin"))"), duel).found.tryout.gain));
  const std::string secret = coin_rule_with(R"(secret("coin", 1, 2))");
  CHECK_THAT(0, near_estimate(Weighed(secret, duel).found.tryout.gain));

  const Scratch scratch;
  const std::string line =
      " chef --players 2 --games 4000 --format csv --rule " + scratch.write("coin.lua", secret);
  const Record match = parse_csv(run("learn" + line).out).front();
  CHECK(number_in(match, "gain") < tolerated_errors * std::sqrt(0.25 / number_in(match, "games")));
  const Record advice = row_with(parse_csv(run("advise" + line).out), {{"decision", "call"}});
  CHECK(advice.at("verdict") != "matters");
}

TEST_CASE("choices: in a sealed auction the best bid is found, and skill is credited with it", "[slow]") {
  const Estimate best =
      measured(played("chef", {"games=100k", "players.1.handicap=4"}), "players.1.win_rate");
  const auto near_best = [&](double games) {
    return near(best.value, tolerated_errors * std::hypot(error_of(best), std::sqrt(0.5 / games)));
  };
  CHECK_THAT(Weighed(auction_rule, {"games=20k"}).found.tryout.win_rate.value, near_best(10'000));

  const Scratch scratch;
  const std::string line = " chef --games 20k --rule " + scratch.write("auction.lua", auction_rule);
  CHECK_THAT(run("compare" + line + " --skill", scratch / "out").out, has_text("Skill counts for more"));
  const Record edge = row_with(parse_csv(scratch.read("out/differences.csv")), {{"metric", "skill_edge"}});
  CHECK_THAT(0.25 + number_in(edge, "difference"), near_best(10'000));
  CHECK_THAT(run("advise" + line).out,
             has_text(" 1. The auction rule lets you choose (bid): go one above the habit"));
}

TEST_CASE("compare opens with a large gain over a habit, and its command for adapted players works",
          "[slow]") {
  const Scratch scratch;
  const std::string file = scratch.write("duel.toml", "game = 'chef'\nplayers = 2\ngames = 2000\n");
  const std::string line = "compare " + file + " --until-decided --games 3000 --rule ";
  const std::string out = run(line + scratch.write("gift.lua", gift_rule("refuse"))).out;
  CHECK(out.starts_with("One player who learns the choices of the \"gift\" rule wins "));
  const std::size_t start = out.find(" compare ", out.find("who have adapted")) + 1;
  const Output adapted = run(out.substr(start, out.find('\n', start) - start), scratch / "adapted");
  REQUIRE(adapted.status == 0);
  CHECK_THAT(adapted.out, !has_text("habit"));
  const Record score =
      row_with(parse_csv(scratch.read("adapted/differences.csv")), {{"metric", "players.1.score_mean"}});
  CHECK_THAT(number_in(score, "difference"), near(100, 1));

  CHECK_THAT(run(line + scratch.write("gift.lua", gift_rule("take"))).out,
             has_text("A better answer may exist") && !has_text("rest on a habit"));
}

TEST_CASE("compare still answers if a script fails only at another answer than its habit, and says so") {
  const Scratch scratch;
  const std::string script =
      replaced(gift_rule("refuse"), "game.add_points(seat, 100)", "error('unwritten')");
  const Output output = run("compare chef --games 200 --rule " + scratch.write("gift.lua", script));
  CHECK(output.status == 0);
  CHECK_THAT(output.out, has_text("could not be tried") && has_text("unwritten"));
}

TEST_CASE("learn credits a rule only with what the same learning doesn't gain without it", "[slow]") {
  const Scratch scratch;
  const Output gift =
      run("learn chef --games 8k --rule " + scratch.write("gift.lua", gift_rule("refuse")), scratch / "out");
  CHECK_THAT(gift.out, has_text(R"(The "gift" rule itself opens up 7)"));
  const Record control = parse_csv(scratch.read("out/learning.csv")).back();
  const Record plain = parse_csv(run("learn chef --games 8k --format csv").out).front();
  CHECK(control.at("variant") == "house.gift.on=false");
  CHECK(control.at("win_rate") == plain.at("win_rate"));

  const std::string idle = scratch.write("idle.lua", "function at_start(game) end");
  CHECK_THAT(run("learn popcorn --players 2 --games 3k --rule " + idle).out,
             has_text("A learned player wins") && has_text("was not shown to open up anything"));
}

TEST_CASE("In a cooperative game, gains are in the table's win rate") {
  CHECK_THAT(2.0 / 3, near_estimate(Weighed(rescue_rule).found.tryout.gain));

  const Scratch scratch;
  const std::string line = " chef --games 4000 --rule " + scratch.write("rescue.lua", rescue_rule);
  const auto near_two_thirds = near(2.0 / 3, tolerated_errors * std::sqrt(2.0 / 9 / 500));
  CHECK_THAT(run("learn" + line, scratch / "learn").out, has_text("A table of learned players wins 100%"));
  CHECK_THAT(number_in(parse_csv(scratch.read("learn/learning.csv")).front(), "gain"), near_two_thirds);
  REQUIRE(run("advise" + line, scratch / "advise").status == 0);
  CHECK_THAT(number_in(parse_csv(scratch.read("advise/crib_sheet.csv")).front(), "gain"), near_two_thirds);
}

}  // namespace popsim::test
