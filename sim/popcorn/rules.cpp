#include "sim/popcorn/rules.h"

#include <limits>
#include <map>

namespace popsim::popcorn {
namespace {

/// What a set of clues adds to a player's log-odds.
double help_from(Clues read, const Settings& settings, const Expertise& expertise) {
  double best = -std::numeric_limits<double>::infinity();
  for (const Clue clue : read) best = std::max(best, settings.ease(expertise, clue));
  return best + settings.carry * (read.size() - 1);
}

std::vector<KnowingOdds> tabulate(const Rules& rules, const Expertise& expertise) {
  // Odds multiply, so each movie and each set of clues takes one exponential.
  std::array<double, 1U << clue_count> against_clues{};
  for (unsigned read = 1; read < against_clues.size(); ++read)
    against_clues[read] = std::exp(-help_from(Clues(read), rules, expertise));

  std::vector<KnowingOdds> table(2 * rules.movies.size());
  for (int number = 0; const Movie& movie : rules.movies) {
    const double fresh = expertise.edge_over(movie);
    for (const bool is_repeat : {false, true}) {
      const double against = std::exp(-fresh - (is_repeat ? rules.repeat_bonus : 0));
      KnowingOdds& odds = table[std::ssize(rules.movies) + index(showing_of(number, is_repeat))];
      odds.limits[0] = best_memory;
      for (unsigned read = 1; read < against_clues.size(); ++read) {
        const double limit = best_memory - 0x1p32 / (1 + against * against_clues[read]);
        odds.limits[read] = static_cast<Memory>(std::max<double>(limit, worst_memory));
      }
    }
    ++number;
  }
  return table;
}

}  // namespace

Rules::Rules(const Settings& settings)
    : Settings(settings),
      movies(make_movies(settings)),
      hunch_odds(hunch_rate, hunch_accuracy),
      agrees_on_first(consensus) {
  std::map<std::pair<std::vector<Genre>, Decade>, std::int16_t> kinds;
  for (std::int16_t number = 0; const Movie& movie : movies)
    first_of_its_kind.push_back(kinds.try_emplace({movie.genres, movie.decade}, number++).first->second);

  const Teams teams = team_names.seated(Seating::in_order(player_count()));
  for (const Player player : First<Player>(player_count())) {
    for (const Player earlier : First<Player>(index(player))) {
      if (traits(earlier).expertise == traits(player).expertise) odds_[player] = odds_[earlier];
    }
    if (odds_[player] == nullptr)
      odds_[player] = &odds_tables_.emplace_back(tabulate(*this, traits(player).expertise))[movies.size()];

    team_of[player] = SetOf<Player>(teams.of(static_cast<Seat>(player)).bits());
    const Reaction& reaction = traits(player).reaction;
    pace[player].fill({static_cast<float>(reaction.mean_ms), static_cast<float>(reaction.sd_ms),
                       static_cast<float>(reaction.tail_ms), 0});
    pace[player][1].recall_ms = static_cast<float>(recall_ms);
    delay_ms[player] = static_cast<float>(reaction.delay_ms);
    anyone_waits |= reaction.delay_ms > 0;
  }
  const Seating seating = Seating::in_order(player_count());
  for (const Seat reader : seating.seats()) {
    for (const Seat seat : seating.seats()) {
      const Seat left = seating.left_of(seat);
      next_listener[reader][seat] = left == reader ? seating.left_of(left) : left;
    }
  }
}

Memory Rules::limit(Player player, Showing showing, Clues read, double hint) const {
  const Expertise& expertise = traits(player).expertise;
  const double log_odds = expertise.edge_over(movies[movie_of(showing)]) +
                          (is_repeat(showing) ? repeat_bonus : 0) +
                          (read.empty() ? -no_clue_difficulty : help_from(read, *this, expertise)) + hint;
  return static_cast<Memory>(std::max<double>(best_memory - 0x1p32 * logistic(log_odds), worst_memory));
}

double Rules::average_odds(Player player, Clues read) const {
  std::int64_t limits = 0;
  for (int movie = 0; movie < std::ssize(movies); ++movie)
    limits += odds(player, showing_of(movie, false))[read];
  return chance_above(static_cast<Memory>(limits / std::ssize(movies)));
}

}  // namespace popsim::popcorn
