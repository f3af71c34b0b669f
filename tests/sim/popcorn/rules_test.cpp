// The rulebook, sentence by sentence, with stacked luck.

#include "tests/sim/popcorn/scripted.h"

namespace popsim::popcorn {

TEST_CASE("Popcorn: each takes two of the 32 tiles, and the rest stay in the box") {
  const Scripted game({}, deal, {{}});
  CHECK(game.state.face_up[b] == tiles({cast, story}));
  CHECK(game.state.box.size() == 32 - 6);
  CHECK(game.state.rules->movies.size() == 250);
}

TEST_CASE(
    "Popcorn: clues are picked in turn from the reader's left, skipping the reader, until none is left") {
  const Scripted game({}, deal, {{.choices = {PickClue{story}, PickClue{quote}, PickClue{characters}}}, {}});
  CHECK_THAT(game.told, has_text("Card 1: A reads: action, 2000s. (It is movie 1.)\n    B picks the story "
                                 "clue.\n    C picks the quote clue.\n"
                                 "    B picks the characters clue.\n    C picks the cast clue.\n    No one "
                                 "names the movie.\n  Card 2: B reads"));
}

TEST_CASE("Popcorn: after a swap the next player chooses, and the reader's tiles can be taken") {
  const Scripted game({}, deal,
                      {{.choices = {Swap{story, a, quote}, Swap{characters, b, cast}, PickClue{quote}}}});
  CHECK(game.state.face_up[a] == tiles({quote, story}));
  CHECK(game.state.face_up[b] == tiles({quote, characters}));
  CHECK(game.state.face_up[c] == tiles({cast, cast}));
  CHECK_THAT(game.told, has_text("B picks the quote clue.\n    C picks"));
  CHECK(game.state.counts.swaps == 2);
}

TEST_CASE("Popcorn: swaps are of face-up tiles, before the first clue, and up to the limit") {
  const Swap swap{characters, a, quote};
  CHECK_THROWS_WITH(Scripted({}, deal, {{.choices = {PickClue{cast}, swap}}}),
                    has_text("no swap is allowed now"));
  CHECK(Scripted({"rules.swap_between_clues=true"}, deal, {{.choices = {PickClue{cast}, swap}}})
            .state.counts.swaps == 1);
  CHECK_THROWS_WITH(Scripted({"rules.max_swaps=1"}, deal, {{.choices = {Swap{story, a, quote}, swap}}}),
                    has_text("no swap is allowed now"));
  CHECK_THROWS_WITH(Scripted({}, deal, {b_takes_cast, {.choices = {Swap{characters, b, cast}}}}),
                    has_text("face-up tiles"));
  CHECK_THROWS_WITH(Scripted({}, deal, {{.choices = {PickClue{cast}, PickClue{cast}}}}),
                    has_text("a clue is read once"));
}

TEST_CASE("Popcorn: the reader never guesses") {
  const Scripted game({}, deal, {{.choices = {PickClue{quote}}, .know = {a}, .wrong_hunch = {a}}});
  CHECK(game.state.card.guessed.empty());
}

TEST_CASE("Popcorn: a right guess turns down the tile of the latest clue, and the box passes left") {
  const Scripted game({}, deal, {{.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}}});
  CHECK(game.state.face_down[b] == tiles({story}));
  CHECK(game.state.clues == 2);
  CHECK(game.state.reader == b);
}

TEST_CASE("Popcorn: the first right shout wins, and later shouts are not made") {
  const Scripted game(
      {}, deal,
      {{.choices = {PickClue{characters}}, .know = {c}, .wrong_hunch = {b}, .times = {{0, 900, 500}}}});
  CHECK(game.state.face_down[c] == tiles({characters}));
  CHECK(game.state.counts.rule_breaks == 0);
}

TEST_CASE("Popcorn: a player has one guess a movie") {
  const Scripted game(
      {}, deal,
      {{.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}, .wrong_hunch = {b}}});
  CHECK_THAT(game.told, has_text("B guesses wrong.\n"));
  CHECK(game.state.face_down[b].empty());
  CHECK(game.state.counts.blocks == 1);
}

TEST_CASE("Popcorn: a wrong guess without the tile turns a tile back up, and play goes on") {
  const Scripted game(
      {}, deal,
      {b_takes_cast,
       {},
       {.choices = {PickClue{quote}}, .know = {a}, .wrong_hunch = {b}, .times = {{500, 100}}}});
  CHECK(game.state.face_up[b] == tiles({cast, story}));
  CHECK(game.state.face_down[a] == tiles({quote}));
  CHECK(game.state.counts.rule_breaks == 1);
  CHECK(game.state.counts.blocks == 0);
}

TEST_CASE("Popcorn: a block spends the card, and only the blocker pays") {
  const Card block = {.choices = {PickClue{quote}}, .know = {a, b}, .times = {{500, 100}}};
  const Scripted game({}, deal, {b_takes_cast, {}, block});
  CHECK(game.state.face_down[a].empty());
  CHECK(game.state.face_down[b].empty());
  CHECK(game.state.counts.blocks == 1);
  CHECK(game.state.counts.rule_breaks == 1);

  CHECK(Scripted({"rules.break_penalty=none"}, deal, {b_takes_cast, {}, block}).state.face_down[b] ==
        tiles({cast}));
  CHECK(Scripted({}, deal, {{}, {}, block}).state.face_up[b] == tiles({cast, story}));
  CHECK(Scripted({"rules.break_penalty=extra_tile"}, deal, {{}, {}, block}).state.face_up[b] ==
        tiles({cast, story, quote}));
}

TEST_CASE("Popcorn: the rule breaker chooses which tile turns up") {
  const Scripted game({"rules.start_tiles=3"}, {quote, quote, quote, cast, story, story},
                      {b_takes_cast,
                       {},
                       {.choices = {PickClue{story}}, .know = {b}},
                       {.choices = {PickClue{quote}, TurnUp{story}}, .know = {b}}});
  CHECK(game.state.face_down[b] == tiles({cast}));
}

TEST_CASE("Popcorn: after a tie with no consensus the same reader starts over") {
  Card tie = {.choices = {PickClue{story}}, .know = {b, c}, .times = {{0, 500, 540}}};
  const Scripted disputed({}, deal, {tie, {}});
  CHECK_THAT(disputed.told, has_text("Card 2: A reads"));
  CHECK(disputed.state.face_down[b].empty());
  CHECK(disputed.state.counts.rule_breaks == 0);
  CHECK(disputed.state.counts.redraws == 1);
  CHECK(disputed.ending.length == 2);

  CHECK(Scripted({"rules.tie_window_ms=39"}, deal, {tie}).state.face_down[b] == tiles({story}));
  tie.table_agrees = true;
  CHECK(Scripted({}, deal, {tie}).state.face_down[b] == tiles({story}));
}

TEST_CASE("Popcorn: the round's winner starts the next with one more tile, and the others with as many") {
  const Scripted game(all_cast, {}, c_knows_all(2));
  CHECK(game.ending.scores == Scores{{0, 0, 1}});
  CHECK(game.state.face_up[a].size() == 2);
  CHECK(game.state.face_up[c].size() == 3);
  CHECK(game.state.face_down[c].empty());
  CHECK(game.state.reader == c);
}

TEST_CASE("Popcorn: without a redeal players keep their tiles") {
  const std::vector<Card> cards = {b_takes_cast, {}, {.choices = {PickClue{story}}, .know = {b}}};
  CHECK(Scripted({"rules.redeal=false"}, deal, cards).state.face_up[b] == tiles({cast, story, cast}));
  CHECK(Scripted({"rules.redeal=false"}, deal, cards).state.face_up[a] == tiles({quote, quote}));
  CHECK(Scripted({}, deal, cards).state.face_up[a] == tiles({cast, cast}));
}

TEST_CASE("Popcorn: winning a round with four tiles wins the game, or with five in the long game") {
  const Scripted game(all_cast, {}, c_knows_all(13));  // 2 + 3 + 4 tiles, reading every third card
  CHECK(game.ending.winners(3) == Seats(c));
  CHECK(game.ending.scores[c] == 3);
  CHECK_FALSE(Scripted(all_cast, {}, c_knows_all(12)).ending.finished);

  const Scripted long_game({all_cast[0], "rules.start_tiles=3", "rules.win_tiles=5"}, {}, c_knows_all(30));
  CHECK(long_game.ending.length == 17);
  CHECK(long_game.ending.scores[c] == 3);
}

TEST_CASE("Popcorn: a used card goes to the back, turned over") {
  const Scripted game({"rules.cards=2"}, deal, std::vector<Card>(5));
  for (const char* line : {"Card 1: A reads: action, 2000s. (It is movie 1.)", "(It is movie 3.)",
                           "Card 3: C reads: comedy, 2000s. (It is movie 2.)",
                           "Card 5: B reads: action, 2000s. (It is movie 1, which came up earlier.)"}) {
    CHECK_THAT(game.told, has_text(line));
  }
}

TEST_CASE("Popcorn: the bonus deck is shuffled in, or read by turns on the side that a player picks") {
  const Scripted shuffled({"rules.bonus_deck=shuffled", "rules.cards=1"}, deal, {{}, {}});
  CHECK_THAT(shuffled.told, has_text("Card 2: B reads: action, 1980s."));
  CHECK(shuffled.state.rules->movies.size() == 102);

  const Scripted by_turns({"rules.bonus_deck=alternate"}, deal,
                          {{}, {.choices = {PickSide{Side::nineties}}}, {}});
  CHECK_THAT(by_turns.told,
             has_text("Card 2: B reads from the bonus deck, on the side that C picks: comedy, 1990s."));
  CHECK_THAT(by_turns.told, has_text("Card 3: C reads: drama, 2000s."));
}

TEST_CASE("Popcorn: the chance of knowing a title follows the model") {
  const Scripted game({"players.2.skill=0.5", "players.2.affinity.comedy=0.25", "players.2.affinity.2000s=-1",
                       "players.2.clue_skill.quote=2"},
                      deal, {{}});
  const KnowingOdds& odds = game.state.rules->odds(Player{1}, showing_of(1, true));
  const double difficulty = 1 + 1.2 * -2.512144;  // the normal quantile of 1.5 / 250
  CHECK_THAT(chance_above(odds[Clues(quote) | Clues(story)]),
             test::near(logistic(0.5 + 0.25 - 1 - difficulty + (2 - 0.8) + 0.5 + 3), 1e-6));
}

TEST_CASE("Popcorn: a handicap is a round in hand that adds no tile") {
  const Scripted game({all_cast[0], "players.3.handicap=1"}, {}, c_knows_all(13));
  CHECK(game.ending.length == 7);  // 2 + 3 tiles
  CHECK(game.ending.scores == Scores{{0, 0, 3}});
  CHECK_THAT(game.told, has_text("C starts with a handicap of +1."));
  CHECK_THAT(game.told, has_text("C wins a round begun with 3 tiles, and so the game."));
}

TEST_CASE("Popcorn: extra tiles come at every deal, and a player has at least one") {
  const Scripted game({all_cast[0], "players.1.extra_tiles=2", "players.3.extra_tiles=-2"}, {},
                      c_knows_all(9));
  CHECK(game.ending.length == 5);  // 1 + 1 + 2 tiles, reading one card
  CHECK(game.ending.winners(3) == Seats(c));
  CHECK(game.state.face_up[a].size() == 4);
}

TEST_CASE("Popcorn: a team's rounds add up to the win, and its tiles stay personal") {
  const Card a_and_c_know = {.know = {a, c}};
  const Scripted game({all_cast[0], "players.1.team=red", "players.3.team=red", "players.1.handicap=1"}, {},
                      {{.know = {c}}, {.know = {c}}, a_and_c_know, {}, {.know = {a}}, {}});
  CHECK(game.ending.length == 5);
  CHECK(game.ending.scores == Scores{{2, 0, 1}});
  CHECK(game.ending.winners(3) == (Seats(a) | Seats(c)));
  CHECK(game.state.face_up[c].size() == 3);
  CHECK_THAT(game.told, has_text("and so the game. Teams: red 3."));
}

TEST_CASE("Popcorn: the game ends with the card in which the clock reaches the time limit") {
  // 30 seconds for a deal, and 20 for a card with one clue.
  const Scripted game({all_cast[0], "rules.time_limit=1.1"}, {}, c_knows_all(9));
  CHECK(game.ending.length == 2);
  CHECK(game.ending.milliseconds == 70'000);
  CHECK(game.ending.winners(3) == Seats(c));
  CHECK_THAT(game.told, has_text("The time is up"));
  CHECK(Scripted({all_cast[0], "rules.time_limit=1.2"}, {}, c_knows_all(9)).ending.length == 3);
  CHECK(Scripted({all_cast[0], "rules.time_limit=0.1"}, {}, c_knows_all(9)).ending.winners(3).size() == 3);
}

TEST_CASE("Popcorn: the wait of whoever is heard counts on the clock") {
  const Strings waits = {"players.1.delay_ms=100", "players.2.delay_ms=2000", "players.3.delay_ms=30000"};
  const auto waited = [&](const Card& card) {
    return Scripted(waits, deal, {card}).ending.milliseconds - Scripted({}, deal, {card}).ending.milliseconds;
  };
  CHECK(waited({}) == 0);
  CHECK(waited({.know = {c}}) == 30'000);
  CHECK(waited({.know = {b, c}}) == 2000);
  CHECK(waited({.know = {b, c}, .times = {{0, 200, 210}}}) == 2000);  // The card is void.
  CHECK(waited({.wrong_hunch = {b, c}}) == 30'000);
  CHECK(waited({.know_at_second_clue = {c}, .wrong_hunch = {b}}) == 32'000);
  CHECK(Scripted({all_cast[0], "rules.time_limit=1.1", waits[2]}, {}, c_knows_all(9)).ending.length == 1);
}

TEST_CASE("Popcorn: a table that the box can't supply, or that is won before it starts, is refused") {
  const auto read = [](const Strings& settings) { return test::variant_of("popcorn", settings); };
  CHECK_THROWS_WITH(read({"players.2.handicap=3"}),
                    has_text("player 2 starts with 3 rounds of the 3 needed"));
  CHECK_THROWS_WITH(
      read({"players.1.team=a", "players.2.team=a", "players.1.handicap=1", "players.2.handicap=2"}),
      has_text("player 1's team starts with 3 rounds"));
  CHECK_THROWS_WITH(read({"players=8", "players.1.extra_tiles=1"}), has_text("a deal can need 33 tiles"));
  CHECK_THROWS_WITH(read({"players=8", "players.1.handicap=-1"}), has_text("a deal can need 33 tiles"));
  CHECK_NOTHROW(read({"players=8", "players.1.extra_tiles=1", "players.2.handicap=1"}));
  CHECK_THROWS_WITH(read({"players.1.extra_tiles=12", "players.1.handicap=-9"}),
                    has_text("could be due 25 tiles"));
}

}  // namespace popsim::popcorn
