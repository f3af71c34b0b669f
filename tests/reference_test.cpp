// The manual's pages of flags and of columns come from the declarations. With POPSIM_UPDATE_DOCS set, this
// writes them.

#include <fstream>
#include <set>

#include "analysis/job/job.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/text.h"
#include "analysis/studies/common/words.h"
#include "cli/command_lines.h"
#include "cli/usage.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

std::string as_markdown(const std::string& sentence, const Table& table) {
  Answer answer;
  answer.say(Role::verdict, sentence);
  if (!table.rows.empty()) answer.overview = {table};
  return prose_of(answer, Markup::markdown, {});
}

std::string commands_page() {
  const std::vector<cli::Usage> usages = cli::all_usages();
  std::map<std::pair<std::string, std::string>, int> takers;
  for (const cli::Usage& usage : usages) {
    for (const Option& flag : usage.flags) ++takers[{flag.name, flag.help}];
  }
  std::string page =
      "# Commands\n\nThis page is generated from the program's own declarations, as `--help` is.\n";
  Table shared{"", {"flag", "meaning"}};
  std::set<std::string> explained;
  for (const cli::Usage& usage : usages) {
    Table own{"", shared.columns};
    Strings others;
    for (const Option& flag : usage.flags) {
      const Row row = {flag.name + (flag.needs_a_value() ? " " + flag.value : ""), flag.help};
      const bool is_shared = takers[{flag.name, flag.help}] > 2;
      if (!is_shared) own.rows.push_back(row);
      if (is_shared) others.push_back("`" + flag.name + "`");
      if (is_shared && explained.insert(flag.name).second) shared.rows.push_back(row);
    }
    page += "\n## " + usage.name + "\n\n" + as_markdown(usage.summary + ".", own);
    if (!others.empty())
      page += "\nIt takes the [shared flags](#shared-flags) " + listed(others, "and") + ".\n";
    page += "\n```sh\npopsim " + join(usage.examples, "\npopsim ") + "\n```\n";
  }
  return page + "\n## Shared flags\n\n" + as_markdown("Each command lists those that it takes.", shared);
}

std::string columns_page() {
  const FrontEnd front_end = cli::front_end_for("popsim");
  std::string page =
      "# Columns\n\nThis page is generated from the same declarations as each folder's `datapackage.json`.\n";
  std::set<const Schema*> told;
  const auto add = [&](const std::string& heading, const Schemas& schemas) {
    std::string part;
    for (const Schema* schema : schemas) {
      if (!told.insert(schema).second) continue;
      Table table{"", {"column", "meaning"}};
      for (const CsvColumn& column : schema->columns) table.rows.push_back({column.name, column.meaning});
      if (!schema->other_columns.meaning.empty())
        table.rows.push_back({"each other", schema->other_columns.meaning});
      part += "\n### " + schema->file() + "\n\n" + as_markdown(front_end.word(schema->meaning), table);
    }
    if (!part.empty()) page += "\n## " + heading + "\n" + part;
  };
  std::vector<Variant> games;
  for (const auto& game : catalog().games()) games.push_back(default_variant(*game));
  const EventColumns events(games);
  add("Of most commands", results_schemas());
  add("Of some runs", {&variants_schema, &games_schema, &events.schema(), &requirements_schema,
                       &posterior_forecast_schema, &skipped_schema});
  for (const Command& command : all_commands()) add("Of " + command.name, command.schemas);
  return page;
}

}  // namespace

TEST_CASE("The docs' reference pages are those that the declarations give") {
  for (const auto& [name, page] :
       {std::pair{"docs/commands.md", commands_page()}, {"docs/columns.md", columns_page()}}) {
    if (std::getenv("POPSIM_UPDATE_DOCS") != nullptr)  // NOLINT(concurrency-mt-unsafe): no other thread runs
      std::ofstream(in_project(name)) << page;
    CAPTURE(name, "set POPSIM_UPDATE_DOCS=1 and run this test to update it");
    CHECK(read_bytes(in_project(name), 1U << 20U) == page);
  }
}

}  // namespace popsim::test
