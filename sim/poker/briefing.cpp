// Poker's decisions and changed rules, as they are told at the table.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/poker/game.h"

namespace popsim {
namespace poker {
namespace {

Briefing<Move> brief_topic(const View& view) {
  Topic broadest = view.open_topics()[0];
  Topic narrowest = broadest;
  const auto titles = [&](Topic topic) { return view.titles_for(topic, view.seat()); };
  for (const Topic topic : view.open_topics()) {
    if (titles(topic) > titles(broadest)) broadest = topic;
    if (titles(topic) < titles(narrowest)) narrowest = topic;
  }
  if (broadest == narrowest) return {};
  const int lead = view.chips(view.seat()) - view.chips(view.rival());
  const char* standing = lead > 0 ? "ahead" : "behind";
  return {"topic",
          fmt::format("You deal, and you are {}", lead == 0 ? "level" : standing),
          {{"name a broad topic", NameTopic{broadest}}, {"name a narrow topic", NameTopic{narrowest}}},
          "You deal",
          [&view, middle = std::sqrt(titles(broadest) * titles(narrowest))](const Move& move) {
            const bool is_broad = view.titles_for(std::get<NameTopic>(move).topic, view.seat()) > middle;
            return is_broad ? "name a broad topic" : "name a narrow topic";
          }};
}

const char* rivals_record(const View& view) {
  const Habits& own = view.habits(view.seat());
  if (own.bluffs == 0) return "you have not bluffed yet";
  return 2 * own.bluffs_called > own.bluffs ? "they have called most of your bluffs"
                                            : "they have let half or more of your bluffs pass";
}

Briefing<Move> brief_bluff(const View& view) {
  const char* pool = view.titles_left(view.seat()) >= 8 ? "many titles are left" : "few titles are left";
  return {"bluff",
          view.is_adding_on() ? fmt::format("You are stuck while adding on, and {}", pool)
                              : fmt::format("You are stuck, {}, and {}", pool, rivals_record(view)),
          {{"think on", Bluff{false}}, {"bluff", Bluff{true}}},
          view.is_adding_on() ? "You are stuck while adding on" : "You are stuck"};
}

Briefing<Move> brief_refill(const View& view) {
  const double chance = view.chance_of_a_title_in_time();
  const char* doubtful = chance >= 0.5 ? "may well" : "probably won't";
  const bool has_refill = view.refills(view.seat()) > 0;
  Briefing<Move> briefing = {
      "refill",
      fmt::format("You half remember a title{}, another {} come in time, and {} is left",
                  view.is_adding_on() ? " while adding on" : "",
                  chance >= 0.9 ? "will almost surely" : doubtful, has_refill ? "a refill" : "no refill"),
      {{"think on", UseHazyTitle{Use::think_on}}, {"guess the title", UseHazyTitle{Use::guess}}},
      has_refill ? "You half remember a title, with a refill left"
                 : "You half remember a title, with no refill left"};
  if (has_refill) briefing.options.push_back({"play a FREE REFILL", UseHazyTitle{Use::refill}});
  return briefing;
}

std::string situation_of_call(const View& view) {
  if (view.impression() == Impression::familiar) return "You know their title";
  if (view.impression() == Impression::wrong) return "Their title sounds wrong or already used";
  const double chance = view.chance_of_a_title(view.rival());
  const char* drying = chance >= 0.5 ? "are slowing down" : "have run dry";
  const Habits& theirs = view.habits(view.rival());
  const char* unproven =
      theirs.time_outs > 0 ? "would rather time out than bluff" : "have not been stuck yet";
  return fmt::format("You don't know their title, they {}, and they {}",
                     chance >= 0.9 ? "have plenty left" : drying,
                     theirs.bluffs > 0 ? "have bluffed before" : unproven);
}

}  // namespace
}  // namespace poker

Briefing<Poker::Move> Poker::brief(const View& view) {
  using namespace poker;
  if (view.decision() == Decision::topic) return brief_topic(view);
  if (view.decision() == Decision::bluff) return brief_bluff(view);
  if (view.decision() == Decision::refill) return brief_refill(view);
  const bool has_impression =
      view.impression() == Impression::familiar || view.impression() == Impression::wrong;
  return {"call",
          situation_of_call(view),
          {{"accept", Call{false}}, {"call", Call{true}}},
          has_impression ? "" : "You don't know their title"};
}

std::vector<TableRule> Poker::table_rules(const Settings& settings, const RunSettings&) {
  // The Head-to-Head rules don't say how a match is won, so this is told even if nothing has changed.
  std::vector<TableRule> rules = {
      {fmt::format("The team with more chips after {} wins.", counted(settings.hands, "Head-to-Head hand")),
       "rules.hands"}};
  const auto has_own_time = [&](const poker::Traits& team) {
    return team.answer_seconds != settings.answer_seconds;
  };
  if (std::ranges::any_of(settings.teams.items, has_own_time)) {
    rules.push_back(
        {Phrase{"In sudden death, both teams get {} second{s} to answer."}.of(settings.sudden_death_seconds),
         "rules.sudden_death_seconds"});
  }
  if (settings.time_limit.is_set())
    rules.push_back({settings.time_limit.in_words("hand"), "rules.time_limit"});
  return rules;
}

}  // namespace popsim
