#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace popsim {

/// Draws from any finite distribution with one word and one look-up (Walker's alias method).
/// The word's top bits pick a column, and the whole word, against the column's threshold, picks
/// the column's own outcome or its alias. Each outcome's chance is right to 2⁻³².
class AliasTable {
 public:
  struct Column {
    std::uint32_t threshold;
    std::uint32_t alias;
  };

  AliasTable() = default;
  explicit AliasTable(std::span<const double> chances);

  /// A position in `chances`.
  [[nodiscard]] std::uint32_t draw(std::uint32_t word) const {
    const std::uint32_t own = word >> shift_;
    const Column column = columns_[own];
    // No branch, since no one could predict it.
    const std::uint32_t keeps_own = 0U - static_cast<std::uint32_t>(word < column.threshold);
    return column.alias ^ ((own ^ column.alias) & keeps_own);
  }

  [[nodiscard]] std::span<const Column> columns() const { return columns_; }
  [[nodiscard]] unsigned shift() const { return shift_; }

 private:
  std::vector<Column> columns_;
  unsigned shift_ = 31;
};

/// An AliasTable that holds the outcomes themselves, which saves a look-up.
template <class T>
class Lottery {
 public:
  struct Column {
    std::uint32_t threshold;
    std::array<T, 2> prizes;  ///< The second is for words below the threshold.
  };

  Lottery() = default;
  Lottery(const AliasTable& table, std::span<const T> outcomes) : shift_(table.shift()) {
    for (const AliasTable::Column column : table.columns()) {
      // The columns past the last outcome always give their alias.
      const std::size_t own = std::min(columns_.size(), outcomes.size() - 1);
      columns_.push_back({column.threshold, {outcomes[column.alias], outcomes[own]}});
    }
  }

  [[nodiscard]] T draw(std::uint32_t word) const {
    const Column& column = columns_[word >> shift_];
    return column.prizes[static_cast<std::size_t>(word < column.threshold)];
  }

  [[nodiscard]] std::span<const Column> columns() const { return columns_; }
  [[nodiscard]] unsigned shift() const { return shift_; }

 private:
  std::vector<Column> columns_;
  unsigned shift_ = 31;
};

}  // namespace popsim
