#include <array>

#include "bench/plain/plain.h"

namespace plain {
namespace {

constexpr int players = 4;
constexpr int flavors = 3;
constexpr std::size_t row_size = 4;

struct Card {
  int flavor;
  int kernels;
};

struct Player {
  std::vector<Card> row;
  std::vector<Card> pile;
  int burnt = 0;

  [[nodiscard]] int score() const { return static_cast<int>(pile.size()) - burnt; }
};

std::vector<Card> shuffled_deck(std::mt19937_64& rng) {
  constexpr std::array copies = {9, 8, 5, 2};
  std::vector<Card> deck;
  for (int flavor = 0; flavor < flavors; ++flavor) {
    for (int kernels = 1; kernels <= 4; ++kernels)
      deck.insert(deck.end(), copies[kernels - 1], {flavor, kernels});
  }
  std::ranges::shuffle(deck, rng);
  return deck;
}

void draw(Player& player, std::vector<Card>& deck) {
  if (deck.empty()) return;
  player.row.push_back(deck.back());
  deck.pop_back();
}

/// Tries every subset of the flavor's cards, and takes the one with the most cards, then the highest.
void collect_match(Player& player, int flavor, int total) {
  std::vector<std::size_t> held;
  for (std::size_t at = 0; at < player.row.size(); ++at) {
    if (player.row[at].flavor == flavor) held.push_back(at);
  }
  unsigned best = 0;
  int best_rank = 0;
  for (unsigned subset = 1; subset < 1U << held.size(); ++subset) {
    int sum = 0;
    int rank = 0;
    for (std::size_t bit = 0; bit < held.size(); ++bit) {
      if ((subset >> bit & 1U) == 0) continue;
      sum += player.row[held[bit]].kernels;
      rank += (1 << 20) + (1 << (4 * player.row[held[bit]].kernels));
    }
    if (sum == total && rank > best_rank) {
      best = subset;
      best_rank = rank;
    }
  }
  for (std::size_t bit = held.size(); bit-- > 0;) {
    if ((best >> bit & 1U) == 0) continue;
    player.pile.push_back(player.row[held[bit]]);
    player.row.erase(player.row.begin() + static_cast<long>(held[bit]));
  }
}

void count_up_the_corn(std::vector<Player>& table, std::mt19937_64& rng) {
  std::array<int, flavors> totals{};
  for (int die = 0; die < 7; ++die) ++totals[std::uniform_int_distribution<int>(0, 5)(rng) / 2];
  for (Player& player : table) {
    for (int flavor = 0; flavor < flavors; ++flavor) {
      if (totals[flavor] > 0) collect_match(player, flavor, totals[flavor]);
    }
  }
}

void race(std::vector<Player>& table, std::mt19937_64& rng) {
  std::vector<double> times(players);
  for (double& time : times) time = reaction_time(rng);
  const double fastest = *std::ranges::min_element(times);
  for (int seat = 0; seat < players; ++seat) {
    if (times[seat] > fastest + 40) continue;
    table[seat].pile.insert(table[seat].pile.end(), table[seat].row.begin(), table[seat].row.end());
    table[seat].row.clear();
  }
}

void steal(std::vector<Player>& table, int shaker, std::mt19937_64& rng) {
  Player* victim = nullptr;
  for (int step = 1; step < players; ++step) {
    Player& other = table[(shaker + step) % players];
    if (!other.pile.empty() && (victim == nullptr || other.score() > victim->score())) victim = &other;
  }
  if (victim == nullptr) return;
  const long at = std::uniform_int_distribution<long>(0, std::ssize(victim->pile) - 1)(rng);
  table[shaker].pile.push_back(victim->pile[at]);
  victim->pile.erase(victim->pile.begin() + at);
}

void refill(std::vector<Player>& table, int shaker, std::vector<Card>& deck) {
  for (int step = 0; step < players; ++step) {
    Player& player = table[(shaker + step) % players];
    while (player.row.size() < row_size && !deck.empty()) draw(player, deck);
  }
}

}  // namespace

void play_chef(std::mt19937_64& rng, Statistics& statistics) {
  const std::vector<int> player_at = random_seating(players, rng);
  std::vector<Card> deck = shuffled_deck(rng);
  std::vector<Player> table(players);
  refill(table, 0, deck);

  int burnt_left = 8;
  int shakes = 0;
  for (bool is_last_round = false; !is_last_round && burnt_left > 0; ++shakes) {
    is_last_round = deck.empty();
    const int shaker = shakes % players;
    const int action = std::uniform_int_distribution<int>(0, 5)(rng);
    if (action == 0) {
      race(table, rng);
    } else {
      if (action == 1) {
        ++table[shaker].burnt;
        --burnt_left;
      }
      if (action == 2) steal(table, shaker, rng);
      if (action == 3) draw(table[shaker], deck);
      count_up_the_corn(table, rng);
    }
    refill(table, shaker, deck);
  }

  std::vector<int> scores(players);
  for (int seat = 0; seat < players; ++seat) scores[seat] = table[seat].score();
  statistics.add(player_at, scores, shakes);
}

}  // namespace plain
