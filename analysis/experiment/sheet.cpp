#include "analysis/experiment/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/experiment/sheet_layouts.h"
#include "sim/base/hint.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/films/cells.h"

namespace popsim {
namespace {

constexpr std::uint64_t max_sheet_bytes = 64U << 20U;
constexpr std::size_t max_sheet_games = 2000;
constexpr std::size_t most_named = 8;

/// Whom the names on a sheet stand for.
class SheetNames {
 public:
  struct Meaning {
    SetOf<Player> players;  ///< A player, or a whole team. Empty for a guest, and for what is no one.
    bool is_guest = false;
  };

  SheetNames(const RunSettings& run, const Value::List& aliases) {
    for (const Player player : First<Player>(run.player_count())) {
      const std::string& team = run.players[index(player)].team;
      if (!team.empty()) meanings_[key_of(team)].players.add(player);
    }
    for (const Player player : First<Player>(run.player_count()))
      meanings_[key_of(run.players[index(player)].name)] = {SetOf<Player>(player)};
    std::map<std::string, Meaning> choices = meanings_;
    choices.insert({{"guest", {{}, true}}, {"none", {}}});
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

  /// Null if the name is unknown.
  [[nodiscard]] const Meaning* find(const std::string& name) const {
    const auto found = meanings_.find(key_of(name));
    return found == meanings_.end() ? nullptr : &found->second;
  }

 private:
  static std::string key_of(const std::string& name) { return fold_case(films::tidy(name)); }

  std::map<std::string, Meaning> meanings_;
};

/// The letters of the title under which the listing has this game, if it has titles at all.
std::string title_in(const Listing& listing, const SheetRequest& request, const GameInfo& info,
                     const std::string& path) {
  std::map<std::string, std::string> titles;
  for (const ListedGame& game : listing.games)
    titles.try_emplace(films::letters_of(game.title), excerpt(game.title));
  titles.erase("");
  std::string wanted = films::letters_of(request.title ? to_plain(*request.title) : info.title);
  if (titles.contains(wanted)) return wanted;
  if (!request.title && titles.empty()) return "";
  if (!request.title && titles.size() == 1 && titles.contains(info.name)) return info.name;

  std::vector<std::string> known;
  std::vector<std::string> alike;
  for (const auto& [letters, title] : titles) {
    known.push_back(title);
    if (letters.find(wanted) != std::string::npos || letters.find(info.name) != std::string::npos)
      alike.push_back(title);
  }
  const std::string has =
      known.empty() ? "names no titles" : "has " + some_of(alike.empty() ? known : alike, most_named);
  if (request.title) request.title->origin().refuse(fmt::format("{} has no such title; it {}", path, has));
  throw HintedError(fmt::format("{}: no play is of {}; the sheet {}", path, info.title, has),
                    Hint::name_the_title);
}

/// Turns the games as they are written into those of the experiment's players.
class SheetChecker {
 public:
  SheetChecker(const SheetRequest& request, const RunSettings& run, const SheetQuestions& model)
      : request_(request), run_(run), model_(model), names_(run, request.aliases) {
    if (!request.zeros) return;
    zero_is_absence_ = same_name(to_plain(*request.zeros), "absent");
    if (!zero_is_absence_ && !same_name(to_plain(*request.zeros), "score"))
      request.zeros->origin().refuse("give score or absent");
  }

  ScoreSheet load(const std::string& path) && {
    films::TextFile file(path, max_sheet_bytes);
    const std::string_view start = trim(file.ahead());
    if (start.empty())
      throw InputError(
          path + ": the file is empty; it needs the players' names, and a line of scores for each game");
    listing_ =
        start.starts_with('{') || start.starts_with("[{")
            ? read_bg_stats(file)
            : read_score_rows(file, [&](const std::string& name) { return names_.find(name) != nullptr; });
    keep_this_title(title_in(listing_, request_, run_.game->info(), path));
    check_names();
    for (const ListedGame& game : listing_.games) read(game);
    drop_totals();
    settle_zeros();
    std::erase_if(sheet_.games, [&](const ScoredGame& game) {
      const bool is_impossible = !model_.can_play(game.players);
      if (is_impossible) skipped_.add("that can't be played by those who have scores");
      return is_impossible;
    });
    if (sheet_.games.empty() || sheet_.games.size() > max_sheet_games) {
      throw InputError(sheet_.games.empty()
                           ? fmt::format("{}: no game can be used; add some with a score for each player. {}",
                                         path, skipped_.describe("game"))
                           : fmt::format("{}: the sheet is over the limit of {} games; keep the latest", path,
                                         with_commas(max_sheet_games)));
    }
    settle_teams();
    warn_of_absentees(path);
    sheet_.digest = file.digest();
    sheet_.report = path + ": " + report();
    for (const std::string& remark : file.remarks()) sheet_.report += " " + remark;
    return std::move(sheet_);
  }

 private:
  void keep_this_title(const std::string& title) {
    std::erase_if(listing_.games, [&](const ListedGame& game) {
      const auto is_blank = [](const ListedScore& entry) { return films::is_missing(entry.score); };
      const char* reason = game.reason_to_skip;
      if (std::ranges::all_of(game.scores, [&](const ListedScore& entry) {
            return is_blank(entry) || score_in(entry.score) == 0;
          }))
        reason = "with no scores";
      if (films::letters_of(game.title) != title) reason = "of other titles";
      if (reason != nullptr) skipped_.add(reason);
      return reason != nullptr;
    });
  }

  void check_names() const {
    std::vector<std::string> unknown;
    std::string place;
    for (const ListedGame& game : listing_.games) {
      for (const ListedScore& entry : game.scores) {
        if (names_.find(entry.name) != nullptr || unknown.size() > 100) continue;
        if (place.empty()) place = entry.name_place;
        add_once(unknown, "\"" + excerpt(entry.name) + "\"");
      }
    }
    if (unknown.empty()) return;
    throw HintedError(fmt::format("{}: {} {} no player of the experiment, which has {}", place,
                                  some_of(unknown, most_named), unknown.size() > 1 ? "match" : "matches",
                                  listed(run_.names(), "and")),
                      Hint::say_who_it_is);
  }

  /// `names` holds the name under which each player was entered.
  void enter(ScoredGame& game, ByPlayer<std::string>& names, SetOf<Player> players, int score,
             const ListedScore& entry) const {
    for (const Player player : players) {
      // The members of a team that plays as one may each be listed with its score.
      if (game.players.has(player) && (game.scores[player] != score || same_name(names[player], entry.name)))
        throw InputError(
            fmt::format("{}: {} has two scores in one game; remove one, or give each game its own number",
                        entry.place, run_.players[index(player)].name));
      game.players.add(player);
      game.scores[player] = score;
      names[player] = entry.name;
    }
  }

  void read(const ListedGame& written) {
    ScoredGame game{.players = {}, .place = written.place};
    ByPlayer<std::string> names;
    const char* reason = nullptr;
    const std::size_t earlier_zeros = zeros_.size();
    for (const ListedScore& entry : written.scores) {
      const auto [players, is_guest] = *names_.find(entry.name);
      const std::optional<int> score = score_in(entry.score);
      if ((players.empty() && !is_guest) || (score == 0 && zero_is_absence_)) continue;
      if (is_guest || films::is_missing(entry.score)) {
        reason = is_guest ? "with a guest" : "with a score missing";
        continue;
      }
      if (!score)
        throw InputError(
            fmt::format("{}: {}'s score is {}, which is no whole number; correct it, or leave it blank",
                        entry.place, excerpt(entry.name), excerpt(entry.score)));
      enter(game, names, players, *score, entry);
      if (score == 0 && written.scores.size() > static_cast<std::size_t>(run_.game->info().min_players))
        zeros_.push_back(entry);
    }
    if (written.is_in_teams && run_.team_count() == run_.player_count() &&
        std::cmp_equal(game.players.size(), written.scores.size()) && game.players.size() > 2)
      reason = "played in teams, which the experiment doesn't have";
    if (reason == nullptr) return sheet_.games.push_back(std::move(game));
    skipped_.add(reason);
    zeros_.resize(earlier_zeros);
  }

  /// A sheet with only the players' columns has no place for the word "total".
  void drop_totals() {
    if (!listing_.is_grid || sheet_.games.size() < 3) return;
    ByPlayer<std::int64_t> sums{};
    const First<Player> all_players(run_.player_count());
    for (const ScoredGame& game : sheet_.games) {
      for (const Player player : all_players) sums[player] += game.scores[player];
    }
    const auto totals = std::ranges::find_if(sheet_.games, [&](const ScoredGame& game) {
      bool is_sum = true;
      for (const Player player : all_players)
        is_sum = is_sum && std::int64_t{2} * game.scores[player] == sums[player];
      return is_sum;
    });
    if (totals == sheet_.games.end()) return;
    sheet_.games.erase(totals);
    listing_.skipped_rows.add("of totals");
  }

  void settle_zeros() {
    if (zeros_.empty() || request_.zeros) return;
    const std::string first =
        fmt::format("{}: {} has a 0{}", zeros_.front().place, excerpt(zeros_.front().name),
                    zeros_.size() > 1 ? fmt::format(", the first of {}", with_commas(zeros_.size())) : "");
    if (!model_.is_zero_a_usual_score())
      throw HintedError(first + ", which is a rare score in this game, and might mean absent",
                        Hint::say_what_zero_means);
    if (listing_.is_grid)
      sheet_.warnings.push_back(first +
                                ". That is a usual score in this game, so it counts as one; for a player who "
                                "was absent, leave the cell blank");
  }

  /// Teammates whose scores are equal in every game have each been given the team's.
  void settle_teams() {
    bool has_partners = false;
    bool all_are_equal = true;
    for (const ScoredGame& game : sheet_.games) {
      for (const Player one : game.players) {
        for (const Player other : game.players) {
          const std::string& team = run_.players[index(one)].team;
          if (one == other || team.empty() || team != run_.players[index(other)].team) continue;
          has_partners = true;
          all_are_equal = all_are_equal && game.scores[one] == game.scores[other];
        }
      }
    }
    sheet_.has_team_scores = has_partners && all_are_equal;
  }

  void warn_of_absentees(const std::string& path) {
    for (const Player player : First<Player>(run_.player_count())) {
      if (std::ranges::any_of(sheet_.games, [&](const ScoredGame& game) { return game.players.has(player); }))
        continue;
      sheet_.warnings.push_back(fmt::format(
          "{}: {} is in none of the games, so that player's traits are still only the starting guess", path,
          run_.players[index(player)].name));
    }
  }

  [[nodiscard]] std::string report() const {
    const auto short_games = std::ranges::count_if(
        sheet_.games, [&](const ScoredGame& game) { return game.players.size() < run_.player_count(); });
    std::string text =
        fmt::format("Used {}, {}from {}. {} {}", counted(sheet_.games.size(), "game"),
                    short_games > 0 ? with_commas(short_games) + " of them without everyone, " : "",
                    listing_.layout, skipped_.describe("game"), listing_.skipped_rows.describe("other row"));
    std::vector<std::string> columns;
    std::ranges::transform(listing_.unused_columns, std::back_inserter(columns), excerpt);
    if (!columns.empty()) text += fmt::format(" Columns not used: {}.", some_of(columns, most_named));
    if (sheet_.has_team_scores)
      text += " Teammates always have the same score, so it counts as the whole team's.";
    return text;
  }

  const SheetRequest& request_;
  const RunSettings& run_;
  const SheetQuestions& model_;
  SheetNames names_;
  bool zero_is_absence_ = false;
  Listing listing_;
  ScoreSheet sheet_;
  films::SkipCounts skipped_;
  std::vector<ListedScore> zeros_;  ///< Those in games that could have been played without their owners.
};

}  // namespace

ScoreSheet ScoreSheet::load(const SheetRequest& request, const RunSettings& run,
                            const SheetQuestions& model) {
  if (!request.path) throw HintedError("fit needs the scores of some real games", Hint::give_a_sheet);
  const std::string path = to_plain(*request.path);
  ScoreSheet sheet = SheetChecker(request, run, model).load(path);
  sheet.path = request.path->origin().locate(path);
  return sheet;
}

}  // namespace popsim
