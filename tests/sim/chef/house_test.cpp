// Chef's shipped rules, hooks and verbs, with stacked luck.

#include "tests/sim/chef/scripted.h"

namespace popsim::chef {
namespace {

/// Gives the last answer to every offer, which is seldom the habit.
class Contrary final : public Greedy {
 public:
  int answer_offer(const View&, const Offer& offer, Random&) override {
    return offer.answers[offer.answers.size() - 1];
  }
};

const std::string mixed_rows =
    "3 plain,3 butter,3 caramel,1 plain,1 butter,1 caramel,4 plain,4 butter,2 plain,2 plain,2 butter,2 "
    "butter";

}  // namespace

TEST_CASE("Chef house: pop_limit collects the highest cards, and the alphabet ranks equals") {
  const Scripted game(ruled("pop_limit"), mixed_rows, {{pop, "", a_wins}});
  CHECK(game.score(a) == 2);
  CHECK(game.row(a) == "1 plain,2 plain,2 plain,3 plain");
  CHECK(game.fired == 1);
  CHECK_THAT(game.story, has_text("House rule pop_limit: A POP winner collects only their 2 highest cards.\n"
                                  "    pop_cards for A: 2, in place of 4."));

  const Scripted roomy({"house.pop_limit.cards=9"}, mixed_rows, {{pop, "", a_wins}});
  CHECK(roomy.score(a) == 4);
  CHECK(roomy.fired == 0);
  CHECK(Scripted({"house.pop_limit.players=2"}, mixed_rows, {{pop, "", a_wins}}).score(a) == 4);
}

TEST_CASE("Chef house: catch_up lengthens the row of one who is last alone, at the deal too") {
  const Scripted game({"house.catch_up.cards=2"}, plain_against_butter, {{blank, "1 plain"}});
  CHECK(game.state.row[a].size() == 4);
  CHECK(game.state.row[b].size() == 6);
  CHECK(Scripted(ruled("catch_up", {"players=3"}), three_rows, {{blank, "1 plain"}}).fired == 0);
  CHECK(Scripted(ruled("catch_up", {"players.1.handicap=-1"}), "", {{}}).state.row[a].size() == 5);
}

TEST_CASE("Chef house: safe_pile sends the thief to another, or away with nothing") {
  const std::vector<Shake> shakes = {{blank, "3 butter,1 caramel"}, {blank, "2 butter"}, {}, {steal}};
  const Scripted game({"players=3", "house.safe_pile.players=2"}, three_rows, shakes);
  CHECK(game.score(a) == 1);
  CHECK(game.score(c) == 0);
  CHECK(Scripted({"players=3"}, three_rows, shakes).score(c) == 1);
  CHECK(Scripted(ruled("safe_pile", {"players=3"}), three_rows, shakes).score(a) == 0);
}

TEST_CASE("Chef house: no_burnt leaves the card in the pile") {
  const Scripted game({"house.no_burnt.players=1"}, "", {{burnt}, {burnt}});
  CHECK(game.score(a) == 0);
  CHECK(game.score(b) == -1);
  CHECK(game.state.burnt_left == 7);
}

TEST_CASE("Chef house: full_house pays for a set of every flavor in one count") {
  const std::string rows = "1 plain,1 butter,1 caramel,4 plain,1 plain,1 butter,4 caramel,4 butter";
  const Scripted game(ruled("full_house"), rows, {{blank, "1 plain,1 butter,1 caramel"}});
  CHECK(game.score(a) == 3 + 2);
  CHECK(game.score(b) == 2);
  CHECK(Scripted(ruled("full_house"), rows, {{blank, "1 plain,1 butter"}, {blank, "1 caramel"}}).fired == 0);
  CHECK(Scripted(ruled("full_house"), rows, {{pop, "", a_wins}}).fired == 0);
}

TEST_CASE("Chef house: false_start hands out burnt cards from the shaker leftward, before the action") {
  const Strings sure = {"players=3", "house.false_start.chance=1", "rules.burnt_cards=2"};
  const Scripted game(sure, "", {{pop, "", a_wins}, {burnt}});
  CHECK(game.state.burnt.items == std::array{0, 1, 1, 0, 0, 0, 0, 0});
  CHECK(game.ending.finished);
  CHECK(Scripted({"house.false_start.chance=0"}, "", {{}, {}}).fired == 0);
}

TEST_CASE("Chef house: redraw discards the highest card of whoever collects nothing") {
  const Scripted game(ruled("redraw"), plain_against_butter + ",1 caramel,2 caramel", {{blank, "1 plain"}});
  CHECK(game.row(a) == "1 caramel,2 plain,3 plain,4 plain");
  CHECK(game.row(b) == "1 butter,2 butter,3 butter,2 caramel");
  CHECK(game.state.tracked.discards.size() == 1);
}

TEST_CASE("Chef house: reshake rolls all the dice anew, within one shake") {
  const Strings loaded = ruled("reshake", {"rules.action_die={pop=0,burnt=0,steal=0,draw=0}", "rules.dice=4",
                                           R"(rules.die_faces=["1 butter"])"});
  const Scripted game(loaded, plain_against_butter, {{burnt, "1 plain"}});
  CHECK(game.score(a) == 0);
  CHECK(game.state.pile[b].kernels() == 4);
  CHECK(game.ending.length == 1);
  CHECK(Scripted(loaded, plain_against_butter, {{blank, "1 plain"}}).score(a) == 1);
  Contrary contrary;
  CHECK(Scripted(loaded, plain_against_butter, {{blank, "1 plain"}}, &contrary).score(a) == 0);
}

TEST_CASE("Chef house: pop_pick lets each winner pick two cards") {
  const std::vector<Shake> shakes = {{pop, "", a_wins | b_wins}};
  const Strings settings = ruled("pop_pick", {"rules.scoring=advanced"});
  const Scripted by_habit(settings, plain_against_butter, shakes);
  CHECK(by_habit.score(a) == 4 + 3);
  CHECK(by_habit.score(b) == 4 + 3);
  Contrary contrary;
  CHECK(Scripted(settings, plain_against_butter, shakes, &contrary).score(b) == 1 + 2);
}

TEST_CASE("Chef house: rob_the_leader leaves a thief no other victim") {
  struct RobsTheLast final : Greedy {
    Seat choose_victim(const View& view, Random&) override {
      return view.victims()[view.victims().size() - 1];
    }
  } thief;
  const std::vector<Shake> shakes = {{blank, "3 butter,1 caramel"}, {}, {}, {steal}};
  CHECK(Scripted({"players=3"}, three_rows, shakes, &thief).score(c) == 0);
  const Scripted game(ruled("rob_the_leader", {"players=3"}), three_rows, shakes, &thief);
  CHECK(game.score(b) == 1);
  CHECK(game.score(c) == 1);
}

TEST_CASE("Chef house: may_discard offers a discard, and then the card") {
  const std::string cards =
      "1 plain,1 plain,2 plain,2 plain,1 butter,2 butter,3 butter,4 butter,1 caramel,1 caramel";
  const Scripted by_habit(ruled("may_discard"), cards, {{}});
  CHECK(by_habit.row(a) == "1 plain,1 plain,2 plain,2 plain");
  CHECK(by_habit.row(b) == "1 butter,2 butter,3 butter,1 caramel");
  Contrary contrary;
  CHECK(Scripted(ruled("may_discard"), cards, {{}}, &contrary).row(b) ==
        "2 butter,3 butter,4 butter,1 caramel");
}

TEST_CASE("Chef house: trios counts the flavors in a pile, stolen cards too") {
  const Strings settings = ruled("trios", {"rules.burnt_cards=1"});
  const std::string cards = "1 plain,1 butter,4 plain,4 butter,1 caramel,4 caramel,3 plain,3 butter";
  const Shake match = {blank, "1 plain,1 butter,1 caramel"};
  CHECK(Scripted(settings, cards, {match, {}, {steal}, {burnt}}).score(a) == 3 + 2);
  CHECK(Scripted(settings, cards, {match, {burnt}}).score(a) == 2);
}

TEST_CASE("Chef house: first_to ends the game, and its winner may be behind on points") {
  const Scripted game({"house.first_to.cards=4", "players.2.handicap=9"}, "", {{}, {pop, "", a_wins}, {}});
  CHECK(game.ending.length == 2);
  CHECK(game.ending.winners(2) == Seats(a));
  CHECK(game.ending.scores == Scores{{4, 9}});
  CHECK_THAT(game.story, has_text("since a house rule says so"));

  const Strings partners = {"house.first_to.cards=4", "players=3", "players.1.team=x", "players.3.team=x",
                            "players.2.handicap=9"};
  CHECK(Scripted(partners, "", {{pop, "", a_wins}}).ending.winners(3) == (Seats(a) | Seats(c)));
}

TEST_CASE("Chef house: hot_potato gives a burnt card to the leader in place of a steal") {
  const Scripted game(ruled("hot_potato", {"players=3"}), three_rows,
                      {{burnt, "1 caramel"}, {}, {}, {steal}});
  CHECK(game.state.burnt[a] == 0);
  CHECK(game.state.burnt[c] == 1);
  CHECK(game.state.pile[c].size() == 1);
  CHECK(Scripted(ruled("hot_potato"), plain_against_butter, {{blank, "1 butter"}, {}, {steal}}).score(a) ==
        1);
}

TEST_CASE("Chef house: pop_and_count counts the corn after a race") {
  const Scripted game(ruled("pop_and_count"), plain_against_butter, {{pop, "1 plain,1 butter", a_wins}});
  CHECK(game.score(a) == 4);
  CHECK(game.score(b) == 1);
}

TEST_CASE("Chef house: winner_shakes passes the shaker to a sole winner") {
  const Strings settings = ruled("winner_shakes", {"players=3"});
  CHECK(Scripted(settings, "", {{pop, "", 4}, {burnt}}).state.burnt[c] == 1);
  CHECK(Scripted(settings, "", {{pop, "", 5}, {burnt}}).state.burnt[b] == 1);
}

TEST_CASE("Chef house: big_steal takes two cards, or as many as there are") {
  CHECK(Scripted(ruled("big_steal"), "", {{pop, "", a_wins}, {steal}}).score(b) == 2);
  CHECK(Scripted(ruled("big_steal"), plain_against_butter, {{blank, "1 plain"}, {steal}}).score(b) == 1);
  CHECK(Scripted(ruled("big_steal"), "", {{pop, "", a_wins | b_wins}, {steal}}).score(b) == 5);
}

TEST_CASE("Chef house: fewest_burnt breaks a tie") {
  const std::vector<Shake> shakes = {{burnt, "1 plain"}};
  CHECK(Scripted({"rules.burnt_cards=1"}, plain_against_butter, shakes).ending.winners(2).size() == 2);
  CHECK(Scripted(ruled("fewest_burnt", {"rules.burnt_cards=1"}), plain_against_butter, shakes)
            .ending.winners(2) == Seats(b));
}

TEST_CASE("Chef house: scrape_the_pan works once a game") {
  const std::string cards = plain_against_butter + ",1 plain,2 plain";
  const Scripted game(ruled("scrape_the_pan"), cards, {{burnt, "3 plain"}, {}, {burnt, "3 plain"}});
  CHECK(game.state.pile[a].size() == 4);
  CHECK(game.state.burnt[a] == 1);
  CHECK(game.state.burnt_left == 7);
}

TEST_CASE("Chef house: pass_left passes all the cards at once, before the count") {
  const Scripted game(ruled("pass_left"), plain_against_butter + ",1 caramel", {{blank, "4 butter"}});
  CHECK(game.row(a) == "1 caramel,1 plain,2 plain,3 plain");
  CHECK(game.state.pile[a] == Cards::of(4));
  CHECK(game.state.row[b].cards(Flavor{2}) == Cards::of(4));
}

TEST_CASE("Chef house: the other questions change what they name") {
  CHECK(by_script("function first_shaker() return 2 end", {{burnt}}).score(b) == -1);
  CHECK(by_script("function actor(game) return game.left_of(game.shaker) end", {{burnt}}).score(b) == -1);
  CHECK(by_script("function actor() return 2 end", {{blank, "1 plain"}, {}, {steal}}).score(b) == 1);
  CHECK(by_script("function wins_race(game, seat, usual) return not usual end", {{pop, "", a_wins}})
            .ending.scores == Scores{{0, 4}});
  CHECK(by_script("function draw_cards() return 3 end", {{draw}}).state.row[a].size() == 7);
  CHECK(by_script("function may_collect(game, seat, flavor) return flavor == 'butter' end",
                  {{blank, "1 plain,1 butter"}})
            .ending.scores == Scores{{0, 1}});
  CHECK(by_script("function picks_loot() return true end", {{pop, "", a_wins}, {steal}}).state.pile[b] ==
        Cards::of(4));
  CHECK(by_script("function steal_cards() return 0 end", {{pop, "", a_wins}, {steal}}).score(b) == 0);
}

TEST_CASE("Chef house: what was offered after a race is answered before the round may end") {
  const std::string script = R"(memory("goes_on")
    choice("count", { "no", "yes" }, function(game) game.set("goes_on", 1) end)
    function after_race(game, winners) game.offer("count", winners[1], "yes") end
    function pop_ends_round(game) return game.get("goes_on") == 0 end)";
  CHECK(by_script(script, {{pop, "1 butter", a_wins}}).score(b) == 1);
}

TEST_CASE("Chef house: a game that is resumed within a steal of several cards steals just the rest") {
  struct Resumer final : Greedy {
    int choose_card(const View& view, Random& random) override {
      Greedy stand_in;
      DecidersOf<Chef> players;
      players.of.items.fill(&stand_in);
      resumed.push_back(Chef::resume(view.imagine(random), Chance(1, 0), players));
      return Greedy::choose_card(view, random);
    }
    std::vector<Ending> resumed;
  } thief;
  const test::Scratch scratch;
  const std::string script = scratch.write(
      "mine.lua", "function steal_cards() return 3 end function may_collect() return false end");
  const Scripted game({"rules.steal=choose", "house.mine.script=" + script}, plain_against_butter,
                      {{pop, "", a_wins}, {steal}}, &thief);
  CHECK(game.ending.scores == Scores{{1, 3}});
  CHECK(thief.resumed.size() == std::size_t{2} * 3);  // on each form of row
  for (const Ending& ending : thief.resumed) CHECK(ending.scores == game.ending.scores);
}

TEST_CASE("Chef house: a number is cut to what the row or the box holds") {
  CHECK(by_script("function pop_cards() return 99 end", {{pop, "", a_wins}}).score(a) == 4);
  CHECK(by_script("function pop_cards() return -1 end", {{pop, "", a_wins}}).score(a) == 0);
  CHECK(by_script("function row_size() return math.huge end", {{}}).state.row[a].size() == 72);
}

TEST_CASE("Chef house: the other verbs do what they say, and nothing if they can't") {
  const auto after_deal = [](const std::string& verbs) {
    return by_script("function after_deal(game) " + verbs + " end", {{}});
  };
  CHECK(after_deal("game.draw(2, 3)").state.row[b].size() == 7);
  CHECK(after_deal("game.collect(1, '2 plain') game.collect(1) game.give(1, 2, '2 plain')")
            .state.pile.items[1] == Cards::of(2));
  const Scripted forfeited = after_deal("game.collect(1) game.forfeit(1)");
  CHECK(forfeited.score(a) == 0);
  CHECK(forfeited.state.tracked.discards.all() == Cards::of(4));
  CHECK(after_deal("assert(not (game.collect(1, '1 butter') or game.give(1, 2) or game.give_burnt(1, 2) or "
                   "game.forfeit(2) "
                   "or game.return_burnt(1) or game.add_points(1, 0) or game.draw(1, 0)))")
            .fired == 0);

  const auto after_shake = [](const std::string& verbs) {
    return by_script("function after_shake(game) " + verbs + " end", {{burnt, "1 plain", b_wins}})
        .ending.scores;
  };
  CHECK(after_shake("game.skip_action()") == Scores{{1, 0}});
  CHECK(after_shake("game.set_action('pop')") == Scores{{0, 4}});
  CHECK(after_shake("game.set_total('plain', 0) game.set_total('butter', 3)") == Scores{{-1, 2}});
  CHECK_THROWS_WITH(after_deal("game.shake_again()"),
                    has_text("mine.lua:1: game.shake_again(): ") && has_text("after_shake"));
}

TEST_CASE("Chef house: the moments come in the order of the rulebook's steps, with their arguments") {
  std::string script = R"(
    memory("next")
    local expected = { "at_start", "after_deal", "before_shake", "after_shake", "after_race 1", "after_round",
      "before_shake", "after_shake", "after_steal 2 1 1 plain", "after_action", "after_count 2 2 butter", "after_count 1",
      "after_round", "before_shake", "after_shake", "after_burnt 1", "after_action", "after_count 1", "after_count 2",
      "after_round", "at_end" }
    local function logged(name)
      return function(game, ...)
        local told = name
        for _, argument in ipairs { ... } do
          for _, item in ipairs(type(argument) == "table" and argument or { argument }) do told = told .. " " .. item end
        end
        game.set("next", game.get("next") + 1)
        assert(told == expected[game.get("next")], told)
        if name == "at_end" then game.add_points(1, 100) end
      end
    end
  )";
  for (const std::string name :
       {"at_start", "after_deal", "before_shake", "after_shake", "after_race", "after_burnt", "after_steal",
        "after_action", "after_count", "after_round", "at_end"})
    script.append(name).append(" = logged('").append(name).append("')\n");
  const test::Scratch scratch;
  const Scripted game({"rules.burnt_cards=1", "house.log.script=" + scratch.write("log.lua", script)},
                      plain_against_butter + ",4 plain,4 caramel,4 caramel,4 butter",
                      {{pop, "", a_wins}, {steal, "2 butter"}, {burnt}});
  CHECK(game.score(a) == 4 - 1 - 1 + 100);
}

}  // namespace popsim::chef
