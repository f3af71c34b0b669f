#pragma once

#include <vector>

#include "strategies/chef/greedy.h"

namespace popsim::chef {

/// Weighs what the cards left in a row are likely to earn, and robs where it helps its chances most.
class Planner final : public Greedy {
 public:
  explicit Planner(const Rules& rules);

  Cards choose_set(const View& view, Random& random) override;
  Seat choose_victim(const View& view, Random& random) override;

 private:
  /// The points that one flavor's cards can expect from one count of the corn.
  [[nodiscard]] double prospects(Flavor flavor, Cards cards);
  [[nodiscard]] double work_out_prospects(Flavor flavor, Cards cards) const;

  /// Few rows are common, so their prospects are kept. An empty row has none.
  struct Known {
    Cards cards;
    double prospects = 0;
  };
  static constexpr unsigned known_bits = 8;

  const Rules& rules_;
  ByFlavor<std::vector<double>> total_chances_;
  ByFlavor<std::array<Known, 1U << known_bits>> known_{};
  double points_per_card_ =
      rules_.whole_deck().points(rules_.scoring) / static_cast<double>(rules_.cards.size());
};

}  // namespace popsim::chef
