#include "sim/poker/rules.h"

#include "sim/chance/distributions.h"
#include "sim/films/list.h"

namespace popsim::poker {
namespace {

/// For the titles of one band of fame. Player 1 is in the first seat.
struct Band {
  ByTeam<double> known{};
  ByTeam<double> recognized{};
};

std::vector<Band> tabulate_bands(const Rules& rules, const std::vector<int>& titles_by_band) {
  std::vector<Band> bands(titles_by_band.size());
  for (int band = 0; band < std::ssize(bands); ++band) {
    for (const Seat team : both_teams) {
      const auto player = static_cast<Player>(team);
      bands[band].known[team] = rules.chance_of_knowing(player, band);
      bands[band].recognized[team] = rules.chance_of_knowing(player, band, rules.recognition_bonus);
    }
  }
  return bands;
}

/// `fames` counts the pool's titles by band or, if theirs are not known, all titles.
Recall recall_of(const Pool& pool, const std::vector<int>& fames, const std::vector<Band>& bands,
                 double overload) {
  const double reach = 1 / std::sqrt(1 + overload * pool.size());
  Recall recall;
  double weights = 0;
  double either = 0;
  double either_squared = 0;
  for (std::size_t at = 0; at < fames.size(); ++at) {
    const Band& band = bands[at];
    const double weight = fames[at];
    const double first = reach * band.known[Seat{0}];
    const double second = reach * band.known[Seat{1}];
    const double one_or_both = first + second - first * second;
    weights += weight;
    either += weight * one_or_both;
    either_squared += weight * one_or_both * one_or_both;
    recall.both += weight * first * second;
    for (const Seat team : both_teams) {
      const double own = reach * band.known[team];
      const double rival = reach * band.known[rival_of(team)];
      recall.only[team] += weight * own * (1 - rival);
      recall.only_but_recognized[team] += weight * own * (band.recognized[rival_of(team)] - rival);
    }
  }
  if (either_squared == 0) return {};

  // Titles whose fames are known are not alike: one blockbuster among flops is always recalled. Fewer
  // titles that are alike stand in for them, with nearly the same mean and variance of the number recalled.
  recall.titles = pool.size();
  if (!pool.by_band.empty()) {
    recall.titles = static_cast<int>(std::lround(either * either / either_squared));
    weights = std::max<double>(recall.titles, either);
  }
  recall.neither = std::max(0.0, 1 - either / weights);
  recall.both /= weights;
  for (const Seat team : both_teams) {
    recall.only[team] /= weights;
    recall.only_but_recognized[team] /= weights;
  }
  return recall;
}

ByKind<std::int32_t> share_out_kinds(const Pool& pool) {
  ByKind<std::int32_t> last{};
  double titles = 0;
  for (const Kind kind : First<Kind>(max_kinds)) {
    titles += pool.by_kind[kind];
    last[kind] =
        static_cast<std::int32_t>(std::round(0x1p31 * (pool.size() == 0 ? 1 : titles / pool.size())) - 1);
  }
  return last;
}

}  // namespace

Rules::Rules(const Settings& settings)
    : Settings(settings),
      usual_clock{{clock_of(teams[Player{0}].answer_seconds), clock_of(teams[Player{1}].answer_seconds)}},
      sudden_death_clock(clock_of(sudden_death_seconds)),
      is_hazy(hazy_rate),
      is_hazy_or_repeat(1 - (1 - hazy_rate) * (1 - repeat_rate)),
      guess_is_exact(hazy_accuracy),
      slip_is_noticed(notice_rate),
      bluff_is_real(lucky_bluff),
      allows_borderline{
          {Probability(chance_of_allowing(Player{0})), Probability(chance_of_allowing(Player{1}))}} {
  const std::vector<int> all_fames = films::titles_by_band(repertoire.all_titles);
  const std::vector<Band> bands = tabulate_bands(*this, all_fames);
  for (const Card card : both_cards) {
    for (const auto& pool : repertoire.pools[card]) {
      const Recall recall =
          recall_of(*pool, pool->by_band.empty() ? all_fames : pool->by_band, bands, overload);
      openings_[card].push_back({{{recall, recall.mirrored()}}, share_out_kinds(*pool)});
    }
  }
}

Clock Rules::clock_of(double seconds) const {
  return {seconds, std::exp(-std::max(0.0, seconds - invent_seconds) / recall_seconds),
          std::exp(-seconds / recall_seconds)};
}

double Rules::chance_of_knowing(Player team, int band, double bonus) const {
  const double log_odds =
      teams[team].skill + bonus - fame_slope * std::log(films::typical_rank(band) / half_known_rank);
  return 1 - std::pow(logistic(-log_odds), teams[team].team_size);
}

double Rules::chance_of_allowing(Player team) const {
  return 1 - std::pow(1 - teams[team].leniency, teams[team].team_size);
}

}  // namespace popsim::poker
