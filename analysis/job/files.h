// The files of an answer, for whichever front end keeps them.
#pragma once

#include "analysis/job/job.h"

namespace popsim {

extern const Schema variants_schema;

/// The text of run.toml. Throws InputError.
[[nodiscard]] std::string record_of(const Job& job, bool mixes_engines = false);

/// The names of all that the job may write, but for its logs, its checkpoint and its copies of the inputs.
[[nodiscard]] std::vector<std::string> file_names(const Job& job);

/// Adds the table of variants, which takes reading every variant's settings again.
void add_variants(Answer& answer, const Job& job);

/// Adds that table, a CSV file for each table, datapackage.json and report.html. The answer must not move
/// while they are written. `logs` are those that stand beside them.
void add_files(Answer& answer, const Job& job, SetOf<Log> logs);

}  // namespace popsim
