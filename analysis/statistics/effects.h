#pragma once

// What each varied setting does to each metric. An effect is a contrast of the grid's means. A sample takes
// the same contrast, after a least-squares fit has allowed for the other settings.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/statistics/estimate.h"

namespace popsim {

/// A varied setting, and its value in each trial.
struct Factor {
  Factor(std::string setting, const Value::List& by_trial);

  std::string name;
  bool is_numeric;
  Value::List values;  ///< The different ones: numbers in order, and choices as they first come.
  std::vector<std::ptrdiff_t> of_trial;  ///< Each trial's position among those.
  bool is_crossed = false;               ///< Whether each point of a sample is played at all its values.
};

struct Term {
  enum class Kind : std::uint8_t {
    main,         ///< From a number's lowest value to its highest, or from a choice's first value to `value`.
    curvature,    ///< The mean of a number's two ends, less its middle.
    interaction,  ///< How much one main effect changes over the other.
  };

  Kind kind = Kind::main;
  std::string setting;
  std::string value;  ///< "3 to 6", or "basic to advanced".
  std::string other_setting{};
  std::string other_value{};
  std::ptrdiff_t level = 0;  ///< The position of the value that a main effect runs to.
};

struct Effects {
  Measure measure;
  std::vector<double> values;     ///< In each trial.
  std::vector<Estimate> of_term;  ///< The intervals cover the games' luck and, in a sample, the fit's error.
  std::vector<double> share_of_term;   ///< Of the variance between variants.
  double fit = undefined;              ///< R².
  std::vector<double> coefficients{};  ///< Of Regression::columns.
  double luck = 0;                     ///< How far one trial's interval reaches, at most.
  /// In a sample, how far an interval on what the fit misses reaches: in a typical trial, and in each.
  double scatter = 0;
  std::vector<double> scatters{};
};

struct Regression {
  /// A regressor, whose mean over the grid is 0.
  struct Column {
    std::string setting;
    std::string other_setting;
    std::vector<double> values;  ///< In each trial.
  };

  std::vector<Term> terms;
  std::vector<Effects> effects;  ///< For each measure that all the trials have.
  bool is_partial = false;       ///< Whether there were too few variants for some terms.
  bool is_full_grid = false;
  std::vector<Column> columns;
  std::vector<double> weights;  ///< The share of the grid that each trial stands for.

  /// A measure's values, less what the fit puts down to any setting but these: its partial residuals.
  [[nodiscard]] std::vector<double> allowing_for_others(const Effects& of,
                                                        const std::vector<std::string>& settings) const;
};

[[nodiscard]] Regression regress(std::span<const Workload* const> trials, const std::vector<Factor>& factors);

}  // namespace popsim
