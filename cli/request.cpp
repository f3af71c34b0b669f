#include "cli/request.h"

#include <fmt/core.h>

#include <filesystem>

#include "analysis/studies/study.h"
#include "cli/command_lines.h"
#include "cli/hints.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim::cli {
namespace {

Origin origin_of(const std::string& flag, const std::string& text) {
  return Origin::flag(flag + " " + excerpt(text));
}

Value text_value(const std::string& flag, const std::string& text) {
  return Value(text).from(origin_of(flag, text));
}

/// Each value of a flag, as `parse` reads it.
template <class T>
std::vector<T> parsed(const Arguments& arguments, const std::string& flag, const auto& parse) {
  std::vector<T> items;
  for (const std::string& text : arguments.values(flag)) items.push_back(parse(text, origin_of(flag, text)));
  return items;
}

/// --rule NAME and --rule FILE are short for a [house.NAME] table. Returns the names.
std::vector<std::string> add_rules(const Arguments& arguments, std::vector<Assignment>& changes) {
  std::vector<std::string> names;
  for (const std::string& text : arguments.values("--rule")) {
    const Origin origin = origin_of("--rule", text);
    const bool is_file = is_script_name(text) || text.find('/') != std::string::npos;
    const std::string name = is_file ? std::filesystem::path(text).stem().string() : text;
    if (std::ranges::count(names, name) > 0)
      origin.refuse(fmt::format("two rules are named {}; give each once, or rename a file", excerpt(name)));
    names.push_back(name);
    if (is_file) changes.push_back({{"house", name, "script"}, Value(text).from(origin)});
    changes.push_back({{"house", name, "on"}, Value(true).from(origin)});
  }
  return names;
}

void read_experiment(const Arguments& arguments, StudyRequest& study) {
  ExperimentRequest& request = study.experiment;
  request.sources = arguments.operands;
  for (const std::string key : {"games", "seed", "precision", "players"}) {
    const auto text = arguments.value("--" + key);
    if (!text || study.kind == StudyKind::init) continue;
    const Origin origin = origin_of("--" + key, *text);
    // A count with a point stays as typed, since TOML would read 100.000 as a hundred.
    request.changes.push_back({{key},
                               (key == "games" || key == "seed") && text->find('.') != std::string::npos
                                   ? Value(*text).from(origin)
                                   : parse_value(*text, origin)});
  }
  if (const auto field = arguments.value("--against")) {
    request.changes.push_back({{"players", "all", "strategy"}, text_value("--against", *field)});
    study.learns_against = true;
  }
  study.rules_to_test = add_rules(arguments, request.changes);
  std::ranges::move(parsed<Assignment>(arguments, "--set", Assignment::parse),
                    std::back_inserter(request.changes));
  request.axes = parsed<Axis>(arguments, "--vary", Axis::parse);
}

/// In a tournament, a list in --players names the contestants, and not who sits at one table.
Value::List take_contestants(std::vector<Assignment>& changes) {
  const auto listed = std::ranges::find(changes, Key{"players"}, &Assignment::key);
  if (listed->value.is_number()) return {};
  Value::List strategies;
  if (listed->value.is<Value::List>()) strategies = listed->value.as<Value::List>();
  if (listed->value.is<std::string>()) {
    for (const std::string& name : split(listed->value.as<std::string>(), ','))
      strategies.push_back(Value(std::string(trim(name))).from(listed->value.origin()));
  }
  if (strategies.size() < 2)
    listed->value.origin().refuse("a tournament needs two strategies or more, as in --players honest,shark");
  changes.erase(listed);
  return strategies;
}

/// Those of a command that takes more than games and experiment files.
void read_operands(const Arguments& arguments, const Catalog& catalog, StudyRequest& study) {
  const std::vector<std::string>& operands = arguments.operands;
  const std::vector<std::string> games = catalog.names();
  if (study.kind == StudyKind::words) {
    if (operands.empty())
      throw InputError("words needs a list of films, as in popsim words films.csv THE MAN");
    study.film_list = operands.front();
    study.words.assign(operands.begin() + 1, operands.end());
  } else if (study.kind == StudyKind::init || study.kind == StudyKind::rules) {
    const bool is_init = study.kind == StudyKind::init;
    if (operands.empty() || operands.size() > 2) {
      throw InputError(fmt::format("{0} takes a game ({1}) and perhaps {2}, as in popsim {0} {3}",
                                   arguments.command, listed(games, "or"),
                                   is_init ? "a file to write" : "one of its rules", games.front()));
    }
    if (operands.size() == 2 && !is_init) study.rule = operands.back();
    const std::string file = is_init ? new_file_of(arguments, catalog) : "-";
    study.how_to_run = first_use_line("popsim", arguments, file == "-" ? "FILE" : file, portable_line);
    if (const auto names = arguments.value("--players")) study.family = text_value("--players", *names);
  } else if (operands.empty()) {
    throw InputError(fmt::format("{0} needs a game ({1}) or an experiment file, as in popsim {0} {2}",
                                 arguments.command, listed(games, "or"), games.front()));
  }
}

StudyRequest study_of(const Arguments& arguments, const Catalog& catalog) {
  StudyRequest study{std::ranges::find(all_studies(), arguments.command, &StudyInfo::name)->kind};
  read_operands(arguments, catalog, study);
  read_experiment(arguments, study);
  if (study.kind == StudyKind::tournament && arguments.has("--players"))
    study.contestants = take_contestants(study.experiment.changes);

  study.requirements = parsed<Goal>(arguments, "--require", Goal::parse_requirement);
  study.goals = parsed<Goal>(arguments, "--goal", Goal::parse);
  study.tolerances = parsed<Tolerance>(arguments, "--tolerance", Tolerance::parse);
  for (const std::string& row : arguments.values("--row")) study.rows.push_back(text_value("--row", row));
  for (const std::string& metrics : arguments.values("--show")) {
    for (const std::string& metric : split_outside_quotes(metrics, ','))
      study.shown.push_back(text_value("--show", metric));
  }
  if (const auto key = arguments.value("--by")) study.by = text_value("--by", *key);
  study.stops_when_decided = arguments.has("--until-decided");
  if (const auto name = arguments.value("--baseline")) study.baseline = text_value("--baseline", *name);
  if (const auto name = arguments.value("--variant")) study.variant = text_value("--variant", *name);
  if (const auto name = arguments.value("--gauntlet")) study.gauntlet = text_value("--gauntlet", *name);
  if (const auto path = arguments.value("--scores")) study.sheet.path = text_value("--scores", *path);
  if (const auto title = arguments.value("--title")) study.sheet.title = text_value("--title", *title);
  if (const auto zeros = arguments.value("--zero")) study.sheet.zeros = text_value("--zero", *zeros);
  for (const std::string& alias : arguments.values("--name"))
    study.sheet.aliases.push_back(text_value("--name", alias));
  for (const std::string& key : arguments.values("--free")) study.freed.push_back(text_value("--free", key));
  if (arguments.has("--sample")) study.sample = arguments.count("--sample", 0, 0, max_variants);
  study.game = arguments.count("--game", 1, 1, max_games) - 1;
  study.measures_skill = arguments.has("--skill");
  study.adapts = arguments.has("--adapt");
  study.enters_search = arguments.has("--search");
  study.lists_hooks = arguments.has("--hooks");
  return study;
}

Dialect dialect_of(const Arguments& arguments) {
  if (!arguments.has("--excel")) return Dialect::plain;
  if (arguments.value("--excel") == "") return Dialect::excel;
  return arguments.choice("--excel", {"comma", "semicolon"}) == 0 ? Dialect::excel : Dialect::semicolon;
}

}  // namespace

Request request_of(const Arguments& arguments, const Catalog& catalog) {
  const auto how_to_replay = [arguments](const Example& example) {
    return replay_line("popsim", arguments, example.variant, example.game, portable_line);
  };
  return {.study = study_of(arguments, catalog),
          .folder = {.path = arguments.value("--out"),
                     .forces = arguments.has("--force"),
                     .resumes = arguments.has("--resume"),
                     .logs_games = arguments.has("--log-games"),
                     .dialect = dialect_of(arguments)},
          .is_dry_run = arguments.has("--dry-run"),
          .front_end = {repeating_line(arguments), how_to_replay, advice_for,
                        [arguments](const FollowUp& follow_up) {
                          return follow_up_line("popsim", arguments, follow_up, portable_line);
                        }}};
}

std::string new_file_of(const Arguments& arguments, const Catalog& catalog) {
  if (arguments.operands.size() > 1) return arguments.operands[1];
  const Game* game = catalog.find(arguments.operands.front());
  return (game != nullptr ? game->info().name : arguments.operands.front()) + ".toml";
}

}  // namespace popsim::cli
