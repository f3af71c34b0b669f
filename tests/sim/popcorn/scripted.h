#pragma once

// Plays Popcorn with stacked luck and moves.

#include <deque>
#include <functional>

#include "sim/base/words.h"
#include "sim/popcorn/game.h"
#include "tests/support/house.h"

namespace popsim::popcorn {

using test::has_text;
using test::Strings;
using enum Clue;

inline constexpr Seat a{0};
inline constexpr Seat b{1};
inline constexpr Seat c{2};
inline constexpr Seat d{3};

/// What happens on one card. Everyone shouts whatever is in mind, legal or not.
struct Card {
  std::vector<Move> choices{};  ///< Then the first unread clue.
  std::vector<Seat> know{};
  std::vector<Seat> know_at_second_clue{};  ///< If the first is cast.
  std::vector<Seat> wrong_hunch{};          ///< At the first clue.
  BySeat<float> times = {{100, 200, 300}};
  bool table_agrees = false;
  std::vector<Seat> wrong_hunch_at_second_clue{};
  std::vector<std::string> answers{};  ///< To offers, with a seat as its letter. Then the habit.
  std::vector<Seat> wrong_hunch_in_contest{};
  std::function<void(const View&)> look{};  ///< At each decision.
};

struct Script final : Decider<View, Move> {
  Script(std::deque<Clue> dealt, std::vector<Card> drawn)
      : tiles(std::move(dealt)), cards(std::move(drawn)) {}

  std::deque<Clue> tiles;  ///< In the order dealt. Then the first kind in the box.
  std::vector<Card> cards;
  Card card{};
  std::vector<Tiles> first_tiles{};
  Random random = Chance(1, 0).random(Stream::decisions);

  static void begin_deal(int) {}
  std::span<const Tiles> dealt_tiles(Tiles among, int count) {
    first_tiles = {Tiles()};
    for (int dealt = 0; dealt < count; ++dealt) {
      const Clue tile = tiles.empty() ? (among - first_tiles.back())[0] : tiles.front();
      if (!tiles.empty()) tiles.pop_front();
      first_tiles.push_back(first_tiles.back() + Tiles::of(tile));
    }
    return first_tiles;
  }
  void begin_card(int number) { card = cards.at(number - 1); }
  static std::uint32_t card_word() { return 0; }
  void draw_minds(State& state) const {
    Secrets& secrets = state.secrets;
    secrets.hunches = {};
    secrets.memory.items.fill(worst_memory);
    for (const Seat seat : card.know) secrets.memory[seat] = best_memory;
    for (const Seat seat : card.know_at_second_clue)
      secrets.memory[seat] = state.rules->odds(Player{}, secrets.showing)[Clues(cast)];
    for (const Seat seat : card.wrong_hunch) secrets.hunches.bits |= Hunches::of(seat, 0, false).bits;
    for (const Seat seat : card.wrong_hunch_at_second_clue)
      secrets.hunches.bits |= Hunches::of(seat, 1, false).bits;
  }
  void toggle_hunches(State& state) const {
    for (const Seat seat : card.wrong_hunch_in_contest)
      state.secrets.hunches.bits ^= Hunches::of(seat, state.card.nth_hunch(), false).bits;
  }
  [[nodiscard]] float shout_time(const State&, Seat seat) const { return card.times[seat]; }
  [[nodiscard]] bool table_agrees() const { return card.table_agrees; }
  static Clue extra_tile(const State&, Seat) { return quote; }
  static Clue blind_tile(const State&, Tiles among) { return among[among.size() - 1]; }
  Random& decisions() { return random; }

  Move decide(const View& view, Random&) override {
    if (card.look) card.look(view);
    if (view.decision() == Decision::shout) return Shout{true};
    if (card.choices.empty()) return view.moves()[0];
    const Move move = card.choices.front();
    card.choices.erase(card.choices.begin());
    return move;
  }

  int answer_offer(const View&, const Offer& offer, Random&) override {
    if (card.answers.empty()) return offer.habit;
    const std::string answer = card.answers.front();
    card.answers.erase(card.answers.begin());
    if (offer.choice.is_of_seats()) return answer.front() - 'A';
    return static_cast<int>(std::ranges::find(offer.choice.words, answer) - offer.choice.words.begin());
  }
};

/// Plays these cards and stops, with three players in order.
class Scripted {
 public:
  Scripted(Strings settings, std::deque<Clue> tiles, const std::vector<Card>& cards)
      : variant_(read(std::move(settings), cards.size())),
        rules_(dynamic_cast<const SetupOf<Popcorn>&>(*variant_.setup).settings()) {
    Script script(std::move(tiles), cards);
    DecidersOf<Popcorn> players;
    players.of.items.fill(&script);
    const auto play = [&](auto& observer) { return Play(state, script, players, observer).to_the_end(); };
    const std::vector<RuleInForce>& in_force = variant_.run_settings().house_rules;
    if (in_force.empty()) {
      Strings lines;
      Narrator narrator({{"A", "B", "C", "D"}}, lines);
      ending = play(narrator);
      told = join(lines, "\n");
    } else {
      test::Refereed<Hooks>& refereed = refereed_.emplace(variant_, rules_);
      ending = refereed.play(state, players, play);
      told = join(refereed.lines(), "\n");
      fired = refereed.figure("house." + in_force.front().name + ".fired");
    }
    state.verify();
  }

 private:
  static Variant read(Strings settings, std::size_t cards) {
    settings.insert(settings.begin(), {"players=3", "rules.max_cards=" + std::to_string(cards)});
    return test::variant_of("popcorn", settings);
  }

  Variant variant_;
  Rules rules_;
  std::optional<test::Refereed<Hooks>> refereed_;

 public:
  State state{rules_, Seating::in_order(rules_.player_count())};
  Ending ending;
  std::string told;
  int fired = 0;  ///< Of the first house rule.
};

inline Tiles tiles(std::initializer_list<Clue> kinds) {
  Tiles sum;
  for (const Clue kind : kinds) sum = sum + Tiles::of(kind);
  return sum;
}

/// A has quote and quote, B cast and story, and C cast and characters.
inline const std::deque<Clue> deal = {quote, quote, cast, story, cast, characters};
inline const Card b_takes_cast = {.choices = {PickClue{cast}}, .know = {b}};
inline const Strings all_cast = {"rules.tiles={cast=32, characters=0, story=0, quote=0}"};

/// Cards on which C names every movie that C doesn't read.
inline std::vector<Card> c_knows_all(int cards) { return std::vector<Card>(cards, Card{.know = {c}}); }

inline Strings ruled(const std::string& rule, Strings more = {}) {
  more.push_back("house." + rule + ".on=true");
  return more;
}

inline Scripted by_script(const std::string& script, const std::vector<Card>& cards, Strings more = {}) {
  const test::Scratch scratch;
  more.push_back("house.mine.script=" + scratch.write("mine.lua", "says = 'Mine.'\n" + script));
  return {more, deal, cards};
}

/// The lengths, times and scores of some games.
inline std::vector<std::int64_t> games_under(Strings settings, const std::string& script = "") {
  const test::Scratch scratch;
  settings.insert(settings.begin(), "players=shark,random,blocker,swapper");
  if (!script.empty())
    settings.push_back("house.mine.script=" + scratch.write("mine.lua", "says = 'Mine.'\n" + script));
  const Variant variant = test::variant_of("popcorn", settings);
  const auto outcomes = std::make_unique<Outcomes>();
  outcomes->games = {0, 24};
  variant.setup->engine(Simd::allowed)->worker()->play(*outcomes);
  std::vector<std::int64_t> figures;
  for (const Column* column : {&outcomes->length, &outcomes->seconds, &outcomes->winners, &outcomes->margin,
                               &outcomes->lead_changes, &outcomes->comeback, &outcomes->decided_at})
    figures.insert(figures.end(), column->begin(), column->begin() + outcomes->size());
  return figures;
}

}  // namespace popsim::popcorn
