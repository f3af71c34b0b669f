#include "analysis/studies/review/study.h"

#include "analysis/studies/common/cost.h"

namespace popsim {
namespace {

/// The findings are played once, and so can afford dearer games than each candidate can.
constexpr double usual_seconds_of_findings = 4 * FixFinder::usual_seconds;

Experiment table_to_review(const Catalog& catalog, const ReviewRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  check_one_variant(experiment, "review");
  return experiment;
}

std::vector<Flaw> flaws_among(std::vector<CheckResult> findings) {
  std::erase_if(findings, std::not_fn(&CheckResult::is_flaw));
  // A fault at the table as given is told first, unless it is measurably worse among keen players.
  std::ranges::stable_sort(findings, std::greater(), [](const CheckResult& each) {
    return each.check->is_as_given() ? std::min(each.severity.high, 2 * each.severity.value)
                                     : each.severity.value;
  });
  std::vector<Flaw> flaws;
  for (const CheckResult& finding : findings) {
    auto flaw = std::ranges::find(flaws, finding.check->subject(),
                                  [](const Flaw& each) { return each.worst().check->subject(); });
    if (flaw == flaws.end()) flaw = flaws.emplace(flaw);
    flaw->findings.push_back(finding);
  }
  return flaws;
}

/// Each flaw's best comes before any flaw's second. A change that mends two flaws is offered once. Of
/// those that are equally simple, one that brings a new flaw is told last, and else the one that leaves
/// the least wrong first.
std::vector<const Fix*> fixes_to_offer(std::span<const FixSearch> searches) {
  std::vector<const Fix*> offers;
  for (std::size_t rank = 0; rank < ReviewStudy::most_told; ++rank) {
    for (const FixSearch& search : searches) {
      if (rank >= search.fixes.size() || offers.size() == ReviewStudy::most_told) continue;
      const Fix& fix = search.fixes[rank];
      if (std::ranges::none_of(offers,
                               [&](const Fix* each) { return each->variant.name == fix.variant.name; }))
        offers.push_back(&fix);
    }
  }
  std::ranges::stable_sort(offers, {}, [](const Fix* fix) {
    return std::tuple(fix->parts, fix->judgment == Judgment::failed, fix->brings_a_flaw, fix->severity_left);
  });
  return offers;
}

}  // namespace

ReviewRequest ReviewRequest::read(OptionReader& options) {
  return {StudyRequest::read(
              options, {.games = "games for a table (default 100k); one whose games are slow plays fewer",
                        .usual_games = 100'000,
                        .has_precision = false,
                        .has_axes = false}),
          options.parsed("goal", "GOAL",
                         "replace a limit or add one: 'tie_rate<=0.06', minutes=10..20, 'drag<=2'",
                         Goal::parse_requirement, Recorded::yes),
          read_tried_rules(options)};
}

ReviewStudy::ReviewStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, table_to_review(catalog, asked)),
      asked_(asked),
      checks_(checks_for(experiment.variants.front(), asked.goals)) {
  const Variant& given = experiment.variants.front();
  trials = {Trial(given), Trial(keen_table(given).under(given))};
  added_variants_ = 1;
  seats_its_own_players_ = true;
  own_files = {"best.toml"};
  // With three flaws to mend, the search plays about this many tables like each of those two.
  constexpr double tables = 40;
  for (const Trial& trial : trials) {
    const double share =
        FixFinder::usual_seconds / std::max(FixFinder::usual_seconds, TableCost::of(trial.variant).seconds);
    games_left_ += tables * share * static_cast<double>(given.run_settings().games);
  }
  keep_tried_rules(*this, asked.tried);
}

double ReviewStudy::games_left() const { return games_left_; }

std::span<const CheckResult> ReviewStudy::examine(Runner& runner) {
  const Variant& given = experiment.variants.front();
  Playtest playtest(given, usual_seconds_of_findings);
  findings_.clear();
  for (const Check& check : checks_) playtest.plan(check, given.run_settings().games);
  playtest.play(runner);
  // So that a sound game is given any flaw in at most 5% of reviews.
  for (const Check& check : checks_)
    findings_.push_back(playtest.finding(check, bonferroni(static_cast<double>(checks_.size()))));
  trials[0] = *playtest.trial_at({});
  trials[1] = *playtest.trial_at(keen_table(given));
  return findings_;
}

ReviewResult ReviewStudy::run(Runner& runner) {
  const std::span<const CheckResult> findings = examine(runner);
  flaws_ = flaws_among(findings_);
  if (const std::size_t told = std::min(flaws_.size(), most_told); told > 0) {
    FixFinder finder(experiment.variants.front(), findings, asked_.tried, runner);
    // A second fix is looked for only while there may be room to offer it.
    std::size_t room = most_told;
    for (const Flaw& flaw : std::span(flaws_).first(told)) {
      const std::size_t flaws_left = told - searches_.size() - 1;
      searches_.push_back(finder.search(flaw, room - flaws_left));
      room -= searches_.back().fixes.size();
    }
  }
  return {results_of(std::span(trials).first(2), runner),
          findings,
          flaws_,
          searches_,
          fixes_to_offer(searches_),
          &asked_};
}

}  // namespace popsim
