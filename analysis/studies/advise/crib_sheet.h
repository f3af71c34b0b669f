#pragma once

#include "analysis/studies/advise/decision_survey.h"

namespace popsim {

/// A few lines of advice, each for one situation or for several like ones. One survey chooses each line's
/// option, and another measures it, since the best of several noisy options flatters itself.
class CribSheet {
 public:
  static constexpr std::size_t most_lines = 7;

  struct Line {
    std::vector<const Situation*> situations;
    std::size_t option = 0;
    std::string when{};
    Estimate gain{};        ///< Over ordinary play, for one player in a whole game.
    bool is_clear = false;  ///< Allowing for the number of lines.

    [[nodiscard]] const std::string& order() const { return situations.front()->options[option]; }
    [[nodiscard]] bool covers(const Situation& situation) const;
  };

  /// What following one line gains in whole games.
  using Play = std::function<GainSum(const Line&)>;

  /// The surveys must outlive it. `seats_watched` is the games of the second, times their players. The
  /// surveys add up single uses, which overstates a large gain, so the most promising lines are then played.
  CribSheet(const Survey& choosing, const Survey& measuring, double seats_watched, const Play& play);

  /// Those that were shown to pay, the most valuable first.
  [[nodiscard]] std::span<const Line> lines() const { return std::span(all_).first(paying_); }
  /// The most valuable of the rest, or null if none would change ordinary play.
  [[nodiscard]] const Line* best_candidate() const {
    return paying_ < all_.size() ? &all_[paying_] : nullptr;
  }

  /// The position of the line that covers a situation.
  [[nodiscard]] std::optional<std::size_t> line_for(const Situation& situation) const;

 private:
  std::vector<Line> all_;
  std::size_t paying_ = 0;
};

}  // namespace popsim
