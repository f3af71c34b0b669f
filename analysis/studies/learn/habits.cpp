#include "analysis/studies/learn/habits.h"

#include <mutex>

#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Plays a game with an agent in one player's place, and gives that player's win shares.
using PlayWith = std::function<int(Agent&, std::uint64_t game)>;

/// Several threads visit parts of the games at once.
void for_each_part(Environments& table, GameRange games, Runner& runner,
                   const std::function<void(GameRange, const PlayWith&)>& visit) {
  const auto play_part = [&](int thread, std::uint64_t, GameRange part, WorkDone& work) {
    visit(part, [&](Agent& agent, std::uint64_t game) {
      const SetOf<Player> lone = table.lone_player(game);
      const Episode episode =
          table.play(thread, Chance(table.variant().run_settings().seed, game), agent, lone);
      ++work.games;
      work.steps += episode.length;
      return episode.win_shares[lone.front()];
    });
  };
  play_in_parts(runner, games, runner.options().threads + games.size() / 16, play_part);
}

bool includes(const auto& deeds, std::string_view deed) {
  return std::ranges::find(deeds, deed) != deeds.end();
}

/// Whether a departure in the habit's situation is of this habit.
bool fits(const Habit& habit, const auto& deeds, const auto& usual_deeds) {
  return habit.deed.empty() || (includes(deeds, habit.deed) && !includes(usual_deeds, habit.deed));
}

/// Departs from the player's own strategy as a policy does, but only by the habits that it has.
class Adopter final : public Agent {
 public:
  Adopter(const SharedPolicy& policy, std::span<const Habit> habits)
      : has_met(habits.size()), learned_(policy), habits_(habits) {
    for (const Habit& habit : habits) has.push_back(habit.line.has_value());
  }

  std::optional<int> choose(DecisionPoint& point, Random& random) override {
    const std::optional<int> usual = point.usual_move();
    const std::optional<int> move = learned_.choose(point, random);
    if (!move || !usual || move == usual) return usual;
    const std::optional<std::size_t> habit = habit_behind(point, *move, *usual);
    if (habit) has_met[*habit] = true;
    return habit && has[*habit] ? move : usual;
  }

  std::vector<bool> has;
  std::vector<bool> has_met;

 private:
  [[nodiscard]] std::optional<std::size_t> habit_behind(DecisionPoint& point, int move, int usual) const {
    const learn::Deeds deeds = point.deeds(move);
    const learn::Deeds usual_deeds = point.deeds(usual);
    for (std::size_t at = 0; at < habits_.size(); ++at) {
      if (habits_[at].situation == point.situation() && fits(habits_[at], deeds, usual_deeds)) return at;
    }
    return std::nullopt;
  }

  learn::PolicyAgent learned_;
  std::span<const Habit> habits_;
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
class DivergenceCounter final : public Agent {
 public:
  explicit DivergenceCounter(const SharedPolicy& policy) : learned_(policy) {}

  std::optional<int> choose(DecisionPoint& point, Random& random) override {
    const std::optional<int> usual = point.usual_move();
    const std::optional<int> move = learned_.choose(point, random);
    if (!move || !usual) return move;
    const auto words_for = [&](int any) {
      const learn::Deeds deeds = point.deeds(any);
      return std::vector<std::string>(deeds.begin(), deeds.end());
    };
    ++by_situation[std::string(point.situation())][{words_for(*move), words_for(*usual), move != usual}];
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
    const auto is_its = [&](const Departure& each) { return fits(habit, each.deeds, each.usual_deeds); };
    const double times = count_of(departures, is_its);
    std::erase_if(departures, [&](const auto& each) { return is_its(each.first); });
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

/// The habits of one line of the sheet.
struct HabitGroup : HabitLine {
  std::vector<Habit*> habits;
  PairedGain sum;

  void add(Habit& habit) {
    habits.push_back(&habit);
    add_once(situations, habit.situation);
    if (!habit.deed.empty()) add_once(moves, habit.deed);
    sum.add(habit.gain);
    gain = sum.estimate();
    const double more = habit.frequency / habit.departures;
    decisions += more;
    departures += habit.frequency;
    uses += more * habit.share;
    usual_uses += more * habit.usual_share;
  }
};

}  // namespace

Estimate lone_win_rate(const SharedPolicy& policy, Environments& table, GameRange games, Runner& runner,
                       std::span<const Habit> habits) {
  std::atomic<std::int64_t> shares = 0;
  for_each_part(table, games, runner, [&](GameRange part, const PlayWith& play_with) {
    learn::PolicyAgent whole(policy);
    Adopter adopter(policy, habits);
    for (std::uint64_t game = part.first; game < part.end; ++game)
      shares += habits.empty() ? play_with(whole, game) : play_with(adopter, game);
  });
  return rate_interval(static_cast<double>(shares) / shares_per_win, static_cast<double>(games.size()));
}

std::vector<Habit> observe_habits(const SharedPolicy& policy, Environments& table, GameRange games,
                                  Runner& runner) {
  std::map<std::string, Divergences> all;
  std::mutex mutex;
  for_each_part(table, games, runner, [&](GameRange part, const PlayWith& play_with) {
    DivergenceCounter counter(policy);
    for (std::uint64_t game = part.first; game < part.end; ++game) play_with(counter, game);
    const std::scoped_lock lock(mutex);
    for (const auto& [situation, cases] : counter.by_situation) {
      for (const auto& [each, times] : cases) all[situation][each] += times;
    }
  });
  std::vector<Habit> habits;
  for (const auto& [situation, cases] : all)
    add_habits_in(habits, situation, cases, static_cast<double>(games.size()));
  return habits;
}

void weigh_habits(std::vector<Habit>& habits, const SharedPolicy& policy, Environments& table,
                  GameRange games, Runner& runner) {
  const RunSettings& run = table.variant().run_settings();
  std::vector<ByBatch> gains(habits.size());
  ByBatch counts{};
  std::mutex mutex;
  for_each_part(table, games, runner, [&](GameRange part, const PlayWith& play_with) {
    Adopter adopter(policy, habits);
    for (std::uint64_t game = part.first; game < part.end; ++game) {
      Random coins = run.luck_aside(game);
      for (auto&& has_it : adopter.has) has_it = coins.below(2) == 1;
      adopter.has_met.assign(habits.size(), false);
      const int first = play_with(adopter, game);
      adopter.has.flip();
      const int second_less_first = play_with(adopter, game) - first;

      // Each batch has every player in turn, so that the batches are alike.
      const std::size_t batch = game / run.player_count() % batch_count;
      const std::scoped_lock lock(mutex);
      ++counts[batch];
      for (std::size_t habit = 0; habit < habits.size(); ++habit) {
        // A habit that came up in neither game had no part in the difference.
        if (adopter.has_met[habit])
          gains[habit][batch] += adopter.has[habit] ? second_less_first : -second_less_first;
      }
    }
  });
  for (std::size_t at = 0; at < habits.size(); ++at) {
    habits[at].gain.add(1, gains[at], counts);
    habits[at].worth = habits[at].gain.estimate();
    habits[at].is_clear = habits[at].gain.estimate(bonferroni(static_cast<double>(habits.size()))).low > 0;
  }
}

std::vector<HabitLine> choose_lines(std::vector<Habit>& habits, double gain) {
  std::map<std::pair<std::string, bool>, HabitGroup> by_situation;
  for (Habit& habit : habits) {
    if (habit.is_clear) by_situation[{habit.situation, habit.deed.empty()}].add(habit);
  }
  std::vector<HabitGroup> groups;
  for (const auto& [situation, group] : by_situation) {
    if (group.gain.value < 0.05 * gain) continue;
    const auto same = std::ranges::find_if(groups, [&moves = group.moves](const HabitGroup& other) {
      return std::ranges::is_permutation(moves, other.moves);
    });
    HabitGroup& line = same == groups.end() ? groups.emplace_back() : *same;
    for (Habit* habit : group.habits) line.add(*habit);
  }
  keep_best(groups);
  for (std::size_t line = 0; line < groups.size(); ++line) {
    for (Habit* habit : groups[line].habits) habit->line = line;
  }
  return {groups.begin(), groups.end()};
}

}  // namespace popsim
