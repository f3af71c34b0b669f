#pragma once

#include <cstdint>
#include <string>

#include "sim/base/errors.h"

namespace popsim {

/// Something that the user could do next. Each front end words it, since only it knows its own controls.
enum class Hint : std::uint8_t {
  // Ways out of a refusal.
  sample_the_grid,
  vary_something,
  give_a_goal,
  set_not_vary,
  give_one_variant,
  list_contestants,
  give_options_in_list,
  give_a_folder,
  name_the_players,
  resume_or_force,
  extend_or_force,
  force_to_replace,
  force_to_set_aside,
  force_to_start_over,
  repeat_or_start_over,
  log_games_as_before,
  force_to_mix_engines,
  give_a_sheet,
  name_the_title,
  say_who_it_is,
  say_what_zero_means,
  free_a_setting,
  drop_the_cloud,

  // Notes on an answer.
  play_more_games,
  resume_to_skip,
  try_a_shorter_game,
  try_more_tables,
  widen_a_range,
  measure_skill,
  set_tolerance,
  write_all_rows,
  write_the_lid,
  pick_a_variant,
  change_a_setting,
  use_a_rule,
  keep_what_was_learned,
  seat_what_was_learned,
};

/// A refusal whose message gives the place and the cause, and whose way out is a hint.
class HintedError : public InputError {
 public:
  HintedError(const std::string& message, Hint way_out) : InputError(message), hint(way_out) {}

  Hint hint;
};

}  // namespace popsim
