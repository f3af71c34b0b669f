#include "analysis/studies/review/fixes.h"

namespace popsim {
namespace {

using Status = Attempt::Status;

/// Of the candidates that seem to help, this many go through every check on a few games.
constexpr std::size_t most_screened = 8;
constexpr std::size_t most_confirmations = 4;
/// The first stage of the search and the screening each play this part of the games.
constexpr std::uint64_t first_part = 16;
/// A rule that puts players out evens any table, by making a lottery of the game.
constexpr double most_added_shutouts = 0.2;
/// A slow table plays this many times its usual games, while it is unsettled whether a fix mends a flaw.
constexpr std::array efforts = {1U, 3U};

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
    return std::ranges::any_of(other.varied,
                               [&](const Assignment& theirs) { return is_of_same_rule(own, theirs); });
  });
}

/// Whether the user's table is too long or too short, so that to change its length is the point.
bool is_of_length(const Flaw& flaw, const Trial& given) {
  return std::ranges::any_of(flaw.findings, [&](const CheckResult& each) {
    if (!each.check->is_as_given() || each.check->kind != Check::Kind::metric) return false;
    const Figure figure = each.check->limit.measure_in(given).figure;
    return figure == Figure::seconds || figure == Figure::length || figure == Figure::unfinished;
  });
}

}  // namespace

Estimate shutouts_in(const Trial& trial) {
  return estimate(trial.tally, common_metric(trial, Figure::shutout));
}

FixFinder::FixFinder(const Variant& given, std::span<const CheckResult> before, const Value::List& tried,
                     Runner& runner)
    : given_(given),
      search_baseline_(on_fresh_seed(given, 0)),
      before_(before),
      singles_(single_changes(given, tried)),
      runner_(runner),
      games_(given.run_settings().games),
      few_games_(std::max<std::uint64_t>(1, games_ / first_part)),
      confidence_(bonferroni(static_cast<double>(before.size()))) {
  const Trial yardstick = yardstick_for(search_baseline_, runner);
  minutes_ = minutes_of(yardstick);
  shutouts_ = shutouts_in(yardstick).value;
}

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
    for (const CheckResult& each : findings) entry.playtest.plan(*each.check, games);
    entry.playtest.plan(TestTable{}, few_games_);
    entry.playtest.play(runner_);
  } catch (const GameFailed& failure) {
    entry.failure = failure.what();
  }
  return entry.failure.empty();
}

Assessment FixFinder::assess(const Candidate& candidate, const Flaw& flaw, double confidence) {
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

  const Trial& given = *entry.playtest.trial_at({});
  attempt.minutes = minutes_of(given);
  const bool is_other_game =
      !is_of_length(flaw, given) && (std::abs(std::log2(attempt.minutes / minutes_)) > 1 ||
                                     shutouts_in(given).value > shutouts_ + most_added_shutouts);
  attempt.status = is_other_game ? Status::other_game : Status::passed_over;
  // To slow everyone else down is no cure for a drag.
  const auto only_slows_others = [&](const CheckResult& each) {
    return each.check->kind == Check::Kind::drag && each.found.value > each.check->limit.high &&
           minutes_of(*entry.playtest.trial_at(each.check->tables.front())) >=
               before_[keen_minutes].found.low;
  };
  if (!seems_to_help(assessment.limits, flaw) || std::ranges::any_of(flaw.findings, only_slows_others))
    attempt.status = Status::no_help;
  return attempt;
}

double FixFinder::severity_left(const Playtest& playtest, const Flaw& flaw, double confidence) const {
  struct Severities {
    double before = 0;
    double after = 0;
  };
  std::map<Check::Subject, Severities> flaws;
  for (const CheckResult& before : before_) {
    const CheckResult after = playtest.finding(*before.check, confidence);
    if (!before.is_flaw() && !after.is_flaw()) continue;
    // Another flaw counts as it was, unless it has surely moved.
    const bool has_moved = !before.is_flaw() || are_apart(before.severity, after.severity) ||
                           before.check->subject() == flaw.worst().check->subject();
    Severities& worst = flaws[before.check->subject()];
    if (before.is_flaw()) worst.before = std::max(worst.before, before.severity.value);
    worst.after = std::max(worst.after, (has_moved ? after : before).severity.value);
  }
  Severities sum;
  for (const auto& [subject, each] : flaws) {
    if (each.after > std::max(each.before, flaw.worst().severity.value)) return infinity;
    sum = {sum.before + each.before, sum.after + each.after};
  }
  return sum.after > sum.before ? infinity : sum.after;
}

bool FixFinder::brings_a_flaw(const Playtest& playtest) const {
  return std::ranges::any_of(before_, [&](const CheckResult& before) {
    return !before.is_flaw() && playtest.finding(*before.check, confidence_).is_flaw();
  });
}

Attempt FixFinder::screen(const Candidate& candidate, const Flaw& flaw) {
  Entry& entry = searched(candidate);
  // The best of many on a few games are mostly the lucky, and more games show it.
  play(entry, flaw.findings, std::max(few_games_, games_ / 2));
  Attempt attempt = attempt_of(candidate, flaw);
  if (attempt.status != Status::passed_over) return attempt;
  if (!play(entry, before_, few_games_)) {
    attempt.status = Status::fails;
  } else if (std::isinf(severity_left(entry.playtest, flaw, confidence_))) {
    attempt.status = Status::worse_flaw;
  }
  return attempt;
}

Status FixFinder::confirm(const Candidate& candidate, const Flaw& flaw) {
  Entry& entry = fresh(candidate.changes);
  std::vector<CheckResult> found;
  for (const std::uint64_t effort : efforts) {
    if (!play(entry, flaw.findings, effort * games_)) return Status::fails;
    found = findings_in(entry.playtest, flaw.findings);
    if (!seems_to_help(severity_of(found), flaw)) return Status::not_confirmed;
    if (judgment_on(findings_in(entry.playtest, flaw.findings, confidence_)) != Judgment::undecided) break;
  }
  if (!is_shown_better(found, flaw.findings)) return Status::not_confirmed;
  for (const Change& part :
       std::span(candidate.changes).first(candidate.changes.size() > 1 ? candidate.changes.size() : 0)) {
    Entry& alone = fresh({part});
    if (play(alone, flaw.findings, games_) &&
        !is_shown_better(found, findings_in(alone.playtest, flaw.findings)))
      return Status::idle_part;
  }
  if (!play(entry, before_, games_)) return Status::fails;
  // The order of the offers rests on what each does for the other flaws.
  std::vector<CheckResult> unsettled;
  std::ranges::copy_if(before_, std::back_inserter(unsettled), [&](const CheckResult& before) {
    return before.is_flaw() &&
           entry.playtest.finding(*before.check, confidence_).judgment == Judgment::undecided;
  });
  if (!play(entry, unsettled, efforts.back() * games_)) return Status::fails;
  return std::isinf(severity_left(entry.playtest, flaw, usual_confidence)) ? Status::worse_flaw
                                                                           : Status::confirmed;
}

FixSearch FixFinder::search(const Flaw& flaw, std::size_t fixes_wanted) {
  std::vector<Candidate> candidates;
  Elimination elimination{.stages = {few_games_, std::max(few_games_, games_ / 4)}, .least_room = 8};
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
  std::multimap<std::tuple<bool, std::size_t, bool>, std::size_t> screened;
  for (std::size_t looks = 0; const std::size_t at : ranking) {
    Attempt& attempt = found.attempts.emplace_back(attempt_of(candidates[at], flaw));
    if (attempt.status != Status::passed_over || screened.size() == most_screened ||
        ++looks > 2 * most_screened)
      continue;
    attempt = screen(candidates[at], flaw);
    if (attempt.status != Status::passed_over) continue;
    screened.emplace(std::tuple(assess(candidates[at], flaw, usual_confidence).limits.value > 0,
                                attempt.parts, brings_a_flaw(searched(candidates[at]).playtest)),
                     found.attempts.size() - 1);
  }

  for (std::size_t confirmations = 0; const auto& [order, rank] : screened) {
    Attempt& attempt = found.attempts[rank];
    const Candidate& candidate = candidates[ranking[rank]];
    const auto is_alike = [&](const Fix& fix) { return shares_a_part(fix.variant, attempt.variant); };
    if (std::ranges::any_of(found.fixes, is_alike)) continue;
    // What only lessens a flaw is no choice beside what mends it.
    if (std::get<0>(order) && !found.fixes.empty() && found.fixes.front().judgment != Judgment::failed) break;
    attempt.status = confirm(candidate, flaw);
    if (attempt.status == Status::confirmed) {
      const Playtest& playtest = fresh(candidate.changes).playtest;
      found.fixes.push_back(
          {&flaw, attempt.variant, attempt.parts, findings_in(playtest, before_, confidence_),
           judgment_on(findings_in(playtest, flaw.findings, confidence_)), brings_a_flaw(playtest),
           shutouts_in(*playtest.trial_at({})), severity_left(playtest, flaw, usual_confidence)});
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
