#pragma once

#include <string>
#include <vector>

#include "sim/play/observers.h"
#include "sim/poker/events.h"
#include "sim/poker/table.h"

namespace popsim::poker {

/// Tells a match in the rulebook's words. What one team can't see is in parentheses.
class Narrator {
 public:
  Narrator(BySeat<std::string> names, std::vector<std::string>& lines)
      : names_(std::move(names)), lines_(lines) {}

  void operator()(const Dealt& event, const Table& table);
  void operator()(const PassedOver& event, const Table& table);
  void operator()(const SaidTitle& event, const Table& table);
  void operator()(const Described& event, const Table& table);
  void operator()(const TimedOut& event, const Table& table);
  void operator()(const Ruled& event, const Table& table);
  void operator()(const Accepted& event, const Table& table);
  void operator()(const Checked& event, const Table& table);
  void operator()(const Recognized& event, const Table& table);
  void operator()(const AddedChip& event, const Table& table);
  void operator()(const Burned& event, const Table& table);
  void operator()(const BeganAddOn& event, const Table& table);
  void operator()(const TookPot& event, const Table& table);
  void operator()(const Standing&, const Table&) {}

 private:
  /// The rules follow no single title, so this picks one of the pool that fits what they drew.
  std::string cast_title(const Table& table, bool is_known);

  [[nodiscard]] const std::string& answerer(const Table& table) const { return names_[table.turn.team]; }
  [[nodiscard]] const std::string& listener(const Table& table) const {
    return names_[rival_of(table.turn.team)];
  }
  void begin_answer(const Table& table, const std::string& deed);
  void go_on(const std::string& sentence) { lines_.back() += " " + sentence; }

  BySeat<std::string> names_;
  std::vector<std::string>& lines_;
  std::vector<bool> is_cast_;  ///< By title of the pool.
  std::string last_said_;
  std::string last_accepted_;
};

}  // namespace popsim::poker
