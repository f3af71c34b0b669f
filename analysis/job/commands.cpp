// The list of commands.

#include <fmt/core.h>

#include "analysis/job/job.h"
#include "analysis/listings/listings.h"
#include "analysis/studies/advise/study.h"
#include "analysis/studies/audit/study.h"
#include "analysis/studies/balance/study.h"
#include "analysis/studies/common/words.h"
#include "analysis/studies/compare/study.h"
#include "analysis/studies/fit/study.h"
#include "analysis/studies/learn/study.h"
#include "analysis/studies/replay/study.h"
#include "analysis/studies/review/study.h"
#include "analysis/studies/run/study.h"
#include "analysis/studies/sweep/study.h"
#include "analysis/studies/tournament/study.h"
#include "analysis/studies/words/study.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// A study plays and returns numbers, and `describe` words them.
template <class AStudy>
Command::Prepare read_study(OptionReader& options) {
  return [request = AStudy::Request::read(options)](const Catalog& catalog) {
    const auto study = std::make_shared<AStudy>(catalog, request);
    Task task{study, [study](Runner& runner) -> std::function<Answer()> {
                const auto result = std::make_shared<const decltype(study->run(runner))>(study->run(runner));
                return [study, result] { return describe(*result); };
              }};
    if constexpr (requires { study->salvage(); }) {
      task.salvage = [study] {
        const auto part = study->salvage();
        return part ? std::optional(describe(*part)) : std::nullopt;
      };
    }
    if constexpr (requires { preface_to(*study); }) task.preface = preface_to(*study);
    return task;
  };
}

Schemas with_results(Schemas own) {
  std::ranges::copy(results_schemas(), std::back_inserter(own));
  return own;
}

template <class ARequest>
Command::Prepare read_listing(OptionReader& options) {
  return [request = ARequest::read(options)](const Catalog& catalog) {
    Lookup found = look_up(catalog, request);
    const auto study = std::make_shared<Study>(StudyRequest{request.experiment}, std::move(found.experiment));
    study->derived_options = std::move(found.derived_options);
    return Task{study, [answer = std::move(found.answer)](Runner&) { return [answer] { return answer; }; }};
  };
}

}  // namespace

std::span<const Command> all_commands() {
  using enum Command::Kind;
  static const std::vector<Command> commands = {
      {"run", "Play many games, and report win rates, scores and lengths", logged, read_study<RunStudy>,
       results_schemas()},
      {"compare", "Compare variants with a baseline, on the same luck", logged, read_study<CompareStudy>,
       with_results(compare_schemas())},
      {"sweep", "Play a grid of settings, and find which of them matter", logged, read_study<SweepStudy>,
       with_results(sweep_schemas())},
      {"audit", "Check a run's or a comparison's conclusions under other assumptions", logged,
       read_study<AuditStudy>, with_results(audit_schemas())},
      {"balance", "Find the handicaps that even a table, or the settings that meet your goals", resumable,
       read_study<BalanceStudy>, with_results(balance_schemas())},
      {"review", "Say what is wrong with a game, and find the house rules that mend it", spread,
       read_study<ReviewStudy>, with_results(review_schemas())},
      {"tournament", "Rate strategies by playing each against a field of each other", logged,
       read_study<TournamentStudy>, with_results(tournament_schemas())},
      {"advise", "Write a crib sheet: which choice to make when, and how much it matters", playing,
       read_study<AdviseStudy>, with_results(advise_schemas())},
      {"learn", "Learn a player by self-play, and say how it exploits the rules", playing,
       read_study<LearnStudy>, with_results(learn_schemas())},
      {"fit", "Find the players' traits from the scores of real games", playing, read_study<FitStudy>,
       fit_schemas()},
      {"ladder", "Say each player's handicap for the next game, from a ladder and the games so far", recorded,
       read_listing<LadderRequest>, ladder_schemas()},
      {"odds",
       "Work out exact odds, with no simulation",
       recorded,
       read_listing<OddsRequest>,
       {&odds_schema}},
      {"replay", "Tell one game of a run, move by move", listing, read_study<ReplayStudy>},
      {"settings", "List a game's settings, with their defaults, ranges and sources", listing,
       read_listing<SettingsRequest>},
      {"metrics", "List a game's metrics and what they mean", listing, read_listing<MetricsRequest>},
      {"rules", "List the house rules that come with a game, or print one to start from", listing,
       read_listing<RulesRequest>},
      {"init", "Write a commented experiment to start from, to GAME.toml or a new file that you name",
       document, read_listing<InitRequest>},
      {"words", "Count a film list's titles for Popcorn Poker WORDs, or suggest some to deal", listing,
       read_study<WordsStudy>, words_schemas()},
  };
  return commands;
}

const Command& find_command(const std::string& name) {
  std::vector<std::string> known;
  for (const Command& command : all_commands()) {
    if (same_name(command.name, name)) return command;
    known.push_back(command.name);
  }
  throw InputError(fmt::format("unknown command {}; {} (a command comes first, as in popsim run chef)",
                               excerpt(name), suggestion(name, known)));
}

}  // namespace popsim
