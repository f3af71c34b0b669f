// What can be worked out exactly: how a hand on each topic begins.

#include <fmt/core.h>

#include <set>

#include "sim/base/words.h"
#include "sim/poker/game.h"

namespace popsim {
namespace poker {
namespace {

/// Player 1 is in the first seat, so a seat's number is its player's.
void add_topic(Odds& odds, const Rules& rules, const OddsQuestion& question, Card card, Topic topic) {
  const Pool& pool = rules.repertoire.pool(card, topic);
  const Recall& recall = rules.opening(card, topic).recall[Player{0}];
  const std::string subject = fmt::format("{} {}", card_names[card], pool.name);
  odds.facts.push_back({"titles", subject, "all", static_cast<double>(pool.size()), false});
  odds.facts.push_back(
      {"titles", subject, "borderline", static_cast<double>(pool.size() - pool.by_kind[Kind::plain]), false});
  for (const Seat team : both_teams) {
    const std::string& name = question.names[index(team)];
    odds.facts.push_back({"titles_within_recall", subject, name, recall.titles_left(team), false});
    odds.facts.push_back(
        {"first_title_in_time", subject, name,
         recall.chance_before(team, rules.usual_clock[static_cast<Player>(team)].at_the_end)});
    odds.facts.push_back({"first_title_recognized", subject, name, recall.chance_recognized(team)});
  }
}

/// Tells of a card's broadest and narrowest topics, and shows them with a middling one.
void sum_up(Odds& odds, const Rules& rules, const OddsQuestion& question, Card card) {
  const auto recall = [&](Topic topic) { return rules.opening(card, topic).recall[Player{0}]; };
  const auto titles = [&](Topic topic) { return recall(topic).titles_left(Seat{0}); };
  const auto name = [&](Topic topic) { return excerpt(rules.repertoire.pool(card, topic).name); };
  std::vector<Topic> topics;
  for (const Topic topic : First<Topic>(rules.repertoire.size(card))) topics.push_back(topic);
  std::ranges::stable_sort(topics, std::greater(), titles);

  const std::string kind = card == Card::word ? "WORD" : "THING";
  odds.conclusions.push_back(
      fmt::format("{} can think of about {} for the {} \"{}\"{}.", question.names.front(),
                  counted(std::llround(titles(topics.front())), "title"), kind, name(topics.front()),
                  topics.size() == 1
                      ? ""
                      : fmt::format(", and {:.0f} for \"{}\"", titles(topics.back()), name(topics.back()))));
  for (const std::size_t rank : std::set<std::size_t>{0, topics.size() / 2, topics.size() - 1}) {
    const Recall start = recall(topics[rank]);
    const std::string subject = kind + " " + name(topics[rank]);
    for (const Seat team : both_teams) {
      const std::string& who = question.names[index(team)];
      odds.summary.push_back({"topic", subject, who + " recalls", start.titles_left(team), false});
      odds.summary.push_back(
          {"topic", subject, who + " has one in time",
           start.chance_before(team, rules.usual_clock[static_cast<Player>(team)].at_the_end)});
    }
  }
}

}  // namespace
}  // namespace poker

Odds Poker::odds(const Rules& rules, const OddsQuestion& question) {
  using namespace poker;
  if (!question.rows.empty())
    question.rows.front().origin().refuse(
        "poker has no rows of cards; ask without one, and set rules.words for a WORD's odds");

  Odds odds;
  for (const Card card : both_cards) {
    if (rules.cards[card] == 0) continue;
    sum_up(odds, rules, question, card);
    for (const Topic topic : First<Topic>(rules.repertoire.size(card)))
      add_topic(odds, rules, question, card, topic);
  }
  for (const Player judge : First<Player>(2))
    odds.facts.push_back(
        {"borderline_answer", question.names[index(judge)], "allows", rules.chance_of_allowing(judge)});
  return odds;
}

}  // namespace popsim
