#include "sim/popcorn/kernel.h"

namespace popsim::popcorn {

std::string kernel_obstacle(const RunSettings& run, const Rules& rules) {
  // clang-format off
  static constexpr auto honored = std::to_array<std::string_view>({
      "rules.start_tiles", "rules.win_tiles", "rules.tiles.cast", "rules.tiles.characters", "rules.tiles.story",
      "rules.tiles.quote", "rules.redeal", "rules.max_swaps", "rules.swap_between_clues", "rules.break_penalty",
      "rules.cards", "rules.bonus_cards", "rules.bonus_deck", "rules.tie_window_ms", "rules.max_cards",
      "rules.time_limit",
      "model.difficulty", "model.difficulty_sd", "model.clue_difficulty.", "model.carry", "model.repeat_bonus",
      "model.hunch_rate", "model.hunch_accuracy", "model.recall_ms", "model.consensus",
      "model.seconds.deal", "model.seconds.card", "model.seconds.clue", "model.seconds.swap",
      "films", "film_columns.", "film_seed",
      "players.N.reaction_ms", "players.N.reaction_sd_ms", "players.N.reaction_tail_ms", "players.N.delay_ms",
      "players.N.skill", "players.N.clue_skill.", "players.N.affinity.",
      "players.N.handicap", "players.N.extra_tiles", "players.N.team",
      "players.N.strategy", "players.N.boldness", "players.N.block_when", "players.N.swap_threshold",
      "players.N.patience", "players.N.block_cost", "players.N.most_swaps"});
  // clang-format on
  // Penalties could bring one player the whole box, and a hand is counted in signed bytes.
  if (rules.break_penalty == Penalty::extra_tile && rules.tiles.size() > 127) return "rules.tiles";
  return run.first_unhonored(honored);
}

}  // namespace popsim::popcorn
