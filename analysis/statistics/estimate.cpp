#include "analysis/statistics/estimate.h"

#include <cmath>

namespace popsim {
namespace {

double games_of(const Tally& tally) { return static_cast<double>(tally.games()); }
double sum_of(const Tally& tally, Figure figure) { return static_cast<double>(tally.sum(figure)); }

double variance_of(const Tally::Totals& totals) {
  const Int128 games = totals.games;
  if (games < 2) return undefined;
  // Taken about a whole number near the mean, in integers, so that nothing cancels.
  const Int128 sum = totals.sum;
  const Int128 center = sum / games;
  const auto squares = static_cast<double>(totals.squares - 2 * center * sum + games * center * center);
  const auto rest = static_cast<double>(sum - games * center);
  return std::max(0.0, squares - rest * rest / static_cast<double>(games)) / static_cast<double>(games - 1);
}

/// The lowest value that at least `rank` games are at or below.
double value_of_rank(const std::vector<Histogram::Bin>& bins, double rank) {
  double seen = 0;
  for (const Histogram::Bin& bin : bins) {
    seen += static_cast<double>(bin.count);
    if (seen >= rank) return bin.value;
  }
  return undefined;
}

/// The interval is between two order statistics. An end is undefined if the games are too few for it.
Estimate percentile_of(const Tally& tally, const Measure& measure, double confidence) {
  const std::vector<Histogram::Bin> bins = tally.histogram(measure.figure).bins();
  const double games = games_of(tally);
  const double rank = games * std::round(100 * measure.quantile) / 100;
  const double reach = z_critical(confidence) * std::sqrt(rank * (1 - measure.quantile));
  const double low_rank = std::floor(rank - reach);
  return {value_of_rank(bins, rank) / measure.unit,
          low_rank < 1 ? undefined : value_of_rank(bins, low_rank) / measure.unit,
          value_of_rank(bins, std::ceil(rank + reach) + 1) / measure.unit};
}

Estimate spread_of(const Tally& tally, Figure figure, double confidence) {
  const double games = games_of(tally);
  const double variance = variance_of(tally.totals(figure));
  const double mean = sum_of(tally, figure) / games;
  double fourth_moment = 0;
  for (const Histogram::Bin& bin : tally.histogram(figure).bins()) {
    fourth_moment += std::pow(bin.value - mean, 4) * static_cast<double>(bin.count) / games;
  }
  const double error =
      std::sqrt(std::max(0.0, fourth_moment - variance * variance * (games - 3) / (games - 1)) / games);
  const Estimate of_variance = student_interval(variance, error, games - 1, confidence);
  return {std::sqrt(variance), of_variance.low < 0 ? 0 : std::sqrt(of_variance.low),
          std::sqrt(of_variance.high)};
}

template <class Who>
Estimate gap_among(const Tally& tally, double confidence) {
  const int count = tally.figures().players;
  const double games = games_of(tally);
  std::vector<double> rates;
  for (const Who who : First<Who>(count))
    rates.push_back(sum_of(tally, tally.figures().shares(who)) / shares_per_win / games);

  Estimate gap{std::ranges::max(rates) - std::ranges::min(rates), 0, 0};
  const double z = z_critical(bonferroni(count * (count - 1) / 2.0, confidence));
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < a; ++b) {
      // Bonett and Price's interval for two shares of one sample. Ties only lessen the variance.
      const double first = (rates[a] * games + 1) / (games + 2);
      const double second = (rates[b] * games + 1) / (games + 2);
      const double apart = std::abs(first - second);
      const double reach = z * std::sqrt((first + second - apart * apart) / (games + 2));
      gap.low = std::max(gap.low, apart - reach);
      gap.high = std::max({gap.high, gap.value, std::min(1.0, apart + reach)});
    }
  }
  return gap;
}

/// The interval holds for all players at once.
Estimate largest_miss(const Tally& tally, const Measure& measure, double confidence) {
  Estimate largest{0, 0, 0};
  for (const Player player : First<Player>(tally.figures().players)) {
    const double wins = sum_of(tally, tally.figures().shares(player)) / shares_per_win;
    const Estimate miss = shifted(
        rate_interval(wins, games_of(tally), bonferroni(measure.number, confidence)), -measure.fair_share);
    largest = {std::max(largest.value, std::abs(miss.value)), std::max({largest.low, miss.low, -miss.high}),
               std::max({largest.high, miss.high, -miss.low})};
  }
  return largest;
}

}  // namespace

Estimate estimate(const Tally& tally, const Measure& measure, double confidence) {
  const Tally::Totals totals = tally.totals(measure.figure);
  const auto games = static_cast<double>(totals.games);
  if (games == 0) return {};
  const double total = static_cast<double>(totals.sum) / measure.unit;
  switch (measure.kind) {
    case Measure::Kind::rate: return rate_interval(total, games, confidence);
    case Measure::Kind::mean:
      return student_interval(total / games, std::sqrt(variance_of(totals) / games) / measure.unit, games - 1,
                              confidence);
    case Measure::Kind::ratio:
      return batch_interval(total / sum_of(tally, measure.per), batch_influences(tally, measure), confidence);
    case Measure::Kind::percentile: return percentile_of(tally, measure, confidence);
    case Measure::Kind::spread: return spread_of(tally, measure.figure, confidence);
    case Measure::Kind::unfairness: return largest_miss(tally, measure, confidence);
    case Measure::Kind::seat_gap: break;
  }
  return seat_gap(tally, confidence);
}

Estimate seat_gap(const Tally& tally, double confidence) { return gap_among<Seat>(tally, confidence); }
Estimate player_gap(const Tally& tally, double confidence) { return gap_among<Player>(tally, confidence); }

std::vector<double> batch_influences(const Tally& tally, const Measure& measure) {
  const bool is_ratio = measure.kind == Measure::Kind::ratio;
  if (!is_ratio && measure.kind != Measure::Kind::rate && measure.kind != Measure::Kind::mean) return {};
  const auto [sums, games] = tally.sums(measure.figure);
  const Batches sizes = is_ratio ? tally.sums(measure.per).sums : games;
  const auto size = static_cast<double>(total_of(sizes));
  const double ratio = static_cast<double>(total_of(sums)) / size;
  std::vector<double> influences(sums.size());
  for (std::size_t batch = 0; batch < sums.size(); ++batch) {
    // A large batch pulls the ratio toward itself, which hides some of its own error: the root gives that
    // back.
    const auto own_size = static_cast<double>(sizes[batch]);
    const double residual = static_cast<double>(sums[batch]) - ratio * own_size;
    influences[batch] =
        own_size >= size ? 0 : residual / size / measure.unit / std::sqrt(1 - own_size / size);
  }
  return influences;
}

Estimate batch_interval(double value, std::span<const double> influences, double confidence) {
  double variance = 0;
  for (const double influence : influences) variance += influence * influence;
  return student_interval(value, std::sqrt(variance), static_cast<double>(influences.size()) - 1, confidence);
}

bool is_stalled(const Tally& tally) {
  return sum_of(tally, Figure::unfinished) > max_unfinished * games_of(tally);
}

}  // namespace popsim
