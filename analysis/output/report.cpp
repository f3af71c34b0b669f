#include "analysis/output/report.h"

#include <kainjow/mustache.hpp>

#include <map>
#include <set>

#include "analysis/experiment/labels.h"
#include "analysis/experiment/record.h"
#include "analysis/output/json.h"
#include "analysis/output/text.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {

/// Files that cmake/Embed.cmake builds into the program.
namespace assets {
extern const std::string_view report_html;
extern const std::string_view lid_html;
extern const std::string_view report_css;
extern const std::string_view charts_js;
extern const std::string_view report_js;
extern const std::string_view chart_js;
extern const std::string_view chart_js_notice;
}  // namespace assets

namespace {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;

Data data_list(const auto& items, const auto& convert) {
  kainjow::mustache::list list;
  for (const auto& item : items) list.emplace_back(convert(item));
  return list;
}

Data texts(const std::vector<std::string>& lines) { return data_list(lines, printable); }

Data data_of(const Table& table) {
  const auto row_data = [&](const Row& row) {
    return Object{{"cells", data_list(row, [](const Cell& cell) { return printable(cell_text(cell)); })},
                  {"span", std::to_string(row.size() == 1 ? table.columns.size() : 1)}};
  };
  return Object{{"columns", texts(table.columns)}, {"rows", data_list(table.rows, row_data)}};
}

/// A setting, and the values that the variants give it.
struct Spread {
  Setting setting;
  std::vector<std::string> values;
  std::string label;
  bool is_changed = false;  ///< From its default, which may depend on the strategy.
};

std::vector<Spread> spreads_of(std::span<const Variant* const> variants) {
  std::vector<Spread> spreads;
  const auto add = [&](const Setting& setting, const ResolvedSettings& resolved, const RunSettings& run) {
    auto spread =
        std::ranges::find(spreads, setting.key, [](const Spread& each) { return each.setting.key; });
    if (spread == spreads.end())
      spread = spreads.insert(spread, {setting, {}, bare(label_of(setting.key, resolved, run))});
    spread->is_changed |= setting.value != setting.fallback;
    add_once(spread->values, to_plain(with_kept_names(setting.value, resolved.inputs)));
  };
  // A sweep's variants differ only in what is varied, so a few of them show every setting that differs.
  std::map<std::string, int> times_seen;
  for (const Variant* each : variants) {
    const Variant& variant = *each;
    bool is_new = ++times_seen[variant.source + "/" + variant.entry] == 1 || variant.varied.empty();
    for (const Assignment& change : variant.varied)
      is_new |= ++times_seen[name_of({change})] == 1 && ++times_seen[join(change.key, ".")] <= 12;
    if (!is_new) continue;
    const ResolvedSettings resolved = variant.resolved_settings();
    for (const Setting& setting : resolved.settings) add(setting, resolved, variant.run_settings());
  }
  return spreads;
}

void add_settings(Object& page, std::span<const Variant* const> variants) {
  Table changed{"changed", {"setting", "here", "default", "key", "meaning"}};
  Table assumed{"assumed", {"setting", "value", "key", "meaning"}};
  std::set<std::string> names;
  for (auto& [setting, values, label, is_changed] : spreads_of(variants)) {
    if (keys::is_trait(setting.key, keys::trait::name)) continue;
    for (std::string& value : values) {
      if (value.size() > 240) value = excerpt(value);
    }
    if (values.size() > 8) {
      values.resize(8);
      values.emplace_back("...");
    }
    if (is_changed)
      changed.rows.push_back({label, join(values, "; "), to_plain(setting.fallback), join(setting.key, "."),
                              setting.about.help});
    if (setting.about.source != Source::assumed) continue;
    if (setting.is_of_player() && !is_changed) {
      setting.key = keys::for_player(setting.key, keys::any_player);
      label = setting.about.words.label.empty() ? as_words(setting.key.back()) : setting.about.words.label;
    }
    const Row row = {label, join(values, "; "), join(setting.key, "."), setting.about.help};
    if (names.insert(join(setting.key, ".")).second) assumed.rows.push_back(row);
  }
  page["changed"] = changed.rows.empty() ? Data(false) : data_of(changed);
  page["assumed"] = data_of(assumed);
}

}  // namespace

std::string make_lid_page(const Lid& lid) {
  const auto table = [](const Table& each) { return each.rows.empty() ? Data(false) : data_of(each); };
  const auto rung = [](const Lid::Rung& each) {
    return Object{{"number", std::to_string(each.mark)}, {"words", printable(each.words)}};
  };
  // A large table, or many rules, must still fit on one page.
  std::size_t letters = 30 * lid.chances.rows.size();
  for (const auto* lines : {&lid.handicaps, &lid.rules, &lid.moves, &lid.outcome})
    letters += join(*lines, "").size() + 40 * lines->size();
  for (const Lid::Rung& each : lid.rungs)
    letters += each.words.empty() ? 10 : std::max<std::size_t>(60, each.words.size() + 10);
  const char* density = letters > 1350 ? "dense" : "roomy";
  const Object page = {{"title", lid.title},
                       {"density", letters > 2800 ? "packed" : density},
                       {"handicaps", texts(lid.handicaps)},
                       {"rules", texts(lid.rules)},
                       {"has_rules", !lid.rules.empty()},
                       {"has_ladder", !lid.rungs.empty()},
                       {"has_words", !lid.rungs.empty() && !lid.rungs.front().words.empty()},
                       {"moves", texts(lid.moves)},
                       {"rungs", data_list(lid.rungs, rung)},
                       {"outcome", texts(lid.outcome)},
                       {"chances", table(lid.chances)},
                       {"grid", table(lid.grid)},
                       {"basis", printable(lid.basis)}};
  return kainjow::mustache::mustache(std::string(assets::lid_html)).render(page);
}

std::string make_report(const Request& request, const std::vector<Variant>& experiment, const Answer& answer,
                        const FrontEnd& front_end) {
  std::vector<const Variant*> variants = answer.variants;
  if (variants.empty())
    std::ranges::transform(experiment, std::back_inserter(variants),
                           [](const Variant& each) { return &each; });
  std::vector<std::string> titles;
  std::vector<std::string> house_rules;
  for (const Variant* variant : variants) {
    add_once(titles, variant->info().title);
    for (const RuleInForce& rule : variant->run_settings().house_rules) {
      if (house_rules.size() < 24) add_once(house_rules, capitalized(as_words(rule.name)) + ": " + rule.says);
    }
  }
  const auto offer = [&](const std::string& what, const Request& next) {
    return Object{{"what", printable(what)}, {"line", printable(front_end.how_to_ask(next))}};
  };
  const auto statements = [&](Role first, Role last) {
    kainjow::mustache::list list;
    for (const auto& [role, text, remedy] : answer.statements) {
      if (role >= first && role <= last)
        list.emplace_back(
            Object{{"text", printable(text)},
                   {"is_caution", role == Role::caution},
                   {"remedy", remedy ? Data(offer(remedy->what, remedy->request)) : Data(false)}});
    }
    return list;
  };
  Request again = request;
  again.options["out"] = {"again"};
  Object page = {
      {"title", listed(titles, "and")},
      {"command", request.command},
      {"conclusions", statements(Role::caution, Role::verdict)},
      {"details", statements(Role::detail, Role::detail)},
      {"has_crib_sheet", !answer.crib_sheet.empty()},
      {"crib_sheet", texts(answer.crib_sheet)},
      {"warnings",
       data_list(answer.warnings, [](const std::string& line) { return printable(without_folders(line)); })},
      {"overview", data_list(answer.overview, data_of)},
      {"notes", texts(answer.texts(Role::note, Role::note))},
      {"examples",
       data_list(answer.examples,
                 [&](const Example& each) { return offer(each.lead + each.what, each.request); })},
      {"repeat", printable(front_end.how_to_ask(again))},
      {"version", std::string(version())},
      {"charts", charts_json(answer.charts)},
      {"css", std::string(assets::report_css)},
      {"chart_js", std::string(assets::chart_js)},
      {"chart_js_notice", std::string(assets::chart_js_notice)},
      {"has_house_rules", !house_rules.empty()},
      {"house_rules", texts(house_rules)},
      {"charts_js", std::string(assets::charts_js)},
      {"report_js", std::string(assets::report_js)},
  };
  add_settings(page, variants);
  page["table"] = kainjow::mustache::partial([] {
    return "<div "
           "class=\"scroll\"><table><thead><tr>{{#columns}}<th>{{.}}</th>{{/columns}}</tr></thead><tbody>\n"
           "{{#rows}}<tr>{{#cells}}<td "
           "colspan=\"{{span}}\">{{.}}</td>{{/cells}}</tr>\n{{/rows}}</tbody></table></div>\n";
  });
  return kainjow::mustache::mustache(std::string(assets::report_html)).render(page);
}

}  // namespace popsim
