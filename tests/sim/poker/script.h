#pragma once

// Stacked luck, and teams that do as they are told.

#include <deque>

#include "tests/sim/poker/setup.h"

namespace popsim::poker::stacked {

inline constexpr Seat a{0};  // deals the first hand
inline constexpr Seat b{1};  // answers first in it

/// What the answering team thinks of next, and all that follows from it.
struct Thought {
  double seconds = 1;
  Memory memory = Memory::clear;
  Use use = Use::guess;
  int kind = 0;
  bool bluffs = false;
  bool is_real = true;  ///< Of a guess or a bluff.
  bool is_recognized = true;
  bool is_allowed = true;
  bool is_called = false;
};

inline constexpr Thought title{};
inline constexpr Thought blank{.seconds = 1000};
inline constexpr Thought called_title{.is_called = true};
inline constexpr Thought bluff{.seconds = 1000, .bluffs = true, .is_real = false};
inline constexpr Thought called_bluff{.seconds = 1000, .bluffs = true, .is_real = false, .is_called = true};
inline constexpr Thought refill{.memory = Memory::hazy, .use = Use::refill};
inline constexpr Thought failed_refill{.memory = Memory::hazy, .use = Use::refill, .is_recognized = false};

/// Both the luck and the teams. Once the thoughts run out, nothing more comes to anyone's mind.
struct Script : DeciderOf<Poker> {
  explicit Script(std::deque<Thought> all) : to_come(std::move(all)) {}

  std::deque<Thought> to_come;
  Thought thought{};
  Random random = Chance(1, 0).random(Stream::decisions);
  std::vector<Impression> impressions;
  std::vector<int> topics_offered;
  std::deque<std::string> answers_to_offers;  ///< After these, the habit.

  static void begin_hand(int) {}
  static int thoughts() { return 0; }
  static void skip_thoughts(int) {}
  static Card card(const ByCard<int>& deck) { return deck[Card::word] > 0 ? Card::word : Card::thing; }
  static Topic topic(Topics among) { return among[0]; }
  Idea think(const Hand& hand, Seat team) {
    thought = to_come.empty() ? blank : to_come.front();
    if (!to_come.empty()) to_come.pop_front();
    return {hand.recall.reserve[team] * std::exp(-thought.seconds / 120), thought.memory,
            static_cast<Kind>(thought.kind), thought.is_recognized};
  }
  [[nodiscard]] bool guess_is_exact() const { return thought.is_real; }
  [[nodiscard]] bool bluff_is_real() const { return thought.is_real; }
  static bool slip_is_noticed() { return true; }
  [[nodiscard]] bool allows_borderline(Player) const { return thought.is_allowed; }
  Random& decisions() { return random; }

  Move decide(const View& view, Random&) override {
    if (view.decision() == Decision::topic) {
      topics_offered.push_back(view.moves().size());
      return view.moves()[0];
    }
    if (view.decision() == Decision::bluff) return Bluff{thought.bluffs};
    if (view.decision() == Decision::refill) return UseHazyTitle{thought.use};
    impressions.push_back(view.impression());
    return Call{thought.is_called};
  }

  int answer_offer(const View&, const Offer& offer, Random&) override {
    if (answers_to_offers.empty()) return offer.habit;
    const auto found = std::ranges::find(offer.choice.words, answers_to_offers.front());
    REQUIRE(found != offer.choice.words.end());
    answers_to_offers.pop_front();
    return static_cast<int>(found - offer.choice.words.begin());
  }
};

}  // namespace popsim::poker::stacked
