#pragma once

#include <optional>

#include "sim/house/state.h"
#include "sim/play/decisions.h"
#include "sim/play/metrics.h"
#include "sim/popcorn/boxes.h"

namespace popsim::popcorn {

/// decisions.h declares each, but for a house rule's offer.
enum class Decision : std::uint8_t { side, clue, shout, turn_up, offer };
using Pending = PendingOf<Decision>;

/// The steps of a game. Those from `draw` to `end_card` make a card, and those from `turn` to `penalties` one
/// chooser's turn.
enum class Phase : std::uint8_t {
  start,
  deal,
  draw,
  turn,
  pick,
  choose,
  swap,
  shout,
  penalties,
  put_away,
  pass,
  end_card,
  end,
  count_up
};

enum class EndCause : std::uint8_t { none, score, time_limit, house_rule };

/// For a move, whose numbers may be anything.
template <class Key>
constexpr bool is_one_of(Key key, SetOf<Key> keys) {
  return index(key) < 8 && keys.has(key);
}

/// What everyone knows of the card being played.
struct CardInPlay {
  enum class Fate : std::uint8_t { open, guessed, blocked, disputed, ended_by_rule };

  Fate fate = Fate::open;
  Seat chooser{};
  Seat guesser{};   ///< Who was right, once someone is.
  Clue clue{};      ///< The last one read.
  Seats legal{};    ///< Who could legally guess when it was read.
  Swap proposed{};  ///< The chooser's, in Phase::swap.
  int swaps = 0;
  int clues_read = 0;
  Clues read{};
  std::array<Clues, clue_count> read_by{};  ///< The first n + 1 clues.
  /// At each clue, those who guessed wrong, or kept quiet though they could legally have guessed.
  std::array<Seats, clue_count> stumped{};
  Seats guessed{};  ///< Those who have no guess left.
  Seats owing{};    ///< Those who broke rule 5 and have yet to pay.

  /// Which of the hunches come at this shout. A contest borrows a clue's place for its own.
  [[nodiscard]] int nth_hunch() const { return (clues_read - 1) & (clue_count - 1); }

  /// The clues that had been read when a seat was last stumped.
  [[nodiscard]] Clues stumped_by(Seat seat) const {
    Clues clues;
    for (int nth = 0; nth < clues_read; ++nth) clues = either(stumped[nth].has(seat), read_by[nth], clues);
    return clues;
  }
};

/// Some of the swaps that one chooser could make.
class Swaps {
 public:
  [[nodiscard]] bool empty() const { return bits_ == BySeat<std::uint64_t>{}; }
  [[nodiscard]] bool has(Swap swap) const { return (bits_[swap.with] & bit_of(swap)) != 0; }
  void add(Swap swap) { bits_[swap.with] |= bit_of(swap); }

 private:
  static std::uint64_t bit_of(Swap swap) {
    return std::uint64_t{1} << (8 * index(swap.give) + index(swap.take));
  }

  BySeat<std::uint64_t> bits_{};
};

/// A shout with no new clue, which a house rule stages among some listeners.
struct Contest {
  Seats seats{};
  int help = 0;     ///< In log-odds.
  int seconds = 0;  ///< 0 for no limit.
};

/// What house rules have made of the card in play. The views read it, since strategies never call a script.
struct Rulings {
  /// Whether a swap of two face-up tiles of different kinds is legal, given that swaps are open.
  [[nodiscard]] bool allows(Swap swap) const { return !swaps || swaps->has(swap); }

  BySeat<int> guesses{};
  BySeat<int> guesses_allowed{{1, 1, 1, 1, 1, 1, 1, 1}};
  int most_clues = clue_count;
  Clues barred{};                 ///< Those that the chooser may not pick.
  BySeat<Clues> overruled{};      ///< The clues for which the rules reverse whether a seat could guess.
  Seats sitting_out{};            ///< Those who could have guessed at no clue, when the last was picked.
  std::optional<Swaps> swaps;     ///< The legal ones, if a rule has a say in them.
  BySeat<float> delay_ms{};       ///< Of those who shout at this clue.
  bool must_pick_a_clue = false;  ///< After a swap that was cancelled.
  int picks_lost = 0;             ///< That were cancelled. Each counts as one of the card's clues.
  Contest next_contest{};
  Contest contest{};  ///< In progress.
  int contests = 0;
  Seats gamblers{};                                   ///< Those who were in a contest before the first clue.
  std::array<BySeat<float>, clue_count + 1> hints{};  ///< Log-odds, by the number of clues read.
};

/// What house rules have made of a round's tiles.
struct Hands {
  /// Whether a seat is the first of those who have one set of tiles. The others hold copies of its tiles.
  [[nodiscard]] bool is_keeper(Seat seat) const {
    return partners[seat].empty() || seat < partners[seat].front();
  }

  BySeat<Seats> partners{};  ///< The others who share a seat's tiles and guess.
  Seats hidden{};            ///< Those whose face-up tiles only they and their partners see.
  BySeat<int> unseen{};      ///< In a player's view, the number of such tiles, which are then in the box.
};

/// What no player knows all of.
struct Secrets {
  Showing showing{};
  BySeat<Memory> memory{};
  BySeat<HunchDraws> hunch_draws{};
  int hunch_rounding = 0;
  Hunches hunches;  ///< That those give.
  Whims whims;
  std::array<Seats, clue_count + 1> know_after{};  ///< By the number of clues read.
};

struct Metrics {
  int rounds = 0;
  int swaps = 0;
  int rule_breaks = 0;
  int blocks = 0;
  int redraws = 0;

  using enum OwnMetric::Kind;
  static constexpr auto declared = std::to_array<MetricOf<Metrics, int>>({
      {&Metrics::rounds, "rounds", "rounds", mean, "rounds won per game"},
      {&Metrics::swaps, "swaps", "swaps", mean, "swaps per game"},
      {&Metrics::rule_breaks, "rule_breaks", "breaks of rule 5", mean,
       "guesses against rule 5 per game, blocks included"},
      {&Metrics::blocks, "blocks", "blocks", mean, "right guesses against rule 5 per game", "", true},
      {&Metrics::redraws, "redraws", "void cards", mean,
       "cards per game made void by a tie with no consensus"},
  });
};

struct State {
  State(const Rules& game_rules, const Seating& players)
      : rules(&game_rules),
        seating(players),
        teams(game_rules.team_names.seated(players)),
        box(game_rules.tiles),
        boxes(game_rules) {
    give_box_to(Seat{});
    for (const Seat seat : First<Seat>(max_players))
      odds[seat] = &rules->odds(seating.player[seat], Showing{});
    for (const Seat seat : seating.seats()) {
      seat_of[seating.player[seat]] = seat;
      rounds_to_go[seat] += rules->rounds_to_win();
      add_points(seat, traits(seat).handicap);
    }
  }

  [[nodiscard]] int length() const { return cards; }
  [[nodiscard]] const Scores& scores() const { return score; }
  [[nodiscard]] const Traits& traits(Seat seat) const { return rules->traits(seating.player[seat]); }
  [[nodiscard]] const Movie& movie() const { return rules->movies[movie_of(secrets.showing)]; }
  [[nodiscard]] int tiles_due(Seat seat) const {
    int more = rounds_won[seat];
    for (const Seat partner : hands.partners[seat]) more += rounds_won[partner] + traits(partner).extra_tiles;
    return rules->tiles_due(seating.player[seat], more);
  }
  [[nodiscard]] int tiles_left(Seat seat) const { return face_up[seat].size() + hands.unseen[seat]; }
  /// Of some tiles, the one whose clue helps a player least.
  [[nodiscard]] Clue hardest(Seat seat, Tiles among) const;
  [[nodiscard]] Seats still_in() const { return seating.everyone() - house.out; }
  [[nodiscard]] std::int64_t milliseconds() const {
    return rules->milliseconds(deals, cards, clues, counts.swaps) + waited_ms;
  }
  /// From the draw until the box is passed.
  [[nodiscard]] bool has_card() const { return phase > Phase::draw && phase <= Phase::pass; }
  [[nodiscard]] Seats listeners() const { return all_but_reader; }

  /// The next seat to the left, skipping the reader.
  [[nodiscard]] Seat listener_left_of(Seat seat) const { return next_listener[seat]; }

  /// A score stops at a million either side of 0, which only a house rule could reach.
  void add_points(Seat seat, int points) {
    points = std::clamp(score[seat] + points, -1'000'000, 1'000'000) - score[seat];
    score[seat] += points;
    has_scored = true;
    for (const Seat member : teams.of(seat)) rounds_to_go[member] -= points;
  }

  void give_box_to(Seat next) {
    all_but_reader = seating.everyone() - Seats(next);
    next_listener = rules->next_listener[next];
    reader = next;
    if (!house.out.empty()) [[unlikely]]
      pass_over_those_out();
  }
  void pass_over_those_out();

  [[nodiscard]] Box box_in_use() const {
    return rules->bonus_deck == BonusDeck::alternate && (readers & 1) != 0 ? Box::bonus : Box::main;
  }

  /// Rule 5: those who have a face-up tile of the clue, and have not yet guessed.
  [[nodiscard]] Seats may_guess(Clue clue) const { return (holders[clue] & listeners()) - card.guessed; }

  /// Those whom a wild tile lets guess at any clue.
  [[nodiscard]] Seats may_guess_wild() const {
    Seats seats;
    for (const Seat seat : listeners() - card.guessed) seats.add_if(face_up[seat].has(Clue::wild), seat);
    return seats;
  }

  /// Rule 5 for one listener: the clues at which rule 5 lets them guess.
  [[nodiscard]] Clues answerable(Seat by) const {
    return either(card.guessed.has(by), Clues{}, face_up[by].kinds());
  }

  /// The unread clues that the chooser may pick.
  [[nodiscard]] Clues open_clues() const { return all_clues - card.read - rulings.barred; }

  /// Follows any change to a seat's tiles, once they are dealt.
  void note_tiles(Seat seat) {
    holders.note(seat, face_up[seat]);
    for (const Seat partner : hands.partners[seat]) {
      face_down[partner] = face_down[seat];
      holders.note(partner, face_up[partner] = face_up[seat]);
    }
  }
  void give_up(Seat seat, Clue tile, Tiles& to) {
    face_up[seat].move_to(to, tile);
    note_tiles(seat);
  }
  void turn_down(Seat seat, Tiles tiles) {
    face_down[seat] = face_down[seat] + tiles;
    face_up[seat] = face_up[seat] - tiles;
    note_tiles(seat);
  }
  void receive(Seat seat, Clue tile, Tiles& from) {
    from.move_to(face_up[seat], tile);
    note_tiles(seat);
  }

  /// By the rulebook and the settings.
  [[nodiscard]] bool swaps_are_usually_open() const {
    return card.swaps < rules->max_swaps && (card.read.empty() || rules->swap_between_clues);
  }
  [[nodiscard]] bool swaps_are_open() const {
    return rulings.swaps ? !rulings.swaps->empty() : swaps_are_usually_open();
  }

  /// Whether the chooser has a legal swap.
  [[nodiscard]] bool may_swap() const {
    if (rulings.swaps || !swaps_are_open()) return swaps_are_open();
    Clues theirs;
    for (const Clue clue : First<Clue>(clue_count))
      theirs.add_if(!(holders[clue] - Seats(card.chooser)).empty(), clue);
    const Clues own = face_up[card.chooser].kinds();
    return !own.empty() && !theirs.empty() && (own | theirs).several();
  }

  /// What the chooser could take from a seat.
  [[nodiscard]] Clues on_offer(Seat with) const {
    if (hands.hidden.has(with) && tiles_left(with) > 0) return Clues(Clue::hidden);
    return face_up[with].all_kinds();
  }
  [[nodiscard]] Seats could_swap_with() const {
    return still_in() - Seats(card.chooser) - hands.partners[card.chooser];
  }
  [[nodiscard]] bool has_tiles_for(Swap swap) const {
    return is_one_of(swap.with, could_swap_with()) &&
           is_one_of(swap.give, face_up[card.chooser].all_kinds()) &&
           is_one_of(swap.take, on_offer(swap.with) - Clues(swap.give));
  }

  /// Visits each swap that the chooser has the tiles for.
  void for_each_swap(const auto& visit) const {
    for (const Seat with : could_swap_with()) {
      const Clues theirs = on_offer(with);
      for (const Clue give : face_up[card.chooser].all_kinds()) {
        for (const Clue take : theirs - Clues(give)) visit(Swap{give, with, take});
      }
    }
  }

  [[nodiscard]] bool is_contest() const { return !rulings.contest.seats.empty(); }
  [[nodiscard]] Seats knowing() const { return secrets.know_after[card.clues_read]; }
  [[nodiscard]] Seats with_hunch() const { return secrets.hunches.at(card.nth_hunch()) - knowing(); }
  [[nodiscard]] Seats with_right_title() const {
    return knowing() | secrets.hunches.right_at(card.nth_hunch());
  }
  [[nodiscard]] bool must_recall(Seat seat) const {
    if (is_contest()) [[unlikely]]
      return secrets.memory[seat] <= odds[seat][index(secrets.showing)][card.read];
    return !secrets.know_after[card.clues_read - 1].has(seat);
  }

  /// The memory above which a listener would know a movie after so many clues, with any hint or contest.
  [[nodiscard]] Memory limit(Seat seat, Showing showing, int clues_read) const;
  /// Adds all whose memory is above that limit to those who know.
  void hear_hints(int clues_read);

  /// Works out who knows the title after this many clues, given who knew before.
  [[gnu::always_inline, gnu::flatten]] void update_knowing(int clues_read) {
    const Clues read = card.read_by[clues_read - 1];
    const auto knows = [&](int seat) {
      return static_cast<unsigned>(secrets.memory.items[seat] >
                                   odds.items[seat][index(secrets.showing)][read]);
    };
    // Seats go by fours, taken or not, which leaves hardly a branch.
    const auto of_four = [&](int first) {
      return 2 * (2 * (2 * knows(first + 3) + knows(first + 2)) + knows(first + 1)) + knows(first);
    };
    unsigned bits = of_four(0);
    if (seating.size > 4) bits += 16 * of_four(4);
    secrets.know_after[clues_read] = secrets.know_after[clues_read - 1] | (Seats(bits) & listeners());
  }

  /// Why the rulebook and the settings would end the game with this card, if they would.
  [[nodiscard]] EndCause usual_end() const {
    for (const Seat seat : seating.seats()) {
      if (rounds_to_go[seat] <= 0 && !house.out.has(seat)) return EndCause::score;
    }
    return rules->time_limit.is_reached_at(milliseconds()) ? EndCause::time_limit : EndCause::none;
  }

  [[nodiscard]] Ending ending() const;

  /// Throws RunError if a tile or a card has appeared or vanished.
  void verify() const;

  const Rules* rules;
  Seating seating;
  ByPlayer<Seat> seat_of{};
  Teams teams;
  BySeat<const KnowingOdds*> odds{};  ///< By showing. An empty seat has the first player's.
  BySeat<Tiles> face_up{};
  BySeat<Tiles> face_down{};
  BySeat<int> dealt{};  ///< The tiles with which each began the round.
  Holders holders;      ///< Of the face-up tiles.
  Tiles box;            ///< The tiles that no one holds.
  BySeat<int> rounds_won{};
  Scores score{};              ///< Those, and any handicap.
  BySeat<int> rounds_to_go{};  ///< That the seat's team still needs.

  Phase phase = Phase::start;
  bool round_is_over = false;  ///< Until the next deal.
  bool has_scored = false;     ///< Whether anyone has, or a round has ended, since the last card.
  EndCause end_cause = EndCause::none;
  Seat reader{};
  Seats all_but_reader;
  BySeat<Seat> next_listener{};
  int readers = 0;  ///< How often the box has been passed.
  CardInPlay card;
  std::optional<int> tiles_owed;  ///< By the rule breaker who is paying.
  Pending pending;                ///< Of an imagined position.

  int cards = 0;
  int clues = 0;
  int deals = 0;
  std::int64_t waited_ms = 0;  ///< For the shouts of players who must wait.
  Metrics counts;

  house::State house;
  Rulings rulings;
  Hands hands;

  Secrets secrets;
  Boxes boxes;
};

}  // namespace popsim::popcorn
