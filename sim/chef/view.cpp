#include "sim/chef/view.h"

#include "sim/chef/strategy.h"
#include "sim/play/fields.h"

namespace popsim::chef {

ByFlavor<Cards> View::draw_pile() const {
  return std::visit([](const auto* state) { return by_flavor(state->draw_pile.cards()); }, state_);
}

bool View::is_last_round() const {
  Tableau after = tableau_;
  if (tableau_.phase >= Phase::end) return true;
  if (tableau_.phase < Phase::actor && !tableau_.rulings.dice_are_fresh) return false;
  if (decision() == Decision::victim || decision() == Decision::card) {
    // The steal is still to come. It takes time, and any opponent may lose a card by it.
    ++after.steals;
    const int most = Cards::of(max_kernels).points(rules().scoring);
    for (const Seat opponent : victims()) after.score[opponent] -= most;
  }
  after.end_round(cards_left());
  return after.is_over();
}

MoveList<Move> View::moves() const { return Decisions::moves(*this); }
std::span<const std::string_view> View::decisions() { return Decisions::names; }
void View::write(const Move& move, Sink& sink) const { Decisions::write(*this, move, sink); }

Position View::imagine(Random& random) const {
  const ByFlavor<Cards> left = draw_pile();
  const auto reshuffle = [&](std::span<Card> order) {
    auto next = order.begin();
    for_each_card(left, [&](Card card) { *next++ = card; });
    random.shuffle(order);
  };
  return std::visit(
      [&](const auto* real) {
        auto state = *real;
        state.pending = pending_;
        state.draw_pile = {};  // so that not even the cards already drawn are left in it
        state.draw_pile.stack(cards_left(), reshuffle);
        return Position(state);
      },
      state_);
}

void write_cards(Sink& sink, std::string_view name, Cards cards) {
  sink.open(name);
  for (int kernels = cards.highest(); kernels > 0; --kernels) {
    for (int copy = 0; copy < cards.with(kernels); ++copy) sink.integer({}, kernels);
  }
  sink.close();
}

namespace {

// A view as plain data. Seats count from 1, and cards are lists of their kernels, the highest first.

void write_by_flavor(const View& view, Sink& sink, const auto& cards_of) {
  sink.list({}, view.rules().all_flavors(),
            [&](Flavor flavor) { write_cards(sink, view.rules().name(flavor), cards_of(flavor)); });
}

void write_pile(Sink& sink, Cards cards) { write_cards(sink, {}, cards); }

void write_rows(const View& view, Sink& sink) {
  sink.by_seat(view.seating().size, [&](Seat seat) {
    write_by_flavor(view, sink, [&](Flavor flavor) { return view.row(seat, flavor); });
  });
}

void write_draw_pile(const View& view, Sink& sink) {
  write_by_flavor(view, sink, [left = view.draw_pile()](Flavor flavor) { return left[flavor]; });
}

bool is_choosing_a_set(const View& view) { return view.decision() == Decision::set; }
bool is_choosing_a_card(const View& view) { return view.decision() == Decision::card; }
std::string_view flavor_name(const View& view) { return view.rules().name(view.flavor()); }

}  // namespace

std::span<const Field<View>> View::fields() {
  using Common = CommonFields<View>;
  static constexpr auto all = std::to_array<Field<View>>({
      Common::seat,
      Common::seats,
      Common::players,
      {"shaker", "the seat that shook", field_of<&View::shaker>},
      {"shakes", "shakes so far, this one included", field_of<&View::shakes>},
      {"scores", "by seat", field_by_seat<&View::score>},
      Common::teams,
      Common::team_scores,
      {"row_sizes", "by seat: the cards that it draws back up to", field_by_seat<&View::row_size>},
      {"minutes", "on the clock, with this round", field_of<&View::minutes>},
      {"burnt", "by seat: burnt cards taken", field_by_seat<&View::burnt>},
      {"piles", "by seat: the unburnt cards of the score pile", field_by_seat<&View::pile, write_pile>},
      {"rows", "by seat, then by flavor: the row's cards", write_rows},
      {"draw_pile", "by flavor: the cards left to draw", write_draw_pile},
      {"cards_left", "cards in the draw pile", field_of<&View::cards_left>},
      {"burnt_left", "cards in the burnt pile", field_of<&View::burnt_left>},
      {"last_round", "whether the game is sure to end with this round", field_of<&View::is_last_round>},
      {"flavor", "in choose_set: the flavor to match", field_if<is_choosing_a_set, flavor_name>},
      {"total", "in choose_set: that flavor's total", field_if<is_choosing_a_set, &View::total>},
      {"victim", "in choose_card: the seat being robbed", field_if<is_choosing_a_card, &View::victim>},
  });
  return all;
}

}  // namespace popsim::chef
