#include "analysis/advice.h"
#include "analysis/results.h"
#include "cli/commands/commands.h"
#include "cli/folder/destination.h"
#include "cli/interrupts.h"
#include "cli/output/printer.h"
#include "cli/output/progress.h"
#include "cli/request.h"
#include "cli/study.h"

namespace popsim::cli {
namespace {

Answer study_with_progress(const Invocation& call, const Variant& variant, int threads) {
  Progress progress(call.console, static_cast<double>(variant.terms().games), false);
  return popsim::advise(variant, {.threads = threads, .stop = &InterruptGuard::flag()},
                        [&](std::uint64_t games) { progress.show(games); });
}

Exit advise(const Invocation& call) {
  const Printer printer(call);
  const int threads = threads_of(call);
  Request request = request_of(call);
  request.usual_games = 100'000;
  const std::vector<Variant> variants = {load_one(call, request)};

  const InterruptGuard guard;
  const auto destination = Destination::open(call, printer.csv(), variants, {});
  Answer answer = study_with_progress(call, variants.front(), threads);
  answer.notes.emplace_back(sampling_caveat);
  if (destination) destination->publish(answer);
  printer.print(answer);
  return Exit::done;
}

}  // namespace

Command advise_command() {
  return {"advise",
          "Write a crib sheet: which choice to make when, and how much it matters",
          experiment_operands,
          experiment_flags() + Destination::flags() + Flags{threads_flag()} + Printer::flags(),
          {"advise popcorn", "advise chef --set rules.scoring=advanced --games 1M --out crib"},
          advise};
}

}  // namespace popsim::cli
