#pragma once

#include <optional>

#include "sim/chef/nouns.h"

namespace popsim::chef {

/// What house rules have made of the round in play.
struct Rulings {
  bool has_totals = false;      ///< Scripts see the totals from the shake on, and not only from the count.
  bool dice_are_fresh = false;  ///< From a shake until anything is done about it.
  Seats fastest;
  bool counts_after_a_pop = false;

  // Of a steal.
  Seats safe;
  std::optional<bool> thief_picks;
  int cards_to_steal = 0;  ///< Those still to come.
  int cards_stolen = 0;
  Card last_stolen{};
};

/// The cards that have left the rows. The rulebook forgets their flavors, but a house rule may ask.
template <class Row>
struct TrackedCards {
  BySeat<Row> pile{};
  BySeat<Row> haul{};  ///< Of the last count.
  Row discards{};
};

}  // namespace popsim::chef
