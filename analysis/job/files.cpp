// The files of an answer.

#include "analysis/experiment/stored_settings.h"
#include "analysis/job/job.h"
#include "analysis/output/json.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/report.h"
#include "analysis/studies/common/words.h"
#include "sim/base/stop.h"

namespace popsim {
namespace {

Table variants_table(const std::vector<Variant>& variants) {
  // Thousands of variants would be too many to hold whole.
  const FlatSettings first = flat_settings(variants.front());
  std::vector<FlatSettings> departures;
  departures.reserve(variants.size());
  FlatSettings seen = first;
  std::set<std::string> differing;
  for (const Variant& variant : variants) {
    throw_if_stopped();
    for (const auto& [key, value] : departures.emplace_back(departures_of(flat_settings(variant), first))) {
      // A rule that only some variants name is a difference too, but another game's settings are not.
      if (keys::is_of_house(split(key, '.')) ||
          (value != Value() && seen.try_emplace(key, value).first->second != value))
        differing.insert(key);
    }
  }
  differing.erase("game");

  Table table = Table::of(variants_schema);
  table.columns.insert(table.columns.end(), differing.begin(), differing.end());
  for (std::size_t at = 0; at < variants.size(); ++at) {
    Row& row = table.rows.emplace_back(Row{variants[at].name, variants[at].info().name});
    for (const std::string& key : differing) {
      const FlatSettings& source = departures[at].contains(key) ? departures[at] : first;
      row.push_back(source.contains(key) && source.at(key) != Value() ? Cell::of(source.at(key)) : Cell());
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
  const Experiment& experiment = study.experiment;
  Stamp stamp{job.command->name, job.recorded_options, study.inputs(), experiment.skipped,
              engine_signatures(experiment.variants)};
  if (mixes_engines) for_each_text(stamp.engines, [](Value& signature) { signature = "mixed"; });
  return record_text(experiment.variants, stamp, study.request.experiment.axes);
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
