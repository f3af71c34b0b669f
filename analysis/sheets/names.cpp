#include "analysis/sheets/names.h"

#include <fmt/core.h>

#include "sim/base/csv/cells.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::sheets {
namespace {

std::string key_of(const std::string& name) { return fold_case(csv::tidy(name)); }

}  // namespace

Names::Names(const RunSettings& run, const Value::List& aliases) {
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

}  // namespace popsim::sheets
