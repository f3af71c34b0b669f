#include "analysis/studies/words/study.h"

#include "analysis/statistics/estimate.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/films/list.h"

namespace popsim {
namespace {

constexpr std::size_t words_to_try = 150;
constexpr std::ptrdiff_t suggestions_per_length = 8;

Assignment change_for_words(Key key, const Value& value) {
  return {std::move(key), value.from(Origin::flag("words"))};
}

/// Poker on the list, with WORD cards only.
Experiment load_table(const Catalog& catalog, const WordsRequest& request) {
  if (request.list_and_words.empty())
    throw InputError("words needs a list of films, as in popsim words films.csv THE MAN");
  ExperimentRequest wanted = request.experiment;
  wanted.sources = {"poker"};
  wanted.changes.insert(wanted.changes.end(), {change_for_words({"films"}, request.list_and_words.front()),
                                               change_for_words(keys::of_rule({"cards", "thing"}), 0),
                                               change_for_words(keys::of_rule({"categories"}), Value::List{}),
                                               change_for_words(keys::of_rule({"words"}), "the")});
  return Experiment::load(wanted, catalog);
}

}  // namespace

WordsStudy::WordsStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, load_table(catalog, asked)), suggests_(asked.list_and_words.size() == 1) {
  const Variant& table = experiment.variants.front();
  ResolvedSettings resolved = table.resolved_settings();
  max_pot_ = resolved.find(keys::of_rule({"max_pot"}))->value.number();
  SettingsReader reader(table.draft.settings(), resolved);
  list_ = films::read_list(reader);
  // The other notes and warnings are about the word that stands in for those to come.
  experiment.notes = {list_->report};
  experiment.warnings = list_->warnings;

  const std::vector<std::string> given(asked.list_and_words.begin() + 1, asked.list_and_words.end());
  for (const std::string& word : suggests_ ? films::commonest_words(*list_, words_to_try) : given) {
    if (trim(word).empty()) throw InputError("a WORD can't be blank; leave it out");
    trials.emplace_back(table.with(word, {change_for_words(keys::of_rule({"words"}), Value::List{word})}));
  }
}

WordsResult WordsStudy::run(Runner& runner) {
  play_planned(runner);
  WordsResult result{suggests_};
  for (const Trial& trial : trials) {
    const std::string& word = trial.variant.name;
    if (is_stalled(trial.tally)) result.stalling.push_back(word);
    const auto figure = [&](const char* name) { return estimate(trial.tally, find_measure(trial, name)); };
    const Estimate pot = figure("pot");
    const double sudden_deaths = figure("sudden_deaths").value;
    const auto length = static_cast<WordHands::Length>(
        std::isnan(pot.value) ? 2 : std::min(2, static_cast<int>(3 * pot.value / max_pot_)));
    if (suggests_ && std::ranges::count(result.words, length, &WordHands::length) == suggestions_per_length)
      continue;
    result.words.push_back({word, std::ssize(films::titles_containing(*list_, fold_case(trim(word)))), pot,
                            sudden_deaths / std::max(figure("hands").value, sudden_deaths), length});
  }
  if (suggests_) std::ranges::stable_sort(result.words, {}, &WordHands::length);
  return result;
}

}  // namespace popsim
