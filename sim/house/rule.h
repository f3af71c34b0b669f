#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/seats.h"
#include "sim/base/settings/value.h"
#include "sim/lua/script.h"

namespace popsim::house {

/// What the top of a rule script declares.
struct Declarations {
  struct Metric {
    std::string name;
    std::string help;
  };

  std::string says;         ///< With the options filled in.
  std::uint64_t hooks = 0;  ///< A bit for each that it defines.
  std::vector<std::string> memory;
  std::vector<Metric> metrics;
  bool has_choices = false;
};

/// A script as one rule of one variant.
struct Rule {
  /// A recorded figure counts in these parts of one.
  static constexpr int metric_parts = 1000;

  std::string name;
  std::shared_ptr<const lua::Script> script;
  Value settings;
  Value::Map options;
  SetOf<Player> binds;
  bool binds_all = true;
  Declarations declared;
  int first_metric = 0;  ///< Among the run's: how often it fired, and then its own.
  int first_figure = 0;
  int position = 0;  ///< Among the rules that are on.

  // Its places in State::figures, which begin with its metrics.
  [[nodiscard]] int metric_count() const { return 1 + static_cast<int>(declared.metrics.size()); }
  [[nodiscard]] int fired_at() const { return first_figure; }
  [[nodiscard]] int metric_at(int metric) const { return first_figure + 1 + metric; }
  [[nodiscard]] int lucky_step_at() const { return first_figure + metric_count(); }
  [[nodiscard]] int lucky_calls_at() const { return lucky_step_at() + 1; }
  [[nodiscard]] int memory_at(int which, std::optional<Seat> seat = {}) const {
    return lucky_calls_at() + 1 + which * (1 + max_players) + (seat ? 1 + index(*seat) : 0);
  }
  [[nodiscard]] int end_of_figures() const { return memory_at(static_cast<int>(declared.memory.size())); }
};

}  // namespace popsim::house
