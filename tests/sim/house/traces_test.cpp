// Traces must play the games that Lua plays.

#include <fmt/core.h>

#include <filesystem>

#include "sim/chef/game.h"
#include "sim/house/scripts.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Makes random moves, and notes how many calls the rules have had.
struct CallCounter final : DeciderOf<Chef> {
  chef::Move decide(const chef::View& view, Random& random) override {
    scripts = view.house().scripts;
    return random.pick(view.moves());
  }
  int answer_offer(const chef::View&, const Offer& offer, Random& random) override {
    return random.pick(offer.answers);
  }

  const house::Scripts* scripts = nullptr;
};

struct ScriptedGames {
  std::vector<Ending> endings;
  std::string failure;
  std::uint64_t calls = 0;
  double traced_share = 0;  ///< Of the calls.
};

ScriptedGames games_under(const Variant& variant, Scripting scripting, int games) {
  const auto& setup = dynamic_cast<const SetupOf<Chef>&>(*variant.setup);
  const chef::Rules rules(setup.settings());
  const RefereedPlay<Chef> play = setup.watched_play(rules, scripting);
  CallCounter counter;
  DecidersOf<Chef> players;
  players.of.items.fill(&counter);
  Scorekeeper scorekeeper(rules.player_count());
  ScriptedGames played;
  try {
    for (int game = 0; game < games; ++game) {
      scorekeeper.new_game();
      played.endings.push_back(play(variant.run_settings().seating(game), Chance(1, game), players,
                                    {.scorekeeper = &scorekeeper}));
    }
  } catch (const RunError& error) {
    played.failure = error.what();
  }
  if (const house::Scripts* scripts = counter.scripts; scripts != nullptr) {
    played.calls = scripts->calls();
    played.traced_share =
        1 - static_cast<double>(scripts->slow_calls().interpreted) / static_cast<double>(played.calls);
  }
  return played;
}

/// Checks that a script of Chef plays alike both ways, or fails alike. Returns the traced games.
ScriptedGames played_both_ways(const std::string& script, int games, Strings settings = {}) {
  CAPTURE(script);
  const Scratch scratch;
  settings.push_back("house.mine.script=" + scratch.write("mine.lua", script));
  const Variant variant = variant_of("chef", settings);
  CHECK_FALSE(variant.setup->engine(Simd::allowed)->fallback.kernel_failed);
  const ScriptedGames interpreted = games_under(variant, Scripting::interpreted, games);
  ScriptedGames traced = games_under(variant, Scripting::traced, games);
  CHECK((traced.endings == interpreted.endings));
  CHECK(traced.failure == interpreted.failure);
  return traced;
}

/// $I is an integer, $F any number, $B a condition, $S a seat, $T a text, $L a list, $X a statement that only
/// reads, and $V one that may act.
const std::map<char, Strings> script_grammar = {
    {'I',
     {"0",
      "3",
      "-2",
      "1000",
      "math.maxinteger",
      "a",
      "b",
      "seat",
      "game.shakes",
      "game.cards_left",
      "#own",
      "limit",
      "game.get('n')",
      "game.totals.butter",
      "#game.flavors",
      "settings.rules.row_size",
      "game.scores[$S]",
      "game.burnt[$S]",
      "held[$S]",
      "#rows[$S]",
      "#game.piles[$S]",
      "game.pile_flavors[$S].plain",
      "game.get('n', $S)",
      "($L[$I % 4] or 7)",
      "#$L",
      "#$T",
      "($I + $I)",
      "($I - $I)",
      "($I * $I)",
      "($I + 1)",
      "($I - 200)",
      "(2 * $I)",
      "($I // 3)",
      "($I % 5)",
      "($I % ($I % 4 + 1))",
      "($I // ($I % 3 + 1))",
      "(- $I)",
      "(~ $I)",
      "($I & 6)",
      "($I | $I)",
      "($I ~ 5)",
      "($I >> 1)",
      "(1 << $I % 4)",
      "($I << 2)",
      "math.min($I, $I)",
      "math.max($I, $I, $I)",
      "math.abs($I)",
      "math.floor($F % 1000)",
      "math.ceil($I % 9 / 4 - 1)",
      "math.floor($I % 9 / 2 - 2)",
      "($B and $I or $I)",
      "twice($I)",
      "sum($I, $I, $I)",
      "sum(table.unpack($L))",
      "select(-1, $I, $I)",
      "select('#', table.unpack($L))",
      "weights[$S % 3 + 1]",
      "game.kernels(rows[$S][1] or '2 plain')",
      "(function(x) a = a + 1 return x + b end)($I)",
      "(game.emptied_in or -1)"}},
    {'F',
     {"0.5",
      "-0.0",
      "2.0",
      "x",
      "game.minutes",
      "$I",
      "($I / 4)",
      "($F + $F)",
      "($F - 1)",
      "($F * $F)",
      "($F / 3)",
      "($F // 2)",
      "($F ^ 2)",
      "(- $F)",
      "math.abs($F)",
      "math.sqrt($I % 50)",
      "math.sin($I % 7)",
      "math.exp($I % 3)",
      "math.log($I % 5 + 1)",
      "math.log($I % 5 + 1, 2)",
      "math.cos($F % 7)",
      "math.min($F, $F)",
      "math.max($F, $I)"}},
    {'B',
     {"true",
      "nil",
      "game.last_round",
      "game.action == 'pop'",
      "($I < $I)",
      "($I <= $I)",
      "($I == $I)",
      "($I ~= 2)",
      "($I > 3)",
      "($I >= -1)",
      "($I < 5)",
      "($I <= 0)",
      "($I == 1000)",
      "($F < $F)",
      "($F >= $I)",
      "($F == $I)",
      "($F > 1.0)",
      "($T == $T)",
      "($T < $T)",
      "($T ~= $I)",
      "(not $B)",
      "($B and $B)",
      "($B or $B)",
      "game.binds($S)",
      "rows[$S][3]",
      "(rows[$S] == rows[$S])",
      "(game.scores == held)",
      "(math.type($F) == 'float')",
      "(type($B) == 'nil')",
      "(type($F) ~= type($T))",
      "(next($L) ~= nil)"}},
    {'S', {"1", "seat", "game.shaker", "game.seats", "game.left_of($S)", "($I % game.seats + 1)"}},
    {'T',
     {"'pop'", "(game.action or '')", "game.flavors[1]", "(rows[$S][1] or 'none')", "($T .. $I % 3)",
      "($T):sub(1, 2)", "tostring($I % 3)", "string.format('%d', $I % 2)",
      "game.flavor(rows[$S][2] or '1 butter')"}},
    {'L',
     {"own", "held", "weights", "game.burnt", "game.still_in", "game.piles[$S]", "({ $I, $I })",
      "({ $I, table.unpack($L) })"}},
    {'X',
     {"a, b = b, a",
      "a = $I",
      "b = $I",
      "x = $F",
      "a = a + #tostring($F * 0)",
      "own[#own + 1] = $I",
      "table.insert(own, 1, $I)",
      "b = table.remove(own) or b",
      "if $B then $X else $X end",
      "if $B then $X end",
      "$X; $X",
      "for i = 1, $I % 4 do a = a + i; $X end",
      "for i = 5, $I % 9 / 2, -2 do b = b - i end",
      "for i, v in ipairs($L) do if $B then break end a = a * 3 + v - i end",
      "for k, v in pairs($L) do b = b * 2 + k * v end",
      "for k, v in pairs(game.totals) do a = a * 2 + #k * v end",
      "do local n = $I % 3 while n > 0 do n = n - 1; $X end end",
      "do local n = 0 repeat n = n + 1 until n > 2 or $B b = b + n end",
      "do local t = { one = $I, [$T] = $I } a = t.one + (t.pop or 0) end",
      "do local t = { $B or nil, $I, $B or nil } b = #t end",
      "do local t = { $I, $I, $I } table.sort(t, function(p, q) return p > q end) a = t[1] - t[3] end",
      "do local t = { $I, $I, $I } table.sort(t) b = t[1] - t[2] end",
      "do local f = {} for i = 1, 2 do local v = $I f[i] = function() v = v + i return v end end a = f[1]() "
      "+ f[2]() * f[1]() end",
      "do if $B then goto on end a = a + 1 ::on:: end"}},
    {'V',
     {"a = a + math.random(3)", "x = math.random()", "$X", "$V; $V", "if $B then $V else $V end",
      "b = math.random(-1, $I % 4)", "game.add_points($S, $I % 7 - 3)", "game.set('n', $I % 11, $S)",
      "game.set('n', $I % 5)", "if game.discard($S) then $V end", "game.pass_card($S, $S, rows[$S][1])",
      "game.move('row', $S, 'pot')", "game.record('m', $F % 100)",
      "for _, card in ipairs(game.pieces('pot')) do game.move('pot', 'pile', $S, card) end",
      "if game.shakes % 4 == 0 and is_free then game.offer('whom', $S, seat, { seat, $S }) end",
      "if is_free then game.offer('bid', seat, 1, 0, $I % 3 + 1) end"}},
};

std::string expanded(std::string_view form, int depth, Random& random) {
  std::string text;
  for (std::size_t at = 0; at < form.size(); ++at) {
    if (form[at] != '$') {
      text += form[at];
      continue;
    }
    const Strings& forms = script_grammar.at(form[++at]);
    std::string next = random.pick(forms);
    while (depth <= 0 && next.find('$') != std::string::npos) next = random.pick(forms);
    text += expanded(next, depth - 1, random);
  }
  return text;
}

/// Every value that it computes ends up in the rule's memory, or in the size of a row.
std::string random_rule(std::uint64_t seed) {
  constexpr std::string_view locals =
      "local a, b, x, own, held, rows = 1, seat, 0.25, { 2 }, game.scores, game.row_cards";
  Random random = Chance(seed, 0).random(Stream::decisions);
  return expanded(fmt::format(R"(memory("n", "sum") metric("m") place("pot")
    local limit, weights = option("limit", 4, {{ whole = true }}), {{ 5, 1, 8 }}
    local function twice(v) return v + v end
    local function sum(first, ...) if first then return first + sum(...) end return 0 end
    local function note(game, a, b, x)
      game.set("sum", (game.get("sum") * 31 + a % 1009 + b % 1013 * 7 + math.floor(x < 1e6 and x > -1e6 and x * 64 or 5)) % 1000003)
    end
    choice("whom", "seat", function(game, chooser, seat) {0} $V note(game, a, b, x) end)
    sealed_choice("bid", "number", function(game, bids) local seat = 2 {0} a = bids[1] or bids[2] or 9 $V note(game, a, b, x) end)
    function after_count(game, seat, haul)
      {0} local is_free = true $V; $V; $V
      note(game, a + #haul + haul.kernels, b + #(haul[1] or ""), x)
    end
    function row_size(game, seat, usual) {0} $X; $X return usual + (a + b) % 3 - ($B and 1 or 0) end
    function tie_break(game, seat) {0} return $F % 100 end)",
                              locals),
                  4, random);
}

/// All the columns of a variant's first games.
std::vector<Column> first_games_of(const Variant& variant, Simd simd) {
  const auto engine = variant.setup->engine(simd);
  CHECK_FALSE(engine->fallback.kernel_failed);
  const auto outcomes = std::make_unique<Outcomes>();
  outcomes->games = {0, 16};
  engine->worker()->play(*outcomes);
  std::vector<Column> columns(outcomes->own.begin(), outcomes->own.end());
  for (const auto column : Outcomes::common_columns) columns.push_back((*outcomes).*column);
  for (const Seat seat : First<Seat>(variant.run_settings().player_count()))
    columns.push_back(outcomes->score[seat]);
  return columns;
}

}  // namespace

TEST_CASE("traces: random scripts play as Lua plays them", "[slow]") {
  constexpr int scripts = 200;
  int traced = 0;
  for (int seed = 0; seed < scripts; ++seed) {
    const ScriptedGames games = played_both_ways(random_rule(seed), 4, {"rules.max_shakes=12"});
    traced += static_cast<int>(games.failure.empty() && games.traced_share > 0.5);
  }
  CHECK(traced > scripts / 2);  // Or the test would show little.
}

TEST_CASE("traces: every shipped rule and example plays as Lua plays it", "[slow]") {
  for (const auto& game : catalog().games()) {
    const std::string& name = game->info().name;
    Strings rules;
    for (const ShippedRule& rule : game->shipped_rules()) rules.push_back("house." + rule.name + ".on=true");
    for (const auto& file : std::filesystem::directory_iterator(in_project("examples/rules/" + name)))
      rules.push_back("house.example.script=" + file.path().string());
    std::size_t traced = 0;
    for (const std::string& rule : rules) {
      CAPTURE(name, rule);
      const Variant variant = variant_of(name, {rule, "players.1.strategy=random"});
      CHECK((first_games_of(variant, Simd::allowed) == first_games_of(variant, Simd::off)));
      traced += static_cast<std::size_t>(variant.setup->environment()->untraced_share() < 0.5);
    }
    CHECK(traced >= rules.size() * 4 / 5);  // Or the test would show little.
  }
}

TEST_CASE("traces: every field of every game reads as it does in Lua", "[slow]") {
  const auto [game, moment] = GENERATE(table<std::string, std::string>(
      {{"chef", "after_shake"}, {"popcorn", "after_round"}, {"poker", "after_hand"}}));
  const Scratch scratch;
  for (const HouseName& field : catalog().find(game)->house_reference()) {
    if (field.kind != HouseName::Kind::field) continue;
    CAPTURE(game, field.signature);
    const std::string script = fmt::format(R"(memory("sum") metric("sum")
      local function digest(sum, value)
        if type(value) == "number" then return (sum * 31 + math.floor(value * 8)) % 200003 end
        if type(value) ~= "table" then return digest(sum, #tostring(value)) end
        for key, item in pairs(value) do sum = digest(digest(sum, key), item) end
        return digest(sum, #value)
      end
      local function note(game) game.set("sum", digest(game.get("sum"), {1})) end
      function at_start(game) note(game) end
      function {0}(game) note(game) end
      function at_end(game) note(game) game.record("sum", game.get("sum")) end)",
                                           moment, field.signature);
    const Variant variant = variant_of(game, {"house.mine.script=" + scratch.write("mine.lua", script)});
    CHECK((first_games_of(variant, Simd::allowed) == first_games_of(variant, Simd::off)));
    CHECK(variant.setup->environment()->untraced_share() < 1);
  }
}

TEST_CASE("traces: a game that starts over keeps nothing of its first try") {
  const Scratch scratch;
  const std::string counter = scratch.write("counter.lua", R"(local turns = 0
    function choose(view, moves) turns = turns + 1 return moves[turns % #moves + 1] end)");
  const std::string rule = scratch.write("mine.lua", R"(
    choice("take", "number", function(game, seat, points) game.add_points(seat, points) end)
    function after_round(game)
      game.offer("take", game.shaker, 0, 0, 6)
      if game.shakes == 9 then for _ = 0.5, 2 do game.add_points(2, 1) end end
    end)");
  const Variant variant =
      variant_of("chef", {"house.mine.script=" + rule, "players.all.strategy=" + counter});
  CHECK((first_games_of(variant, Simd::allowed) == first_games_of(variant, Simd::off)));
}

TEST_CASE("traces: an answer that follows from the question alone is reused, and only where it holds") {
  const Scratch scratch;
  const std::string other = scratch.write("other.lua", R"(
    function counts_as(game, seat, card, flavor, usual) return usual and (card ~= "2 butter" or game.shakes > 5) end
    function steal_cards(game, seat, usual) return usual + 1 end)");
  const std::vector<Strings> tables = {{},
                                       {"house.mine.players=[2]"},
                                       {"house.other.script=" + other},
                                       {"house.other.script=" + other, "house.other.players=[1,3]"}};
  const Strings& settings = tables.at(GENERATE(0, 1, 2, 3));
  const ScriptedGames games = played_both_ways(R"(
    function counts_as(game, seat, card, flavor, usual) return usual or card == "1 plain" end
    function row_size(game, seat, usual) return seat == 1 and 5 or usual end
    function steal_cards(game, seat, usual) return 2 end
    function next_shaker(game, usual) return game.binds(3) and 3 or usual end)",
                                               100, settings);
  CHECK(games.failure.empty());
}

TEST_CASE("traces: a reused answer asks no rule") {
  const Scratch scratch;
  const std::string rule = scratch.write("same.lua", "function row_size(game, seat, usual) return usual end");
  const Variant variant = variant_of("chef", {"house.one.script=" + rule, "house.other.script=" + rule});
  // A reused answer counts as one call, and any other as two.
  CHECK(games_under(variant, Scripting::traced, 20).calls <=
        games_under(variant, Scripting::interpreted, 20).calls / 2 + 4);
}

TEST_CASE("traces: a table keeps its values when a verb changes the game") {
  const ScriptedGames games = played_both_ways(R"(function after_round(game)
    local before = game.scores
    game.add_points(1, 5)
    assert(game.scores[1] == before[1] + 5)
  end)",
                                               50);
  CHECK(games.failure.empty());
  CHECK(games.traced_share > 0.9);
}

TEST_CASE("traces: a function that can't be traced is left to Lua, even after it has acted") {
  const ScriptedGames games = played_both_ways(R"(function after_round(game)
    game.add_points(1, 1)
    if game.shakes == 9 then for _ = 0.5, 2 do game.add_points(2, 1) end end
  end
  function row_size(game, seat, usual) return usual + game.burnt[seat] end)",
                                               50);
  CHECK(games.failure.empty());
  CHECK(games.traced_share > 0.7);  // row_size is four of five calls.
  CHECK(games.traced_share < 0.85);
}

TEST_CASE("traces: a rare path that can't be traced leaves the others traced") {
  const ScriptedGames games = played_both_ways(R"(function after_count(game, seat)
    if math.random(5000) == 1 then for _ = 0.5, 2 do game.add_points(seat, 1) end end
  end)",
                                               1000);
  CHECK(games.traced_share > 0.95);
  CHECK(games.traced_share < 1);
}

TEST_CASE("traces: a function whose paths never repeat is left to Lua") {
  const auto share_with = [](const std::string& value) {
    return played_both_ways(
               "function after_count(game, seat) game.add_points(seat, #tostring(" + value + ")) end", 200)
        .traced_share;
  };
  CHECK(share_with("math.random()") < 0.2);
  CHECK(share_with("math.random(20)") == 1);
}

TEST_CASE("traces: a fault on a path that is met late has its line") {
  const auto [code, message] = GENERATE(table<std::string, std::string>({
      {"game.add_points(game.shakes, 1)", "argument 1 can't be 5"},
      {"game.set('n', 9 // (5 - game.shakes))", "attempt to "},
      {"if game.shakes == 5 then return game.totals.buter end", "did you mean butter?"},
      {"if game.shakes == 5 then count = 1 end", "this function changed count"},
  }));
  const ScriptedGames games =
      played_both_ways("memory('n') local count = 0\nfunction after_round(game) " + code + " end", 1);
  CHECK_THAT(games.failure, has_text("mine.lua:2: "));
  CHECK_THAT(games.failure, has_text(message));
}

}  // namespace popsim::test
