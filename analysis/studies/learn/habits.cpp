#include "analysis/studies/learn/habits.h"

#include <mutex>

#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::size_t most_deeds_in_a_situation = 3;

/// The situation, and the move's label unless the usual move has the same.
MoveWords departure_at(const DecisionPoint& point, int move, int usual) {
  MoveWords words = point.words_for(move);
  if (words.label == point.words_for(usual).label) words.label.clear();
  return words;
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
    const MoveWords words = departure_at(point, *move, *usual);
    const auto habit = std::ranges::find_if(habits_, [&](const Habit& each) {
      return each.situation == words.gist && (each.deed.empty() || each.deed == words.label);
    });
    if (habit == habits_.end()) return usual;
    has_met[habit - habits_.begin()] = true;
    return has[habit - habits_.begin()] ? move : usual;
  }

  std::vector<bool> has;
  std::vector<bool> has_met;

 private:
  learn::PolicyAgent learned_;
  std::span<const Habit> habits_;
};

/// The decisions of one situation, by the labels of their moves. The counts are whole, and so add exactly.
struct MoveCounts {
  double decisions = 0;
  std::map<std::string, double> uses;
  std::map<std::string, double> usual_uses;
  std::map<std::string, double> departures;
};

/// Follows a policy, and counts its moves beside those of the player's own strategy.
class MoveCounter final : public Agent {
 public:
  MoveCounter(const SharedPolicy& policy, std::map<std::string, MoveCounts>& by_situation, std::mutex& mutex)
      : learned_(policy), by_situation_(by_situation), mutex_(mutex) {}

  std::optional<int> choose(DecisionPoint& point, Random& random) override {
    const std::optional<int> usual = point.usual_move();
    const std::optional<int> move = learned_.choose(point, random);
    if (!move || !usual) return move;
    const auto [situation, deed] = departure_at(point, *move, *usual);
    const std::scoped_lock lock(mutex_);
    MoveCounts& counts = by_situation_[situation];
    ++counts.decisions;
    ++counts.uses[point.words_for(*move).label];
    ++counts.usual_uses[point.words_for(*usual).label];
    if (move != usual) ++counts.departures[deed];
    return move;
  }

 private:
  learn::PolicyAgent learned_;
  std::map<std::string, MoveCounts>& by_situation_;
  std::mutex& mutex_;
};

/// The habits of one line of the sheet.
struct HabitGroup : CribLine {
  std::vector<Habit*> habits;
  PairedGain sum;

  void add(Habit& habit) {
    habits.push_back(&habit);
    add_once(situations, habit.situation);
    if (!habit.deed.empty()) add_once(moves, habit.deed);
    sum.add(habit.gain);
    gain = sum.estimate();
  }
};

int lone_shares(const Environments::Play& play, Agent& agent, SetOf<Player> lone) {
  return play(agent, lone).win_shares[lone.front()];
}

}  // namespace

std::unique_ptr<Agent> adopter_of(std::span<const Habit> habits, const SharedPolicy& policy) {
  return std::make_unique<Adopter>(policy, habits);
}

std::vector<Habit> observe_habits(const SharedPolicy& policy, Environments& table, GameRange games,
                                  Runner& runner) {
  std::map<std::string, MoveCounts> by_situation;
  std::mutex mutex;
  table.for_each_game(games, runner, [&](int, std::uint64_t game, const Environments::Play& play) {
    MoveCounter counter(policy, by_situation, mutex);
    play(counter, table.lone_player(game));
  });
  std::vector<Habit> habits;
  for (auto& [situation, counts] : by_situation) {
    std::multimap<double, std::string, std::greater<>> commonest;
    for (const auto& [deed, times] : counts.departures) commonest.emplace(times, deed);
    const double all = counts.decisions;
    const auto played = static_cast<double>(games.size());
    double rest = 0;
    for (std::size_t told = 0; const auto& [times, deed] : commonest) {
      if (deed.empty() || told++ >= most_deeds_in_a_situation) {
        rest += times;
      } else {
        habits.push_back({situation, deed, times / played, times / all, counts.uses[deed] / all,
                          counts.usual_uses[deed] / all});
      }
    }
    if (rest > 0) habits.push_back({situation, "", rest / played, rest / all});
  }
  return habits;
}

void weigh_habits(std::vector<Habit>& habits, const SharedPolicy& policy, Environments& table,
                  GameRange games, Runner& runner) {
  const RunSettings& run = table.variant.run_settings();
  std::vector<ByBatch> gains(habits.size());
  ByBatch counts{};
  std::mutex mutex;
  table.for_each_game(games, runner, [&](int, std::uint64_t game, const Environments::Play& play) {
    Adopter adopter(policy, habits);
    Random coins = run.luck_aside(game);
    for (auto&& has_it : adopter.has) has_it = coins.below(2) == 1;
    const int first = lone_shares(play, adopter, table.lone_player(game));
    adopter.has.flip();
    const int second_less_first = lone_shares(play, adopter, table.lone_player(game)) - first;

    // Each batch has every player in turn, so that the batches are alike.
    const std::size_t batch = game / run.player_count() % batch_count;
    const std::scoped_lock lock(mutex);
    ++counts[batch];
    for (std::size_t habit = 0; habit < habits.size(); ++habit) {
      // A habit that came up in neither game had no part in the difference.
      if (adopter.has_met[habit])
        gains[habit][batch] += adopter.has[habit] ? second_less_first : -second_less_first;
    }
  });
  for (std::size_t at = 0; Habit& habit : habits) {
    habit.gain = PairedGain(gains[at++], counts);
    habit.worth = habit.gain.estimate();
    habit.is_clear = habit.gain.estimate(bonferroni(static_cast<double>(habits.size()))).low > 0;
  }
}

std::vector<CribLine> choose_lines(std::vector<Habit>& habits, double gain) {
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
