#include "sim/policy/house_facts.h"

#include "sim/base/files.h"

namespace popsim::learn {
namespace {

enum class HouseFeature : std::uint8_t {
  table_value,
  table_value_as_seat,
  own_value,
  others_value,
  choice,
  habit,
  is_habit,
  answer,
  seat_offset,
  seat_lead,
  seat_rank,
  above_habit,
};

std::uint64_t key_of(std::string_view rule, std::string_view name) {
  return Digest().add(rule).add(".").add(name).value();
}

/// By SplitMix64's finalizer. Two facts that share a row by chance only blur each other a little.
Fact hashed(std::uint64_t key, HouseFeature feature, std::int64_t level = 0) {
  std::uint64_t bits = key + 0x9E3779B97F4A7C15 * (256 * static_cast<std::uint64_t>(level) + index(feature));
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return static_cast<Fact>((bits >> 32U) % Layout::house_rows);
}

/// Small numbers stay as they are, and larger ones keep their two highest bits.
std::int64_t rounded(std::int64_t value) {
  const auto size = static_cast<std::uint64_t>(std::abs(value));
  if (size <= 8) return value;
  const auto step = static_cast<std::int64_t>(std::bit_floor(size) / 2);
  return value / step * step;
}

}  // namespace

void MemoryFacts::open(std::string_view name) {
  if (++depth_ == 2) {
    rule_ = name;
    is_known_ = std::ranges::count(known_rules_, name) > 0;
  } else if (depth_ == 3) {
    key_ = key_of(rule_, name);
    seat_ = 0;
  }
}

void MemoryFacts::integer(std::string_view name, int value) {
  if (!is_known_) return;
  using enum HouseFeature;
  if (name.empty()) {
    observation_.add(hashed(key_, seat_++ == index(own_seat_) ? own_value : others_value, rounded(value)));
    return;
  }
  observation_.add(hashed(key_, table_value, rounded(value)));
  // Rules often remember a seat, which means something only beside one's own.
  if (value >= 1 && value <= max_players)
    observation_.add(hashed(key_, table_value_as_seat, value - 1 - index(own_seat_)));
}

void add_offer_facts(const Offer& offer, Seat own_seat, Observation& observation) {
  using enum HouseFeature;
  const std::uint64_t key = key_of(offer.choice.rule, offer.choice.name);
  const bool is_of_seats = offer.choice.is_of_seats();
  observation.add(hashed(key, choice),
                  hashed(key, habit, offer.value(offer.habit) - (is_of_seats ? index(own_seat) : 0)));

  const auto score_of = [&](int seat) { return offer.scores[static_cast<Seat>(seat)]; };
  for (int rank = 0; rank < offer.answers.size(); ++rank) {
    const int given = offer.answers[rank];
    observation.begin_move();
    observation.add(hashed(key, is_habit, static_cast<int>(given == offer.habit)));
    if (offer.choice.is_of_numbers()) observation.add(hashed(key, above_habit, rounded(given - offer.habit)));
    if (!is_of_seats) {
      observation.add(hashed(key, answer, offer.value(given)));
      continue;
    }
    int ahead = 0;
    for (int other = 0; other < offer.answers.size(); ++other)
      ahead += static_cast<int>(score_of(offer.answers[other]) > score_of(given));
    observation.add(hashed(key, seat_offset, given - index(own_seat)), hashed(key, seat_rank, ahead),
                    hashed(key, seat_lead, rounded(score_of(given) - offer.scores[own_seat])));
  }
}

}  // namespace popsim::learn
