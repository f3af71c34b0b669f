#pragma once

#include "sim/popcorn/table.h"

namespace popsim::popcorn {

/// All that chance decides in one game. Tests stack the luck with a class of the same shape.
class Luck {
 public:
  Luck(const Rules& rules, Chance chance)
      : rules_(rules),
        chance_(chance),
        tiles_(chance.random(tile_stream)),
        decisions_(chance.random(Stream::decisions)) {}

  void begin_deal(int round) { tiles_ = chance_.random(tile_stream, round); }
  Clue dealt_tile(Tiles among) { return tiles_.pick(among); }

  /// Cards count from 1.
  void begin_card(int card) {
    card_ = card;
    decisions_ = chance_.random(Stream::decisions, card);
  }

  /// Draws a card, and what each player makes of it. The reader needs no luck, so that word picks the card.
  Secrets draw(Table& table, std::optional<Side> side) const {
    Secrets secrets;
    for (int first = 0; first < table.seating.size; first += 4) {
      const Words luck = chance_.words(knowledge_stream, card_, first / 4);
      const Words hunches = chance_.words(hunch_stream, card_, first / 4);
      for (int word = 0; word < 4; ++word) {
        const auto seat = static_cast<Seat>(first + word);
        secrets.luck[seat] = luck[word];
        secrets.hunches.bits |= rules_.hunches(seat, hunches[word]).bits;
      }
    }
    secrets.showing = table.boxes.draw(table.box_in_use(), secrets.luck[table.reader], side);
    return secrets;
  }

  /// Milliseconds from the clue to a shout.
  [[nodiscard]] double shout_time(const Table& table, Seat seat, bool must_recall) const {
    const Words words = chance_.words(shout_stream, card_, part_for(table, seat));
    const double recall =
        must_recall ? rules_.recall_ms * QuantileTable::unit_exponential().draw(words[2]) : 0;
    return table.traits(seat).reaction.draw(words[0], words[1]) + recall;
  }

  [[nodiscard]] bool table_agrees() const {
    return rules_.agrees_on_first.happens(chance_.words(consensus_stream, card_)[0]);
  }

  [[nodiscard]] Clue extra_tile(const Table& table, Seat seat) const {
    return table
        .box[scale_below(chance_.words(penalty_stream, card_, part_for(table, seat))[0], table.box.size())];
  }

  Random& decisions() { return decisions_; }

 private:
  static constexpr Stream tile_stream{2};
  static constexpr Stream knowledge_stream{3};
  static constexpr Stream hunch_stream{4};
  static constexpr Stream shout_stream{5};
  static constexpr Stream consensus_stream{6};
  static constexpr Stream penalty_stream{7};

  static int part_for(const Table& table, Seat seat) {
    return table.card.clues_read * max_players + index(seat);
  }

  const Rules& rules_;
  Chance chance_;
  int card_ = 0;
  Random tiles_;
  Random decisions_;
};

}  // namespace popsim::popcorn
