#include "sim/chance/reaction.h"

#include "sim/base/settings/reader.h"

namespace popsim {
namespace {

constexpr Limits up_to_a_minute{0, 60'000};

}  // namespace

Reaction Reaction::read(SettingsReader& player) {
  const Reaction adult;
  return {
      player.number("reaction_ms", adult.mean_ms, up_to_a_minute,
                    {Source::assumed,
                     "mean of the normal part of a reaction time",
                     {400, 700},
                     {"reaction time", {"a reaction time of {} ms"}}}),
      player.number("reaction_sd_ms", adult.sd_ms, up_to_a_minute,
                    {Source::assumed,
                     "standard deviation of the normal part",
                     {30, 120},
                     {"spread of reaction times"}}),
      player.number(
          "reaction_tail_ms", adult.tail_ms, up_to_a_minute,
          {Source::assumed, "mean of the exponential part: the lapses", {60, 250}, {"length of lapses"}}),
      player.number(
          "delay_ms", 0, up_to_a_minute,
          {Source::house_rule,
           "how long the player must wait before any shout",
           {},
           {"wait before shouting", {"a wait of {time} before shouting", {{"0", "no wait before shouting"}}}},
           {.handicap =
                HandicapRange{.hardest = 5000,
                              .step = 500,
                              .deed = {"wait[s] {time} before shouting", {{"0", "shout[s] with no wait"}}},
                              .is_on_request = true}}}),
  };
}

Value Reaction::traits_at_age(int age) {
  // Reaction time falls about as age^-0.8, and reaches an adult's at 15. We assume that it rises again
  // from 50, by 1.2% a year.
  const double slower = age < 15 ? std::pow(age / 15.0, -0.8) : 1 + 0.012 * std::max(0, age - 50);
  const auto scaled = [&](double ms) { return 5 * std::round(ms * slower / 5); };
  const Reaction adult;
  return Value::Map{{"reaction_ms", scaled(adult.mean_ms)},
                    {"reaction_sd_ms", scaled(adult.sd_ms)},
                    {"reaction_tail_ms", scaled(adult.tail_ms)}};
}

double read_tie_window(SettingsReader& experiment) {
  return experiment.number("rules.tie_window_ms", 40, up_to_a_minute,
                           {Source::assumed,
                            "shouts no further apart than this sound simultaneous",
                            {10, 100},
                            {"window for tied shouts"}});
}

}  // namespace popsim
