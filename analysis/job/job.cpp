#include "analysis/job/job.h"

#include <fmt/core.h>

#include "sim/base/words.h"

namespace popsim {
namespace {

#ifdef __EMSCRIPTEN__
constexpr int max_threads = 1;  // A browser's workers share no memory, and so are ranks.
#else
constexpr int max_threads = 1024;
#endif

constexpr std::array options_of_the_table = {"seed", "players", "rule", "set"};

struct LogOption {
  const char* name;
  const char* help;
  Log log;
};

constexpr std::array log_options = {
    LogOption{"log-games", "also write games.csv, with a row for each player of each game", Log::games},
    LogOption{"log-events", "also write events.csv, with a row for each thing that happens", Log::events}};

/// The same question with these options after its own. It is asked without a folder, so it logs nothing.
Request with_more_options(Request request, const Request::Options& more) {
  for (const LogOption& each : log_options) request.options.erase(each.name);
  for (const auto& [name, values] : more) {
    std::ranges::copy(values, std::back_inserter(request.options[name]));
    if (values.empty()) request.options.erase(name);
  }
  return request;
}

/// Another command's question about the same table.
Request about_same_table(const Request& request, const Request& other) {
  Request same{other.command, request.operands};
  for (const char* name : options_of_the_table) {
    if (const auto given = request.options.find(name); given != request.options.end())
      same.options.insert(*given);
  }
  return with_more_options(std::move(same), other.options);
}

/// The options of the request's only source, if that is the record of the same command.
std::optional<Value> recalled_options(const Catalog& catalog, const Request& request, InputCache& cache) {
  if (request.operands.size() != 1) return std::nullopt;
  const Stamp stamp = ExperimentSource::load(request.operands.front(), catalog, cache).stamp;
  return stamp.command == request.command ? std::optional(stamp.options(cache)) : std::nullopt;
}

std::string note_on(const FewerGames& fewer, const Study& study) {
  const std::size_t all = study.trials.size();
  std::string tables = all == 1 ? "This table is slow, so it plays" : "These tables are slow, so each plays";
  if (!fewer.are_slow) {
    tables = fmt::format("{} of the {} tables only test the result, so each plays", with_commas(fewer.tables),
                         with_commas(all));
  } else if (fewer.tables < all) {
    tables = fmt::format("{} of the {} tables {}", with_commas(fewer.tables), with_commas(all),
                         fewer.tables == 1 ? "is slow, so it plays" : "are slow, so each plays");
  }
  return fmt::format("{} {} games in place of {}. To play more, give `games`.", tables,
                     with_commas(fewer.games), with_commas(fewer.usual));
}

}  // namespace

JobOptions JobOptions::read(const Command& command, OptionReader& options) {
  JobOptions read;
  if (command.kind >= Command::Kind::logged) {
    for (const auto& [name, help, log] : log_options) read.logs.add_if(options.toggle(name, help), log);
  }
  if (command.kind >= Command::Kind::playing)
    read.is_dry_run = options.toggle("dry-run", "check everything, list the variants and estimate the time");
  if (command.kind < Command::Kind::listing) return read;
  if (const auto excel = options.choice(
          "excel", {"comma", "semicolon"},
          "CSV with a byte-order mark; `excel`=semicolon also with semicolons and decimal commas",
          Option::Kind::optional))
    read.dialect = *excel == 0 ? Dialect::excel : Dialect::semicolon;
  return read;
}

RunOptions RunOptions::read(const Command& command, OptionReader& options, int usual_threads) {
  if (command.kind < Command::Kind::playing) return {.threads = usual_threads};
  const auto threads = options.count("threads", 1, max_threads,
                                     "default: the cores that the process may use, or 1 for each MPI rank");
  const bool is_scalar = options.toggle("no-simd",
                                        "play one game at a time, and trace house rules only for advice and "
                                        "learning; the results are the same");
  return {static_cast<int>(threads.value_or(usual_threads)), is_scalar ? Simd::off : Simd::allowed};
}

Job prepare(const Catalog& catalog, Request request, Host host) {
  const Command& command = find_command(request.command);
  request.command = command.name;
  OptionReader options(request, host.front_end, host.inputs,
                       command.kind >= Command::Kind::recorded
                           ? recalled_options(catalog, request, *host.inputs)
                           : std::nullopt);
  const Command::Prepare make_task = command.read(options);
  const JobOptions own = JobOptions::read(command, options);
  options.refuse_the_rest();
  if (request.operands.empty() && options.operands_label() == ExperimentRequest::operands_label) {
    throw InputError(fmt::format("{0} needs a game ({1}) or an experiment file, as in popsim {0} {2}",
                                 command.name, listed(catalog.names(), "or"), catalog.names().front()));
  }

  Job job{&catalog, &command,           std::move(request), std::move(host),
          own,      make_task(catalog), options.record(),   options.judging_keys()};
  Study& study = job.study();
  study.is_resumable &= command.kind >= Command::Kind::resumable;
  for (const Trial& trial : reported(study.trials)) {
    for (const Goal& goal : study.request.requirements) static_cast<void>(goal.measure_in(trial));
  }
  // An axis is recorded without the folders of the files that it names.
  if (const auto axes = job.recorded_options.find("vary"); axes != job.recorded_options.end()) {
    std::ranges::transform(study.request.experiment.axes, axes->second.as<Value::List>().begin(),
                           &Axis::text);
  }
  for (const auto& [key, values] : study.derived_options) job.recorded_options[key] = values;
  job.warnings = study.experiment.warnings;
  job.notes = study.experiment.notes;
  const Preface& preface = job.task.preface;
  for (const FewerGames& fewer : study.fewer_games)
    job.notes.push_back(job.host.front_end.word(note_on(fewer, study)));
  if (!preface.note.empty()) job.notes.push_back(preface.note);
  if (!job.host.keeps_files && !preface.warning_without_files.text.empty())
    job.warnings.push_back(job.host.front_end.word(preface.warning_without_files.text));
  if (!own.logs.empty() && !job.host.keeps_files)
    throw InputError("a log of the games needs a folder", give_a_folder);
  if (!own.logs.empty() && (!study.is_resumable || study.searches()))
    throw InputError(fmt::format("{} keeps no log of its games", command.name));
  return job;
}

Request replay_request(const Request& request, const Variant& variant, std::uint64_t game) {
  Request replay{"replay", {variant.source}, {{"game", {std::to_string(game + 1)}}}};
  const bool has_own_players = std::ranges::count(variant.last_changes, keys::players, &Assignment::key) > 0;
  for (const std::string name : options_of_the_table) {
    if (const auto given = request.options.find(name);
        given != request.options.end() && !(name == "players" && has_own_players))
      replay.options.insert(*given);
  }
  // Only an axis wins over a file's variants.
  const bool is_entry = !variant.entry.empty();
  if (is_entry) replay.options["variant"] = {variant.entry};
  for (Assignment change : variant.last_changes) {
    // A varied file may have been named from another folder than the current one.
    for_each_text(change.value, [&](Value& text) {
      const std::string file = variant.cache->file_for(text.origin().locate(to_plain(text)));
      if (variant.inputs.contains(file) && file != Origin().locate(to_plain(text))) text = file;
    });
    replay.options[is_entry ? "vary" : "set"].push_back(change.text());
  }
  return replay;
}

void complete(Answer& answer, const Job& job) {
  if (answer.lid)
    answer.hints.push_back(
        {"To get a page to print for the box lid, add `out` DIR.", Hint::When::without_folder});
  std::vector<std::string> notes;
  for (const Hint& hint : answer.hints) {
    if (hint.when != (job.host.keeps_files ? Hint::When::without_folder : Hint::When::with_folder))
      add_once(notes, job.host.front_end.word(hint.text));
  }
  for (std::string& note : notes) answer.say(Role::note, std::move(note));
  for (Statement& statement : answer.statements) {
    if (!statement.remedy || !statement.remedy->request.operands.empty()) continue;
    Request& next = statement.remedy->request;
    next = next.command.empty() ? with_more_options(job.request, next.options)
                                : about_same_table(job.request, next);
  }
  for (Example& example : answer.examples)
    example.request = replay_request(job.request, example.variant, example.game);
  std::ranges::stable_sort(answer.statements, {}, &Statement::role);
}

}  // namespace popsim
