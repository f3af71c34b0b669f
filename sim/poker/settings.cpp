#include "sim/poker/settings.h"

#include <fmt/core.h>

namespace popsim::poker {
namespace {

using enum Source;

constexpr Limits chance{0, 1};
constexpr Limits up_to_ten_minutes{0, max_answer_seconds};

void read_rules(Settings& settings, SettingsReader& experiment) {
  settings.hands = experiment.integer("rules.hands", 6, {1, 100},
                                      {rulebook,
                                       "hands in a match; the higher score then wins",
                                       {},
                                       {"number of hands", {"{} hand{s} in a match"}},
                                       {.shorter_games = {4, 2, 1}, .alternatives = {1, 2, 3, 4, 5, 6, 8}}});
  for (const Card card : both_cards) {
    const std::string name = card_names[card];
    settings.cards[card] =
        experiment.integer("rules.cards." + name, 4, {0, 100},
                           {assumed,
                            name + " cards; there are 8 in all",
                            {3, 5},
                            {"number of " + name + " cards", {"{} " + name + " card{s}"}}});
  }
  settings.burns_to_lose =
      experiment.integer("rules.burns_to_lose", 2, {1, max_burns},
                         {rulebook,
                          "CORN BURNS that lose a hand",
                          {},
                          {"number of burns that lose a hand", {"{} burn{s} to lose a hand"}},
                          {.alternatives = {1, 2, 3}}});
  settings.max_pot = experiment.integer("rules.max_pot", 30, {1, largest_max_pot},
                                        {rulebook,
                                         "the most chips in a pot; a full one brings sudden death",
                                         {},
                                         {"limit on the pot", {"a pot of up to {} chip{s}"}},
                                         {.alternatives = {10, 15, 20, 30}}});
  settings.answer_seconds = experiment.number("rules.answer_seconds", 30, up_to_ten_minutes,
                                              {assumed,
                                               "the time for an answer",
                                               {20, 60},
                                               {"time for an answer", {"{} second{s} for an answer"}},
                                               {.alternatives = {15, 20, 30, 45, 60}}});
  settings.sudden_death_seconds = experiment.number(
      "rules.sudden_death_seconds", 10, up_to_ten_minutes,
      {rulebook,
       "the time for an answer once the pot is full",
       {},
       {"time for an answer in sudden death", {"{} second{s} for an answer in sudden death"}},
       {.alternatives = {5, 10, 20}}});
  settings.free_refills = experiment.integer(
      "rules.free_refills", 3, {0, max_refills},
      {rulebook,
       "FREE REFILLS in each hand",
       {},
       {"number of free refills", {"{} free refill{s} a hand", {{"0", "no free refills"}}}},
       {.needs = "refills", .alternatives = {0, 1, 3, 6}}});
  settings.refills_shared = experiment.boolean(
      "rules.refills_shared", true,
      {assumed,
       "both teams draw on the same refills; false: each has its own",
       {true, false},
       {"sharing of refills", {"shared refills", {{"false", "separate refills for each team"}}}},
       {.needs = "refills", .alternatives = {true, false}}});
  settings.add_on = experiment.boolean("rules.add_on", true,
                                       {rulebook,
                                        "a winner with no CORN BURN answers on alone, for more chips",
                                        {},
                                        {"add-on rule", {"the add-on", {{"false", "no add-on"}}}},
                                        {.alternatives = {true, false}}});
  settings.chip_on_failed_call = experiment.boolean(
      "rules.chip_on_failed_call", false,
      {assumed,
       "a title that survives a call adds a chip",
       {true, false},
       {"chip for a failed call", {"a chip for a failed call", {{"false", "no chip for a failed call"}}}},
       {.needs = "calls", .alternatives = {false, true}}});
  settings.time_limit = TimeLimit::read(experiment, "hand");
  settings.max_answers =
      experiment.integer("rules.max_answers", 1000, {1, 100'000},
                         {safety_limit, "a hand that needs more answers leaves the match unfinished"});
}

void read_model(Settings& settings, SettingsReader& experiment) {
  settings.half_known_rank = experiment.number("model.half_known_rank", 400, {1, 1e6},
                                               {assumed,
                                                "the rank in fame of a title that half of all people know",
                                                {200, 800},
                                                {"number of well-known titles"}});
  settings.fame_slope = experiment.number("model.fame_slope", 1.5, {0, 10},
                                          {assumed,
                                           "log-odds of knowing a title that are lost per unit of ln(rank)",
                                           {1.2, 2},
                                           {"fall of knowledge with fame"}});
  settings.overload =
      experiment.number("model.overload", 0.005, {0, 1},
                        {assumed,
                         "a cue with N titles brings back 1/√(1 + overload × N) of the known ones",
                         {0.002, 0.01},
                         {"overload of a wide topic"}});
  settings.recall_seconds = experiment.number("model.recall_seconds", 120, {10, 3600},
                                              {assumed,
                                               "mean time for any one known title to come to mind",
                                               {60, 240},
                                               {"time to recall a title", {"{} seconds to recall a title"}}});
  settings.recognition_bonus = experiment.number(
      "model.recognition_bonus", 2, {0, 100},
      {assumed, "added to skill for recognizing a title", {1, 3}, {"ease of recognizing a title"}});
  settings.hazy_rate = experiment.number("model.hazy_rate", 0.15, chance,
                                         {assumed,
                                          "chance that a title is only half remembered",
                                          {0.05, 0.3},
                                          {"share of half-remembered titles"}});
  settings.hazy_accuracy = experiment.number("model.hazy_accuracy", 0.5, chance,
                                             {assumed,
                                              "chance that a guess at a half-remembered title is exact",
                                              {0.3, 0.7},
                                              {"accuracy of half-remembered titles"}});
  settings.repeat_rate = experiment.number("model.repeat_rate", 0.01, chance,
                                           {assumed,
                                            "chance that a team sure of its title gives one already used",
                                            {0, 0.03},
                                            {"chance of a repeat"}});
  settings.notice_rate =
      experiment.number("model.notice_rate", 0.7, chance,
                        {assumed,
                         "chance of noticing a repeat, or a slip in a title that one recognizes",
                         {0.5, 0.9},
                         {"chance of noticing a slip"}});
  settings.invent_seconds = experiment.number("model.invent_seconds", 5, up_to_ten_minutes,
                                              {assumed,
                                               "how long before the time is up a team must choose to bluff",
                                               {2, 8},
                                               {"time to make up a title"}});
  settings.lucky_bluff = experiment.number("model.lucky_bluff", 0.05, chance,
                                           {assumed,
                                            "chance that a made-up title is real",
                                            {0.01, 0.15},
                                            {"chance of a lucky bluff"},
                                            {.needs = "bluffs"}});

  settings.hand_ms =
      read_event_ms(experiment, "hand", 40, "to draw a card, name its topic and count the pot");
  settings.answer_ms = read_event_ms(experiment, "answer", 10, "to think of an answer, give it and weigh it");
  settings.call_ms = read_event_ms(experiment, "call", 40, "for a fact check");
  settings.ruling_ms = read_event_ms(experiment, "ruling", 20, "to argue over a borderline answer");
}

/// The default of the first two is no amount, or run.toml would pin it and the rule would then do nothing.
void read_handicaps_of_play(Traits& traits, const Settings& settings, SettingsReader& player) {
  const double seconds = player.number(
      "answer_seconds", 0, up_to_ten_minutes,
      {house_rule,
       "this team's own time for an answer, outside sudden death. 0: rules.answer_seconds",
       {},
       {"time for an answer", {"{} second{s} for an answer", {{"0", "the usual time for an answer"}}}},
       {.handicap = HandicapRange{.hardest = 10,
                                  .easiest = 120,
                                  .level = static_cast<int>(std::lround(settings.answer_seconds)),
                                  .deed = {"get[s] {} second{s} to answer"},
                                  .round_values = {10, 15, 20, 30, 45, 60, 90, 120}}}});
  traits.answer_seconds = seconds > 0 ? seconds : settings.answer_seconds;
  const int burns = player.integer(
      "burns_to_lose", 0, {0, max_burns},
      {house_rule,
       "the CORN BURNS with which this team loses a hand. 0: rules.burns_to_lose",
       {},
       {"number of burns that lose a hand", {"{} burn{s} to lose a hand", {{"0", "the usual burns"}}}},
       {.handicap = HandicapRange{
            .hardest = 1,
            .easiest = 6,
            .level = settings.burns_to_lose,
            .deed = {"lose[s] a hand at {} CORN BURNS", {{"1", "lose[s] a hand at 1 CORN BURN"}}}}}});
  traits.burns_to_lose = burns > 0 ? burns : settings.burns_to_lose;
  traits.extra_refills = player.integer(
      "extra_refills", 0, {0, 20},
      {house_rule,
       "FREE REFILLS in each hand that only this team may use, once the usual ones are gone",
       {},
       {"number of extra refills", {"{} extra refill{s}", {{"0", "no extra refills"}}}},
       {.handicap = HandicapRange{
            .easiest = 3,
            .deed = {"get[s] {} extra FREE REFILLS a hand",
                     {{"0", "get[s] no extra FREE REFILL"}, {"1", "get[s] 1 extra FREE REFILL a hand"}}},
            .is_on_request = true}}});
  traits.names_topics =
      player.boolean("names_topics", false,
                     {house_rule,
                      "this team deals every hand, and so names its topic. If both do, they take turns",
                      {},
                      {"naming of the topics", {"every deal", {{"false", "every other deal"}}}},
                      {.handicap = HandicapRange{
                           .easiest = 1,
                           .deed = {"deal[s] every hand and name[s] its topic (take turns if both teams do)",
                                    {{"false", "get[s] no extra deal"}}},
                           .is_on_request = true}}});
}

Traits read_traits(const Settings& settings, SettingsReader& player) {
  Traits traits = {
      .skill =
          player.number("skill", 0, {-100, 100},
                        {assumed, "knowledge of movies, in log-odds", {-0.5, 0.5}, {"knowledge of movies"}}),
      .team_size = player.integer("team_size", 3, {1, 20},
                                  {assumed, "people in the team", {2, 4}, {"team size", {"a team of {}"}}}),
      .leniency =
          player.number("leniency", 0.3, chance,
                        {assumed, "chance that any one member allows a borderline answer", {0.1, 0.6}}),
      .handicap = player.integer(
          "handicap", 0, {-10'000, 10'000},
          {house_rule,
           "chips added to the score",
           {},
           {"head start",
            {"a head start of {} chip{s}", {{"0", "no head start"}, {"-", "a start {} chip{s} behind"}}}},
           {.handicap =
                HandicapRange{.easiest = 2000,
                              .deed = {"start[s] with {} chip{s}", {{"-", "start[s] {} chip{s} below zero"}}},
                              .is_on_request = true}}}),
  };
  read_handicaps_of_play(traits, settings, player);
  return traits;
}

}  // namespace

Settings Settings::read(SettingsReader& experiment, std::span<SettingsReader> players) {
  Settings settings;
  read_rules(settings, experiment);
  settings.repertoire = Repertoire::read(experiment);
  read_model(settings, experiment);
  for (const Player player : First<Player>(2))
    settings.teams[player] = read_traits(settings, players[index(player)]);
  return settings;
}

void Settings::check(const SettingsReader& experiment) const {
  if (cards[Card::word] + cards[Card::thing] == 0) {
    experiment.refuse({"rules.cards.word", "rules.cards.thing"},
                      "there are no Head-to-Head cards; raise rules.cards.word or rules.cards.thing");
  }
  for (const Card card : both_cards) {
    if (cards[card] == 0 || repertoire.size(card) > 0) continue;
    const char* key = card == Card::word ? "rules.words" : "rules.categories";
    experiment.refuse({key},
                      fmt::format("{0} is empty, so the dealer of a {1} card has nothing to name; add to "
                                  "it, or set rules.cards.{1} to 0",
                                  key, card_names[card]));
  }
}

}  // namespace popsim::poker
