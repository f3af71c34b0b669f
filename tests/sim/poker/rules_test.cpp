// The rulebook, sentence by sentence, with stacked luck.

#include "sim/base/errors.h"
#include "sim/base/words.h"
#include "tests/sim/poker/script.h"

namespace popsim::poker {
namespace {

using namespace stacked;
using test::has_text;
using test::Strings;

/// One hand, unless the settings say otherwise.
struct Scripted {
  Scripted(Strings settings, std::deque<Thought> thoughts)
      : rules(read(std::move(settings))), script{std::move(thoughts)} {
    Strings lines;
    Narrator narrator({{"A", "B"}}, lines);
    ending = Play(state, script, script, narrator).to_the_end();
    state.verify();
    told = join(lines, "\n");
  }

  static Settings read(Strings settings) {
    settings.insert(settings.begin(), "rules.hands=1");
    return settings_of(settings);
  }

  [[nodiscard]] std::pair<int, int> chips() const { return {ending.scores[a], ending.scores[b]}; }
  [[nodiscard]] int times_told(const std::string& part) const {
    int count = 0;
    for (std::size_t at = told.find(part); at != std::string::npos; at = told.find(part, at + 1)) ++count;
    return count;
  }

  Rules rules;
  Script script;
  State state{rules, Seating::in_order(2)};
  Ending ending;
  std::string told;
};

const Strings no_add_on = {"rules.add_on=false"};
const Strings a_thing = {"rules.add_on=false", "rules.cards.word=0"};

}  // namespace

TEST_CASE("Poker: there are 8 cards, WORD and THING, and they are reshuffled when they run out") {
  const Scripted match({"rules.hands=9"}, {});
  CHECK(match.times_told("names the WORD") == 5);
  CHECK(match.times_told("names the THING") == 4);
}

TEST_CASE("Poker: a match is six hands, the deal alternates, and the higher score wins") {
  CHECK(settings_of({}).hands == 6);
  const Scripted match({"rules.hands=6"}, {title});
  CHECK(match.times_told("A deals") == 3);
  CHECK_THAT(match.told, has_text("Hand 2: B deals"));
  CHECK(match.ending.winners(2) == Seats(b));
}

TEST_CASE("Poker: a team may have its own time, burns and refills, and every deal") {
  const Thought slow{.seconds = 50};
  CHECK(Scripted(no_add_on, {slow}).chips() == std::pair(0, 0));
  CHECK(Scripted({"rules.add_on=false", "players.2.answer_seconds=60"}, {slow, slow}).chips() ==
        std::pair(0, 1));
  // B answers first, and so is the first to be burned twice.
  CHECK(Scripted(no_add_on, {title, title}).chips() == std::pair(2, 0));
  CHECK(Scripted({"rules.add_on=false", "players.2.burns_to_lose=3"}, {title, title}).chips() ==
        std::pair(0, 2));

  // The shared refill goes first, and then each team's own are no one else's.
  const Strings refills = {"rules.add_on=false", "rules.free_refills=1", "players.1.extra_refills=1",
                           "players.2.extra_refills=2"};
  CHECK(Scripted(refills, {refill}).state.hand.refills == ByTeam<int>{{1, 2}});
  CHECK(Scripted(refills, {refill, title, refill}).state.hand.refills == ByTeam<int>{{1, 1}});

  CHECK(Scripted({"rules.hands=4", "players.2.names_topics=true"}, {}).times_told("B deals") == 4);
  CHECK(Scripted({"rules.hands=4", "players.all.names_topics=true"}, {}).times_told("B deals") == 2);
}

TEST_CASE("Poker: a topic is not named again until all have been") {
  const Scripted match({"rules.hands=3", R"(rules.words=["the","man"])"}, {});
  CHECK_THAT(match.told, has_text("Hand 2: B deals, and names the WORD \"man\""));
  CHECK_THAT(match.told, has_text("Hand 3: A deals, and names the WORD \"the\""));
}

TEST_CASE("Poker: the losing team answers first or, if level, the team that didn't deal") {
  const Scripted level({"rules.hands=2"}, {});
  CHECK(level.times_told("B answers first") == 1);
  CHECK(level.times_told("A answers first") == 1);
  // B wins the first hand, so A opens the third although it deals.
  const Scripted behind({"rules.hands=3"}, {title});
  CHECK(behind.times_told("A answers first") == 2);
}

TEST_CASE("Poker: each accepted title adds a chip, and the winner takes the pot") {
  const Scripted hand(no_add_on, {title, title, title});
  CHECK(hand.chips() == std::pair{0, 3});
  CHECK(hand.ending.length == 6);
}

TEST_CASE("Poker: a bluff that is accepted counts like any title") {
  const Scripted hand(no_add_on, {bluff});
  CHECK(hand.chips() == std::pair{0, 1});
  CHECK(hand.state.counts.bluffs == 1);
}

TEST_CASE("Poker: teams alternate, after a burn too, until one is caught twice") {
  const Scripted hand(no_add_on, {called_bluff, title, title, title, called_bluff, title});
  CHECK(hand.chips() == std::pair{3, 0});
  CHECK(hand.ending.length == 5);
  CHECK(hand.state.counts.boomerangs == 0);
}

TEST_CASE("Poker: a call on a real title boomerangs") {
  const Scripted hand(no_add_on, {called_title, title, called_title});
  CHECK(hand.state.hand.burns[a] == 2);
  CHECK(hand.state.counts.boomerangs == 2);
  CHECK(hand.chips() == std::pair{0, 1});
  CHECK(
      Scripted({"rules.add_on=false", "rules.chip_on_failed_call=true"}, {called_title, title, called_title})
          .chips() == std::pair{0, 3});
}

TEST_CASE("Poker: a made-up title that turns out to be a movie boomerangs too") {
  const Scripted hand({"rules.burns_to_lose=1", "rules.add_on=false"},
                      {{.seconds = 1000, .bluffs = true, .is_called = true}});
  CHECK(hand.state.hand.burns == ByTeam<int>{{1, 0}});
}

TEST_CASE("Poker: titles must be exact, and not already used") {
  const Scripted hand(no_add_on, {title,
                                  {.memory = Memory::hazy, .is_real = false, .is_called = true},
                                  {.is_recognized = false},
                                  {.memory = Memory::repeat, .is_called = true}});
  CHECK(hand.state.hand.burns == ByTeam<int>{{2, 0}});
  using enum Impression;
  CHECK(hand.script.impressions == std::vector{familiar, wrong, unknown, wrong});
}

TEST_CASE("Poker: no answer in time is a CORN BURN") {
  CHECK(Scripted(no_add_on, {{.seconds = 29.9}}).chips() == std::pair{0, 1});
  CHECK(Scripted(no_add_on, {{.seconds = 30.1}}).chips() == std::pair{0, 0});
  // The clock runs on while a team thinks past a title.
  const Thought passed_over{.seconds = 20, .memory = Memory::hazy, .use = Use::think_on};
  CHECK(Scripted(no_add_on, {passed_over, {.seconds = 9}}).chips() == std::pair{0, 1});
  CHECK(Scripted(no_add_on, {passed_over, {.seconds = 11}}).chips() == std::pair{0, 0});
}

TEST_CASE("Poker: a team that bluffs gives up its last seconds of thought") {
  CHECK(Scripted(no_add_on, {{.seconds = 24, .bluffs = true}}).state.counts.bluffs == 0);
  CHECK(Scripted(no_add_on, {{.seconds = 26, .bluffs = true}}).state.counts.bluffs == 1);
}

TEST_CASE("Poker: at 30 chips the answers go on, with 10 seconds each and no more chips") {
  std::deque<Thought> thoughts(30, {.seconds = 11});
  thoughts.insert(thoughts.end(), {{.seconds = 9}, {.seconds = 11}, {.seconds = 9}, {.seconds = 11}});
  const Scripted hand({}, thoughts);
  CHECK(hand.chips() == std::pair{0, 30});
  CHECK(hand.ending.length == 34);
  CHECK(hand.state.counts.sudden_deaths == 1);
  CHECK(hand.state.counts.time_outs == 2);
}

TEST_CASE("Poker: a FREE REFILL needs no exact title, and can't be called") {
  const Scripted hand(no_add_on,
                      {{.memory = Memory::hazy, .use = Use::refill, .is_real = false, .is_called = true}});
  CHECK(hand.chips() == std::pair{0, 1});
  CHECK(hand.state.counts.calls == 0);
  CHECK(hand.state.hand.refills == ByTeam<int>{{2, 2}});
}

TEST_CASE("Poker: a FREE REFILL that no one recognizes is a CORN BURN, and stays available") {
  const Scripted hand(no_add_on, {failed_refill, title, failed_refill});
  CHECK(hand.chips() == std::pair{1, 0});
  CHECK(hand.state.hand.refills == ByTeam<int>{{3, 3}});
}

TEST_CASE("Poker: each hand has three FREE REFILLS, shared unless the settings say otherwise") {
  CHECK_THROWS_WITH(Scripted({}, {refill, refill, refill, refill}), has_text("no FREE REFILL is left"));
  CHECK(Scripted({"rules.refills_shared=false"}, std::deque(6, refill)).state.counts.refills == 6);
  CHECK(
      Scripted({"rules.hands=2", "rules.add_on=false"}, {refill, refill, refill, blank, blank, blank, refill})
          .state.counts.refills == 4);
}

TEST_CASE("Poker: a winner with no CORN BURN adds on, with any refills left, until the third burn") {
  const Scripted hand({}, {blank, title, blank, title, refill, title, blank, title});
  CHECK(hand.chips() == std::pair{4, 0});
  CHECK(hand.state.counts.add_on_points == 3);
  CHECK(hand.ending.length == 7);
}

TEST_CASE("Poker: a winner with a CORN BURN doesn't add on") {
  const Scripted hand({}, {title, blank, blank, blank, title});
  CHECK(hand.chips() == std::pair{0, 1});
  CHECK(hand.ending.length == 4);
}

TEST_CASE("Poker: every answer of an add-on is checked") {
  CHECK(Scripted({}, {blank, title, blank, bluff, title}).chips() == std::pair{1, 0});
}

TEST_CASE("Poker: an add-on stops at the 30 point maximum, and is no sudden death") {
  std::deque<Thought> thoughts = {blank, title, blank};
  thoughts.insert(thoughts.end(), 40, title);
  const Scripted hand({}, thoughts);
  CHECK(hand.chips() == std::pair{30, 0});
  CHECK(hand.ending.length == 32);
  CHECK(hand.state.counts.sudden_deaths == 0);
}

TEST_CASE("Poker: a precedent admits all similar answers, for both teams, for the rest of the hand") {
  const Thought feast{.kind = 1};
  const Thought lunch{.kind = 1, .is_allowed = false};
  const Scripted hand(a_thing, {feast, lunch, lunch});
  CHECK(hand.chips() == std::pair{0, 3});
  CHECK(hand.state.counts.precedents == 1);

  CHECK_THAT(Scripted(a_thing, {feast, {.kind = 2, .is_allowed = false}}).told,
             has_text("B refuses it. CORN BURN 1 for A"));
  const Scripted next_hand({"rules.hands=2", "rules.add_on=false", "rules.cards.word=0"},
                           {feast, blank, blank, blank, lunch});
  CHECK(next_hand.times_told("refuses it") == 1);
}

TEST_CASE("Poker: a title that was used has had its ruling, and the precedent stands") {
  const Thought repeat{.memory = Memory::repeat, .kind = 1, .is_called = true};
  const Scripted first_of_its_kind(a_thing, {title, repeat});
  CHECK(first_of_its_kind.state.counts.rulings == 1);
  CHECK(first_of_its_kind.state.counts.boomerangs == 1);
  CHECK(first_of_its_kind.times_told("already used") == 0);

  const Scripted after_a_precedent(a_thing, {{.kind = 1}, repeat});
  CHECK(after_a_precedent.state.counts.rulings == 1);
  CHECK(after_a_precedent.state.counts.boomerangs == 0);
  CHECK(after_a_precedent.times_told("already used") > 0);
}

TEST_CASE("Poker: a refused answer is a CORN BURN, and no one offers its kind again") {
  const Scripted hand(a_thing, {{.kind = 1, .is_allowed = false}, {.kind = 1}, title});
  CHECK(hand.state.counts.rulings == 1);
  CHECK(hand.chips() == std::pair{1, 0});
}

TEST_CASE("Poker: it takes only one opponent to allow a THING answer") {
  const Rules rules(
      settings_of({"players.all.leniency=0.5", "players.1.team_size=1", "players.2.team_size=4"}));
  CHECK(rules.chance_of_allowing(Player{0}) == 0.5);
  CHECK(rules.chance_of_allowing(Player{1}) == 1 - 1.0 / 16);
}

TEST_CASE("Poker: the name of a THING is no answer") {
  CHECK_THROWS_WITH(settings_of({R"(rules.things.animals.plain=["dog","Animal"])"}),
                    has_text("never an answer"));
}

TEST_CASE("Poker: a hand that needs more than max_answers leaves the match unfinished") {
  CHECK(Scripted({"rules.max_answers=4", "rules.add_on=false"}, {title}).ending.finished);
  const Scripted stopped({"rules.max_answers=3", "rules.add_on=false"}, {title});
  CHECK_FALSE(stopped.ending.finished);
  CHECK(stopped.ending.length == 3);
  CHECK(stopped.chips() == std::pair{0, 0});
}

TEST_CASE("Poker: settings that leave the dealer nothing to name are refused, with the way out") {
  CHECK_THROWS_WITH(settings_of({"rules.words=[]"}), has_text("set rules.cards.word to 0"));
  CHECK_THROWS_WITH(settings_of({"rules.cards.word=0", "rules.cards.thing=0"}),
                    has_text("no Head-to-Head cards"));
  CHECK_THROWS_WITH(settings_of({"rules.words=zebra"}), has_text("model.word_titles.zebra"));
  CHECK_THROWS_WITH(settings_of({"rules.categories=colours"}), has_text("did you mean colors?"));
  CHECK_THROWS_WITH(settings_of({R"(rules.things.tools=["saw"])"}), has_text("rules.things.tools.titles"));
  CHECK(settings_of({"rules.words=ZEBRA", "model.word_titles.Zebra=5"})
            .repertoire.pool(Card::word, {})
            .size() == 5);
}

TEST_CASE("Poker: a handicap counts in the score and in who answers first, but in no pot") {
  const Scripted hand({"rules.add_on=false", "players.2.handicap=3"}, {title});
  CHECK_THAT(hand.told, has_text("B starts with a handicap of +3."));
  CHECK_THAT(hand.told, has_text("A answers first."));
  CHECK(hand.chips() == std::pair(1, 3));
  CHECK(hand.ending.winners(2) == Seats(b));
  CHECK(hand.state.counts.pot == 1);
}

TEST_CASE("Poker: the match ends with the hand in which the clock reaches the time limit") {
  // 40 seconds to deal, 10 for the title and 30 for each of three time-outs.
  const Scripted match({"rules.hands=6", "rules.time_limit=2.3"}, {title});
  CHECK(match.state.hands() == 1);
  CHECK(match.ending.milliseconds == 140'000);
  CHECK(match.ending.winners(2) == Seats(b));
  CHECK_THAT(match.told, has_text("The time is up"));
  CHECK(Scripted({"rules.hands=6", "rules.time_limit=2.4"}, {title}).state.hands() == 2);
}

}  // namespace popsim::poker
