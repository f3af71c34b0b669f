// The rules of play.h a second time, with one game in each byte of a vector, for players who break rule 5
// only with a title that they know. Tests hold the two equal, game for game.
//
// The games go card by card together, and a lane whose game is over takes the next. Swaps and clues
// run in every lane, under a mask that says where they apply. A step that reads a large table, or that few
// cards need, goes lane by lane. A set of players or of clues is a byte.
//
//     drawing a card          secrets-inl.h: game by game, which limits the speed of `honest` tables
//     races                   races-inl.h
//     deals                   deals-inl.h
//     `swapper` and `shark`   strategies/popcorn/appraisal-inl.h: each turn weighs every swap in every lane,
//                             which limits the speed of their tables

#if defined(POPSIM_POPCORN_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_POPCORN_KERNEL_INL_H
#undef POPSIM_POPCORN_KERNEL_INL_H
#else
#define POPSIM_POPCORN_KERNEL_INL_H
#endif

#include "sim/popcorn/kernel/deals-inl.h"
#include "sim/popcorn/kernel/races-inl.h"
#include "sim/popcorn/kernel/secrets-inl.h"

#if POPSIM_FILLS_ONE_VECTOR
HWY_BEFORE_NAMESPACE();
namespace popsim::popcorn::HWY_NAMESPACE {

/// `Strategy` decides for all players. Each decision of Strategy's has one here, for the lanes or for one
/// game:
///
///     ByPlayer<Probability> boldness()
///     bool ever_swaps()
///     bool ever_blocks()
///     bool minds_who_is_stumped()
///     void new_card(const LaneView&)
///     LaneSwap choose_swap(const LaneView&, Bytes chooser)
///     Bytes choose_clue(const LaneView&, Bytes chooser)
///     Bytes shout(const LaneView&, Bytes knowing, Bytes with_hunch)
///     Side choose_side(Player, Random&)
///     Clue turn_up(Player, Tiles face_up, Tiles face_down, Random&)
template <class Strategy>
class Kernel {
 public:
  Kernel(const RunSettings& run, const Rules& rules, Strategy& strategy, std::span<Outcomes> blocks,
         std::vector<LaneGame>& games)
      : secrets_(rules, strategy.boldness()),
        races_(rules, run.seed),
        deals_(rules.tiles, run.seed),
        run_(run),
        rules_(rules),
        strategy_(strategy),
        blocks_(blocks),
        games_(games),
        blocks_a_card_(CardLuck::blocks_for(rules.player_count())) {
    view_.player_count = rules.player_count();
    games_.reserve(batch_games);
    while (games_.size() < batch_games) games_.emplace_back(rules);
  }

  HWY_FLATTEN GivenUp play() {
    for (const Player player : view_.players()) {
      int to_go = rules_.rounds_to_win();
      for (const Player member : rules_.team_of[player]) to_go -= rules_.traits(member).handicap;
      view_.rounds_to_go[player] = in_all(rounds_to_go_[player] = static_cast<std::uint8_t>(to_go));
    }
    const Standings first = standings();
    first_lead_.follow(teams_, Seats(in_lane(first.leaders, 0)), 0);
    first_behind_ = Seats(in_lane(first.behind, 0));
    for (int lane = 0; lane < batch_games; ++lane) start(lane);
    while (any(playing_)) play_card();
    return given_up_;
  }

 private:
  /// The clue at which the right title was shouted. Where it never was, no one is right.
  struct LastClue {
    Bytes clue;
    Bytes legal;
    Bytes right;
    Bytes knew_already;
  };

  struct Standings {
    Bytes leaders;
    Bytes behind;  ///< The last, unless all are level.
  };

  /// A figure of each lane's game.
  struct Counts {
    alignas(sizeof(Bytes)) std::array<std::int32_t, batch_games> of_lane;

    HWY_INLINE void add(const Bytes& more) {
      const Tag<std::int32_t> wide;
      for (std::size_t lane = 0; lane < batch_games; lane += hn::Lanes(wide)) {
        const auto some = hn::LoadU(hn::Rebind<std::uint8_t, decltype(wide)>(),
                                    reinterpret_cast<const std::uint8_t*>(&more) + lane);
        hn::Store(hn::Load(wide, &of_lane[lane]) + hn::PromoteTo(wide, some), wide, &of_lane[lane]);
      }
    }
  };

  HWY_INLINE void play_card() {
    deal_tiles();
    draw_card();
    play_turns();
    const Bytes guesser = hear_in_order_of_time();
    const Bytes winner = guess_right(guesser & last_.legal);
    for (const int lane : lanes_with_any(unless(last_.legal, guesser)))
      pay_penalty(lane, player_in(guesser, lane));
    pass_the_box(if_any(last_.right, is_zero(guesser)));
    end_cards(winner);
  }

  HWY_NOINLINE HWY_FLATTEN void start(int lane) {
    const bool has_game = next_block_ < blocks_.size();
    in_lane(playing_, lane) = has_game ? 0xFF : 0;
    if (!has_game) return;

    LaneGame& game = games_[lane];
    game.block = next_block_;
    game.row = next_row_++;
    if (next_row_ == blocks_[next_block_].size()) {
      ++next_block_;
      next_row_ = 0;
    }
    game.chance = Chance(run_.seed, blocks_[game.block].games.first + game.row);
    game.deal = game.chance.counter(tile_stream, 0);
    game.all_tiles_due = game.card_of_decisions = 0;
    game.waited_ms = 0;
    game.seating = next_seating_;
    if (next_block_ < blocks_.size())
      next_seating_ = run_.seating(blocks_[next_block_].games.first + next_row_);
    game.boxes.refill(rules_);
    counters_[lane] = game.chance.counter(card_stream, 0);
    for (Counts* counts : {&clues_, &swaps_, &rule_breaks_, &redraws_}) counts->of_lane[lane] = 0;

    const auto set_of = [&](Seat seat) {
      return static_cast<std::uint8_t>(1U << index(game.seating.player[seat]));
    };
    for (const Seat seat : game.seating.seats()) {
      const Player player = game.seating.player[seat];
      game.score[seat] = rules_.traits(player).handicap;
      game.all_tiles_due += game.tiles_due[seat] = rules_.tiles_due(player, 0);
      in_lane(view_.seat[player], lane) = static_cast<std::uint8_t>(index(seat));
      in_lane(view_.neighbor_on_left[player], lane) = set_of(game.seating.left_of(seat));
      in_lane(view_.rounds_to_go[player], lane) = rounds_to_go_[player];
    }
    in_lane(view_.reader, lane) = set_of(Seat{});
    in_lane(reads_bonus_, lane) = 0;
    in_lane(needs_deal_, lane) = 0xFF;
    game.lead = first_lead_;
    game.behind.assign(1, {0, first_behind_});
  }

  HWY_NOINLINE HWY_FLATTEN void deal_tiles() {
    const LaneSet lanes = lanes_with_any(needs_deal_ & playing_);
    if (rules_.redeal) {
      deals_.redeal(lanes, games_.data(), view_);
    } else {
      for (const int lane : lanes) deals_.top_up(lane, games_[lane], view_);
    }
    if (!counts_tiles_down_) return;
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      for (Bytes& count : view_.face_down[player].count.items) count = unless(needs_deal_, count);
    });
  }

  HWY_NOINLINE HWY_FLATTEN void draw_card() {
    view_.listeners = view_.reader ^ in_all(SetOf<Player>::first(view_.player_count));
    view_.first_listener = view_.chooser = view_.of(view_.reader, view_.neighbor_on_left);
    view_.may_still_guess = view_.listeners;
    view_.swaps = view_.read = splat(0);
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      view_.kinds[player] = view_.face_up[player].kinds();
      view_.stumped_by[player] = splat(0);
    });
    strategy_.new_card(view_);

    const Tag<std::uint32_t> words;
    alignas(16) static constexpr Words next_step = {0, 0, 1, 0};
    for (std::size_t lane = 0; lane < batch_games; lane += sections) {
      std::uint32_t* some = counters_[lane].data();
      hn::Store(hn::Load(words, some) + hn::LoadDup128(words, next_step.data()), words, some);
    }
    ars_parts(counters_, blocks_a_card_, card_blocks_.data(), {run_.seed, 0});

    secrets_.draw(draw_movies(), card_blocks_.data(), blocks_a_card_);
  }

  /// A lane that has run out of games draws too, since that costs less than to skip it.
  HWY_INLINE std::array<Showing, batch_games> draw_movies() {
    std::array<Showing, batch_games> showings;
    std::array<std::uint16_t, batch_games> whims;
    const LaneBits bonus = bits_of(reads_bonus_ & playing_);
    const std::size_t blocks = blocks_a_card_;
    const Words* next = card_blocks_.data();
    LaneGame* game = games_.data();
    const auto draw_from_main = [&](LaneBits but_for) HWY_ATTR {
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < batch_games; ++lane, ++game, next += blocks) {
        const CardLuck luck(next, view_.player_count);
        if ((but_for >> lane & 1U) == 0)
          showings[lane] = game->boxes.draw(Box::main, luck.card(), std::nullopt);
        whims[lane] = static_cast<std::uint16_t>(luck.whims());
      }
    };
    bonus == 0 ? draw_from_main(0) : draw_from_main(bonus);  // The usual case is compiled without the test.
    for (const int lane : LaneSet{bonus}) showings[lane] = draw_bonus_card(lane);
    view_.set_whims(whims);
    return showings;
  }

  HWY_NOINLINE HWY_FLATTEN Showing draw_bonus_card(int lane) {
    const Side side = strategy_.choose_side(player_in(view_.chooser, lane), decisions_of(lane));
    return games_[lane].boxes.draw(Box::bonus, luck_of(lane).card(), side);
  }

  HWY_NOINLINE HWY_FLATTEN void play_turns() {
    last_ = {splat(0), splat(0), splat(0), splat(0)};
    Bytes open = playing_;
    Bytes knowing = splat(0);
    Bytes clues_read = splat(0);
    for (int nth = 0; nth < clue_count; ++nth) {
      view_.clues_read = nth;
      if (strategy_.ever_swaps() && (nth == 0 || rules_.swap_between_clues)) swap_tiles(open);
      const Bytes clue =
          nth < clue_count - 1 ? strategy_.choose_clue(view_, open & view_.chooser) : view_.unread();
      read_clue(clue);
      clues_read -= open;

      const LaneSecrets::InMind in_mind = secrets_.in_mind(view_.read, nth);
      const Bytes knew_already = knowing;
      const Bytes listeners = open & view_.listeners;
      knowing |= in_mind.knowing;
      const Bytes shouts =
          strategy_.shout(view_, knowing & listeners, unless(knowing, in_mind.with_hunch) & listeners);
      const Bytes right = shouts & (knowing | in_mind.with_right_hunch);
      guess_wrong(shouts);
      if (rules_.anyone_waits) [[unlikely]]
        wait_for(shouts & is_zero(right));

      last_ = {select(open, clue, last_.clue), select(open, view_.legal, last_.legal), last_.right | right,
               select(open, knew_already, last_.knew_already)};
      open &= is_zero(right);
    }
    clues_read_ = clues_read;
    clues_.add(clues_read_);
    if (strategy_.ever_swaps()) swaps_.add(view_.swaps);
  }

  /// Choosers swap in turn, until one would rather pick a clue.
  HWY_NOINLINE HWY_FLATTEN void swap_tiles(const Bytes& open) {
    Bytes asked = open;
    while (true) {
      asked &= above(in_all(rules_.max_swaps), view_.swaps);
      if (!any(asked)) return;
      const LaneSwap swap = strategy_.choose_swap(view_, asked & view_.chooser);
      asked = ~is_zero(swap.with);
      for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
        const Bytes gives = asked & same(view_.chooser, alone(player));
        const Bytes is_other = same(swap.with, alone(player));
        view_.face_up[player].remove((gives & swap.give) | (is_other & swap.take));
        view_.face_up[player].add((gives & swap.take) | (is_other & swap.give));
        view_.kinds[player] = view_.face_up[player].kinds();
      });
      view_.swaps -= asked;
      view_.chooser = select(asked, view_.listener_left_of(view_.chooser), view_.chooser);
    }
  }

  HWY_INLINE void read_clue(Bytes clue) {
    view_.read |= clue;
    view_.legal = view_.may_guess(clue);
    view_.chooser = view_.listener_left_of(view_.chooser);
  }

  /// What it notes no longer matters where someone was right.
  HWY_INLINE void guess_wrong(Bytes shouts) {
    view_.may_still_guess = unless(shouts, view_.may_still_guess);
    if (!strategy_.minds_who_is_stumped()) return;
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      view_.stumped_by[player] = select(lacks(view_.legal, player), view_.stumped_by[player], view_.read);
    });
  }

  /// The first who was right, or no one if the card is disputed. Wrong shouts are legal ones, so it doesn't
  /// matter when they come.
  HWY_NOINLINE HWY_FLATTEN Bytes hear_in_order_of_time() {
    const Bytes racers = if_any(but_lowest(last_.right), last_.right);
    Bytes guesser =
        (last_.right ^ racers) | races_.run(view_.player_count, racers, last_.knew_already, counters_);
    Bytes is_disputed = splat(0);
    for (const int lane : lanes_with_any(but_lowest(guesser))) {
      in_lane(guesser, lane) = static_cast<std::uint8_t>(first_in_tie(lane).bits());
      in_lane(is_disputed, lane) = rules_.agrees_on_first.happens(luck_of(lane).consensus()) ? 0 : 0xFF;
    }
    if (rules_.anyone_waits) [[unlikely]]
      wait_for(guesser);
    return unless(is_disputed, guesser);
  }

  HWY_NOINLINE HWY_FLATTEN void wait_for(const Bytes& players) {
    for (const int lane : lanes_with_any(players)) {
      float longest = 0;
      for (const Player player : SetOf<Player>(in_lane(players, lane)))
        longest = std::max(longest, rules_.delay_ms[player]);
      games_[lane].waited_ms += std::lround(longest);
    }
  }

  HWY_NOINLINE SetOf<Player> first_in_tie(int lane) const {
    const Seating& seating = games_[lane].seating;
    BySeat<float> time{};
    for (const Seat seat : seating.seats()) time[seat] = races_.time(seating.player[seat], lane);
    return SetOf<Player>(seating.player[first_heard(seating.everyone(), time)]);
  }

  /// Turns the tile of a legal guesser down. Returns the guesser, if that was the last.
  HWY_INLINE Bytes guess_right(Bytes guesser) {
    Bytes with_no_tile = splat(0);
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      const Bytes tile = same(guesser, alone(player)) & last_.clue;
      view_.face_up[player].remove(tile);
      if (counts_tiles_down_) view_.face_down[player].add(tile);
      with_no_tile |= is_zero(view_.face_up[player].size()) & alone(player);
    });
    return guesser & with_no_tile;
  }

  HWY_NOINLINE HWY_FLATTEN void pay_penalty(int lane, Player blocker) {
    ++rule_breaks_.of_lane[lane];
    if (rules_.break_penalty == Penalty::none) return;
    const Tiles down = view_.face_down[blocker].of_lane(lane);
    if (!down.empty()) {
      const Clue tile =
          down.kinds().several()
              ? strategy_.turn_up(blocker, view_.face_up[blocker].of_lane(lane), down, decisions_of(lane))
              : down.kinds().front();
      --in_lane(view_.face_down[blocker].count[tile], lane);
      ++in_lane(view_.face_up[blocker].count[tile], lane);
    } else if (rules_.break_penalty == Penalty::extra_tile) {
      Tiles box = rules_.tiles;
      for (const Player player : view_.players()) box = box - view_.held_by(player, lane);
      if (box.empty()) return;
      const auto seat = static_cast<Seat>(in_lane(view_.seat[blocker], lane));
      const Clue tile =
          TileLuck(games_[lane].chance).penalty_tile(box, cards(lane), in_lane(clues_read_, lane), seat);
      ++in_lane(view_.face_up[blocker].count[tile], lane);
    }
  }

  /// After a void card the same reader starts over.
  HWY_INLINE void pass_the_box(Bytes is_void) {
    redraws_.add(is_void & in_all(1));
    view_.reader = select(is_void, view_.reader, view_.first_listener);
    if (rules_.bonus_deck == BonusDeck::alternate) reads_bonus_ = reads_bonus_ ^ ~is_void;
  }

  HWY_INLINE void end_cards(Bytes winner) {
    LaneBits finished = bits_of(count_down_rounds(winner));
    if (rules_.time_limit.is_set()) finished |= out_of_time();
    const Standings now = standings();
    needs_deal_ = ~is_zero(winner);
    const LaneBits won_a_round = bits_of(needs_deal_);
    for (const int lane : LaneSet{won_a_round & ~finished}) {
      win_round(lane, player_in(winner, lane), now);
      games_[lane].begin_next_deal();
    }
    for (const int lane : LaneSet{finished | (--cards_to_limit_ > 0 ? 0 : at_the_limit())}) {
      if (((won_a_round & finished) >> lane & 1U) != 0) win_round(lane, player_in(winner, lane), now);
      count_up(lane, (finished >> lane & 1U) != 0);
      start(lane);
    }
  }

  /// Returns the lanes whose game that wins.
  HWY_INLINE Bytes count_down_rounds(Bytes winner) {
    Bytes is_won = splat(0);
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      const Bytes gains = ~is_zero(winner & in_all(rules_.team_of[player]));
      view_.rounds_to_go[player] += gains;
      is_won |= gains & is_zero(view_.rounds_to_go[player]);
    });
    return is_won;
  }

  /// Teams::leaders. A team's score is its rounds to go, counted backward.
  [[nodiscard]] HWY_INLINE Standings standings() const {
    Bytes fewest = view_.rounds_to_go[Player{}];
    Bytes most = fewest;
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      fewest = min(fewest, view_.rounds_to_go[player]);
      most = max(most, view_.rounds_to_go[player]);
    });
    Standings now = {splat(0), splat(0)};
    for_each_player(view_.player_count, [&](Player player) HWY_ATTR {
      now.leaders |= same(view_.rounds_to_go[player], fewest) & alone(player);
      now.behind |= same(view_.rounds_to_go[player], most) & alone(player);
    });
    return {now.leaders, unless(now.leaders, now.behind)};
  }

  HWY_NOINLINE HWY_FLATTEN LaneBits out_of_time() const {
    LaneBits lanes = 0;
    for (const int lane : lanes_with_any(playing_))
      lanes |= static_cast<LaneBits>(rules_.time_limit.is_reached_at(milliseconds(lane))) << lane;
    return lanes;
  }

  /// The lanes that have had rules.max_cards. It notes how soon another could.
  HWY_NOINLINE LaneBits at_the_limit() {
    LaneBits lanes = 0;
    cards_to_limit_ = rules_.max_cards;
    for (const int lane : lanes_with_any(playing_)) {
      const int left = rules_.max_cards - cards(lane);
      if (left > 0) cards_to_limit_ = std::min(cards_to_limit_, left);
      lanes |= static_cast<LaneBits>(left == 0) << lane;
    }
    return lanes;
  }

  HWY_INLINE void win_round(int lane, Player winner, const Standings& now) {
    LaneGame& game = games_[lane];
    const auto seat = static_cast<Seat>(in_lane(view_.seat[winner], lane));
    const int due = rules_.tiles_due(winner, ++game.score[seat] - rules_.traits(winner).handicap);
    game.all_tiles_due += due - std::exchange(game.tiles_due[seat], due);
    game.lead.follow(teams_, Seats(in_lane(now.leaders, lane)), cards(lane));
    game.behind.push_back({cards(lane), Seats(in_lane(now.behind, lane))});
  }

  HWY_NOINLINE HWY_FLATTEN void count_up(int lane, bool is_finished) {
    const LaneGame& game = games_[lane];
    const Metrics counts = {.rounds = static_cast<int>(game.behind.size()) - 1,
                            .swaps = swaps_.of_lane[lane],
                            .rule_breaks = rule_breaks_.of_lane[lane],
                            .blocks = rule_breaks_.of_lane[lane],
                            .redraws = redraws_.of_lane[lane]};
    Ending ending = {.finished = is_finished,
                     .length = cards(lane),
                     .milliseconds = milliseconds(lane),
                     .scores = game.score,
                     .own = list_figures(counts),
                     .teams = teams_};
    const auto at_half_time =
        std::ranges::count_if(game.behind, [&](auto since) { return 2 * since.card <= ending.length; }) - 1;
    const LeadStory story = game.lead.story(ending, game.behind[at_half_time].players);
    ending.teams = rules_.team_names.seated(game.seating);
    if (whole_seconds(ending.milliseconds) < figure_limit) {
      blocks_[game.block].record(game.row, game.seating, ending, story);
    } else {
      given_up_[game.block] |= std::uint64_t{1} << game.row;  // The scalar engine says what is wrong.
    }
  }

  static HWY_INLINE Player player_in(const Bytes& player, int lane) {
    return SetOf<Player>(in_lane(player, lane)).front();
  }
  [[nodiscard]] int cards(int lane) const { return static_cast<int>(counters_[lane][2]); }
  [[nodiscard]] CardLuck luck_of(int lane) const {
    return {card_blocks_.data() + std::ptrdiff_t{lane} * blocks_a_card_, view_.player_count};
  }
  [[nodiscard]] std::int64_t milliseconds(int lane) const {
    return rules_.milliseconds(games_[lane].deals(), cards(lane), clues_.of_lane[lane],
                               swaps_.of_lane[lane]) +
           games_[lane].waited_ms;
  }

  Random& decisions_of(int lane) {
    LaneGame& game = games_[lane];
    if (std::exchange(game.card_of_decisions, cards(lane)) != cards(lane))
      game.decisions = game.chance.random(Stream::decisions, cards(lane));
    return *game.decisions;
  }

  LaneView view_{};
  LaneSecrets secrets_;
  LaneRaces races_;
  LaneDeals deals_;
  LastClue last_{};
  Bytes playing_{};
  Bytes needs_deal_{};
  Bytes reads_bonus_{};
  Bytes clues_read_{};
  Counts clues_{};
  Counts swaps_{};
  Counts rule_breaks_{};
  Counts redraws_{};
  alignas(
      sizeof(Bytes)) std::array<Words, batch_games> counters_{};  ///< Of the cards, whose number is the step.
  // Secrets reads a block past the last of five or six players.
  alignas(64) std::array<Words, std::size_t{batch_games} * CardLuck::most_blocks> card_blocks_{};

  const RunSettings& run_;
  const Rules& rules_;
  Strategy& strategy_;
  std::span<Outcomes> blocks_;
  std::vector<LaneGame>& games_;
  Teams teams_ = rules_.team_names.seated(Seating::in_order(rules_.player_count()));
  bool counts_tiles_down_ = strategy_.ever_blocks() || !rules_.redeal;  ///< Else they never matter.
  // How each game starts.
  ByPlayer<std::uint8_t> rounds_to_go_{};
  Lead first_lead_;
  Seats first_behind_;
  std::size_t next_block_ = 0;
  int next_row_ = 0;
  Seating next_seating_ = run_.seating(blocks_[0].games.first);  ///< Made ahead, since much waits for it.
  int blocks_a_card_;
  int cards_to_limit_ = 0;  ///< No game can reach rules.max_cards sooner.
  GivenUp given_up_{};
};

}  // namespace popsim::popcorn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
