#include <cmath>

#include "analysis/studies/advise/decision_survey.h"

namespace popsim {
namespace {

using Situations = std::vector<const Situation*>;

/// What always taking an option in these situations gains over ordinary play.
Estimate gain_in(const Survey& survey, const Situations& situations, std::size_t option,
                 double seats_watched) {
  PairedGain sum;
  for (const Situation* situation : situations) {
    if (const auto found = survey.find(*situation); found != survey.end()) {
      const SituationTally& tally = found->second;
      sum.add(tally.gain(option, tally.usual(), static_cast<double>(tally.times_met) / seats_watched));
    }
  }
  return sum.estimate();
}

std::size_t best_option(const Survey& survey, const Situations& situations) {
  std::vector<double> gains(situations.front()->options.size());
  for (std::size_t option = 0; option < gains.size(); ++option)
    gains[option] = gain_in(survey, situations, option, 1).value;
  return std::ranges::max_element(gains) - gains.begin();
}

/// One line for a group of like situations, but for those in which another option is clearly better.
void add_lines(std::vector<Advice>& lines, const Surveys& surveys, const Situations& group) {
  const Survey& choosing = surveys.choosing;
  const auto add = [&](const Situations& situations, std::size_t option, const std::string& when) {
    const bool is_ordinary = std::ranges::all_of(situations, [&](const Situation* situation) {
      return choosing.at(*situation).times_taken[option] == choosing.at(*situation).times_met;
    });
    const Estimate gain = gain_in(surveys.measuring, situations, option, surveys.seats_watched);
    if (!is_ordinary && !std::isnan(gain.low))
      lines.push_back({{{when}, {group.front()->options[option]}, gain}, situations, option});
  };
  const std::size_t common = best_option(choosing, group);
  Situations alike;
  for (const Situation* situation : group) {
    const std::size_t own = best_option(choosing, {situation});
    if (own != common && choosing.at(*situation).gain(own, common).estimate().low > 0) {
      add({situation}, own, situation->situation);
    } else {
      alike.push_back(situation);
    }
  }
  if (alike.size() == group.size()) {
    add(group, common, group.front()->gist);
  } else {
    // The gist would also cover the exceptions, which may not earn a line of their own.
    for (const Situation* situation : alike) add({situation}, common, situation->situation);
  }
}

}  // namespace

std::vector<Advice> promising_lines(const Surveys& surveys) {
  std::map<std::pair<std::string, std::vector<std::string>>, Situations> groups;
  for (const auto& [situation, tally] : surveys.choosing)
    groups[{situation.gist, situation.options}].push_back(&situation);
  std::vector<Advice> lines;
  for (const auto& [key, group] : groups) add_lines(lines, surveys, group);
  keep_best(lines);
  while (lines.size() > 1 && !lines.back().pays()) lines.pop_back();
  return lines;
}

}  // namespace popsim
