// What a learner is told of Popcorn.

#include "strategies/learned/player.h"
#include "strategies/popcorn/roster.h"

namespace popsim::popcorn {
namespace {

using learn::Feature;
using learn::level_of;

/// Who someone is to the player who must decide. A teammate's is one of the second four.
enum class Relation : std::uint8_t { self, next_chooser, listener, reader };
constexpr int relations = 8;
constexpr int standings = 4 * 5;  ///< Rounds to go, by tiles left.
constexpr int hands = 81;         ///< None, one or more of each kind.
constexpr int sizes = 4;          ///< Of the table: 2, 3, 4 or more.
constexpr int edges = 9;
constexpr int swap_counts = 10;

struct Declared {
  learn::Layout layout;

  Feature<5, 2, 3> question{layout, "decision, knows, guesses left"};
  Feature<relations, standings> standing{layout, "relation, standing"};
  Feature<relations, hands> hand{layout, "relation, hand"};
  Feature<relations, 3, 2> guesses{layout, "relation, guesses left, has a tile down"};
  Feature<relations, edges> edge{layout, "relation, edge on this movie"};
  Feature<max_players - 1, max_players> place{layout, "players, place after the reader"};
  Feature<max_players - 1, swap_counts> swaps_left{layout, "players, swaps left"};
  Feature<7, 5> talent{layout, "skill and reaction, beside the table's"};
  Feature<3> penalty{layout, "penalty"};
  Feature<16> clues_read{layout, "clues read"};
  Feature<2, 16, 2> own_unread{layout, "duel, own unread clues, knows"};
  Feature<clue_count, 2, 2> clue_heard{layout, "clue heard, may guess, knows"};
  Feature<2, standings> other_may_guess{layout, "another may guess: teammate, standing"};
  Feature<2, 2, 2> next_pick{layout, "picks next, has an unread clue, knows"};

  Feature<sizes, clue_count, 3, 2> pick{layout, "pick: size, kind, own tiles, knows"};
  Feature<clue_count, clue_count, 2> pick_at{layout, "pick: kind, clues read, own"};
  Feature<9, 2> pick_ease{layout, "pick: ease, own"};
  Feature<clue_count, 3, 2> pick_rivals{layout, "pick: kind, rivals who may guess, own"};
  Feature<2, standings, 2> pick_opens{layout, "pick: another may guess: teammate, standing, own"};
  Feature<edges, 2> pick_opens_edge{layout, "pick: a rival may guess: edge, own"};

  Feature<2, clue_count, clue_count> swap_kinds{layout, "swap: duel, given, taken"};
  Feature<sizes, relations, swap_counts> swap_partner{layout, "swap: size, relation, swaps left"};
  Feature<2, hands> own_hand_after{layout, "swap: duel, own hand after"};
  Feature<2, hands> their_hand_after{layout, "swap: partner reads, their hand after"};
  Feature<2, standings, 3> their_kinds{layout, "swap: teammate, standing, change in their kinds"};
  Feature<clue_count, 2, 2> taken_shared{layout, "swap: taken, next chooser has it, another has it"};
  Feature<clue_count, 2, 2> given_shared{layout, "swap: given, next chooser has it, another has it"};
  Feature<edges, 5> swap_traits{layout, "swap: partner's edge, own gain in clue skill"};

  Feature<> keep_quiet{layout, "keep quiet"};
  Feature<4, 2, 2, 2> shout{layout,
                            "shout: legal and knows, no tile down, has an unread clue, has a spare guess"};
  Feature<4, clue_count> shout_at{layout, "shout: legal and knows, clues read"};
  Feature<4, 2, standings> shout_before{layout,
                                        "shout: legal and knows, another may guess: teammate, standing"};
  Feature<4, edges> shout_before_edge{layout, "shout: legal and knows, a rival may guess: edge"};
  Feature<clue_count, 2> turn_up{layout, "turn up: kind, has one face up"};
  Feature<7> side{layout, "side: affinity beside the rivals'"};
};
constexpr Declared fact;

/// A wild tile counts as every kind.
int hand_level(Tiles tiles) {
  if (tiles.has(Clue::wild)) return hands - 1;
  int hand = 0;
  for (const Clue clue : First<Clue>(clue_count)) hand = 3 * hand + std::min(tiles.count(clue), 2);
  return hand;
}

/// What a tile of each kind counts for in hand_level().
constexpr ByClue<int> hand_digit = {{27, 9, 3, 1}};

class Features {
 public:
  static constexpr bool needs_mixed_moves = false;
  static const learn::Layout& layout() { return fact.layout; }

  explicit Features(const Rules& rules) {
    double skill = 0;
    double reaction = 0;
    for (const Traits& traits : rules.players) {
      skill += traits.expertise.skill / rules.player_count();
      reaction += traits.reaction.mean_ms / rules.player_count();
    }
    for (const Player player : First<Player>(rules.player_count())) {
      const Traits& traits = rules.traits(player);
      talent_[player] = fact.talent(level_of(traits.expertise.skill - skill, -2.1, 0.6),
                                    level_of(traits.reaction.mean_ms - reaction, -250, 100));
      knowledge_differs_ |= traits.expertise != rules.players.front().expertise;
      for (const auto* affinities : {&traits.expertise.genre_affinity, &traits.expertise.decade_affinity})
        has_affinities_ |= std::ranges::any_of(*affinities, [](double affinity) { return affinity != 0; });
      const ByClue<double>& skills = traits.expertise.clue_skill;
      for (const Clue take : all_clues) {
        for (const Clue give : all_clues)
          skill_gain_[player][give][take] = level_of(skills[take] - skills[give], -1.125, 0.45);
      }
    }
  }

  void describe_view(const View& view, learn::Observation& facts) {
    const Seat self = view.seat();
    const CardInPlay& card = view.card();
    const int seats = seats_ = view.still_in().size();
    const auto place = [&](Seat seat) { return (view.still_in() & Seats::first(index(seat))).size(); };
    knows_ = view.has_card() && view.knows();
    swaps_left_ = view.has_card() ? swaps_left_in(view) : 0;
    next_ = view.listener_left_of(self);
    for (const Seat seat : view.still_in()) describe_seat(view, seat, facts);
    facts.add(fact.question(view.decision(), knows_, view.guesses_left(self)),
              fact.place(seats - 2, (place(self) + seats - place(view.reader())) % seats),
              fact.swaps_left(seats - 2, swaps_left_), talent_[view.player()],
              fact.penalty(view.rules().break_penalty));
    if (!view.has_card()) return;

    const Clues own = view.own_unread();
    if (!card.read.empty())
      facts.add(fact.clues_read(card.read.bits()), fact.own_unread(seats == 2, own.bits(), knows_));
    if (view.decision() == Decision::clue) {
      others_able_ = {};
      view.seating().seats().for_each([&](Seat other) {
        const Clues answerable =
            either(other != self && view.listeners().has(other), view.answerable(other), Clues{});
        for (const Clue clue : First<Clue>(clue_count))
          others_able_[clue].add_if(answerable.has(clue), other);
      });
    } else if (view.decision() == Decision::shout) {
      facts.add(fact.clue_heard(card.clue, card.legal.has(self), knows_),
                fact.next_pick(card.chooser == self, !own.empty(), knows_));
      for (const Seat other : card.legal - Seats(self))
        facts.add(fact.other_may_guess(seen_[other].is_teammate, seen_[other].standing));
    }
  }

  void describe_move(const View& view, const Move& move, learn::Observation& facts) const {
    std::visit([&](auto known) { this->describe(view, known, facts); }, move);
  }

 private:
  struct Seen {
    int relation = 0;
    bool is_teammate = false;
    int standing = 0;
    int hand = 0;
    int edge = 0;
  };

  /// By the settings, but at least one while a house rule allows more.
  static int swaps_left_in(const View& view) {
    const bool is_time = view.card().read.empty() || view.rules().swap_between_clues;
    return std::max(is_time ? view.rules().max_swaps - view.card().swaps : 0,
                    static_cast<int>(view.decision() == Decision::clue && view.may_swap()));
  }

  void describe_seat(const View& view, Seat seat, learn::Observation& facts) {
    Relation relation = seat == view.reader() ? Relation::reader : Relation::listener;
    if (seat == next_) relation = Relation::next_chooser;
    if (seat == view.seat()) relation = Relation::self;

    Seen& seen = seen_[seat];
    seen.is_teammate = seat != view.seat() && !view.opponents().has(seat);
    seen.relation = index(relation) + (seen.is_teammate ? 4 : 0);
    seen.standing =
        5 * std::clamp(view.rounds_to_go(seat) - 1, 0, 3) + std::clamp(view.tiles_left(seat) - 1, 0, 4);
    seen.hand = hand_level(view.face_up(seat));
    facts.add(fact.standing(seen.relation, seen.standing), fact.hand(seen.relation, seen.hand),
              fact.guesses(seen.relation, view.guesses_left(seat), !view.face_down(seat).empty()));
    if (!knowledge_differs_ && seat != view.seat()) return;

    const Expertise& expertise = view.traits(seat).expertise;
    double edge = expertise.skill - view.rules().difficulty;
    if (has_affinities_ && view.has_card()) {
      edge += expertise.affinity(view.decade());
      for (const Genre genre : view.genres()) edge += expertise.affinity(genre);
    }
    seen.edge = level_of(edge, -4.6, 0.8);
    facts.add(fact.edge(seen.relation, seen.edge));
  }

  void describe(const View& view, PickClue move, learn::Observation& facts) const {
    const Seat self = view.seat();
    const bool is_own = view.answerable(self).has(move.clue);
    const Seats others = others_able_[move.clue];
    facts.add(fact.pick(seats_ - 2, move.clue, is_own ? std::max(1, view.face_up(self).count(move.clue)) : 0,
                        knows_),
              fact.pick_at(move.clue, view.card().clues_read, is_own),
              fact.pick_ease(level_of(view.ease(move.clue), -1.75, 0.4), is_own),
              fact.pick_rivals(move.clue, (others & view.opponents()).size(), is_own));
    for (const Seat other : others) {
      facts.add(fact.pick_opens(seen_[other].is_teammate, seen_[other].standing, is_own));
      if (knowledge_differs_ && !seen_[other].is_teammate)
        facts.add(fact.pick_opens_edge(seen_[other].edge, is_own));
    }
  }

  /// Of a swap for a hidden tile, or with a wild one in either hand, only the partner and the hands
  /// afterwards are told.
  void describe_special(const View& view, Swap move, learn::Observation& facts) const {
    const auto one = [](Clue tile) { return tile == Clue::hidden ? Tiles() : Tiles::of(tile); };
    const Tiles own = view.face_up(view.seat()) + one(move.take) - one(move.give);
    const Tiles theirs = view.face_up(move.with) + one(move.give) - one(move.take);
    facts.add(fact.swap_partner(seats_ - 2, seen_[move.with].relation, swaps_left_),
              fact.own_hand_after(seats_ == 2, hand_level(own)),
              fact.their_hand_after(move.with == view.reader(), hand_level(theirs)));
  }

  void describe(const View& view, Swap move, learn::Observation& facts) const {
    if (view.has_special_tiles() &&
        (move.take == Clue::hidden || (view.face_up(view.seat()) + view.face_up(move.with)).has(Clue::wild)))
      return describe_special(view, move, facts);
    const Seen& partner = seen_[move.with];
    const Tiles theirs = view.face_up(move.with);
    const bool is_duel = seats_ == 2;
    const auto hand_after = [&](Seat seat, Clue lost, Clue gained) {
      const Tiles tiles = view.face_up(seat);
      return seen_[seat].hand - hand_digit[lost] * static_cast<int>(tiles.count(lost) <= 2) +
             hand_digit[gained] * static_cast<int>(tiles.count(gained) < 2);
    };
    const auto shared = [&](const auto& feature, Clue kind) {
      const Seats others = others_able_[kind] - Seats(move.with);
      return feature(kind, others.has(next_), !(others - Seats(next_)).empty());
    };
    facts.add(fact.swap_kinds(is_duel, move.give, move.take),
              fact.swap_partner(seats_ - 2, partner.relation, swaps_left_),
              fact.own_hand_after(is_duel, hand_after(view.seat(), move.give, move.take)),
              fact.their_hand_after(move.with == view.reader(), hand_after(move.with, move.take, move.give)),
              fact.their_kinds(partner.is_teammate, partner.standing,
                               1 + static_cast<int>(!theirs.has(move.give)) -
                                   static_cast<int>(theirs.count(move.take) == 1)),
              shared(fact.taken_shared, move.take), shared(fact.given_shared, move.give));
    if (knowledge_differs_)
      facts.add(fact.swap_traits(partner.edge, skill_gain_[view.player()][move.give][move.take]));
  }

  void describe(const View& view, Shout move, learn::Observation& facts) const {
    if (!move.aloud) return facts.add(fact.keep_quiet());
    const Seat self = view.seat();
    const int sort = 2 * static_cast<int>(view.card().legal.has(self)) + static_cast<int>(knows_);
    facts.add(fact.shout(sort, view.face_down(self).empty(), !view.own_unread().empty(),
                         view.guesses_left(self) > 1),
              fact.shout_at(sort, view.card().clues_read - 1));
    for (const Seat other : view.card().legal - Seats(self)) {
      facts.add(fact.shout_before(sort, seen_[other].is_teammate, seen_[other].standing));
      if (knowledge_differs_ && !seen_[other].is_teammate)
        facts.add(fact.shout_before_edge(sort, seen_[other].edge));
    }
  }

  static void describe(const View& view, TurnUp move, learn::Observation& facts) {
    facts.add(fact.turn_up(move.tile, view.face_up(view.seat()).has(move.tile)));
  }

  static void describe(const View& view, PickSide move, learn::Observation& facts) {
    facts.add(fact.side(level_of(advantage_on(view, move.side), -1.75, 0.5)));
  }

  static double advantage_on(const View& view, Side side) {
    const auto affinity = [&](Seat seat) { return view.traits(seat).expertise.affinity(decade_of(side)); };
    const Seats rivals = view.opponents() & view.listeners();
    double advantage = affinity(view.seat());
    for (const Seat rival : rivals) advantage -= affinity(rival) / rivals.size();
    return advantage;
  }

  /// If all know alike, the facts about who knows what are left out, to save time.
  bool knowledge_differs_ = false;
  bool has_affinities_ = false;
  ByPlayer<learn::Fact> talent_{};
  ByPlayer<ByClue<ByClue<int>>> skill_gain_{};  ///< By the tile given, then the tile taken.

  // Of the view last described.
  BySeat<Seen> seen_{};
  ByClue<Seats> others_able_{};
  Seat next_{};
  bool knows_ = false;
  int swaps_left_ = 0;
  int seats_ = 0;  ///< That are still in.
};

/// It learned by the rulebook, where a clue that it saves for later always comes. A house rule may take that
/// clue away, and a table that kept waiting for it would never finish. So it doesn't give up its last chance.
class Expert final : public learn::LearnedPlayer<Popcorn, Features> {
 public:
  using LearnedPlayer::LearnedPlayer;

  Move decide(const View& view, Random& random) override {
    const bool is_cut_short =
        view.decision() == Decision::shout && view.clues_left() <= 0 && !view.unread().empty();
    if (is_cut_short && view.card().legal.has(view.seat())) return Shout{true};
    const Move move = LearnedPlayer::decide(view, random);
    const auto* pick = std::get_if<PickClue>(&move);
    if (pick == nullptr) return move;
    Clues hopeful = view.own_unread();
    for (const Clue clue : view.unread())
      hopeful.add_if(!(view.answerable_later() - Clues(clue)).empty(), clue);
    return hopeful.empty() || hopeful.has(pick->clue) ? move : PickClue{random.pick(hopeful)};
  }
};

}  // namespace

void add_learned_players(Roster<Popcorn>& roster) {
  learn::add_learning<Popcorn, Features>(roster);
  learn::add_expert<Popcorn, Features, Expert>(roster, assets::popcorn_expert);
}

}  // namespace popsim::popcorn
