#include "sim/run/series.h"

#include <algorithm>
#include <numeric>

#include "sim/play/outcomes.h"

namespace popsim {
namespace {

constexpr std::int64_t most_in_a_batch = (max_games / batch_count + block_size) * figure_limit;

Series read_sums(ByteReader& in) {
  return {.sums = load_batches(in),
          .missing = load_batches(in),
          .squares = in.wide(0, Int128{figure_limit} * figure_limit * max_games),
          .histogram = {}};
}

}  // namespace

Histogram::Count& Histogram::count_of(int value) {
  if (value < -dense_limit || value > dense_limit) return far_[value];
  if (near_.empty()) low_ = value;
  if (value < low_) near_.insert(near_.begin(), std::exchange(low_, value) - value, Count{});
  if (value - low_ >= std::ssize(near_)) near_.resize(value - low_ + 1);
  return near_[value - low_];
}

[[gnu::noinline]] void Histogram::add(const Bin& bin) {
  latest_example_ = std::max(latest_example_, bin.first_game);
  Count& count = count_of(bin.value);
  count.first_game = count.games == 0 ? bin.first_game : std::min(count.first_game, bin.first_game);
  count.games += bin.count;
}

void Histogram::add(std::span<const std::int32_t> values) {
  std::span counts(near_);
  std::int64_t low = low_;
#pragma GCC unroll 8
  for (const int value : values) {
    if (const auto at = static_cast<std::size_t>(value - low); at < counts.size()) [[likely]] {
      ++counts[at].games;
    } else {
      add({.value = value, .count = 1});
      counts = near_;
      low = low_;
    }
  }
}

void Histogram::add(std::span<const std::int32_t> values, std::uint64_t first_game) {
  // Games mostly come in order, and then only a value that is new has a new example.
  const bool are_later = first_game >= latest_example_;
  std::span counts(near_);
  std::int64_t low = low_;
#pragma GCC unroll 8
  for (std::size_t row = 0; row < values.size(); ++row) {
    const auto at = static_cast<std::size_t>(values[row] - low);
    if (are_later && at < counts.size() && counts[at].games != 0) [[likely]] {
      ++counts[at].games;
    } else {
      add({values[row], 1, first_game + row});
      counts = near_;
      low = low_;
    }
  }
}

void Histogram::merge(const Histogram& other) {
  for (const Bin& bin : other.bins()) add(bin);
}

std::vector<Histogram::Bin> Histogram::bins() const {
  std::vector<Bin> bins;
  for (int at = 0; at < std::ssize(near_); ++at) {
    if (near_[at].games > 0) bins.push_back({low_ + at, near_[at].games, near_[at].first_game});
  }
  for (const auto& [value, count] : far_) bins.push_back({value, count.games, count.first_game});
  if (!far_.empty()) std::ranges::sort(bins, {}, &Bin::value);
  return bins;
}

void Histogram::save(ByteWriter& out) const {
  const std::vector<Bin> all = bins();
  out.number(all.size());
  for (const Bin& bin : all) {
    out.number(bin.value);
    out.number(bin.count);
    out.number(bin.first_game);
  }
}

Histogram Histogram::load(ByteReader& in) {
  Histogram histogram;
  std::int64_t uncounted = max_games;
  for (std::size_t left = in.size(); left > 0; --left) {
    const auto value = static_cast<int>(in.number(-figure_limit, figure_limit));
    const std::int64_t count = in.number(1, uncounted);
    histogram.add(
        {value, static_cast<std::uint64_t>(count), static_cast<std::uint64_t>(in.number(0, max_games))});
    uncounted -= count;
  }
  return histogram;
}

void add_batches(Batches& own, const Batches& more) {
  own.resize(std::max(own.size(), more.size()));
  for (std::size_t batch = 0; batch < more.size(); ++batch) own[batch] += more[batch];
}

Int128 total_of(const Batches& batches) { return std::accumulate(batches.begin(), batches.end(), Int128{0}); }

// Batches are alike, so the step from one to the next takes a byte or two.
void save_batches(ByteWriter& out, const Batches& batches) {
  out.number(batches.size());
  std::int64_t last = 0;
  for (const std::int64_t sum : batches) out.number(sum - std::exchange(last, sum));
}

Batches load_batches(ByteReader& in) {
  Batches batches(in.number(0, batch_count));
  std::int64_t last = 0;
  for (std::int64_t& sum : batches) sum = last += in.number(-most_in_a_batch - last, most_in_a_batch - last);
  return batches;
}

void Series::merge(const Series& other) {
  add_batches(sums, other.sums);
  add_batches(missing, other.missing);
  squares += other.squares;
  histogram.merge(other.histogram);
}

std::string Series::pack() const {
  ByteWriter out;
  save_batches(out, sums);
  save_batches(out, missing);
  out.number(squares);
  histogram.save(out);
  return out.bytes();
}

Series Series::unpack(std::string_view bytes) {
  ByteReader in(bytes);
  Series series = read_sums(in);
  series.histogram = Histogram::load(in);
  return series;
}

Series Series::unpack_sums(std::string_view bytes) {
  ByteReader in(bytes);
  return read_sums(in);
}

}  // namespace popsim
