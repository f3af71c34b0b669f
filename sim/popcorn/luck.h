#pragma once

#include <cstring>

#include "sim/chance/ars.h"
#include "sim/popcorn/state.h"

namespace popsim::popcorn {

inline constexpr Stream tile_stream{2};
inline constexpr Stream card_stream{3};
inline constexpr Stream penalty_stream{4};
inline constexpr Stream blind_swap_stream{5};
inline constexpr Stream contest_stream{6};

/// The blocks of ARS for one card, by the part in their counters. Games share no block, so one that is played
/// alone costs no more than one in a batch. Players have their luck wherever they sit.
///
///     0               the card, 32 bits | the table's consensus, 32 | whims, 32 | the hunches' rounding, 32
///     1, or 1 and 2   the Memory of each of four players, or of eight
///     those after     HunchDraws for each player
///     8 to 15         the time of each one's shout, made only for a race
class CardLuck {
 public:
  static constexpr int most_blocks = 8;

  /// An even number, since the generator makes two at once.
  static constexpr int blocks_for(int players) { return std::max(4, players + players % 2); }

  /// Shouts are timed only when one of them ends the card, so each player needs one block.
  static constexpr int part_of_shout(Player player) { return most_blocks + index(player); }

  CardLuck(const Words* blocks, int players)
      : bytes_(reinterpret_cast<const std::byte*>(blocks)), hunches_at_(players > 4 ? 48 : 32) {}

  [[nodiscard]] std::uint32_t card() const { return at<std::uint32_t>(0); }
  [[nodiscard]] std::uint32_t consensus() const { return at<std::uint32_t>(4); }
  [[nodiscard]] int whims() const { return Whims::number_for(at<std::uint32_t>(8)); }
  [[nodiscard]] int hunch_rounding() const { return hunch_rounding_field() & HunchOdds::highest_draw; }
  [[nodiscard]] std::int16_t hunch_rounding_field() const { return at<std::int16_t>(12); }

  [[nodiscard]] Memory memory(Player player) const { return at<Memory>(16 + sizeof(Memory) * index(player)); }
  [[nodiscard]] HunchDraws hunch_draws(Player player) const {
    return at<HunchDraws>(hunches_at_ + sizeof(HunchDraws) * index(player));
  }
  /// Those of players 1 to 4, or of 5 to 8.
  [[nodiscard]] const std::byte* hunch_draws_of_four(int half) const {
    return &bytes_[hunches_at_ + 4 * sizeof(HunchDraws) * half];
  }

 private:
  template <class T>
  [[nodiscard]] T at(std::size_t offset) const {
    T value;
    std::memcpy(&value, &bytes_[offset], sizeof value);
    return value;
  }

  const std::byte* bytes_;
  std::size_t hunches_at_;
};

/// The luck of one game's tiles.
class TileLuck {
 public:
  explicit TileLuck(Chance chance) : chance_(chance) {}

  /// Each tile takes a word, and the generator makes two blocks at once.
  static constexpr int blocks_for(int tiles) { return (tiles + 7) / 8 * 2; }
  static constexpr int most_tiles = max_players * max_tiles_due;

  void begin_deal(int round) { next_ = chance_.counter(tile_stream, round); }

  /// Draws tiles one by one. Item n of the answer is the first n of them.
  std::span<const Tiles> dealt_tiles(Tiles among, int count) {
    assert(count <= most_tiles);
    std::array<Words, most_tiles / 4> blocks;
    ars_parts({&next_, 1}, blocks_for(count), blocks.data(), {chance_.seed(), 0});
    next_[3] += blocks_for(count);
    TileBag bag(among);
    const int size = among.size();
    // It finishes each block, so that the loop's end is less often mispredicted.
    for (int dealt = 0; dealt < count;) {
      for (const std::uint32_t word : blocks[dealt / 4]) {
        bag.draw(scale_below(word, size - dealt));
        first_tiles_[++dealt] = bag.drawn();
      }
    }
    if (among.has(Clue::wild)) [[unlikely]] {
      for (int dealt = 1; dealt <= count; ++dealt)
        first_tiles_[dealt] = first_tiles_[dealt] + Tiles::of(Clue::wild, dealt - first_tiles_[dealt].size());
    }
    return {first_tiles_.data(), static_cast<std::size_t>(count) + 1};
  }

  /// A tile drawn as a penalty. Cards and clues count from 1.
  [[nodiscard]] Clue penalty_tile(Tiles box, int card, int clue, Seat seat) const {
    return box[scale_below(chance_.words(penalty_stream, card, clue * max_players + index(seat))[0],
                           box.size())];
  }

 private:
  Chance chance_;
  Words next_{};
  std::array<Tiles, most_tiles + 1> first_tiles_;
};

/// All that chance decides in one game. Tests stack the luck with a class of the same shape.
class Luck : public TileLuck {
 public:
  Luck(const Rules& rules, Chance chance)
      : TileLuck(chance),
        rules_(rules),
        chance_(chance),
        decisions_(chance.random(Stream::decisions)),
        players_(rules.player_count()),
        blocks_a_card_(CardLuck::blocks_for(players_)) {}

  /// Cards count from 1.
  void begin_card(int card) {
    if (static_cast<unsigned>(card - first_ahead_) >= cards_ahead) [[unlikely]]
      make_blocks_ahead(card);
    card_ = card;
    decisions_.begin_step(card);
  }

  /// For Boxes::draw.
  [[nodiscard]] std::uint32_t card_word() const { return of_this_card().card(); }

  /// Draws what each player makes of the card.
  [[gnu::flatten]] void draw_minds(State& state) const {
    const CardLuck luck = of_this_card();
    const HunchOdds odds = rules_.hunch_odds;
    const int rounding = luck.hunch_rounding();
    Secrets& secrets = state.secrets;
    Hunches hunches;
    state.seating.seats().for_each([&](Seat seat) {
      const Player player = state.seating.player[seat];
      secrets.memory[seat] = luck.memory(player);
      secrets.hunch_draws[seat] = luck.hunch_draws(player);
      hunches.bits |= odds.hunches(seat, secrets.hunch_draws[seat], rounding).bits;
    });
    secrets.hunches = hunches;
    secrets.hunch_rounding = rounding;
    secrets.whims = {luck.whims()};
  }

  /// Gives a contest hunches of its own. A second call brings the clue's back.
  void toggle_hunches(State& state) const {
    Secrets& secrets = state.secrets;
    secrets.hunches = {};
    for (const Seat seat : state.listeners()) {
      const HunchDraws word =
          chance_.words(contest_stream, card_,
                        state.rulings.contests * max_players + index(state.seating.player[seat]))[0] &
          0xFFFFU;
      const HunchDraws draws = secrets.hunch_draws[seat] ^= word << (16 * state.card.nth_hunch());
      secrets.hunches.bits |= rules_.hunch_odds.hunches(seat, draws, secrets.hunch_rounding).bits;
    }
  }

  /// Milliseconds from the clue to a shout.
  [[nodiscard]] float shout_time(const State& state, Seat seat) {
    if (std::exchange(card_of_race_, card_) != card_) draw_race();
    const Player player = state.seating.player[seat];
    return rules_.pace[player][state.must_recall(seat) ? 1 : 0].time(normal_[player], tail_[player],
                                                                     recall_[player]) +
           rules_.delay_ms[player];
  }

  [[nodiscard]] bool table_agrees() const {
    return rules_.agrees_on_first.happens(of_this_card().consensus());
  }

  [[nodiscard]] Clue extra_tile(const State& state, Seat seat) const {
    return penalty_tile(state.box, card_, state.card.clues_read, seat);
  }

  [[nodiscard]] Clue blind_tile(const State& state, Tiles among) const {
    return among[scale_below(chance_.words(blind_swap_stream, card_, state.card.swaps)[0], among.size())];
  }

  Random& decisions() { return decisions_; }

 private:
  static constexpr int cards_ahead = 8;

  void make_blocks_ahead(int first) {
    first_ahead_ = first;
    std::array<Words, cards_ahead> counters;
    for (int ahead = 0; ahead < cards_ahead; ++ahead)
      counters[ahead] = chance_.counter(card_stream, first + ahead);
    ars_parts(counters, blocks_a_card_, blocks_.data(), {chance_.seed(), 0});
  }

  /// Four players' draws take no longer than one's, in a vector.
  [[gnu::noinline, gnu::flatten]] void draw_race() {
    for (std::size_t first = 0; std::cmp_less(first, players_); first += 4) {
      const Words counter =
          chance_.counter(card_stream, card_, CardLuck::part_of_shout(static_cast<Player>(first)));
      alignas(16) std::array<Words, 4> blocks;
      ars_parts({&counter, 1}, 4, blocks.data(), {chance_.seed(), 0});
#pragma GCC unroll 1
      for (std::size_t nth = 0; nth < blocks.size(); ++nth) {
        normal_.items[first + nth] = standard_normal(blocks[nth][0]);
        tail_.items[first + nth] = unit_exponential(blocks[nth][1]);
        recall_.items[first + nth] = unit_exponential(blocks[nth][2]);
      }
    }
  }

  [[nodiscard]] CardLuck of_this_card() const {
    const int first_block = (card_ - first_ahead_) * blocks_a_card_;
    return {&blocks_[first_block], players_};
  }

  const Rules& rules_;
  Chance chance_;
  Random decisions_;
  int players_;
  int card_ = 0;

  // The draws for Pace::time. Unset before the first race.
  int card_of_race_ = 0;
  ByPlayer<float> normal_;
  ByPlayer<float> tail_;
  ByPlayer<float> recall_;

  // The blocks of the cards from first_ahead_ on. Unset before the first card.
  int blocks_a_card_;
  int first_ahead_ = -cards_ahead;
  std::array<Words, std::size_t{cards_ahead} * CardLuck::most_blocks> blocks_;
};

}  // namespace popsim::popcorn
