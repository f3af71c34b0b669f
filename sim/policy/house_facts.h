#pragma once

// The facts that house rules add to any game.

#include "sim/play/offer.h"
#include "sim/policy/features.h"

namespace popsim::learn {

/// Takes the rules' memory, as house::State writes it, and adds what the known ones remember to the view's
/// facts.
class MemoryFacts final : public Sink {
 public:
  MemoryFacts(std::span<const std::string> known_rules, Seat own_seat, Observation& observation)
      : known_rules_(known_rules), own_seat_(own_seat), observation_(observation) {}

  void open(std::string_view name) override;
  void close() override { --depth_; }
  void integer(std::string_view name, int value) override;

  /// In the place of a value that is secret from the player.
  void boolean(std::string_view name, bool) override { seat_ += static_cast<int>(name.empty()); }

  // A rule remembers only whole numbers.
  void number(std::string_view, double) override {}
  void text(std::string_view, std::string_view) override {}

 private:
  std::span<const std::string> known_rules_;
  Seat own_seat_;
  Observation& observation_;
  int depth_ = 0;
  std::string_view rule_;
  bool is_known_ = false;
  std::uint64_t key_ = 0;
  int seat_ = 0;
};

/// Adds a choice to the view's facts, and then a move for each of its answers.
void add_offer_facts(const Offer& offer, Seat own_seat, Observation& observation);

}  // namespace popsim::learn
