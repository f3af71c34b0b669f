// Temporary: a study that still words its own answer. It goes once every command has a result and a describe.
#pragma once

#include "analysis/studies/common/checks.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/study.h"

namespace popsim {

inline void add_caveats(Answer&, std::span<const Trial>) {}

inline void withhold_findings(Answer& answer) {
  answer.conclusions.clear();
  answer.follow_ups.clear();
  answer.crib_sheet.clear();
  answer.overview.clear();
  answer.notes.clear();
  answer.charts.clear();
  answer.lid.reset();
  std::erase_if(answer.hints, [](const Hint& hint) { return hint.text == play_more_games.text; });
}

class ConcludingStudy : public Study {
 public:
  using Conclude = std::function<Answer(std::span<const Trial>)>;

  ConcludingStudy(Experiment loaded, Conclude conclusion)
      : Study({}, std::move(loaded)), conclude(std::move(conclusion)) {}
  virtual void play(Runner& runner) { play_planned(runner); }
  [[nodiscard]] virtual std::optional<Answer> salvage() const { return std::nullopt; }
  [[nodiscard]] bool has_settled_headlines() const override { return !is_settled || is_settled(trials); }

  void set_up(const StudyRequest& asked, const std::string& command) {
    request = asked;
    forecasts_ = command == "run" || command == "compare" || command == "balance";
    seats_its_own_players_ |= command == "tournament" || command == "learn";
    has_checks_ = command != "fit" && command != "replay" && command != "words";
  }
  void run(Runner& runner) {
    play(runner);
    if (has_checks_) found_ = results_of(results(), runner);
  }
  [[nodiscard]] Answer answer() const {
    Answer answer = conclude(results());
    if (!found_.stalls.empty() && !leaves_out_stalls) withhold_findings(answer);
    if (has_checks_) add_checks(answer, found_);
    return answer;
  }

  Conclude conclude;
  std::function<bool(std::span<const Trial>)> is_settled;
  bool leaves_out_stalls = false;

 protected:
  [[nodiscard]] virtual std::span<const Trial> results() const { return trials; }

 private:
  bool has_checks_ = true;
  Results found_;
};

inline std::unique_ptr<ConcludingStudy> study_of_variants(Experiment experiment,
                                                          ConcludingStudy::Conclude conclude) {
  auto study = std::make_unique<ConcludingStudy>(std::move(experiment), std::move(conclude));
  study->trials = {study->experiment.variants.begin(), study->experiment.variants.end()};
  return study;
}

struct RunRequest;
std::unique_ptr<ConcludingStudy> run_study(const Catalog& catalog, const RunRequest& request);
struct CompareRequest;
std::unique_ptr<ConcludingStudy> compare_study(const Catalog& catalog, const CompareRequest& request);
struct SweepRequest;
std::unique_ptr<ConcludingStudy> sweep_study(const Catalog& catalog, const SweepRequest& request);
struct AuditRequest;
std::unique_ptr<ConcludingStudy> audit_study(const Catalog& catalog, const AuditRequest& request);
struct BalanceRequest;
std::unique_ptr<ConcludingStudy> balance_study(const Catalog& catalog, const BalanceRequest& request);
struct TournamentRequest;
std::unique_ptr<ConcludingStudy> tournament_study(const Catalog& catalog, const TournamentRequest& request);
struct AdviseRequest;
std::unique_ptr<ConcludingStudy> advise_study(const Catalog& catalog, const AdviseRequest& request);
struct LearnRequest;
std::unique_ptr<ConcludingStudy> learn_study(const Catalog& catalog, const LearnRequest& request);
struct FitRequest;
std::unique_ptr<ConcludingStudy> fit_study(const Catalog& catalog, const FitRequest& request);
struct ReplayRequest;
std::unique_ptr<ConcludingStudy> replay_study(const Catalog& catalog, const ReplayRequest& request);
struct WordsRequest;
std::unique_ptr<ConcludingStudy> words_study(const Catalog& catalog, const WordsRequest& request);
std::unique_ptr<ConcludingStudy> adapt_study(const Catalog& catalog, const CompareRequest& request,
                                             const Experiment& as_given);

}  // namespace popsim
