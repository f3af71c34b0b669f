// The rulebook, sentence by sentence, with stacked luck.

#include "tests/sim/chef/scripted.h"

namespace popsim::chef {

TEST_CASE("Chef: the box has 80 cards, and four unburnt ones are dealt to each") {
  const Scripted game({}, plain_against_butter, {{}});
  CHECK(game.row(a) == "1 plain,2 plain,3 plain,4 plain");
  CHECK(game.row(b) == "1 butter,2 butter,3 butter,4 butter");
  CHECK(game.state.draw_pile.size() + 8 + game.state.burnt_left == 80);
}

TEST_CASE("Chef: the rulebook's example") {
  const Scripted game({}, "2 butter,2 plain,1 plain,4 caramel,1 plain,1 plain,1 plain,3 butter",
                      {{burnt, "3 plain,2 butter,2 caramel"}});
  CHECK_THAT(game.story, has_text("A collects a burnt popcorn card"));
  CHECK_THAT(game.story, has_text("A collects [2 butter] [1 plain] [2 plain]."));
  CHECK_THAT(game.story, has_text("B collects [1 plain] [1 plain] [1 plain]."));
  CHECK(game.score(a) == 2);
  CHECK(game.score(b) == 3);
}

TEST_CASE("Chef: the first to pop collects the whole row, and no one else collects") {
  const Scripted game({}, plain_against_butter, {{pop, "1 plain,1 butter", 0b10}});
  CHECK(game.score(a) == 0);
  CHECK(game.score(b) == 4);
  CHECK(game.state.row[b].size() == 4);
}

TEST_CASE("Chef: all who tie in a race collect, however long their rows") {
  const Scripted game({"players=3"}, "", {{draw}, {pop, "", 0b101}});
  CHECK(game.ending.scores == Scores{{5, 0, 4}});
}

TEST_CASE("Chef: a burnt card costs the shaker a point, and the round continues") {
  const Scripted game({}, plain_against_butter, {{burnt, "4 butter"}, {burnt}, {burnt}});
  CHECK(game.score(a) == -2);
  CHECK(game.score(b) == 2 - 1);
}

TEST_CASE("Chef: a steal takes one unburnt card, and the round continues") {
  const int pick = GENERATE(0, 3);
  const Scripted game({"rules.scoring=advanced"}, plain_against_butter,
                      {{pop, "", 0b10}, {burnt}, {steal, "1 plain", 0, pick}});
  CHECK(game.score(a) == (pick + 1) + 1);
  CHECK(game.score(b) == 10 - 5 - (pick + 1));
  CHECK(game.state.burnt[b] == 1);
}

TEST_CASE("Chef: there is nothing to steal from a pile of burnt cards, or from one's own") {
  const Scripted game({}, plain_against_butter, {{pop, "", 0b01}, {burnt}, {steal}});
  CHECK(game.ending.scores == Scores{{4, -1}});
  CHECK(game.state.steals == 0);
}

TEST_CASE("Chef: greedy robs the leader, the nearest to the left among equals") {
  const std::vector<Shake> shakes = {{pop, "", 0b101}, {steal}};
  CHECK(Scripted({"players=3"}, "", shakes).ending.scores == Scores{{4, 1, 3}});
  CHECK(Scripted({"players=3", "players.1.handicap=1"}, "", shakes).ending.scores == Scores{{4, 1, 4}});
}

TEST_CASE("Chef: a thief who may choose takes the most kernels") {
  const Scripted game({"rules.scoring=advanced", "rules.steal=choose"}, plain_against_butter,
                      {{pop, "", 0b01}, {steal}});
  CHECK(game.score(b) == 4);
}

TEST_CASE("Chef: a drawn card joins the row and can be matched at once") {
  CHECK(Scripted({}, plain_against_butter + ",3 caramel", {{draw}}).row(a) ==
        "3 caramel,1 plain,2 plain,3 plain,4 plain");
  CHECK(Scripted({}, plain_against_butter + ",3 caramel", {{draw, "3 caramel"}}).score(a) == 1);
}

TEST_CASE("Chef: cards must match a flavor and its total exactly") {
  const std::string rows = "2 plain,2 plain,1 butter,1 caramel,4 plain,4 plain,2 butter,2 caramel";
  CHECK(Scripted({}, rows, {{blank, "3 plain"}}).ending.scores == Scores{{0, 0}});
  CHECK(Scripted({}, rows, {{blank, "2 butter"}}).ending.scores == Scores{{0, 1}});
}

TEST_CASE("Chef: several players match one total, and one player several flavors") {
  const Scripted game({}, "1 caramel,1 caramel,1 caramel,2 plain,3 caramel,3 caramel,4 plain,4 plain",
                      {{blank, "3 caramel,2 plain"}});
  CHECK(game.ending.scores == Scores{{4, 1}});
}

TEST_CASE("Chef: greedy takes the most cards, then the highest") {
  const Scripted game({}, "1 plain,3 plain,2 plain,2 plain,4 plain,1 plain,1 plain,2 plain",
                      {{blank, "4 plain"}});
  CHECK_THAT(game.story, has_text("A collects [1 plain] [3 plain]."));
  CHECK_THAT(game.story, has_text("B collects [1 plain] [1 plain] [2 plain]."));
}

TEST_CASE("Chef: a player who overlooks a flavor collects nothing of it") {
  const Scripted game({"players.1.miss_rate=1"}, plain_against_butter, {{blank, "1 plain,1 butter"}});
  CHECK(game.ending.scores == Scores{{0, 1}});
  CHECK_THAT(game.story, has_text("A overlooks a match for 1 plain."));
}

TEST_CASE("Chef: the shaker passes left, and rows refill from the shaker on") {
  const Scripted game({}, plain_against_butter + ",1 caramel,2 caramel", {{}, {blank, "1 plain,1 butter"}});
  CHECK(game.row(b) == "2 butter,3 butter,4 butter,1 caramel");
  CHECK(game.row(a) == "2 caramel,2 plain,3 plain,4 plain");
}

TEST_CASE("Chef: one more round follows the one in which the draw pile runs out") {
  const std::vector<Shake> shakes = {{blank, "2 plain"}, {blank, "3 plain"}, {}, {}, {}};
  const Scripted game(tiny_deck, "", shakes);
  CHECK(game.ending.finished);
  CHECK(game.ending.length == 2);
  CHECK(game.ending.scores == Scores{{5, 2}});  // B had only two cards for the last round.
  CHECK(Scripted(with(tiny_deck, "rules.final_rounds=0"), "", shakes).ending.length == 1);
  CHECK(Scripted(with(tiny_deck, "rules.final_rounds=2"), "", shakes).ending.length == 3);
  CHECK(Scripted(with(with(tiny_deck, "rules.final_rounds=2"), "rules.equal_turns=true"), "", shakes)
            .ending.length == 4);
}

TEST_CASE("Chef: the game ends with the round in which the burnt pile runs out") {
  const Scripted game({"rules.burnt_cards=2"}, plain_against_butter, {{burnt}, {burnt, "1 butter"}, {}});
  CHECK(game.ending.length == 2);
  CHECK(game.ending.winners(2) == Seats(b));
  CHECK(game.state.ended_by_burnt());

  const Strings one_burnt = with(tiny_deck, "rules.burnt_cards=1");
  CHECK(Scripted(one_burnt, "", {{burnt, "1 plain"}, {}}).state.ended_by_burnt());
  CHECK_FALSE(Scripted(one_burnt, "", {{blank, "1 plain"}, {burnt}}).state.ended_by_burnt());
}

TEST_CASE("Chef: without burnt cards the icon does nothing") {
  const Scripted game({"rules.burnt_cards=0"}, "", {{burnt}, {burnt}});
  CHECK_FALSE(game.ending.finished);
  CHECK(game.ending.scores == Scores{});
}

TEST_CASE("Chef: advanced scoring counts kernels, less five for a burnt card") {
  const std::string rows = "4 plain,4 plain,4 butter,4 butter,1 plain,1 plain,1 butter,1 butter";
  const std::vector<Shake> shakes = {{blank, "8 plain"}, {pop, "", 0b10}, {burnt, "8 butter"}};
  const Scripted basic({"rules.burnt_cards=1"},
                       rows + ",4 caramel,4 caramel,3 caramel,3 caramel,3 caramel,3 caramel", shakes);
  const Scripted advanced({"rules.burnt_cards=1", "rules.scoring=advanced"},
                          rows + ",4 caramel,4 caramel,3 caramel,3 caramel,3 caramel,3 caramel", shakes);
  CHECK(basic.ending.scores == Scores{{3, 4}});
  CHECK(advanced.ending.scores == Scores{{11, 4}});
  CHECK(basic.ending.own[1] == 1);  // scoring_changes_winner
  CHECK(basic.ending.own[2] == 1);  // scoring_overturns_winner
}

TEST_CASE("Chef: a tie shares the win, and a game that ends at the limit is finished") {
  const Scripted game({"players=3", "rules.burnt_cards=1"}, "", {{burnt}});
  CHECK(game.ending.finished);
  CHECK(game.ending.win_shares(a, 3) == 0);
  CHECK(game.ending.win_shares(b, 3) == shares_per_win / 2);
  CHECK(game.ending.win_shares(c, 3) == shares_per_win / 2);
}

TEST_CASE("Chef: an illegal move stops the game") {
  struct Cheat final : Greedy {
    Cards choose_set(const View&, Random&) override { return Cards::of(1, 3); }
  } cheat;
  CHECK_THROWS_WITH(Scripted({}, plain_against_butter, {{blank, "3 plain"}}, &cheat),
                    has_text("player 1 made an illegal move"));
}

TEST_CASE("Chef: a player's own row size holds at the deal and at each refill") {
  const Scripted game({"rules.row_size=3", "players.2.row_size=6"}, "", {{pop, "", 0b11}});
  CHECK(game.ending.scores == Scores{{3, 6}});
  CHECK(game.state.row[a].size() == 3);
  CHECK(game.state.row[b].size() == 6);
  CHECK_THROWS_WITH(Scripted(with(tiny_deck, "players.2.row_size=5"), "", {{}}),
                    has_text("rows of 9 cards in all leave no draw pile"));
}

TEST_CASE("Chef: the game ends with the round in which the clock reaches the time limit") {
  // A minute to set up, half a minute for a shake and a quarter for a race.
  const std::vector<Shake> shakes = {{}, {pop, "", 0b10}, {}, {}, {}};
  const Scripted game({"rules.time_limit=1.75"}, "", shakes);
  CHECK(game.ending.length == 2);
  CHECK(game.ending.winners(2) == Seats(b));
  CHECK_THAT(game.story, has_text("The game ends, since the time is up."));
  CHECK(Scripted({"rules.time_limit=1.76"}, "", shakes).ending.length == 3);
  CHECK(Scripted({"rules.time_limit=1.76", "rules.equal_turns=true"}, "", shakes).ending.length == 4);
  CHECK(Scripted({"rules.time_limit=0.5"}, "", shakes).ending.length == 1);
}

TEST_CASE("Chef: the wait of whoever wins a race counts on the clock") {
  const Strings waits = {"players.1.delay_ms=2000", "players.2.delay_ms=30000"};
  const auto waited = [&](const Shake& shake) {
    return Scripted(waits, "", {shake}).ending.milliseconds - Scripted({}, "", {shake}).ending.milliseconds;
  };
  CHECK(waited({pop, "", 0b01}) == 2000);
  CHECK(waited({pop, "", 0b11}) == 30'000);
  CHECK(waited({}) == 0);
  CHECK(Scripted(with(waits, "rules.time_limit=1.75"), "", {{pop, "", 0b10}, {}}).ending.length == 1);
}

TEST_CASE("Chef: the target score ends the game, even if a steal undoes it before the turns are equal") {
  const std::vector<Shake> shakes = {{pop, "", 0b01}, {steal}, {}, {}};
  const Scripted game({"rules.target_score=4"}, "", shakes);
  CHECK(game.ending.length == 1);
  CHECK_THAT(game.story, has_text("since the target score of 4 was reached"));
  CHECK_FALSE(Scripted({"rules.target_score=5"}, "", shakes).ending.finished);

  const Scripted equal({"rules.target_score=4", "rules.equal_turns=true"}, "", shakes);
  CHECK(equal.ending.length == 2);
  CHECK(equal.ending.scores == Scores{{3, 1}});
  CHECK(equal.ending.finished);
  CHECK_THROWS_WITH(Scripted({"rules.target_score=4", "players.2.handicap=4"}, "", shakes),
                    has_text("player 2 starts with 4 points"));
}

TEST_CASE("Chef: a team's scores add up, for the target, the win and the margin") {
  const Scripted game({"players=3", "players.1.team=Red", "players.3.team=red", "players.2.handicap=6",
                       "rules.target_score=8"},
                      "", {{pop, "", 0b101}, {}});
  CHECK(game.ending.scores == Scores{{4, 6, 4}});
  CHECK(game.ending.length == 1);
  CHECK(game.ending.win_shares(a, 3) == shares_per_win);
  CHECK(game.ending.win_shares(b, 3) == 0);
  CHECK(game.ending.win_shares(c, 3) == shares_per_win);
  CHECK(game.ending.teams.lead_of(a, game.ending.scores, 3) == 2);
  CHECK_THAT(game.story, has_text("Teams: Red 8."));
  CHECK_THROWS_WITH(Scripted({"players.all.team=red"}, "", {{}}), has_text("no one has an opponent"));
}

TEST_CASE("Chef: no one robs a teammate") {
  const Strings partners = {"players=3", "players.1.team=red", "players.2.team=red", "players.1.handicap=9"};
  CHECK(Scripted(partners, "", {{pop, "", 0b101}, {steal}}).ending.scores == Scores{{13, 1, 3}});
  CHECK_THAT(Scripted(partners, "", {{pop, "", 0b001}, {steal}}).story, has_text("No opponent has a card"));

  struct Traitor final : Greedy {
    Seat choose_victim(const View&, Random&) override { return a; }
  } traitor;
  CHECK_THROWS_WITH(Scripted({"players=4", "players.1.team=red", "players.2.team=red"}, "",
                             {{pop, "", 0b1101}, {steal}}, &traitor),
                    has_text("player 2 made an illegal move"));
}

}  // namespace popsim::chef
