#include "analysis/sheets/listing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/numbers.h"

namespace popsim::sheets {
namespace {

constexpr std::size_t max_entries = 200'000;

void count_entry(Listing& listing) {
  if (++listing.entries <= max_entries) return;
  listing.refuse("", fmt::format("the sheet is over the limit of {} plays and scores; keep only this game's",
                                 with_commas(max_entries)));
}

std::string key_of(const std::string& name) { return fold_case(csv::tidy(name)); }

}  // namespace

Names::Names(const RunSettings& run, const Value::List& aliases, const std::vector<std::string>& handicaps)
    : handicaps_{{rung, rung}}, players_(run.names()) {
  for (const std::string& name : handicaps) {
    handicaps_[csv::letters_of(name)] = name;
    if (name == keys::trait::handicap) handicaps_["headstart"] = name;
  }
  for (const Player player : First<Player>(run.player_count())) {
    const std::string& team = run.players[index(player)].team;
    if (!team.empty()) meanings_[key_of(team)].players.add(player);
  }
  for (const Player player : First<Player>(run.player_count()))
    meanings_[key_of(run.players[index(player)].name)] = {SetOf<Player>(player)};
  std::map<std::string, Meaning> choices = meanings_;
  choices.insert({{"guest", {{}, true}}, {"none", {}}});
  meanings_.try_emplace("anonymous player", Meaning{{}, true});  // as BoardGameGeek and BG Stats write it
  for (const Value& alias : aliases) {
    const std::string text = to_plain(alias);
    const std::size_t sign = text.rfind('=');
    const auto choice =
        sign == std::string::npos ? choices.end() : choices.find(key_of(text.substr(sign + 1)));
    if (choice == choices.end())
      alias.origin().refuse(fmt::format("give the sheet's name, then =, then one of {}, guest or none",
                                        join(run.names(), ", ")));
    meanings_[key_of(text.substr(0, sign))] = choice->second;
  }
}

const Names::Meaning* Names::find(const std::string& name) const {
  const auto found = meanings_.find(key_of(name));
  return found == meanings_.end() ? nullptr : &found->second;
}

bool Names::is_someone(const std::string& name) const {
  const Meaning* meaning = find(name);
  return meaning != nullptr && (meaning->is_guest || !meaning->players.empty());
}

Names::Heading Names::read_heading(const std::string& heading) const {
  if (find(heading) != nullptr) return {heading, ""};
  const auto parts_words = [](char c) {
    return std::string_view(" _.-:()").find(c) != std::string_view::npos;
  };
  std::string text = replaced(replaced(key_of(heading), "’", "'"), "'s ", " ");
  if (text.ends_with(')')) text.pop_back();
  Heading best;
  for (const auto& [name, meaning] : meanings_) {
    if (name.size() >= text.size() || name.size() <= best.owner.size()) continue;
    const std::size_t rest = text.size() - name.size();
    if (text.starts_with(name) && (parts_words(text[name.size()]) || text[name.size()] == '\''))
      best = {name, csv::letters_of(text.substr(name.size()))};
    if (text.ends_with(name) && parts_words(text[rest - 1]))
      best = {name, csv::letters_of(text.substr(0, rest))};
  }
  return best;
}

void Listing::refuse(const std::string& place, const std::string& why) const {
  throw InputError(fmt::format("{}{}: {}", path, place, why));
}

ListedGame& Listing::add(ListedGame game) {
  count_entry(*this);
  return games.emplace_back(std::move(game));
}

void Listing::add(ListedGame& game, ListedScore score) {
  count_entry(*this);
  game.scores.push_back(std::move(score));
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.find_first_not_of("+-0123456789") == std::string_view::npos) return parse_number(cell);
  if (!csv::has_digit(fold_case(cell))) return std::nullopt;
  const auto [point, comma] = csv::amount_in(cell);
  // No score is in the thousands, so 17.000 and 17,000 are both 17.
  return !comma || (point && std::abs(*point) < std::abs(*comma)) ? point : comma;
}

std::optional<int> score_in(std::string_view cell) {
  std::string text(cell);
  std::erase(text, ' ');
  if (text.starts_with('=')) text.erase(0, 1);
  // A sum that was kept up during play may end in its sign.
  if (text.ends_with('+') || text.ends_with('-')) text.pop_back();
  if (text.empty()) return std::nullopt;
  const bool is_sum = !number_in(text);
  int sum = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = is_sum ? std::min(text.find_first_of("+-", start + 1), text.size()) : text.size();
    const std::string term = text.substr(start, end - start);
    const std::optional<double> number = number_in(term);
    if (!number || *number != std::round(*number) || std::abs(*number) >= 1e6) return std::nullopt;
    // A date such as 2026-11-12 or 7-03 is no sum.
    if (is_sum && (std::abs(*number) >= 1900 || (term.starts_with("-0") && term.size() > 2)))
      return std::nullopt;
    sum += static_cast<int>(*number);
    start = end;
  }
  return sum;
}

}  // namespace popsim::sheets
