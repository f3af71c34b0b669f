#include <cmath>

#include "tests/support/bounds.h"

namespace popsim::test {

TEST_CASE("Poker: shark beats each other strategy") {
  const std::string rival = GENERATE("honest", "bluffer", "skeptic", "random");
  CHECK(at_least(measured(played("poker", {"games=2000", "players=shark," + rival}), "players.1.win_rate")) >
        0.5);
}

TEST_CASE("Poker: a shark that bluffs or calls more or less often does no better against a shark") {
  const auto [change, metric, rises] = GENERATE(table<std::string, std::string, bool>({
      {"nerve=-0.3", "bluffs", false},
      {"nerve=1", "bluffs", true},
      {"suspicion=-1", "calls", false},
      {"suspicion=0.2", "calls", true},
  }));
  CAPTURE(change);
  const Trial trial = played("poker", {"games=20k", "players=shark,shark", "players.1." + change});
  CHECK(measured(trial, "players.1.win_rate").value < 0.5 + tolerated_errors * 0.5 / std::sqrt(20'000));

  const Estimate usual = measured(played("poker", {"games=4000", "players=shark,shark"}), metric);
  const Estimate changed = measured(trial, metric);
  CHECK((rises ? at_least(changed) > at_most(usual) : at_most(changed) < at_least(usual)));
}

TEST_CASE("Poker: each option of a habit moves what it is meant to") {
  const auto [less, more, metric] = GENERATE(table<std::string, std::string, std::string>({
      {"bluff_rate=0.2", "bluff_rate=0.8", "bluffs"},
      {"call_rate=0.2", "call_rate=1", "calls"},
      {"call_known_rate=0", "call_known_rate=0.1", "boomerangs"},
      {"trust_above=0.3", "trust_above=0.9", "calls"},
  }));
  CAPTURE(less, more);
  const auto with = [&metric = metric](const std::string& option) {
    return measured(played("poker", {"games=8000", "players=skeptic,honest", "players.1." + option}), metric);
  };
  CHECK(at_most(with(less)) < at_least(with(more)));
}

TEST_CASE("Poker: two sharks finish every match") {
  const std::string rule =
      GENERATE("rules.hands=6", "rules.burns_to_lose=1", "rules.burns_to_lose=5", "rules.max_pot=1",
               "model.lucky_bluff=0", "model.invent_seconds=30", "players.1.skill=-100",
               "players.all.skill=-100", "rules.answer_seconds=0", "model.hazy_rate=1");
  CAPTURE(rule);
  CHECK(measured(played("poker", {"games=1000", "players=shark,shark", rule}), "unfinished_rate").value == 0);
}

TEST_CASE("Poker: calling everything loses") {
  const std::string rival = GENERATE("honest", "bluffer", "skeptic", "shark");
  const Trial trial = played("poker", {"games=2000", "players=skeptic," + rival, "players.1.trust_above=1",
                                       "players.1.call_known_rate=1"});
  CHECK(at_most(measured(trial, "players.1.win_rate")) < 0.5);
}

TEST_CASE("Poker: honest teams never bluff or call, and skeptics never bluff") {
  const Trial honest = played("poker", {"games=1000"});
  CHECK(measured(honest, "bluffs").value == 0);
  CHECK(measured(honest, "calls").value == 0);
  const Trial skeptics = played("poker", {"games=1000", "players.all.strategy=skeptic"});
  CHECK(measured(skeptics, "bluffs").value == 0);
  CHECK(measured(skeptics, "calls").low > 0);
}

TEST_CASE("Poker: two teams of any one strategy finish their matches") {
  const std::string strategy = GENERATE("honest", "bluffer", "skeptic", "random", "shark");
  CHECK(measured(played("poker", {"games=2000", "players.all.strategy=" + strategy}), "unfinished_rate")
            .value == 0);
}

}  // namespace popsim::test
