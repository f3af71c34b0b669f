#pragma once

// Who plays with whom, and who leads.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "sim/base/seats.h"

namespace popsim {

class SettingsReader;

using Scores = BySeat<int>;

/// Below any real score, and small enough that a team's sum fits.
inline constexpr int knocked_out = -(1 << 27);

/// The teams of one game, by seat. One who plays alone is a team of one, as all are by default.
class Teams {
 public:
  [[nodiscard]] constexpr bool anyone_has_a_partner() const { return partners_ != 0; }

  /// A seat and its partners.
  [[nodiscard]] constexpr Seats of(Seat seat) const {
    return Seats(static_cast<unsigned>(partners_ >> (max_players * index(seat))) & 0xFFU) | Seats(seat);
  }

  /// Of some whole teams, the first seat of each.
  [[nodiscard]] constexpr Seats one_of_each(Seats seats) const { return seats - later_members_; }

  [[nodiscard]] constexpr int score_of(Seat seat, const Scores& own) const {
    int sum = 0;
    for (const Seat member : of(seat)) sum += own[member];
    return sum;
  }

  /// These seats, and their partners.
  [[nodiscard]] constexpr Seats with_partners(Seats seats) const {
    Seats all;
    for (const Seat seat : seats) all = all | of(seat);
    return all;
  }

  /// Those of these seats whose partners are all among them.
  [[nodiscard]] constexpr Seats whole_among(Seats seats) const {
    Seats whole;
    for (const Seat seat : seats) whole.add_if((of(seat) - seats).empty(), seat);
    return whole;
  }

  /// The scores as they count toward the lead, which a team whose members are all out can't have.
  [[nodiscard]] constexpr Scores contending(Scores own, Seats out) const {
    for (const Seat seat : whole_among(out)) own[seat] = knocked_out;
    return own;
  }

  /// The seats of the teams with the highest score.
  [[nodiscard]] constexpr Seats leaders(const Scores& own, int players) const {
    if (anyone_has_a_partner()) [[unlikely]]
      return highest(sums(own, players), players);
    return highest(own, players);
  }

  /// How far one team is ahead of the best of the others that are still in.
  [[nodiscard]] constexpr int lead_of(Seat seat, const Scores& own, int players, Seats out = {}) const {
    const Seats others = Seats::first(players) - of(seat) - whole_among(out);
    const auto lead_in = [&](const Scores& scores) {
      int next_best = scores[others.front()];
      for (const Seat other : others) next_best = std::max(next_best, scores[other]);
      return scores[seat] - next_best;
    };
    if (others.empty()) return 0;
    return anyone_has_a_partner() ? lead_in(sums(own, players)) : lead_in(own);
  }

  constexpr void pair_up(Seat one, Seat other) {
    partners_ |= std::uint64_t{Seats(other).bits()} << (max_players * index(one)) |
                 std::uint64_t{Seats(one).bits()} << (max_players * index(other));
    later_members_.add(std::max(one, other));
  }

  bool operator==(const Teams&) const = default;

 private:
  /// It has no branch on who leads, which no one could predict.
  static constexpr Seats highest(const Scores& scores, int players) {
    int best = std::numeric_limits<int>::min();
    First<Seat>(players).for_each([&](Seat seat) { best = std::max(best, scores[seat]); });
    Seats seats;
    First<Seat>(players).for_each([&](Seat seat) { seats.add_if(scores[seat] == best, seat); });
    return seats;
  }

  [[nodiscard, gnu::noinline]] constexpr Scores sums(const Scores& own, int players) const {
    Scores scores{};
    for (const Seat seat : First<Seat>(players)) scores[seat] = score_of(seat, own);
    return scores;
  }

  std::uint64_t partners_ = 0;  ///< A byte of seats for each seat.
  Seats later_members_;
};

/// The setting `players.N.team`.
class TeamNames {
 public:
  /// Declares the next player's team.
  void read_next(SettingsReader& player);

  /// Refuses a table at which no one has an opponent.
  void check(const SettingsReader& experiment) const;

  /// Empty for one who plays alone. Teammates have the same spelling.
  [[nodiscard]] const std::string& of(Player player) const { return names_[player]; }

  [[nodiscard]] Teams seated(const Seating& seating) const { return is_used_ ? pair_up(seating) : Teams{}; }

  /// For a narrator: " Teams: red 12, blue 9.", or nothing if no team has a name.
  [[nodiscard]] std::string standings(const Seating& seating, const Scores& own) const;

 private:
  [[nodiscard]] Teams pair_up(const Seating& seating) const;

  ByPlayer<std::string> names_;
  int players_ = 0;
  bool is_used_ = false;
};

}  // namespace popsim
