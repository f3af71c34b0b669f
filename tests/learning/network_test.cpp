#include "sim/policy/network.h"

#include "sim/policy/exponential.h"
#include "sim/policy/policy_file.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

struct Toy {
  learn::Layout layout;
  learn::Feature<3, 2> weather{layout, "weather"};
  learn::Feature<4> move{layout, "move"};
};
constexpr Toy toy;

learn::Network random_network() {
  learn::Network network(toy.layout);
  Random random = Chance(5, 0).random(Stream::decisions);
  for (learn::Row& row : std::span(network.rows).subspan(learn::Layout::house_rows)) {
    for (float& weight : row.of)
      weight = static_cast<float>(random.below(2001) - 1000) / learn::Policy::weight_parts;
  }
  return network;
}

learn::Observation three_moves() {
  learn::Observation observation;
  observation.add(toy.weather(1, true), toy.weather(2, false));
  for (const int move : {0, 1, 3}) {
    observation.begin_move();
    observation.add(toy.move(move));
  }
  return observation;
}

/// Holds a gradient against central differences.
void check_gradient(learn::Network network, const learn::Gradient& gradient, const auto& objective) {
  constexpr float step =
      4e-4F;  // Sums are whole thousandths, so it crosses a unit's kink only from exactly 0.
  double largest = 0;
  for (std::size_t row = learn::Layout::house_rows; row < network.rows.size(); ++row) {
    for (int unit = 0; unit < learn::hidden_units; ++unit) {
      float& weight = network.rows[row].of[unit];
      const float was = std::exchange(weight, weight + step);
      const double above = objective(network);
      weight = was - step;
      const double slope = (above - objective(network)) / (2 * step);
      weight = was;
      REQUIRE_THAT(gradient.rows[row].of[unit], near(slope, 0.01));
      largest = std::max(largest, std::abs(slope));
    }
  }
  CHECK(largest > 0.1);
}

}  // namespace

TEST_CASE("A feature's levels have a row each, and one out of range counts as the nearest") {
  CHECK(index(toy.weather(0, 0)) == learn::Layout::house_rows);
  CHECK(index(toy.weather(2, 1)) + 1 == index(toy.move(0)));
  CHECK(toy.weather(-4, 9) == toy.weather(0, 1));
  CHECK(index(toy.move(99)) + 1 == toy.layout.rows());
  CHECK(learn::level_of(0.6, -1, 0.5) == 3);
  CHECK(learn::level_of(undefined, -1, 0.5) == 0);
}

TEST_CASE("A network's gradients are those of its scores") {
  const learn::Network network = random_network();
  const learn::Observation observation = three_moves();
  learn::Gradient gradient(network.rows.size());
  SECTION("of moves") {
    const std::array slopes = {0.5F, 0.0F, -1.0F};
    network.add_move_gradients(observation, slopes, gradient);
    check_gradient(network, gradient, [&](const learn::Network& other) {
      std::array<float, 3> scores{};
      other.score_moves(observation, scores);
      return static_cast<double>(slopes[0] * scores[0] + slopes[2] * scores[2]);
    });
  }
  SECTION("of a chance, by its log-likelihood") {
    learn::Gradient unused(network.rows.size());
    const float target = network.fit_chance(observation, 0, unused) < 0.5 ? 1 : 0;
    network.fit_chance(observation, target, gradient);
    check_gradient(network, gradient, [&](const learn::Network& other) {
      const double chance = other.fit_chance(observation, 0, unused);
      return std::log(target == 1 ? chance : 1 - chance);
    });
  }
}

TEST_CASE("The learner's exponential is right to a few parts in ten million") {
  for (int step = -8000; step <= 8000; ++step) {
    const float x = static_cast<float>(step) / 93;
    REQUIRE_THAT(learn::exponential(x) / std::exp(double{x}), near(1, 4e-7));
  }
  CHECK(learn::exponential(0) == 1);
  CHECK(learn::exponential(-1e30F) < 1e-37F);
  CHECK(std::isfinite(learn::exponential(1e30F)));
}

TEST_CASE("Learning gives the same bits on every processor") {
  learn::Network network = random_network();
  learn::Adam adam(network);
  std::vector gradients(1, learn::Gradient(network.rows.size()));
  const learn::Observation observation = three_moves();
  for (int step = 0; step < 200; ++step) {
    std::array<float, 3> chances{};
    network.score_moves(observation, chances);
    learn::softmax(chances, chances, 1e-4F);
    network.add_move_gradients(
        observation, std::array{0.5F - chances[0], 0.3F - chances[1], 0.2F - chances[2]}, gradients[0]);
    network.fit_chance(observation, 0.3F, gradients[0]);
    adam.step(network, gradients, 0.007F);
  }
  std::uint32_t digest = 0;
  for (const learn::Row& row : network.rows) {
    for (const float weight : row.of) digest = 31 * digest + std::bit_cast<std::uint32_t>(weight);
  }
  // Builds with no vectors, with SSE2 and with AVX2 all give this.
  CHECK(digest == 0x2C5C722BU);
}

TEST_CASE("Moves are drawn by the softmax of their scores, but for the very rare") {
  const std::array scores = {std::log(3.0F), -5.0F, 0.0F};
  std::array<float, 3> chances{};
  learn::softmax(scores, chances, 0.1F);
  constexpr int draws = 10'000;
  std::array<int, 3> counts{};
  Random random = Chance(1, 0).random(Stream::decisions);
  for (int draw = 0; draw < draws; ++draw) ++counts.at(learn::sample(chances, random));
  CHECK(counts[1] == 0);
  CHECK_THAT(counts[0], near(0.75 * draws, tolerated_errors * std::sqrt(0.75 * 0.25 * draws)));
}

TEST_CASE("A policy comes back the same from its text, in a release with more features too") {
  const learn::Policy policy{"toy",          &toy.layout,     true, 12, {{{"players", "2"}}},
                             {"a \"rule\""}, random_network()};
  const std::string text = learn::policy_text(policy);
  const learn::Policy again = learn::parse_policy(text, "here", "toy", toy.layout);
  CHECK((again.network.rows == policy.network.rows));
  CHECK(learn::policy_text(again) == text);

  learn::Layout later;
  const learn::Feature<4> move(later, "move");
  const learn::Feature<7> novelty(later, "novelty");
  CHECK_THROWS_WITH(learn::parse_policy(text, "here", "toy", later),
                    has_text("here: this popsim has no feature \"weather\""));
  later.add("weather", 6);
  const learn::Network moved = learn::parse_policy(text, "here", "toy", later).network;
  CHECK((moved.rows[index(move(2))] == policy.network.rows[index(toy.move(2))]));
  CHECK((moved.rows[index(novelty(2))] == learn::Row{}));
}

}  // namespace popsim::test
