#include "analysis/studies/learn/habits.h"

#include <cmath>

#include "sim/run/runner.h"

namespace popsim {
namespace {

/// One for each thread, each on cache lines of its own.
template <class T>
class ByThread {
 public:
  ByThread(const Runner& runner, const T& first) : slots_(runner.options().threads, Slot{first}) {}

  T& operator[](int thread) { return slots_[thread].item; }
  void for_each(const auto& visit) const {
    for (const Slot& slot : slots_) visit(slot.item);
  }

 private:
  struct alignas(64) Slot {
    T item;
  };
  std::vector<Slot> slots_;
};

/// Plays a game with an agent in one player's place, and gives that player's win shares.
using PlayWith = std::function<int(learn::Agent&)>;

/// Works in slices, so that progress shows.
void for_each_game(Arenas& table, GameRange games, Runner& runner,
                   const std::function<void(int thread, std::uint64_t game, const PlayWith&)>& visit) {
  const int parts = 8 * runner.options().threads;
  const std::uint64_t slice = std::max<std::uint64_t>(8ULL * parts, games.size() / 32);
  const auto play_part = [&](int thread, int, GameRange part, WorkDone& work) {
    for (std::uint64_t game = part.first; game < part.end; ++game) {
      visit(thread, game, [&](learn::Agent& agent) {
        const SetOf<Player> lone = table.lone_player(game);
        const learn::GameResult result =
            table.play(thread, Chance(table.variant().run_settings().seed, game), agent, lone);
        ++work.games;
        work.steps += result.length;
        return result.win_shares[lone.front()];
      });
    }
  };
  for (std::uint64_t first = games.first; first < games.end; first += slice)
    play_in_parts(runner, {first, std::min(first + slice, games.end)}, parts, play_part);
}

template <class AnyAgent>
Estimate win_rate_with(const AnyAgent& agent, Arenas& table, GameRange games, Runner& runner) {
  ByThread<std::pair<AnyAgent, std::int64_t>> tallies(runner, {agent, 0});
  for_each_game(table, games, runner, [&](int thread, std::uint64_t, const PlayWith& play_with) {
    tallies[thread].second += play_with(tallies[thread].first);
  });
  std::int64_t shares = 0;
  tallies.for_each([&](const auto& tally) { shares += tally.second; });
  return rate_interval(static_cast<double>(shares) / shares_per_win, static_cast<double>(games.size()));
}

bool includes(const auto& deeds, std::string_view deed) {
  return std::ranges::find(deeds, deed) != deeds.end();
}

/// Departs from the player's own strategy as a policy does, but only by the habits that it has.
class Adopter final : public learn::Agent {
 public:
  Adopter(const SharedPolicy& policy, std::span<const Habit> habits)
      : has_met(habits.size()), learned_(policy), habits_(habits) {
    for (const Habit& habit : habits) {
      by_situation_[habit.situation].push_back(has.size());
      has.push_back(habit.is_named);
    }
  }

  std::optional<int> choose(const learn::Turn& turn, Random& random) override {
    const std::optional<int> usual = turn.usual_move(random);
    const std::optional<int> move = learned_.choose(turn, random);
    if (!move || !usual || move == usual) return usual;
    const std::optional<std::size_t> habit = habit_behind(turn, *move, *usual);
    if (habit) has_met[*habit] = true;
    return habit && has[*habit] ? move : usual;
  }

  std::vector<bool> has;
  std::vector<bool> has_met;

 private:
  [[nodiscard]] std::optional<std::size_t> habit_behind(const learn::Turn& turn, int move, int usual) const {
    const auto candidates = by_situation_.find(turn.situation());
    if (candidates == by_situation_.end()) return std::nullopt;
    const learn::Deeds deeds = turn.deeds(move);
    const learn::Deeds usual_deeds = turn.deeds(usual);
    for (const std::size_t at : candidates->second) {
      const std::string& deed = habits_[at].deed;
      if (deed.empty() || (includes(deeds, deed) && !includes(usual_deeds, deed))) return at;
    }
    return std::nullopt;
  }

  learn::PolicyAgent learned_;
  std::span<const Habit> habits_;
  std::map<std::string_view, std::vector<std::size_t>> by_situation_;
};

/// What a learned player did at a decision, and what the player's own strategy would have.
struct Departure {
  std::vector<std::string> deeds;
  std::vector<std::string> usual_deeds;
  bool moves_differ = false;

  std::strong_ordering operator<=>(const Departure&) const = default;
};
using Divergences = std::map<Departure, std::int64_t>;

/// Follows a policy, and counts its divergences.
class DivergenceCounter final : public learn::Agent {
 public:
  explicit DivergenceCounter(const SharedPolicy& policy) : learned_(policy) {}

  std::optional<int> choose(const learn::Turn& turn, Random& random) override {
    const std::optional<int> usual = turn.usual_move(random);
    const std::optional<int> move = learned_.choose(turn, random);
    if (!move || !usual) return move;
    const auto words_for = [&](int any) {
      const learn::Deeds deeds = turn.deeds(any);
      return std::vector<std::string>(deeds.begin(), deeds.end());
    };
    ++by_situation[std::string(turn.situation())][{words_for(*move), words_for(*usual), move != usual}];
    return move;
  }

  std::map<std::string, Divergences> by_situation;

 private:
  learn::PolicyAgent learned_;
};

double count_of(const Divergences& cases, const auto& is_counted) {
  std::int64_t count = 0;
  for (const auto& [each, times] : cases) count += is_counted(each) ? times : 0;
  return static_cast<double>(count);
}

/// With the deed's shares among these cases.
Habit habit_of(const std::string& deed, const Divergences& cases) {
  const double all = count_of(cases, [](const Departure&) { return true; });
  return {.situation = {},
          .deed = deed,
          .share = count_of(cases, [&](const Departure& each) { return includes(each.deeds, deed); }) / all,
          .usual_share =
              count_of(cases, [&](const Departure& each) { return includes(each.usual_deeds, deed); }) / all};
}

/// The deed that the learned player does more often by the widest margin, or a rarer one that accounts for
/// most of that margin. Empty if no margin is worth telling.
std::string most_telling(const Divergences& cases) {
  std::map<std::string, Habit> habits;
  for (const auto& [each, times] : cases) {
    for (const std::string& deed : each.deeds) {
      if (!habits.contains(deed)) habits[deed] = habit_of(deed, cases);
    }
  }
  const auto margin = [](const Habit& habit) { return habit.share - habit.usual_share; };
  double widest = 0;
  for (const auto& [deed, habit] : habits) {
    if (margin(habit) >= std::clamp(habit.usual_share / 2, 0.01, 0.1))
      widest = std::max(widest, margin(habit));
  }
  const Habit* best = nullptr;
  for (const auto& [deed, habit] : habits) {
    if (widest > 0 && margin(habit) >= 0.8 * widest && (best == nullptr || habit.share < best->share))
      best = &habit;
  }
  return best == nullptr ? "" : best->deed;
}

/// Three deeds at most, each the most telling where neither player does an earlier one, and then the rest.
/// The first that fits a departure is the habit behind it.
void add_habits_in(std::vector<Habit>& habits, const std::string& situation, const Divergences& cases,
                   double games) {
  const double all = count_of(cases, [](const Departure&) { return true; });
  Divergences departures = cases;
  std::erase_if(departures, [](const auto& each) { return !each.first.moves_differ; });
  const auto add = [&](Habit habit) {
    const auto fits = [&](const Departure& each) {
      return habit.deed.empty() ||
             (includes(each.deeds, habit.deed) && !includes(each.usual_deeds, habit.deed));
    };
    const double times = count_of(departures, fits);
    std::erase_if(departures, [&](const auto& each) { return fits(each.first); });
    habit.situation = situation;
    habit.frequency = times / games;
    habit.departures = times / all;
    if (times > 0) habits.push_back(std::move(habit));
  };
  Divergences unexplained = cases;
  for (int told = 0; told < 3; ++told) {
    const std::string deed = most_telling(unexplained);
    if (deed.empty()) break;
    add(habit_of(deed, cases));
    std::erase_if(unexplained, [&](const auto& each) {
      return includes(each.first.deeds, deed) || includes(each.first.usual_deeds, deed);
    });
  }
  add({});
}

/// Of the win shares with a habit less those without it.
struct WorthSums {
  std::int64_t gains = 0;
  std::int64_t squares = 0;

  [[nodiscard]] Estimate estimate(double games, double confidence) const {
    const double mean = static_cast<double>(gains) / games;
    const double error = std::sqrt((static_cast<double>(squares) / games - mean * mean) / (games - 1));
    return at_least_as_wide_as_unseen(
        student_interval(mean / shares_per_win, error / shares_per_win, games - 1, confidence), games,
        confidence);
  }
};

}  // namespace

Estimate lone_win_rate(const SharedPolicy& policy, Arenas& table, GameRange games, Runner& runner) {
  return win_rate_with(learn::PolicyAgent(policy), table, games, runner);
}

Estimate lone_win_rate(const SharedPolicy& policy, std::span<const Habit> habits, Arenas& table,
                       GameRange games, Runner& runner) {
  return win_rate_with(Adopter(policy, habits), table, games, runner);
}

std::vector<Habit> observe_habits(const SharedPolicy& policy, Arenas& table, GameRange games,
                                  Runner& runner) {
  ByThread counters(runner, DivergenceCounter(policy));
  for_each_game(table, games, runner,
                [&](int thread, std::uint64_t, const PlayWith& play_with) { play_with(counters[thread]); });
  std::map<std::string, Divergences> all;
  counters.for_each([&](const DivergenceCounter& counter) {
    for (const auto& [situation, cases] : counter.by_situation) {
      for (const auto& [each, times] : cases) all[situation][each] += times;
    }
  });
  std::vector<Habit> habits;
  for (const auto& [situation, cases] : all)
    add_habits_in(habits, situation, cases, static_cast<double>(games.size()));
  return habits;
}

void weigh_habits(std::vector<Habit>& habits, const SharedPolicy& policy, Arenas& table, GameRange games,
                  Runner& runner) {
  ByThread adopters(runner, Adopter(policy, habits));
  ByThread sums(runner, std::vector<WorthSums>(habits.size()));
  for_each_game(table, games, runner, [&](int thread, std::uint64_t game, const PlayWith& play_with) {
    Adopter& adopter = adopters[thread];
    Random coins = Chance(~table.variant().run_settings().seed, game).random(Stream::decisions);
    for (auto&& has_it : adopter.has) has_it = coins.below(2) == 1;
    adopter.has_met.assign(habits.size(), false);
    const int first = play_with(adopter);
    adopter.has.flip();
    const std::int64_t second_less_first = play_with(adopter) - first;
    for (std::size_t habit = 0; habit < habits.size(); ++habit) {
      // A habit that came up in neither game had no part in the difference.
      if (!adopter.has_met[habit]) continue;
      sums[thread][habit].gains += adopter.has[habit] ? second_less_first : -second_less_first;
      sums[thread][habit].squares += second_less_first * second_less_first;
    }
  });

  for (std::size_t at = 0; at < habits.size(); ++at) {
    WorthSums total;
    sums.for_each([&](const std::vector<WorthSums>& own) {
      total.gains += own[at].gains;
      total.squares += own[at].squares;
    });
    const auto count = static_cast<double>(games.size());
    habits[at].worth = total.estimate(count, usual_confidence);
    habits[at].is_clear = total.estimate(count, each_of(static_cast<double>(habits.size()))).low > 0;
  }
}

}  // namespace popsim
