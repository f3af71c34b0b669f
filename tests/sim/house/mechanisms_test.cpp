// Outcomes, places, cancelled moves and secrets, in a game whose every turn is known.

#include <cmath>

#include "analysis/experiment/experiment.h"
#include "sim/base/words.h"
#include "tests/sim/house/pebbles.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Three players in their own seats, unless the settings say otherwise. With no rule they score 6, 5 and 5.
Variant pebbles_under(const std::string& script, Strings settings = {}) {
  static const Catalog games = [] {
    Roster<pebbles::Game> roster;
    roster.add<pebbles::Plain>({"plain", "", StrategyInfo::Role::usual});
    Catalog with_pebbles;
    add_game(with_pebbles, roster);
    return with_pebbles;
  }();
  const Scratch scratch;
  settings.insert(settings.begin(),
                  {"seating=fixed", "house.mine.script=" + scratch.write("mine.lua", script)});
  ExperimentRequest request{.sources = {"pebbles"}};
  for (const std::string& setting : settings)
    request.changes.push_back(Assignment::parse(setting, Origin::flag(setting)));
  return Experiment::load(request, games).variants.front();
}

/// The first block of games, which also keep the promises of every game.
struct Pebbled {
  explicit Pebbled(const std::string& script, const Strings& settings = {})
      : variant(pebbles_under(script, settings)) {
    outcomes.games = {0, block_size};
    variant.setup->engine(Simd::allowed)->worker()->play(outcomes);
    tally.add(outcomes);
    static_cast<void>(variant.setup->verify({0, 4}));
  }

  [[nodiscard]] std::vector<int> scores() const {
    std::vector<int> all;
    for (const Seat seat : First<Seat>(variant.run_settings().player_count()))
      all.push_back(outcomes.score[seat][0]);
    return all;
  }
  [[nodiscard]] double wins(int seat) const {
    return static_cast<double>(tally.sum(tally.figures().shares(static_cast<Seat>(seat - 1)))) /
           shares_per_win / block_size;
  }
  [[nodiscard]] const Column& metric(std::string_view name) const {
    const std::vector<OwnMetric>& metrics = variant.run_settings().metrics;
    const auto found = std::ranges::find(metrics, name, &OwnMetric::name);
    REQUIRE(found != metrics.end());
    return outcomes.own[found - metrics.begin()];
  }
  [[nodiscard]] std::string story() const { return join(variant.setup->replay(0).lines, "\n"); }

  Outcomes outcomes;
  Variant variant;
  Tally tally = Trial(variant).tally;
};

/// A share of a block's games is this far from a chance of 1 in `ways` at the most.
double block_tolerance(double ways) {
  return tolerated_errors * std::sqrt((ways - 1) / ways / ways / block_size);
}

}  // namespace

TEST_CASE("house: one who is out can't win or lead, and the margin is over those who are in") {
  const Pebbled game(R"(function after_turn(game, seat)
    if seat == 1 and game.scores[1] == 4 then
      game.move("hand", 2, "hand", 1, "red")
      game.knock_out(1)
      assert(not game.move("bag", "hand", 1))
    end
  end)");
  CHECK(game.scores() == std::vector{6, 4, 6});
  CHECK(game.outcomes.winners[0] == 0b100);
  CHECK(game.outcomes.margin[0] == 2);
  CHECK(game.outcomes.decided_at[0] == LeadStory::share_of(4, 12));
  CHECK_THAT(game.story(), has_text("Player 1 is out."));
}

TEST_CASE("house: the last player or team wins at once, and at_end is still heard") {
  const std::string script = R"(metric("left")
    function after_turn(game, seat) if seat < 3 then game.knock_out(seat) end end
    function at_end(game) game.record("left", #game.still_in) game.finish({}) end)";
  const Pebbled alone(script);
  CHECK(alone.outcomes.length[0] == 2);
  CHECK(alone.outcomes.winners[0] == 0b100);
  CHECK(alone.outcomes.margin[0] == 0);
  CHECK(alone.metric("house.mine.left")[0] == 1000);

  const Pebbled partners(script, {"players.1.team=red", "players.3.team=red"});
  CHECK(partners.outcomes.winners[0] == 0b101);
  CHECK(partners.wins(1) == 1);
  CHECK(Pebbled("function at_start(game) for seat = 1, 3 do game.knock_out(seat) end end")
            .outcomes.winners[0] == 0);
}

TEST_CASE("house: finish names no one, some or all, and nothing follows it") {
  const auto finishing = [](const std::string& winners) {
    return std::make_unique<Pebbled>(R"(
      choice("late", { "no", "yes" }, function(game, seat) game.move("bag", "hand", seat) end)
      function after_turn(game) game.offer("late", 1, "no") game.finish()" +
                                     winners + ") end");
  };
  const auto lost = finishing("{}");
  CHECK(lost->scores() == std::vector{2, 0, 0});
  CHECK(lost->tally.sum(Figure::unfinished) + lost->tally.sum(Figure::tie) +
            lost->tally.sum(Figure::margin) ==
        0);
  CHECK(lost->wins(1) + lost->wins(2) + lost->wins(3) == 0);
  CHECK(finishing("{ 2 }")->wins(2) == 1);
  CHECK(finishing("{ 1 }")->outcomes.margin[0] == 2);
  const auto all = finishing("game.still_in");
  CHECK(all->wins(3) == 1.0 / 3);
  CHECK(all->tally.sum(Figure::tie) == block_size);
}

TEST_CASE("house: in a cooperative game all win or none, with no tie and no fallback") {
  const std::string script = R"(cooperative = true
    function at_start(game) game.knock_out(2) game.knock_out(3) end
    function at_end(game) if math.random(2) == 1 then game.finish({ 1 }) end end)";
  const Pebbled game(script);
  CHECK(game.variant.run_settings().is_cooperative);
  CHECK(game.outcomes.length[0] == 12);
  CHECK(std::abs(game.wins(3) - 0.5) < block_tolerance(2));
  CHECK(game.tally.sum(Figure::tie) + game.tally.sum(Figure::margin) + game.tally.sum(Figure::unfinished) ==
        0);
  for (int row = 0; row < block_size; ++row)
    CHECK(game.outcomes.winners[row] == 0b111 * game.metric(table_win_metric)[row]);

  CHECK(Pebbled("cooperative = true function wins() return false end").wins(1) == 0);
  CHECK(Pebbled("cooperative = true function wins(game, seat) return seat == 2 end").wins(1) == 1);
  CHECK_FALSE(pebbles_under(script, {"house.mine.on=false"}).run_settings().is_cooperative);
  CHECK_THROWS_WITH(pebbles_under(script, {"house.mine.players=1"}), has_text("let the rule bind all"));
}

TEST_CASE("house: a game that the best score wins, though wins refused everyone, is counted") {
  const Pebbled refused("function wins() return false end");
  CHECK(refused.wins(1) == 1);
  CHECK(refused.metric(fallback_metric)[0] == 1);
  CHECK(Pebbled("function wins(game, seat) return seat == 2 end").metric(fallback_metric)[0] == 0);
}

TEST_CASE("house: one verb moves a piece between the game's places and declared ones") {
  const Pebbled game(R"(place("market") place("safe", "each") metric("stock")
    choice("buy", { "nothing", of = "market" }, function(game, seat, pebble)
      if pebble ~= "nothing" then game.move("market", "safe", seat, pebble) end
    end)
    function at_start(game)
      assert(game.move("bag", "market") == "red" and game.move("bag", "market", "blue") == "blue")
      assert(not game.move("safe", 1, "bag") and not game.move("market", "market"))
      game.offer("buy", 2, "red")
      game.offer("buy", 3, "red")
    end
    function at_end(game)
      game.record("stock", #game.pieces("market"))
      for seat = 1, 3 do game.move("safe", seat, "hand", seat) end
    end)");
  // The red one is gone by seat 3's turn, who then takes the first answer that is open.
  CHECK(game.scores() == std::vector{5, 4 + 2, 4 + 1});
  CHECK(game.metric("house.mine.stock")[0] == 0);
  CHECK_THAT(game.story(),
             has_text("[red] goes from the market (leaving [blue]) to the safe of Player 2 (now [red])."));
  CHECK_THROWS_WITH(Pebbled("function at_start(game) game.move('bog', 'hand', 1) end"),
                    has_text("did you mean bag"));
  CHECK_THROWS_WITH(pebbles_under("place('bag')"), has_text("bag is taken"));
}

TEST_CASE("house: traces that play another game than Lua does are found out, and Lua plays") {
  const Pebbled game(
      "function after_turn(game, seat) if game.fickle and seat == 1 then game.move('hand', 1, 'bag') end "
      "end");
  CHECK(game.variant.setup->engine(Simd::allowed)->fallback.kernel_failed);
  CHECK(game.outcomes.length[0] == 13);
}

TEST_CASE("house: two rules' places of one name are apart") {
  const std::string script = R"(place("pot") metric("held")
    function at_start(game) game.move("bag", "pot") end
    function at_end(game) game.record("held", #game.pieces("pot")) end)";
  const Scratch scratch;
  const Pebbled game(script, {"house.other.script=" + scratch.write("other.lua", script)});
  CHECK(game.outcomes.length[0] == 10);
  CHECK(game.metric("house.other.held")[0] == 1000);
}

TEST_CASE("house: a declaration changes the box, unless its rule is off") {
  CHECK(Pebbled("more_blue(3)").outcomes.length[0] == 15);
  CHECK(Pebbled("more_blue(3)").metric("house.mine.fired")[0] == 1);
  CHECK(Pebbled("more_blue(3)", {"house.mine.on=false"}).outcomes.length[0] == 12);
  CHECK_THROWS_WITH(pebbles_under("more_blue(30)"), has_text("mine.lua:1: more_blue(count): argument 1"));
}

TEST_CASE("house: a move can need consent, and later rules don't hear of one that is cancelled") {
  const Scratch scratch;
  const Pebbled game(R"(
    choice("allow", { "no", "yes" }, function(game, seat, answer) if answer == "no" then game.cancel() end end)
    function before_take(game, seat) if seat == 1 then game.offer("allow", 2, "no") end end)",
                     {"house.next.script=" + scratch.write("next.lua", R"(memory("n") metric("heard")
    function before_take(game) game.set("n", game.get("n") + 1) game.record("heard", game.get("n")) end)")});
  CHECK(game.outcomes.length[0] == 18);
  CHECK(game.scores() == std::vector{0, 8, 8});
  CHECK(game.metric("house.next.heard")[0] == 12'000);
  CHECK_THROWS_WITH(Pebbled("function after_turn(game) game.cancel() end"),
                    has_text("no move is about to be made"));
}

TEST_CASE("house: rules are called by their order, and equals by name") {
  const Scratch scratch;
  const std::string other =
      "house.other.script=" + scratch.write("other.lua", "function at_start(game) game.finish({ 3 }) end");
  const std::string mine = "function at_start(game) game.finish({ 2 }) end";
  CHECK(Pebbled(mine, {other}).wins(2) == 1);
  CHECK(Pebbled(mine, {other, "house.mine.order=1"}).wins(3) == 1);
  CHECK(Pebbled("option('order', 0) " + mine, {other, "house.mine.order=1"}).wins(2) == 1);
}

TEST_CASE("house: search wins by what it may see, and gains nothing from a secret or a sealed answer") {
  // Seat 1 wins by naming the number of seat 2, and by habit says 1.
  const auto wins_of_search = [](const std::string& script) {
    return Pebbled(script, {"players.1.strategy=search", "players.1.rollouts=16"}).wins(1);
  };
  const auto naming = [](const std::string& declaration, int seat) {
    return declaration + R"( choice("guess", "number", function(game, seat, guess)
        game.finish({ guess == game.get("n", )" +
           std::to_string(seat) + R"() and 1 or 2 }) end)
      function at_start(game)
        for seat = 1, 2 do game.set("n", math.random(4), seat) end
        game.offer("guess", 1, 1, 1, 4)
      end)";
  };
  CHECK(wins_of_search(naming("memory('n')", 2)) == 1);
  CHECK(wins_of_search(naming("secret('n', 1, 4)", 1)) == 1);
  CHECK(std::abs(wins_of_search(naming("secret('n', 1, 4)", 2)) - 0.25) < block_tolerance(4));

  const auto sealed = [](const std::string& offers) {
    return R"(secret("n", 1, 4)
      sealed_choice("say", "number", function(game, said) game.finish({ said[1] == said[2] and not said[3] and 1 or 2 }) end)
      local function ask(game, seat, habit) game.offer("say", seat, habit, 1, 4) end
      function at_start(game) )" +
           offers + " end";
  };
  CHECK(wins_of_search(sealed("ask(game, 2, 3) ask(game, 1, 1)")) == 1);
  for (const char* offers :
       {"ask(game, 2, math.random(4)) ask(game, 1, 1)", "ask(game, 1, 1) ask(game, 2, math.random(4))",
        "ask(game, 1, 1) ask(game, 2, game.get('n', 2))"})
    CHECK(std::abs(wins_of_search(sealed(offers)) - 0.25) < block_tolerance(4));

  // What seat 2 really answered is not its habit, which is all that seat 1 can go by.
  const Scratch scratch;
  const std::string contrary =
      scratch.write("contrary.lua", "function choose(view, moves) return { answer = 4 } end");
  CHECK(Pebbled(sealed("ask(game, 2, 3) ask(game, 1, 1)"),
                {"players.1.strategy=search", "players.2.strategy=" + contrary})
            .wins(1) == 0);
}

TEST_CASE("house: a habit can't rest on another's secret, or on the table's") {
  const std::string secret = GENERATE(R"(game.get("n", 2))", R"(game.get("n"))");
  CHECK_THROWS_WITH(Pebbled(R"(secret("n", 1, 4) choice("guess", "number", function() end)
    function at_start(game) game.offer("guess", 1, )" +
                            secret + ", 1, 4) end"),
                    has_text("a secret that the player can't see"));
}

TEST_CASE(
    "house: a player's script sees its own secret, the places and who is out, and a replay shows them") {
  const Scratch scratch;
  const std::string player = scratch.write("player.lua", R"(function choose(view, moves)
    local n = view.memory.mine.n
    assert(n[2] == false and n[3] == false and n.table == false and view.habit == 5)
    assert(view.out[3] and not view.out[1] and view.places.mine.pot[1] == "red")
    return { answer = n[1] }
  end)");
  const Pebbled game(R"(secret("n", 5, 9) place("pot")
    choice("say", "number", function(game, seat, n) game.finish({ n == game.get("n", 1) and 1 or 2 }) end)
    function at_start(game) game.knock_out(3) game.move("bag", "pot") game.offer("say", 1, 5, 5, 9) end)",
                     {"players.1.strategy=" + player});
  CHECK(game.wins(1) == 1);
  CHECK_THAT(game.story(), has_text("The secret n: Player 1 "));
}

TEST_CASE("house: a range too wide to list is offered in even steps through the habit") {
  const Scratch scratch;
  const std::string script = R"(metric("said")
    choice("say", "number", function(game, seat, n) game.record("said", n) end)
    function at_start(game) game.offer("say", 1, 7, -10, 150) end)";
  const auto said = [&](const std::string& move) {
    const std::string player =
        scratch.write("player.lua", "function choose(view, moves) return " + move + " end");
    return Pebbled(script, {"players.1.strategy=" + player}).metric("house.mine.said")[0] / 1000;
  };
  CHECK(said("base") == 7);
  CHECK(said("moves[1]") == -8);
  CHECK(said("moves[#moves]") == 148);
}

}  // namespace popsim::test
