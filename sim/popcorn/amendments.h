#pragma once

// What house rules add to the steps of play.h. sim/play/steps.h says how the two meet.

#include "sim/play/steps.h"
#include "sim/popcorn/events.h"
#include "sim/popcorn/hooks.h"

namespace popsim::popcorn {

template <class AnyState, class AnyLuck, class House>
struct AmendmentsOf {
  AnyState& state;
  AnyLuck& luck;
  House& house;
  Rulings& rulings = state.rulings;
  Hands& hands = state.hands;
  CardInPlay& card = state.card;

  /// The settings always fit the box. What a rule asks for is cut so that each later seat gets a tile.
  void count_tiles_due() {
    if (house.template defines<SharesWith>()) find_partners();
    Seats keepers;
    for (const Seat seat : state.still_in()) keepers.add_if(hands.is_keeper(seat), seat);
    int spare = state.rules->tiles.size() - static_cast<int>(state.house.placed.size()) - keepers.size();
    for (const Seat seat : state.seating.everyone() - keepers) state.dealt[seat] = 0;
    for (const Seat seat : keepers) {
      const int most = std::clamp(1 + spare, 0, max_tiles_due);
      state.dealt[seat] =
          house.ask(TilesDue{seat}, std::min(state.tiles_due(seat), most), std::min(1, most), most);
      spare -= state.dealt[seat] - 1;
    }
  }

  int tiles_dealt(int lacking, Seat seat) { return house.ask(TilesDealt{seat}, lacking, 0, lacking); }

  void share_and_hide_tiles() {
    hands.hidden = those_who<HidesTiles>(house, Seats{}, state.still_in());
    for (const Seat seat : state.still_in()) {
      if (hands.hidden.has(seat)) hands.hidden = hands.hidden | hands.partners[seat];
      if (!hands.is_keeper(seat)) continue;
      state.note_tiles(seat);
      for (const Seat partner : hands.partners[seat]) state.dealt[partner] = state.dealt[seat];
    }
  }

  void begin_card() {
    rulings = {};
    state.secrets.know_after[0] = {};
    if (!house.template defines<CardReader>() && state.house.out.empty()) return;
    const Seat usual =
        state.house.out.has(state.reader) ? state.listener_left_of(state.reader) : state.reader;
    state.give_box_to(house.ask(CardReader{}, usual, state.seating.everyone()));
    card.chooser = state.listener_left_of(state.reader);
  }

  /// True if the rules allow some of the box's movies and bar others. The movie is then drawn here.
  bool draws_from_a_pile(bool, std::optional<Side> side) {
    return house.template defines<MayDraw>() && draw_from_the_pile(side);
  }

  /// Closes any contest that is over, and opens any that a rule has staged.
  bool opens_a_contest(bool) {
    return !(rulings.contest.seats | rulings.next_contest.seats).empty() && change_contests();
  }

  /// Settles who chooses.
  [[gnu::flatten]] bool has_a_clue_to_pick(bool) {
    if (house.template defines<MostClues>()) update(rulings.most_clues, MostClues{}, clue_count);
    if (house.template defines<GuessesAllowed>()) update_guesses_allowed();
    if (card.clues_read + rulings.picks_lost >= rulings.most_clues) return false;
    card.chooser = house.ask(Chooser{}, card.chooser, state.still_in());
    house.at(BeforePick{card.chooser});
    return house.template defines<BeforePick>() || list_moves();
  }

  bool pick_goes_ahead(bool) { return !house.template defines<BeforePick>() || settle_the_pick(); }

  void announce_swap() {
    if (house.template defines<BeforeSwap>()) house(Proposed{}, state);
    house.at(BeforeSwap{card.chooser, card.proposed});
  }

  /// A swap that is cancelled takes its time too. A hidden tile is drawn only now.
  bool swap_goes_ahead(bool) {
    Swap& swap = card.proposed;
    if (!house.goes_ahead() || card.fate != CardInPlay::Fate::open || !state.has_tiles_for(swap)) {
      rulings.must_pick_a_clue = true;
      state.waited_ms += state.rules->swap_ms;
      return false;
    }
    if (swap.take == Clue::hidden) swap.take = luck.blind_tile(state, state.face_up[swap.with]);
    return true;
  }

  Seats legal_guessers(Seats usual, Clue clue) {
    if (has_wild_tiles()) usual = usual | state.may_guess_wild();
    if (house.template defines<MayGuess>()) note_who_sits_out();
    return those_who<MayGuess>(house, usual, state.listeners(), clue);
  }

  void on(const ReadClue&) {
    rulings.barred = {};
    rulings.must_pick_a_clue = false;
  }

  /// A rule may end a card as soon as a clue is read.
  bool card_is_still_open(bool) { return card.fate == CardInPlay::Fate::open; }

  /// Gives any hints, and returns those who may shout.
  Seats open_the_floor(Seats listeners) {
    if (state.is_contest()) listeners = listeners & rulings.contest.seats;
    if (house.template defines<HintHelp>() || state.is_contest()) give_hints(listeners);
    listeners = those_who<MayShout>(house, listeners, listeners);
    card.legal = card.legal & listeners;
    return listeners;
  }

  /// Before these seats decide.
  void foresee_guesses(Seats deciding) {
    if ((house.template defines<MayGuess>() || house.template defines<Chooser>() || has_wild_tiles()) &&
        !deciding.empty())
      list_overruled_guesses(state, house);
  }

  Seats those_heard(Seats shouts) {
    if (house.template defines<ShoutDelay>()) {
      for (const Seat seat : shouts)
        rulings.delay_ms[seat] = static_cast<float>(house.ask(ShoutDelay{seat}, 0.0));
    }
    if (rulings.contest.seconds > 0) shouts = in_time(shouts);
    return house.template defines<SharesWith>() ? one_for_each_set(shouts) : shouts;
  }

  float delayed(float time, Seat seat) { return time + rulings.delay_ms[seat]; }

  Seats out_of_guesses(Seats guessers) {
    Seats spent;
    for (const Seat guesser : guessers) {
      for (const Seat seat : hands.partners[guesser] | Seats(guesser))
        spent.add_if(++rulings.guesses[seat] >= rulings.guesses_allowed[seat], seat);
    }
    return spent;
  }

  /// A rule may allow a guess without a tile of the clue.
  Tiles tiles_won(Tiles usual, Seat seat) {
    const bool is_ruled_on = house.template defines<MayTurnDown>() || house.template defines<TilesWon>();
    const bool is_contest = state.is_contest();
    if (!is_ruled_on && !is_contest && state.face_up[seat].has(card.clue)) return usual;
    Tiles open;
    for (const Clue tile : state.face_up[seat].all_kinds()) {
      if (is_contest || house.ask(MayTurnDown{seat, tile}, true))
        open = open + Tiles::of(tile, state.face_up[seat].count(tile));
    }
    Tiles won;
    const auto next = [&] {
      if (is_contest) return state.hardest(seat, open);
      if (open.has(card.clue)) return card.clue;
      return won.empty() && open.has(Clue::wild) ? Clue::wild : open.commonest();
    };
    for (int left = open.empty() ? 0 : house.ask(TilesWon{seat}, 1, 0, open.size()); left > 0; --left)
      open.move_to(won, next());
    return won;
  }

  /// A rule may leave anyone without a face-up tile. Among several winners the guesser comes first, and then
  /// the search goes leftward from the reader.
  std::optional<Seat> round_winner(std::optional<Seat>) {
    Seats done;
    for (const Seat seat : state.seating.seats()) done.add_if(state.face_up[seat].empty(), seat);
    done = done - state.house.out;
    if (!house.ask(RoundIsOver{}, !done.empty())) return std::nullopt;
    state.round_is_over = state.has_scored = true;
    const Seats winners = those_who<WinsRound>(house, done, state.still_in());
    if (winners.empty()) return std::nullopt;
    if (card.fate == CardInPlay::Fate::guessed && winners.has(card.guesser)) return card.guesser;
    const Seats from_the_reader = winners - Seats::first(index(state.reader));
    return from_the_reader.empty() ? winners.front() : from_the_reader.front();
  }

  void count_up() {
    Scores answers{};
    for (const Seat seat : state.seating.seats())
      answers[seat] = house.ask(FinalScore{seat}, state.score[seat]);
    for (const Seat seat : state.seating.seats()) state.add_points(seat, answers[seat] - state.score[seat]);
    house(Standing{}, state);
  }

 private:
  [[nodiscard]] bool has_wild_tiles() const { return state.rules->tiles.has(Clue::wild); }

  /// Those who name the same seat share, once the last round's copies of tiles are dropped.
  void find_partners() {
    BySeat<Seat> named{};
    for (const Seat seat : state.still_in())
      named[seat] = house.ask(SharesWith{seat}, seat, state.seating.everyone());
    for (const Seat seat : state.still_in()) {
      if (!hands.is_keeper(seat)) state.face_up[seat] = state.face_down[seat] = {};
      hands.partners[seat] = {};
      for (const Seat other : state.still_in() - Seats(seat))
        hands.partners[seat].add_if(named[other] == named[seat], other);
    }
  }

  [[gnu::noinline]] bool draw_from_the_pile(std::optional<Side> side) {
    const Box box = state.box_in_use();
    std::vector<bool> pile(state.boxes.end_movie(box));
    std::vector<std::optional<bool>> answers(pile.size());  // By the first movie of each kind.
    std::optional<MayDraw> barred;
    for (int movie = state.boxes.first_movie(box) + (side ? index(*side) : 0); movie < std::ssize(pile);
         movie += side ? 2 : 1) {
      const MayDraw question{state.rules->first_of_its_kind[movie]};
      std::optional<bool>& is_allowed = answers[question.movie];
      if (!is_allowed) is_allowed = house.peek(question, true);
      pile[movie] = *is_allowed;
      if (!*is_allowed) barred = question;
    }
    if (!barred || std::ranges::count(pile, true) == 0) return false;
    house.ask(*barred, true);
    state.secrets.showing = state.boxes.draw_among(box, luck.card_word(), pile);
    return true;
  }

  [[gnu::noinline]] void give_hints(Seats listeners) {
    for (const Seat seat : listeners) {
      float& hint = rulings.hints[card.clues_read][seat];
      hint =
          std::max(hint, static_cast<float>(rulings.contest.help + house.ask(HintHelp{seat}, 0.0, 0, 100)));
    }
    state.hear_hints(card.clues_read);
  }

  [[gnu::noinline]] bool change_contests() {
    if (state.is_contest()) luck.toggle_hunches(state);
    if (house.template defines<GuessesAllowed>()) update_guesses_allowed();
    Contest next = std::exchange(rulings.next_contest, {});
    card.legal = next.seats = next.seats & (state.listeners() - card.guessed);
    rulings.contest = card.fate == CardInPlay::Fate::open && !next.seats.empty() ? next : Contest{};
    if (!state.is_contest()) return false;
    if (card.clues_read == 0) rulings.gamblers = rulings.gamblers | next.seats;
    ++rulings.contests;
    luck.toggle_hunches(state);
    state.waited_ms += std::int64_t{1000} * next.seconds;
    return true;
  }

  [[gnu::noinline]] Seats in_time(Seats shouts) {
    Seats heard;
    for (const Seat seat : shouts)
      heard.add_if(delayed(luck.shout_time(state, seat), seat) <=
                       1000.0F * static_cast<float>(rulings.contest.seconds),
                   seat);
    return heard;
  }

  /// False if the chooser may pick no clue.
  bool list_moves() {
    if (house.template defines<MayPick>()) bar_clues();
    if (state.open_clues().empty()) return false;
    if (house.template defines<MaySwap>() || house.template defines<BeforeSwap>() ||
        house.template defines<SharesWith>() || has_wild_tiles() || !(hands.hidden | state.house.out).empty())
      list_swaps();
    foresee_guesses(state.listeners());
    return true;
  }

  [[gnu::noinline]] bool settle_the_pick() {
    if (!house.goes_ahead() || card.fate != CardInPlay::Fate::open) {
      ++rulings.picks_lost;
      rulings.must_pick_a_clue = false;
      card.chooser = state.listener_left_of(card.chooser);
      return false;
    }
    if (!list_moves()) rulings.picks_lost = clue_count;
    return rulings.picks_lost < clue_count;
  }

  /// Partners who would shout confer: one who knows the title speaks for them, or else the fastest.
  [[gnu::noinline]] Seats one_for_each_set(Seats shouts) {
    Seats heard = shouts;
    for (const Seat seat : shouts) {
      const Seats together = (hands.partners[seat] | Seats(seat)) & heard;
      if (!together.several()) continue;
      BySeat<float> time{};
      for (const Seat each : together) time[each] = delayed(luck.shout_time(state, each), each);
      const Seats sure = together & state.knowing();
      heard = (heard - together) | Seats(first_heard(sure.empty() ? together : sure, time));
    }
    return heard;
  }

  /// An offer may change a limit at any turn, and only a change counts as the rule's stepping in.
  void update(int& limit, const auto& question, int usual) {
    if (house.peek(question, usual, 0, clue_count) != limit)
      limit = house.ask(question, usual, 0, clue_count);
  }

  void update_guesses_allowed() {
    Seats spent;
    for (const Seat seat : state.listeners()) {
      update(rulings.guesses_allowed[seat], GuessesAllowed{seat}, 1);
      spent.add_if(rulings.guesses[seat] >= rulings.guesses_allowed[seat], seat);
    }
    card.guessed = spent;
  }

  /// For each listener and unread clue, whether a guess would be legal if that clue came next.
  [[gnu::noinline]] static void list_overruled_guesses(AnyState& state, House& house) {
    state.rulings.overruled = {};
    state.rulings.overruled[state.reader] =
        state.answerable(state.reader);  // A rule may let the reader choose.
    const Seats wild = state.may_guess_wild();
    const Clues unread = all_clues - state.card.read;
    // A bit for each seat and clue, by the usual answer. Asked in this order, the rules' branches are
    // predicted.
    std::array<std::uint32_t, 2> questions{};
    for (const Seat seat : state.listeners()) {
      const Clues own = state.rulings.overruled[seat] = state.answerable(seat) & unread;
      const Clues usual = either(wild.has(seat), unread, own);
      questions[0] |= (unread - usual).bits() << (clue_count * index(seat));
      questions[1] |= usual.bits() << (clue_count * index(seat));
    }
    for (const bool usual : {false, true}) {
      for (std::uint32_t left = questions[usual ? 1 : 0]; left != 0; left &= left - 1) {
        const MayGuess question{static_cast<Seat>(std::countr_zero(left) / clue_count),
                                static_cast<Clue>(std::countr_zero(left) % clue_count)};
        Clues& overruled = state.rulings.overruled[question.seat];
        overruled = Clues(overruled.bits() ^
                          either(house.peek(question, usual), Clues(question.clue), Clues{}).bits());
      }
    }
  }

  /// As a clue is picked, before the rulings move on to the next.
  void note_who_sits_out() {
    rulings.sitting_out = {};
    for (const Seat seat : state.listeners()) {
      const Clues usual = state.answerable(seat) - card.read;
      rulings.sitting_out.add_if(!usual.empty() && rulings.overruled[seat] == usual, seat);
    }
  }

  void bar_clues() {
    Clues barred;
    for (const Clue clue : all_clues - card.read)
      barred.add_if(!house.ask(MayPick{card.chooser, clue}, true), clue);
    rulings.barred = barred;
  }

  /// The rules count as stepping in once, however many swaps they overrule.
  [[gnu::noinline]] void list_swaps() {
    const bool usual = state.swaps_are_usually_open();
    Swaps& legal = rulings.swaps.emplace();
    if (rulings.must_pick_a_clue || (!usual && !house.template defines<MaySwap>())) return;
    std::optional<MaySwap> overruled;
    state.for_each_swap([&](Swap swap) {
      const MaySwap question{card.chooser, swap};
      const bool is_legal = card.swaps < max_swaps_a_card && house.peek(question, usual);
      if (is_legal) legal.add(swap);
      if (is_legal != usual) overruled = question;
    });
    if (overruled) house.ask(*overruled, usual);
  }
};

}  // namespace popsim::popcorn
