#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <variant>

#include "sim/base/seats.h"

namespace popsim::poker {

template <class T>
using ByTeam = ArrayBy<Seat, T, 2>;
inline constexpr First<Seat> both_teams(2);
constexpr Seat rival_of(Seat team) { return static_cast<Seat>(index(team) ^ 1); }

inline constexpr int max_burns = 10;
inline constexpr int max_refills = 100;
inline constexpr int largest_max_pot = 1000;
inline constexpr double max_answer_seconds = 600;

/// A Head-to-Head card.
enum class Card : std::uint8_t { word, thing };
template <class T>
using ByCard = ArrayBy<Card, T, 2>;
inline constexpr First<Card> both_cards(2);
inline constexpr ByCard<const char*> card_names = {{"word", "thing"}};

/// A position among the WORDs, or the THINGs, that the dealer may name.
enum class Topic : std::uint8_t {};
inline constexpr int max_topics = 64;

/// A set of topics, one bit each.
class Topics {
 public:
  struct Iterator {
    std::uint64_t bits;
    constexpr Topic operator*() const { return static_cast<Topic>(std::countr_zero(bits)); }
    constexpr void operator++() { bits &= bits - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr Topics() = default;
  static constexpr Topics first(int count) {
    assert(count <= max_topics);
    Topics topics;
    topics.bits_ = count == 0 ? 0 : ~std::uint64_t{0} >> (max_topics - count);
    topics.size_ = count;
    return topics;
  }

  [[nodiscard]] constexpr int size() const { return size_; }
  [[nodiscard]] constexpr bool has(Topic topic) const {
    return index(topic) < max_topics && ((bits_ >> index(topic)) & 1U) != 0;
  }
  [[nodiscard]] constexpr Topic operator[](int rank) const {
    assert(rank < size());
    Iterator at = begin();
    for (; rank > 0; --rank) ++at;
    return *at;
  }
  constexpr void remove(Topic topic) {
    assert(has(topic));
    bits_ &= ~(std::uint64_t{1} << index(topic));
    --size_;
  }

  [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }

 private:
  std::uint64_t bits_ = 0;
  int size_ = 0;
};

/// How a title fits a THING: plainly, or as one of its borderline kinds, which count from 1.
enum class Kind : std::uint8_t { plain };
inline constexpr int max_kinds = 8;
using Kinds = SetOf<Kind>;
template <class T>
using ByKind = ArrayBy<Kind, T, max_kinds>;

/// How a title comes to mind. A team can tell a hazy one, but takes a repeat for a clear one.
enum class Memory : std::uint8_t { clear, repeat, hazy };

/// What a fact check would find.
enum class Truth : std::uint8_t { exact, real_by_luck, inexact, repeated, invented };
inline constexpr First<Truth> all_truths(5);
template <class T>
using ByTruth = ArrayBy<Truth, T, 5>;
inline constexpr ByTruth<const char*> truth_names = {
    {"exact", "real_by_luck", "inexact", "repeated", "invented"}};
constexpr bool is_good(Truth truth) { return truth <= Truth::real_by_luck; }
constexpr bool is_bluff(Truth truth) { return truth == Truth::real_by_luck || truth == Truth::invented; }

/// What a team knows of the title that it has said.
enum class Claim : std::uint8_t { sure, guess, bluff };
inline constexpr ArrayBy<Claim, const char*, 3> claim_names = {{"sure", "guess", "bluff"}};

/// How a title strikes the team that must accept it or call.
enum class Impression : std::uint8_t { unknown, familiar, wrong };
template <class T>
using ByImpression = ArrayBy<Impression, T, 3>;
inline constexpr ByImpression<const char*> impression_names = {{"unknown", "familiar", "wrong"}};

/// What a team says in its turn.
enum class Reply : std::uint8_t { nothing, title, refill };
inline constexpr ArrayBy<Reply, const char*, 3> reply_names = {{"nothing", "title", "refill"}};

/// What a CORN BURN is for. A boomerang burns the callers, and all the others the answerers.
enum class Fault : std::uint8_t { none, time_out, refused, unrecognized, bad_title, boomerang };
inline constexpr ArrayBy<Fault, const char*, 6> fault_names = {
    {"none", "time_out", "refused", "unrecognized", "bad_title", "boomerang"}};

/// decisions.h declares each but `offer`, which is a house rule's.
enum class Decision : std::uint8_t { topic, bluff, refill, call, offer };

/// What to do with a half-remembered title.
enum class Use : std::uint8_t { think_on, guess, refill };
inline constexpr ArrayBy<Use, const char*, 3> use_names = {{"think_on", "guess", "refill"}};

struct NameTopic {
  Topic topic;
  bool operator==(const NameTopic&) const = default;
};
struct Bluff {
  bool bluffs;
  bool operator==(const Bluff&) const = default;
};
struct UseHazyTitle {
  Use use;
  bool operator==(const UseHazyTitle&) const = default;
};
struct Call {
  bool calls;
  bool operator==(const Call&) const = default;
};
using Move = std::variant<NameTopic, Bluff, UseHazyTitle, Call>;

}  // namespace popsim::poker
