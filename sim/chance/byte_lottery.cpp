#include "sim/chance/byte_lottery.h"

#include <cmath>
#include <numeric>

namespace popsim {
namespace {

constexpr std::int64_t column_words = std::int64_t{1} << 28;

/// Rounding the running total shares out exactly 2³² words, and gives none to what can't happen.
std::array<std::int64_t, 16> words_of(std::span<const double> chances) {
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  std::array<std::int64_t, 16> words{};
  double running = 0;
  std::int64_t given = 0;
  for (std::size_t outcome = 0; outcome < chances.size(); ++outcome) {
    running += chances[outcome];
    words[outcome] = std::llround(running / total * 0x1p32) - given;
    given += words[outcome];
  }
  return words;
}

ByteLottery::Page page_of(std::span<const double> chances) {
  ByteLottery::Page page{};
  const auto set_column = [&](int column, std::int64_t own_words, int alias) {
    // The column's number goes in the threshold's fourth nibble.
    const std::int64_t threshold = (own_words << 4 & 0xFFF0'0000) | column << 16 | (own_words & 0xFFFF);
    for (int at = 0; at < 4; ++at)
      page.threshold[at][column] = static_cast<std::uint8_t>(threshold >> (24 - 8 * at) ^ 0x80);
    page.alias[column] = static_cast<std::uint8_t>(alias);
  };

  std::array words = words_of(chances);
  std::vector<int> short_of_words;
  std::vector<int> full;
  for (int outcome = 0; outcome < 16; ++outcome)
    (words[outcome] < column_words ? short_of_words : full).push_back(outcome);
  while (!short_of_words.empty()) {
    const int own = short_of_words.back();
    const int alias = full.back();
    short_of_words.pop_back();
    set_column(own, words[own], alias);
    words[alias] -= column_words - words[own];
    if (words[alias] < column_words) {
      full.pop_back();
      short_of_words.push_back(alias);
    }
  }
  for (const int outcome : full) set_column(outcome, 0, outcome);
  return page;
}

}  // namespace

ByteLottery::ByteLottery(std::span<const double> chances) {
  assert(chances.size() <= 256);
  while (chances.size() > 16 && chances.back() == 0) chances = chances.first(chances.size() - 1);
  for (; chances.size() > 16; chances = chances.subspan(turn_the_page)) {
    std::vector<double> own(chances.begin(), chances.begin() + turn_the_page);
    own.push_back(std::accumulate(chances.begin() + turn_the_page, chances.end(), 0.0));
    pages_.push_back(page_of(own));
  }
  pages_.push_back(page_of(chances));
}

int ByteLottery::Page::draw(const BatchChance& chance, const Draw& top, Address address, int lane) const {
  const int column = top[1][lane] % 16;
  const auto margin = [&](const Draw& bits, int first_byte) {
    const auto gap = [&](int at) {
      return static_cast<std::int8_t>(threshold[first_byte + at][column]) -
             static_cast<std::int8_t>(bits[at][lane]);
    };
    return 256 * gap(0) + gap(1);
  };
  int below_by = margin(top, 0);
  if (below_by == 0) below_by = margin(chance.draw(address.plus_layers(1)), 2);
  return below_by > 0 ? column : alias[column];
}

int ByteLottery::draw(const BatchChance& chance, const Draw& top, Address address, int lane) const {
  int outcome = pages_.front().draw(chance, top, address, lane);
  for (int page = 1; page < std::ssize(pages_) && outcome == page * turn_the_page; ++page) {
    const Address further = address_of_page(address, page);
    outcome += pages_[page].draw(chance, chance.draw(further), further, lane);
  }
  return outcome;
}

}  // namespace popsim
