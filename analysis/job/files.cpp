#include "analysis/job/files.h"

#include "analysis/experiment/record.h"
#include "analysis/output/json.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/report.h"
#include "analysis/studies/common/results_words.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using FlatSettings = std::map<std::string, Value>;

/// A list of players is given by its length, and each player's settings by the player's number.
void flatten(const Value& tree, const std::string& key, FlatSettings& flat) {
  if (tree.is<Value::Map>()) {
    for (const auto& [name, item] : tree.as<Value::Map>())
      flatten(item, key.empty() ? name : key + "." + name, flat);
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
  flatten(with_kept_names(variant.ledger().resolved(), variant.inputs), "", flat);
  return flat;
}

Table variants_table(const std::vector<Variant>& variants) {
  // Each variant is held as what it has otherwise than the first, since thousands would be too many to hold.
  FlatSettings seen;
  std::set<std::string> differing;
  std::vector<FlatSettings> own(variants.size());
  std::vector<std::vector<std::string>> lacking(variants.size());
  const FlatSettings first = flat_settings(variants.front());
  for (std::size_t at = 0; at < variants.size(); ++at) {
    const FlatSettings settings = flat_settings(variants[at]);
    for (const auto& [key, value] : settings) {
      if (seen.try_emplace(key, value).first->second != value) differing.insert(key);
      if (!first.contains(key) || first.at(key) != value) own[at][key] = value;
      // A rule that only some variants name is a difference too, but another game's settings are not.
      if (!first.contains(key) && key.starts_with("house.")) differing.insert(key);
    }
    for (const auto& [key, value] : first) {
      if (settings.contains(key)) continue;
      lacking[at].push_back(key);
      if (key.starts_with("house.")) differing.insert(key);
    }
  }
  differing.erase("game");

  Table table = Table::of(variants_schema);
  table.columns.insert(table.columns.end(), differing.begin(), differing.end());
  for (std::size_t at = 0; at < variants.size(); ++at) {
    Row& row = table.rows.emplace_back(Row{variants[at].name, variants[at].info().name});
    for (const std::string& key : differing) {
      const FlatSettings& holder = own[at].contains(key) ? own[at] : first;
      const bool has_it = holder.contains(key) && std::ranges::count(lacking[at], key) == 0;
      row.push_back(has_it ? Cell::of(holder.at(key)) : Cell());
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
