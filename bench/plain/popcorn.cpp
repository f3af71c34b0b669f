#include <boost/math/distributions/normal.hpp>

#include <array>
#include <deque>

#include "bench/plain/plain.h"

namespace plain {
namespace {

constexpr int players = 4;
constexpr int cards = 125;
constexpr std::array clue_difficulty = {0.3, 0.0, -0.8, 0.8};

struct Player {
  std::vector<int> face_up;
  int rounds_won = 0;
  double luck = 0;
  bool knows = false;
  bool has_guessed = false;

  [[nodiscard]] bool may_guess(int clue) const {
    return !has_guessed && std::ranges::find(face_up, clue) != face_up.end();
  }
};

struct Shout {
  double time;
  int seat;
  bool is_right;
};

constexpr int no_one = -1;
constexpr int disputed = -2;

const std::vector<double>& difficulties() {
  static const std::vector<double> all = [] {
    std::vector<double> values(std::size_t{2} * cards);
    for (int movie = 0; movie < 2 * cards; ++movie)
      values[movie] = quantile(boost::math::normal(1, 1.2), (movie + 0.5) / (2 * cards));
    return values;
  }();
  return all;
}

bool happens(double chance, std::mt19937_64& rng) { return std::bernoulli_distribution(chance)(rng); }

void deal(std::vector<Player>& table, std::mt19937_64& rng) {
  std::vector<int> tiles(32);
  for (int tile = 0; tile < 32; ++tile) tiles[tile] = tile % 4;
  std::ranges::shuffle(tiles, rng);
  for (Player& player : table) {
    player.face_up.assign(tiles.end() - 2 - player.rounds_won, tiles.end());
    tiles.resize(tiles.size() - player.face_up.size());
  }
}

int pick_clue(const Player& chooser, const std::vector<int>& unread, std::mt19937_64& rng) {
  std::vector<int> options;
  for (const int clue : unread) {
    if (chooser.may_guess(clue)) options.push_back(clue);
  }
  if (options.empty()) options = unread;
  return options[std::uniform_int_distribution<std::size_t>(0, options.size() - 1)(rng)];
}

std::vector<Shout> shouts_at(std::vector<Player>& table, int reader, int clue, double ease,
                             std::mt19937_64& rng) {
  std::vector<Shout> shouts;
  for (int seat = 0; seat < players; ++seat) {
    if (seat == reader) continue;
    Player& player = table[seat];
    const bool knew = player.knows;
    player.knows = player.luck + ease > 0;
    if (!player.may_guess(clue) || !(player.knows || (happens(0.15, rng) && happens(0.5, rng)))) continue;
    const double recall = knew ? 0 : std::exponential_distribution<double>(1.0 / 1500)(rng);
    shouts.push_back({reaction_time(rng) + recall, seat, player.knows || happens(0.2, rng)});
  }
  std::ranges::sort(shouts, {}, &Shout::time);
  return shouts;
}

/// Returns the seat that is first with the right title, no_one or disputed.
int hear(std::vector<Player>& table, const std::vector<Shout>& shouts, std::mt19937_64& rng) {
  for (auto shout = shouts.begin(); shout != shouts.end(); ++shout) {
    table[shout->seat].has_guessed = true;
    if (!shout->is_right) continue;
    const bool is_tied = std::any_of(shout + 1, shouts.end(), [&](const Shout& later) {
      return later.is_right && later.time - shout->time <= 40;
    });
    return is_tied && !happens(0.5, rng) ? disputed : shout->seat;
  }
  return no_one;
}

int play_card(std::vector<Player>& table, int reader, double difficulty, std::mt19937_64& rng) {
  for (int seat = 0; seat < players; ++seat) {
    if (seat == reader) continue;
    const double uniform = std::uniform_real_distribution<double>(0, 1)(rng);
    table[seat].luck = std::log(uniform / (1 - uniform));
    table[seat].knows = table[seat].has_guessed = false;
  }
  std::vector<int> unread = {0, 1, 2, 3};
  double best_clue = -1e9;
  int chooser = reader;
  for (int read = 0; read < 4; ++read) {
    chooser = (chooser + 1) % players;
    if (chooser == reader) chooser = (chooser + 1) % players;
    const int clue = pick_clue(table[chooser], unread, rng);
    std::erase(unread, clue);
    best_clue = std::max(best_clue, -clue_difficulty[clue]);
    const int guesser =
        hear(table, shouts_at(table, reader, clue, best_clue + 0.5 * read - difficulty, rng), rng);
    if (guesser >= 0) table[guesser].face_up.erase(std::ranges::find(table[guesser].face_up, clue));
    if (guesser != no_one) return guesser;
  }
  return no_one;
}

}  // namespace

void play_popcorn(std::mt19937_64& rng, Statistics& statistics) {
  const std::vector<int> player_at = random_seating(players, rng);
  std::deque<int> box;
  for (int card = 0; card < cards; ++card)
    box.push_back(2 * card + std::uniform_int_distribution<int>(0, 1)(rng));
  std::ranges::shuffle(box, rng);
  std::vector<bool> came_up(difficulties().size());
  std::vector<Player> table(players);
  deal(table, rng);

  int length = 0;
  for (int reader = 0;;) {
    const int movie = box.front();
    box.pop_front();
    box.push_back(movie ^ 1);
    const int guesser = play_card(table, reader, difficulties()[movie] - (came_up[movie] ? 3 : 0), rng);
    came_up[movie] = true;
    ++length;
    if (guesser != disputed) reader = (reader + 1) % players;
    if (guesser < 0 || !table[guesser].face_up.empty()) continue;
    if (++table[guesser].rounds_won == 3) break;
    deal(table, rng);
  }

  std::vector<int> scores(players);
  for (int seat = 0; seat < players; ++seat) scores[seat] = table[seat].rounds_won;
  statistics.add(player_at, scores, length);
}

}  // namespace plain
