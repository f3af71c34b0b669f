#include <fmt/core.h>

#include "analysis/answer/answer.h"
#include "analysis/answer/quantity.h"
#include "analysis/studies/compare/study.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// `the choices of the "auction" rule`, and the variant if several have choices.
std::string choices_in(const ChoiceGain& found, const CompareResult& result) {
  std::vector<std::string> names;
  for (const RuleInForce& rule : found.trial->run_settings().house_rules) {
    if (rule.has_choices) names.push_back('"' + as_words(rule.name) + '"');
  }
  return fmt::format("the choices of the {} rule{}{}", listed(names, "and"), names.size() > 1 ? "s" : "",
                     result.variants_with_choices > 1 ? ", with " + found.trial->variant.label() + "," : "");
}

void open_with_gain(Answer& answer, const ChoiceGain& found, const CompareResult& result) {
  const auto& [with, without, gain] = found.tryout;
  std::optional<FollowUp> remedy;
  // Learning takes a number of games of its own.
  if (result.comparison->baselines.size() <= most_adapted_variants)
    remedy = {"To compare among players who have adapted",
              {.options = {{"adapt", {""}}, {"games", {}}, {"precision", {}}, {"until-decided", {}}}}};
  const bool is_cooperative = found.trial->run_settings().is_cooperative;
  answer.say(
      Role::caution,
      fmt::format("{} who learns {} wins {} of games, against {} by the script's habit ({}). So the figures "
                  "below rest on a habit that players may well drop.",
                  is_cooperative ? "A table with one player" : "One player", choices_in(found, result),
                  share(with).rough(without), share(without).rough(with.value), share_change(gain).precise()),
      remedy);
}

std::string describe_attempt(const ChoiceGain& found, const CompareResult& result) {
  const Estimate& gain = found.tryout.gain;
  std::string outcome = "was not shown to beat the script's habit. A better answer may exist";
  if (found.is_shown())
    outcome = fmt::format("gained only {} over the script's habit. More may be possible",
                          share_gap(gain).precise());
  return fmt::format("A player who practiced {} for {} {}.", choices_in(found, result),
                     counted(found.games, "game"), outcome);
}

}  // namespace

void add_choice_gains(Answer& answer, const CompareResult& result) {
  if (!result.contrasts.choice_gains.empty())
    answer.say(Role::note, "For the edge of skill, the strongest strategy first learned the rules' choices.");
  if (result.choice_gains.empty()) return;
  const ChoiceGain found = std::ranges::max(result.choice_gains, {}, [](const ChoiceGain& each) {
    return std::tuple(each.is_large(), !each.obstacle.empty(), each.is_shown() ? each.tryout.gain.value : 0);
  });
  if (found.is_large()) return open_with_gain(answer, found, result);
  if (!found.obstacle.empty()) {
    return answer.say(Role::detail,
                      fmt::format("Other answers to {} than the script's habit could not be tried: {}.",
                                  choices_in(found, result), found.obstacle));
  }
  std::string note = describe_attempt(found, result);
  if (const std::size_t tried = result.choice_gains.size(); tried < result.variants_with_choices)
    note += fmt::format(" This was tried in only {} of the {} variants with choices.", tried,
                        with_commas(result.variants_with_choices));
  answer.say(Role::note, note);
}

}  // namespace popsim
