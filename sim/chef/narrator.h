#pragma once

#include <string>
#include <vector>

#include "sim/chef/events.h"

namespace popsim::chef {

/// Tells a game in the rulebook's words.
class Narrator {
 public:
  Narrator(BySeat<std::string> names, std::vector<std::string>& lines)
      : names_(std::move(names)), lines_(lines) {}

  template <class Row>
  void operator()(const auto& event, const State<Row>& state) {
    state_ = &state;
    cards_left_ = state.draw_pile.size();
    for (const Seat seat : state.seating.seats()) rows_[seat] = state.by_flavor(state.row[seat]);
    if constexpr (requires { event.overlooked(state); }) {
      tell_overlooked(event.seat, event.overlooked(state));
    } else if constexpr (std::is_same_v<decltype(event), const Collected<Row>&>) {
      tell_collected(event.seat, state.by_flavor(event.before));
    } else {
      tell(event);
    }
  }

  /// After the last event.
  [[nodiscard]] std::vector<Zone> zones(const Tableau& state) const;

 private:
  void tell_collected(Seat seat, ByFlavor<Cards> before);
  void tell(const Shook& event);
  void tell(const WonRace& event);
  void tell(const TookBurnt& event);
  void tell(const Stole& event);
  void tell(const FoundNoVictim& event);
  void tell(const Drew& event);
  void tell(const CountedCorn& event);
  void tell(const Borrowed& event);
  void tell_overlooked(Seat seat, SetOf<Flavor> flavors);
  void tell(const Standing& event);
  void tell(const CountedUp& event);

  [[nodiscard]] std::string spelled(const ByFlavor<Cards>& cards) const;
  void say(const std::string& line) { lines_.push_back("  " + line); }

  BySeat<std::string> names_;
  std::vector<std::string>& lines_;
  const Tableau* state_ = nullptr;
  BySeat<ByFlavor<Cards>> rows_{};
  int cards_left_ = 0;
  Scores told_scores_{};
  std::vector<Piece> dice_;
};

}  // namespace popsim::chef
