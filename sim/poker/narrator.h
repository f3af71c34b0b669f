#pragma once

#include <string>
#include <vector>

#include "sim/play/events.h"
#include "sim/poker/events.h"
#include "sim/poker/state.h"

namespace popsim::poker {

/// Tells a match in the rulebook's words. What one team can't see is in parentheses.
class Narrator {
 public:
  Narrator(BySeat<std::string> names, std::vector<std::string>& lines)
      : names_(std::move(names)), lines_(lines) {}

  void operator()(const Dealt& event, const State& state);
  void operator()(const Passed& event, const State& state);
  void operator()(const PassedOver& event, const State& state);
  void operator()(const SaidTitle& event, const State& state);
  void operator()(const Described& event, const State& state);
  void operator()(const TimedOut& event, const State& state);
  void operator()(const Ruled& event, const State& state);
  void operator()(const Accepted& event, const State& state);
  void operator()(const Challenged& event, const State& state);
  void operator()(const Checked& event, const State& state);
  void operator()(const Recognized& event, const State& state);
  void operator()(const AddedChip& event, const State& state);
  void operator()(const Burned& event, const State& state);
  void operator()(const BeganAddOn& event, const State& state);
  void operator()(const TookPot& event, const State& state);
  void operator()(const Standing& event, const State& state);

  [[nodiscard]] static std::vector<Zone> zones(const State& state);

 private:
  /// The rules follow no single title, so this picks one of the pool that fits what they drew.
  std::string cast_title(const State& state, bool is_known);

  [[nodiscard]] const std::string& answerer(const State& state) const { return names_[state.turn.team]; }
  [[nodiscard]] const std::string& listener(const State& state) const {
    return names_[rival_of(state.turn.team)];
  }
  void begin_answer(const State& state, const std::string& deed);
  void go_on(const std::string& sentence);

  BySeat<std::string> names_;
  std::vector<std::string>& lines_;
  std::size_t lines_to_the_answer_ = 0;  ///< Any more are a house rule's.
  std::vector<bool> is_cast_;            ///< By title of the pool.
  std::string last_said_;
  std::string last_accepted_;
};

}  // namespace popsim::poker
