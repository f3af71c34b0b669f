#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/chance/borrowed.h"
#include "sim/chance/byte_lottery.h"
#include "sim/chance/urn.h"
#include "sim/chef/sets.h"
#include "sim/chef/settings.h"

namespace popsim::chef {

/// Dice that one draw rolls together: as many as have up to 16 distinct totals, or else one die.
struct Handful {
  static constexpr std::size_t most_totals = 16;

  std::vector<Totals> totals;
  ByteLottery lottery;
  ByFlavor<ByteTable> kernels;  ///< The first 16 totals again, for vectors to look up.
};

struct RaceTable {
  std::vector<double> chances;  ///< By the bits of the winning players.
  ByteLottery lottery;
};

/// What each die shows, as a position among its faces.
using Faces = std::array<std::uint8_t, max_dice>;

/// The settings, with all that can be worked out before a game.
struct Rules : Settings {
  explicit Rules(const Settings& settings);

  /// What a game would take at a real table, apart from waiting for shouts.
  [[nodiscard]] std::int64_t milliseconds(int shakes, int pops, int steals) const {
    return setup_ms + (shakes - pops) * shake_ms + pops * pop_ms + steals * steal_ms;
  }

  /// What the winners of a race add to the clock: the longest of their waits.
  [[nodiscard]] int wait_ms(SetOf<Player> winners) const;

  /// Scripts know a card by its rank: those with more kernels come first, and then the flavors in order.
  [[nodiscard]] Card card_ranked(int rank) const {
    return card_of(static_cast<Flavor>(rank % flavor_count()), max_kernels - rank / flavor_count());
  }

  /// The luck rolls only totals. This draws single dice that make them, each way as often as it comes up.
  /// Throws RunError if the dice have over most_chances totals.
  [[nodiscard]] Faces faces_that_make(Totals totals, Random random) const;

  std::uint64_t serial = new_serial_number();
  std::vector<Card> cards;  ///< The deck, in order.
  std::vector<Card> kinds;  ///< One of each.
  std::vector<std::string> names_by_rank;
  std::optional<Urn> urn;          ///< Of those kinds, unless the deck is too large for one.
  std::vector<Action> action_die;  ///< Its faces.
  ByteLottery action_lottery;
  Cards::Weights card_points;
  std::array<Seat, std::size_t{2} * max_players> seats_twice{};
  SetOf<Player> who_misses;
  ByPlayer<ByteLottery> overlooked;  ///< For each of those, the set of flavors missed in a shake.
  bool may_end_early = target_score != 0 || time_limit.is_set();
  bool anyone_waits = wait_ms(SetOf<Player>::first(player_count())) > 0;
  bool rows_pack = false;  ///< Whether PackedRow can hold every row of this deck.

  std::shared_ptr<const std::vector<Handful>> handfuls;
  std::shared_ptr<const RaceTable> race;
  const MatchTable* matches = &MatchTable::instance();
};

/// The chance of each Totals, by its bytes.
using TotalsChances = std::map<std::uint64_t, double>;

inline constexpr std::size_t most_chances = 1'000'000;

/// The chances after one more die, which are cut short once they pass most_chances. `kept` may drop what
/// doesn't matter of the totals.
[[nodiscard]] TotalsChances with_another(const Die& die, const TotalsChances& chances,
                                         const std::function<Totals(Totals)>& kept = std::identity());

/// The chance of each total of one flavor, from 0 up.
[[nodiscard]] std::vector<double> total_chances(const std::vector<Die>& dice, Flavor flavor);

}  // namespace popsim::chef
