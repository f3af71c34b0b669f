#include "strategies/poker/shark.h"

#include "sim/base/work_meter.h"
#include "sim/chance/distributions.h"

namespace popsim::poker {
namespace {

// How a hand should go between two teams that play it well.
//
// Each turn is a small game. A team that is stuck may bluff or think on, and its rival may call a title that
// it doesn't know. While titles come easily, a bluff hides among them and no call pays. Once they don't, each
// team must keep the other guessing, and bluffs or calls just often enough that the other can gain nothing. A
// turn's stakes come from the turns after it, in a pool that dries at its mean pace, so they are solved from
// the last.

/// How often each team takes its risk in one turn.
struct Tactics {
  double bluff = 0;  ///< The answerers, if they are stuck.
  double call = 0;   ///< The listeners, if they don't know the title.
};

/// A team's chance of winning the match after it loses a pot, and after it wins it.
struct Fortunes {
  double lost = 0;
  double won = 0;

  /// The rival's chances, for the same pot.
  [[nodiscard]] Fortunes of_the_rival() const { return {1 - won, 1 - lost}; }
  [[nodiscard]] double at(double chance_of_the_pot) const { return lost + chance_of_the_pot * (won - lost); }
};

/// How one team stands in the match. Its chance is a logistic curve in its lead after the hand in play.
class Standing {
 public:
  // Each hand to come moves the lead by some 0.6 of a full pot; the logistic's scale is 0.55 of a deviation.
  Standing(const View& view, Seat team)
      : lead_(view.chips(team) - view.chips(rival_of(team))),
        slope_(1 / (0.5 + 0.33 * view.max_pot() * std::sqrt(view.hands_left()))) {}

  /// Most pots are full, so the last is remembered.
  Fortunes with(double pot) {
    if (std::exchange(pot_, pot) != pot) fortunes_ = {chance_with(lead_ - pot), chance_with(lead_ + pot)};
    return fortunes_;
  }

 private:
  /// Chips count for a little in themselves, so that a match already decided is still played to win.
  [[nodiscard]] double chance_with(double lead) const { return logistic(lead * slope_) + 1e-5 * lead; }

  double lead_;
  double slope_;
  double pot_ = -1;
  Fortunes fortunes_;
};

/// The turns that are solved one by one. It is even, so the same team answers first after them.
constexpr int horizon = 6;

/// Where fewer unknown titles than this could be bluffs, a call pays only at freak stakes.
constexpr double too_few_to_call = 0.25;

/// What may befall the answerers in one turn.
struct Prospect {
  double stuck = 0;    ///< No title comes before the last chance to bluff.
  double rescued = 0;  ///< One comes in the time that is then left.
  double unknown = 0;  ///< The listeners don't know a real title.

  /// Of the titles that the listeners don't know, if the answerers bluff whenever they can.
  [[nodiscard]] double share_of_bluffs() const { return stuck / (stuck + unknown * (1 - stuck) + 1e-12); }
};

/// The answerers' chance of the match after each way that their turn can end.
struct Stakes {
  double accepted = 0;
  double burned = 0;
  double boomerang = 0;
};

struct Solution {
  Tactics tactics;
  double worth = 0;  ///< To the answerers.
};

/// The titles that are left within each team's recall, on average.
class Supply {
 public:
  Supply(const View& view, const Recall& recall) : view_(view), common_(recall.titles_in_common()) {
    for (const Seat team : both_teams) {
      own_[team] = std::max(0.0, recall.titles_left(team) - common_);
      unknown_[team] = 1 - recall.chance_recognized(team);
    }
  }

  /// Most turns have too few bluffs to call, and the first terms of eˣ − 1 show that.
  [[nodiscard]] bool is_plentiful(Seat team, double pot) const {
    const double x = clear_titles(team) * (1 - clock_of(team, pot).at_last_chance_to_bluff);
    const double odds_of_a_title = x * (1 + x * (1 / 2.0 + x * (1 / 6.0 + x * (1 / 24.0 + x * (1 / 120.0)))));
    return unknown_[team] * odds_of_a_title > 1 / too_few_to_call - 1;
  }

  Prospect take_turn(Seat team, double pot) {
    const Clock& clock = clock_of(team, pot);
    const double clear = clear_titles(team);
    const Prospect prospect = {std::exp(-clear * (1 - clock.at_last_chance_to_bluff)),
                               1 - std::exp(-clear * (clock.at_last_chance_to_bluff - clock.at_the_end)),
                               unknown_[team]};
    const double kept = clear > 0 ? 1 - (1 - prospect.stuck) / clear : 1;
    own_[team] *= kept;
    common_ *= kept;
    return prospect;
  }

  [[nodiscard]] double of_the_drier() const { return common_ + std::ranges::min(own_.items); }

 private:
  [[nodiscard]] const Clock& clock_of(Seat team, double pot) const {
    return pot >= view_.max_pot() ? view_.sudden_death_clock(team) : view_.usual_clock(team);
  }
  [[nodiscard]] double clear_titles(Seat team) const {
    return (own_[team] + common_) * (1 - view_.rules().hazy_rate);
  }

  const View& view_;
  double common_;
  ByTeam<double> own_{};
  ByTeam<double> unknown_{};
};

Solution solve_turn(const Rules& rules, const Prospect& prospect, const Stakes& stakes) {
  const auto [stuck, rescued, unknown] = prospect;
  const double loss = std::max(stakes.accepted - stakes.burned, 1e-12);
  const double prize = std::max(stakes.boomerang - stakes.accepted, 1e-12);
  // What a call of a bluff costs the answerers, since it may be real by luck.
  const double cost = (1 - rules.lucky_bluff) * loss - rules.lucky_bluff * prize;

  Tactics tactics = {.bluff = 1};
  if (stuck * cost > unknown * (1 - stuck) * prize) {
    // Each team's rate is the one at which the other's two choices are worth the same.
    const double late_prize = rescued * unknown * prize;
    tactics.call = std::min(1.0, (1 - rescued) * loss / (cost + late_prize));
    if (tactics.call < 1)
      tactics.bluff = (unknown * (1 - stuck) * prize + stuck * late_prize) / (stuck * (cost + late_prize));
  }

  const double for_a_title = tactics.call * unknown * prize;
  const double thinking_on = rescued * for_a_title - (1 - rescued) * loss;
  const double when_stuck = thinking_on - tactics.bluff * (tactics.call * cost + thinking_on);
  const double slips = rules.repeat_rate * rules.notice_rate;
  return {tactics, stakes.accepted + (1 - stuck) * (for_a_title - slips * loss) + stuck * when_stuck};
}

/// The chance of winning a hand in which each next CORN BURN is the rival's with chance `share`.
double chance_of_the_hand(int own_lives, int rival_lives, double share) {
  // The rival's last burn comes after `own` of this team's: a negative binomial.
  double term = 1;
  for (int burn = 0; burn < rival_lives; ++burn) term *= share;
  double chance = 0;
  for (int own = 0; own < own_lives; ++own) {
    chance += term;
    term *= (1 - share) * (rival_lives + own) / (own + 1);
  }
  return chance;
}

/// The answerers' chance of the match as a turn begins, by their lives and then the listeners'.
using Worths = std::array<std::array<double, max_burns + 1>, max_burns + 1>;

struct Stage {
  Seat team{};  ///< The answerers.
  double pot = 0;
  Prospect prospect;
};
using Course = std::array<Stage, horizon + 2>;

int lives(const View& view, Seat team) { return view.burns_to_lose(team) - view.burns(team); }

/// `standing` is that of the first turn's answerers.
Fortunes fortunes_at(int turn, double pot, Standing& standing) {
  return turn % 2 == 0 ? standing.with(pot) : standing.with(pot).of_the_rival();
}

/// Past the horizon, each team takes burns as often as it is stuck, and the pot grows by what titles are
/// left.
void guess_beyond(const View& view, const Course& course, double titles_left, Standing& standing,
                  Worths& worths) {
  constexpr double slip = 0.01;
  const Stage& stage = course[horizon];
  const double own_risk = slip + stage.prospect.stuck;
  const double rival_risk = slip + course[horizon + 1].prospect.stuck;
  const double pot = std::min<double>(std::max(view.max_pot(), view.pot()), stage.pot + titles_left);
  const Fortunes fortunes = fortunes_at(horizon, pot, standing);
  for (int own = 1; own <= lives(view, stage.team); ++own) {
    for (int rivals = 1; rivals <= lives(view, rival_of(stage.team)); ++rivals)
      worths[own][rivals] =
          fortunes.at(chance_of_the_hand(own, rivals, rival_risk / (own_risk + rival_risk)));
  }
}

/// Fills in a turn's worths from the next turn's, for the lives that may be left by then. Returns its tactics
/// if no one is burned before it.
Tactics solve_stage(const View& view, int turn, const Stage& stage, Standing& standing, const Worths& next,
                    Worths& worths) {
  const auto [lost, won] = fortunes_at(turn, stage.pot, standing);
  const int own_lives = lives(view, stage.team);
  const int rivals_lives = lives(view, rival_of(stage.team));
  Solution solution;
  for (int own = std::max(1, own_lives - turn); own <= own_lives; ++own) {
    for (int rivals = std::max(1, rivals_lives - turn + own_lives - own); rivals <= rivals_lives; ++rivals) {
      solution = solve_turn(view.rules(), stage.prospect,
                            {.accepted = 1 - next[rivals][own],
                             .burned = own == 1 ? lost : 1 - next[rivals][own - 1],
                             .boomerang = rivals == 1 ? won : 1 - next[rivals - 1][own]});
      worths[own][rivals] = solution.worth;
    }
  }
  return solution.tactics;
}

/// For the turn in play, which is not an add-on.
Tactics tactics_of_the_turn(const View& view) {
  Supply supply(view, view.recall_before_the_turn());
  double pot = view.pot();
  Seat team = view.answerer();
  if (supply.is_plentiful(team, pot)) return {.bluff = 1};
  Course course;
  for (Stage& stage : course) {
    stage = {team, pot, supply.take_turn(team, pot)};
    if (&stage == course.data() && stage.prospect.share_of_bluffs() < too_few_to_call) return {.bluff = 1};
    pot = std::min<double>(std::max(view.max_pot(), view.pot()),
                           pot + 1 - stage.prospect.share_of_bluffs() * stage.prospect.stuck);
    team = rival_of(team);
  }

  WorkMeter::charge(400);
  std::array<Worths, 2> worths;  // of even turns and of odd ones
  Standing standing(view, view.answerer());
  guess_beyond(view, course, supply.of_the_drier(), standing, worths[0]);
  Tactics tactics;
  for (int turn = horizon - 1; turn >= 0; --turn)
    tactics = solve_stage(view, turn, course[turn], standing, worths[(turn + 1) % 2], worths[turn % 2]);
  return tactics;
}

// Balanced tactics can't be exploited, but neither do they exploit. So against a rival with a plain habit,
// the shark leaves its balance for as long as the habit shows.

double chance_of_calling(const View& view) {
  const Habits& rivals = view.habits(view.rival());
  if (rivals.bluffs == 0 && rivals.time_outs >= 2) return 0;
  const double balanced = tactics_of_the_turn(view).call;
  // A balanced rival times out once in a handful of bluffs, so this is a team that always bluffs.
  return balanced > 0 && rivals.bluffs >= 2 + 20 * rivals.time_outs ? 1 : balanced;
}

/// A balanced rival calls more than once for every three times that this team is stuck.
bool rival_seldom_calls(const View& view) {
  const Habits& own = view.habits(view.seat());
  return 3 * view.habits(view.rival()).calls + 2 <= own.bluffs + own.time_outs;
}

double chance_of_being_called(const View& view) {
  if (view.is_adding_on()) return 1;
  return rival_seldom_calls(view) ? 0 : tactics_of_the_turn(view).call;
}

bool happens(double chance, Random& random) {
  return chance >= 1 || (chance > 0 && random.uniform() < chance);
}

}  // namespace

Topic Shark::name_topic(const View& view, Random& random) {
  Standing standing(view, view.seat());
  const auto worth = [&](Topic topic) {
    const double own = view.titles_for(topic, view.seat());
    const double rivals = view.titles_for(topic, view.rival());
    // The team with more titles outlasts the other, the more surely the larger the pool. A shark
    // expects a little more than its share.
    const double chance = logistic(0.3 + (own - rivals) / std::sqrt(own + rivals + 1));
    return standing.with(std::min<double>(view.max_pot(), (own + rivals) / 2)).at(chance);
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

bool Shark::bluff(const View& view, Random& random) {
  if (view.is_adding_on()) return view.rules().lucky_bluff > view.chance_of_a_title_in_time();
  return happens((rival_seldom_calls(view) ? 1 : tactics_of_the_turn(view).bluff) + options_.nerve, random);
}

// An answer is worth 1 if it passes, 0 if it burns this team, and 2 if a call boomerangs.
Use Shark::use_hazy_title(const View& view, Random&) {
  const Rules& rules = view.rules();
  const double recognized = view.chance_rival_recognizes();
  const double called = chance_of_being_called(view);
  const double boomerang = view.is_adding_on() ? 0 : (1 - recognized) * called;
  const double in_time = view.chance_of_a_title_in_time();

  const double bluffing = 1 - called + (view.is_adding_on() ? 1 : 2) * called * rules.lucky_bluff;
  const double thinking = in_time * (1 + boomerang) + (view.may_still_bluff() ? (1 - in_time) * bluffing : 0);
  const double refill = view.refills(view.seat()) > 0 ? view.chance_it_fits() * recognized : 0;
  double guess = rules.hazy_accuracy;
  if (!view.is_adding_on()) {
    const double caught = recognized * rules.notice_rate + (1 - recognized) * called;
    guess += rules.hazy_accuracy * boomerang + (1 - rules.hazy_accuracy) * (1 - caught);
  }
  guess *= view.chance_it_fits();
  if (thinking > std::max(guess, refill)) return Use::think_on;
  return refill > guess ? Use::refill : Use::guess;
}

bool Shark::call(const View& view, Random& random) {
  if (view.impression() != Impression::unknown) return view.impression() == Impression::wrong;
  return happens(chance_of_calling(view) + options_.suspicion, random);
}

}  // namespace popsim::poker
