#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace popsim {

/// The words of a Briefing, without its moves.
struct Situation {
  std::string decision;
  std::string situation;
  std::vector<std::string> options;

  std::strong_ordering operator<=>(const Situation&) const = default;
};

/// Watches the decisions of real games on one thread, and has their options played out.
class DecisionStudy {
 public:
  virtual ~DecisionStudy() = default;

  /// The next game to watch, or nothing to stop.
  virtual std::optional<std::uint64_t> next_game() = 0;

  /// A decision has come up. Returns how often, on average, to play each of its options out.
  virtual double meet(const Situation& situation) = 0;

  /// The decider's win shares after each option of that decision, all on the same luck.
  virtual void record(std::span<const int> shares) = 0;
};

}  // namespace popsim
