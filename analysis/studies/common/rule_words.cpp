#include "analysis/studies/common/rule_words.h"

#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// "Bo and Zoe each start with 9 points", from "start[s] with 9 points".
std::string told_to(const RunSettings& run, const std::vector<int>& players, const std::string& deeds,
                    const std::string& aside = "") {
  const bool are_several = players.size() > 1;
  return names_of_players(run, players) + aside + (are_several ? " each " : " ") +
         replaced(deeds, "[s]", are_several ? "" : "s");
}

/// Whether people must be told of it. An assumption that has no phrase for its value is about people, and no
/// rule.
bool is_a_changed_rule(const Setting& setting) {
  return keys::is_of_rule(setting.key) && setting.value != setting.fallback &&
         setting.about.source != Source::safety_limit &&
         (setting.about.source != Source::assumed || setting.kind == Setting::Kind::structure ||
          !setting.about.words.phrase.of(setting.value).empty());
}

/// What the first player does of the handicaps that a rung sets. An extra that the rung lacks goes without
/// saying.
std::string deeds_on(const Value::Map& rung, const ResolvedSettings& resolved) {
  std::vector<std::string> deeds;
  for (const auto& [name, value] : rung) {
    const Setting& setting = *resolved.find(keys::of_player(0, name));
    const HandicapRange& range = handicap_of(setting);
    const bool is_an_extra = range.level == 0 && (range.is_on_request || name == keys::trait::handicap);
    if (!is_a_handicap(setting) && is_an_extra && rung.size() > 1) continue;
    const bool stands_for_level = !is_a_handicap(setting) && setting.is_numeric();
    deeds.push_back(range.deed.of(stands_for_level ? Value(range.level) : setting.value));
  }
  return deeds.empty() ? "play[s] with no handicap" : listed(deeds, "and");
}

/// If the rungs are evenly spaced head starts.
std::optional<int> points_a_rung(const Ladder& ladder) {
  int points = 1;
  for (const auto& [name, value] : ladder.rungs[std::min(1, ladder.last_rung())]) {
    if (value.is_number()) points = std::max(1, static_cast<int>(value.number()));
  }
  for (int number = 0; const Value::Map& rung : ladder.rungs) {
    if (rung != Value::Map{{keys::trait::handicap, points * number++}}) return std::nullopt;
  }
  return points;
}

}  // namespace

const Schema rungs_schema = {"rungs",
                             "A row for each rung of a ladder, the hardest first.",
                             {CsvColumn::whole("rung", "its number, from 0"),
                              CsvColumn::text("handicap", "what a player on it does")}};

std::vector<std::string> handicaps_in_words(const ResolvedSettings& resolved, const RunSettings& run) {
  std::vector<std::vector<std::string>> deeds(run.players.size());
  for (const Setting& setting : resolved.settings) {
    if (is_a_handicap(setting))
      deeds[setting.player()].push_back(handicap_of(setting).deed.of(setting.value));
  }
  std::vector<std::string> sentences;
  for (const std::vector<std::string>& own : deeds) {
    std::vector<int> alike;
    for (int player = 0; player < run.player_count(); ++player) {
      if (deeds[player] == own) alike.push_back(player);
    }
    if (!own.empty()) add_once(sentences, told_to(run, alike, listed(own, "and")) + ".");
  }
  return sentences;
}

bool is_told_by(const std::vector<TableRule>& rules, const Setting& setting) {
  return std::ranges::count(rules, join(setting.key, "."), &TableRule::setting) > 0;
}

std::vector<std::string> changed_rules(const Variant& variant, const ResolvedSettings& resolved) {
  const RunSettings& run = variant.run_settings();
  std::vector<std::string> rules;
  std::map<std::string, std::vector<int>> sides;
  for (int player = 0; player < run.player_count(); ++player)
    sides[run.players[player].side()].push_back(player);
  for (const auto& [side, members] : sides) {
    if (members.size() > 1)
      rules.push_back(names_of_players(run, members) +
                      " play as a team: they add up their scores, and win together.");
  }
  const std::vector<TableRule> of_game = variant.setup->table_rules();
  for (const TableRule& rule : of_game) rules.push_back(rule.says);
  for (const Setting& setting : resolved.settings) {
    if (!is_a_changed_rule(setting) || is_told_by(of_game, setting)) continue;
    rules.push_back(
        setting.kind == Setting::Kind::structure
            ? fmt::format("Play with your own {}.", bare(label_of(setting.key, resolved, run)))
            : fmt::format("Play with {}.", phrase_of({setting.key, setting.value}, resolved, run)));
  }
  for (const RuleInForce& rule : run.house_rules) {
    const std::vector<int>& bound = rule.players;
    if (bound.empty()) continue;
    rules.push_back((bound.size() == run.players.size() ? "" : "For " + names_of_players(run, bound) + ": ") +
                    (rule.says.empty() ? "Play with your rule of " + as_words(rule.name) + "." : rule.says));
  }
  if (!run.shuffles_seats) {
    rules.push_back(fmt::format("Sit in this order, each to the left of the last: {}. {} always starts.",
                                listed(run.names(), "and"), subject_of(run, 0)));
  }
  return rules;
}

LadderWords::LadderWords(const Ladder& ladder, const Variant& variant)
    : ladder_(ladder),
      run_(variant.run_settings()),
      deeds_(ladder.rungs.size()),
      points_a_rung_(points_a_rung(ladder)) {
  // The easiest rung has the most to explain, so the rules come in its order.
  std::vector<TableRule> told;
  for (int number = ladder.last_rung(); number >= 0; --number) {
    const Value::Map& rung = ladder.rungs[number];
    const Variant played = ladder.with_everyone_on(number, variant);
    ResolvedSettings resolved = played.resolved_settings();
    deeds_[number] = deeds_on(rung, resolved);
    // A rule that the rungs replace, such as the tiles of the first round, would contradict them.
    std::ranges::copy(played.setup->table_rules(), std::back_inserter(told));
    std::erase_if(resolved.settings, [&](const Setting& setting) {
      return keys::is_of_rule(setting.key) &&
             (rung.contains(setting.key.back()) || is_told_by(told, setting));
    });
    for (std::string& rule : changed_rules(played, resolved)) add_once(rules_, std::move(rule));
    if (number > 0) continue;
    std::erase_if(resolved.settings,
                  [&](const Setting& setting) { return rung.contains(setting.key.back()); });
    for (const std::string& other : handicaps_in_words(resolved, run_))
      rules_.push_back("In every game, " + other);
  }
}

std::string LadderWords::rung(int number) const { return "You " + replaced(deeds_[number], "[s]", "") + "."; }

std::string LadderWords::place_of(const std::vector<int>& players, int rung) const {
  return told_to(run_, players, deeds_[rung],
                 counts_head_starts() ? "" : fmt::format(", on rung {},", rung)) +
         ".";
}

std::vector<std::string> LadderWords::places(const RungByPlayer& positions) const {
  std::map<int, std::vector<int>, std::greater<>> by_rung;
  for (const Player player : everyone_in(run_)) by_rung[positions[player]].push_back(index(player));
  std::vector<std::string> sentences;
  sentences.reserve(by_rung.size());
  for (const auto& [rung, players] : by_rung) sentences.push_back(place_of(players, rung));
  return sentences;
}

std::vector<std::string> LadderWords::moves() const {
  const int step = mark_of(ladder_.step);
  const int had = mark_of(ladder_.step > 4 ? 2 : 1);
  const GameInfo& info = run_.game->info();
  const bool has_teams = run_.team_count() < run_.player_count();
  const char* several = has_teams ? "each loser" : "everyone else";
  const std::string others = run_.player_count() > 2 ? several : "the loser";
  std::vector<std::string> lines;
  if (counts_head_starts()) {
    lines = {
        fmt::format("After each game the winner's head start drops by {}.", step),
        fmt::format("If it was less than {}, it drops to 0, and {} gains the difference.", step, others)};
    if (step > had)
      lines.back() += fmt::format(" So if the winner had {}, {} gains {}.", had, others, step - had);
    lines.back() += fmt::format(" No head start goes above {}.", mark_of(ladder_.last_rung()));
  } else {
    lines = {fmt::format("After each game the winner moves {} toward rung 0.", counted(step, "rung")),
             fmt::format("{}, {} moves 1 rung away from rung 0.",
                         step == 1 ? "If the winner is on rung 0 already"
                                   : "For each rung that the winner can't move",
                         others)};
    if (step > had)
      lines.back() += fmt::format(" So a winner on rung {} goes to rung 0, and {} moves {}.", had, others,
                                  counted(step - had, "rung"));
    lines.back() += fmt::format(" No one goes past rung {}.", ladder_.last_rung());
  }
  if (has_teams) {
    lines.emplace_back(
        counts_head_starts()
            ? "Each teammate gets the whole head start, and it changes for all of the team together."
            : "Teammates move together, and each does what their rung says.");
  }
  lines.emplace_back("A tie changes nothing.");
  if (info.min_players < run_.player_count())
    lines.back() += fmt::format(" Nothing changes for anyone who didn't play{}.",
                                has_teams ? ", unless a teammate did" : "");
  if (run_.player_count() < info.max_players)
    lines.back() += " A guest starts where the most similar player first did.";
  return lines;
}

Table LadderWords::table() const {
  Table table = Table::of(rungs_schema);
  for (int number = 0; number <= ladder_.last_rung(); ++number) table.add(number, rung(number));
  return table;
}

}  // namespace popsim
