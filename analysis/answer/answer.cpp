#include "analysis/answer/answer.h"

#include <fmt/core.h>

#include "sim/base/words.h"

namespace popsim {

FollowUp FollowUp::with(std::string what, const std::vector<Assignment>& changes) {
  FollowUp follow_up{std::move(what), {}};
  for (const Assignment& change : changes) follow_up.request.options["set"].push_back(change.text());
  return follow_up;
}

OutputFile OutputFile::of(std::string name, std::string text) {
  return {std::move(name), [text = std::move(text)](const Write& out) { out(text); }};
}

void Answer::say(Role role, std::string text, std::optional<FollowUp> remedy) {
  statements.push_back({role, std::move(text), std::move(remedy)});
}

void Answer::show(Table table, std::size_t most_rows, const std::string& file) {
  if (const std::size_t rows = table.rows.size(); rows > most_rows) {
    table.rows.resize(most_rows);
    table.rows.push_back({fmt::format("... and {} more, in {}", with_commas(rows - most_rows), file)});
    hints.push_back(write_all_rows);
  }
  overview.push_back(std::move(table));
}

std::vector<std::string> Answer::texts(Role first, Role last) const {
  std::vector<std::string> found;
  for (const Statement& statement : statements) {
    if (statement.role >= first && statement.role <= last) found.push_back(statement.text);
  }
  return found;
}

}  // namespace popsim
