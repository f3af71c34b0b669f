#pragma once

#include <span>

#include "sim/play/seconds.h"
#include "sim/poker/repertoire.h"

namespace popsim::poker {

/// A team's members are all alike.
struct Traits {
  double skill = 0;
  int team_size = 0;
  double leniency = 0;
  int handicap = 0;
  double answer_seconds = 0;
  int burns_to_lose = 0;
  int extra_refills = 0;
  bool names_topics = false;
};

struct Settings {
  int hands = 0;
  ByCard<int> cards{};
  int burns_to_lose = 0;
  int max_pot = 0;
  double answer_seconds = 0;
  double sudden_death_seconds = 0;
  int free_refills = 0;
  bool refills_shared = true;
  bool add_on = true;
  bool chip_on_failed_call = false;
  int max_answers = 0;
  Repertoire repertoire;

  double half_known_rank = 0;
  double fame_slope = 0;
  double overload = 0;
  double recall_seconds = 0;
  double recognition_bonus = 0;
  double hazy_rate = 0;
  double hazy_accuracy = 0;
  double repeat_rate = 0;
  double notice_rate = 0;
  double invent_seconds = 0;
  double lucky_bluff = 0;

  std::int64_t hand_ms = 0;
  std::int64_t answer_ms = 0;
  std::int64_t call_ms = 0;
  std::int64_t ruling_ms = 0;

  ArrayBy<Player, Traits, 2> teams{};
  TimeLimit time_limit;

  static Settings read(SettingsReader& experiment, std::span<SettingsReader> players);
  void check(const SettingsReader& experiment) const;
};

}  // namespace popsim::poker
