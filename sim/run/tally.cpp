#include "sim/run/tally.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/errors.h"

namespace popsim {

Tally::Tally(int players, std::vector<std::string> own_metrics)
    : figures_{players, static_cast<int>(own_metrics.size())},
      own_metrics_(std::move(own_metrics)),
      series_(figures_.size()) {}

std::string Tally::name_of(Figure figure) const {
  constexpr ArrayBy<Figure, const char*, Figures::common> names = {
      {"length", "seconds", "margin", "tie", "unfinished", "lead changes", "comeback", "decided at",
       "shutout", "other winner", "new winner", "other outcome"}};
  if (index(figure) < Figures::common) return names[figure];
  if (figure >= figures_.own(0)) return "own " + own_metrics_[index(figure) - index(figures_.own(0))];
  const char* group = figure >= figures_.shares(Seat{}) ? "seat" : "player";
  return fmt::format("{} {} {}", group, (index(figure) - Figures::common) % figures_.players + 1,
                     has_histogram(figure) ? "score" : "shares");
}

Series Tally::series(Figure figure) const {
  return packed_.empty() ? series_[index(figure)] : Series::unpack(packed_[index(figure)].bytes);
}

Histogram Tally::histogram(Figure figure) const { return series(figure).histogram; }

Tally::Totals Tally::totals_of(const Series& series) const {
  return {total_of(series.sums), series.squares, games_ - total_of(series.missing)};
}

Tally::Totals Tally::totals(Figure figure) const {
  return packed_.empty() ? totals_of(series_[index(figure)]) : packed_[index(figure)].totals;
}

Tally::Sums Tally::sums(Figure figure) const {
  Series own = packed_.empty() ? series(figure) : Series::unpack_sums(packed_[index(figure)].bytes);
  Sums sums{std::move(own.sums), batch_games_};
  for (std::size_t batch = 0; batch < own.missing.size(); ++batch) sums.games[batch] -= own.missing[batch];
  return sums;
}

void Tally::pack() {
  packed_.reserve(series_.size());
  for (const Series& series : std::exchange(series_, {}))
    packed_.push_back({series.pack(), totals_of(series)});
}

void Tally::unpack() {
  for (const Packed& packed : std::exchange(packed_, {})) series_.push_back(Series::unpack(packed.bytes));
}

void Tally::merge(const Tally& other) {
  if (other.figures_ != figures_) throw RunError("tallies of different tables can't be added");
  unpack();
  games_ += other.games_;
  add_batches(batch_games_, other.batch_games_);
  for (const Figure figure : First<Figure>(figures_.size()))
    series_[index(figure)].merge(other.series(figure));
}

Tally Tally::with_metrics(std::vector<std::string> own_metrics) const {
  if (own_metrics == own_metrics_) return *this;
  Tally tally(figures_.players, std::move(own_metrics));
  tally.games_ = games_;
  tally.batch_games_ = batch_games_;
  for (const Figure figure : First<Figure>(index(figures_.own(0))))
    tally.series_[index(figure)] = series(figure);
  for (int metric = 0; metric < tally.figures_.own_metrics; ++metric) {
    const auto own = std::ranges::find(own_metrics_, tally.own_metrics_[metric]);
    tally.series_[index(tally.figures_.own(metric))] =
        own == own_metrics_.end() ? Series{Batches(batch_games_.size()), batch_games_, 0, {}}
                                  : series(figures_.own(static_cast<int>(own - own_metrics_.begin())));
  }
  return tally;
}

bool Tally::operator==(const Tally& other) const {
  ByteWriter own;
  ByteWriter theirs;
  save(own);
  other.save(theirs);
  return own.bytes() == theirs.bytes();
}

void Tally::save(ByteWriter& out) const {
  out.number(figures_.players);
  out.number(own_metrics_.size());
  for (const std::string& name : own_metrics_) out.text(name);
  save_batches(out, batch_games_);
  out.number(figures_.size());
  for (const Figure figure : First<Figure>(figures_.size())) {
    out.text(name_of(figure));
    out.text(packed_.empty() ? series_[index(figure)].pack() : packed_[index(figure)].bytes);
  }
}

Tally Tally::load(ByteReader& in) {
  const auto players = static_cast<int>(in.number(1, max_players));
  std::vector<std::string> own_metrics(in.number(0, Figures::most_own_metrics));
  for (std::string& name : own_metrics) name = in.text();
  Tally tally(players, std::move(own_metrics));
  tally.batch_games_ = load_batches(in);

  std::map<std::string_view, std::string_view> saved;
  for (std::size_t left = in.size(); left > 0; --left) {
    const std::string_view name = in.text();
    saved[name] = in.text();
  }
  for (const Figure figure : First<Figure>(tally.figures_.size())) {
    const auto bytes = saved.find(tally.name_of(figure));
    tally.series_[index(figure)] = bytes == saved.end()
                                       ? Series{Batches(tally.batch_games_.size()), tally.batch_games_, 0, {}}
                                       : Series::unpack(bytes->second);
  }
  tally.check();
  return tally;
}

Tally Tally::load_by_position(ByteReader& in, std::vector<std::string> own_metrics) {
  constexpr std::int64_t most = std::int64_t{1} << 60;
  Tally tally(static_cast<int>(in.number(1, max_players)), std::move(own_metrics));
  in.number(tally.figures_.own_metrics, tally.figures_.own_metrics);
  tally.make_room(in.number(0, batch_count));
  for (std::int64_t& games : tally.batch_games_) games = in.number(0, most);
  for (const Figure figure : First<Figure>(tally.figures_.size())) {
    Series& series = tally.series_[index(figure)];
    if (figure == Figure::new_winner || figure == Figure::other_outcome) {
      series.missing = tally.batch_games_;
      continue;
    }
    for (std::int64_t& sum : series.sums) sum = in.number(-most, most);
    series.squares = in.wide(0, Int128{figure_limit} * figure_limit * max_games);
    if (tally.has_histogram(figure)) series.histogram = Histogram::load(in);
  }
  tally.check();
  return tally;
}

/// Counts the games of a tally that was loaded, and refuses one that no games could have given.
void Tally::check() {
  const auto require = [](bool holds) {
    if (!holds) throw InputError("its counts don't add up");
  };
  for (const std::int64_t games : batch_games_) {
    require(games >= 0 && games <= max_games / batch_count + block_size);
    games_ += games;
  }
  for (const Figure figure : First<Figure>(figures_.size())) {
    const Series& series = series_[index(figure)];
    require(series.sums.size() == batch_games_.size() && series.missing.size() <= batch_games_.size());
    for (std::size_t batch = 0; batch < batch_games_.size(); ++batch) {
      const std::int64_t missing = batch < series.missing.size() ? series.missing[batch] : 0;
      require(missing >= 0 && missing <= batch_games_[batch]);
      require(std::abs(series.sums[batch]) <= (batch_games_[batch] - missing) * figure_limit);
    }
    std::uint64_t counted = 0;
    for (const Histogram::Bin& bin : series.histogram.bins()) counted += bin.count;
    require(counted == (has_histogram(figure) ? games_ : 0));
  }
}

}  // namespace popsim
