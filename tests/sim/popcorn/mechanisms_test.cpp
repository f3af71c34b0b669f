// House rules that change who is in, what is on the table and who knows what. A reads first.

#include <fmt/core.h>

#include "sim/base/files.h"
#include "tests/sim/popcorn/scripted.h"
#include "tests/support/bounds.h"

namespace popsim::popcorn {
namespace {

Strings example(const std::string& rule, Strings more = {}) {
  more.push_back("house." + rule + ".script=" + test::in_project("examples/rules/popcorn/" + rule + ".lua"));
  return more;
}

const Strings shipped_five = {"all_together", "couples", "family_pile", "first_letter", "swap_consent"};
const Strings example_five = {"draft", "gamble", "hidden_tiles", "jokers", "knock_out"};
const Strings two_couples = {"players=4", "players.1.team=x", "players.2.team=y", "players.3.team=x",
                             "players.4.team=y"};

/// After b_takes_cast, B wins the round with these.
const std::vector<Card> b_wins_a_round = {b_takes_cast, {}, {.choices = {PickClue{story}}, .know = {b}}};

std::vector<Card> followed_by(std::vector<Card> cards, const std::vector<Card>& more) {
  cards.insert(cards.end(), more.begin(), more.end());
  return cards;
}

/// All that a strategy could go by.
std::string all_seen_in(const View& view) {
  TextSink sink;
  for (const Field<View>& field : View::fields()) field.write(view, sink);
  for (const Move& move : view.moves()) view.write(move, sink);
  Random random = Chance(1, 0).random(Stream::decisions);
  const State imagined = view.imagine(random);
  for (const Seat seat : view.seating().seats()) {
    sink.integer({}, static_cast<int>(view.answerable(seat).bits()));
    sink.integer({}, static_cast<int>(view.card().stumped_by(seat).bits()));
    write_tiles(sink, imagined.face_up[seat], view.rules());
  }
  return sink.line();
}

}  // namespace

TEST_CASE("Popcorn mechanisms: a wild tile answers any clue, is spent last, and is swapped like any tile") {
  const std::deque<Clue> dealt = {quote, quote, cast, wild, cast, characters};
  const Scripted game(example("jokers"), dealt, {{.choices = {PickClue{quote}}, .know = {b}}});
  CHECK(game.state.face_down[b] == tiles({wild}));
  CHECK(game.state.counts.rule_breaks == 0);
  CHECK(game.state.box.count(wild) == 3);
  CHECK(Scripted(example("jokers"), dealt, {b_takes_cast}).state.face_up[b] == tiles({wild}));

  const Scripted swapped(example("jokers"), dealt,
                         {{}, {.choices = {Swap{cast, b, wild}, PickClue{story}}, .know = {c}}});
  CHECK(swapped.state.face_up[b] == tiles({cast, cast}));
  CHECK(swapped.state.face_down[c] == tiles({wild}));
}

TEST_CASE("Popcorn mechanisms: wild tiles are dealt as often as any other") {
  const Tiles box = tiles({cast, quote, quote, wild, wild});
  constexpr int deals = 4000;
  int wilds = 0;
  for (int deal_number = 0; deal_number < deals; ++deal_number) {
    TileLuck luck(Chance(1, deal_number));
    luck.begin_deal(0);
    const std::span<const Tiles> first = luck.dealt_tiles(box, box.size());
    REQUIRE(first.back() == box);
    wilds += (first[3] - first[2]).count(wild);
  }
  CHECK(std::abs(wilds - 0.4 * deals) < test::tolerated_errors * std::sqrt(0.4 * 0.6 * deals));
}

TEST_CASE("Popcorn mechanisms: after a swap is refused, the same chooser must pick a clue") {
  const Swap swap{story, a, quote};
  const Scripted refused(ruled("swap_consent"), deal,
                         {{.choices = {swap, PickClue{cast}}, .answers = {"refuse"}}});
  CHECK(refused.state.face_up[b] == tiles({cast, story}));
  CHECK(refused.state.counts.swaps == 0);
  CHECK_THAT(refused.told, has_text("B offers a story tile for a quote tile of A."));
  CHECK_THAT(refused.told, has_text("B picks the cast clue."));
  CHECK_THROWS_WITH(Scripted(ruled("swap_consent"), deal, {{.choices = {swap, swap}, .answers = {"refuse"}}}),
                    has_text("no swap is allowed now"));
  CHECK(
      Scripted(ruled("swap_consent"), deal, {{.choices = {swap}, .answers = {"accept"}}}).state.face_up[b] ==
      tiles({cast, quote}));
}

TEST_CASE("Popcorn mechanisms: a hidden tile is taken blind") {
  const Scripted game(example("hidden_tiles"), deal, {{.choices = {Swap{story, c, hidden}}}});
  CHECK(game.state.face_up[b] == tiles({cast, characters}));
  CHECK(game.state.face_up[c] == tiles({cast, story}));
  CHECK_THAT(game.told, has_text("A has [quote] [quote], hidden from the others."));
  CHECK_THROWS_WITH(Scripted(example("hidden_tiles"), deal, {{.choices = {Swap{story, a, quote}}}}),
                    has_text("illegal move"));
}

TEST_CASE("Popcorn mechanisms: nothing that a player sees or imagines depends on the others' hidden tiles") {
  const auto seen_by_b = [](const Strings& settings, const std::deque<Clue>& dealt) {
    Strings seen;
    const auto look = [&](const View& view) {
      if (view.seat() == b) seen.push_back(all_seen_in(view));
    };
    const Scripted game(
        settings, dealt,
        {{.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {b}, .look = look}});
    CHECK(seen.size() == 2);
    return seen;
  };
  const std::deque<Clue> other_deal = {cast, cast, cast, story, story, quote};
  CHECK(seen_by_b(example("hidden_tiles"), deal) == seen_by_b(example("hidden_tiles"), other_deal));
  CHECK(seen_by_b({}, deal) != seen_by_b({}, other_deal));
}

TEST_CASE("Popcorn mechanisms: all_together passes an answer on, and is won only with every tile down") {
  const Strings settings = ruled("all_together", {"rules.start_tiles=1", "house.all_together.movies=4"});
  const std::deque<Clue> dealt = {quote, cast, quote};
  const std::vector<Card> two = {{.choices = {PickClue{quote}}, .know = {b}, .answers = {"A"}},
                                 {.choices = {PickClue{quote}}, .know = {c}}};
  const Scripted won(settings, dealt, followed_by(two, {b_takes_cast, {}}));
  CHECK(won.ending.length == 3);
  CHECK(won.ending.winners(3) == Seats::first(3));
  CHECK(won.state.counts.rounds == 0);

  const Scripted lost(settings, dealt, followed_by(two, {{}, {}}));
  CHECK(lost.state.face_down[a] == tiles({quote}));
  CHECK(lost.ending.finished);
  CHECK(lost.ending.winners(3).empty());
}

TEST_CASE("Popcorn mechanisms: couples share one set of tiles and one guess") {
  const Strings settings = ruled("couples", two_couples);
  const Card d_takes_story = {.choices = {PickClue{story}}, .know = {d}};
  const Scripted game(settings, deal, {b_takes_cast, d_takes_story, {}});
  CHECK_THAT(game.told, has_text("A and C share [quote] [quote].\n  B and D share [cast] [story]."));
  CHECK(game.ending.scores == Scores{{0, 0, 0, 1}});
  CHECK(game.state.face_up[b].size() == 3);
  CHECK(game.state.box.size() == 32 - 5);

  const Scripted spent(
      settings, deal,
      {{.choices = {PickClue{cast}, PickClue{story}}, .know_at_second_clue = {d}, .wrong_hunch = {b}}});
  CHECK(spent.state.face_down[d].empty());
  CHECK(spent.state.counts.blocks == 1);
  const Card conferring = {
      .choices = {PickClue{cast}}, .know = {d}, .wrong_hunch = {b}, .times = {{0, 200, 0, 900}}};
  CHECK(Scripted(settings, deal, {conferring}).state.face_down[b] == tiles({cast}));
  CHECK_THROWS_WITH(Scripted(settings, deal, {{.choices = {Swap{cast, d, story}}}}),
                    has_text("illegal move"));
}

TEST_CASE("Popcorn mechanisms: a draft goes in snake order from whoever is furthest behind") {
  const Scripted game(example("draft", {"players.1.handicap=1", "players.3.handicap=-1"}), {}, {{}});
  std::string order;
  for (const std::string& line : split(game.told, '\n')) {
    if (const std::size_t at = line.find(" answers pick"); at != std::string::npos) order += line[at - 1];
  }
  CHECK(order == "CBAABC");
  CHECK(game.state.house.placed.empty());
  CHECK(game.state.box.size() == 32 - 6);
}

TEST_CASE("Popcorn mechanisms: extra tiles count in a draft and in a couple's set") {
  CHECK(Scripted(example("draft", {"players.2.extra_tiles=2"}), {}, {{}}).state.face_up[b].size() == 4);
  Strings settings = ruled("couples", two_couples);
  settings.emplace_back("players.4.extra_tiles=-1");
  CHECK(Scripted(settings, deal, {{}}).state.face_up[b].size() == 1);
}

TEST_CASE("Popcorn mechanisms: whoever has most tiles up is knocked out, and reads from then on") {
  std::vector<Card> cards = b_wins_a_round;
  cards[1] = {.choices = {PickClue{cast}}, .know = {c}};
  const Card all_know = {.know = {a, b, c}, .times = {{100, 900, 500}}};
  const Scripted game(example("knock_out"), deal, followed_by(cards, {all_know, {}}));
  CHECK(game.state.house.out == Seats(a));
  CHECK(game.state.face_up[a].empty());
  CHECK(game.state.face_down[c].size() == 1);
  CHECK_THAT(game.told, has_text("A is out."));
  CHECK_THAT(game.told, has_text("Card 4: A reads"));
  CHECK_THAT(game.told, has_text("Card 5: A reads"));

  const Scripted over(example("knock_out"), deal, followed_by(cards, {all_know, all_know}));
  CHECK(over.ending.finished);
  CHECK(over.ending.winners(3) == Seats(c));
}

TEST_CASE("Popcorn mechanisms: a seat that is knocked out at the start leaves the game of one player fewer") {
  const std::string three = GENERATE("shark,random,swapper", "blocker,expert,honest");
  const std::string script = "function at_start(game) game.knock_out(4) end";
  CHECK(games_under({"players=" + three + ",shark", "seating=fixed"}, script) ==
        games_under({"players=" + three, "seating=fixed"}));
}

TEST_CASE("Popcorn mechanisms: one who is out neither reads, chooses nor is swapped with") {
  const std::string script = "function after_deal(game) game.knock_out(1) end";
  const Scripted game = by_script(script, {{.know = {a}}, {}}, {"players=4"});
  CHECK_THAT(game.told, has_text("Card 1: B reads"));
  CHECK_THAT(game.told, !has_text("A picks") && !has_text("A guesses") && !has_text("A breaks"));
  CHECK_THROWS_WITH(by_script(script, {{.choices = {Swap{cast, a, quote}}}}), has_text("illegal move"));
}

TEST_CASE("Popcorn mechanisms: one who is out is given no tile, and names no movie") {
  const Scripted game = by_script(R"(function after_draw(game)
    game.knock_out(3)
    assert(not (game.draw_tile(3) or game.give_tile(1, 3) or game.end_card(3)))
  end)",
                                  {{}});
  CHECK(game.state.face_up[c].empty());
}

TEST_CASE("Popcorn mechanisms: the first letter helps, gives five seconds alone, and comes once a round") {
  const Strings settings = ruled("first_letter", {"players.3.handicap=1", "rules.start_tiles=3"});
  const std::deque<Clue> dealt = {quote, quote, quote, cast, cast, story, cast, cast, characters};
  Card race = {.choices = {PickClue{cast}},
               .know = {c},
               .know_at_second_clue = {b},
               .times = {{0, 4000, 100}},
               .answers = {"ask"}};
  CHECK(Scripted(settings, dealt, {race}).state.card.guesser == b);
  CHECK(Scripted(settings, dealt, {race, {}, {}, race}).state.card.guesser == c);
  race.times[b] = 6000;
  CHECK(Scripted(settings, dealt, {race}).state.card.guesser == c);
  race.times[b] = 50;
  race.answers = {"no"};
  CHECK(Scripted(settings, dealt, {race}).state.card.guesser == c);
}

TEST_CASE("Popcorn mechanisms: a right gamble turns two tiles down, and a wrong one uses up the guess") {
  const Scripted won(example("gamble"), deal, {{.know = {a, c}}});
  CHECK(won.ending.scores == Scores{{0, 0, 1}});
  CHECK(won.state.clues == 0);

  const Scripted lost(example("gamble"), deal,
                      {{.choices = {PickClue{cast}, PickClue{story}},
                        .know_at_second_clue = {b},
                        .wrong_hunch_in_contest = {b}}});
  CHECK_THAT(lost.told,
             has_text("B and C may try to name the movie with no new clue.\n    B guesses wrong."));
  CHECK(lost.state.counts.blocks == 1);
  CHECK(lost.state.counts.rule_breaks == 1);
}

TEST_CASE("Popcorn mechanisms: a mime takes a pick's place and 30 seconds, and has its own guesses") {
  Card mime = {.choices = {PickClue{cast}},
               .know_at_second_clue = {b},
               .times = {{0, 9000, 300}},
               .answers = {"no", "yes", "story"},
               .wrong_hunch_in_contest = {c}};
  const Scripted game(example("silent_movie"), deal, {mime});
  CHECK_THAT(game.told, has_text("C guesses wrong."));
  CHECK(game.state.face_down[b] == tiles({story}));
  CHECK(game.state.face_down[a] == tiles({quote}));
  CHECK(game.state.clues == 1);
  CHECK(game.state.waited_ms == 30'000);

  mime.times[b] = 31'000;
  mime.answers.pop_back();
  CHECK(Scripted(example("silent_movie"), deal, {mime}).state.face_down[a].empty());
}

TEST_CASE("Popcorn mechanisms: a pick that is cancelled passes to the left, and costs the card a clue") {
  const Scripted game =
      by_script("function before_pick(game, seat) if seat == 2 then game.cancel() end end", {{}});
  CHECK(game.state.clues == 2);
  CHECK_THAT(game.told, !has_text("B picks"));
}

TEST_CASE("Popcorn mechanisms: the quicker player calls a shot first, and is heard alone") {
  const Card both_know = {.know = {b, c}};
  const auto with_delay = [&](const std::string& slow) {
    return Scripted(example("called_shot", {slow + ".reaction_ms=9000"}), deal, {both_know}).ending.scores;
  };
  CHECK(with_delay("players.2") == Scores{{0, 0, 1}});
  CHECK(with_delay("players.3") == Scores{{0, 1, 0}});
}

TEST_CASE("Popcorn mechanisms: a gamble and a hint are known as often as the model says") {
  const auto [rule, clues, help] = GENERATE(table<std::string, int, double>({
      {"function after_draw(game) game.contest({ 1, 2 }) end", 0, -no_clue_difficulty},
      {"function hint_help() return 1.5 end function may_pick(game, seat, clue) return clue == 'story' end",
       1, 0.8 + 1.5},
  }));
  const std::string profile = GENERATE("age6", "film_buff");
  const test::Scratch scratch;
  const std::string script = fmt::format(R"(says = "Mine." metric("named", "") {}
    function may_guess() return true end
    function is_over() return true end
    function at_end(game) game.record("named", game.fate == "guessed" and game.clues_read == {}) end)",
                                         rule, clues);
  const Strings settings = {
      "players=2",          "seating=fixed", "players.2.profile=" + profile,
      "model.hunch_rate=0", "games=4000",    "house.mine.script=" + scratch.write("mine.lua", script)};
  const Variant variant = test::variant_of("popcorn", settings);
  const Settings& read = dynamic_cast<const SetupOf<Popcorn>&>(*variant.setup).settings();
  double chance = 0;
  for (const Movie& movie : make_movies(read))
    chance += logistic(read.players[1].expertise.edge_over(movie) + help) / (2 * read.cards);
  const double named = test::measured(test::played("popcorn", settings), "house.mine.named").value;
  CHECK(std::abs(named - chance) < test::tolerated_errors * std::sqrt(chance * (1 - chance) / 4000));
}

TEST_CASE("Popcorn mechanisms: a child who picks first gets a family movie, and none comes twice too soon") {
  const Scripted game(ruled("family_pile", {"players.2.age=6"}), deal, {{}, {}});
  CHECK_THAT(game.told, has_text("Card 1: A reads: family"));
  CHECK_THAT(game.told, has_text("Card 2: B reads: ") && !has_text("Card 2: B reads: family"));

  // Seven cards have two family movies.
  const Scripted small(ruled("family_pile", {"players.all.age=6", "rules.cards=7"}), deal, {{}, {}, {}});
  CHECK_THAT(small.told, has_text("Card 2: B reads: family, 2000s. (It is movie 11.)"));
  CHECK_THAT(small.told, has_text("Card 3: C reads: family, 2000s. (It is movie 4, which came up earlier.)"));
}

TEST_CASE("Popcorn mechanisms: where the fastest is barred, the next fastest wins and no rule is broken") {
  const Scripted game = by_script("function may_shout(game, seat) return seat ~= 2 end",
                                  {{.choices = {PickClue{cast}}, .know = {b, c}, .times = {{0, 100, 900}}}});
  CHECK(game.state.face_down[c] == tiles({cast}));
  CHECK(game.state.counts.rule_breaks == 0);
}

TEST_CASE("Popcorn mechanisms: a rule says when a round ends and who wins it, which may be no one") {
  const std::string timed = "function round_is_over(game) return game.cards == 2 end\n";
  const Scripted won =
      by_script(timed + "function wins_round(game, seat) return game.tiles_left[seat] == 1 end",
                {b_takes_cast, {}, {}});
  CHECK(won.ending.scores == Scores{{0, 1, 0}});
  const Scripted drawn = by_script(timed, {b_takes_cast, {}, {}});
  CHECK(drawn.ending.scores == Scores{});
  CHECK(drawn.state.deals == 2);
}

TEST_CASE("Popcorn mechanisms: a deal makes do with what a rule's place has left in the box") {
  const Scripted game = by_script(R"(place("hoard")
    function after_deal(game) while game.move("box", "hoard") do end end)",
                                  followed_by(b_wins_a_round, {{}}));
  CHECK(game.state.house.placed.size() == 32 - 6);
  CHECK(game.state.dealt == BySeat<int>{{2, 3, 1}});
}

TEST_CASE(
    "Popcorn mechanisms: under each rule a child names fewer movies than an adult, and a film buff more") {
  const test::Scratch scratch;
  const std::string tally = scratch.write("tally.lua", R"(says = "Counts."
    memory("named") metric("child", "") metric("adult", "") metric("buff", "")
    function after_guess(game, seat, guess)
      local player = game.players[seat]
      if guess.right then game.set("named", game.get("named", player) + 1, player) end
    end
    function at_end(game)
      for player, name in ipairs({ "child", "adult", "buff" }) do game.record(name, game.get("named", player)) end
    end)");
  const Strings table = {"players=swapper,swapper,swapper,swapper", "players.1.profile=age6",
                         "players.3.profile=film_buff", "games=400", "house.tally.script=" + tally};
  std::vector<Strings> variants;
  for (const std::string& rule : shipped_five) variants.push_back(ruled(rule, table));
  for (const std::string& rule : example_five) variants.push_back(example(rule, table));
  variants[1].insert(variants[1].end(), two_couples.begin() + 1, two_couples.end());
  for (const Strings& settings : variants) {
    CAPTURE(settings);
    const Trial trial = test::played("popcorn", settings);
    const Estimate adult = test::measured(trial, "house.tally.adult");
    // The family pile is meant to help the child.
    const double share = settings.back() == "house.family_pile.on=true" ? 0.75 : 0.35;
    CHECK(test::at_most(test::measured(trial, "house.tally.child")) < share * test::at_least(adult));
    CHECK(test::at_least(test::measured(trial, "house.tally.buff")) > test::at_most(adult));
  }
}

TEST_CASE("Popcorn mechanisms: the ten rules are short, and keep the game's promises all at once") {
  Strings all = two_couples;
  all.insert(all.end(), {"players=6", "players.1.strategy=shark", "players.2.strategy=random",
                         "players.3.strategy=expert", "players.4.profile=age6", "rules.max_cards=60"});
  for (const std::string& rule : example_five) all = example(rule, all);
  all = example("silent_movie", all);
  for (const std::string& rule : shipped_five) {
    CAPTURE(rule);
    CHECK(test::variant_of("popcorn", ruled(rule, all)).setup->verify({0, 3}) > 0);
  }
  for (const auto& [folder, rules] :
       {std::pair("configs", shipped_five), std::pair("examples", example_five)}) {
    for (const std::string& rule : rules) {
      const Strings lines = split(
          read_bytes(test::in_project(fmt::format("{}/rules/popcorn/{}.lua", folder, rule)), 10000), '\n');
      CAPTURE(rule);
      CHECK(lines.size() <= 21);
      for (const std::string& line : lines) CHECK(line.size() <= 100);
    }
  }
}

}  // namespace popsim::popcorn
