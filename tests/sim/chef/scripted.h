#pragma once

// Games of Chef with stacked luck.

#include "sim/base/words.h"
#include "sim/chef/game.h"
#include "strategies/chef/greedy.h"
#include "tests/support/house.h"

namespace popsim::chef {

using test::has_text;
using test::Strings;
using enum Action;

inline constexpr Seat a{0};
inline constexpr Seat b{1};
inline constexpr Seat c{2};
inline constexpr unsigned a_wins = 1;
inline constexpr unsigned b_wins = 2;
inline constexpr unsigned c_wins = 4;

struct Shake {
  Action action = blank;
  std::string totals{};  ///< "3 plain,2 butter"
  unsigned race_winners = 0;
  int blind_pick = 0;
  unsigned runners_up = 0;  ///< Who win if none of the winners may race.
};

inline std::vector<Card> cards_in(const Rules& rules, const std::string& list) {
  std::vector<Card> cards;
  for (const std::string& name : list.empty() ? Strings{} : split(list, ','))
    cards.push_back(rules.parse_card(name, "a card"));
  return cards;
}

struct StackedLuck {
  const Rules& rules;
  std::string top_cards;
  std::vector<Shake> shakes;
  Shake shake{};
  Random random = Chance(1, 0).random(Stream::decisions);

  void shuffle(std::span<Card> order) const {
    std::ranges::copy(rules.cards, order.begin());
    auto next = order.begin();
    for (const Card card : cards_in(rules, top_cards)) {
      const auto found = std::find(next, order.end(), card);
      REQUIRE(found != order.end());
      std::rotate(next++, found, found + 1);
    }
  }
  void begin_shake(int number) { shake = shakes.at(number - 1); }
  [[nodiscard]] Action action() const { return shake.action; }
  [[nodiscard]] SetOf<Player> race_winners() const { return SetOf<Player>(shake.race_winners); }
  [[nodiscard]] SetOf<Player> race_winners_among(SetOf<Player> racers) const {
    return ((race_winners() & racers).empty() ? SetOf<Player>(shake.runners_up) : race_winners()) & racers;
  }
  [[nodiscard]] static std::uint64_t dice_seed() { return 1; }
  [[nodiscard]] int blind_pick(int) const { return shake.blind_pick; }
  [[nodiscard]] Totals totals() const {
    Totals sum;
    for (const Card shown : cards_in(rules, shake.totals))
      sum = sum + Totals::of(flavor_of(shown), kernels_of(shown));
    return sum;
  }
  [[nodiscard]] Totals noticed(Totals totals, Player player) const {
    return rules.traits(player).miss_rate == 1 ? Totals{} : totals;
  }
  [[nodiscard]] static int further_blind_pick(int, int) { return 0; }
  Random& decisions() { return random; }
};

/// Plays these shakes and stops, with greedy players in order, on both forms of row.
class Scripted {
 public:
  Scripted(Strings settings, const std::string& top_cards, const std::vector<Shake>& shakes,
           Decider<View, Move>* player = nullptr)
      : variant_(read(std::move(settings), shakes.size())),
        rules_(dynamic_cast<const SetupOf<Chef>&>(*variant_.setup).settings()) {
    Deciders<View, Move> players;
    players.of.items.fill(player != nullptr ? player : &greedy_);
    const auto play = [&]<class Row>(State<Row>& on, Strings& lines) {
      StackedLuck luck{rules_, top_cards, shakes};
      const auto watched_by = [&](auto& observer) { return Play(on, luck, players, observer).to_the_end(); };
      Ending result;
      if (variant_.run_settings().house_rules.empty()) {
        Narrator narrator({{"A", "B", "C"}}, lines);
        result = watched_by(narrator);
      } else {
        test::Refereed<Hooks<Row>> house(variant_, rules_);
        result = house.play(on, players, watched_by);
        lines = house.lines();
        fired = house.figure("house." + variant_.run_settings().house_rules.front().name + ".fired");
      }
      on.verify();
      return result;
    };
    Strings lines;
    ending = play(state, lines);
    story = join(lines, "\n");

    if (!rules_.rows_pack) return;
    State<PackedRow> packed(rules_, state.seating);
    Strings packed_lines;
    play(packed, packed_lines);
    REQUIRE(packed_lines == lines);
  }

  [[nodiscard]] std::string row(Seat seat) const {
    Strings names;
    for (const Flavor flavor : rules_.all_flavors()) {
      for (int kernels = 1; kernels <= max_kernels; ++kernels)
        names.insert(names.end(), state.row[seat].cards(flavor).with(kernels), rules_.name(flavor, kernels));
    }
    return join(names, ",");
  }
  [[nodiscard]] int score(Seat seat) const { return ending.scores[seat]; }

 private:
  static Variant read(Strings settings, std::size_t shakes) {
    settings.insert(settings.begin(), {"players=2", "rules.max_shakes=" + std::to_string(shakes)});
    return test::variant_of("chef", settings);
  }

  Variant variant_;
  Rules rules_;
  Greedy greedy_;

 public:
  State<CountedRow> state{rules_, Seating::in_order(rules_.player_count())};
  Ending ending;
  std::string story;
  int fired = 0;  ///< By the first house rule.
};

inline const std::string plain_against_butter =
    "1 plain,2 plain,3 plain,4 plain,1 butter,2 butter,3 butter,4 butter";
inline const std::string three_rows = plain_against_butter + ",1 caramel,2 caramel,3 caramel,4 caramel";
inline const Strings tiny_deck = {"rules.deck={plain=[9], butter=[], caramel=[]}"};

inline Strings with(Strings settings, const std::string& more) {
  settings.push_back(more);
  return settings;
}

inline Strings ruled(const std::string& rule, Strings more = {}) {
  return with(std::move(more), "house." + rule + ".on=true");
}

inline Scripted by_script(const std::string& script, const std::vector<Shake>& shakes,
                          const Strings& more = {}) {
  const test::Scratch scratch;
  return {with(more, "house.mine.script=" + scratch.write("mine.lua", script)), plain_against_butter, shakes};
}

}  // namespace popsim::chef
