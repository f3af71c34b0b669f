// A review's overviews, CSV files and charts.

#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/review/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

CsvColumn check_column() {
  return CsvColumn::text(
      "check", "length, stalling, seats, players, ties, runaway, skill, moves, or goal for one of your own");
}
CsvColumn table_column() {
  return CsvColumn::text("table", "given, or keen for any table with a keen player");
}
CsvColumn figure_column() {
  return CsvColumn::text(
      "figure",
      "a metric, or one of the review's own figures; tie_rate also counts the games that no one wins");
}
CsvColumn fix_column() { return CsvColumn::text("fix", "the settings that it changes"); }
CsvColumn verdict_column() {
  return CsvColumn::text("verdict",
                         "flaw, fine or unsettled, by an interval that is widened for all the checks");
}

const Schema findings_schema = {
    "findings",
    "A row for each check at each table.",
    {check_column(), table_column(), figure_column(),
     CsvColumn::number("value", "the figure's estimate; empty if its games stall"), CsvColumn::low(),
     CsvColumn::high(), verdict_column(),
     CsvColumn::number("limit_low", "the least that is no flaw, if there is a least"),
     CsvColumn::number("limit_high", "the most that is no flaw, if there is a most"),
     CsvColumn::whole("games", "how many the table played")}};

const Schema fixes_schema = {
    "fixes",
    "A row for each change that was tried against each flaw, the offered ones first.",
    {check_column(), table_column(), figure_column(), fix_column(),
     CsvColumn::text("says", "the change in words"), CsvColumn::whole("parts", "how many rules it changes"),
     CsvColumn::text("status",
                     "offered, confirmed, not confirmed, worse flaw, idle part, another game, passed over, "
                     "no help, stalls or fails"),
     CsvColumn::whole("offer", "its number in the answer, if it is offered"),
     CsvColumn::number("value", "the flaw's worst figure in the search, which flatters its winners"),
     CsvColumn::low(), CsvColumn::high(), CsvColumn::whole("games", "how many that figure is from"),
     CsvColumn::number("minutes", "of a game among the players as given")}};

const Schema tradeoffs_schema = {
    "tradeoffs",
    "A row for each check under each offered fix, on other games than those of the search.",
    {CsvColumn::whole("offer", "the fix's number in the answer"), fix_column(), check_column(),
     table_column(), figure_column(), CsvColumn::number("before", "the figure without the fix"),
     CsvColumn::number("value", "the figure with it"), CsvColumn::low(), CsvColumn::high(),
     verdict_column()}};

const char* table_of(const Check& check) { return check.is_as_given() ? "given" : "keen"; }

/// From 1, or 0 if it is not offered.
std::size_t offer_number(const Attempt& attempt, const ReviewResult& result) {
  const auto fix = std::ranges::find(result.fixes, attempt.variant.name,
                                     [](const Fix* each) { return each->variant.name; });
  return fix == result.fixes.end() || attempt.status != Attempt::Status::confirmed
             ? 0
             : fix - result.fixes.begin() + 1;
}

Table findings_table(const ReviewResult& result) {
  Table table = Table::of(findings_schema);
  for (const auto& [check, found, judgment, severity, games] : result.findings) {
    table.add(name_of(check->topic), table_of(*check), check->limit.metric, found, verdict_of(judgment),
              check->limit.low, check->limit.high, games);
  }
  return table;
}

Table fixes_table(const ReviewResult& result) {
  constexpr std::array statuses = {"confirmed",   "not confirmed", "worse flaw", "idle part", "another game",
                                   "passed over", "no help",       "stalls",     "fails"};
  std::multimap<std::size_t, Row> rows;
  for (const FixSearch& search : result.searches) {
    const Check& check = *search.flaw->worst().check;
    for (const Attempt& attempt : search.attempts) {
      const std::size_t offer = offer_number(attempt, result);
      rows.emplace(offer > 0 ? offer : result.fixes.size() + 1,
                   row_of(name_of(check.topic), table_of(check), check.limit.metric, attempt.variant.name,
                          rules_in_words(attempt.variant.varied, attempt.variant), attempt.parts,
                          offer > 0 ? "offered" : statuses.at(static_cast<std::size_t>(attempt.status)),
                          offer > 0 ? Cell(offer) : Cell(), attempt.finding.found, attempt.finding.games,
                          attempt.minutes));
    }
  }
  Table table = Table::of(fixes_schema);
  for (auto& [order, row] : rows) table.rows.push_back(std::move(row));
  return table;
}

Table tradeoffs_table(const ReviewResult& result) {
  Table table = Table::of(tradeoffs_schema);
  for (std::size_t offer = 1; const Fix* fix : result.fixes) {
    for (std::size_t at = 0; const CheckResult& after : fix->findings) {
      const Check& check = *after.check;
      table.add(offer, fix->variant.name, name_of(check.topic), table_of(check), check.limit.metric,
                result.findings[at++].found.value, after.found, verdict_of(after.judgment));
    }
    ++offer;
  }
  return table;
}

/// As a goal that could replace it.
std::string limit_as_goal(const Check& check, const Trial& given) {
  const bool is_share = quantity_of({}, check, given).unit != Quantity::Unit::number;
  const auto number = [&](double limit) {
    return is_share ? fmt::format("{:.4g}%", 100 * limit) : fmt::format("{:.4g}", limit);
  };
  const Goal& limit = check.limit;
  if (std::isinf(limit.low)) return limit.metric + "<=" + number(limit.high);
  if (std::isinf(limit.high)) return limit.metric + ">=" + number(limit.low);
  return limit.metric + "=" + number(limit.low) + ".." + number(limit.high);
}

/// "12.1% ± 0.2 (flaw)". A note gives the unit of a gain.
std::string finding_in_words(const CheckResult& finding, const Trial& given) {
  if (std::isnan(finding.found.value)) return "unknown";
  const std::string figure =
      replaced(quantity_of(finding.found, *finding.check, given).precise(), " percentage points", "");
  return finding.judgment == Judgment::met ? figure : figure + ": " + verdict_of(finding.judgment);
}

/// A row for each figure, with both tables.
Table findings_overview(const ReviewResult& result) {
  Table table{"findings", {"check", "figure", "limit", "as given", "keen"}};
  const Check* last = nullptr;
  for (const CheckResult& finding : result.findings) {
    const Check& check = *finding.check;
    if (last == nullptr || last->limit.metric != check.limit.metric) {
      table.add(name_of(check.topic), label_of(check, result.given()), limit_as_goal(check, result.given()),
                "", "");
    }
    table.rows.back()[check.is_as_given() ? 3 : 4] = finding_in_words(finding, result.given());
    last = &check;
  }
  return table;
}

/// The length, each flaw, and each figure that some fix moves.
Table tradeoffs_overview(const ReviewResult& result) {
  Table table{"tradeoffs", {"figure", "table", "before"}};
  for (std::size_t offer = 1; offer <= result.fixes.size(); ++offer)
    table.columns.push_back(fmt::format("fix {}", offer));
  for (std::size_t at = 0; at < result.findings.size(); ++at) {
    const CheckResult& before = result.findings[at];
    const auto is_moved_by = [&](const Fix* fix) {
      return fix->findings[at].is_flaw() || is_worth_telling(before, fix->findings[at]);
    };
    if (at != given_minutes && !before.is_flaw() && std::ranges::none_of(result.fixes, is_moved_by)) continue;
    table.add(label_of(*before.check, result.given()), table_of(*before.check),
              finding_in_words(before, result.given()));
    for (const Fix* fix : result.fixes)
      table.rows.back().emplace_back(finding_in_words(fix->findings[at], result.given()));
  }
  return table;
}

Chart chart_of(const Check& check, const Trial& given, std::string title) {
  const Quantity::Unit unit = quantity_of({}, check, given).unit;
  return {.title = std::move(title),
          .caption = "Bars are 95% intervals, and a dashed line is a limit.",
          .source = "tradeoffs",
          .x_label = label_of(check, given),
          .is_percent = unit != Quantity::Unit::number,
          .is_in_points = unit == Quantity::Unit::share_change,
          .marks = {check.limit.low, check.limit.high}};
}

/// A flaw's figure before and after each fix, and then the search's best by that figure and by their length.
void add_flaw_charts(Answer& answer, const FixSearch& search, const ReviewResult& result) {
  constexpr std::size_t most_candidates = 10;
  const CheckResult& before = search.flaw->worst();
  const Check& check = *before.check;
  const std::string label = label_of(check, result.given());
  Chart fixed = chart_of(check, result.given(), "Before and after: " + label);
  fixed.bars.push_back({"before", before.found, false});
  for (const Fix* fix : result.fixes)
    fixed.bars.push_back({fmt::format("fix {}", fixed.bars.size()), fix->finding_on(check).found});
  if (!result.fixes.empty()) answer.charts.push_back(std::move(fixed));

  Chart gains = chart_of(check, result.given(), "The best candidates: " + label);
  gains.caption += " Solid marks are offered.";
  Chart costs{.title = "The same candidates: minutes",
              .caption = "Among the players as given. The dashed line is the length before.",
              .source = "fixes",
              .x_label = "minutes",
              .marks = {result.findings[given_minutes].found.value}};
  gains.source = costs.source;
  for (const Attempt& attempt : search.attempts) {
    const bool is_offered = offer_number(attempt, result) > 0;
    if (std::isnan(attempt.minutes) || (gains.bars.size() >= most_candidates && !is_offered)) continue;
    const std::string name = rules_in_brief(attempt.variant);
    gains.bars.push_back({name, attempt.finding.found, is_offered});
    costs.bars.push_back({name, {attempt.minutes}, is_offered});
  }
  if (!gains.is_empty()) answer.charts.insert(answer.charts.end(), {gains, costs});
}

}  // namespace

Schemas review_schemas() { return {&findings_schema, &fixes_schema, &tradeoffs_schema}; }

void add_review_tables(Answer& answer, const ReviewResult& result) {
  answer.tables = {findings_table(result), fixes_table(result), tradeoffs_table(result)};
  answer.overview.push_back(findings_overview(result));
  for (const FixSearch& search : result.searches) add_flaw_charts(answer, search, result);
  if (result.fixes.empty()) return;
  answer.overview.push_back(tradeoffs_overview(result));
  answer.files.push_back(
      OutputFile::of("best.toml", "# The table with the first fix that popsim review offered.\n" +
                                      to_toml_document(given_settings(result.fixes.front()->variant))));
}

}  // namespace popsim
