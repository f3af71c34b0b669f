// House rules that change who is in, what is on the table, and who knows what.

#include <set>

#include "tests/sim/chef/scripted.h"

namespace popsim::chef {
namespace {

using test::error_of;
using test::measured;
using test::played;
using test::tolerated_errors;

Strings by_example(const std::string& rule, Strings more = {}) {
  return with(std::move(more),
              "house." + rule + ".script=" + test::in_project("examples/rules/chef/" + rule + ".lua"));
}

/// Gives these answers to the first offers of each game, and then keeps to the habit.
class Answering final : public Greedy {
 public:
  explicit Answering(Strings answers) : answers_(std::move(answers)) {}

  int answer_offer(const View& view, const Offer& offer, Random&) override {
    // Scripted plays each game twice, once on each form of row.
    if (std::exchange(game_, &view.house()) != &view.house()) next_ = 0;
    if (next_ == answers_.size()) return offer.habit;
    const std::string& wanted = answers_[next_++];
    for (const int answer : offer.answers) {
      if (wanted ==
          (offer.choice.is_of_numbers() ? std::to_string(offer.value(answer)) : offer.choice.words[answer]))
        return answer;
    }
    FAIL(wanted << " is not offered");
    return offer.habit;
  }

 private:
  Strings answers_;
  std::size_t next_ = 0;
  const house::State* game_ = nullptr;
};

const Strings a_with_c = {"players=3", "players.1.team=x", "players.3.team=x"};

void check_alike(const Estimate& one, const Estimate& other) {
  CHECK_THAT(one.value,
             test::near(other.value, tolerated_errors * std::hypot(error_of(one), error_of(other))));
}

}  // namespace

TEST_CASE("Chef house: wild_cards count toward any flavor, once, and after the flavor's own cards") {
  const std::string rows = "1 wild,1 plain,2 butter,4 plain,4 butter,4 butter,4 plain,4 caramel";
  const Scripted game(ruled("wild_cards"), rows, {{blank, "3 butter,2 plain"}});
  CHECK(game.state.pile[a] == Cards::of(1) + Cards::of(2));
  CHECK_THAT(game.story, has_text("A collects [2 butter] [1 wild]."));
  CHECK(game.state.draw_pile.size() == 72 + 4 - 8 - 2);
  CHECK_THAT(Scripted(ruled("wild_cards"), rows, {{blank, "1 plain"}}).story,
             has_text("A collects [1 plain]."));
  CHECK(Scripted(ruled("wild_cards"), rows, {{blank, "1 caramel"}}).score(a) == 1);

  const Scripted child(ruled("wild_cards", {"players.1.miss_rate=1"}), rows, {{blank, "3 butter"}});
  CHECK(child.score(a) == 0);
  CHECK_THAT(child.story, has_text("A overlooks a match for 3 butter."));
}

TEST_CASE("Chef house: a player chooses among the sets that wild cards make") {
  struct TakesTheFewest final : Greedy {
    Cards choose_set(const View& view, Random&) override { return view.sets()[0]; }
  } thrifty;
  const std::string rows = "1 wild,1 plain,2 plain,4 plain";
  CHECK(Scripted(ruled("wild_cards"), rows, {{blank, "2 plain"}}).state.pile[a] == Cards::of(1, 2));
  CHECK(Scripted(ruled("wild_cards"), rows, {{blank, "2 plain"}}, &thrifty).state.pile[a] == Cards::of(2));
}

TEST_CASE("Chef house: wild cards are no flavor of their own to a full house") {
  const Strings both = ruled("wild_cards", ruled("full_house"));
  const std::string row = "1 wild,1 plain,1 butter,4 plain";
  CHECK(Scripted(both, row, {{blank, "1 plain,1 butter,1 caramel"}}).score(a) == 3 + 2);
  CHECK(Scripted(both, row, {{blank, "1 plain,2 butter"}}).score(a) == 3);
}

TEST_CASE("Chef house: partners combine their cards, and the shaker comes first") {
  const std::string rows =
      "1 plain,4 plain,4 plain,4 butter,1 plain,2 plain,4 butter,3 butter,2 plain,4 caramel,4 caramel,3 "
      "caramel";
  const Scripted game(by_example("partners", a_with_c), rows, {{blank, "3 plain"}});
  CHECK(game.ending.scores == Scores{{2, 2, 0}});
  CHECK_THAT(game.story, has_text("A uses [2 plain] from the row of C."));
  CHECK(game.state.row[c].size() == 4);
  CHECK(game.fired == 1);
  CHECK(Scripted(by_example("partners", a_with_c), rows, {{}, {}, {blank, "3 plain"}}).ending.scores ==
        Scores{{0, 2, 2}});
  CHECK(Scripted(by_example("partners", with(a_with_c, "players.1.miss_rate=1")), rows, {{blank, "3 plain"}})
            .ending.scores == Scores{{0, 2, 2}});
  CHECK(Scripted(by_example("partners", {"players=3"}), rows, {{blank, "3 plain"}}).ending.scores ==
        Scores{{0, 2, 0}});
}

TEST_CASE("Chef house: little_chef matches one less too, and boxes burnt cards") {
  const Strings settings = by_example("little_chef", {"house.little_chef.players=1"});
  const std::string rows = "1 plain,1 plain,3 plain,4 butter,1 plain,1 plain,3 plain,4 butter";
  const Scripted game(settings, rows, {{burnt, "3 plain,5 butter"}});
  CHECK(game.state.pile[a] == Cards::of(1, 2) + Cards::of(4));
  CHECK(game.state.pile[b] == Cards::of(3));
  CHECK(game.state.burnt[a] == 0);
  CHECK(game.state.burnt_left == 7);
  CHECK(Scripted(with(settings, "rules.scoring=advanced"), rows, {{blank, "3 plain"}}).state.pile[a] ==
        Cards::of(3));
  CHECK(Scripted(with(settings, "players.1.miss_rate=1"), rows, {{blank, "5 butter"}}).score(a) == 0);
  CHECK_THROWS_WITH(
      by_script("function after_deal(game) game.move('pile', 1, 'discards', 'burnt') end", {{}}),
      has_text("game.discard_burnt"));
}

TEST_CASE("Chef house: pass_the_row has a sticker on one blank face, and passes before the count") {
  const Action sticker{5};
  const Scripted game(ruled("pass_the_row", {"players=3"}), three_rows, {{sticker, "4 caramel"}});
  CHECK(game.row(b) == "1 plain,2 plain,3 plain,4 plain");
  CHECK(game.ending.scores == Scores{{2, 0, 0}});
  CHECK_THAT(game.story, has_text("The action die shows sticker."));
  CHECK(game.state.rules->action_die == std::vector{pop, burnt, steal, draw, blank, sticker});
  CHECK(Scripted(ruled("pass_the_row", {"rules.action_die.blank=0"}), "", {{pop}}).state.rules->action_die ==
        std::vector{pop, burnt, steal, draw, sticker});
  CHECK(Scripted(ruled("pass_the_row"), plain_against_butter, {{}}).row(a) ==
        "1 plain,2 plain,3 plain,4 plain");
}

TEST_CASE("Chef house: what a rule adds must fit the box") {
  const auto [script, cause] = GENERATE(table<std::string, std::string>({
      {"add_face('x', 'blanc')", "blank"},
      {"add_face('a b')", "a name of letters"},
      {"for n = 1, 12 do add_face('x' .. n) end", "at most 16 icons"},
      {"add_cards('wild', { 1000 })", "at most 1000 cards"},
      {"add_cards('wild', { 1, 1, 1, 1, 1, 1, 1, 1, 1 })", "at most 8 kernels"},
      {"for n = 1, 6 do add_cards('x' .. n, { 1 }) end", "at most 8 flavors"},
  }));
  CHECK_THROWS_WITH(by_script(script, {{}}), has_text("mine.lua:1") && has_text(cause));
}

TEST_CASE("Chef house: favorite_flavor doubles one flavor at the end") {
  const std::string row = "1 butter,2 caramel,2 caramel,4 plain";
  const std::vector<Shake> shakes = {{pop, "", a_wins}, {burnt}};
  std::set<int> bonuses;
  for (int seed = 1; seed <= 12; ++seed) {
    const Strings settings =
        ruled("favorite_flavor", {"rules.burnt_cards=1", "seed=" + std::to_string(seed)});
    const int basic = Scripted(settings, row, shakes).score(a) - 4;
    const int advanced = Scripted(with(settings, "rules.scoring=advanced"), row, shakes).score(a) - 9;
    bonuses.insert(10 * basic + advanced);
  }
  CHECK(bonuses == std::set{11, 14, 24});
}

TEST_CASE("Chef house: one_big_bowl is won or lost by all") {
  const Strings settings = {"house.one_big_bowl.cards=8", "house.one_big_bowl.burnt=2"};
  const Scripted won(settings, "", {{pop, "", a_wins}, {steal}, {burnt}, {pop, "", b_wins}, {}});
  CHECK(won.ending.length == 4);
  CHECK(won.ending.winners(2) == Seats::first(2));
  CHECK(won.state.steals == 0);

  const Scripted lost(settings, plain_against_butter,
                      {{pop, "", a_wins}, {burnt}, {burnt, "8 butter,2 butter"}, {}});
  CHECK(lost.ending.finished);
  CHECK(lost.ending.length == 3);
  CHECK(lost.ending.winners(2).empty());
}

TEST_CASE("Chef house: market lets each card of a refill come from the market or the pile") {
  const std::string cards =
      plain_against_butter + ",1 caramel,3 caramel,4 caramel,3 plain,3 butter,2 caramel";
  Answering picky({"4 caramel", "top"});
  const Scripted game(ruled("market"), cards, {{blank, "4 plain"}}, &picky);
  CHECK(game.row(a) == "3 butter,4 caramel,2 plain,4 plain");
  CHECK(game.state.house.placed.size() == 3);
  CHECK(game.state.draw_pile.size() == 72 - 8 - 3 - 2);
  CHECK(Scripted(ruled("market"), cards, {{blank, "4 plain"}}).row(a) ==
        "3 butter,1 caramel,2 plain,4 plain");
}

TEST_CASE("Chef house: auction sells the POP to the highest bidder, and equal bidders race") {
  const std::vector<Shake> shakes = {{blank, "7 plain,7 butter"}, {pop, "", a_wins, 0, b_wins}};
  Answering b_bids_more({"1", "2"});
  const Scripted game(by_example("auction"), plain_against_butter, shakes, &b_bids_more);
  CHECK(game.ending.scores == Scores{{3, 3 - 2 + 4}});
  CHECK(game.state.tracked.discards.size() == 2);
  Answering equals({"3", "3"});
  CHECK(Scripted(by_example("auction"), plain_against_butter, shakes, &equals).ending.scores ==
        Scores{{3 - 3 + 4, 3}});
}

TEST_CASE("Chef house: keep_dice rolls only the other dice, and at most twice more") {
  const Strings loaded =
      by_example("keep_dice", {"rules.action_die={pop=0,burnt=0,steal=0,draw=0}", "rules.dice=3"});
  Answering keeps_all({"1 plain", "1 butter", "1 plain", "shake", "1 plain", "1 plain", "1 butter", "shake"});
  const Scripted game(loaded, plain_against_butter, {{burnt, "2 plain,1 butter"}}, &keeps_all);
  CHECK(game.state.burnt[a] == 0);
  CHECK(game.state.pile[a] == Cards::of(2));
  CHECK(game.state.pile[b] == Cards::of(1));
  CHECK(game.state.house.offers == 8);

  const Strings all_burnt = with(loaded, "rules.action_die={burnt=1,blank=0}");
  CHECK(Scripted(all_burnt, plain_against_butter, {{burnt, "3 plain"}}).state.house.offers == 2);
  CHECK(by_script("function after_shake(game) game.keep_die() game.shake_again() end", {{burnt}},
                  {"rules.action_die.burnt=0"})
            .state.burnt[a] == 1);
}

TEST_CASE("Chef house: the single dice make the totals, and come up as their faces say") {
  const test::Scratch scratch;
  const std::string script = scratch.write("dice.lua", R"(metric("first") metric("last")
    function after_shake(game)
      local plain = 0
      for _, face in ipairs(game.dice) do plain = plain + (({ ["1 plain"] = 1, ["2 plain"] = 2 })[face] or 0) end
      assert(#game.dice == 4 and plain == game.totals.plain)
      if game.shakes > 1 then return end
      game.record("first", game.dice[1] == "2 plain")
      game.record("last", game.dice[4] == "blank")
    end)");
  const Trial trial = played(
      "chef",
      {"games=4000", "rules.dice=4", "rules.max_shakes=2", "rules.target_score=1",
       "house.dice.script=" + script,
       R"(rules.die_faces=[["1 plain", "1 plain", "2 plain", "1 butter", "1 caramel"], ["1 plain", "blank", "blank"]])"});
  check_alike(measured(trial, "house.dice.first"), {0.2, 0.2, 0.2});
  check_alike(measured(trial, "house.dice.last"), {2.0 / 3, 2.0 / 3, 2.0 / 3});
}

TEST_CASE("Chef house: burnt_out takes a player out of turns, races, counts and steals") {
  const Strings settings = {"players=3", "house.burnt_out.cards=1"};
  const Scripted game(
      settings, three_rows,
      {{blank, "3 butter"}, {burnt, "3 butter"}, {steal}, {pop, "", b_wins, 0, c_wins}, {burnt}, {}});
  CHECK(game.state.row[b].size() == 0);
  CHECK(game.state.pile[b].size() == 2);
  CHECK(game.state.pile[c].size() == 4);
  // B's turn is skipped, so the last burnt card is C's. A is then the only one left.
  CHECK(game.ending.length == 5);
  CHECK(game.ending.winners(3) == Seats(a));
  CHECK_THAT(game.story, has_text("B 1 (out)"));
  CHECK(Scripted(ruled("burnt_out"), "", {{burnt}, {}, {burnt}, {}, {burnt}, {}}).ending.length == 5);
}

TEST_CASE("Chef house: one who is knocked out in a round does no more in it") {
  const Strings three = {"players=3"};
  CHECK(by_script("function before_shake(game) game.knock_out(1) end", {{burnt}}, three).state.burnt[b] == 1);
  CHECK(by_script("function after_shake(game) game.knock_out(1) end", {{burnt}}, three).state.burnt_left ==
        8);
  CHECK(by_script("function steal_cards() return 3 end function after_steal(game, seat, victim) "
                  "game.knock_out(victim) end",
                  {{pop, "", a_wins}, {steal}}, three)
            .score(b) == 1);
}

TEST_CASE("Chef house: a seat that is knocked out at the start plays like one player fewer") {
  const test::Scratch scratch;
  const int gone = GENERATE(1, 2, 4);
  const Strings both = {"games=6000", "seating=fixed", "rules.equal_turns=true", "rules.target_score=18"};
  const auto seated = [&](Strings settings, int child, int quick) {
    settings.push_back("players." + std::to_string(child) + ".profile=age8");
    return with(settings, "players." + std::to_string(quick) + ".reaction_ms=450");
  };
  const int first = gone == 1 ? 2 : 1;
  const int last = gone == 4 ? 3 : 4;
  Strings with_four = seated(both, first, last);
  with_four.insert(with_four.end(), {"seed=2", "players." + std::to_string(gone) + ".reaction_ms=400",
                                     "players." + std::to_string(gone) + ".handicap=17",
                                     "house.gone.script=" +
                                         scratch.write("gone.lua", "function at_start(game) game.knock_out(" +
                                                                       std::to_string(gone) + ") end")});
  Strings with_three = seated(both, 1, 3);
  with_three.insert(with_three.begin(), "players=3");
  const Trial four = played("chef", with_four);
  const Trial three = played("chef", with_three);
  for (const std::string metric :
       {"length", "steals", "margin", "tie_rate", "lead_changes", "scoring_changes_winner"}) {
    CAPTURE(gone, metric);
    check_alike(measured(four, metric), measured(three, metric));
  }
  for (const std::string metric : {".win_rate", ".score_mean"}) {
    check_alike(measured(four, "players." + std::to_string(first) + metric),
                measured(three, "players.1" + metric));
    check_alike(measured(four, "players." + std::to_string(last) + metric),
                measured(three, "players.3" + metric));
  }
  CHECK(measured(four, "players." + std::to_string(gone) + ".win_rate").value == 0);
}

TEST_CASE("Chef house: with the fastest barred, the others win races as they would by themselves") {
  const Variant variant = test::variant_of("chef", {"players.1.reaction_ms=380", "players.2.reaction_ms=600",
                                                    "players.3.delay_ms=50", "rules.tie_window_ms=80"});
  const Rules rules(dynamic_cast<const SetupOf<Chef>&>(*variant.setup).settings());
  const std::vector<double> chances = race_chances(
      std::vector{rules.players[1].reaction, rules.players[2].reaction, rules.players[3].reaction}, 80);
  constexpr int games = 20'000;
  std::array<double, 16> wins{};
  for (int game = 0; game < games; ++game) {
    Luck luck(rules, Chance(1, game));
    luck.begin_shake(1);
    ++wins[luck.race_winners_among(SetOf<Player>(0b1110)).bits()];
  }
  for (std::size_t winners = 0; winners < chances.size(); ++winners) {
    const double chance = chances[winners];
    CHECK_THAT(wins[2 * winners] / games,
               test::near(chance, tolerated_errors * std::sqrt(chance * (1 - chance) / games)));
  }
  CHECK(by_script("function may_race() return false end", {{pop, "", a_wins}}).ending.scores == Scores{});
}

TEST_CASE("Chef house: one who is out is given nothing, and is not the last whom a rule helps") {
  const Scripted game = by_script(R"(function after_round(game)
    game.knock_out(3)
    assert(not (game.draw(3) or game.take_burnt(3) or game.give_burnt(1, 3) or game.pass_card(1, 3)))
    assert(not game.move("draw_pile", "row", 3))
  end)",
                                  {{burnt}}, {"players=3"});
  CHECK(game.state.row[c].size() + game.state.burnt[c] == 0);
  const Scripted helped =
      by_script("function at_start(game) game.knock_out(3) end", {{}},
                {"players=3", "players.1.handicap=20", "players.2.handicap=10", "house.catch_up.on=true"});
  CHECK(helped.state.row[b].size() == helped.state.row[a].size() + 1);
}

TEST_CASE("Chef house: cards move between any two places") {
  const Scripted game = by_script(R"(function after_deal(game)
      local top = game.move("draw_pile", "pile", 2)
      assert(game.move("row", 1, "draw_pile") == "4 plain" and game.scores[2] == 1)
      assert(game.move("draw_pile", "discards", "4 caramel") and game.pieces("discards")[1] == "4 caramel")
      assert(game.move("pile", 2, "row", 1) == top and not game.move("pile", 2, "row", 1))
    end)",
                                  {{}});
  CHECK(game.ending.scores == Scores{});
  CHECK(game.row(a) == "1 butter,1 plain,2 plain,3 plain");
  CHECK(game.state.draw_pile.cards().back() == card_of(Flavor{2}, 4));
}

TEST_CASE("Chef house: under each such rule, a child still overlooks as many matches and loses races",
          "[slow]") {
  const Strings rule = GENERATE(ruled("wild_cards"), ruled("pass_the_row"), ruled("favorite_flavor"),
                                ruled("one_big_bowl"), ruled("market"), ruled("burnt_out"),
                                by_example("partners", {"players.1.team=a", "players.3.team=a"}),
                                by_example("auction"), by_example("keep_dice"), by_example("little_chef"));
  CAPTURE(rule);
  const Variant variant =
      test::variant_of("chef", with(with(rule, "players.1.miss_rate=0.4"), "players.1.reaction_ms=800"));
  std::map<std::string_view, ByPlayer<double>> counts;
  double lines = 0;
  for (std::uint64_t game = 0; game < 300; ++game) {
    const Replay replay = variant.setup->replay(game, [&](const LoggedEvent& event) {
      const bool is_wild =
          event.type.name == "collect" && std::get<std::string_view>(event.values[0]) == "wild";
      if (event.player && !is_wild) ++counts[event.type.name][*event.player];
    });
    REQUIRE(replay.failure.empty());
    for (const std::string& line : replay.lines)
      lines += static_cast<double>(line.starts_with("  Player 1 collects ["));
  }
  // A line may tell of several sets, and the events leave out those that are all wild.
  const Player child{0};
  const double matches = counts["overlook"][child] + std::max(lines, counts["collect"][child]);
  CHECK_THAT(counts["overlook"][child] / matches,
             test::near(0.4, tolerated_errors * std::sqrt(0.4 * 0.6 / matches)));
  const double own = counts["win_race"][child];
  const double adults = counts["win_race"][Player{1}];
  CHECK(adults - own > tolerated_errors * std::sqrt(adults + own));
}

}  // namespace popsim::chef
