#include "sim/chef/kernel/tables.h"

namespace popsim::chef {
namespace {

// Beyond these, too many games would outgrow a byte for the kernel to be worth trying.
constexpr int highest_penalty = 25;
constexpr int most_room_for_penalties = 100;
constexpr int highest_first_score = 180;

/// Each player's handicap, and the team's.
struct Handicaps {
  explicit Handicaps(const Rules& rules) {
    const Seating seating = Seating::in_order(rules.player_count());
    teams = rules.team_names.seated(seating);
    for (const Seat seat : seating.seats()) own[seat] = rules.traits(seating.player[seat]).handicap;
    for (const Seat seat : seating.seats()) {
      lowest = std::min({lowest, own[seat], teams.score_of(seat, own)});
      highest = std::max({highest, own[seat], teams.score_of(seat, own)});
    }
  }

  Teams teams;
  Scores own{};
  int lowest = 0;
  int highest = 0;
};

int zero_score_of(const Rules& rules) {
  const int penalties = rules.burnt_cards * std::ranges::max(rules.burnt_penalty.items);
  return 1 + std::min(penalties, most_room_for_penalties) - Handicaps(rules).lowest;
}

int highest_total(const Rules& rules) {
  int highest = 0;
  for (const Flavor flavor : rules.all_flavors()) {
    int total = 0;
    for (const Die& die : rules.dice)
      total += std::ranges::max(die, {}, [&](Totals face) { return face[flavor]; })[flavor];
    highest = std::max(highest, total);
  }
  return highest;
}

/// The cores of up to this many kernels that some flavor has, in the order of MatchingSets::largest.
std::vector<Cards> cores_within(int total, const Rules& rules) {
  std::vector<Cards> cores;
  for (int fours = total / 4; fours >= 0; --fours) {
    for (int threes = (total - 4 * fours) / 3; threes >= 0; --threes) {
      for (int twos = (total - 4 * fours - 3 * threes) / 2; twos >= 0; --twos) {
        const Cards core = Cards::of(4, fours) + Cards::of(3, threes) + Cards::of(2, twos);
        if (!core.empty() &&
            std::ranges::any_of(rules.deck.items, [&](Cards flavor) { return flavor.contains(core); }))
          cores.push_back(core);
      }
    }
  }
  // A set's size is the total, less what its core has in kernels over cards.
  std::ranges::stable_sort(cores, {}, [](Cards core) { return core.kernels() - core.size(); });
  return cores;
}

/// Of the first eight of these.
KernelTables::SetPage page_of(std::span<const Cards> cores) {
  const int size = std::min(8, static_cast<int>(cores.size()));
  const auto cores_that = [&](const auto& suit) {
    return ByteTable::of([&](int figure) {
      unsigned bits = 0;
      for (int at = 0; at < size; ++at) bits |= suit(cores[at], figure) ? 0x80U >> at : 0;
      return bits;
    });
  };
  KernelTables::SetPage page{};
  for (int kernels = 2; kernels <= 4; ++kernels)
    page.held[kernels - 2] = cores_that([&](Cards core, int count) { return core.with(kernels) <= count; });
  page.within = cores_that([](Cards core, int total) { return core.kernels() <= total; });
  page.reaching = cores_that([](Cards core, int rest) { return core.kernels() >= rest; });

  const auto list = [&](int code, Cards core) {
    page.low_spared[code] =
        static_cast<std::uint8_t>(16 * core.kernels() + KernelTables::most_alike - core.with(2));
    page.high[code] = static_cast<std::uint8_t>(16 * core.with(4) + core.with(3));
  };
  page.low_spared[KernelTables::SetPage::no_set] = 0xFF;
  list(KernelTables::SetPage::only_ones, {});
  for (int at = 0; at < size; ++at) list(8 - at, cores[at]);
  if (!cores.empty()) page.least_total = std::ranges::min(cores, {}, &Cards::kernels).kernels();
  return page;
}

}  // namespace

std::string KernelTables::obstacle(const RunSettings& run, const Rules& rules) {
  // clang-format off
  static constexpr auto honored = std::to_array<std::string_view>({
      "rules.scoring", "rules.burnt_penalty.basic", "rules.burnt_penalty.advanced", "rules.row_size",
      "rules.final_rounds", "rules.deck", "rules.burnt_cards", "rules.dice", "rules.die_faces",
      "rules.action_die.pop", "rules.action_die.burnt", "rules.action_die.steal", "rules.action_die.draw",
      "rules.action_die.blank", "rules.steal", "rules.equal_turns", "rules.target_score", "rules.time_limit",
      "rules.tie_window_ms", "rules.max_shakes",
      "model.seconds.setup", "model.seconds.shake", "model.seconds.pop", "model.seconds.steal",
      "players.N.reaction_ms", "players.N.reaction_sd_ms", "players.N.reaction_tail_ms", "players.N.delay_ms",
      "players.N.miss_rate", "players.N.handicap", "players.N.row_size", "players.N.team", "players.N.strategy"});
  // clang-format on
  if (std::string key = run.first_unhonored(honored); !key.empty()) return key;
  if (!rules.urn || rules.flavor_count() > most_flavors || rules.whole_deck().highest() > most_kernels)
    return "rules.deck";
  if (rules.burnt_penalty[Scoring::basic] > highest_penalty) return "rules.burnt_penalty.basic";
  if (rules.burnt_penalty[Scoring::advanced] > highest_penalty) return "rules.burnt_penalty.advanced";
  if (zero_score_of(rules) + Handicaps(rules).highest > highest_first_score) return "players.N.handicap";
  return "";
}

KernelTables::KernelTables(const Rules& rules) : zero_score(zero_score_of(rules)) {
  const int highest = highest_total(rules);
  has_higher_totals = highest > highest_match;
  const std::vector<Cards> cores = cores_within(std::min(highest, highest_match), rules);
  for (std::size_t first = 0; first == 0 || first < cores.size(); first += 8)
    set_pages.push_back(page_of(std::span(cores).subspan(first)));

  for (std::size_t kind = 0; kind < rules.kinds.size(); ++kind) {
    const int kernels = kernels_of(rules.kinds[kind]);
    card_bytes[flavor_of(rules.kinds[kind])][kernels <= 2 ? 0 : 1][kind] =
        kernels == 1 || kernels == 4 ? 16 : 1;
  }

  const Handicaps handicaps(rules);
  has_teams = handicaps.teams.anyone_has_a_partner();
  for (int player = 0; player < rules.player_count(); ++player) {
    const auto seat = static_cast<Seat>(player);
    row_size[player] = static_cast<std::uint8_t>(rules.players[player].row_size);
    team[player] = static_cast<std::uint8_t>(handicaps.teams.of(seat).front());
    first_score[player] = static_cast<std::uint8_t>(zero_score + handicaps.own[seat]);
    first_team_score[player] =
        static_cast<std::uint8_t>(zero_score + handicaps.teams.score_of(seat, handicaps.own));
  }

  longest_deal = std::ranges::max(row_size);
  shape = {rules.player_count(), rules.flavor_count(),
           (longest_deal + largest_portion - 1) / largest_portion};
  for (int at = 0; at < 2 * rules.player_count(); ++at)
    deal_order.insert(deal_order.end(), shape.portions, rules.seats_twice[at]);
}

}  // namespace popsim::chef
