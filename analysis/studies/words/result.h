#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/statistics/intervals.h"

namespace popsim {

/// What hands on one WORD are like.
struct WordHands {
  /// By thirds of the largest pot.
  enum class Length : std::uint8_t { brief, middling, lengthy };

  std::string word;
  std::ptrdiff_t titles = 0;
  Estimate pot;
  double sudden_death_rate = 0;
  Length length = Length::brief;
};

struct WordsResult {
  bool suggests = false;  ///< Then the words are the commonest few for each length of hand.
  std::vector<WordHands> words{};
  std::vector<std::string> stalling{};
};

}  // namespace popsim
