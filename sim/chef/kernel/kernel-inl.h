// The rules of play.h a second time, with one game in each byte of a vector. Tests hold the two equal, game
// for game.
//
// The games go round by round together, so they share a shaker. Every step runs in every lane, under a mask
// that says where it applies, and a game that is over meets only blank shakes. So a batch lasts as long
// as its longest game, and about a quarter of the lanes are idle. No step is a hot spot.
//
//     the shuffle             sim/chance/urn.h
//     dice, races, misses     sim/chance/byte_lottery.h
//     the deal                cards-inl.h
//     matching                cards-inl.h: five look-ups give the sets that fit a total, as bits, and
//                             the highest bit is the largest set
//
// The kernel is compiled twice, for any Shape and for the UsualShape.

#if defined(POPSIM_CHEF_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_CHEF_KERNEL_INL_H
#undef POPSIM_CHEF_KERNEL_INL_H
#else
#define POPSIM_CHEF_KERNEL_INL_H
#endif

#include "sim/chance/draws-inl.h"
#include "sim/chef/kernel/cards-inl.h"
#include "sim/chef/kernel/lead-inl.h"
#include "sim/chef/state.h"

#if POPSIM_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace popsim::chef::HWY_NAMESPACE {

using namespace popsim::HWY_NAMESPACE;

inline constexpr int no_seat = 0xFF;

/// What a lane-wise strategy can see.
template <class AnyShape>
struct LaneView {
  BySeat<Bytes> score;  ///< Counted from KernelTables::zero_score, and so above 0.
  BySeat<Bytes> team;
  BySeat<LanePile> pile;
  const Seat* from_shaker;  ///< The seats, going left.
  AnyShape shape;

  [[nodiscard]] Seat shaker() const { return from_shaker[0]; }
  [[nodiscard]] std::span<const Seat> other_seats() const {
    return {from_shaker + 1, from_shaker + shape.players};
  }
  [[nodiscard]] HWY_INLINE Bytes are_partners(Seat one, Seat other) const {
    return same(team[one], team[other]);
  }
  [[nodiscard]] HWY_INLINE Bytes is_safe(Seat seat) const {
    return is_zero(pile[seat].size()) | are_partners(seat, shaker());
  }
};

/// Plays a batch of games. `Strategy` decides for all players, with these static functions:
///
///     LaneHand choose_set(const LaneHand&, const LaneTotal&)   no cards if nothing matches
///     Bytes choose_victim(const LaneView&)                     a seat that is not safe, or else no_seat
///     LanePile choose_card(const LanePile&)                    one of its cards, if it has any
template <class Strategy, class AnyShape>
class Kernel {
 public:
  Kernel(const RunSettings& run, const Rules& rules, const KernelTables& tables, AnyShape shape,
         std::uint64_t first_game, KernelScratch& scratch)
      : draw_pile_(scratch),
        scorekeeper_(shape, scratch),
        run_(run),
        rules_(rules),
        tables_(tables),
        chance_(run.seed, first_game) {
    view_.shape = shape;
  }

  /// Fills in the rows from `first_row` on. Returns a bit for each lane whose game it gave up on.
  HWY_FLATTEN LaneBits play(Outcomes& outcomes, int first_row) {
    set_up();
    draw_pile_.shuffle(rules_, chance_);
    refill_rows();
    report_standing();
    const int limit = std::min(rules_.max_shakes, KernelTables::longest_game);
    while (any(playing_) && shakes_ < limit) play_round();
    if (limit < rules_.max_shakes) given_up_ |= playing_;
    record_endings(outcomes, first_row);
    return bits_of(given_up_);
  }

 private:
  static constexpr auto bit_of = ByteTable::of([](int number) { return 1 << number; });

  HWY_NOINLINE HWY_FLATTEN void set_up() {
    seat_players(run_, chance_, player_);
    Bytes first_members = splat(0);
    for (const Seat seat : seats()) {
      for (LaneHand& hand : row_[seat].hand.items) hand = {splat(0), splat(0)};
      row_[seat].size = splat(0);
      without_points_[Scoring::basic][seat] = without_points_[Scoring::advanced][seat] =
          look_up(tables_.first_score, player_[seat]);
      view_.pile[seat] = LanePile::none();
      player_bit_[seat] = look_up(bit_of, player_[seat]);
      row_size_[seat] = look_up(tables_.row_size, player_[seat]);
      view_.team[seat] = look_up(tables_.team, player_[seat]);
      Bytes is_later = splat(0);
      for (const Seat earlier : First<Seat>(index(seat))) is_later |= view_.are_partners(seat, earlier);
      first_members |= unless(is_later, splat(1 << index(seat)));
    }
    scorekeeper_.new_games(first_members);
    view_.from_shaker = rules_.seats_twice.data();
    totals_[Flavor{3}] = splat(0);
    playing_ = splat(0xFF);
    is_ending_ = given_up_ = ended_by_burnt_ = length_ = empty_rounds_ = pops_ = steals_ = burnt_cards_ =
        splat(0);
  }

  HWY_INLINE void play_round() {
    shake();
    const bool has_cards = any(unless(draw_pile_.is_empty(), playing_));
    take_burnt_card(shows(Action::burnt));
    steal(shows(Action::steal));
    if (has_cards) draw_for_the_icon(shows(Action::draw));
    race_or_count_up_the_corn(shows(Action::pop));
    if (has_cards) refill_rows();
    report_standing();
    pass_the_shaker();
  }

  HWY_INLINE void shake() {
    const int place = BatchShake::place_in_step(++shakes_);
    if (place == 0) roll_shakes(rules_, chance_, BatchShake::step_of(shakes_), rolled_);
    shake_ = &rolled_[place];
    length_ -= playing_;
  }

  [[nodiscard]] HWY_INLINE Bytes shows(Action action) const {
    return playing_ & same(load(shake_->action), splat(index(action)));
  }

  HWY_INLINE void take_burnt_card(Bytes shown) {
    const Bytes all_cards = splat(std::min(rules_.burnt_cards, KernelTables::longest_game + 1));
    const Bytes takes = unless(same(burnt_cards_, all_cards), shown);
    burnt_cards_ -= takes;
    for (const Scoring scoring : {Scoring::basic, Scoring::advanced}) {
      Bytes& score = without_points_[scoring][view_.shaker()];
      score = excess(score, takes & splat(rules_.burnt_penalty[scoring]));
      given_up_ |= is_zero(score);
    }
    const Bytes takes_the_last = takes & same(burnt_cards_, all_cards);
    is_ending_ |= takes_the_last;
    ended_by_burnt_ |= takes_the_last & is_zero(empty_rounds_);
  }

  HWY_INLINE void steal(Bytes shown) {
    const Bytes victim = Strategy::choose_victim(view_) | ~shown;
    LanePile pile = LanePile::none();
    for (const Seat seat : view_.other_seats())
      pile += view_.pile[seat].only_if(same(victim, splat(index(seat))));
    const LanePile card = rules_.steal == Steal::blind ? blind_pick(pile) : Strategy::choose_card(pile);
    for (const Seat seat : view_.other_seats())
      view_.pile[seat] -= card.only_if(same(victim, splat(index(seat))));
    view_.pile[view_.shaker()] += card;
    steals_ += card.size();
  }

  [[nodiscard]] HWY_INLINE LanePile blind_pick(const LanePile& pile) const {
    const Bytes rank =
        below(chance_, shake_->blind_pick, BatchShake::address_of_pick(shakes_), widen(pile.size()));
    return pile.card_below(pile.size() - splat(1) - rank);
  }

  HWY_INLINE void draw_for_the_icon(Bytes shown) {
    const Bytes card = draw_pile_.draw_one(shown);
    LaneRow& row = row_[view_.shaker()];
    row.size -= above(card, splat(-1));
    add_to_row(row, std::array{card});
    if (any(above(row.size, splat(KernelTables::most_alike)))) [[unlikely]]
      give_up_if_outgrown(row);
  }

  /// A game has one or the other, so one pass over the rows serves both.
  HWY_INLINE void race_or_count_up_the_corn(Bytes races) {
    pops_ -= races;
    race_winners_ = races & load(shake_->race_winners);
    if (rules_.anyone_waits) [[unlikely]]
      wait_for_the_winners();
    Bytes highest_total = splat(0);
    each_flavor([&](Flavor flavor) HWY_ATTR {
      totals_[flavor] =
          index(flavor) < shape().flavors ? unless(races, playing_) & load(shake_->totals[flavor]) : splat(0);
      highest_total = max(highest_total, totals_[flavor]);
    });
    if (tables_.has_higher_totals) [[unlikely]]
      forget_higher_totals();

    const std::span<const KernelTables::SetPage> pages = tables_.set_pages;
    std::size_t needed = 1;
    while (needed < pages.size() && any(at_least(highest_total, splat(pages[needed].least_total)))) ++needed;
    if (needed == 1) return collect_all(pages.first<1>());
    collect_all(pages.first(needed));
  }

  HWY_NOINLINE void wait_for_the_winners() {
    const Plane winners = plane_of(race_winners_);
    for (LaneBits lanes = bits_of(~is_zero(race_winners_)); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      waited_ms_[lane] += rules_.wait_ms(SetOf<Player>(winners[lane]));
    }
  }

  /// Gives up on the games in which such a total might be matched.
  HWY_NOINLINE HWY_FLATTEN void forget_higher_totals() {
    for (const Flavor flavor : rules_.all_flavors()) {
      const Bytes total = totals_[flavor];
      const Bytes is_higher = at_least(total, splat(KernelTables::highest_match + 1));
      for (const Seat seat : seats())
        given_up_ |=
            is_higher & at_least(LanePile::of(row_[seat].hand[flavor]).points(Scoring::advanced), total);
      totals_[flavor] = unless(is_higher, total);
    }
  }

  template <class Pages>
  HWY_NOINLINE HWY_FLATTEN void collect_all(Pages pages) {
    const auto shown = [&](Flavor flavor) HWY_ATTR { return LaneTotal(totals_[flavor], pages); };
    if (rules_.who_misses.empty()) {
      const std::array totals = {shown(Flavor{0}), shown(Flavor{1}), shown(Flavor{2}), shown(Flavor{3})};
      for (const Seat seat : seats())
        collect(seat, [&](Flavor flavor) HWY_ATTR { return totals[index(flavor)]; });
      return;
    }
    for (const Seat seat : seats()) {
      const Bytes overlooked = overlooked_by(seat);
      collect(seat, [&](Flavor flavor) HWY_ATTR {
        const Bytes bit = splat(1 << index(flavor));
        return shown(flavor).without(same(overlooked & bit, bit));
      });
    }
  }

  /// A bit for each flavor.
  [[nodiscard]] HWY_INLINE Bytes overlooked_by(Seat seat) const {
    Bytes flavors = splat(0);
    for (const Player player : rules_.who_misses)
      flavors |= same(player_[seat], splat(index(player))) & load(shake_->overlooked[player]);
    return flavors;
  }

  /// A seat's matches, or else the whole row where it won the race.
  HWY_INLINE void collect(Seat seat, const auto& total_of) {
    const Bytes won = same(race_winners_ & player_bit_[seat], player_bit_[seat]);
    LaneRow& row = row_[seat];
    LaneHand haul = {splat(0), splat(0)};
    each_flavor([&](Flavor flavor) HWY_ATTR {
      LaneHand hand = row.hand[flavor];
      LaneHand set = Strategy::choose_set(hand, total_of(flavor));
      set = {select(won, hand.low, set.low), select(won, hand.high, set.high)};
      hand -= set;
      row.hand[flavor] = hand;
      haul += set;
    });
    const LanePile cards = LanePile::of(haul);
    row.size -= cards.size();
    view_.pile[seat] += cards;
  }

  HWY_NOINLINE HWY_FLATTEN void refill_rows() {
    const int portions = shape().players * shape().portions;
    for (int first = 0; first < portions; first += LaneDrawPile::portions_at_once) {
      const Seat* seat = &tables_.deal_order[index(view_.shaker()) * shape().portions + first];
      const int turns = std::min(portions - first, LaneDrawPile::portions_at_once);
      LaneDrawPile::Counts wanted;
      for (int turn = 0; turn < LaneDrawPile::portions_at_once; ++turn)
        wanted[turn] = turn < turns ? next_portion(seat[turn]) : splat(0);
      draw_pile_.deal(wanted, turns, [&](int turn, const LaneDrawPile::Portion& cards) HWY_ATTR {
        add_to_row(row_[seat[turn]], cards);
      });
    }
    if (tables_.longest_deal <= KernelTables::most_alike) return;
    for (const Seat seat : seats()) give_up_if_outgrown(row_[seat]);
  }

  /// Counts the cards into the row's size, which no longer matters once the pile can't supply them.
  HWY_INLINE Bytes next_portion(Seat seat) {
    const Bytes wanted = min(excess(row_size_[seat], row_[seat].size), splat(KernelTables::largest_portion));
    row_[seat].size += wanted;
    return wanted;
  }

  HWY_INLINE void add_to_row(LaneRow& row, const auto& cards) {
    each_flavor([&](Flavor flavor) HWY_ATTR {
      const auto& [low, high] = tables_.card_bytes[flavor];
      LaneHand hand = row.hand[flavor];
      for (const Bytes& card : cards) hand += {look_up(low, card), look_up(high, card)};
      row.hand[flavor] = hand;
    });
  }

  /// A count above 7 would spoil the look-ups of the next lane too, so it is cut down.
  HWY_NOINLINE HWY_FLATTEN void give_up_if_outgrown(LaneRow& row) {
    const Bytes allowed = splat(KernelTables::most_alike * 0x11);
    given_up_ |= above(row.size, splat(KernelTables::longest_row));
    for (LaneHand& hand : row.hand.items) {
      given_up_ |= ~is_zero(unless(allowed, hand.low | hand.high));
      hand = {hand.low & allowed, hand.high & allowed};
    }
  }

  HWY_NOINLINE HWY_FLATTEN void report_standing() {
    add_up_scores(rules_.scoring, view_.score);
    if (!tables_.has_teams) [[likely]]
      return scorekeeper_.note(shakes_, view_.score);
    BySeat<Bytes> team_scores;
    add_up_team_scores(rules_.scoring, team_scores);
    scorekeeper_.note(shakes_, team_scores);
  }

  /// Gives up on the games in which one may not fit a byte.
  HWY_INLINE void add_up_scores(Scoring scoring, BySeat<Bytes>& scores) {
    Bytes highest_score = splat(0);
    for (const Seat seat : seats()) {
      scores[seat] = capped_sum(without_points_[scoring][seat], view_.pile[seat].points(scoring));
      highest_score = max(highest_score, scores[seat]);
    }
    given_up_ |= same(highest_score, splat(0xFF));
  }

  HWY_NOINLINE HWY_FLATTEN void add_up_team_scores(Scoring scoring, BySeat<Bytes>& scores) {
    for (const Seat seat : seats()) {
      Bytes penalties = splat(0);
      Bytes points = splat(0);
      for (const Seat other : seats()) {
        const Bytes counts = view_.are_partners(seat, other);
        const Bytes own = look_up(tables_.first_score, player_[other]) - without_points_[scoring][other];
        penalties = capped_sum(penalties, counts & own);
        points = capped_sum(points, counts & view_.pile[other].points(scoring));
      }
      const Bytes without_points = excess(look_up(tables_.first_team_score, player_[seat]), penalties);
      scores[seat] = capped_sum(without_points, points);
      given_up_ |= is_zero(without_points) | same(scores[seat], splat(0xFF));
    }
  }

  HWY_INLINE void pass_the_shaker() {
    empty_rounds_ -= playing_ & draw_pile_.is_empty();
    is_ending_ |= above(empty_rounds_, splat(std::min(rules_.final_rounds, KernelTables::longest_game)));
    if (rules_.may_end_early) [[unlikely]]
      note_early_ends();
    view_.from_shaker = &rules_.seats_twice[index(view_.other_seats().front())];
    if (!rules_.equal_turns || view_.shaker() == Seat{}) playing_ = unless(is_ending_ | given_up_, playing_);
  }

  HWY_NOINLINE HWY_FLATTEN void note_early_ends() {
    if (rules_.target_score != 0)
      is_ending_ |= at_least(scorekeeper_.best_standing(),
                             splat(std::min(tables_.zero_score + rules_.target_score, 0xFF)));
    if (!rules_.time_limit.is_set()) return;
    const auto clock = milliseconds();
    Plane is_up;
    for (int lane = 0; lane < batch_games; ++lane)
      is_up[lane] = rules_.time_limit.is_reached_at(clock[lane]) ? 0xFF : 0;
    is_ending_ |= load(is_up);
  }

  /// Tableau::milliseconds. No event takes over an hour, so 32 bits hold the longest game.
  [[nodiscard]] HWY_INLINE std::array<std::uint32_t, batch_games> milliseconds() const {
    const Plane shakes = plane_of(length_);
    const Plane pops = plane_of(pops_);
    const Plane steals = plane_of(steals_);
    std::array<std::uint32_t, batch_games> clock;
    for (int lane = 0; lane < batch_games; ++lane)
      clock[lane] = static_cast<std::uint32_t>(rules_.milliseconds(shakes[lane], pops[lane], steals[lane])) +
                    waited_ms_[lane];
    return clock;
  }

  /// As Tableau::ending, and then Outcomes::record.
  HWY_NOINLINE HWY_FLATTEN void record_endings(Outcomes& outcomes, int first_row) {
    const Bytes finished = ~playing_;
    const Bytes one = finished & splat(1);
    const Bytes winners = scorekeeper_.leading_seats();
    const Bytes other_winners =
        leaders_under(rules_.scoring == Scoring::basic ? Scoring::advanced : Scoring::basic);
    const Metrics<Bytes> metrics = {
        .ended_by_burnt = ended_by_burnt_ & one,
        .scoring_changes_winner = unless(same(winners, other_winners), one),
        .scoring_overturns_winner = is_zero(winners & other_winners) & one,
        .pops = pops_,
        .steals = steals_,
        .burnt_cards = burnt_cards_,
    };
    record_figures(metrics, outcomes, first_row);
    record(one, outcomes.finished, first_row);
    record(length_, outcomes.length, first_row);
    for (const Seat seat : seats()) {
      record(player_[seat], outcomes.player[seat], first_row);
      record(view_.score[seat], outcomes.score[seat], first_row, -tables_.zero_score);
    }
    scorekeeper_.record_winners(finished, shakes_, outcomes, first_row);
    scorekeeper_.record_story(finished, length_, shakes_, outcomes, first_row);
    const auto clock = milliseconds();
    for (int lane = 0; lane < batch_games; ++lane)
      outcomes.seconds[first_row + lane] = static_cast<int>(whole_seconds(clock[lane]));
  }

  HWY_INLINE Bytes leaders_under(Scoring scoring) {
    BySeat<Bytes> scores;
    scores[Seat{}] = splat(0);
    if (tables_.has_teams) {
      add_up_team_scores(scoring, scores);
    } else {
      add_up_scores(scoring, scores);
    }
    return leaders(scores, shape().players);
  }

  [[nodiscard]] const AnyShape& shape() const { return view_.shape; }
  [[nodiscard]] First<Seat> seats() const { return First<Seat>(shape().players); }

  /// Unrolled. A flavor that the deck lacks has no cards and no totals.
  HWY_INLINE void each_flavor(const auto& visit) const {
    visit(Flavor{0});
    visit(Flavor{1});
    visit(Flavor{2});
    if (shape().flavors > 3) visit(Flavor{3});
  }

  BatchShakes rolled_;
  LaneView<AnyShape> view_;
  ArrayBy<Flavor, Bytes, KernelTables::most_flavors> totals_;  ///< 0 where the corn is not counted.
  Bytes race_winners_;                                         ///< 0 where there is no race.
  BySeat<Bytes> player_;
  BySeat<Bytes> player_bit_;
  BySeat<Bytes> row_size_;
  BySeat<LaneRow> row_;
  ArrayBy<Scoring, BySeat<Bytes>, 2>
      without_points_;  ///< A score's start, less its penalties. 0 if that no longer fits.
  LaneDrawPile draw_pile_;
  LaneScorekeeper<AnyShape> scorekeeper_;

  // Masks.
  Bytes playing_;
  Bytes is_ending_;
  Bytes given_up_;
  Bytes ended_by_burnt_;

  // Counts.
  Bytes length_;
  Bytes empty_rounds_;  ///< That ended with no draw pile.
  Bytes pops_;
  Bytes steals_;
  Bytes burnt_cards_;
  std::array<std::uint32_t, batch_games> waited_ms_{};

  const RunSettings& run_;
  const Rules& rules_;
  const KernelTables& tables_;
  BatchChance chance_;
  const BatchShake* shake_ = nullptr;
  int shakes_ = 0;
};

/// Plays a block of games. Returns a bit for each row whose game it gave up on.
template <class Strategy>
std::uint64_t play_block(const RunSettings& run, const Rules& rules, const KernelTables& tables,
                         Outcomes& outcomes, KernelScratch& scratch) {
  const auto play_in = [&]<class AnyShape>(AnyShape shape) HWY_ATTR {
    return play_batches(outcomes, [&](std::uint64_t first_game, int first_row) HWY_ATTR {
      return Kernel<Strategy, AnyShape>(run, rules, tables, shape, first_game, scratch)
          .play(outcomes, first_row);
    });
  };
#if HWY_TARGET != HWY_SSE4  // Too few processors stop at that set for it to be worth a second copy.
  if (tables.shape == UsualShape::shape) return play_in(UsualShape{});
#endif
  return play_in(tables.shape);
}

}  // namespace popsim::chef::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
