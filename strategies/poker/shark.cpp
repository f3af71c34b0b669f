#include "strategies/poker/shark.h"

#include "sim/chance/distributions.h"

namespace popsim::poker {
namespace {

/// The chance that the rival calls a title that it doesn't know, from how this team's bluffs have fared.
double chance_of_a_call(const View& view) {
  if (view.is_adding_on()) return 1;
  const Habits& own = view.habits(view.seat());
  return (own.bluffs_called + 0.5) / (own.bluffs + 1);
}

/// The chance of winning a hand in which each next CORN BURN is the rival's with chance `share`.
double chance_of_the_hand(int own_lives, int rival_lives, double share) {
  if (rival_lives == 0) return 1;
  // The rival's last burn comes after `own` of this team's: a negative binomial.
  double term = std::pow(share, rival_lives);
  double chance = 0;
  for (int own = 0; own < own_lives; ++own) {
    chance += term;
    term *= (1 - share) * (rival_lives + own) / (own + 1);
  }
  return chance;
}

/// The chance of winning the match if a pot of this size is won with that chance.
double chance_of_the_match(const View& view, double pot, double chance_of_pot) {
  // Each hand to come moves the lead by some 0.6 of a full pot; the logistic's scale is 0.55 of a deviation.
  const int hands_to_come = view.rules().hands - view.hands_played() - 1;
  const double scale = 0.5 + 0.33 * view.rules().max_pot * std::sqrt(hands_to_come);
  const int lead = view.chips(view.seat()) - view.chips(view.rival());
  // Chips count for a little in themselves, so that a match already decided is still played to win.
  const auto worth = [&](double final_lead) { return logistic(final_lead / scale) + 1e-5 * final_lead; };
  return chance_of_pot * worth(lead + pot) + (1 - chance_of_pot) * worth(lead - pot);
}

/// The chance that the next CORN BURN is the rival's, if this team accepts and answers next.
double rivals_share_of_burns(const View& view) {
  // Teams that are far from stuck both run a small risk of a slip.
  constexpr double slip = 0.02;
  const double own_risk =
      slip + (1 - slip) * (1 - view.chance_of_a_title(view.seat())) * chance_of_a_call(view);
  const double rival_risk = slip + (1 - slip) * (1 - view.chance_of_a_title(view.rival()));
  const double rival_first = (1 - own_risk) * rival_risk;
  // A later call could meet a bluff that is real by luck, just as this one could.
  return (1 - view.rules().lucky_bluff) * rival_first / (own_risk + rival_first);
}

}  // namespace

Topic Shark::name_topic(const View& view, Random& random) {
  const auto worth = [&](Topic topic) {
    const double own = view.titles_for(topic, view.seat());
    const double rivals = view.titles_for(topic, view.rival());
    // The team with more titles outlasts the other, the more surely the larger the pool. A shark
    // expects a little more than its share.
    const double chance = logistic(0.3 + (own - rivals) / std::sqrt(own + rivals + 1));
    return chance_of_the_match(view, std::min<double>(view.rules().max_pot, (own + rivals) / 2), chance);
  };
  Topic best = random.pick(view.open_topics());
  double best_worth = worth(best);
  for (const Topic topic : view.open_topics()) {
    if (const double its_worth = worth(topic); its_worth > best_worth) {
      best = topic;
      best_worth = its_worth;
    }
  }
  return best;
}

// An answer is worth 1 if it passes, 0 if it burns this team, and 2 if a call boomerangs.
double Shark::worth_of_a_bluff(const View& view) const {
  if (view.is_adding_on()) return view.rules().lucky_bluff;
  const double called = chance_of_a_call(view);
  return options_.nerve + (1 - called) + 2 * called * view.rules().lucky_bluff;
}

bool Shark::bluff(const View& view, Random&) {
  return worth_of_a_bluff(view) > view.chance_of_a_title_in_time();
}

Use Shark::use_hazy_title(const View& view, Random&) {
  const Rules& rules = view.rules();
  const double recognized = view.chance_rival_recognizes();
  const double called = chance_of_a_call(view);
  const double in_time = view.chance_of_a_title_in_time();

  const double thinking = in_time + (view.may_still_bluff() ? (1 - in_time) * worth_of_a_bluff(view) : 0);
  const double refill = view.refills(view.seat()) > 0 ? view.chance_it_fits() * recognized : 0;
  double guess = rules.hazy_accuracy;
  if (!view.is_adding_on()) {
    // A rival that calls at all calls a title that sounds wrong.
    const double caught =
        recognized * rules.notice_rate * std::min(1.0, 2 * called) + (1 - recognized) * called;
    guess += rules.hazy_accuracy * (1 - recognized) * called + (1 - rules.hazy_accuracy) * (1 - caught);
  }
  guess *= view.chance_it_fits();
  if (thinking > std::max(guess, refill)) return Use::think_on;
  return refill > guess ? Use::refill : Use::guess;
}

bool Shark::call(const View& view, Random&) {
  if (view.impression() == Impression::familiar) return false;
  const Rules& rules = view.rules();
  const int own_lives = rules.burns_to_lose - view.burns(view.seat());
  const int rival_lives = rules.burns_to_lose - view.burns(view.rival());
  const double share = rivals_share_of_burns(view);

  // The pot grows for as long as the hand lasts, up to about what the drier team has left.
  const double titles_left = std::min(view.titles_left(view.seat()), view.titles_left(view.rival()));
  const auto worth = [&](int chips, int own, int rivals) {
    const double to_come = own > 0 && rivals > 0 ? titles_left : 0;
    return chance_of_the_match(view, std::min<double>(rules.max_pot, view.pot() + chips + to_come),
                               chance_of_the_hand(own, rivals, share));
  };
  const double bad = std::clamp(view.chance_title_is_bad() + options_.suspicion, 0.0, 1.0);
  return bad * worth(0, own_lives, rival_lives - 1) +
             (1 - bad) * worth(static_cast<int>(rules.chip_on_failed_call), own_lives - 1, rival_lives) >
         worth(1, own_lives, rival_lives);
}

}  // namespace popsim::poker
