// The generator and the samplers that serve a batch of games.

#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "sim/chance/borrowed.h"
#include "sim/chance/byte_lottery.h"
#include "sim/lanes/instruction_sets.h"
#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("ARS gives the known answers published with Random123, which are for ten rounds") {
  CHECK(ars({0, 0}, {0, 0}, 10) == ArsBlock{0x506401ef8d73ee19, 0x0cbe9c0d13c2dbe4});
  CHECK(ars({0x85a308d3243f6a88, 0x0370734413198a2e}, {0x299f31d0a4093822, 0xec4e6c89082efa98}, 10) ==
        ArsBlock{0x8357ad74a516e7d6, 0x8763fff35b59b3ec});
  CHECK(ars({~0ULL, ~0ULL}, {~0ULL, 0}, 10) == ArsBlock{0x9f635551bb3743b1, 0xa19478a9ecbc87fc});
}

TEST_CASE("A batch's draws are those of ARS in plain C++, on every instruction set") {
  constexpr std::uint64_t seed = 0xF234'5678'9ABC'DEF0;
  constexpr std::uint64_t first_game = 999'999'999'936;
  const int count = GENERATE(1, 5, 6);
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(name_of(set));
    const InstructionSetTrial trial(set);
    std::vector<Draw> draws(count);
    BatchChance(seed, first_game + batch_games_in_use() - 1).fill(draws, {Stream{9}, 1'000'000, 3, 2});
    for (std::uint64_t plane = 0; plane < 2 * draws.size(); ++plane) {
      for (std::uint64_t section = 0; std::cmp_less(16 * section, batch_games_in_use()); ++section) {
        ArsBlock made;
        std::memcpy(made.data(), &draws[plane / 2][plane % 2][16 * section], sizeof made);
        CHECK(made ==
              ars({9ULL << 56U | (first_game / 16 + section), 1'000'000ULL << 32U | 2U << 16U | (6 + plane)},
                  {seed, 0}));
      }
    }
  }
}

TEST_CASE("Any list of counters gives the words of ARS in plain C++, on every instruction set") {
  std::vector<Words> counters(11);
  for (std::uint32_t at = 0; at < counters.size(); ++at) counters[at] = {at, 7, ~at, 9};
  constexpr ArsBlock key = {0xF234'5678'9ABC'DEF0, 5};
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(name_of(set));
    const InstructionSetTrial trial(set);
    std::vector<Words> made = counters;
    ars_in_place(made, key);
    for (std::size_t at = 0; at < made.size(); ++at)
      CHECK(std::bit_cast<ArsBlock>(made[at]) == ars(std::bit_cast<ArsBlock>(counters[at]), key));

    for (const std::uint32_t parts : {2, 4, 6, 8}) {
      made.resize(counters.size() * parts);
      ars_parts(counters, static_cast<int>(parts), made.data(), key);
      for (std::uint32_t at = 0; at < made.size(); ++at) {
        Words counter = counters[at / parts];
        counter[3] += at % parts;
        CHECK(std::bit_cast<ArsBlock>(made[at]) == ars(std::bit_cast<ArsBlock>(counter), key));
      }
    }
  }
}

TEST_CASE("A page of a byte lottery gives each outcome its share of the words") {
  const std::vector<double> chances = {0.5, 0, 1e-7, 0.2, 0.3 - 1e-7};
  const ByteLottery lottery(chances);
  const ByteLottery::Page& page = lottery.pages().front();
  std::array<double, 16> shares{};
  for (int column = 0; column < 16; ++column) {
    const auto byte = [&](int at) { return page.threshold[at][column] ^ 0x80; };
    REQUIRE(byte(1) % 16 == column);
    const double kept = (byte(0) << 20 | byte(1) / 16 << 16 | byte(2) << 8 | byte(3)) * 0x1p-32;
    shares[column] += kept;
    shares[page.alias[column]] += 1.0 / 16 - kept;
  }
  for (std::size_t outcome = 0; outcome < chances.size(); ++outcome)
    CHECK_THAT(shares[outcome], near(chances[outcome], 0x1p-32));
  CHECK(std::accumulate(shares.begin() + 5, shares.end(), shares[1]) == 0);
}

TEST_CASE("A byte lottery draws each outcome as often as it should, on any page") {
  std::vector<double> chances(GENERATE(1, 16, 17, 31, 32, 256));
  for (std::size_t outcome = 0; outcome < chances.size(); ++outcome)
    chances[outcome] = static_cast<double>((outcome + 1) % 4);
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  const ByteLottery lottery(chances);
  constexpr int steps = 2000;
  const BatchChance chance(1, 0);
  std::vector<int> counts(chances.size());
  for (int step = 0; step < steps; ++step) {
    const Address address{Stream{2}, step};
    const Draw draw = chance.draw(address);
    for (int lane = 0; lane < narrow_batch; ++lane) ++counts.at(lottery.draw(chance, draw, address, lane));
  }
  for (std::size_t outcome = 0; outcome < chances.size(); ++outcome) {
    const double expected = steps * narrow_batch * chances[outcome] / total;
    CHECK_THAT(counts[outcome], near(expected, tolerated_errors * std::sqrt(expected)));
  }
}

TEST_CASE("A number below a count is that of the whole word, though its low half is seldom made") {
  const BatchChance chance(1, 0);
  int carries = 0;
  int wrong = 0;
  for (int step = 0; step < 1000; ++step) {
    const Address address{Stream{2}, step};
    const Draw high = chance.draw(address);
    const Draw low = chance.draw(address.plus_layers(1));
    for (int lane = 0; lane < narrow_batch; ++lane) {
      const int expected = scale_below(high.of_lane(lane) << 16U | low.of_lane(lane), 255);
      wrong += static_cast<int>(chance.below(high, address, lane, 255) != expected);
      carries += expected - scale_below(high.of_lane(lane) << 16U, 255);
    }
  }
  CHECK(wrong == 0);
  CHECK(carries > 0);
}

TEST_CASE("What one game has borrowed goes to the next, and not to a game within it") {
  struct Note {
    int value = 0;
  };
  for (int game = 0; game < 3; ++game) {
    const Borrowed<Note> outer;
    CHECK(outer->value++ == game);
    for (int rollout = 0; rollout < 2; ++rollout) CHECK(Borrowed<Note>()->value++ == 2 * game + rollout);
  }
}

}  // namespace popsim::test
