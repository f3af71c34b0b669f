#pragma once

#include "sim/play/ending.h"
#include "sim/popcorn/boxes.h"

namespace popsim::popcorn {

enum class Decision : std::uint8_t {
  side,     ///< Which side of a bonus card to play.
  clue,     ///< Which clue to hear, or which tiles to swap.
  shout,    ///< Whether to shout the title in mind.
  turn_up,  ///< Which tile to turn up, for breaking rule 5.
};

/// A decision, and who must make it.
struct Pending {
  Decision decision{};
  Seat seat{};
};

/// What everyone knows of the card being played.
struct CardInPlay {
  enum class Fate : std::uint8_t { open, guessed, blocked, disputed };

  Fate fate = Fate::open;
  Seat chooser{};
  Seat guesser{};  ///< Who was right, once someone is.
  Clue clue{};     ///< The last one read.
  Seats legal{};   ///< Who could legally guess when it was read.
  int swaps = 0;
  int clues_read = 0;
  Clues read{};
  std::array<Clues, clue_count> read_by{};  ///< The first n + 1 clues.
  /// At each clue, those who guessed wrong, or kept quiet though they could legally have guessed.
  std::array<Seats, clue_count> stumped{};
  Seats guessed{};
  Seats owing{};  ///< Those who broke rule 5 and have yet to pay.

  /// The clues that had been read when a seat was last stumped.
  [[nodiscard]] Clues stumped_by(Seat seat) const {
    Clues clues;
    for (int nth = 0; nth < clues_read; ++nth) clues = either(stumped[nth].has(seat), read_by[nth], clues);
    return clues;
  }
};

/// What no player knows all of.
struct Secrets {
  Showing showing{};
  BySeat<std::uint32_t> luck{};  ///< Lower is luckier: see KnowingOdds.
  Hunches hunches;
  std::array<Seats, clue_count + 1> know_after{};  ///< By the number of clues read.
};

struct Table {
  Table(const Rules& game_rules, const Seating& players)
      : rules(&game_rules), seating(players), box(game_rules.tiles), boxes(game_rules) {
    for (const Seat seat : First<Seat>(max_players))
      odds[seat] = &rules->odds(seating.player[seat], Showing{});
  }

  [[nodiscard]] int length() const { return cards; }
  [[nodiscard]] const Scores& scores() const { return rounds_won; }
  [[nodiscard]] const Traits& traits(Seat seat) const { return rules->traits(seating.player[seat]); }
  [[nodiscard]] const Movie& movie() const { return rules->movies[movie_of(secrets.showing)]; }
  [[nodiscard]] int tiles_due(Seat seat) const { return rules->start_tiles + rounds_won[seat]; }
  [[nodiscard]] Seats listeners() const { return all_but_reader; }

  /// The next seat to the left, skipping the reader.
  [[nodiscard]] Seat listener_left_of(Seat seat) const {
    const unsigned twice_around = listeners().bits() * 0x101U;
    return static_cast<Seat>(std::countr_zero(twice_around & (~1U << index(seat))) % max_players);
  }

  void pass_box_left() {
    const Seat next = listener_left_of(reader);
    all_but_reader = (all_but_reader | Seats(reader)) - Seats(next);
    reader = next;
    ++readers;
  }

  [[nodiscard]] Box box_in_use() const {
    return rules->bonus_deck == BonusDeck::alternate && readers % 2 == 1 ? Box::bonus : Box::main;
  }

  /// Rule 5: those who have a face-up tile of the clue, and have not yet guessed.
  [[nodiscard]] Seats may_guess(Clue clue) const { return (holders[clue] & listeners()) - card.guessed; }

  /// Once the tiles are dealt, a seat's face-up tiles change only through these, which keep `holders`.
  void give_up(Seat seat, Clue tile, Tiles& to) {
    face_up[seat].move_to(to, tile);
    holders.note(seat, face_up[seat]);
  }
  void receive(Seat seat, Clue tile, Tiles& from) {
    from.move_to(face_up[seat], tile);
    holders.note(seat, face_up[seat]);
  }

  [[nodiscard]] bool swaps_are_open() const {
    return card.swaps < rules->max_swaps && (card.read.empty() || rules->swap_between_clues);
  }

  /// Whether anyone holds a face-up tile that the chooser could swap for.
  [[nodiscard]] bool has_swap() const {
    Clues kinds;
    for (const Clue clue : First<Clue>(clue_count)) kinds.add_if(!holders[clue].empty(), clue);
    return kinds.several();
  }

  [[nodiscard]] Seats knowing() const { return secrets.know_after[card.clues_read]; }
  [[nodiscard]] Seats with_hunch() const { return secrets.hunches.at(card.clues_read - 1) - knowing(); }
  [[nodiscard]] Seats with_right_title() const {
    return knowing() | secrets.hunches.right_at(card.clues_read - 1);
  }

  /// Works out who knows the title after this many clues, given who knew before.
  void update_knowing(int clues_read) {
    const Clues read = card.read_by[clues_read - 1];
    const auto knows = [&](int seat) {
      return static_cast<unsigned>(secrets.luck.items[seat] < odds.items[seat][index(secrets.showing)][read]);
    };
    // Seats go by fours, taken or not, which leaves hardly a branch.
    const auto of_four = [&](int first) {
      return 2 * (2 * (2 * knows(first + 3) + knows(first + 2)) + knows(first + 1)) + knows(first);
    };
    unsigned bits = of_four(0);
    if (seating.size > 4) bits += 16 * of_four(4);
    secrets.know_after[clues_read] = secrets.know_after[clues_read - 1] | (Seats(bits) & listeners());
  }

  [[nodiscard]] Ending ending() const;

  /// Throws RunError if a tile or a card has appeared or vanished.
  void verify() const;

  const Rules* rules;
  Seating seating;
  BySeat<const KnowingOdds*> odds{};  ///< By showing. An empty seat has the first player's.
  BySeat<Tiles> face_up{};
  BySeat<Tiles> face_down{};
  Holders holders;  ///< Of the face-up tiles.
  Tiles box;        ///< The tiles that no one holds.
  Scores rounds_won{};
  bool is_won = false;

  Seat reader{};
  Seats all_but_reader = seating.everyone() - Seats(reader);
  int readers = 0;  ///< How often the box has been passed.
  CardInPlay card;
  Pending pending;  ///< Of an imagined position.

  int cards = 0;
  int clues = 0;
  int rounds = 0;
  int swaps = 0;
  int rule_breaks = 0;
  int blocks = 0;
  int redraws = 0;

  Secrets secrets;
  Boxes boxes;
};

}  // namespace popsim::popcorn
