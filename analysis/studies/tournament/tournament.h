#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/answer/answer.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// Who meets whom. At each table player 1 is of one kind, and all the others are of another.
struct Schedule {
  struct Table {
    std::size_t lone = 0;
    std::size_t field = 0;

    bool operator==(const Table&) const = default;
  };

  std::vector<std::string> names;
  std::optional<std::size_t> gauntlet;  ///< The contestant who is at every table, if one is.

  /// In the order in which they are played.
  [[nodiscard]] std::vector<Table> tables() const;
};

/// `tables` are those of the schedule.
[[nodiscard]] Answer conclude_tournament(const Schedule& schedule, std::span<const Trial> tables);

/// The shortest ring of three or more in which each beats the next, and is not beaten by it. Empty if there
/// is none.
[[nodiscard]] std::vector<std::size_t> find_cycle(const std::vector<std::vector<bool>>& beats);

}  // namespace popsim
