#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/chance/chance.h"

namespace popsim {

/// Shuffles a deck that has many cards of each of a few kinds. Each next card is drawn by its rank among
/// those left, so the only state is a running total for each kind. Vector lanes can follow that, where they
/// could not swap cards.
class Urn {
 public:
  static constexpr int most_kinds = 16;
  static constexpr int most_cards = 255;

  /// Each 64-bit word, high half first, gives several ranks.
  static constexpr unsigned rank_bits = 8;
  static constexpr int ranks_per_word(std::size_t cards) {
    return (cards * cards * cards * cards * cards) >> Digits<rank_bits>::usable_bits == 0 ? 5 : 4;
  }

  /// The cards of each kind and of all before it, less 128, since processors compare signed bytes.
  using Totals = std::array<std::int8_t, most_kinds>;

  Urn() = default;

  /// Cards of one kind must be neighbors. A deck beyond the limits above is shuffled in the usual way.
  explicit Urn(std::vector<std::uint8_t> cards);

  void draw_all(const Chance& chance, Stream stream, std::span<std::uint8_t> order) const;

 private:
  std::vector<std::uint8_t> cards_;
  std::vector<std::uint8_t> kinds_;
  Totals up_to_{};
};

}  // namespace popsim
