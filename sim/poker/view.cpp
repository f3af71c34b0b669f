// What a team can infer of the hidden parts of a turn, and positions drawn from that.

#include "sim/poker/view.h"

#include "sim/poker/decisions.h"

namespace popsim::poker {
namespace {

/// Whatever was heard must have been possible, even where rounding says that it wasn't.
constexpr double barely_possible = 1e-12;

/// Laplace's rule, with half a count on each side.
double chance_of_bluffing(const State& state) {
  if (!state.rulings.may_bluff) return 0;
  const Habits& habits = state.habits[state.turn.team];
  return (habits.bluffs + 0.5) / (habits.bluffs + habits.time_outs + 1);
}

/// How the answering team's turn would go, as its rival reckons before hearing the title.
struct Prospect {
  explicit Prospect(const State& state) {
    const Recall recall = state.recall_before_the_turn();
    const double in_time = recall.chance_before(state.turn.team, state.time_up());
    const double bluffs = chance_of_bluffing(state);
    early = recall.chance_before(state.turn.team, state.last_chance_to_bluff());
    late = (1 - bluffs) * (in_time - early);
    bluff = bluffs * (1 - early);
  }

  double early;  ///< A title comes before the last chance to bluff.
  double late;   ///< The team thinks on, and one comes.
  double bluff;
};

}  // namespace

ByTruth<double> View::chances_of_truths() const {
  const Rules& rules = *state_.rules;
  const Recall recall = state_.recall_before_the_turn();
  const Prospect prospect(state_);
  const double recognized = recall.chance_recognized(rival());

  // A team is taken to guess at a hazy title as often as it would fail to find another.
  const double guessed = rules.hazy_rate * std::max(1 - prospect.early, barely_possible);
  const bool may_be_used = state_.hand.has_used_titles && !state_.turn.was_ruled_on;
  const double repeated = may_be_used ? (1 - rules.hazy_rate) * rules.repeat_rate : 0;
  const double exact = 1 - rules.hazy_rate - repeated + guessed * rules.hazy_accuracy;
  const double inexact = guessed * (1 - rules.hazy_accuracy);
  const double real =
      std::max(prospect.early + prospect.late, barely_possible) / (1 - rules.hazy_rate + guessed);

  ByTruth<double> chances{};
  if (impression() == Impression::unknown) {
    // A made-up title is made to fit plainly.
    const bool is_plain = state_.turn.kind == Kind::plain;
    const Pool& pool = state_.pool();
    const double of_its_kind = static_cast<double>(pool.by_kind[state_.turn.kind]) / std::max(1, pool.size());
    const double unheard_of = real * of_its_kind * std::max(1 - recognized, barely_possible);
    const double bluff = is_plain ? std::max(prospect.bluff, barely_possible) : 0;
    const double lucky = recall.titles > 0 ? rules.lucky_bluff : 0;
    chances[Truth::exact] = recall.titles > 0 ? unheard_of * exact : 0;
    chances[Truth::inexact] = recall.titles > 0 ? unheard_of * inexact : 0;
    chances[Truth::real_by_luck] = bluff * lucky;
    chances[Truth::invented] = bluff * (1 - lucky);
  } else {
    const bool seems_right = impression() == Impression::familiar;
    const double noticed = seems_right ? 1 - rules.notice_rate : rules.notice_rate;
    chances[Truth::exact] = seems_right ? exact * recognized : 0;
    chances[Truth::inexact] = inexact * recognized * noticed;
    chances[Truth::repeated] = repeated * noticed;
  }
  const double total = std::reduce(chances.items.begin(), chances.items.end());
  for (double& chance : chances.items) chance /= total;
  return chances;
}

double View::chance_title_is_bad() const {
  const ByTruth<double> chances = chances_of_truths();
  return chances[Truth::inexact] + chances[Truth::repeated] + chances[Truth::invented];
}

void View::imagine_title(State& state, Random& random) const {
  const ByTruth<double> chances = chances_of_truths();
  Turn& turn = state.turn;
  double rest = random.uniform();
  for (const Truth truth : all_truths) {
    if (chances[truth] > 0 && rest > 0) turn.truth = truth;
    rest -= chances[truth];
  }
  turn.rival_recognizes = impression() != Impression::unknown;
  turn.is_too_late_to_bluff = true;
  state.rulings.may_refill = true;
  state.rulings.claim = turn.truth == Truth::inexact ? Claim::guess : Claim::sure;
  if (is_bluff(turn.truth)) state.rulings.claim = Claim::bluff;

  Recall& recall = state.hand.recall = state_.recall_before_the_turn();
  double reserve = state.last_chance_to_bluff();
  if (!is_bluff(turn.truth)) {
    // A late title is the rarer by the chance that the team would have bluffed before it came.
    const Prospect prospect(state_);
    double quantile = random.uniform() * (prospect.early + prospect.late);
    if (quantile > prospect.early)
      quantile = prospect.early + (quantile - prospect.early) / (1 - chance_of_bluffing(state_));
    reserve = std::max(recall.reserve_at_next_title(turn.team, -std::log1p(-quantile)), state.time_up());
    --recall.titles;
  }
  recall.reserve[turn.team] = reserve;
}

/// The call itself is taken for no evidence, since it depends on the rival's habits.
void View::imagine_own_title(State& state, Random& random) const {
  Turn& turn = state.turn;
  const Recall& recall = state.hand.recall;
  if (claim() == Claim::bluff) {
    turn.truth =
        recall.titles > 0 && random.happens(rules().bluff_is_real) ? Truth::real_by_luck : Truth::invented;
    return;
  }
  if (claim() == Claim::guess) {
    turn.truth = random.happens(rules().guess_is_exact) ? Truth::exact : Truth::inexact;
  } else {
    const bool may_be_used = state.hand.has_used_titles && !turn.was_ruled_on;
    turn.truth = may_be_used && random.uniform() < rules().repeat_rate ? Truth::repeated : Truth::exact;
  }
  turn.rival_recognizes = recall.is_recognized(seat_, random.word());
  turn.impression = turn.impression_if([&] { return random.happens(rules().slip_is_noticed); });
}

State View::imagine(Random& random) const {
  State state = state_;
  state.pending = {decision_, seat_};
  if (decision_ == Decision::refill)
    state.turn.rival_recognizes = state.hand.recall.is_recognized(seat_, random.word());
  if (is_weighing_a_title()) imagine_title(state, random);
  if (is_called()) imagine_own_title(state, random);
  return state;
}

double View::chance_of_a_title(Seat of) const {
  const Recall seen = recall();
  return seen.chance_before(of, seen.reserve[of] * state_.clock(of).at_the_end);
}

double View::chance_it_fits() const {
  return state_.hand.allowed.has(state_.turn.kind)
             ? 1
             : rules().chance_of_allowing(state_.seating.player[rival()]);
}

MoveList<Move> View::moves() const { return Decisions::moves(*this); }
std::span<const std::string_view> View::decisions() { return Decisions::names; }
void View::write(const Move& move, Sink& sink) const { Decisions::write(*this, move, sink); }

}  // namespace popsim::poker
