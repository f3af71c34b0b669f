#include "analysis/job/files.h"

#include "analysis/experiment/record.h"
#include "analysis/output/json.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/report.h"
#include "analysis/studies/common/words.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using FlatSettings = std::map<std::string, Value>;

/// A list of players is given by its length, and each player's settings by the player's number.
void flatten(const Value& tree, const std::string& key, FlatSettings& flat) {
  if (tree.is<Value::Map>()) {
    for (const auto& [name, item] : tree.as<Value::Map>())
      flatten(item, key.empty() ? name : join({key, name}, "."), flat);
  } else if (key == "players") {
    flat[key] = std::ssize(tree.as<Value::List>());
    for (int number = 1; const Value& player : tree.as<Value::List>())
      flatten(player, "players." + std::to_string(number++), flat);
  } else {
    flat[key] = tree;
  }
}

FlatSettings flat_settings(const Variant& variant) {
  throw_if_stopped();
  FlatSettings flat;
  flatten(with_kept_names(variant.resolved_settings().values(), variant.inputs), "", flat);
  return flat;
}

/// The settings that one variant has otherwise than another. One that it lacks has no value.
using Departures = std::map<std::string, std::optional<Value>>;

Departures departures_of(const FlatSettings& own, const FlatSettings& first) {
  Departures departures;
  for (const auto& [key, value] : own) {
    if (!first.contains(key) || first.at(key) != value) departures[key] = value;
  }
  for (const auto& [key, value] : first) {
    if (!own.contains(key)) departures[key] = std::nullopt;
  }
  return departures;
}

Table variants_table(const std::vector<Variant>& variants) {
  // Thousands of variants would be too many to hold whole.
  const FlatSettings first = flat_settings(variants.front());
  std::vector<Departures> departures;
  departures.reserve(variants.size());
  FlatSettings seen = first;
  std::set<std::string> differing;
  for (const Variant& variant : variants) {
    for (const auto& [key, value] : departures.emplace_back(departures_of(flat_settings(variant), first))) {
      // A rule that only some variants name is a difference too, but another game's settings are not.
      if (key.starts_with("house.") || (value && seen.try_emplace(key, *value).first->second != *value))
        differing.insert(key);
    }
  }
  differing.erase("game");

  Table table = Table::of(variants_schema);
  table.columns.insert(table.columns.end(), differing.begin(), differing.end());
  for (std::size_t at = 0; at < variants.size(); ++at) {
    Row& row = table.rows.emplace_back(Row{variants[at].name, variants[at].info().name});
    for (const std::string& key : differing) {
      std::optional<Value> value = first.contains(key) ? std::optional(first.at(key)) : std::nullopt;
      if (departures[at].contains(key)) value = departures[at].at(key);
      row.push_back(value ? Cell::of(*value) : Cell());
    }
  }
  return table;
}

}  // namespace

const Schema variants_schema = {
    "variants",
    "A row for each variant.",
    {CsvColumn::variant(), CsvColumn::text("game", "the game's name")},
    {.meaning = "a setting in which the variants differ; empty where a variant has no such setting"}};

std::string record_of(const Job& job, bool mixes_engines) {
  const Study& study = job.study();
  return record_text(study.experiment.variants,
                     {job.command->name, job.recorded_options, study.inputs(), study.experiment.skipped,
                      mixes_engines, study.request.experiment.axes});
}

std::vector<std::string> file_names(const Job& job) {
  const Study& study = job.study();
  std::vector<std::string> names = study.own_files;
  for (const Schema* schema : job.command->schemas) names.push_back(schema->file());
  if (!study.request.requirements.empty()) names.push_back(requirements_schema.file());
  if (study.has_forecast()) names.push_back(posterior_forecast_schema.file());
  if (!study.experiment.skipped.empty()) names.push_back(skipped_schema.file());
  names.insert(names.end(), {variants_schema.file(), "datapackage.json", "report.html", "run.toml"});
  return names;
}

void add_variants(Answer& answer, const Job& job) {
  if (job.command->kind >= Command::Kind::recorded && !job.options.is_dry_run)
    answer.tables.push_back(variants_table(job.study().experiment.variants));
}

void add_files(Answer& answer, const Job& job, SetOf<Log> logs) {
  add_variants(answer, job);
  const CsvWriter csv(job.options.dialect);
  for (const Table& table : answer.tables)
    answer.files.push_back({table.name + ".csv", [csv, &table](const Write& out) { csv.write(table, out); }});
  if (answer.lid) answer.files.push_back(OutputFile::of("lid.html", make_lid_page(*answer.lid)));
  answer.files.push_back({"datapackage.json", [&, csv, logs](const Write& out) {
                            std::vector<const Table*> tables;
                            tables.reserve(answer.tables.size());
                            for (const Table& table : answer.tables) tables.push_back(&table);
                            const LogRows rows(csv, job.study().experiment.variants);
                            const ByLog<Table> logged = {{rows.table(Log::games), rows.table(Log::events)}};
                            for (const Log log : logs) tables.push_back(&logged[log]);
                            out(data_package(job.command->name, tables, csv));
                          }});
  answer.files.push_back(
      {"report.html", [&](const Write& out) {
         out(make_report(job.request, job.study().experiment.variants, answer, job.host.front_end));
       }});
}

}  // namespace popsim
