// Popcorn's shipped rules, hooks and verbs, with stacked luck. A reads first.

#include "tests/sim/popcorn/scripted.h"

namespace popsim::popcorn {
namespace {

const Card both_name_cast = {.choices = {PickClue{cast}}, .know = {b, c}, .times = {{0, 500, 520}}};

}  // namespace

TEST_CASE(
    "Popcorn house: wrong_guess_costs turns a tile up for a legal wrong guess, and that is no rule break") {
  const std::vector<Card> cards = {b_takes_cast, {}, {.choices = {PickClue{story}}, .wrong_hunch = {b}}};
  const Scripted game(ruled("wrong_guess_costs"), deal, cards);
  CHECK(game.state.face_down[b].empty());
  CHECK(game.state.counts.rule_breaks == 0);
  CHECK(game.fired == 1);
  CHECK_THAT(game.told, has_text("B guesses wrong.\n  House rule wrong_guess_costs: A wrong legal guess"));
  CHECK_THAT(game.told, has_text("B turns a cast tile back up."));
  CHECK(Scripted({"house.wrong_guess_costs.players=3"}, deal, cards).state.face_down[b] == tiles({cast}));
  CHECK(Scripted(ruled("wrong_guess_costs"), deal,
                 {b_takes_cast, {}, {.choices = {PickClue{quote}}, .wrong_hunch = {b}}})
            .fired == 0);
}

TEST_CASE("Popcorn house: second_guess allows another guess at a later clue, and no third") {
  const Card retry = {
      .choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}, .wrong_hunch = {b}};
  const Scripted game({"house.second_guess.players=2"}, deal, {retry});
  CHECK(game.state.face_down[b] == tiles({story}));
  CHECK(game.state.counts.rule_breaks == 0);
  CHECK(Scripted({"house.second_guess.players=3"}, deal, {retry}).state.counts.blocks == 1);

  const Card twice_wrong = {
      .choices = {PickClue{cast}, PickClue{story}}, .wrong_hunch = {b}, .wrong_hunch_at_second_clue = {b}};
  CHECK(Scripted(ruled("second_guess"), deal, {twice_wrong}).state.card.guessed == Seats(b));
  CHECK(Scripted({"house.second_guess.guesses=3"}, deal, {twice_wrong}).state.card.guessed.empty());
}

TEST_CASE("Popcorn house: first_clue_bonus turns one more tile down, which can win the round") {
  CHECK(Scripted(ruled("first_clue_bonus"), deal, {b_takes_cast}).ending.scores == Scores{{0, 1, 0}});
  CHECK(Scripted(ruled("first_clue_bonus"), deal,
                 {{.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}}})
            .fired == 0);
  CHECK(Scripted(ruled("first_clue_bonus"), deal, {{.choices = {PickClue{quote}}, .know = {b}}}).fired == 0);
}

TEST_CASE("Popcorn house: sit_out makes a guess at the first clue illegal, and one at the second legal") {
  const Strings b_sits_out = {"house.sit_out.players=2"};
  CHECK(Scripted(b_sits_out, deal, {b_takes_cast}).state.counts.blocks == 1);
  const Card late = {.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}};
  CHECK(Scripted(b_sits_out, deal, {late}).state.face_down[b] == tiles({story}));
  CHECK(Scripted({"house.sit_out.clues=2"}, deal, {late}).state.counts.blocks == 1);
}

TEST_CASE("Popcorn house: swap_limit gives each player one swap, and another in the next round") {
  const Card swaps = {.choices = {Swap{story, a, quote}, Swap{characters, a, quote}, Swap{quote, a, story}}};
  CHECK_THROWS_WITH(Scripted(ruled("swap_limit"), deal, {swaps}), has_text("player 2 made an illegal move"));
  CHECK(Scripted({"house.swap_limit.swaps=2"}, deal, {swaps}).state.counts.swaps == 3);

  const Scripted game(ruled("swap_limit", {"rules.start_tiles=1"}),
                      {quote, story, cast, cast, story, story, quote},
                      {{.choices = {Swap{story, c, cast}, PickClue{cast}}, .know = {b}},
                       {.choices = {Swap{quote, a, cast}, Swap{quote, b, story}}},
                       {.choices = {PickClue{cast}}},
                       {.choices = {Swap{story, c, cast}}}});
  CHECK(game.state.counts.rounds == 1);
  CHECK(game.state.counts.swaps == 4);
}

TEST_CASE("Popcorn house: safe_last_tile forbids taking a player's last tile, and no other") {
  const auto with_swap = [](Swap swap) {
    return Scripted(ruled("safe_last_tile"), deal, {b_takes_cast, {.choices = {swap}}});
  };
  CHECK_THROWS_WITH(with_swap({cast, b, story}), has_text("a house rule forbids that swap"));
  CHECK(with_swap({cast, a, quote}).state.counts.swaps == 1);
  CHECK(with_swap({cast, a, quote}).fired > 0);
}

TEST_CASE(
    "Popcorn house: stumped lets the reader turn down a tile of their choice, which can win the round") {
  const Scripted game(ruled("stumped"), deal, {{}, {.answers = {"story"}}, {}, {}});
  CHECK_THAT(game.told, has_text("B turns a story tile down."));
  CHECK_THAT(game.told, has_text("C turns a cast tile down."));  // the harder of the two
  CHECK(game.ending.scores == Scores{{1, 0, 0}});
  CHECK(Scripted(ruled("stumped"), deal, {b_takes_cast}).fired == 0);
}

TEST_CASE("Popcorn house: cold_guess ends the card before any clue, and turns down any tile") {
  const Scripted game(ruled("cold_guess"), deal, {{.know = {a, c}, .answers = {"characters"}}});
  CHECK(game.state.face_down[c] == tiles({characters}));
  CHECK(game.state.face_down[a].empty());
  CHECK(game.state.clues == 0);
  CHECK(game.state.reader == b);
  CHECK(Scripted(ruled("cold_guess"), deal, {{.know_at_second_clue = {b}}}).fired == 0);
}

TEST_CASE("Popcorn house: shared_tie turns a tile down for both, whatever the table would have said") {
  Card tie = both_name_cast;
  tie.table_agrees = GENERATE(false, true);
  const Scripted game(ruled("shared_tie"), deal, {tie});
  CHECK(game.state.face_down[b] == tiles({cast}));
  CHECK(game.state.face_down[c] == tiles({cast}));
  CHECK(game.state.counts.redraws == 0);
  CHECK(game.state.reader == b);
}

TEST_CASE("Popcorn house: quick_game stops by the clock, and the fewest face-up tiles breaks the tie") {
  const Scripted game({"house.quick_game.minutes=1.5"}, deal, {b_takes_cast, {}, {}});
  CHECK(game.ending.length == 2);
  CHECK(game.ending.scores == Scores{});
  CHECK(game.ending.winners(3) == Seats(b));
  CHECK_THAT(game.told, has_text("A house rule ends the game"));
}

TEST_CASE("Popcorn house: wild_tiles lets a holder guess at any clue, and the wild tile follows a swap") {
  // B has the box's only story tile, and C its only characters tile, so those are wild.
  const Strings settings =
      ruled("wild_tiles", {"rules.tiles={cast=1000, characters=1, story=1, quote=1000}"});
  const Scripted game(
      settings, deal,
      {{.choices = {PickClue{quote}}, .know = {b}}, {}, {.choices = {PickClue{quote}}, .know = {b}}});
  CHECK_THAT(game.told, has_text("B guesses right and turns down a story tile."));
  CHECK(game.state.counts.blocks == 1);  // It was spent by then.
  CHECK(Scripted(settings, deal, {b_takes_cast}).state.face_down[b] == tiles({cast}));

  const Scripted swapped(settings, deal,
                         {{.choices = {Swap{story, a, quote}}}, {.choices = {PickClue{cast}}, .know = {a}}});
  CHECK(swapped.state.face_down[a] == tiles({story}));
}

TEST_CASE("Popcorn house: a film buff with an extra tile starts with three and needs five") {
  const Scripted game({all_cast[0], "players.3.extra_tiles=1"}, {}, c_knows_all(30));
  CHECK_THAT(
      game.told,
      has_text("Round 1\n  A has [cast] [cast].\n  B has [cast] [cast].\n  C has [cast] [cast] [cast]."));
  CHECK_THAT(game.told, has_text("C wins a round begun with 5 tiles, and so the game."));
}

TEST_CASE("Popcorn house: winner_reads hands the box to the guesser") {
  CHECK(Scripted(ruled("winner_reads"), deal, {{.know = {c}}}).state.reader == c);
  CHECK(Scripted(ruled("winner_reads"), deal, {{}}).state.reader == b);
}

TEST_CASE("Popcorn house: few_clues puts the card away early") {
  CHECK(Scripted(ruled("few_clues"), deal, {{}, {}}).state.clues == 4);
}

TEST_CASE("Popcorn house: saved_clue bars one clue until it is the last") {
  CHECK_THROWS_WITH(Scripted(ruled("saved_clue"), deal, {{.choices = {PickClue{story}}}}),
                    has_text("one that may be picked"));
  const Scripted game({"house.saved_clue.clue=cast"}, deal, {{}});
  CHECK(game.state.clues == 4);
  CHECK(game.state.card.clue == cast);
}

TEST_CASE("Popcorn house: leader_waits loses the leader a race") {
  const Card race = {.choices = {PickClue{cast}}, .know = {b, c}, .times = {{0, 500, 900}}};
  CHECK(Scripted(ruled("leader_waits", {"players.2.handicap=1"}), deal, {race}).state.card.guesser == c);
  CHECK(Scripted(ruled("leader_waits"), deal, {race}).state.card.guesser == b);
}

TEST_CASE("Popcorn house: underdog_picks gives the first choice to the listener with the most tiles") {
  const Scripted game(ruled("underdog_picks"), deal, {{.choices = {PickClue{cast}}, .know = {c}}, {}});
  CHECK_THAT(game.told, has_text("chooser: A, in place of C.\n    A picks the cast clue.\n    C picks"));
}

TEST_CASE("Popcorn house: steep_penalty turns two tiles up") {
  const Scripted game(ruled("steep_penalty", {"rules.start_tiles=3"}),
                      {quote, quote, quote, cast, story, story},
                      {b_takes_cast,
                       {},
                       {.choices = {PickClue{story}}, .know = {b}},
                       {.choices = {PickClue{quote}}, .know = {b}}});
  CHECK(game.state.face_down[b].empty());
  CHECK(game.state.counts.rule_breaks == 1);
}

TEST_CASE("Popcorn house: double_up pays a bet with two tiles, and charges one for a lost bet") {
  CHECK(Scripted(ruled("double_up"), deal, {b_takes_cast}).ending.scores == Scores{{0, 1, 0}});
  CHECK(Scripted(ruled("double_up"), deal, {{}}).state.face_up[b].size() == 3);
  CHECK(Scripted(ruled("double_up"), deal, {{.answers = {"pass"}}}).state.face_up[b].size() == 2);
}

TEST_CASE("Popcorn house: of those left with no tile, the guesser wins, and else the first from the reader") {
  const std::string script = R"(
    function after_card(game)
      if game.cards < 2 then return end
      for _, seat in ipairs({ 1, 1, 3, 3 }) do game.turn_down(seat) end
    end)";
  CHECK(by_script(script, {{}, {}}).ending.scores == Scores{{0, 0, 1}});
  CHECK(by_script(script, {{}, {.choices = {PickClue{quote}}, .know = {a}}}).ending.scores ==
        Scores{{1, 0, 0}});
}

TEST_CASE("Popcorn house: tiles move between the players and the box, and none is lost") {
  const Scripted game = by_script(R"(
    function after_deal(game)
      game.give_tile(1, 2, "quote")
      game.return_tile(3, "cast")
      game.draw_tile(3, "story")
      assert(not game.give_tile(1, 2, "cast") and not game.turn_up(1) and game.box.story == 6)
    end)",
                                  {{}});
  CHECK(game.state.face_up[a] == tiles({quote}));
  CHECK(game.state.face_up[b] == tiles({cast, story, quote}));
  CHECK(game.state.face_up[c] == tiles({characters, story}));
  CHECK(game.fired == 3);
}

TEST_CASE("Popcorn house: a card can be ended or made void, but only while one is in play") {
  const Scripted ended = by_script("function after_clue(game) game.end_card() end", {b_takes_cast});
  CHECK(ended.state.face_down[b].empty());
  CHECK(ended.state.reader == b);
  const Scripted voided = by_script("function after_draw(game) game.void_card() end", {{}, {}});
  CHECK(voided.state.counts.redraws == 2);
  CHECK(voided.state.reader == a);
  CHECK_THROWS_WITH(by_script("function after_deal(game) game.end_card() end", {{}}),
                    has_text("no card is in play"));
}

TEST_CASE("Popcorn house: each step has its moment, in order") {
  const Scripted game = by_script(R"(
    memory("seen")
    local function at(step) return function(game)
      assert(game.get("seen") == step - 1, step)
      game.set("seen", step)
      game.add_points(1, -1)
    end end
    at_start, after_draw, after_swap, after_clue, after_tie = at(1), at(3), at(4), at(5), at(6)
    after_deal, after_guess, after_penalty, after_card, at_end = at(2), at(7), at(8), at(9), at(10)
    function is_over() return true end)",
                                  {{.choices = {Swap{story, a, quote}, PickClue{story}},
                                    .know = {b, c},
                                    .times = {{0, 500, 520}},
                                    .table_agrees = true}});
  CHECK(game.ending.scores[a] == -10);
}

TEST_CASE("Popcorn house: questions say who reads and picks a side, and what a round and a game count") {
  const Scripted game =
      by_script(R"(
    function first_reader() return 3 end
    function side_picker(game) return game.reader end
    function round_points() return 2 end
    function after_round(game, seat) game.add_points(seat, 1) end
    function final_score(game, seat, usual) return usual + seat end)",
                {b_takes_cast, {.choices = {PickSide{Side::eighties}, PickClue{story}}, .know = {b}}},
                {"rules.bonus_deck=alternate"});
  CHECK_THAT(game.told, has_text("Card 2: A reads from the bonus deck, on the side that A picks"));
  CHECK(game.ending.finished);
  CHECK(game.ending.scores == Scores{{1, 5, 3}});
}

TEST_CASE("Popcorn house: the answer to an offer is known to the questions that follow it") {
  const std::string script = R"(
    memory("taken")
    choice("take", { "no", "yes" }, function(game, seat, answer) game.set("taken", answer == "yes" and 1 or 0, seat) end)
    function at_start(game) game.offer("take", 3, "yes") end
    function first_reader(game, usual) return game.get("taken", 3) == 1 and 3 or usual end
    function after_guess(game, seat) game.offer("take", seat, "yes") end
    function guesses_allowed(game, seat, usual) return usual + game.get("taken", seat) end)";
  Card retry = {.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}, .wrong_hunch = {b}};
  const Scripted game = by_script(script, {retry});
  CHECK_THAT(game.told, has_text("Card 1: C reads"));
  CHECK(game.state.face_down[b] == tiles({story}));
  retry.answers = {"no"};
  CHECK(by_script(script, {retry}).state.counts.blocks == 1);
}

TEST_CASE("Popcorn house: leader_waits puts the wait on the clock, even if no one else shouts") {
  const auto time_with = [](const std::string& leader) {
    return Scripted({"house.leader_waits.ms=7000", leader + ".handicap=1"}, deal, {b_takes_cast})
        .ending.milliseconds;
  };
  CHECK(time_with("players.2") - time_with("players.3") == 7000);
}

TEST_CASE("Popcorn house: a deal is cut to what the box holds, and leaves everyone a tile") {
  const test::Scratch scratch;
  const std::string script = scratch.write("mine.lua", "says = 'Mine.' function tiles_due() return 99 end");
  const Scripted game({"house.mine.script=" + script}, {}, {{}});
  CHECK(game.state.dealt == BySeat<int>{{max_tiles_due, 7, 1}});
}

TEST_CASE("Popcorn house: a script that restates a setting plays the very same games") {
  const auto [setting, script] = GENERATE(table<std::string, std::string>({
      {"players.all.extra_tiles=1", "function tiles_due(game, seat, usual) return usual + 1 end"},
      {"rules.redeal=false", "function keeps_tiles() return true end"},
      {"rules.max_swaps=1", "function may_swap(game, seat, swap, usual) return usual and game.swaps < 1 end"},
      {"rules.swap_between_clues=true", "function may_swap(game) return game.swaps < 8 end"},
      {"rules.break_penalty=none", "function penalty_tiles() return 0 end"},
      {"model.consensus=1", "function table_agrees() return true end"},
      {"rules.time_limit=12", "function is_over(game, usual) return usual or game.minutes >= 12 end"},
      {"players.2.delay_ms=512",
       "function shout_delay(game, seat) return game.players[seat] == 2 and 512 or 0 end"},
      {"players.2.handicap=1",
       "function at_start(game) for seat, n in ipairs(game.players) do if n == 2 then game.add_points(seat, "
       "1) end end end"},
  }));
  CAPTURE(setting);
  // The shark weighs the penalty that the settings name, so it sits this one out.
  const std::string players = setting.ends_with("none") ? "players=honest,random,blocker,swapper" : "seed=1";
  CHECK(games_under({players, setting}) == games_under({players}, script));
  CHECK(games_under({players, setting}) != games_under({players}));
}

TEST_CASE("Popcorn house: a script that gives every usual answer changes no game") {
  std::string script = "local function usual(...) return (select(select('#', ...), ...)) end\n";
  Hooks::List::for_each([&]<class Hook>(Hook) { script += std::string(Hook::hook.name) + " = usual\n"; });
  const Strings settings = {"rules.bonus_deck=alternate", "players.1.team=a", "players.3.team=a"};
  CHECK(games_under(settings, script) == games_under(settings));
}

TEST_CASE(
    "Popcorn house: under each shipped rule the strategies move legally, and the views keep their secrets") {
  const std::vector<ShippedRule> shipped = test::variant_of("popcorn").run_settings().game->shipped_rules();
  REQUIRE(shipped.size() >= 18);
  for (const ShippedRule& rule : shipped) {
    CAPTURE(rule.name);
    CHECK(std::ranges::count(rule.source, '\n') <= 25);
    Strings settings = ruled(rule.name, {"players=shark,random,blocker,swapper", "rules.bonus_deck=alternate",
                                         "rules.tie_window_ms=300", "games=20"});
    if (rule.name == "couples") settings.insert(settings.end(), {"players.1.team=a", "players.3.team=a"});
    if (rule.name == "family_pile") settings.emplace_back("players.2.age=8");
    CHECK(test::variant_of("popcorn", settings).setup->verify({0, 2}) > 0);
    CHECK(test::measured(test::played("popcorn", settings), "house." + rule.name + ".fired").value > 0);
  }
}

}  // namespace popsim::popcorn
