// The model behaves as the rulebook says a table does, and as its exact odds say.

#include "bench/plain/plain.h"
#include "sim/base/errors.h"
#include "sim/films/list.h"
#include "strategies/poker/habitual.h"
#include "tests/sim/poker/setup.h"
#include "tests/support/bounds.h"

namespace popsim::poker {
namespace {

using namespace test;

Trial on_word(const std::string& word) {
  return played("poker", {"games=2000", "rules.cards.thing=0", "rules.words=" + word});
}

/// A sample's mean, and its standard error.
struct Mean {
  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  [[nodiscard]] double value() const { return sum / count; }
  [[nodiscard]] double error() const { return std::sqrt((squares / count - value() * value()) / count); }

  double count = 0;
  double sum = 0;
  double squares = 0;
};

void check_near(const Mean& mean, double exact) {
  REQUIRE(mean.count > 500);
  CHECK_THAT(mean.value(), near(exact, tolerated_errors * mean.error()));
}

void play_matches(const Rules& rules, int matches, Strategy& strategy, auto&& observer) {
  DecidersOf<Poker> players;
  players.of.items.fill(&strategy);
  for (int match = 0; match < matches; ++match)
    Poker::play(rules, Seating::in_order(2), Chance(1, match), players, observer);
}

template <class Event>
constexpr bool is(const auto& event) {
  return std::is_same_v<std::remove_cvref_t<decltype(event)>, Event>;
}

double fact(const Odds& odds, const std::string& quantity, const std::string& subject,
            const std::string& outcome) {
  const auto found = std::ranges::find_if(odds.facts, [&](const Odds::Fact& each) {
    return each.quantity == quantity && each.subject == subject && each.outcome == outcome;
  });
  REQUIRE(found != odds.facts.end());
  return found->value;
}

}  // namespace

TEST_CASE("Poker: the more common the word, the higher the scoring") {
  double larger = 31;
  for (const char* word : {"the", "man", "love", "war", "ghost", "menace"}) {
    const Estimate pot = measured(on_word(word), "pot");
    CAPTURE(word);
    CHECK(pot.high < larger);
    larger = pot.low;
  }
}

TEST_CASE("Poker: THE usually reaches sudden death, and MENACE ends within a few answers") {
  CHECK(measured(on_word("the"), "sudden_deaths").low > 0.5 * 6);
  CHECK(measured(on_word("menace"), "length").high < 5 * 6);
}

TEST_CASE("Poker: a lenient table makes THING hands longer") {
  const auto length = [](const std::string& leniency) {
    return measured(played("poker", {"games=4000", "rules.cards.word=0", "players.all.leniency=" + leniency}),
                    "length");
  };
  CHECK(at_least(length("0.8")) > at_most(length("0.1")));
}

TEST_CASE("Poker: a team that knows more wins more") {
  const std::string edge = GENERATE("skill=0.3", "team_size=4", "profile=film_buff");
  CHECK(at_least(measured(played("poker", {"games=10k", "players.2." + edge}), "players.2.win_rate")) > 0.5);
}

TEST_CASE("Poker: the simulator agrees with the exact odds") {
  const Rules rules(settings_of({"rules.hands=1", "rules.cards.word=0", "rules.categories=food",
                                 "players.2.skill=-0.5", "players.1.leniency=0.1", "model.hazy_rate=0"}));
  const Odds odds = Poker::odds(rules, {{"A", "B"}, {}});
  Mean in_time;
  Mean recognized;
  Mean borderline;
  Mean allowed;
  Habitual honest;
  play_matches(rules, 40'000, honest, [&](const auto& event, const State& state) {
    if (state.hand.answers != 1) return;
    if (is<SaidTitle>(event) || is<TimedOut>(event)) in_time.add(is<SaidTitle>(event));
    if (is<SaidTitle>(event)) recognized.add(state.turn.impression == Impression::familiar);
    if (is<SaidTitle>(event)) borderline.add(state.turn.kind != Kind::plain);
    if (is<Ruled>(event)) allowed.add(state.hand.refused.empty());
  });
  check_near(in_time, fact(odds, "first_title_in_time", "thing food", "B"));
  check_near(recognized, fact(odds, "first_title_recognized", "thing food", "B"));
  check_near(borderline,
             fact(odds, "titles", "thing food", "borderline") / fact(odds, "titles", "thing food", "all"));
  check_near(allowed, fact(odds, "borderline_answer", "A", "allows"));

  const OddsQuestion with_row{{"A", "B"}, {Value("1 plain").from(Origin::flag("--row 1"))}};
  CHECK_THROWS_WITH(Poker::odds(rules, with_row), has_text("--row 1: poker has no rows"));
}

TEST_CASE("Poker: a team alone names N(1 - exp(-t / tau)) titles in t seconds") {
  const Rules rules(settings_of({"rules.words=love"}));
  const double within_recall =
      fact(Poker::odds(rules, {{"A", "B"}, {}}), "titles_within_recall", "word love", "A");
  const double seconds = GENERATE(30.0, 120.0, 1e4);
  Random random = Chance(2, 0).random(Stream::decisions);
  Mean named;
  for (int trial = 0; trial < 5000; ++trial) {
    Recall recall = rules.opening(Card::word, {}).recall[Player{0}];
    double& reserve = recall.reserve[Seat{0}];
    while ((reserve = recall.reserve_at_next_title(Seat{0}, -std::log(random.uniform()))) >
           std::exp(-seconds / 120))
      --recall.titles;
    named.add(696 - recall.titles);
  }
  check_near(named, within_recall * (1 - std::exp(-seconds / 120)));
}

TEST_CASE("Poker: the bounds on the chance of a title agree with the chance itself") {
  const int titles = GENERATE(0, 1, 7, 300, 12'000);
  const Recall recall = {.neither = 0.9, .both = 0.04, .only = {{0.02, 0.04}}, .titles = titles};
  for (int floor = 0; floor <= 50; ++floor) {
    for (int odds = 0; odds < 50; ++odds) {
      CAPTURE(titles, floor, odds);
      REQUIRE(recall.is_likelier_before(Seat{0}, floor / 50.0, (odds + 0.5) / 50) ==
              (recall.chance_before(Seat{0}, floor / 50.0) > (odds + 0.5) / 50));
    }
  }
}

TEST_CASE("Poker: bands of fame give nearly what a sum over every title does") {
  const Rules rules(settings_of({"rules.words=love", "players.1.team_size=1", "model.overload=0"}));
  double known = 0;
  for (int rank = 1; rank <= 33'177; ++rank) known += 1 / (1 + std::pow(rank / 400.0, 1.5));
  const double exact = 696 * known / 33'177;
  CHECK_THAT(rules.opening(Card::word, {}).recall[Player{0}].titles_left(Seat{0}),
             near(exact, 0.005 * exact));
}

TEST_CASE("Poker: the plain baseline, which follows single titles, plays the same matches") {
  constexpr int games = 20'000;
  std::mt19937_64 rng(games);  // NOLINT(bugprone-random-generator-seed)
  plain::Statistics statistics(2);
  for (int count = 0; count < games; ++count) plain::play_poker(rng, statistics);
  const Trial trial = played("poker", {"games=" + std::to_string(games)});
  for (const auto& [metric, total] :
       std::map<std::string, double>{{"length", statistics.length_sum},
                                     {"players.1.score_mean", statistics.score_sums[0]},
                                     {"seats.1.win_rate", statistics.seat_wins[0]},
                                     {"tie_rate", statistics.ties}}) {
    const Estimate engine = measured(trial, metric);
    CAPTURE(metric);
    CHECK_THAT(total / games, near(engine.value, tolerated_errors * std::sqrt(2) * error_of(engine)));
  }
}

TEST_CASE("Poker: imagined titles are bad, and take as long, as real ones that sound the same") {
  // Against a rival that bluffs half the time, as a view assumes of one that has not been stuck yet.
  const Rules rules(
      settings_of({"rules.hands=1", "rules.cards.thing=0", "rules.words=house", "model.hazy_rate=0"}));
  Habitual coin({.bluff = Probability(0.5)});
  Random random = Chance(3, 0).random(Stream::decisions);
  Mean bad;
  Mean more_often_bad;
  Mean more_reserve;
  play_matches(rules, 30'000, coin, [&](const auto& event, const State& state) {
    const Seat team = state.turn.team;
    if (!is<SaidTitle>(event) || state.is_adding_on() || state.turn.impression != Impression::unknown) return;
    if (state.habits[team].bluffs + state.habits[team].time_outs > 0) return;
    const State imagined = View(state, {Decision::call, rival_of(team)}).imagine(random);
    bad.add(!is_good(state.turn.truth));
    more_often_bad.add(static_cast<int>(is_good(state.turn.truth)) -
                       static_cast<int>(is_good(imagined.turn.truth)));
    more_reserve.add(imagined.hand.recall.reserve[team] - state.hand.recall.reserve[team]);
  });
  CHECK(bad.value() > 0.2);
  check_near(more_often_bad, 0);
  check_near(more_reserve, 0);
}

TEST_CASE("Poker: a briefing offers only legal moves, in a few dozen situations") {
  struct Briefed final : DeciderOf<Poker> {
    Move decide(const View& view, Random& random) override {
      const Briefing<Move> briefing = Poker::brief(view);
      const MoveList<Move> moves = view.moves();
      for (const auto& option : briefing.options)
        illegal += static_cast<int>(std::ranges::count(moves, option.move) != 1);
      situations[briefing.decision].insert(briefing.situation);
      const bool accepts = view.decision() == Decision::call && random.below(8) != 0;
      return accepts ? Call{false} : random.pick(moves);
    }
    std::map<std::string, std::set<std::string>> situations;
    int illegal = 0;
  } briefed;
  const Rules rules(settings_of({}));
  DecidersOf<Poker> players;
  players.of.items.fill(&briefed);
  NoObserver no_one;
  for (int match = 0; match < 500; ++match)
    Poker::play(rules, Seating::in_order(2), Chance(1, match), players, no_one);

  CHECK(briefed.illegal == 0);
  CHECK(briefed.situations.size() == 4);
  for (const auto& [decision, situations] : briefed.situations)
    CHECK((situations.size() >= 3 && situations.size() <= 12));
}

}  // namespace popsim::poker
