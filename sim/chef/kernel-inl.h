// The rules of play.h a second time, with one game in each lane of a vector. Tests hold the two equal,
// game for game.
//
// The games go round by round together, so they share a shaker. Every step runs in every lane, under a
// mask that says where it applies, and a game that is over meets only blank shakes.
//
//   a row     two words, [ Hand of flavor 1 | of flavor 0 ] and [ of flavor 3 | of flavor 2 ]
//   totals    a byte for each flavor
//   a haul    [ points | cards, 4 bits | the set, as a Hand ], so that a row's hauls can be added
//   a pile    a byte for the cards of each number of kernels, [ 4 | 2 | 3 | 1 ]: a Hand's nibbles
//             spread into that order most cheaply

#if defined(POPSIM_CHEF_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_CHEF_KERNEL_INL_H
#undef POPSIM_CHEF_KERNEL_INL_H
#else
#define POPSIM_CHEF_KERNEL_INL_H
#endif

#include "sim/chef/kernel_tables.h"
#include "sim/chef/luck.h"
#include "sim/lanes/games-inl.h"

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {

struct LaneRow {
  Lanes low;
  Lanes high;

  [[nodiscard]] HWY_INLINE Lanes hand(int flavor) const {
    const Lanes word = flavor < 2 ? low : high;
    return flavor % 2 == 0 ? word & in_all(0xFFFF) : shift_down(word, 16);
  }
  HWY_INLINE void remove(int flavor, Lanes haul) {
    Lanes& word = flavor < 2 ? low : high;
    word = word - (flavor % 2 == 0 ? haul & in_all(0xFFFF) : shift_up(haul, 16));
  }
};

struct LanePile {
  Lanes bytes;

  static constexpr int shift_of(int kernels) { return 16 * ((kernels - 1) % 2) + 8 * ((kernels - 1) / 2); }
  [[nodiscard]] HWY_INLINE Lanes with(int kernels) const {
    return shift_down(bytes, shift_of(kernels)) & in_all(0xFF);
  }
  [[nodiscard]] HWY_INLINE Lanes size() const { return shift_down(bytes * in_all(0x0101'0101), 24); }
  [[nodiscard]] HWY_INLINE Mask empty() const { return bytes == in_all(0); }

  [[nodiscard]] HWY_INLINE Lanes kernels_at(Lanes rank) const {
    Lanes kernels = in_all(1);
    for (int passed = 1; passed < 4; ++passed) {
      rank = rank - with(passed);
      kernels = kernels + one_if(rank > in_all(-1));
    }
    return kernels;
  }

  HWY_INLINE void add(Lanes haul) {
    bytes = bytes + ((haul & in_all(0x0F0F)) | shift_up(haul & in_all(0xF0F0), 12));
  }
  static HWY_INLINE Lanes bytes_of_card(Lanes kernels) {
    Lanes card = in_all(1);
    for (int each = 2; each <= 4; ++each)
      card = hn::IfThenElse(kernels == in_all(each), in_all(1 << shift_of(each)), card);
    return card;
  }
};

/// What a lane-wise strategy can see.
struct LaneView {
  int players = 0;
  Seat shaker{};
  BySeat<Lanes> score;
  BySeat<LanePile> pile;

  [[nodiscard]] First<Seat> seats() const { return First<Seat>(players); }
};

/// The draw pile, as running sums of rows, so that any number of cards is dealt by one subtraction.
class LaneDrawPile {
 public:
  HWY_INLINE void shuffle(const chef::KernelTables& tables, const LaneChance& chance) {
    size_ = static_cast<int>(tables.cards.size());
    top_ = dealt_.low = dealt_.high = in_all(0);
    for (int lane = 0; lane < lane_count; ++lane)
      tables.shuffle(chance.of_lane(lane), &sums_[stride + 2 * lane], stride);
    std::array<Lanes, 2> sums = {in_all(0), in_all(0)};
    std::fill_n(sums_.begin(), stride, 0);
    for (int place = 1; place <= static_cast<int>(tables.cards.size()); ++place) {
      for (int half = 0; half < 2; ++half) {
        std::int32_t* words = &sums_[place * stride + half * lane_count];
        sums[half] = sums[half] + hn::Load(ints, words);
        hn::Store(sums[half], ints, words);
      }
    }
  }

  [[nodiscard]] HWY_INLINE Mask empty() const { return top_ == in_all(size_); }

  /// Moves `count` cards to a row, or as many as are left, and returns how many that was.
  HWY_INLINE Lanes deal(Lanes count, LaneRow& row) {
    const Lanes from = top_;
    top_ = hn::Min(from + count, in_all(size_));
    Lanes low = in_all(0);
    Lanes high = in_all(0);
    look_up_pairs(sums_.data(), shift_up(top_, std::countr_zero(unsigned{lane_count})) + lane_numbers(), low,
                  high);
    row.low = row.low + (low - dealt_.low);
    row.high = row.high + (high - dealt_.high);
    dealt_.low = low;
    dealt_.high = high;
    return top_ - from;
  }

 private:
  static constexpr int stride = 2 * lane_count;
  static constexpr int most_cards = chef::KernelTables::most_flavors * 4 * 15;

  Lanes top_;
  LaneRow dealt_;  ///< All the cards above the top.
  int size_ = 0;
  HWY_ALIGN std::array<std::int32_t, std::size_t{most_cards + 1} * stride>
      sums_;  ///< By place, lane and word.
};

/// Plays one game in each lane. `Strategy` decides for all players, with these static functions:
///
///     Lanes choose_victim(const LaneView&)   an opponent of the shaker who has a card, or else the shaker
///     Lanes choose_card(const LanePile&)     the kernels of one of its cards
///
/// and its choice of sets is in the tables.
template <class Strategy>
class ChefKernel {
  using Tables = chef::KernelTables;
  using Luck = chef::Luck;

 public:
  ChefKernel(const Terms& terms, const chef::Rules& rules, const Tables& tables, std::uint64_t first_game,
             std::vector<std::int32_t>& scratch)
      : rules_(rules),
        tables_(tables),
        chance_(terms.seed, first_game),
        player_(seat_players(terms, chance_)),
        scorekeeper_(rules.player_count(), scratch) {
    table_.players = rules.player_count();
    for (const Seat seat : table_.seats()) set_up(seat);
  }

  /// Fills in the rows from `first_row` on. Returns a bit for each lane whose game it gave up on.
  unsigned play(Outcomes& outcomes, int first_row) {
    draw_pile_.shuffle(tables_, chance_);
    refill_rows();
    scorekeeper_.new_games(playing_, table_.score);
    const int limit = std::min(rules_.max_shakes, Tables::most_shakes);
    while (any(playing_) && shakes_ < limit) play_round();
    if (limit < rules_.max_shakes) given_up_ = hn::Or(given_up_, playing_);
    record_endings(outcomes, first_row);
    return bits_of(given_up_);
  }

 private:
  HWY_INLINE void set_up(Seat seat) {
    handicap_[seat] = in_all(0);
    for (const Player player : First<Player>(table_.players)) {
      handicap_[seat] =
          hn::IfThenElse(sits(player, seat), in_all(rules_.traits(player).handicap), handicap_[seat]);
    }
    table_.score[seat] = handicap_[seat];
    row_[seat] = {in_all(0), in_all(0)};
    table_.pile[seat].bytes = row_size_[seat] = burnt_[seat] = in_all(0);
  }

  HWY_INLINE void play_round() {
    const LaneWords words = chance_.words(Luck::shake_stream, ++shakes_);
    length_ = length_ + one_if(playing_);
    const Lanes face = scale_below(words[Luck::action_word], in_all(rules_.action_die.size()));
    const Mask pop = shows(chef::Action::pop, face);
    const Lanes prize = draw_totals_or_race(pop, words);

    take_burnt_card(shows(chef::Action::burnt, face));
    steal(shows(chef::Action::steal, face), words[Luck::steal_word]);
    draw_extra_card(shows(chef::Action::draw, face));
    pops_ = pops_ + one_if(pop);
    collect_rows_or_matches(hn::IfThenElseZero(pop, prize),
                            hn::IfThenElseZero(hn::AndNot(pop, playing_), prize));
    end_round();
  }

  HWY_INLINE void end_round() {
    refill_rows();
    emptied_in_ = note_round(draw_pile_.empty(), emptied_in_);
    table_.shaker = rules_.seats_twice[index(table_.shaker) + 1];
    scorekeeper_.note(table_.score);
    if (rules_.equal_turns && table_.shaker != Seat{}) return;
    const Mask is_over =
        hn::Or(burnt_out_in_ != never(), emptied_in_ < in_all(shakes_ - rules_.final_rounds + 1));
    playing_ = hn::AndNot(is_over, playing_);
  }

  [[nodiscard]] HWY_INLINE Mask shows(chef::Action action, Lanes face) const {
    int first = 0;
    for (const chef::Action earlier : First<chef::Action>(index(action)))
      first += rules_.action_faces[earlier];
    return hn::And(playing_,
                   hn::And(face > in_all(first - 1), face < in_all(first + rules_.action_faces[action])));
  }

  [[nodiscard]] HWY_INLINE Lanes draw_totals_or_race(Mask pop, const LaneWords& words) const {
    const auto column_in = [](const AliasTable& table) { return static_cast<int>(table.shift()); };
    const Lanes race = words[Luck::race_word];
    const Lanes totals = words[Luck::totals_word];
    const Lanes column = hn::IfThenElse(
        pop, shift_down(race, column_in(rules_.race->alias)) + in_all(tables_.first_race_column),
        shift_down(totals, column_in(rules_.dice_table->alias)));
    const Mask is_below =
        word_below(hn::IfThenElse(pop, race, totals), look_up(tables_.thresholds.data(), column));
    return look_up(tables_.prizes.data(), column + column + one_if(is_below));
  }

  HWY_INLINE void take_burnt_card(Mask shown) {
    const Mask takes = hn::And(shown, burnt_left_ > in_all(0));
    const Seat shaker = table_.shaker;
    burnt_[shaker] = burnt_[shaker] + one_if(takes);
    table_.score[shaker] =
        table_.score[shaker] - hn::IfThenElseZero(takes, in_all(rules_.burnt_penalty[rules_.scoring]));
    burnt_left_ = burnt_left_ - one_if(takes);
    burnt_out_in_ = note_round(hn::And(takes, burnt_left_ == in_all(0)), burnt_out_in_);
  }

  HWY_INLINE void steal(Mask shown, Lanes word) {
    const Seat thief = table_.shaker;
    const Lanes victim = Strategy::choose_victim(table_);
    const Mask steals = hn::And(shown, victim != in_all(index(thief)));
    LanePile pile{in_all(0)};
    for (const Seat seat : table_.seats())
      pile.bytes = hn::IfThenElse(victim == in_all(index(seat)), table_.pile[seat].bytes, pile.bytes);

    const Lanes kernels = rules_.steal == chef::Steal::blind ? pile.kernels_at(scale_below(word, pile.size()))
                                                             : Strategy::choose_card(pile);
    const Lanes card = hn::IfThenElseZero(steals, LanePile::bytes_of_card(kernels));
    const Lanes points =
        hn::IfThenElseZero(steals, rules_.scoring == chef::Scoring::basic ? in_all(1) : kernels);
    for (const Seat seat : table_.seats()) {
      const Mask is_victim = victim == in_all(index(seat));
      table_.pile[seat].bytes = table_.pile[seat].bytes - hn::IfThenElseZero(is_victim, card);
      table_.score[seat] = table_.score[seat] - hn::IfThenElseZero(is_victim, points);
    }
    table_.pile[thief].bytes = table_.pile[thief].bytes + card;
    table_.score[thief] = table_.score[thief] + points;
    steals_ = steals_ + one_if(steals);
  }

  HWY_INLINE void draw_extra_card(Mask shown) {
    const Mask too_long = hn::And(shown, row_size_[table_.shaker] == in_all(Tables::longest_row));
    given_up_ = hn::Or(given_up_, too_long);
    draw(table_.shaker, one_if(hn::AndNot(too_long, shown)));
  }

  /// A race's winners collect as if the dice matched each whole hand.
  HWY_INLINE void collect_rows_or_matches(Lanes race_winners, Lanes totals) {
    BySeat<Lanes> noticed;
    for (const Seat seat : table_.seats()) noticed[seat] = totals;
    if (rules_.anyone_misses) overlook_flavors(noticed);
    const Lanes whole_hands = in_all(tables_.hauls->whole_hand_page * 0x0101'0101U);
    for (const Seat seat : table_.seats()) {
      const Mask won = ((race_winners >> player_[seat]) & in_all(1)) == in_all(1);
      collect(seat, hn::IfThenElse(won, whole_hands, noticed[seat]));
    }
  }

  HWY_INLINE void overlook_flavors(BySeat<Lanes>& noticed) const {
    for (const Player player : First<Player>(table_.players)) {
      if (rules_.misses[player].is_zero()) continue;
      const LaneWords words = chance_.words(Luck::miss_stream, shakes_, 2 * index(player));
      const Lanes last_missing_word = in_all(rules_.misses[player].words() - 1);
      Lanes seen = in_all(0);
      for (int flavor = 0; flavor < Tables::most_flavors; ++flavor)
        seen = seen | hn::IfThenElseZero(word_below(last_missing_word, words[flavor]),
                                         in_all(0xFFU << (8 * flavor)));
      for (const Seat seat : table_.seats())
        noticed[seat] = hn::IfThenElse(sits(player, seat), noticed[seat] & seen, noticed[seat]);
    }
  }

  HWY_INLINE void collect(Seat seat, Lanes pages) {
    const Tables::Hauls& hauls = *tables_.hauls;
    LaneRow& row = row_[seat];
    const std::array<Lanes, Tables::most_flavors> hands = {row.hand(0), row.hand(1), row.hand(2),
                                                           row.hand(3)};
    Lanes all = in_all(0);
#pragma GCC unroll 4
    for (int flavor = 0; flavor < Tables::most_flavors; ++flavor) {
      if (flavor >= flavors_) break;
      const Lanes page = shift_down(pages, 8 * flavor) & in_all(0xFF);
      const Lanes haul = look_up(hauls.entries.data(), page * in_all(hauls.page_size) + hands[flavor]);
      row.remove(flavor, haul);
      all = all + haul;
    }
    row_size_[seat] = row_size_[seat] - (shift_down(all, Tables::haul_size_shift) & in_all(0xF));
    table_.pile[seat].add(all);
    table_.score[seat] = table_.score[seat] + shift_down(all, Tables::haul_points_shift);
  }

  HWY_INLINE void refill_rows() {
    for (int turn = 0; turn < table_.players; ++turn) {
      const Seat seat = rules_.seats_twice[index(table_.shaker) + turn];
      draw(seat, hn::Max(in_all(0), in_all(rules_.row_size) - row_size_[seat]));
    }
  }

  HWY_INLINE void draw(Seat seat, Lanes count) {
    row_size_[seat] = row_size_[seat] + draw_pile_.deal(count, row_[seat]);
  }

  [[nodiscard]] HWY_INLINE BySeat<Lanes> scores_under(chef::Scoring scoring) const {
    BySeat<Lanes> scores = table_.score;
    for (const Seat seat : table_.seats()) {
      scores[seat] = handicap_[seat] - burnt_[seat] * in_all(rules_.burnt_penalty[scoring]);
      for (int kernels = 1; kernels <= 4; ++kernels) {
        scores[seat] =
            scores[seat] + table_.pile[seat].with(kernels) * in_all(chef::Cards::of(kernels).points(scoring));
      }
    }
    return scores;
  }

  /// As Tableau::ending, and then Outcomes::record.
  HWY_INLINE void record_endings(Outcomes& outcomes, int first_row) const {
    using enum chef::Scoring;
    const Mask finished = hn::Not(playing_);
    const Lanes winners = leaders(table_.score, table_.seats());
    const Lanes other_winners =
        leaders(scores_under(rules_.scoring == basic ? advanced : basic), table_.seats());
    const Mask ended_by_burnt = hn::AndNot(emptied_in_ < burnt_out_in_, burnt_out_in_ != never());
    const std::array<Lanes, 6> own = {
        one_if(hn::And(finished, ended_by_burnt)),
        one_if(hn::And(finished, winners != other_winners)),
        one_if(hn::And(finished, (winners & other_winners) == in_all(0))),
        pops_,
        steals_,
        in_all(rules_.burnt_cards) - burnt_left_,
    };
    for (std::size_t metric = 0; metric < own.size(); ++metric)
      record(own[metric], outcomes.own[metric], first_row);
    record(one_if(finished), outcomes.finished, first_row);
    record(length_, outcomes.length, first_row);
    for (const Seat seat : table_.seats()) {
      record(player_[seat], outcomes.player[seat], first_row);
      record(table_.score[seat], outcomes.score[seat], first_row);
    }
    scorekeeper_.record_story(finished, length_, outcomes, first_row);

    const auto shakes = each_lane(length_);
    const auto pops = each_lane(pops_);
    const auto steals = each_lane(steals_);
    for (int lane = 0; lane < lane_count; ++lane) {
      outcomes.seconds[first_row + lane] =
          static_cast<int>(whole_seconds(rules_.milliseconds(shakes[lane], pops[lane], steals[lane])));
    }
  }

  [[nodiscard]] HWY_INLINE Mask sits(Player player, Seat seat) const {
    return player_[seat] == in_all(index(player));
  }

  static HWY_INLINE Lanes never() { return in_all(std::numeric_limits<std::int32_t>::max()); }

  /// Keeps the first round in which something happened.
  [[nodiscard]] HWY_INLINE Lanes note_round(Mask happens, Lanes first_round) const {
    return hn::Min(first_round, hn::IfThenElse(happens, in_all(shakes_), never()));
  }

  const chef::Rules& rules_;
  const Tables& tables_;
  LaneChance chance_;
  int flavors_ = rules_.flavor_count();
  int shakes_ = 0;

  BySeat<Lanes> player_;
  BySeat<Lanes> handicap_;
  LaneView table_;
  BySeat<LaneRow> row_;
  BySeat<Lanes> row_size_;
  BySeat<Lanes> burnt_;
  Lanes burnt_left_ = in_all(rules_.burnt_cards);
  Lanes emptied_in_ = never();
  Lanes burnt_out_in_ = never();
  Lanes length_ = in_all(0);
  Lanes pops_ = in_all(0);
  Lanes steals_ = in_all(0);
  Mask playing_ = hn::FirstN(ints, lane_count);
  Mask given_up_ = hn::FirstN(ints, 0);
  LaneScorekeeper scorekeeper_;
  LaneDrawPile draw_pile_;
};

/// Plays a block of games. Returns a bit for each row whose game it gave up on.
template <class Strategy>
std::uint64_t play_chef_block(const Terms& terms, const chef::Rules& rules, const chef::KernelTables& tables,
                              Outcomes& outcomes, std::vector<std::int32_t>& scratch) {
  std::uint64_t given_up = 0;
  for (int row = 0; row < outcomes.size(); row += lane_count) {
    ChefKernel<Strategy> kernel(terms, rules, tables, outcomes.games.first + row, scratch);
    given_up |= std::uint64_t{kernel.play(outcomes, row)} << row;
  }
  return given_up;
}

}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
