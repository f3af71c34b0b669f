#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/answer/answer.h"
#include "analysis/answer/quantity.h"
#include "analysis/studies/words/study.h"

namespace popsim {
namespace {

constexpr ArrayBy<WordHands::Length, const char*, 3> hand_names = {{"short", "middling", "long"}};

const Schema words_schema = {
    "words",
    "A row for each WORD.",
    {CsvColumn::text("word", "the WORD"), CsvColumn::whole("titles", "the titles that contain it"),
     CsvColumn::number("pot", "the mean of the chips won in a hand"), CsvColumn::low("pot_low"),
     CsvColumn::high("pot_high"),
     CsvColumn::number("sudden_death_rate", "the share of hands in which both teams fill the pot"),
     CsvColumn::text("hand", "short, middling or long, by thirds of rules.max_pot")}};

std::string suggest_words(const WordsResult& result, WordHands::Length length) {
  std::vector<std::string> words;
  for (const WordHands& each : result.words) {
    if (each.length == length) words.push_back(each.word);
  }
  return words.empty() ? fmt::format("No common word of this list makes a {} hand.", hand_names[length])
                       : fmt::format("For a {} hand, name {}.", hand_names[length], listed(words, "or"));
}

}  // namespace

Schemas words_schemas() { return {&words_schema}; }

Answer describe(const WordsResult& result) {
  Answer answer;
  if (result.suggests) {
    using enum WordHands::Length;
    for (const auto length : {brief, middling, lengthy})
      answer.say(Role::verdict, suggest_words(result, length));
  } else {
    for (const WordHands& each :
         std::span(result.words).first(std::min<std::size_t>(result.words.size(), 3))) {
      answer.say(Role::verdict, fmt::format("{} is in {}, and makes a {} hand, of {} chips on average.",
                                            each.word, counted(each.titles, "title"), hand_names[each.length],
                                            Quantity(each.pot.value).rough()));
    }
  }
  Table& table = answer.tables.emplace_back(Table::of(words_schema));
  Table& shown =
      answer.overview.emplace_back(Table{"words", {"word", "titles", "pot", "sudden death", "hand"}});
  for (const auto& [word, titles, pot, sudden_death_rate, length] : result.words) {
    table.add(word, titles, pot, sudden_death_rate, hand_names[length]);
    shown.rows.push_back({word, with_commas(titles), Quantity(pot, Quantity::Unit::number).precise(),
                          share(sudden_death_rate).precise(), hand_names[length]});
  }
  for (const std::string& word : result.stalling)
    answer.warnings.push_back(
        fmt::format("hands on {} often reach rules.max_answers, and those are not counted", word));
  answer.say(Role::note,
             "A word counts inside other words too. Intervals are 95%, and cover sampling error only.");
  answer.hints = {{"The pots rest on assumed teams. To try better ones, add `set` players.all.skill=1."}};
  return answer;
}

}  // namespace popsim
