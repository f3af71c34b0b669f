#include "sim/chef/rules.h"

#include "sim/base/errors.h"
#include "sim/base/shared_tables.h"
#include "sim/chef/rows.h"

namespace popsim::chef {
namespace {

Handful handful_of(const TotalsChances& chances) {
  Handful handful{};
  std::vector<double> weights;
  for (const auto& [bytes, chance] : chances) {
    handful.totals.push_back({bytes});
    weights.push_back(chance);
  }
  handful.lottery = ByteLottery(weights);
  for (const Flavor flavor : First<Flavor>(max_flavors)) {
    handful.kernels[flavor] =
        ByteTable::of([&](std::size_t at) { return at < weights.size() ? handful.totals[at][flavor] : 0; });
  }
  return handful;
}

std::vector<Handful> in_handfuls(const std::vector<Die>& dice) {
  std::vector<Handful> handfuls;
  for (auto die = dice.begin(); die != dice.end();) {
    TotalsChances chances = with_another(*die, {{0, 1.0}});
    while (++die != dice.end()) {
      TotalsChances more = with_another(*die, chances);
      if (more.size() > Handful::most_totals) break;
      chances = std::move(more);
    }
    handfuls.push_back(handful_of(chances));
  }
  return handfuls;
}

std::shared_ptr<const std::vector<Handful>> shared_handfuls(const std::vector<Die>& dice) {
  static SharedTables<std::vector<Die>, std::vector<Handful>> tables;
  return tables.get(dice, [&] { return in_handfuls(dice); });
}

ByteLottery overlooked_flavors(double miss_rate, int flavors) {
  std::vector<double> chances(std::size_t{1} << flavors, 1.0);
  for (std::size_t set = 0; set < chances.size(); ++set) {
    for (int flavor = 0; flavor < flavors; ++flavor)
      chances[set] *= (set >> flavor & 1U) != 0 ? miss_rate : 1 - miss_rate;
  }
  return ByteLottery(chances);
}

std::shared_ptr<const RaceTable> shared_race_table(const Settings& settings) {
  static SharedTables<std::pair<std::vector<Reaction>, double>, RaceTable> tables;
  std::vector<Reaction> racers;
  racers.reserve(settings.players.size());
  for (const Traits& traits : settings.players) racers.push_back(traits.reaction);
  return tables.get({racers, settings.tie_window_ms}, [&] {
    const std::vector<double> chances = race_chances(racers, settings.tie_window_ms);
    return RaceTable{chances, ByteLottery(chances)};
  });
}

}  // namespace

Rules::Rules(const Settings& settings)
    : Settings(settings),
      card_points(Cards::weights_under(scoring)),
      rows_pack(flavor_count() <= PackedRow::most_flavors && std::ranges::all_of(deck.items, fits_a_hand)),
      handfuls(shared_handfuls(dice)),
      race(shared_race_table(settings)) {
  for_each_card(deck, [&](Card card) { cards.push_back(card); });
  std::ranges::unique_copy(cards, std::back_inserter(kinds));
  for (int rank = 0; rank < max_kernels * flavor_count(); ++rank)
    names_by_rank.push_back(name(card_ranked(rank)));
  std::vector<int> copies(kinds.size());
  std::ranges::transform(kinds, copies.begin(),
                         [&](Card kind) { return deck[flavor_of(kind)].with(kernels_of(kind)); });
  if (Urn::can_hold(copies)) urn.emplace(copies);
  for (int at = 0; at < 2 * player_count(); ++at) seats_twice[at] = static_cast<Seat>(at % player_count());
  for (const Action action : First<Action>(max_icons))
    action_die.insert(action_die.end(), action_faces[action], action);
  action_lottery = ByteLottery(std::vector<double>(action_faces.items.begin(), action_faces.items.end()));
  for (const Player player : First<Player>(player_count())) {
    if (traits(player).miss_rate == 0) continue;
    who_misses.add(player);
    overlooked[player] = overlooked_flavors(traits(player).miss_rate, flavor_count());
  }
}

int Rules::wait_ms(SetOf<Player> winners) const {
  double longest = 0;
  for (const Player player : winners) longest = std::max(longest, traits(player).reaction.delay_ms);
  return static_cast<int>(std::lround(longest));
}

Faces Rules::faces_that_make(Totals totals, Random random) const {
  static SharedTables<std::vector<Die>, std::vector<TotalsChances>> tables;
  const auto of_the_first = tables.get(dice, [&] {
    std::vector<TotalsChances> chances = {{{0, 1.0}}};
    for (const Die& die : dice) {
      chances.push_back(with_another(die, chances.back()));
      if (chances.back().size() > most_chances)
        throw RunError(
            "the dice have too many totals for a rule to read each die; give fewer dice or flavors");
    }
    return chances;
  });
  Faces faces{};
  for (std::size_t die = dice.size(); die-- > 0;) {
    // Each face is weighed by the chance that the dice before it make the rest.
    const TotalsChances& before = (*of_the_first)[die];
    double weights = 0;
    for (std::size_t face = 0; face < dice[die].size(); ++face) {
      const auto rest = before.find(totals.bytes - dice[die][face].bytes);
      if (rest == before.end()) continue;
      weights += rest->second;
      if (random.uniform() * weights <= rest->second) faces[die] = static_cast<std::uint8_t>(face);
    }
    totals.bytes -= dice[die][faces[die]].bytes;
  }
  return faces;
}

TotalsChances with_another(const Die& die, const TotalsChances& chances,
                           const std::function<Totals(Totals)>& kept) {
  TotalsChances with_die;
  for (const auto& [bytes, chance] : chances) {
    for (const Totals face : die)
      with_die[kept(Totals{bytes} + face).bytes] += chance / static_cast<double>(die.size());
    if (with_die.size() > most_chances) break;
  }
  return with_die;
}

std::vector<double> total_chances(const std::vector<Die>& dice, Flavor flavor) {
  TotalsChances chances = {{0, 1.0}};
  for (const Die& die : dice)
    chances = with_another(die, chances, [&](Totals totals) { return Totals::of(flavor, totals[flavor]); });
  std::vector<double> by_total(Totals{chances.rbegin()->first}[flavor] + 1);
  for (const auto& [bytes, chance] : chances) by_total[Totals{bytes}[flavor]] = chance;
  return by_total;
}

}  // namespace popsim::chef
