#pragma once

#include "sim/poker/strategy.h"

namespace popsim::poker {

/// Bluffs and calls at fixed rates, whatever the pot and the score: `honest`, `bluffer` and `skeptic`.
class Habitual final : public Strategy {
 public:
  struct Rates {
    Probability bluff{};
    ByImpression<Probability> call{};
    double trust_above = 1;  ///< It accepts unknown titles while the rival is likelier than this to find one.
  };

  Habitual() = default;
  explicit Habitual(const Rates& rates) : rates_(rates) {}

  Topic name_topic(const View& view, Random& random) override { return random.pick(view.open_topics()); }

  bool bluff(const View& view, Random& random) override {
    return happens(rates_.bluff, random) && !view.is_adding_on();
  }

  /// Takes the course that is likeliest to end in a good answer.
  Use use_hazy_title(const View& view, Random&) override {
    const double by_guessing = view.rules().hazy_accuracy;
    const double by_refill = view.refills(view.seat()) > 0 ? view.chance_rival_recognizes() : 0;
    if (view.title_in_time_is_likelier_than(view.chance_it_fits() * std::max(by_guessing, by_refill)))
      return Use::think_on;
    return by_refill > by_guessing ? Use::refill : Use::guess;
  }

  bool call(const View& view, Random& random) override {
    if (!happens(rates_.call[view.impression()], random)) return false;
    return view.impression() != Impression::unknown ||
           view.chance_of_a_title(view.rival()) <= rates_.trust_above;
  }

 private:
  static bool happens(Probability chance, Random& random) {
    return !chance.is_zero() && random.happens(chance);
  }

  Rates rates_;
};

}  // namespace popsim::poker
