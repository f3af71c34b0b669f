// Poker's shipped rules, hooks and verbs, with stacked luck.

#include "tests/support/house.h"

#include "sim/base/words.h"
#include "tests/sim/poker/script.h"

namespace popsim::poker {
namespace {

using namespace stacked;
using test::has_text;
using test::Strings;

/// One hand with no add-on, unless the settings say otherwise.
struct Ruling {
  Ruling(const Strings& settings, std::deque<Thought> thoughts, std::deque<std::string> answers = {})
      : variant(read(settings)),
        rules(dynamic_cast<const SetupOf<Poker>&>(*variant.setup).settings()),
        script(std::move(thoughts)),
        refereed(variant, rules) {
    script.answers_to_offers = std::move(answers);
    DecidersOf<Poker> players;
    players.of.items.fill(&script);
    ending = refereed.play(state, players,
                           [&](auto& referee) { return Play(state, script, players, referee).to_the_end(); });
    state.verify();
    CHECK(script.answers_to_offers.empty());
    told = join(refereed.lines(), "\n");
  }

  static Variant read(Strings settings) {
    settings.insert(settings.begin(), {"rules.hands=1", "rules.add_on=false"});
    return test::variant_of("poker", settings);
  }

  [[nodiscard]] std::pair<int, int> chips() const { return {ending.scores[a], ending.scores[b]}; }
  [[nodiscard]] std::pair<int, int> burns() const { return {state.hand.burns[a], state.hand.burns[b]}; }

  Variant variant;
  Rules rules;
  Script script;
  test::Refereed<Hooks> refereed;
  State state{rules, Seating::in_order(2)};
  Ending ending;
  std::string told;
};

/// A rule script in a file.
struct OwnRule {
  explicit OwnRule(const std::string& text)
      : setting("house.mine.script=" + scratch.write("mine.lua", "says = 'Mine.'\n" + text)) {}

  test::Scratch scratch;
  std::string setting;
};

Ruling by_script(const std::string& text, std::deque<Thought> thoughts, Strings settings = {}) {
  const OwnRule rule(text);
  settings.push_back(rule.setting);
  return {settings, std::move(thoughts)};
}

std::string answering(const std::string& question, const std::string& answer) {
  return "function " + question + "(game, seat) return " + answer + " end\n";
}

std::map<std::string, std::string> files_of(const Strings& settings, const std::string& players) {
  const test::Scratch scratch;
  Strings words = {"run", "poker", "--games", "100", "--players", players, "--out", scratch / "out"};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  REQUIRE(test::popsim(words).status == 0);
  return scratch.csv_files("out");
}

/// Every figure of `plain` is among those of `ruled`, which has the rule's own too.
void check_same_games(const Strings& plain, const Strings& ruled, const std::string& players) {
  const auto with_rule = files_of(ruled, players);
  for (const auto& [name, text] : files_of(plain, players)) {
    const std::vector<test::Record> rows = test::parse_csv(with_rule.at(name));
    for (const test::Record& row : test::parse_csv(text)) {
      INFO(name);
      CHECK(std::ranges::any_of(
          rows, [&](const test::Record& other) { return std::ranges::includes(other, row); }));
    }
  }
}

constexpr Thought inexact_and_called{.memory = Memory::hazy, .is_real = false, .is_called = true};

}  // namespace

TEST_CASE("Poker house: three burns lose a hand, by the setting or for one team by a script") {
  CHECK(Ruling({"rules.burns_to_lose=3"}, {}).burns() == std::pair{2, 3});
  CHECK(by_script(answering("burns_to_lose", "3"), {}, {"house.mine.players=2"}).burns() == std::pair{2, 2});
}

TEST_CASE("Poker house: reveal_bluff takes two chips from the pot for a bluff that was accepted") {
  const Strings rule = {"house.reveal_bluff.on=true"};
  const Ruling hand(rule, {title, title, bluff, title});
  CHECK(hand.chips() == std::pair{2, 2});
  CHECK_THAT(hand.told, has_text("B takes 2 chips from the pot. Pot: 1."));
  CHECK(Ruling(rule, {title, title, bluff, title}, {"keep quiet"}).chips() == std::pair{4, 0});
  CHECK(Ruling(rule, {bluff, title}).chips() == std::pair{1, 1});
  CHECK(Ruling(rule, {title, title, called_bluff}).refereed.figure("house.reveal_bluff.fired") == 0);
}

TEST_CASE("Poker house: one_pass spares each team one turn of each hand") {
  const Ruling hand({"house.one_pass.on=true"}, {title}, {"pass", "answer", "pass"});
  CHECK(hand.state.rulings.passes == 2);
  CHECK(hand.ending.length == 3);
  CHECK(hand.chips() == std::pair{1, 0});
  CHECK_THAT(hand.told, has_text("B gives no answer, and takes no CORN BURN."));
  CHECK(Ruling({"house.one_pass.on=true", "rules.hands=2"}, {}, std::deque<std::string>(4, "pass"))
            .state.rulings.passes == 2);
}

TEST_CASE("Poker house: double_or_fold doubles the pot once, or ends the hand for half of it") {
  const Strings rule = {"house.double_or_fold.on=true"};
  const std::deque<Thought> four_titles(4, title);
  const auto answers = [](const char* last) {
    return std::deque<std::string>{"play on", "play on", "play on", "double", last};
  };
  CHECK(Ruling(rule, four_titles, answers("accept")).chips() == std::pair{8, 0});
  const Ruling folded(rule, four_titles, answers("fold"));
  CHECK(folded.chips() == std::pair{0, 2});
  CHECK(folded.ending.length == 4);
  CHECK_THAT(folded.told, has_text("The hand goes to B, and 2 chips back in the box."));
}

TEST_CASE("Poker house: extra_time lengthens both clocks of the team that it binds") {
  const Strings rule = {"house.extra_time.players=2"};
  CHECK(Ruling(rule, {{.seconds = 44}, {.seconds = 31}}).state.hand.pot == 1);
  CHECK(Ruling(rule, {{.seconds = 46}}).state.hand.pot == 0);
  CHECK(Ruling({rule[0], "rules.max_pot=1"}, {title, {.seconds = 11}, {.seconds = 24}}).burns() ==
        std::pair{2, 0});
}

TEST_CASE("Poker house: close_enough makes a call on an inexact title boomerang, but not on a bluff") {
  const Strings rule = {"house.close_enough.on=true", "rules.burns_to_lose=1"};
  CHECK(Ruling(rule, {inexact_and_called}).burns() == std::pair{1, 0});
  CHECK(Ruling(rule, {called_bluff}).burns() == std::pair{0, 1});
}

TEST_CASE("Poker house: playoff adds hands until someone leads, and an endless match is unfinished") {
  const Ruling match({"house.playoff.on=true"}, {blank, blank, blank, title});
  CHECK(match.state.hands() == 2);
  CHECK(match.ending.winners(2) == Seats(a));
  CHECK(Ruling({"house.playoff.on=true"}, {title}).state.hands() == 1);
  CHECK_FALSE(Ruling({"house.playoff.on=true", "rules.max_answers=20"}, {}).ending.finished);
}

TEST_CASE("Poker house: big_finish counts the last pot double") {
  const Ruling match({"house.big_finish.on=true", "rules.hands=2"}, {title, blank, blank, blank, title});
  CHECK(match.chips() == std::pair{2, 1});
  CHECK_THAT(match.told, has_text("A takes 1 chip, worth 2 points."));
}

TEST_CASE("Poker house: one_wrong_call accepts all titles after a boomerang, for that hand") {
  const Ruling match({"house.one_wrong_call.on=true", "rules.hands=2"},
                     {called_title, title, called_bluff, blank, called_title, called_bluff});
  CHECK(match.state.habits[b].bluffs == 2);
  CHECK(match.state.habits[b].bluffs_called == 1);
}

TEST_CASE("Poker house: one_wrong_call frees a team when its rival's call boomerangs too") {
  const Ruling match({"house.one_wrong_call.on=true", "rules.hands=1"},
                     {called_title, called_title, called_bluff});
  CHECK(match.state.counts.boomerangs == 2);
  CHECK(match.state.habits[b].bluffs_called == 1);
}

TEST_CASE("Poker house: loser_deals gives the deal to whoever lost the last hand") {
  CHECK_THAT(Ruling({"house.loser_deals.on=true", "rules.hands=2"}, {title}).told,
             has_text("Hand 2: A deals"));
}

TEST_CASE("Poker house: first_to plays to its score, and the team that is behind picks one of three") {
  const Strings rule = {"house.first_to.points=3"};
  // Whoever answers first gives the titles, runs dry first, and so loses the pot.
  const Ruling match(rule, {title, title, blank, blank, blank, blank, blank, blank, title, title});
  CHECK(match.state.hands() == 3);
  CHECK(match.chips() == std::pair{4, 0});
  CHECK(match.ending.winners(2) == Seats(a));
  CHECK(match.script.topics_offered == std::vector{3, 3, 3});
  CHECK_THAT(match.told, has_text("Hand 2: B deals") && has_text("Hand 3: B deals") &&
                             has_text(R"("star" (173 titles) in place of "the" or "war")"));
  CHECK(Ruling({"house.first_to.points=1", "rules.hands=6"}, {title}).state.hands() == 1);
  CHECK(Ruling({rule[0], "rules.time_limit=1"}, {}).ending.finished);
}

TEST_CASE("Poker house: under first_to, a weak team and a strong one keep their distance") {
  constexpr int games = 4000;
  const auto win_rate = [](const std::string& skill, const std::string& is_on) {
    const test::Scratch scratch;
    REQUIRE(
        test::popsim({"run", "poker", "--games", std::to_string(games), "--set", "players.1.skill=" + skill,
                      "--set", "house.first_to.on=" + is_on, "--out", scratch / "out"})
            .status == 0);
    return std::stod(
        test::row_with(test::parse_csv(scratch.read("out/players.csv")), {{"player", "1"}}).at("win_rate"));
  };
  const double noise = test::tolerated_errors * std::sqrt(2 * 0.25 / games);
  for (const std::string skill : {"-0.3", "0.3"}) {
    const double usual = win_rate(skill, "false");
    CHECK(std::abs(usual - 0.5) > 3 * noise);
    CHECK_THAT(win_rate(skill, "true"), test::near(usual, noise));
  }
}

TEST_CASE(
    "Poker house: the dealer picks among the topics that a rule allows, and they come back when too few are "
    "left") {
  const auto offered = [](const std::string& script) {
    return by_script(script, {}, {"rules.hands=4", "rules.cards.thing=0", "rules.words=the,man,love,ghost"})
        .script.topics_offered;
  };
  CHECK(offered(answering("topics_offered", "3")) == std::vector{3, 3, 3, 3});
  CHECK(offered(answering("topics_offered", "99")) == std::vector{4, 4, 4, 4});
  CHECK(offered("function may_name(game, seat, topic) return topic.name ~= 'the' end") ==
        std::vector{3, 2, 3});
  CHECK(offered(answering("may_name", "false")) == std::vector{4, 3, 2});
  CHECK_THAT(by_script("function may_name(game, seat, topic) return topic.titles < 50 end", {}).told,
             has_text(R"(names the WORD "menace")"));
}

TEST_CASE("Poker house: each topic is as likely to be drawn as any other") {
  const Rules rules(settings_of({}));
  constexpr int games = 6000;
  std::array<int, 3> kept{};
  for (int game = 0; game < games; ++game) {
    const Luck luck(rules, Chance(1, game));
    Topics topics = Topics::first(3);
    while (topics.size() > 1) topics.remove(luck.topic(topics));
    ++kept[index(topics[0])];
  }
  for (const double count : kept)
    CHECK_THAT(count / games, test::near(1.0 / 3, test::tolerated_errors * std::sqrt(2.0 / 9 / games)));
}

TEST_CASE("Poker house: a team that is knocked out loses at once, whatever the score") {
  const Ruling match = by_script("function after_burn(game, seat) game.knock_out(seat) end", {title, title},
                                 {"players.2.handicap=9", "players.1.handicap=20", "rules.hands=6"});
  CHECK(match.ending.finished);
  CHECK(match.ending.length == 3);
  CHECK(match.chips() == std::pair{20, 9});
  CHECK(match.ending.winners(2) == Seats(a));
  CHECK(by_script("function after_burn(game, seat) game.knock_out(seat) end", {title},
                  {"players.1.handicap=20"})
            .ending.winners(2) == Seats(b));
}

TEST_CASE("Poker house: finish ends the match in the middle of a hand, and no one takes its pot") {
  const Ruling match = by_script(R"(
    function after_answer(game) if game.pot == 2 then game.finish({}) end end
    function at_end(game) game.add_points(1, 5 + game.pot) end)",
                                 {title, title, title});
  CHECK(match.ending.finished);
  CHECK(match.ending.length == 2);
  CHECK(match.chips() == std::pair{5, 0});
  CHECK(match.ending.winners(2).empty());
}

TEST_CASE("Poker house: in a cooperative match, the team that is left deals and answers alone") {
  const std::string rule = R"(cooperative = true
    function wins(game) return game.scores[1] + game.scores[2] >= 3 end
    )";
  const std::string moment = GENERATE("at_start", "after_deal", "after_topic", "before_answer");
  const std::string script = rule + "function " + moment + "(game) game.knock_out(2) end";
  const Ruling match = by_script(script, {title, blank, title, blank, title}, {"rules.hands=2"});
  CHECK(match.chips() == std::pair{3, 0});
  CHECK(match.ending.length == 7);
  CHECK(match.ending.winners(2) == Seats::first(2));
  CHECK_THAT(match.told, has_text("Hand 2: A deals") && has_text("A answers alone") && !has_text("B says"));
  CHECK(by_script(script, {title}).ending.winners(2).empty());
}

TEST_CASE("Poker house: a rule can step in between a call and the fact check, and withdraw the call") {
  const Strings rule = {"house.mine.script=" + test::in_project("examples/rules/poker/double_butter.lua")};
  const Ruling withdrawn(rule, {called_bluff, called_bluff}, {"say it", "withdraw", "keep quiet"});
  CHECK(withdrawn.state.hand.pot == 2);
  CHECK(withdrawn.state.counts.calls == 1);
  CHECK(withdrawn.state.habits[b].bluffs_called == 0);
  CHECK_THAT(withdrawn.told, has_text("A challenges it."));
  // By habit, only a team that is sure of its title says it.
  CHECK(Ruling(rule, {called_title}).burns() == std::pair{2, 0});
  CHECK(Ruling(rule, {called_bluff}).burns() == std::pair{1, 2});
  CHECK(Ruling(rule, {inexact_and_called}).burns() == std::pair{1, 2});
  CHECK(Ruling(rule, {called_bluff}, {"say it"}).burns() == std::pair{0, 2});
  CHECK(test::variant_of("poker", {rule[0], "players=['shark', 'random']"}).setup->verify({0, 20}) > 0);
}

TEST_CASE("Poker house: at a call, neither team knows what the fact check will find") {
  const Rules rules(settings_of({}));
  State state(rules, Seating::in_order(2));
  Script script({inexact_and_called});
  std::optional<State> at_the_call;
  auto spy = [&]<class Event>(const Event&, const State& now) {
    if (std::is_same_v<Event, Checked> && !at_the_call) at_the_call = now;
  };
  Play(state, script, script, spy).to_the_end();
  State position = at_the_call.value_or(state);
  position.rulings.claim = Claim::guess;
  REQUIRE(position.phase == Phase::check);
  const auto share_exact = [&](Seat seat) {
    double exact = 0;
    for (int draw = 0; draw < 2000; ++draw)
      exact +=
          static_cast<double>(Hooks::view(position, seat).imagine(script.random).turn.truth == Truth::exact);
    return exact / 2000;
  };
  const double noise = test::tolerated_errors * std::sqrt(0.25 / 2000);
  CHECK_THAT(share_exact(b), test::near(rules.hazy_accuracy, noise));
  CHECK_THAT(share_exact(a), test::near(Hooks::view(position, a).chances_of_truths()[Truth::exact], noise));
  CHECK(Hooks::view(position, a).claim() == Claim::sure);
}

TEST_CASE("Poker house: a rule can read a team's age") {
  CHECK(by_script("function at_end(game) game.add_points(2, settings.players[game.players[2]].age) end", {},
                  {"players.2.age=7"})
            .chips()
            .second == 7);
}

TEST_CASE("Poker house: each question changes what it names") {
  const Thought feast{.kind = 1};
  CHECK(by_script(answering("is_word_hand", "false"), {}).state.hand.card == Card::thing);
  CHECK(by_script(answering("first_to_answer", "1"), {title}).chips() == std::pair{1, 0});
  CHECK(by_script(answering("next_to_answer", "2"), {title}).burns() == std::pair{0, 2});
  CHECK(by_script(answering("max_pot", "1"), {title, title}).state.hand.pot == 1);
  CHECK(by_script(answering("answer_chips", "20"), {title, title}).state.hand.pot == 30);
  CHECK(by_script(answering("burn_count", "2"), {}).ending.length == 1);
  CHECK(by_script(answering("may_bluff", "false"), {bluff}).state.counts.bluffs == 0);
  CHECK(by_script(answering("chip_on_failed_call", "true"), {called_title}).state.hand.pot == 1);
  CHECK(by_script(answering("allows_borderline", "false"), {feast}).state.hand.pot == 0);
  CHECK(by_script(answering("ruling_stands", "false"), {feast, feast}).state.counts.rulings == 2);
  CHECK(by_script(answering("tie_break", "seat"), {}).ending.winners(2) == Seats(b));

  CHECK(by_script(answering("free_refills", "seat - 1"), {refill}).state.hand.refills == ByTeam<int>{{0, 0}});
  CHECK(by_script(answering("refills_shared", "false"), {refill}).state.hand.refills == ByTeam<int>{{3, 2}});
  CHECK(by_script(answering("spends_refill", "true"), {failed_refill}).state.hand.refills[b] == 2);
  CHECK_THROWS_WITH(by_script(answering("may_refill", "false"), {refill}), has_text("bars a FREE REFILL"));

  const std::string add_on = answering("may_add_on", "true");
  const std::deque<Thought> thoughts = {blank, blank, blank, title, blank, title};
  CHECK(by_script(add_on, thoughts).chips() == std::pair{1, 0});
  CHECK(by_script(add_on + answering("add_on_burns", "2"), thoughts).chips() == std::pair{2, 0});
}

TEST_CASE("Poker house: the moments come in order, with what was settled") {
  const Ruling hand = by_script(R"(
    memory("order")
    local function note(game, step) game.set("order", 10 * game.get("order") + step) end
    function after_deal(game) assert(not game.topic) note(game, 1) end
    function after_topic(game) assert(game.topic) note(game, 2) end
    function before_answer(game, seat) if seat == 2 then note(game, 3) end end
    function after_ruling(game, seat, allowed) assert(seat == 1 and allowed) note(game, 4) end
    function after_call(game, seat, right) assert(seat == 1 and right) note(game, 5) end
    function after_burn(game, seat, fault) if seat == 2 and fault == "bad_title" then note(game, 6) end end
    function after_answer(game, seat, answer) if answer.truth == "inexact" then note(game, 7) end end
    function before_add_on(game, seat) assert(seat == 1) note(game, 8) end
    function after_hand(game, winner) assert(winner == 1) note(game, 9) end
    function at_end(game) game.add_points(2, game.get("order") == 123456789 and 5 or -1) end)",
                                {{.memory = Memory::hazy, .kind = 1, .is_real = false, .is_called = true}},
                                {"rules.add_on=true", "rules.burns_to_lose=1"});
  CHECK(hand.chips() == std::pair{0, 5});
}

TEST_CASE("Poker house: verbs act at once, and go only as far as they can") {
  const auto after_topic = [](const std::string& deed) {
    return by_script("function after_topic(game) " + deed + " end", {});
  };
  CHECK(after_topic("game.add_chips(40)").chips() == std::pair{40, 0});
  CHECK(after_topic("game.add_chips(40)").state.counts.sudden_deaths == 1);
  CHECK(after_topic("game.add_chips(3) game.add_chips(-5) game.take_chips(2, 1)").chips() == std::pair{0, 0});
  CHECK(after_topic("game.burn(1, 2)").ending.length == 0);
  CHECK(after_topic("game.burn(1) game.burn(1, -2)").burns() == std::pair{1, 2});
  CHECK(after_topic("game.add_refills(1, 1) game.add_refills(2, -9)").state.hand.refills ==
        ByTeam<int>{{4, 0}});
  CHECK(after_topic("game.add_chips(3) game.end_hand(2) game.end_hand(1, 0)").chips() == std::pair{0, 3});
  CHECK_THROWS_WITH(by_script("function after_hand(game) game.burn(1) end", {}),
                    has_text("no hand is in play"));
  CHECK_FALSE(
      by_script("function before_answer(game) game.pass() end", {}, {"rules.max_answers=9"}).ending.finished);
}

TEST_CASE("Poker house: a question in the middle of a turn sees nothing of the pending title") {
  const auto seen = [](const Thought& thought) {
    const Ruling hand({}, {});
    State state(hand.rules, Seating::in_order(2));
    TextSink sink;
    auto spy = [&]<class Event>(const Event&, const State& now) {
      if constexpr (std::is_same_v<Event, SaidTitle>) {
        for (const auto& field : house::shared_fields<Hooks>()) field.write(Hooks::view(now, a), sink);
        for (const auto& field : Hooks::fields()) field.write(now, sink);
      }
    };
    Script script({thought});
    Play(state, script, script, spy).to_the_end();
    return sink.line();
  };
  CHECK_FALSE(seen(title).empty());
  CHECK(seen(title) == seen(bluff));
  CHECK(seen(title) == seen({.seconds = 20, .memory = Memory::hazy, .is_real = false}));
}

TEST_CASE("Poker house: a script that restates settings plays their games, and one that idles changes none") {
  const OwnRule restated(answering("burns_to_lose", "3") + answering("max_pot", "12") +
                         answering("free_refills", "1") + answering("answer_seconds", "20") +
                         answering("sudden_death_seconds", "7") + answering("may_add_on", "false"));
  check_same_games({"rules.burns_to_lose=3", "rules.max_pot=12", "rules.free_refills=1",
                    "rules.answer_seconds=20", "rules.sudden_death_seconds=7", "rules.add_on=false"},
                   {restated.setting}, "shark,skeptic");
  const OwnRule idle("function after_answer(game) end");
  check_same_games({}, {idle.setting}, "shark,random");
}

TEST_CASE("Poker house: every strategy keeps to a rule that bars refills and bluffs") {
  const OwnRule rule(answering("may_refill", "game.pot % 2 == 0") + answering("may_bluff", "seat == 1"));
  for (const std::string strategy : {"random", "bluffer", "shark"})
    CHECK(
        test::variant_of("poker", {rule.setting, "players.all.strategy=" + strategy}).setup->verify({0, 4}) >
        0);
}

}  // namespace popsim::poker
