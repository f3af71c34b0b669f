#pragma once

#include <span>
#include <vector>

#include "sim/chance/batch_chance.h"

namespace popsim {

/// Draws one of up to 256 outcomes by Walker's alias method, with each chance right to 2⁻³². Its table is in
/// pages of 16 columns, which a vector can look up without a gather.
/// The last outcome of any page but the last stands for all the later ones, and calls for another draw.
///
/// A game's word is its byte of each plane of the draw, and then of the next layer's. The low nibble of the
/// second byte picks a column, and the word, as signed bytes, is compared with the column's threshold.
class ByteLottery {
 public:
  static constexpr int turn_the_page = 15;

  struct Page {
    std::array<ByteTable, 4> threshold;  ///< The most significant byte first.
    ByteTable alias;

    /// One game's outcome on this page. `top` is the draw at that address.
    [[nodiscard]] int draw(const BatchChance& chance, const Draw& top, Address address, int lane) const;
  };

  ByteLottery() = default;
  explicit ByteLottery(std::span<const double> chances);

  /// One game's position in `chances`. draws-inl.h has the same for a batch.
  [[nodiscard]] int draw(const BatchChance& chance, const Draw& top, Address address, int lane) const;

  [[nodiscard]] std::span<const Page> pages() const { return pages_; }
  static constexpr Address address_of_page(Address first, int page) { return first.plus_layers(2 * page); }

 private:
  std::vector<Page> pages_;
};

}  // namespace popsim
