#pragma once

#include <nlohmann/json_fwd.hpp>

#include "analysis/answer/answer.h"
#include "analysis/output/csv.h"

namespace popsim {

using Json = nlohmann::ordered_json;

[[nodiscard]] Json json_of(const Request& request);

/// The whole answer as one object, with a key for each table. `more` has keys to add.
void write_json(const Answer& answer, const FrontEnd& front_end, const Write& out, const Json& more);
void write_json(const Answer& answer, const FrontEnd& front_end, const Write& out);

/// The charts, as text that is safe inside a script element.
[[nodiscard]] std::string charts_json(const std::vector<Chart>& charts);

/// Describes these tables' CSV files in the Frictionless standard, as a Tabular Data Package.
[[nodiscard]] std::string data_package(const std::string& command, const std::vector<const Table*>& tables,
                                       const CsvWriter& csv);

}  // namespace popsim
