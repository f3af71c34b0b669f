#include "strategies/popcorn/roster.h"

#include "sim/engine/vector_engine.h"
#include "strategies/popcorn/lane_players.h"
#include "strategies/popcorn/random.h"
#include "strategies/popcorn/shark.h"
#include "strategies/popcorn/swapper.h"

namespace popsim::popcorn {
namespace {

double read_boldness(SettingsReader& player) {
  return player.number("boldness", 0.5, {0, 1}, {Source::user, "chance of voicing a legal hunch"});
}

double read_swap_threshold(SettingsReader& player, double usual) {
  return player.number("swap_threshold", usual, {-10, 10},
                       {Source::user, "the least that a swap must be worth, in tiles"});
}

Maker<Popcorn> honest(SettingsReader& player, const Roster<Popcorn>&) {
  return MakerOf<Popcorn, Sealed<Honest>>{
      [boldness = read_boldness(player)](const Rules&) { return Sealed<Honest>(boldness); }};
}

Maker<Popcorn> blocker(SettingsReader& player, const Roster<Popcorn>&) {
  const double boldness = read_boldness(player);
  const BlockWhen when = player.choice(
      "block_when", BlockWhen::round, {"game", "round", "free"},
      {Source::user,
       "block when a rival could win the game, or the round, or also when it costs nothing",
       {},
       {"habit of blocking", {"blocks to save the {}", {{"free", "blocks whenever they are free"}}}}});
  return MakerOf<Popcorn, Sealed<Honest>>{[=](const Rules&) { return Sealed<Honest>(boldness, when); }};
}

Maker<Popcorn> swapper(SettingsReader& player, const Roster<Popcorn>&) {
  const double boldness = read_boldness(player);
  const double threshold = read_swap_threshold(player, 0.8);
  return MakerOf<Popcorn, Swapper>{[=](const Rules& rules) { return Swapper(rules, boldness, threshold); }};
}

Maker<Popcorn> shark(SettingsReader& player, const Roster<Popcorn>&) {
  const Shark::Options options = {
      amount(read_swap_threshold(player, 0.4)),
      amount(player.number("patience", 0.7, {0, 10},
                           {Source::user, "how much it values keeping its guess for a later clue"})),
      amount(player.number("block_cost", 0.8, {0, 10},
                           {Source::user, "what it thinks turning a tile back up costs, in tiles"})),
      player.integer("most_swaps", 8, {0, 100},
                     {Source::user,
                      "it swaps only while a card has had fewer swaps than this",
                      {},
                      {"own limit on swaps", {"an own limit of {} swap{s} a card"}},
                      {.caps = "rules.max_swaps"}}),
  };
  return MakerOf<Popcorn, Shark>{[=](const Rules& rules) { return Shark(rules, options); }};
}

std::vector<StrategyInfo::OptionalMove> optional_moves() {
  const auto blocks = [](const char* when) {
    return Value::Map{{"strategy", "blocker"}, {"block_when", when}};
  };
  // No option keeps a shark from a block that costs nothing.
  return {{"swap", {{"most_swaps", 0}}, {}, {{"swap_threshold", -10}}},
          {"block", {{"strategy", "honest"}}, blocks("game"), blocks("free")}};
}

/// A Lineup of honest players, blockers, swappers and sharks, whose decisions are inlined. Games are 8%
/// faster where the compiler knows that no one swaps.
template <bool HasSwappers>
class Inlined {
 public:
  Inlined(const std::vector<Maker<Popcorn>>& makers, const Rules& rules) {
    for (const Maker<Popcorn>& make : makers) {
      const auto player = static_cast<Player>(owned_.size());
      auto* strategy = dynamic_cast<Honest*>(owned_.emplace_back(make(rules)).get());
      honest_[player] = dynamic_cast<Sealed<Honest>*>(strategy);
      swappers_[player] = dynamic_cast<Swapper*>(strategy);
      sharks_[player] = dynamic_cast<Shark*>(strategy);
      anyone_blocks_freely_ |= strategy->block_when() == BlockWhen::free || sharks_[player] != nullptr;
      anyone_blocks_ |= strategy->block_when() != BlockWhen::never || sharks_[player] != nullptr;
    }
  }

  Inlined& for_new_game() { return *this; }
  Move decide(const View& view, Random& random) {
    if (Sealed<Honest>* honest = honest_[view.player()]; !HasSwappers || honest != nullptr)
      return Decisions::ask(*honest, view, random);
    if (Shark* shark = sharks_[view.player()]) return Decisions::ask(*shark, view, random);
    return Decisions::ask(*swappers_[view.player()], view, random);
  }

  /// None of them breaks rule 5 on a hunch, or when no rival could guess.
  [[nodiscard]] Seats seats_to_ask(const View& view, Seats knowing) const {
    const Seats legal = view.card().legal;
    if (!anyone_blocks_) return legal - knowing;
    const Seats threats = anyone_blocks_freely_ ? legal : view.on_last_tile(legal);
    return (legal - knowing) | either(threats.empty(), Seats{}, knowing - legal);
  }

 private:
  std::vector<std::unique_ptr<DeciderOf<Popcorn>>> owned_;
  ByPlayer<Sealed<Honest>*> honest_{};
  ByPlayer<Swapper*> swappers_{};
  ByPlayer<Shark*> sharks_{};
  bool anyone_blocks_ = false;
  bool anyone_blocks_freely_ = false;
};

/// The key of a setting that the kernel doesn't honor, or that doesn't fit the lanes, if there is one.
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

std::unique_ptr<Engine> inlined_engine(const RunSettings& run, const std::shared_ptr<const Rules>& rules,
                                       const std::vector<Maker<Popcorn>>& makers, Simd simd) {
  if (!all_are_among<Popcorn, Sealed<Honest>, Swapper, Shark>(makers)) return nullptr;
  const auto engine = all_are_among<Popcorn, Sealed<Honest>>(makers)
                          ? kernel_or_scalar<Popcorn, LaneTable, Inlined<false>>
                          : kernel_or_scalar<Popcorn, LaneTable, Inlined<true>>;
  return engine(run, rules, makers, simd, InstructionSet::avx2, kernel_obstacle(run, *rules));
}

}  // namespace

Roster<Popcorn> roster() {
  using enum StrategyInfo::Role;
  Roster<Popcorn> roster;
  roster.add<RandomPlayer>(
      {"random", "picks clues and swaps at random, and shouts half the time, legal or not", simplest});
  roster.add({"honest", "never swaps or breaks rule 5, and picks a clue that it can answer", usual}, honest);
  roster.add({"blocker", "honest, but breaks rule 5 to stop a rival", other}, blocker);
  roster.add(
      {"swapper", "honest, but swaps toward its strong clues and hands hard tiles to the leader", other},
      swapper);
  roster.add({"shark",
              "weighs every clue, swap, hunch and block by its chance of winning",
              best_by_hand,
              {},
              optional_moves()},
             shark);
  add_learned_players(roster);
  roster.add_shortcut(inlined_engine, is_among<Popcorn, Sealed<Honest>, Swapper, Shark>);
  return roster;
}

}  // namespace popsim::popcorn
