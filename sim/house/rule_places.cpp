// Places and pieces: the game's own places and a rule's are named and used alike.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/house/rule_instance.h"

namespace popsim::house {
namespace {

/// Each piece of a place, as often as it is there, in the order of the words.
std::vector<int> pieces_by(Answers kinds, const auto& count_of) {
  std::vector<int> pieces;
  for (const int piece : kinds) pieces.insert(pieces.end(), count_of(piece), piece);
  return pieces;
}

/// The same as a list of names. It holds nothing that needs destroying, since Lua's errors skip that.
void write_pieces(Sink& sink, std::string_view name, const std::vector<std::string>& words, Answers kinds,
                  const auto& count_of) {
  sink.open(name);
  for (const int piece : kinds) {
    for (int left = count_of(piece); left > 0; --left) sink.text({}, words[piece]);
  }
  sink.close();
}

}  // namespace

/// `name` is a position in place_names_.
Spot RuleInstance::spot_of(int name, Seat seat) const {
  const int own = name - static_cast<int>(vocabulary_.places.size());
  return {own < 0 ? name : rule_.first_place + own, place_is_of_a_seat_[name] ? seat : Seat{}};
}

std::size_t RuleInstance::position_of(Spot spot) const {
  const int own = spot.place - rule_.first_place;
  return own < 0 ? spot.place : vocabulary_.places.size() + own;
}

std::string RuleInstance::spelled(Spot spot) const {
  const std::size_t at = position_of(spot);
  return "the " + replaced(place_names_[at], "_", " ") +
         (place_is_of_a_seat_[at] ? " of " + name(spot.seat) : "");
}

Spot RuleInstance::place() {
  const int named = one_of(place_names_, "place");
  return spot_of(named, place_is_of_a_seat_[named] ? seat() : Seat{});
}

int RuleInstance::count(Spot spot, int piece) const {
  return spot.place < rule_.first_place ? context_->count(spot, piece) : context_->house.count(spot, piece);
}

Answers RuleInstance::kinds_in(Spot spot) const {
  if (spot.place >= rule_.first_place) return context_->house.kinds_in(spot);
  Answers kinds;
  for (int piece = 0; piece < std::ssize(lexicon_.front()); ++piece) {
    if (context_->count(spot, piece) > 0) kinds.add(piece);
  }
  return kinds;
}

/// The top one of a face-down pile, the highest of pieces that have ranks, and else one at random.
std::optional<int> RuleInstance::next_piece(Spot from) {
  if (const auto top = from.place < rule_.first_place ? context_->top(from.place) : std::nullopt) return top;
  const Answers kinds = kinds_in(from);
  if (kinds.empty()) return std::nullopt;
  if (vocabulary_.pieces_have_ranks) return kinds[0];
  return luck().pick(pieces_by(kinds, [&](int piece) { return count(from, piece); }));
}

std::optional<int> RuleInstance::move(Spot from, Spot to, std::optional<int> piece) {
  const auto is_declared = [&](Spot spot) { return spot.place >= rule_.first_place; };
  for (const Spot spot : {from, to}) {
    if (!is_declared(spot)) context_->check_time(spot.place, *this);
  }
  if (place_is_of_a_seat_[position_of(to)] && context_->house.out.has(to.seat)) return std::nullopt;
  if (!piece) piece = next_piece(from);
  if (!piece || from == to || count(from, *piece) == 0) return std::nullopt;

  std::vector<Placed>& placed = context_->house.placed;
  if (is_declared(from)) {
    placed.erase(std::ranges::find(placed, Placed{from, *piece}));
  } else {
    context_->add(from, *piece, -1);
  }
  is_declared(to) ? placed.push_back({to, *piece}) : context_->add(to, *piece, 1);
  uses_pieces();
  did([&] {
    const std::vector<std::string>& words = lexicon_.front();
    const auto told = [&](Spot spot, std::string_view verb) {
      if (!is_declared(spot)) return spelled(spot);
      std::string held;
      for (const int each : pieces_by(kinds_in(spot), [&](int kind) { return count(spot, kind); }))
        held += " [" + words[each] + "]";
      return fmt::format("{} ({}{})", spelled(spot), verb, held.empty() ? " nothing" : held);
    };
    return fmt::format("[{}] goes from {} to {}.", words[*piece], told(from, "leaving"), told(to, "now"));
  });
  return piece;
}

void RuleInstance::move_piece() {
  const Spot from = place();
  const Spot to = place();
  const std::optional<int> piece =
      move(from, to, has_more() ? std::optional(word(vocabulary_.nouns.front().name)) : std::nullopt);
  if (piece) result().text({}, lexicon_.front()[*piece]);
}

void RuleInstance::list_pieces() {
  const Spot spot = place();
  write_pieces(result(), {}, lexicon_.front(), kinds_in(spot), [&](int piece) { return count(spot, piece); });
}

void RuleInstance::write_places(const State& house, int seats, Sink& sink) const {
  sink.open(rule_.name);
  for (auto named = static_cast<int>(vocabulary_.places.size()); named < std::ssize(place_names_); ++named) {
    const auto write = [&](std::string_view entry, Seat owner) {
      const Spot spot = spot_of(named, owner);
      write_pieces(sink, entry, lexicon_.front(), house.kinds_in(spot),
                   [&](int piece) { return house.count(spot, piece); });
    };
    if (place_is_of_a_seat_[named]) {
      sink.list(place_names_[named], First<Seat>(seats), [&](Seat owner) { write({}, owner); });
    } else {
      write(place_names_[named], Seat{});
    }
  }
  sink.close();
}

}  // namespace popsim::house
