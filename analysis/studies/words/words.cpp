// What hands of Popcorn Poker are like on each of some WORDs of a film list. It knows that game only by the
// names of its settings and metrics.

#include "sim/base/words.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/words/request.h"
#include "sim/base/unicode.h"
#include "sim/films/setting.h"
#include "sim/films/vocabulary.h"

namespace popsim {
namespace {

constexpr std::size_t words_to_try = 150;
constexpr std::size_t suggestions_per_length = 8;
constexpr std::array<const char*, 3> hand_lengths = {"short", "middling", "long"};

/// What hands on one word are like.
struct WordFinding {
  std::string word;
  std::ptrdiff_t titles = 0;
  Estimate pot;
  double sudden_death_rate = 0;
  const char* length = nullptr;
};

Assignment change_for_words(Key key, const Value& value) {
  return {std::move(key), value.from(Origin::flag("words"))};
}

/// Poker on the list, with WORD cards only.
Experiment load_table(const Catalog& catalog, const WordsRequest& request) {
  ExperimentRequest wanted = request.experiment;
  wanted.sources = {"poker"};
  wanted.changes.insert(wanted.changes.end(), {change_for_words({"films"}, request.list_and_words.front()),
                                               change_for_words({"rules", "cards", "thing"}, 0),
                                               change_for_words({"rules", "categories"}, Value::List{}),
                                               change_for_words({"rules", "words"}, "the")});
  return Experiment::load(wanted, catalog);
}

WordFinding finding_of(const Trial& trial, const films::List& list, double max_pot, Answer& answer) {
  const std::string& word = trial.variant.name;
  if (is_stalled(trial.tally))
    answer.warnings.push_back(
        fmt::format("hands on {} often reach rules.max_answers, and those are not counted", word));
  const auto figure = [&](const char* metric) { return estimate(trial.tally, find_measure(trial, metric)); };
  const Estimate pot = figure("pot");
  const double thirds = std::isnan(pot.value) ? 2 : std::min(2.0, 3 * pot.value / max_pot);
  return {word, std::ssize(films::titles_containing(list, fold_case(trim(word)))), pot,
          figure("sudden_deaths").value / std::max(figure("hands").value, figure("sudden_deaths").value),
          hand_lengths.at(static_cast<std::size_t>(thirds))};
}

/// Keeps the commonest few words for each length of hand.
std::vector<WordFinding> suggest(const std::vector<WordFinding>& all, Answer& answer) {
  std::vector<WordFinding> kept;
  for (const char* length : hand_lengths) {
    std::vector<std::string> words;
    for (const WordFinding& finding : all) {
      if (finding.length != length || words.size() == suggestions_per_length) continue;
      words.push_back(finding.word);
      kept.push_back(finding);
    }
    answer.conclusions.push_back(words.empty()
                                     ? fmt::format("No common word of this list makes a {} hand.", length)
                                     : fmt::format("For a {} hand, name {}.", length, listed(words, "or")));
  }
  return kept;
}

void tabulate(const std::vector<WordFinding>& findings, Answer& answer) {
  Table table{"words", {"word", "titles", "pot", "pot_low", "pot_high", "sudden_death_rate", "hand"}};
  Table shown{"words", {"word", "titles", "pot", "sudden death", "hand"}};
  for (const auto& [word, titles, pot, sudden_death_rate, length] : findings) {
    table.rows.push_back({word, titles, pot.value, pot.low, pot.high, sudden_death_rate, length});
    shown.rows.push_back(
        {word, with_commas(titles), worded(pot, Measure{}), percent(sudden_death_rate), length});
  }
  answer.tables = {table};
  answer.overview = {shown};
  answer.notes = {
      "A word counts inside other words too. The pot is the mean of simulated hands, with a 95% interval for",
      "sampling error only. It rests on assumed teams: players.all.skill=1 tries better ones."};
  answer.hints = {change_a_setting};
}

Answer conclude_words(std::span<const Trial> trials, const films::List& list, double max_pot, bool suggests) {
  Answer answer;
  std::vector<WordFinding> findings;
  for (const Trial& trial : trials) findings.push_back(finding_of(trial, list, max_pot, answer));
  if (suggests) {
    findings = suggest(findings, answer);
  } else {
    const WordFinding& best =
        *std::ranges::max_element(findings, {}, [](const WordFinding& each) { return each.pot.value; });
    answer.conclusions = {fmt::format("{} is in {}, and a hand on it wins {:.1f} chips on average{}.",
                                      best.word, counted(best.titles, "title"), best.pot.value,
                                      findings.size() > 1 ? ", the most of these" : "")};
  }
  tabulate(findings, answer);
  return answer;
}

}  // namespace

std::unique_ptr<ConcludingStudy> words_study(const Catalog& catalog, const WordsRequest& request) {
  if (request.list_and_words.empty())
    throw InputError("words needs a list of films, as in popsim words films.csv THE MAN");
  const std::vector<std::string> given(request.list_and_words.begin() + 1, request.list_and_words.end());
  Experiment experiment = load_table(catalog, request);
  const Variant table = experiment.variants.front();
  Ledger ledger = table.ledger();
  const double max_pot = ledger.resolved().find("rules")->find("max_pot")->number();
  SettingsReader reader(table.draft.settings(), ledger);
  const std::shared_ptr<const films::List> list = films::read_list(reader);
  // The other notes and warnings are about the word that stands in for those to come.
  experiment.notes = {list->report};
  experiment.warnings = list->warnings;

  const bool suggests = given.empty();
  auto study = std::make_unique<ConcludingStudy>(
      std::move(experiment), [=](auto trials) { return conclude_words(trials, *list, max_pot, suggests); });
  for (const std::string& word : suggests ? films::commonest_words(*list, words_to_try) : given) {
    if (trim(word).empty()) throw InputError("a WORD can't be blank; leave it out");
    study->trials.emplace_back(table.with(word, {change_for_words({"rules", "words"}, Value::List{word})}));
  }
  return study;
}

}  // namespace popsim
