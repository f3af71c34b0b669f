#pragma once

#include <string>
#include <vector>

#include "sim/play/events.h"
#include "sim/popcorn/events.h"
#include "sim/popcorn/state.h"

namespace popsim::popcorn {

/// Tells a game in the rulebook's words.
class Narrator {
 public:
  Narrator(BySeat<std::string> names, std::vector<std::string>& lines)
      : names_(std::move(names)), lines_(lines) {}

  void operator()(const Dealt& event, const State& state);
  void operator()(const DrewCard& event, const State& state);
  void operator()(const Proposed& event, const State& state);
  void operator()(const Swapped& event, const State& state);
  void operator()(const ReadClue& event, const State& state);
  void operator()(const Guessed& event, const State& state);
  void operator()(const Tied& event, const State& state);
  void operator()(const Paid& event, const State& state);
  void operator()(const PutCardAway& event, const State& state);
  void operator()(const WonRound& event, const State& state);
  void operator()(const Finished& event, const State& state);
  void operator()(const Standing& event, const State& state);

  [[nodiscard]] static std::vector<Zone> zones(const State& state);

 private:
  [[nodiscard]] std::string named(Seats seats) const;
  void say(const std::string& line) { lines_.push_back("    " + line); }

  BySeat<std::string> names_;
  std::vector<std::string>& lines_;
};

}  // namespace popsim::popcorn
