#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("Poker: shark beats each other strategy") {
  const std::string rival = GENERATE("honest", "bluffer", "skeptic", "random");
  CHECK(measured(played("poker", {"games=2000", "players=shark," + rival}), "players.1.win_rate").low > 0.5);
}

TEST_CASE("Poker: calling everything loses") {
  const std::string rival = GENERATE("honest", "bluffer", "skeptic", "shark");
  const Trial trial = played("poker", {"games=2000", "players=skeptic," + rival, "players.1.trust_above=1",
                                       "players.1.call_known_rate=1"});
  CHECK(measured(trial, "players.1.win_rate").high < 0.5);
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
