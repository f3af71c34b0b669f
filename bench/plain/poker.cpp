// Two honest teams. A hand draws the titles that either team can recall, and when each comes to
// whose mind. It doesn't walk the rest of the pool, which would make a broad WORD far slower.

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "bench/plain/plain.h"

namespace plain {
namespace {

constexpr int all_titles = 33'177;
constexpr double recall_seconds = 120;
constexpr double never = std::numeric_limits<double>::infinity();

/// Titles by kind: the plain ones, then each borderline kind.
using Topic = std::vector<double>;
const std::array<std::vector<Topic>, 2> topics = {{
    {{12'189}, {1718}, {696}, {590}, {548}, {403}, {342}, {282}, {220}, {173}, {99}, {18}},
    {{625, 56, 53}, {839, 204, 89}, {90, 35, 24, 83}, {1694, 148, 70, 50}, {501, 357, 97}, {245, 73, 72}},
}};

/// Averages over all titles.
struct Fame {
  double known = 0;  ///< By a team of three.
  double known_by_both = 0;
  double known_and_recognized = 0;
};

const Fame& fame() {
  static const Fame averages = [] {
    const auto by_a_team = [](double odds) { return 1 - std::pow(1 / (1 + odds), 3); };
    Fame sums;
    for (int rank = 1; rank <= all_titles; ++rank) {
      const double odds = std::pow(400.0 / rank, 1.5);
      const double known = by_a_team(odds);
      sums.known += known / all_titles;
      sums.known_by_both += known * known / all_titles;
      sums.known_and_recognized += known * by_a_team(odds * std::exp(2)) / all_titles;
    }
    return sums;
  }();
  return averages;
}

bool happens(double chance, std::mt19937_64& rng) { return std::bernoulli_distribution(chance)(rng); }

enum class Outcome : std::uint8_t { chip, burn };
enum class Ruling : std::uint8_t { none, allowed, refused };

class Hand {
 public:
  Hand(const Topic& topic, std::mt19937_64& rng)
      : rng_(rng), kinds_(topic.begin(), topic.end()), rulings_(topic.size()) {
    rulings_[0] = Ruling::allowed;
    const double size = std::reduce(topic.begin(), topic.end());
    const double reach = 1 / std::sqrt(1 + 0.005 * size);
    both_ = reach * reach * fame().known_by_both;
    only_ = reach * fame().known - both_;
    only_but_recognized_ = reach * fame().known_and_recognized - both_;
    unrecalled_ = static_cast<int>(size);

    titles_.resize(std::binomial_distribution(unrecalled_, both_ + 2 * only_)(rng));
    std::exponential_distribution recall_time(1 / recall_seconds);
    for (Title& title : titles_) {
      const double who = std::uniform_real_distribution(0.0, both_ + 2 * only_)(rng);
      if (who >= only_) title.comes_at[0] = recall_time(rng);
      if (who < only_ + both_) title.comes_at[1] = recall_time(rng);
    }
  }

  Outcome answer(int team, double seconds) {
    const double time_up = thought_[team] + seconds;
    while (true) {
      const auto next =
          std::ranges::min_element(titles_, {}, [&](const Title& title) { return title.comes_at[team]; });
      if (next == titles_.end() || next->comes_at[team] > time_up) {
        thought_[team] = time_up;
        return Outcome::burn;
      }
      const Title title = *next;
      *next = titles_.back();
      titles_.pop_back();
      --unrecalled_;
      thought_[team] = title.comes_at[team];

      Ruling& ruling = rulings_[kinds_(rng_)];
      if (ruling == Ruling::refused) continue;
      bool plays_refill = false;
      if (happens(0.15, rng_)) {
        const double by_refill = refills_ > 0 ? chance_recognized(team) : 0;
        const double fits = ruling == Ruling::allowed ? 1 : allows;
        if (chance_of_a_title(team, time_up) > fits * std::max(0.5, by_refill)) continue;
        plays_refill = by_refill > 0.5;
        if (!plays_refill && is_checked && happens(0.5, rng_)) return Outcome::burn;
      } else if (is_checked && pot > 0 && happens(0.01, rng_)) {
        return Outcome::burn;
      }
      return hear(team, title, ruling, plays_refill);
    }
  }

  int pot = 0;
  bool is_checked = false;

 private:
  static constexpr double allows = 1 - 0.7 * 0.7 * 0.7;

  struct Title {
    std::array<double, 2> comes_at = {never, never};  ///< In each team's own time of thinking.
  };

  Outcome hear(int team, const Title& title, Ruling& ruling, bool plays_refill) {
    if (ruling == Ruling::none) ruling = happens(allows, rng_) ? Ruling::allowed : Ruling::refused;
    if (ruling == Ruling::refused) return Outcome::burn;
    if (!plays_refill) return Outcome::chip;
    if (title.comes_at[1 - team] == never && !happens(only_but_recognized_ / only_, rng_))
      return Outcome::burn;
    --refills_;
    return Outcome::chip;
  }

  [[nodiscard]] double still_to_come(int team) const { return std::exp(-thought_[team] / recall_seconds); }

  [[nodiscard]] double chance_recognized(int team) const {
    const double shared = both_ * still_to_come(1 - team);
    return (only_but_recognized_ + shared) / (only_ + shared);
  }

  /// As the team reckons it, from the time that both have thought.
  [[nodiscard]] double chance_of_a_title(int team, double time_up) const {
    const double rival = still_to_come(1 - team);
    const auto unrecalled = [&](double own) {
      return 1 - both_ - 2 * only_ + only_ * (own + rival) + both_ * own * rival;
    };
    return 1 - std::pow(unrecalled(std::exp(-time_up / recall_seconds)) / unrecalled(still_to_come(team)),
                        unrecalled_);
  }

  std::mt19937_64& rng_;
  std::discrete_distribution<int> kinds_;
  std::vector<Ruling> rulings_;
  std::vector<Title> titles_;
  std::array<double, 2> thought_{};
  double both_ = 0;
  double only_ = 0;
  double only_but_recognized_ = 0;
  int unrecalled_ = 0;
  int refills_ = 3;
};

/// Returns the number of answers.
int play_hand(const Topic& topic, int team, std::vector<int>& chips, std::mt19937_64& rng) {
  Hand hand(topic, rng);
  std::array<int, 2> burns{};
  int answers = 0;
  for (; burns[0] < 2 && burns[1] < 2; team = 1 - team, ++answers) {
    if (hand.answer(team, hand.pot == 30 ? 10 : 30) == Outcome::burn) {
      ++burns[team];
    } else {
      hand.pot = std::min(hand.pot + 1, 30);
    }
  }
  const int winner = burns[0] == 2 ? 1 : 0;
  hand.is_checked = true;
  for (; burns[winner] == 0 && hand.pot < 30; ++answers)
    ++(hand.answer(winner, 30) == Outcome::burn ? burns[winner] : hand.pot);
  chips[winner] += hand.pot;
  return answers;
}

}  // namespace

void play_poker(std::mt19937_64& rng, Statistics& statistics) {
  const std::vector<int> player_at = random_seating(2, rng);
  std::vector<int> cards = {0, 0, 0, 0, 1, 1, 1, 1};
  std::ranges::shuffle(cards, rng);
  std::array<std::vector<const Topic*>, 2> unnamed;
  for (const int card : {0, 1}) {
    for (const Topic& topic : topics[card]) unnamed[card].push_back(&topic);
    std::ranges::shuffle(unnamed[card], rng);
  }

  std::vector<int> chips(2);
  int answers = 0;
  for (int hand = 0; hand < 6; ++hand) {
    const int dealer = hand % 2;
    const int first = chips[dealer] < chips[1 - dealer] ? dealer : 1 - dealer;
    answers += play_hand(*unnamed[cards[hand]].back(), first, chips, rng);
    unnamed[cards[hand]].pop_back();
  }
  statistics.add(player_at, chips, answers);
}

}  // namespace plain
