#include "analysis/studies/common/cost.h"

#include "sim/base/work_meter.h"
#include "sim/play/agent.h"

namespace popsim {
namespace {

// In nanoseconds, fitted to runs of the three games.
constexpr double price_of_a_game = 500;
constexpr double price_of_a_step = 15;
constexpr double price_of_a_decision = 45;
constexpr double price_of_a_traced_call = 50;
constexpr double price_of_an_interpreted_call = 700;
/// The share of that price which an engine for one table pays.
constexpr double fast_share = 0.14;

/// Counts the work of some games, and leaves the moves to the players.
class CostCensus final : public Agent {
 public:
  /// One game has cost too much to finish.
  struct GivenUp : std::exception {};

  explicit CostCensus(const Variant& variant)
      : table_(variant.setup->environment()),
        everyone_(SetOf<Player>::first(variant.run_settings().player_count())) {}

  /// The luck is no run's own, so that the seed doesn't change the cost.
  void play() {
    constexpr int most_games = 32;
    constexpr double enough = 10e6;
    for (; games < most_games && nanoseconds() < enough; ++games)
      steps += table_->play(Chance(0, games), *this, everyone_).length;
  }

  std::optional<int> choose(DecisionPoint& point, Random&) override {
    constexpr double too_much = 50e6;
    if (games == 0 && nanoseconds() > too_much) throw GivenUp();
    ++decisions;
    offers += static_cast<double>(!point.rule().empty());
    if (table_->layout != nullptr) script_calls = static_cast<double>(point.script_calls());
    return std::nullopt;
  }

  [[nodiscard]] double nanoseconds() const {
    return price_of_a_game * games + price_of_a_step * steps + price_of_a_decision * decisions +
           price_of_a_call_ * script_calls + static_cast<double>(meter_.nanoseconds());
  }

  int games = 0;
  double steps = 0;
  double decisions = 0;
  double offers = 0;
  double script_calls = 0;

 private:
  std::shared_ptr<Environment> table_;
  SetOf<Player> everyone_;
  double price_of_a_call_ = price_of_a_traced_call + price_of_an_interpreted_call * table_->untraced_share();
  WorkMeter meter_;  ///< Last, so that it leaves out the games that find that share.
};

/// A game of players who search, from its first decisions and from the length of a game among good players.
TableCost cost_from_opening(const CostCensus& opening, const Variant& variant) {
  const std::string plain = variant.run_settings().game->strategy_for(StrategyInfo::Role::best_by_hand);
  const auto& players = variant.run_settings().players;
  TableCost cost;
  if (std::ranges::count(players, plain, &Entrant::strategy) < std::ssize(players))
    cost = TableCost::of(variant.with_equals("", Value::List(players.size(), Value(plain))));
  // A rollout from the average decision is half as long as one from the first.
  const double openings = std::max(1.0, cost.decisions / opening.decisions / 2);
  cost.seconds = cost.seconds_watched = 1e-9 * opening.nanoseconds() * openings;
  cost.is_fast = false;
  return cost;
}

}  // namespace

TableCost TableCost::of(const Variant& variant) try {
  CostCensus census(variant);
  try {
    census.play();
  } catch (const CostCensus::GivenUp&) {
    return cost_from_opening(census, variant);
  }
  const bool is_fast = variant.setup->engine(Simd::off)->fallback.setting.empty();
  const double seconds = 1e-9 * census.nanoseconds() / census.games;
  return {seconds * (is_fast ? fast_share : 1),
          seconds,
          census.steps / census.games,
          census.decisions / census.games,
          census.offers / census.games,
          census.script_calls / census.games,
          is_fast};
} catch (const RunError&) {
  return {};
} catch (const InputError&) {
  return {};
}

std::uint64_t games_within(double budget, double seconds, std::uint64_t fewest, std::uint64_t most) {
  if (seconds * static_cast<double>(most) <= budget) return most;
  // Few enough round numbers that a small change to a table seldom changes its games.
  std::uint64_t games = fewest;
  for (std::uint64_t unit = 1; unit < most; unit *= 10) {
    for (const std::uint64_t round : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80}) {
      if (seconds * static_cast<double>(round * unit) <= budget) games = std::max(games, round * unit);
    }
  }
  return std::min(games, most);
}

bool has_given_games(const Variant& variant) {
  const Value* games = variant.draft.settings().find(keys::games.front());
  return (games != nullptr && games->origin().is_known()) || variant.run_settings().precision > 0;
}

Variant with_usual_games(Variant variant, std::uint64_t games) {
  variant.draft.set(keys::games, static_cast<std::int64_t>(games));
  variant.resolve(*variant.run_settings().game);
  return variant;
}

}  // namespace popsim
