#include "analysis/studies/review/fixes.h"

#include "sim/chance/chance.h"

namespace popsim {
namespace {

using Status = Attempt::Status;

/// Of the candidates that seem to help, this many go through every check on a few games.
constexpr std::size_t most_screened = 10;
constexpr std::size_t most_confirmations = 4;
/// The first stage of the search and the screening each play this part of the games.
constexpr std::uint64_t first_part = 16;

Variant on_search_seed(const Variant& given) {
  const std::uint64_t seed = derived_seed(given.run_settings().seed, SeedUse::confirmation, 0);
  return given.with(given.name, {{keys::seed, static_cast<std::int64_t>(seed)}});
}

Estimate severity_of(std::span<const CheckResult> findings) {
  Estimate sum{0, 0, 0};
  for (const CheckResult& each : findings)
    sum = {sum.value + each.severity.value, sum.low + each.severity.low, sum.high + each.severity.high};
  return sum;
}

Judgment judgment_on(std::span<const CheckResult> findings) {
  return std::ranges::max(findings, {}, &CheckResult::judgment).judgment;
}

/// The same checks, under other rules.
std::vector<CheckResult> findings_in(const Playtest& playtest, std::span<const CheckResult> findings,
                                     double confidence = usual_confidence) {
  std::vector<CheckResult> found;
  for (const CheckResult& each : findings) found.push_back(playtest.finding(*each.check, confidence));
  return found;
}

/// To count as help, a change must close a third of the distance to the limits.
bool seems_to_help(const Estimate& severity, const Flaw& flaw) {
  return 3 * severity.value <= 2 * severity_of(flaw.findings).value;
}

/// Whether some findings are measurably better than others on the same checks.
bool is_shown_better(std::span<const CheckResult> own, std::span<const CheckResult> other) {
  return is_surely_below(severity_of(own), severity_of(other));
}

bool shares_a_part(const Variant& one, const Variant& other) {
  return std::ranges::any_of(one.varied, [&](const Assignment& own) {
    return std::ranges::any_of(other.varied, [&](const Assignment& theirs) {
      return keys::owner_of(own.key) == keys::owner_of(theirs.key);
    });
  });
}

}  // namespace

FixFinder::FixFinder(const Variant& given, std::span<const CheckResult> before, const Value::List& tried,
                     Runner& runner)
    : given_(given),
      search_baseline_(on_search_seed(given)),
      before_(before),
      singles_(single_changes(given, tried)),
      runner_(runner),
      games_(given.run_settings().games),
      minutes_(minutes_of(yardstick_for(search_baseline_, runner))) {}

FixFinder::Entry& FixFinder::entry_for(const std::vector<Change>& changes, const Variant& baseline,
                                       Entries& entries) {
  std::string name;
  for (const Change& change : changes) name += name_of(change.made) + " ";
  if (const auto found = entries.find(name); found != entries.end()) return found->second;
  return entries.emplace(name, Entry{Playtest(with_changes(baseline, changes), usual_seconds)}).first->second;
}

bool FixFinder::play(Entry& entry, std::span<const CheckResult> findings, std::uint64_t games) {
  if (!entry.failure.empty()) return false;
  try {
    for (const CheckResult& each : findings) entry.playtest.play(*each.check, games, runner_);
    entry.playtest.play(TestTable{}, std::max<std::uint64_t>(1, games_ / first_part), runner_);
  } catch (const GameFailed& failure) {
    entry.failure = failure.what();
  }
  return entry.failure.empty();
}

Assessment FixFinder::assess(const Candidate& candidate, const Flaw& flaw, double confidence) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Assessment assessment{
      .judgment = Judgment::failed, .limits = {infinity, infinity, infinity}, .misses = {infinity}};
  const Entry& entry = searched(candidate);
  if (!entry.failure.empty()) return assessment;
  const Trial& given = *entry.playtest.trial_at({});
  const std::vector<CheckResult> findings = findings_in(entry.playtest, flaw.findings, confidence);
  assessment.stalls = is_stalled(given.tally) || std::ranges::any_of(findings, [](const CheckResult& each) {
                        return std::isnan(each.found.value) || (each.check->topic == Check::Topic::stalling &&
                                                                each.found.value > max_unfinished);
                      });
  if (assessment.stalls) return assessment;
  // Of two equal changes, the one that is further within the limit comes first.
  const double margin = findings.front().room() / findings.front().check->scale / 1000;
  return {.judgment = judgment_on(findings),
          .limits = severity_of(findings),
          .change = size_of(candidate.changes) + size_of_change_in_length(minutes_of(given), minutes_) -
                    std::max(0.0, margin)};
}

Attempt FixFinder::attempt_of(const Candidate& candidate, const Flaw& flaw) {
  const Entry& entry = searched(candidate);
  Attempt attempt{with_changes(given_, candidate.changes), candidate.changes.size(), Status::fails};
  attempt.failure = entry.failure;
  if (!entry.failure.empty()) return attempt;
  const Assessment assessment = assess(candidate, flaw, usual_confidence);
  attempt.finding =
      entry.playtest.finding(*flaw.worst().check, bonferroni(static_cast<double>(singles_.size())));
  attempt.status = Status::stalls;
  if (assessment.stalls) return attempt;

  using enum Check::Topic;
  attempt.minutes = minutes_of(*entry.playtest.trial_at({}));
  const bool is_of_length = std::ranges::any_of(flaw.findings, [](const CheckResult& each) {
    return each.check->is_as_given() && (each.check->topic == length || each.check->topic == goal);
  });
  const bool is_other_game = !is_of_length && flaw.worst().check->topic != stalling &&
                             std::abs(std::log2(attempt.minutes / minutes_)) > 1;
  attempt.status = is_other_game ? Status::other_game : Status::passed_over;
  if (!seems_to_help(assessment.limits, flaw)) attempt.status = Status::no_help;
  return attempt;
}

double FixFinder::harm_in(const Playtest& playtest, double confidence) const {
  double harm = 0;
  for (const CheckResult& before : before_) {
    const CheckResult after = playtest.finding(*before.check, confidence);
    if (!after.is_flaw() || (before.is_flaw() && !is_surely_below(before.severity, after.severity))) continue;
    harm = std::max(harm, after.severity.value - (before.is_flaw() ? before.severity.value : 0));
  }
  return harm;
}

Status FixFinder::confirm(const Candidate& candidate, const Flaw& flaw) {
  Entry& entry = fresh(candidate.changes);
  if (!play(entry, flaw.findings, games_)) return Status::fails;
  const std::vector<CheckResult> found = findings_in(entry.playtest, flaw.findings);
  if (!seems_to_help(severity_of(found), flaw) || !is_shown_better(found, flaw.findings))
    return Status::not_confirmed;
  for (const Change& part :
       std::span(candidate.changes).first(candidate.changes.size() > 1 ? candidate.changes.size() : 0)) {
    Entry& alone = fresh({part});
    if (play(alone, flaw.findings, games_) &&
        !is_shown_better(found, findings_in(alone.playtest, flaw.findings)))
      return Status::idle_part;
  }
  if (!play(entry, before_, games_)) return Status::fails;
  return harm_in(entry.playtest, usual_confidence) > flaw.worst().severity.value ? Status::worse_flaw
                                                                                 : Status::confirmed;
}

FixSearch FixFinder::search(const Flaw& flaw, std::size_t fixes_wanted) {
  std::vector<Candidate> candidates;
  const std::uint64_t few_games = std::max<std::uint64_t>(1, games_ / first_part);
  Elimination elimination{.stages = {few_games, std::max(few_games, games_ / 4)}, .least_room = 8};
  std::set<std::size_t> finalists;
  elimination.play = [&](std::span<const std::size_t> field, std::uint64_t games) {
    for (const std::size_t at : field) play(searched(candidates[at]), flaw.findings, games);
    finalists = {field.begin(), field.end()};
  };
  elimination.assess = [&](std::size_t at, double confidence) {
    Assessment assessment = assess(candidates[at], flaw, confidence);
    assessment.is_played_out = finalists.contains(at);
    return assessment;
  };
  const auto admit = [&](const Candidate& candidate) {
    try {
      searched(candidate);
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  const std::vector<std::size_t> ranking = search_rules(candidates, singles_, elimination, admit);

  // Cures come first, then the simplest, and then those that bring no flaw of their own.
  FixSearch found{&flaw};
  std::multimap<std::tuple<bool, std::size_t, double>, std::size_t> screened;
  for (std::size_t looks = 0; const std::size_t at : ranking) {
    Attempt& attempt = found.attempts.emplace_back(attempt_of(candidates[at], flaw));
    if (attempt.status != Status::passed_over || screened.size() == most_screened ||
        ++looks > 2 * most_screened)
      continue;
    Entry& entry = searched(candidates[at]);
    attempt.status = Status::fails;
    if (!play(entry, before_, few_games)) continue;
    const double harm = harm_in(entry.playtest, bonferroni(static_cast<double>(before_.size())));
    attempt.status = harm > flaw.worst().severity.value ? Status::worse_flaw : Status::passed_over;
    if (attempt.status == Status::passed_over)
      screened.emplace(
          std::tuple(assess(candidates[at], flaw, usual_confidence).limits.value > 0, attempt.parts, harm),
          found.attempts.size() - 1);
  }

  for (std::size_t confirmations = 0; const auto& [order, rank] : screened) {
    Attempt& attempt = found.attempts[rank];
    const Candidate& candidate = candidates[ranking[rank]];
    const auto is_alike = [&](const Fix& fix) { return shares_a_part(fix.variant, attempt.variant); };
    if (std::ranges::any_of(found.fixes, is_alike)) continue;
    // What only lessens a flaw is no choice beside what mends it.
    if (std::get<bool>(order) && !found.fixes.empty() && found.fixes.front().judgment != Judgment::failed)
      break;
    attempt.status = confirm(candidate, flaw);
    if (attempt.status == Status::confirmed) {
      const Playtest& playtest = fresh(candidate.changes).playtest;
      found.fixes.push_back({&flaw, attempt.variant, attempt.parts,
                             findings_in(playtest, before_, bonferroni(static_cast<double>(before_.size()))),
                             judgment_on(findings_in(playtest, flaw.findings))});
    }
    if (found.fixes.size() == fixes_wanted || ++confirmations == most_confirmations + fixes_wanted) break;
  }
  for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
    const Candidate& candidate = candidates[ranking[rank]];
    Attempt& attempt = found.attempts[rank];
    if (attempt.status == Status::fails)
      attempt.failure = searched(candidate).failure + fresh(candidate.changes).failure;
  }
  return found;
}

}  // namespace popsim
