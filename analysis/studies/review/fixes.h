// The search for the house rules that mend a flaw.
#pragma once

#include "analysis/studies/common/rule_search.h"
#include "analysis/studies/review/checks.h"

namespace popsim {

/// The findings on one subject that are beyond their limits.
struct Flaw {
  std::vector<CheckResult> findings;  ///< The worst first.

  [[nodiscard]] const CheckResult& worst() const { return findings.front(); }
};

/// A candidate that was tried against a flaw.
struct Attempt {
  enum class Status : std::uint8_t {
    confirmed,
    not_confirmed,  ///< It seemed to help, but not on fresh games.
    worse_flaw,
    idle_part,
    other_game,  ///< Unasked, it halves or doubles the length, or leaves someone with nothing far more often.
    passed_over,  ///< It seemed to help, but others came first.
    no_help,
    stalls,
    fails,  ///< A script broke off a game.
  };

  Variant variant;  ///< On the request's seed, with the changes as its `varied`.
  std::size_t parts = 1;
  Status status = Status::no_help;
  CheckResult finding{};  ///< On the flaw's worst check, in the search.
  double minutes = undefined;
  std::string failure{};
};

/// A change that was shown to help, on games that had no part in choosing it.
struct Fix {
  const Flaw* flaw = nullptr;
  Variant variant;
  std::size_t parts = 1;
  std::vector<CheckResult> findings{};  ///< One for each check.
  Judgment judgment{};                  ///< The worst on the flaw's checks.
  bool brings_a_flaw = false;
  Estimate shutouts{};       ///< At the table as given.
  double severity_left = 0;  ///< Of all the flaws that the game then has, summed.

  [[nodiscard]] const CheckResult& finding_on(const Check& check) const {
    return *std::ranges::find(findings, &check, &CheckResult::check);
  }
};

struct FixSearch {
  const Flaw* flaw = nullptr;
  std::vector<Attempt> attempts{};  ///< The best first.
  std::vector<Fix> fixes{};         ///< The same.
};

[[nodiscard]] Estimate shutouts_in(const Trial& trial);

/// Searches on a seed of its own, and then measures the best on the request's, beside the table as given.
class FixFinder {
 public:
  /// `before` has a finding for each check. It and the runner must outlive this.
  FixFinder(const Variant& given, std::span<const CheckResult> before, const Value::List& tried,
            Runner& runner);

  [[nodiscard]] FixSearch search(const Flaw& flaw, std::size_t fixes_wanted);

  /// What a game may cost before a candidate's table plays fewer.
  static constexpr double usual_seconds = 3e-6;

 private:
  /// A candidate's games on one seed.
  struct Entry {
    Playtest playtest;
    std::string failure{};
  };
  using Entries = std::map<std::string, Entry>;

  /// Throws InputError if the changes don't fit together.
  static Entry& entry_for(const std::vector<Change>& changes, const Variant& baseline, Entries& entries);
  Entry& searched(const Candidate& candidate) {
    return entry_for(candidate.changes, search_baseline_, searched_);
  }
  Entry& fresh(const std::vector<Change>& changes) { return entry_for(changes, given_, fresh_); }

  /// Plays these findings' checks. Returns whether no game has failed.
  bool play(Entry& entry, std::span<const CheckResult> findings, std::uint64_t games);
  [[nodiscard]] Assessment assess(const Candidate& candidate, const Flaw& flaw, double confidence);
  [[nodiscard]] Attempt attempt_of(const Candidate& candidate, const Flaw& flaw);
  /// The severity of all the flaws that some changes leave or bring, summed. It is infinite if that is more
  /// than before, or if they make any flaw worse than this one was.
  [[nodiscard]] double severity_left(const Playtest& playtest, const Flaw& flaw, double confidence) const;
  [[nodiscard]] bool brings_a_flaw(const Playtest& playtest) const;
  /// Puts a candidate through every check on a few games. One that passes stays `passed_over`.
  [[nodiscard]] Attempt screen(const Candidate& candidate, const Flaw& flaw);
  [[nodiscard]] Attempt::Status confirm(const Candidate& candidate, const Flaw& flaw);

  Variant given_;
  Variant search_baseline_;
  std::span<const CheckResult> before_;
  std::vector<Candidate> singles_;
  Runner& runner_;
  std::uint64_t games_;
  std::uint64_t few_games_;
  double confidence_;    ///< Widened for all the checks.
  double minutes_ = 0;   ///< Before any change.
  double shutouts_ = 0;  ///< The same.
  Entries searched_;
  Entries fresh_;
};

}  // namespace popsim
