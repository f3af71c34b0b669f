#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/base/bytes.h"

namespace popsim {

/// How often each value of a figure came up, and the first game that had it.
class Histogram {
 public:
  struct Bin {
    int value = 0;
    std::uint64_t count = 0;
    std::uint64_t first_game = 0;  ///< 0 if the histogram keeps no examples.

    bool operator==(const Bin&) const = default;
  };

  /// Counts a value for each game.
  void add(std::span<const std::int32_t> values);

  /// The same, keeping examples: the games are numbered from `first_game`.
  void add(std::span<const std::int32_t> values, std::uint64_t first_game);

  void merge(const Histogram& other);

  /// The values that came up, in order.
  [[nodiscard]] std::vector<Bin> bins() const;

  void save(ByteWriter& out) const;
  static Histogram load(ByteReader& in);

  bool operator==(const Histogram& other) const { return bins() == other.bins(); }

 private:
  /// Values beyond this come only from stalled games and odd settings, and are kept in a map.
  static constexpr int dense_limit = 1 << 14;

  struct Count {
    std::uint64_t games = 0;
    std::uint64_t first_game = 0;
  };

  Count& count_of(int value);
  void add(const Bin& bin);

  int low_ = 0;
  std::vector<Count> near_;           ///< Of each value from low_ on.
  std::uint64_t latest_example_ = 0;  ///< No example is of a later game.
  std::map<int, Count> far_;
};

/// Game i is summed in batch (i / 64) mod 256. The batches are independent samples, and the same
/// ones in every variant, so they give the intervals of ratios and of paired differences.
inline constexpr int batch_count = 256;

/// A number for each batch. Empty batches at the end are left out.
using Batches = std::vector<std::int64_t>;

/// What is kept of one figure.
struct Series {
  Batches sums;
  Batches missing;  ///< The games that don't have this figure. Empty if all do.
  Int128 squares = 0;
  Histogram histogram;

  void merge(const Series& other);

  /// Equal series give equal bytes.
  [[nodiscard]] std::string pack() const;
  /// Throws InputError unless the bytes are those of a series.
  static Series unpack(std::string_view bytes);
  /// The same, but quicker, since it leaves the histogram empty.
  static Series unpack_sums(std::string_view bytes);
};

void add_batches(Batches& own, const Batches& more);
[[nodiscard]] Int128 total_of(const Batches& batches);

void save_batches(ByteWriter& out, const Batches& batches);
[[nodiscard]] Batches load_batches(ByteReader& in);

}  // namespace popsim
