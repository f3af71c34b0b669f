#include "analysis/sheets/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "analysis/sheets/listing.h"

namespace popsim {
namespace {

constexpr Hint say_who_it_is{
    "add the name to the experiment's players, or say what it is with `name` NAME=PLAYER, "
    "`name` NAME=guest (those games are skipped) or `name` NAME=none (a column that is no one's scores)"};

using sheets::ListedGame;
using sheets::ListedScore;
using sheets::Listing;
using sheets::score_in;

constexpr std::uint64_t max_sheet_bytes = 64U << 20U;
constexpr std::size_t max_sheet_games = 2000;
constexpr std::size_t most_named = 8;

/// The letters of the title under which the listing has this game, if it has titles at all.
std::string title_in(const Listing& listing, const SheetRequest& request, const GameInfo& info) {
  const std::string& path = listing.path;
  std::map<std::string, std::string> titles;
  for (const ListedGame& game : listing.games)
    titles.try_emplace(csv::letters_of(game.title), excerpt(game.title));
  titles.erase("");
  std::string wanted = csv::letters_of(request.title ? to_plain(*request.title) : info.title);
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
  throw InputError(fmt::format("{}: no play is of {}; the sheet {}", path, info.title, has),
                   Hint{"if one of those is this game, name it with `title`"});
}

/// The names in "Mum & Dad" or "Team Max and Ivy".
std::vector<std::string> people_in(std::string list) {
  if (same_name(list.substr(0, 5), "team ")) list.erase(0, 5);
  for (const char* separator : {" and ", "&", "+", "/", ";"}) list = replaced(list, separator, ",");
  return split(list, ',');
}

/// Turns the games as they are written into those of the experiment's players.
class SheetChecker {
 public:
  SheetChecker(const SheetRequest& request, const RunSettings& run, const SheetQuestions& model)
      : request_(request), run_(run), model_(model), names_(run, request.aliases, model.handicaps) {
    if (!request.zeros) return;
    zero_is_absence_ = same_name(to_plain(*request.zeros), "absent");
    if (!zero_is_absence_ && !same_name(to_plain(*request.zeros), "score"))
      request.zeros->origin().refuse("give score or absent");
  }

  ScoreSheet load(const std::string& path, const InputFiles& files) && {
    csv::TextFile file(path, max_sheet_bytes, files);
    listing_.path = path;
    listing_ = read_listing(file);
    keep_this_title(title_in(listing_, request_, run_.game->info()));
    check_names(file.decoder().encoding());
    warn_of_namesakes();
    for (const ListedGame& game : listing_.games) {
      for (const ListedScore& entry : game.scores) names_teams_ |= !entry.team.empty();
    }
    for (const ListedGame& game : listing_.games) read(game);
    settle_zeros();
    std::erase_if(sheet_.games, [&](const RealGame& game) {
      const bool is_impossible = !model_.can_play(game.players);
      if (is_impossible) skipped_.add("that can't be played by those who have scores");
      return is_impossible;
    });
    if (sheet_.games.empty())
      listing_.refuse(
          "", "no game can be used; add some with a score for each player. " + skipped_.describe("game"));
    if (sheet_.games.size() > max_sheet_games)
      listing_.refuse("", fmt::format("the sheet is over the limit of {} games; keep the latest",
                                      with_commas(max_sheet_games)));
    sheet_.lacks_games = sheet_.games.size() < listing_.games.size();
    settle_teams();
    settle_winners();
    warn_of_absentees();
    sheet_.digest = file.digest();
    sheet_.report = path + ": " + report();
    if (const std::string remark = file.decoder().remark(); !remark.empty()) sheet_.report += " " + remark;
    return std::move(sheet_);
  }

 private:
  Listing read_listing(csv::TextFile& file) const {
    const std::string_view start = trim(file.ahead());
    if (start.empty())
      listing_.refuse("",
                      "the file is empty; it needs the players' names, and a line of scores for each game");
    if (start.starts_with('<') &&
        (start.find("</") != std::string::npos || start.find("/>") != std::string::npos))
      listing_.refuse(
          "", "this is XML or HTML, which is not read; give a CSV file, or a JSON export of BG Stats");
    if (start.starts_with('{') || (start.starts_with('[') && trim(start.substr(1)).starts_with('{')))
      return sheets::read_bg_stats(file);
    const GameInfo& info = run_.game->info();
    const std::string title = csv::letters_of(request_.title ? to_plain(*request_.title) : info.title);
    return sheets::read_score_rows(file, names_, {title, info.name});
  }

  void keep_this_title(const std::string& title) {
    std::set<std::string> others;
    const auto dropped = std::erase_if(listing_.games, [&](const ListedGame& game) {
      const bool is_other = csv::letters_of(game.title) != title;
      if (is_other) others.insert(game.title.empty() ? "no title" : excerpt(game.title));
      return is_other;
    });
    const std::vector<std::string> titles(others.begin(), others.end());
    skipped_.add(fmt::format("of other titles ({})", some_of(titles, most_named)),
                 static_cast<std::int64_t>(dropped));
    std::erase_if(listing_.games, [&](const ListedGame& game) {
      const auto is_blank = [](const ListedScore& entry) { return csv::is_missing(entry.score); };
      const char* reason = game.reason_to_skip;
      if (game.winner.empty() && std::ranges::all_of(game.scores, [&](const ListedScore& entry) {
            return is_blank(entry) || score_in(entry.score) == 0;
          }))
        reason = "with no scores";
      if (reason != nullptr) skipped_.add(reason);
      return reason != nullptr;
    });
  }

  void check_names(const std::string& encoding) const {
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
    const std::string fault = fmt::format(
        "{}{}: {} {} no player of the experiment, which has {}", listing_.path, place,
        some_of(unknown, most_named), unknown.size() > 1 ? "match" : "matches", listed(run_.names(), "and"));
    if (encoding.empty() || encoding.starts_with("UTF")) throw InputError(fault, say_who_it_is);
    throw InputError(fmt::format("{}. The likely cause is the encoding, since the file is not UTF-8 and was "
                                 "read as {}. Saving it as UTF-8 would rule that out",
                                 fault, encoding),
                     say_who_it_is);
  }

  void warn_of_namesakes() {
    std::map<std::string, std::set<std::string>> ids;
    for (const ListedGame& game : listing_.games) {
      for (const ListedScore& entry : game.scores) {
        std::set<std::string>& known = ids[fold_case(entry.name)];
        if (entry.id.empty() || names_.find(entry.name)->players.empty() || !known.insert(entry.id).second ||
            known.size() != 2)
          continue;
        sheet_.warnings.push_back(
            fmt::format("{}{}: the file has two players named {}, and they count as one; if they are two "
                        "people, rename one",
                        listing_.path, entry.place, excerpt(entry.name)));
      }
    }
  }

  /// Whether those who have scores were paired otherwise than in the experiment.
  [[nodiscard]] bool has_other_teams(const ListedGame& written) const {
    std::map<std::string, std::string> team_of_side;
    std::map<std::string, std::string> side_of_team;
    for (const ListedScore& entry : written.scores) {
      for (const Player player : names_.find(entry.name)->players) {
        const std::string side = run_.players[index(player)].side();
        const std::string team = entry.team.empty() ? "\n" + entry.name : entry.team;
        const bool differs = team_of_side.try_emplace(side, team).first->second != team ||
                             side_of_team.try_emplace(team, side).first->second != side;
        if (differs && names_teams_) return true;
      }
    }
    // Some exports say only that there were teams.
    return written.is_in_teams && !names_teams_ && run_.team_count() == run_.player_count() &&
           team_of_side.size() > 2 && team_of_side.size() == written.scores.size();
  }

  /// `names` holds the name under which each player was entered.
  void enter(ScoredGame& game, ByPlayer<std::string>& names, SetOf<Player> players, int score,
             const ListedScore& entry) const {
    for (const Player player : players) {
      // The members of a team that plays as one may each be listed with its score.
      if (game.players.has(player) && (game.scores[player] != score || same_name(names[player], entry.name)))
        listing_.refuse(entry.place,
                        run_.players[index(player)].name +
                            " has two scores in one game; remove one, or give each game its own number");
      game.players.add(player);
      game.scores[player] = score;
      names[player] = entry.name;
    }
  }

  void note_handicaps(RealGame& game, SetOf<Player> players, const ListedScore& entry) const {
    const std::string& name = run_.players[index(players.front())].name;
    for (const auto& [setting, cell] : entry.handicaps) {
      const bool is_rung = setting == sheets::Names::rung;
      const std::optional<int> number = score_in(cell);
      const std::optional<bool> flag = csv::yes_or_no_in(cell);
      if (is_rung ? !number || *number < 0 : !number && !flag) {
        listing_.refuse(entry.place,
                        fmt::format("{}'s {} is {}; give {} for each game that {} played", name,
                                    as_words(setting), cell.empty() ? "blank" : excerpt(cell),
                                    is_rung ? "its number" : "a whole number, or 0 for none,", name));
      }
      for (const Player player : players) {
        if (is_rung) game.rungs[player] = number;
        if (!is_rung) game.handicaps[player][setting] = number ? Value(*number) : Value(flag == true);
      }
    }
  }

  /// Whom a name stands for, or else the one player, such as "Mum and Dad" in Poker, of whom it is a member.
  [[nodiscard]] const sheets::Names::Meaning* side_of(const std::string& name) const {
    if (const auto* known = names_.find(name)) return known;
    std::vector<std::string> sides = run_.names();
    std::erase_if(sides, [&](const std::string& side) {
      return std::ranges::none_of(
          people_in(side), [&](const std::string& member) { return same_name(trim(member), trim(name)); });
    });
    return sides.size() == 1 ? names_.find(sides.front()) : nullptr;
  }

  /// Empty for a tie, which is the word, or the names of several sides.
  [[nodiscard]] SetOf<Player> winners_named(const ListedGame& written, SetOf<Player> players) const {
    if (players.empty())
      listing_.refuse(written.place,
                      "this game has a winner, but shows no one who played; give each player's head start, "
                      "rung or score in it");
    std::vector<std::string> parts = {written.winner};
    if (names_.find(written.winner) == nullptr) {
      if (csv::is_among(csv::letters_of(written.winner), "tie tied draw atie noone nobody")) return {};
      parts = people_in(written.winner);
    }
    SetOf<Player> winners;
    for (const std::string& name : parts) {
      const sheets::Names::Meaning* who = side_of(name);
      if (who == nullptr || (who->players & players).empty()) {
        listing_.refuse(
            written.place,
            fmt::format("the winner \"{}\" is {}; give the name of one who played, or tie",
                        excerpt(trim(name)),
                        who == nullptr ? "no player of the experiment" : "not among this game's players"));
      }
      winners = winners | who->players;
    }
    return one_of_each_team(winners, run_).several() ? SetOf<Player>()
                                                     : with_teammates(winners, run_) & players;
  }

  /// A winner who lacks the highest score is the one sign that the head starts were left out of the scores.
  void settle_winners() {
    for (RealGame& game : sheet_.games) {
      if (!game.has_scores) continue;
      const SetOf<Player> leaders = sheet_.leaders_in(game, run_);
      const bool is_level = one_of_each_team(leaders, run_).several();
      if (!named_winners_.contains(game.place)) {
        game.winners = is_level ? SetOf<Player>() : leaders;
      } else if (run_.house_rules.empty() &&
                 (game.winners.empty() ? !is_level : !(game.winners - leaders).empty())) {
        throw InputError(fmt::format(
            "{}: {} has the highest score, but is not the winner; a score must include any head start",
            game.place, run_.players[index(leaders.front())].name));
      }
    }
  }

  /// One who has a handicap noted was there.
  [[nodiscard]] bool may_be_absent(const ListedScore& entry, const ListedGame& written) const {
    return entry.handicaps.empty() && std::ssize(written.scores) > run_.game->info().min_players;
  }

  void keep(RealGame game, const ListedGame& written) {
    if (!written.winner.empty() && named_winners_.insert(game.place).second)
      game.winners = winners_named(written, game.players);
    sheet_.games.push_back(std::move(game));
  }

  void read(const ListedGame& written) {
    if (has_other_teams(written)) return skipped_.add("not played in the experiment's teams");
    RealGame game{{}, listing_.path + written.place};
    game.has_scores = written.winner.empty() ||
                      !std::ranges::all_of(written.scores, std::ranges::empty, &ListedScore::score);
    ByPlayer<std::string> names;
    const char* reason = nullptr;
    const std::size_t earlier_zeros = zeros_.size();
    for (const ListedScore& entry : written.scores) {
      const auto [players, is_guest] = *names_.find(entry.name);
      const std::optional<int> score = game.has_scores ? score_in(entry.score) : 0;
      const bool is_zero = game.has_scores && score == 0;
      if ((players.empty() && !is_guest) || (is_zero && zero_is_absence_)) continue;
      if (is_guest || (game.has_scores && csv::is_missing(entry.score))) {
        reason = is_guest ? "with a guest" : "with a score missing";
        continue;
      }
      if (!score)
        listing_.refuse(
            entry.place,
            fmt::format("{}'s score is {}, which is no whole number; correct it, or leave it blank",
                        excerpt(entry.name), excerpt(entry.score)));
      enter(game, names, players, *score, entry);
      note_handicaps(game, players, entry);
      if (is_zero && may_be_absent(entry, written)) zeros_.push_back(entry);
    }
    if (reason != nullptr) {
      zeros_.resize(earlier_zeros);
      return skipped_.add(reason);
    }
    keep(std::move(game), written);
  }

  void settle_zeros() {
    if (zeros_.empty() || request_.zeros) return;
    const std::string first =
        fmt::format("{}{}: {} has a 0{}", listing_.path, zeros_.front().place, excerpt(zeros_.front().name),
                    zeros_.size() > 1 ? fmt::format(", the first of {}", with_commas(zeros_.size())) : "");
    if (!model_.is_zero_a_usual_score())
      throw InputError(first + ", which is a rare score in this game, and might mean absent",
                       Hint{"leave such cells blank, or add `zero` absent or `zero` score"});
    if (listing_.is_grid)
      sheet_.warnings.push_back(first +
                                ". That is a usual score in this game, so it counts as one; for a player who "
                                "was absent, leave the cell blank");
  }

  /// Teammates whose scores are equal in every game have each been given the team's.
  void settle_teams() {
    int equal = 0;
    std::vector<std::string> unequal;
    for (const RealGame& game : sheet_.games) {
      std::map<std::string, std::set<int>> scores;
      for (const Player player : game.players)
        scores[run_.players[index(player)].side()].insert(game.scores[player]);
      if (!game.has_scores || std::cmp_equal(scores.size(), game.players.size())) continue;
      if (std::ranges::all_of(scores, [](const auto& side) { return side.second.size() == 1; }))
        ++equal;
      else
        unequal.push_back(game.place);
    }
    sheet_.has_team_scores = equal > 0 && unequal.empty();
    if (!unequal.empty() && equal >= 3 * std::ssize(unequal))
      throw InputError(unequal.front() +
                       ": teammates have different scores here, but share their team's score in most games; "
                       "correct the game, or remove it if the teams were others");
  }

  void warn_of_absentees() {
    for (const Player player : First<Player>(run_.player_count())) {
      if (std::ranges::any_of(sheet_.games, [&](const RealGame& game) { return game.players.has(player); }))
        continue;
      sheet_.warnings.push_back(fmt::format(
          "{}: {} is in none of the games, so that player's traits are still only the starting guess",
          listing_.path, run_.players[index(player)].name));
    }
  }

  [[nodiscard]] std::string report() const {
    const auto short_games = std::ranges::count_if(
        sheet_.games, [&](const RealGame& game) { return game.players.size() < run_.player_count(); });
    std::string text =
        fmt::format("Used {}, {}from {}. {} {}", counted(sheet_.games.size(), "game"),
                    short_games > 0 ? with_commas(short_games) + " of them without everyone, " : "",
                    listing_.layout, skipped_.describe("game"), listing_.skipped_rows.describe("other row"));
    if (const auto count = std::ranges::count(sheet_.games, false, &RealGame::has_scores); count > 0)
      text += fmt::format(" Only the winner is known of {}.", counted(count, "game"));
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
  sheets::Names names_;
  bool zero_is_absence_ = false;
  bool names_teams_ = false;  ///< Whether the sheet says who played with whom.
  Listing listing_;
  ScoreSheet sheet_;
  csv::SkipCounts skipped_;
  std::set<std::string> named_winners_;  ///< The places of the games whose winner the sheet names.
  std::vector<ListedScore> zeros_;       ///< Those in games that could have been played without their owners.
};

}  // namespace

ByPlayer<int> team_scores(const ScoredGame& game, const RunSettings& run) {
  ByPlayer<int> sums{};
  for (const Player one : game.players) {
    for (const Player member : with_teammates(SetOf<Player>(one), run) & game.players)
      sums[one] += game.scores[member];
  }
  return sums;
}

SetOf<Player> ScoreSheet::leaders_in(const ScoredGame& game, const RunSettings& run) const {
  const ByPlayer<int> sides = has_team_scores ? game.scores : team_scores(game, run);
  int top = std::numeric_limits<int>::min();
  for (const Player player : game.players) top = std::max(top, sides[player]);
  SetOf<Player> leaders;
  for (const Player player : game.players) leaders.add_if(sides[player] == top, player);
  return leaders;
}

ScoreSheet ScoreSheet::load(const SheetRequest& request, const RunSettings& run, const SheetQuestions& model,
                            const InputFiles& files) {
  if (!request.path)
    throw InputError("fit needs the scores of some real games",
                     Hint{"add `scores` sheet.csv, a file with the players' names and a line for each game"});
  const std::string path = to_plain(*request.path);
  ScoreSheet sheet = SheetChecker(request, run, model).load(path, files);
  sheet.path = request.path->origin().locate(path);
  return sheet;
}

}  // namespace popsim
