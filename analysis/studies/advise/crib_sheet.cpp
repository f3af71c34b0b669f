#include "analysis/studies/advise/crib_sheet.h"

#include <algorithm>
#include <cmath>

namespace popsim {
namespace {

using Situations = std::vector<const Situation*>;

/// What always taking an option in these situations gains over ordinary play.
GainSum gain_in(const Survey& survey, const Situations& situations, std::size_t option,
                double seats_watched) {
  GainSum sum;
  for (const Situation* situation : situations) {
    if (const auto found = survey.find(*situation); found != survey.end()) {
      const SituationTally& tally = found->second;
      tally.add_gain(sum, static_cast<double>(tally.times_met) / seats_watched, option, tally.usual());
    }
  }
  return sum;
}

std::size_t best_option(const Survey& survey, const Situations& situations) {
  std::vector<double> gains(situations.front()->options.size());
  for (std::size_t option = 0; option < gains.size(); ++option)
    gains[option] = gain_in(survey, situations, option, 1).estimate().value;
  return std::ranges::max_element(gains) - gains.begin();
}

/// One line for a group of like situations, but for those in which another option is clearly better.
void add_lines(std::vector<CribSheet::Line>& lines, const Survey& choosing, const Situations& group) {
  CribSheet::Line common{{}, best_option(choosing, group), group.front()->gist};
  for (const Situation* situation : group) {
    const std::size_t own = best_option(choosing, {situation});
    if (own != common.option && choosing.at(*situation).gain(own, common.option).low > 0) {
      lines.push_back({{situation}, own, situation->situation});
    } else {
      common.situations.push_back(situation);
    }
  }
  if (common.situations.size() == group.size()) {
    lines.push_back(std::move(common));
    return;
  }
  // The gist would also cover the exceptions, which may not earn a line of their own.
  for (const Situation* situation : common.situations)
    lines.push_back({{situation}, common.option, situation->situation});
}

bool is_ordinary(const Survey& survey, const CribSheet::Line& line) {
  return std::ranges::all_of(line.situations, [&](const Situation* situation) {
    const SituationTally& tally = survey.at(*situation);
    return tally.times_taken[line.option] == tally.times_met;
  });
}

}  // namespace

CribSheet::CribSheet(const Survey& choosing, const Survey& measuring, double seats_watched,
                     const Play& play) {
  std::map<std::pair<std::string, std::vector<std::string>>, Situations> groups;
  for (const auto& [situation, tally] : choosing)
    groups[{situation.gist, situation.options}].push_back(&situation);
  for (const auto& [key, group] : groups) add_lines(all_, choosing, group);
  std::erase_if(all_, [&](const Line& line) { return is_ordinary(choosing, line); });

  // A line that gains nothing passes this test and the next, on fresh games, once in 1,600 times.
  for (Line& line : all_) {
    line.gain = gain_in(measuring, line.situations, line.option, seats_watched).estimate();
    line.is_clear = line.gain.low > 0;
  }
  std::erase_if(all_, [](const Line& line) { return std::isnan(line.gain.low); });
  const auto rank = [](const Line& line) { return std::pair(line.is_clear, line.gain.value); };
  std::ranges::stable_sort(all_, std::greater(), rank);

  // If none is clear, the best candidate is played all the same, since whole games may show more.
  const auto clear = static_cast<std::size_t>(std::ranges::count_if(all_, &Line::is_clear));
  all_.resize(std::min(all_.size(), std::clamp<std::size_t>(clear, 1, most_lines)));
  for (Line& line : all_) {
    line.gain = play(line).estimate();
    line.is_clear = line.gain.low > 0;
  }
  std::ranges::stable_sort(all_, std::greater(), rank);
  paying_ = std::ranges::count_if(all_, &Line::is_clear);
}

bool CribSheet::Line::covers(const Situation& situation) const {
  const Situation& first = *situations.front();
  return (when == situation.situation || when == situation.gist) && first.gist == situation.gist &&
         first.options == situation.options;
}

std::optional<std::size_t> CribSheet::line_for(const Situation& situation) const {
  for (std::size_t at = 0; at < paying_; ++at) {
    if (all_[at].covers(situation)) return at;
  }
  return std::nullopt;
}

}  // namespace popsim
