// What rule scripts can do and are refused, whatever the game. Chef serves as the example.

#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <set>

#include "sim/base/files.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"
#include "sim/play/agent.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Variant under(const std::string& script, Strings settings = {}, const std::string& game = "chef") {
  const Scratch scratch;
  settings.push_back("house.mine.script=" + scratch.write("mine.lua", script));
  return variant_of(game, settings);
}

/// Each game's figures, by name.
using Figures = std::map<std::string, std::vector<int>>;

Figures figures_of(const Variant& variant, int blocks = 2) {
  const RunSettings& run = variant.run_settings();
  const auto engine = variant.setup->engine(Simd::allowed);
  const auto worker = engine->worker();
  Figures figures;
  const auto add = [&](const std::string& name, const Column& column) {
    figures[name].insert(figures[name].end(), column.begin(), column.end());
  };
  for (std::uint64_t block = 0; block < static_cast<unsigned>(blocks); ++block) {
    Outcomes outcomes;
    outcomes.games = {block * block_size, (block + 1) * block_size};
    worker->play(outcomes);
    add("finished", outcomes.finished);
    add("length", outcomes.length);
    add("seconds", outcomes.seconds);
    add("winners", outcomes.winners);
    add("margin", outcomes.margin);
    add("lead_changes", outcomes.lead_changes);
    add("comeback", outcomes.comeback);
    add("decided_at", outcomes.decided_at);
    for (const Seat seat : First<Seat>(run.player_count()))
      add("score " + std::to_string(index(seat) + 1), outcomes.score[seat]);
    for (std::size_t at = 0; at < run.metrics.size(); ++at) add(run.metrics[at].name, outcomes.own[at]);
  }
  return figures;
}

Figures games_of(const Variant& variant) {
  Figures figures = figures_of(variant);
  std::erase_if(figures, [](const auto& column) {
    return column.first.starts_with("house.") || column.first == fallback_metric;
  });
  return figures;
}

bool all_are(const std::vector<int>& figures, int value) {
  return !figures.empty() && std::ranges::count(figures, value) == std::ssize(figures);
}

double mean_of(const std::vector<int>& figures) {
  double sum = 0;
  for (const int figure : figures) sum += figure;
  return sum / static_cast<double>(figures.size());
}

/// The fault that stops the first games, as the runner gets it.
std::string failure_of(const std::string& script, const Strings& settings = {},
                       const std::string& game = "chef") {
  try {
    figures_of(under(script, settings, game), 1);
  } catch (const GameFailed& failure) {
    return failure.what();
  }
  return "no failure";
}

std::string refusal_of(const std::string& script, const Strings& settings = {}) {
  try {
    under(script, settings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no refusal";
}

/// Player 1 is offered 50 points at the start, and by habit leaves them.
const std::string free_points = R"(
  memory("offers")
  choice("gift", { "leave", "take" }, function(game, seat, answer)
    if answer == "take" then game.add_points(seat, 50) end
  end)
  function at_start(game)
    game.set("offers", 7, 1)
    game.offer("gift", 1, "leave")
  end)";

}  // namespace

TEST_CASE("house: a script that restates a setting plays the setting's very games") {
  const auto [script, setting] = GENERATE(table<std::string, std::string>({
      {"function row_size() return 5 end", "rules.row_size=5"},
      {"function row_size(game, seat, usual) return game.players[seat] == 2 and 6 or usual end",
       "players.2.row_size=6"},
      {"function picks_loot() return true end", "rules.steal=choose"},
      {"function at_start(game) for seat, who in ipairs(game.players) do game.add_points(seat, who == 3 and "
       "4 or 0) end end",
       "players.3.handicap=4"},
      {"function is_over(game, usual) return usual or math.max(table.unpack(game.scores)) >= 9 end",
       "rules.target_score=9"},
      {"function is_over(game, usual) return usual or game.minutes >= 4 end", "rules.time_limit=4"},
      {"function is_over(game, usual) return usual and game.shakes % game.seats == 0 end",
       "rules.equal_turns=true"},
  }));
  const std::string players = GENERATE("players=4", R"(players=["random","greedy",{miss_rate=0.3}])");
  CAPTURE(script, players);
  const Figures by_setting = games_of(variant_of("chef", {players, setting}));
  CHECK((games_of(under(script, {players})) == by_setting));
  CHECK((games_of(variant_of("chef", {players})) != by_setting));
}

TEST_CASE("house: a script that defines every hook and changes nothing changes no game, in any game") {
  for (const auto& game : catalog().games()) {
    std::string script;
    for (const HouseName& name : game->house_reference()) {
      if (name.kind == HouseName::Kind::question)
        script += "function " + name.signature + " return usual end\n";
      if (name.kind == HouseName::Kind::moment)
        script += "function " + name.signature + " math.random() end\n";
    }
    if (script.empty()) continue;
    const std::string& name = game->info().name;
    for (const auto role :
         {StrategyInfo::Role::usual, StrategyInfo::Role::simplest, StrategyInfo::Role::strongest}) {
      const Strings players = {"players.all.strategy=" + game->strategy_for(role)};
      CAPTURE(name, players);
      Figures ruled = figures_of(under(script, players, name));
      CHECK(all_are(ruled.extract("house.mine.fired").mapped(), 0));
      CHECK(all_are(ruled.extract(std::string(fallback_metric)).mapped(), 0));
      CHECK((ruled == figures_of(variant_of(name, players))));
    }
  }
}

TEST_CASE("house: every field can be read at every moment, in any game") {
  for (const auto& game : catalog().games()) {
    std::string script = "metric('read')\n";
    for (const HouseName& name : game->house_reference()) {
      if (name.kind == HouseName::Kind::moment)
        script += "function " + name.signature + " game.record('read', next(game) ~= nil) end\n";
    }
    if (game->house_reference().empty()) continue;
    CAPTURE(game->info().name);
    CHECK(all_are(figures_of(under(script, {}, game->info().name), 1).at("house.mine.read"), 1000));
  }
}

TEST_CASE("house: rules are called in the order of their names, and each gets the last one's answer") {
  const Scratch scratch;
  const std::string doubles =
      scratch.write("doubles.lua", "function row_size(game, seat, usual) return 2 * usual end");
  const std::string fewer =
      scratch.write("fewer.lua", "function row_size(game, seat, usual) return usual - 1 end");
  CHECK((games_of(variant_of("chef", {"house.b.script=" + fewer, "house.a.script=" + doubles})) ==
         games_of(variant_of("chef", {"rules.row_size=7"}))));
  CHECK((games_of(variant_of("chef", {"house.a.script=" + fewer, "house.b.script=" + doubles})) ==
         games_of(variant_of("chef", {"rules.row_size=6"}))));
}

TEST_CASE("house: a later rule hears of a moment only when an earlier one's offer is settled") {
  const Scratch scratch;
  const std::string first = scratch.write("first.lua", R"(
    choice("gift", { "leave", "take" }, function(game, seat) game.add_points(seat, 5) end)
    function at_start(game) game.offer("gift", 1, "take") end)");
  const Variant variant =
      under("metric('seen') function at_start(game) game.record('seen', game.scores[1]) end",
            {"house.first.script=" + first});
  CHECK(all_are(figures_of(variant).at("house.mine.seen"), 5000));
}

TEST_CASE("house: a rule binds players by name or number, wherever they sit") {
  const std::string script =
      "function row_size(game, seat) assert(game.binds(seat) and not game.binds(game.left_of(seat))) return "
      "6 end";
  const Figures by_setting = games_of(variant_of("chef", {"players.2.row_size=6"}));
  for (const std::string who : {"2", "mia", "[2]", R"(["Mia"])", "Mia,2"})
    CHECK((games_of(under(script, {"players.2.name=Mia", "house.mine.players=" + who})) == by_setting));
  CHECK_THAT(refusal_of(script, {"house.mine.players=[9]"}), has_text("there is no player 9"));
}

TEST_CASE("house: a rule that is off keeps its metrics, and leaves the game to the fastest engine") {
  const Variant off = variant_of("chef", {"house.trios.on=false"});
  CHECK(off.run_settings().house_rules.empty());
  CHECK(off.setup->engine(Simd::allowed)->name() == variant_of("chef").setup->engine(Simd::allowed)->name());
  CHECK((games_of(off) == games_of(variant_of("chef"))));
  for (const char* other : {"house.redraw.on=false", "house.redraw.on=true"}) {
    const Trial trial = played("chef", {"games=100", "house.trios.on=false", other});
    CHECK(measured(trial, "house.trios.fired").value == 0);
    CHECK(std::isnan(measured(trial, "house.trios.sets").value));
  }
}

TEST_CASE(
    "house: fired counts changed answers and verbs but no offers, and a metric only the games that record "
    "it") {
  const Figures figures = figures_of(under(R"(
    metric("half", "half the length of long games")
    choice("nod", { "yes", "no" }, function() end)
    function takes_burnt(game, seat, usual) return usual end
    function draw_cards(game, seat, usual) return usual end
    function first_shaker() return 2 end
    function before_shake(game) game.offer("nod", 1, "yes") end
    function at_end(game)
      game.add_points(1, 1)
      if game.shakes > 12 then game.record("half", game.shakes / 2) end
    end)"));
  for (std::size_t game = 0; game < figures.at("length").size(); ++game) {
    const int length = figures.at("length")[game];
    CHECK(figures.at("house.mine.fired")[game] == 2);
    CHECK(figures.at("house.mine.half")[game] == (length > 12 ? 500 * length : not_recorded));
  }
}

TEST_CASE("house: memory starts at 0 in each game, and has a value for the table and for each seat") {
  CHECK(failure_of(R"(memory("a", "b")
    function before_shake(game)
      assert(game.get("a") == game.shakes and game.get("b") == 0 and game.get("b", game.shaker) == game.shakes // 4)
      game.set("a", game.shakes + 1)
      game.set("b", game.get("b", game.shaker) + 1, game.shaker)
    end)") == "no failure");
}

TEST_CASE("house: a rule's luck is even, and is its own") {
  const Scratch scratch;
  const std::string dice = scratch.write("dice.lua", R"(metric("roll") metric("twins")
    function after_shake(game)
      if game.shakes == 2 then game.record("roll", math.random(6)) end
    end
    function at_start(game) game.record("twins", math.random(6)) end
    function after_deal(game) game.record("twins", math.random(6)) end)");
  const Figures alone = figures_of(variant_of("chef", {"house.b.script=" + dice}), 40);
  const Figures both =
      figures_of(variant_of("chef", {"house.a.script=" + dice, "house.b.script=" + dice}), 40);
  CHECK((both.at("house.b.roll") == alone.at("house.b.roll")));
  CHECK((both.at("house.a.roll") != both.at("house.b.roll")));
  CHECK((alone.at("house.b.twins") != alone.at("house.b.roll")));
  CHECK_THAT(mean_of(alone.at("house.b.roll")) / 1000,
             near(3.5, tolerated_errors * std::sqrt(35.0 / 12 / (40 * block_size))));
}

TEST_CASE("house: no two seeds, calls or games share a rule's luck") {
  const std::string script = R"(metric("first") metric("second")
    function at_start(game) game.record("first", math.random(250000000) / 1000) end
    function after_deal(game) game.record("second", math.random(250000000) / 1000) end)";
  std::set<int> draws;
  constexpr int seeds = 8;
  for (int seed = 0; seed < seeds; ++seed) {
    const Figures figures = figures_of(under(script, {"seed=" + std::to_string(seed)}), 1);
    for (const std::string call : {"house.mine.first", "house.mine.second"})
      draws.insert(figures.at(call).begin(), figures.at(call).end());
  }
  // Two of so few draws are equal by chance once in 500 tries, and two pairs once in 450,000.
  CHECK(std::ssize(draws) >= 2 * seeds * block_size - 1);
}

TEST_CASE("house: a game's figures don't depend on what its worker played before") {
  const Variant variant =
      variant_of("chef", {"house.false_start.on=true", "house.pop_pick.on=true", "house.catch_up.on=true"});
  const Figures figures = figures_of(variant, 6);
  const auto engine = variant.setup->engine(Simd::allowed);
  for (const std::uint64_t game : {63, 200, 383}) {
    Outcomes alone;
    alone.games = {game, game + 1};
    engine->worker()->play(alone);
    CHECK(alone.score[Seat{0}][0] == figures.at("score 1")[game]);
    CHECK(alone.length[0] == figures.at("length")[game]);
  }
}

TEST_CASE("house: built-in players answer by habit, and search and a script's choose weigh an offer") {
  const Scratch scratch;
  const auto score_of = [&](const std::string& strategy) {
    return mean_of(
        figures_of(under(free_points, {"seating=fixed", "players.1.strategy=" + strategy}), 1).at("score 1"));
  };
  const double by_habit = score_of("greedy");
  CHECK(by_habit == mean_of(figures_of(variant_of("chef", {"seating=fixed"}), 1).at("score 1")));
  CHECK(score_of("search") > by_habit + 45);
  CHECK(score_of(scratch.write("idle.lua", "base = 'greedy' function choose() return base end")) == by_habit);
  CHECK(score_of(scratch.write("taker.lua", R"(base = "greedy"
    function choose(view, moves)
      assert(view.rule == "mine" and view.choice == "gift" and view.habit == "leave" and #moves == 2 and view.seat == 1)
      assert(view.memory.mine.offers[1] == 7 and view.memory.mine.offers.table == 0)
      return { answer = "take" }
    end)")) > by_habit + 45);
}

TEST_CASE("house: advise plays out the answers to an offer") {
  struct Gifts final : Agent {
    std::optional<int> choose(DecisionPoint& point, Random& /*random*/) override {
      const std::optional<Situation> situation = point.narrow_to_briefing();
      if (!situation || situation->decision != "gift") return std::nullopt;
      options = situation->options;
      const std::span<const int> shares = point.roll_out(luck, Chance::fresh(luck));
      by_habit += shares[0];
      by_taking += shares[1];
      return std::nullopt;
    }
    Random luck = Chance(1, 0).random(Stream::decisions);
    Strings options;
    int by_habit = 0;
    int by_taking = 0;
  } study;
  const Variant variant = under(free_points);
  const auto environment = variant.setup->environment();
  const RunSettings& run = variant.run_settings();
  for (std::uint64_t game = 0; game < 20; ++game)
    environment->play(Chance(run.seed, game), study, SetOf<Player>::first(run.player_count()));
  CHECK(study.options == Strings{"say leave", "say take"});
  CHECK(study.by_taking == 20 * shares_per_win);
  CHECK(study.by_habit < study.by_taking);
}

TEST_CASE("house: rollouts leave the real game's memory, metrics and story alone") {
  const std::string script = R"(memory("rounds") metric("rounds")
    choice("nod", { "yes", "no" }, function(game, seat)
      game.set("rounds", game.get("rounds") + 1)
      game.add_points(seat, 1)
    end)
    function after_round(game) game.offer("nod", game.shaker, "yes") end
    function at_end(game) game.record("rounds", game.get("rounds")) end)";
  const Variant variant = under(script, {"players.all.strategy=search", "players.all.rollouts=2"});
  const Figures figures = figures_of(variant, 1);
  CHECK((figures.at("house.mine.fired") == figures.at("length")));
  CHECK(mean_of(figures.at("house.mine.rounds")) == 1000 * mean_of(figures.at("length")));
  const Replay replay = variant.setup->replay(3);
  CHECK(std::ranges::count_if(replay.lines, [](const std::string& line) {
          return line.find("answers nod") != std::string::npos;
        }) == figures.at("length")[3]);
}

TEST_CASE("house: options are settings, which fill in what the rule says") {
  const std::string script = R"(says = "Rows of {cards} card[s], {mood}."
    local cards = option("cards", 5, { min = 1, max = 9, whole = true })
    option("mood", "gladly", { choices = { "gladly", "sadly" } })
    function row_size() return cards + settings.rules.final_rounds - 1 end)";
  const Variant variant = under(script, {"house.mine.cards=3"});
  CHECK(variant.run_settings().house_rules.at(0).says == "Rows of 3 cards, gladly.");
  CHECK(under(script, {"house.mine.cards=1"}).run_settings().house_rules.at(0).says ==
        "Rows of 1 card, gladly.");
  CHECK((games_of(variant) == games_of(variant_of("chef", {"rules.row_size=3"}))));
  CHECK_THAT(refusal_of(script, {"house.mine.cards=10"}), has_text("house.mine.cards can't be 10"));
  CHECK_THAT(refusal_of(script, {"house.mine.crads=3"}), has_text("did you mean house.mine.cards?"));
}

TEST_CASE("house: a script is read once, and the resolved settings have its digest") {
  const Variant variant = under("function row_size() return 5 end", {"house.pop_limit.on=true"});
  const ResolvedSettings resolved = variant.resolved_settings();  // The file is gone by now.
  CHECK(resolved.inputs.size() == 2);
  CHECK(resolved.inputs.at("rules/chef/pop_limit.lua") ==
        Digest().add(read_bytes(in_project("configs/rules/chef/pop_limit.lua"), 1U << 20U)).hex());
}

TEST_CASE("house: a faulty script is refused before any game") {
  const auto [script, message] = GENERATE(table<std::string, std::string>({
      {"\nfunction row_sise() end",
       "mine.lua:2: row_sise is no question or moment of chef; did you mean row_size?"},
      {"", "mine.lua: the script defines no question or moment"},
      {"function at_end() end\n\nfunction at_end() end", "mine.lua:3: at_end is defined here and at line 1"},
      {"function at_end() end\n_G.at_end = function() end",
       "mine.lua:2: at_end is defined here and at line 1"},
      {"function at_end() end\nlocal function at_start() end", "mine.lua:2: at_start is local"},
      {"function at_end() end\nlocal at_start = function() end", "mine.lua:2: at_start is local"},
      {"function at_end() end local n, at_start\nfunction at_start() end", "mine.lua:2: at_start is local"},
      {"function at_end() end if true then\nlocal function wins() end end", "mine.lua:2: wins is local"},
      {"--[[\n]] function\u00A0at_end() end", "mine.lua:2: this line has a no-break space (U+00A0)"},
      {"\nsays = \u201CHello.\u201D", "mine.lua:2: this line has a left double quotation mark"},
      {"\nlocal t = {} for i = 1, 2000 do t[i] = ('x'):rep(200) end option('o', t[1], { choices = t })",
       "mine.lua:2: the script is over its budget of 256 KB"},
      {"\nfor i = 1, 1e6 do option('o' .. i, 1) end", "mine.lua:2: the script is over its budget of 256 KB"},
      {"\noption('o', ('x'):rep(300000))", "mine.lua:2: the script is over its budget of 256 KB"},
      {"\noption('o', 1, { help = ('x'):rep(300000) })",
       "mine.lua:2: the script is over its budget of 256 KB"},
      {"\nmemory(('x'):rep(300000))", "mine.lua:2: the script is over its budget of 256 KB"},
      {"\nmetric('m', ('x'):rep(300000))", "mine.lua:2: the script is over its budget of 256 KB"},
      {"\nchoice('c', { 'a', ('x'):rep(300000) }, function() end)",
       "mine.lua:2: the script is over its budget of 256 KB"},
      {"says = ('{o}'):rep(300) option('o', ('x'):rep(200)) function at_end() end",
       "says has over 4000 bytes"},
      {"row_size = 5", "row_size must be a function; write function row_size(game, seat, usual)"},
      {"\nfunction row_size(game, usual) return usual end",
       "mine.lua:2: row_size has usual in the wrong place; write function row_size(game, seat, usual)"},
      {"\nfunction (", "mine.lua:2: "},
      {"\nwhile true do end", "mine.lua:2: the script is over its budget"},
      {"\nio.open('x')", "mine.lua:2: a script has no io"},
      {"\nmath.random()", "mine.lua:2: math.random belongs to a game"},
      {"says = 'Draw {crads}.' option('cards', 1) function at_end() end",
       "says names {crads}, which is no option of the rule; did you mean cards?"},
      {"says = 3 function at_end() end", "says is the rule in a sentence"},
      {"\noption('on', true)", "mine.lua:2: the rule already has a setting called on"},
      {"\nmemory('a', 'a')", "mine.lua:2: a is taken"},
      {"\nmetric('fired')", "mine.lua:2: every rule has the metric fired"},
      {"for i = 1, 60 do metric('m' .. i) end function at_end() end",
       "the house rules have more than 42 metrics"},
      {"\nchoice('c', { 'only' }, function() end)", "mine.lua:2: a choice has 2 to 64 different texts"},
      {"\nchoice('c', 'crad', function() end)", "chef has no crad; did you mean card?"},
      {"\nchoice('c', 'seat')", "mine.lua:2: a choice ends with the function"},
  }));
  CHECK_THAT(refusal_of(script), has_text(message));
}

TEST_CASE("house: a refusal carries the script's file and line as data") {
  const std::string code =
      GENERATE(as<std::string>(), "function (", "error('no')", "while true do end", "function row_sise() end",
               "memory('a', 'a')", "says\u00A0= ''", "function at_end(game) game.add_points(1, 1) end");
  CAPTURE(code);
  Origin origin;
  try {
    under("\n\n" + code, {"house.mine.players=2"});
  } catch (const InputError& error) {
    origin = error.origin;
  }
  CHECK(origin.file().ends_with("/mine.lua"));
  CHECK(origin.line() == 3);
}

TEST_CASE("house: what only looks like a lost hook is played") {
  const std::string script = GENERATE(
      as<std::string>(),
      "function row_size() return 4 end local old = row_size function row_size() return old() + 1 end",
      "local function row_size() return 5 end _G.row_size = row_size",
      "-- local function at_end()\u00A0\nlocal s = 'local function wins \\' \u00A0' .. [=[ ]] local function "
      "actor ]=] "
      "function row_size(game) local actor = game.actor return 5 end");
  CHECK((games_of(under(script)) == games_of(variant_of("chef", {"rules.row_size=5"}))));
}

TEST_CASE("house: a rule for some players that acts for everyone is refused before any game") {
  const std::string code =
      GENERATE(as<std::string>(), "function after_race(game, winners) game.add_points(winners[1], 1) end",
               "function pop_ends_round() return 'binds' == '' end", "function first_shaker() return 3 end",
               "function after_shake(game) game.shake_again() end",
               "function at_end(game) game.add_points(1, 1) end function at_start(game) game.binds(1) end",
               "function at_end(game) if game.shakes > 1000 then game.binds(1) end game.add_points(1, 1) end",
               "choice('c', 'seat', function() end) function at_start(game) game.offer('c', 1, 2) end");
  CAPTURE(code);
  CHECK_THAT(refusal_of("\n" + code, {"house.mine.players=2"}),
             has_text("mine.lua:2: house.mine.players names only some"));
  CHECK(failure_of(code, {"house.mine.players=1,2,3,4"}) == "no failure");
}

TEST_CASE("house: a rule that acts for everyone only in a game that counts stops that game") {
  // The trial games seat the players in order.
  CHECK_THAT(failure_of("function at_end(game) if game.players[1] == 3 then game.add_points(1, 1) end end",
                        {"house.mine.players=2"}),
             has_text("mine.lua:1: house.mine.players names only some"));
}

TEST_CASE(
    "house: a function with no seat may honor players by asking, or by acting only on those who are bound") {
  const std::string script =
      GENERATE(as<std::string>(),
               "function at_end(game) for seat = 1, 4 do if game['bin' .. 'ds'](seat) then "
               "game.add_points(seat, 3) end end end",
               "memory('who') function after_count(game, seat) game.set('who', seat) end "
               "function at_end(game) game.add_points(game.get('who'), 3) end");
  const Figures ruled = games_of(under(script, {"house.mine.players=2", "seating=fixed"}));
  const Figures unruled = games_of(variant_of("chef", {"seating=fixed"}));
  CHECK((ruled.at("score 1") == unruled.at("score 1")));
  CHECK(mean_of(ruled.at("score 2")) == mean_of(unruled.at("score 2")) + 3);
}

TEST_CASE("house: every shipped rule honors its players, or refuses them") {
  std::set<std::string> refusing;
  for (const auto& game : catalog().games()) {
    const std::string& name = game->info().name;
    const std::string players = "players.all.strategy=random";
    const Figures unruled = games_of(variant_of(name, {players}));
    for (const ShippedRule& rule : game->shipped_rules()) {
      CAPTURE(name, rule.name);
      const auto binding = [&](const std::string& who) {
        return variant_of(name, {players, "house." + rule.name + ".players=" + who});
      };
      try {
        const Figures for_one = games_of(binding("1"));
        CHECK(mean_of(for_one.at("finished")) > 0);
      } catch (const InputError&) {
        refusing.insert(rule.name);
        continue;
      }
      CHECK((games_of(binding("[]")) == unruled));
    }
  }
  CHECK(refusing == std::set<std::string>{"all_together", "few_clues", "first_letter", "first_to", "market",
                                          "one_big_bowl", "pass_the_row", "playoff", "pop_and_count",
                                          "quick_game", "wild_cards"});
}

TEST_CASE("house: the first to the cards wins alone, though a player who is not bound has more points") {
  const Figures figures = figures_of(variant_of("chef", {"seating=fixed", "house.first_to.players=1",
                                                         "house.first_to.cards=1", "players.2.handicap=99"}));
  CHECK(all_are(figures.at("winners"), 0b1));
}

TEST_CASE("house: a verb whose effect the next step would erase is refused, with the moment to use") {
  const auto [game, setting, moment, code, way_out] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>({
          {"popcorn", "seed=1", "at_start", "draw_tile(1)", "after_deal"},
          {"popcorn", "rules.redeal=false", "at_start", "draw_tile(1, 'cast')", "after_deal"},
          {"popcorn", "seed=1", "at_start", "turn_down(1)", "after_deal"},
          {"popcorn", "seed=1", "after_round", "draw_tile(1, 'cast')", "after_deal"},
          {"popcorn", "seed=1", "after_round", "return_tile(1)", "after_deal"},
          {"popcorn", "seed=1", "after_round", "give_tile(1, 2)", "after_deal"},
          {"popcorn", "rules.redeal=false", "after_round", "draw_tile(1)", "tiles_due"},
          {"popcorn", "rules.redeal=false", "after_round", "turn_up(1)", "after_deal"},
          {"popcorn", "rules.redeal=false", "after_round", "turn_down(1)", "after_deal"},
          {"chef", "seed=1", "at_start", "draw(1)", "after_deal"},
          {"chef", "seed=1", "at_start", "discard(1)", "after_deal"},
          {"chef", "seed=1", "after_race", "draw(game.fastest[1])", "after_round"},
          {"chef", "seed=1", "after_race", "draw(game.fastest[1]) game.add_points(1, 1)", "after_round"},
          {"chef", "seed=1", "after_count", "draw(1)", "after_round"},
          {"chef", "seed=1", "after_race", "set_total('plain', 1)", "after_action"},
          {"poker", "seed=1", "at_start", "add_chips(1)", "after_deal"},
          {"poker", "seed=1", "after_hand", "add_refills(1, 1)", "after_deal"},
      }));
  CAPTURE(game, moment, code);
  const std::string place = "mine.lua:2: game." + code.substr(0, code.find('('));
  for (const std::string& script :
       {fmt::format("function {}(game)\ngame.{} end", moment, code),
        fmt::format(
            "choice('c', 'seat', function(game)\ngame.{} end) function {}(game) game.offer('c', 1, 1) end",
            code, moment)})
    CHECK_THAT(failure_of(script, {setting}, game), has_text(place) && has_text(way_out));
}

TEST_CASE("house: the same verbs are played where their effect lasts") {
  const auto [game, setting, script] = GENERATE(table<std::string, std::string, std::string>({
      {"popcorn", "seed=1", "function after_deal(game) game.draw_tile(1) end"},
      {"popcorn", "rules.redeal=false", "function after_round(game, seat) game.draw_tile(seat, 'cast') end"},
      {"popcorn", "rules.redeal=false", "function after_round(game) game.give_tile(1, 2) end"},
      {"popcorn", "seed=1",
       "function keeps_tiles() return true end function after_round(game) game.return_tile(1) end"},
      {"chef", "seed=1", "function at_start(game) game.draw(1) game.collect(1) end"},
      {"chef", "seed=1", "function at_start(game) game.draw(1, 6) end"},
      {"chef", "seed=1", "function after_round(game) game.draw(1) end"},
      {"chef", "house.pop_and_count.on=true", "function after_race(game) game.set_total('plain', 1) end"},
  }));
  CAPTURE(script);
  CHECK((games_of(under(script, {setting}, game)) != games_of(variant_of(game, {setting}))));
}

TEST_CASE("house: an unknown rule is refused with the nearest shipped one") {
  CHECK_THROWS_WITH(variant_of("chef", {"house.pop_limt.on=true"}),
                    has_text("no shipped rule called pop_limt; did you mean pop_limit?"));
  CHECK_THROWS_WITH(variant_of("chef", {"house.mine.script=absent.lua"}), has_text("absent.lua"));
  CHECK_THROWS_AS(variant_of("chef", {"house.pop_limit=3"}), InputError);
}

TEST_CASE("house: a fault in play fails the game, with the script's line and the way out") {
  const std::string top = "memory('swaps') metric('trios') choice('pick', { 'yes', 'no' }, function() end)\n";
  const auto [code, message] = GENERATE(table<std::string, std::string>({
      {"function at_start(game) game.add_pionts(1, 1) end",
       "game has no field or verb add_pionts; did you mean add_points?"},
      {"function at_start(game) return game.seat end", "game has no field or verb seat; did you mean seats?"},
      {"function at_start(game) game.get('swpas') end",
       "there is no memory called swpas; did you mean swaps?"},
      {"function at_start(game) game.record('trio', 1) end",
       "there is no metric called trio; did you mean trios?"},
      {"function at_start(game) game.record('trios', 0 / 0) end", "argument 2 can't be"},
      {"function at_start(game) game.offer('pikc', 1, 'yes') end",
       "there is no choice called pikc; did you mean pick?"},
      {"function at_start(game) game.offer('pick', 1, 'yse') end",
       "there is no answer called yse; did you mean yes?"},
      {"function at_start(game) game.offer('pick', 1, 'yes', { 'no' }) end",
       "give an answer that is open to the player: no"},
      {"function after_deal(game) game.discard(1, '2 buter') end", "did you mean 2 butter?"},
      {"function at_start(game) game.draw(5) end",
       "game.draw(seat[, count]): argument 1 can't be 5; give a seat from 1 to 4"},
      {"function at_start(game) game.draw() end", "argument 1 is missing"},
      {"function at_start(game) game.take_burnt(1, 2) end", "argument 2 is one too many"},
      {"function at_start(game) game.set('swaps', 0.5) end", "argument 2 can't be 0.5; give a whole number"},
      {"function at_start(game) game:draw(1) end", "write a dot after game"},
      {"function at_start(game) game.shaker = 2 end", "the fields of game are read-only"},
      {"function at_start(game) game.scores[1] = 5 end", "this table is read-only"},
      {"function after_shake(game) return game.totals.buter end",
       "this table has no entry buter; did you mean butter?"},
      {"function after_count(game, seat, haul) return haul.flavours end", "did you mean flavors?"},
      {"function at_start(game) memory('late') end", "memory can't be declared during a game"},
      {"function at_start(game) while true do end end",
       "the script is over its budget of 10,000,000 instructions"},
      {"function at_start(game) local s = 'x' while true do s = s .. s end end",
       "the script is over its budget of 32 MB"},
      {"function at_start(game) while true do game.offer('pick', 1, 'no') end end",
       "1,000 offers have come in a row"},
      {"choice('more', 'seat', function(game) game.offer('more', 1, 1) end) function at_start(game) "
       "game.offer('more', 1, 1) end",
       "1,000 offers have come in a row"},
      {"function at_start(game) error('a\\27[2Jb\\u{9B}c') end", R"(a [2Jb\xc2\x9bc)"},
      {"function row_size() return '5' end", "row_size returned the text 5; return a whole number, or usual"},
      {"function row_size() return 4.5 end", "row_size returned 4.5; return a whole number"},
      {"function row_size() end", "row_size returned nil"},
      {"function is_over() return 1 end", "is_over returned 1; return true or false"},
      {"function first_shaker() return 5 end",
       "first_shaker returned seat 5, but here it can only be 1, 2, 3 or 4"},
      {"function row_size(game) game.draw(1) end", "a question only reads"},
      {"function row_size(game) game.set('swaps', 1) end", "a question only reads"},
      {"function row_size(game) return math.random(5) end", "so it can't use math.random"},
  }));
  CHECK_THAT(failure_of(top + code), has_text("mine.lua:2: ") && has_text(message));
}

TEST_CASE("house: a function can keep nothing between calls") {
  const std::string top =
      "local n, t = 0, { 2, 1, inner = {} } local step = pairs(t) local function count() n = n + 1 end "
      "global = 0\n";
  const std::string change =
      GENERATE(as<std::string>(), "n = n + 1", "n = n / 1", "count()", "global = 1", "fresh = 1", "t[1] = 5",
               "t.inner.x = 1", "table.insert(t, 3)", "table.remove(t)", "table.sort(t)", "math.pi = 3",
               "_G.x = 1", "string.x = 1", "step()", "t = {}", "_ENV = {}");
  CAPTURE(change);
  for (const std::string& code : {"function at_start() " + change + " end",
                                  "choice('c', 'seat', function() " + change +
                                      " end) function at_start(game) game.offer('c', 1, 1) end"})
    CHECK_THAT(failure_of(top + code), has_text("mine.lua:2: ") && has_text("keep nothing between calls"));
}

TEST_CASE("house: what the top of a script built can be read, and a call may build and change its own") {
  CHECK(failure_of(R"(local t, nan = { 3, 1, 2, name = { "x" } }, 0 / 0
    function after_shake(game)
      local copy = { table.unpack(t) }
      table.sort(copy)
      for key in pairs(t) do copy[#copy + 1] = key end
      assert(#t == 3 and t.name[1] == "x" and nan ~= nan and table.concat(copy):upper() == "123123NAME")
    end)") == "no failure");
}

TEST_CASE("house: a rule that keeps the game from ending gives unfinished games") {
  const Figures figures =
      figures_of(under("function is_over() return false end", {"rules.max_shakes=60"}), 1);
  CHECK(all_are(figures.at("finished"), 0));
  CHECK(all_are(figures.at("winners"), 0));
  CHECK(all_are(figures.at("length"), 60));
}

TEST_CASE("house: a rule may name a winner who is behind, by no margin") {
  const Figures figures = figures_of(
      under("function wins(game, seat) return seat == 2 end", {"seating=fixed", "players.1.handicap=100"}),
      1);
  CHECK(all_are(figures.at("winners"), 0b10));
  CHECK(all_are(figures.at("margin"), 0));
}

TEST_CASE("house: odds refuses a rule that is on") {
  const auto odds_under = [](const std::string& setting) {
    const Variant variant = variant_of("chef", {setting});
    return variant.setup->odds({variant.run_settings().names(), {}});
  };
  CHECK_THROWS_WITH(odds_under("house.reshake.on=true"), has_text("under the house rule reshake"));
  CHECK(!odds_under("house.reshake.on=false").facts.empty());
}

TEST_CASE("house: every shipped rule is short, says what it does, and fires") {
  for (const auto& game : catalog().games()) {
    REQUIRE(game->shipped_rules().size() >= 9);
    for (const ShippedRule& rule : game->shipped_rules()) {
      CAPTURE(game->info().name, rule.name);
      CHECK(std::ranges::count(rule.source, '\n') <= 25);
      CHECK(rule.source.find("says = ") != std::string::npos);
      for (const Setting& option : rule.options) CHECK(!option.about.help.empty());
      Strings settings = {"house." + rule.name + ".on=true", "players.1.strategy=random"};
      if (rule.name == "couples") settings.insert(settings.end(), {"players.1.team=a", "players.3.team=a"});
      if (rule.name == "family_pile") settings.emplace_back("players.2.age=8");
      const Variant variant = variant_of(game->info().name, settings);
      const auto fires_within = [&](int blocks) {
        return mean_of(figures_of(variant, blocks).at("house." + rule.name + ".fired")) > 0;
      };
      // A few step in only about once in two hundred games.
      CHECK((fires_within(1) || fires_within(64)));
    }
  }
}

TEST_CASE("house: each script in the manual plays, and fires or records") {
  const std::string page = read_bytes(in_project("docs/house-rules.md"), 1U << 20U);
  const std::string fence = "```lua\n";
  int scripts = 0;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++scripts) {
    at += fence.size();
    const std::string script = page.substr(at, page.find("```", at) - at);
    CAPTURE(script);
    const Variant variant = under(script);
    CHECK(mean_of(figures_of(variant).at(variant.run_settings().metrics.back().name)) > 0);
  }
  CHECK(scripts >= 6);
}

TEST_CASE("A request to stop gets through search, a player's script and a rule's") {
  const Scratch scratch;
  const Strings settings = {
      "players.1.strategy=search",
      "players.1.strategy=" + scratch.write("player.lua", "function choose_victim() return base end"),
      "house.mine.script=" + scratch.write("rule.lua", "function at_end(game) game.add_points(1, 1) end")};
  const Variant variant = variant_of("chef", {settings[GENERATE(0, 1, 2)]});
  const auto engine = variant.setup->engine(Simd::allowed);
  const auto worker = engine->worker();
  std::atomic<bool> stop = true;
  const StopScope scope(&stop);
  Outcomes outcomes;
  outcomes.games = {0, block_size};
  CHECK_THROWS_AS(worker->play(outcomes), Interrupted);
  stop = false;
  CHECK_NOTHROW(worker->play(outcomes));
}

TEST_CASE("The replay of a stalled game tells its start, and how it ended") {
  const Replay replay =
      variant_of("popcorn", {"model.difficulty=100", "model.hunch_accuracy=0", "rules.max_cards=50000"})
          .setup->replay(0);
  CHECK(replay.lines.size() < 101'000);
  CHECK(replay.lines.back() == "The rest of the game is too long to tell.");
  CHECK(replay.ending.length == 50'000);
}

}  // namespace popsim::test
