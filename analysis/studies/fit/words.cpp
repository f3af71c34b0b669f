#include "analysis/studies/common/words.h"

#include <fmt/core.h>

#include "analysis/studies/fit/study.h"

namespace popsim {
namespace {

const CsvColumn name_column = CsvColumn::text("name", "the player's name");
const CsvColumn range_low =
    CsvColumn::number("low", "the low end of the range that holds 95% of the sets of traits that fit");
const CsvColumn prior_low = CsvColumn::number("prior_low", "the low end before the sheet");

const Schema players_forecast = {
    "forecast",
    "A row for each player of a fit.",
    {name_column,
     CsvColumn::number("win_rate", "with everyone playing: the mean over the sets of traits that fit"),
     range_low, CsvColumn::high(), CsvColumn::whole("games", "the player's games on the sheet"),
     CsvColumn::number("prior_win_rate", "the mean before the sheet"), prior_low,
     CsvColumn::high("prior_high"),
     CsvColumn::yes_or_no("fits", "false if no set of traits could have produced the sheet")}};

const Schema traits_schema = {"traits",
                              "A row for each fitted setting.",
                              {CsvColumn::text("setting", "its key"),
                               {"start", CsvColumn::Type::any, "the starting guess"},
                               {"fitted", CsvColumn::Type::any, "its value in fitted.toml"},
                               range_low,
                               CsvColumn::high(),
                               prior_low,
                               CsvColumn::high("prior_high")}};

const Schema sheet_check_schema = {
    "sheet_check",
    "A row for each figure by which the real sheet is set beside simulated ones.",
    {CsvColumn::text("figure", "score_mean, wins, score_sd, highest_score, lowest_score or lowest_top_score"),
     CsvColumn::text("name", "the player's name; empty for a figure of the whole sheet"),
     CsvColumn::number("real", "on the real sheet"),
     CsvColumn::number("simulated", "the mean of the simulated sheets"), CsvColumn::low(),
     CsvColumn::high()}};

const Schema score_shares_schema = {
    "score_shares",
    "A row for each player and score.",
    {name_column, CsvColumn::whole("score", "a score in one game"),
     CsvColumn::number("real_at_most", "the share of the player's real games with that score or less"),
     CsvColumn::number("simulated_at_most", "the same in simulated games")}};

const Schema more_games_schema = {
    "more_games",
    "How wide the ranges of the win rates would be after more real games.",
    {CsvColumn::whole("more_games", "further games that everyone plays"),
     CsvColumn::number("mean_width", "the mean over the players of high less low")}};

std::vector<Table> tables_of(const FitResult& result) {
  const std::vector<std::string> names = result.start->run_settings().names();
  Table forecast = Table::of(players_forecast);
  for (std::size_t at = 0; at < names.size(); ++at) {
    const auto& [was, now] = result.players[at].win_rate;
    forecast.add(names[at], now, result.players[at].games, was, Cell::yes_or_no(result.posterior.fits));
  }
  Table traits = Table::of(traits_schema);
  for (std::size_t at = 0; at < result.traits.size(); ++at) {
    const auto& [was, now] = result.traits[at];
    traits.rows.push_back({to_toml_key(result.unknowns[at].key), Cell::of(result.unknowns[at].setting.value),
                           Cell::of(result.posterior.center[at]), now.low, now.high, was.low, was.high});
  }
  constexpr ArrayBy<SheetFigure::Kind, const char*, 6> figures = {
      {"score_mean", "wins", "score_sd", "highest_score", "lowest_score", "lowest_top_score"}};
  Table check = Table::of(sheet_check_schema);
  for (const auto& [kind, owner, real, simulated, least, most] : result.check.figures)
    check.add(figures[kind], owner ? names[index(*owner)] : "", real, simulated);
  Table shares = Table::of(score_shares_schema);
  for (const auto& [player, scores, real, simulated] : result.check.shares) {
    for (std::size_t at = 0; at < scores.size(); ++at)
      shares.rows.push_back({names[index(player)], scores[at], real[at], simulated[at]});
  }
  Table widths = Table::of(more_games_schema);
  for (const auto& [games, width] : result.widths) widths.rows.push_back({games, width});
  return {forecast, traits, check, shares, widths};
}

std::string trait_name(const Unknown& unknown) {
  const std::string& label = unknown.setting.about.words.label;
  return label.empty() ? as_words(unknown.key.back()) : label;
}

void tell_who_is_behind(Answer& answer, const FitResult& result, const std::vector<Player>& order) {
  const RunSettings& run = result.start->run_settings();
  std::vector<std::string> shown;
  std::vector<std::string> assumed;
  for (const Player one : std::vector(order.rbegin(), order.rend())) {
    const FittedPlayer& player = result.players[index(one)];
    std::vector<int> ahead;
    for (const Player other : order) {
      if (player.behind.has(other)) ahead.push_back(index(other));
    }
    const bool is_news = (player.behind.bits() & ~player.was_behind.bits()) != 0;
    if (!ahead.empty())
      (is_news ? shown : assumed)
          .push_back(subject_of(run, index(one)) + " is behind " + names_of_players(run, ahead));
  }
  if (!shown.empty()) answer.say(Role::verdict, fmt::format("The sheet shows that {}.", join(shown, "; ")));
  if (!assumed.empty())
    answer.say(Role::verdict, fmt::format("As in the starting guess, {}.", join(assumed, "; ")));
}

/// Names each longest run of players, from the likeliest winner, of whom none is surely behind another.
void tell_who_is_close(Answer& answer, const FitResult& result, const std::vector<Player>& order) {
  std::vector<std::string> groups;
  for (auto first = order.begin(), covered = first; first != order.end(); ++first) {
    std::vector<std::string> group;
    auto last = first;
    const auto leads_last = [&](Player ahead) { return result.players[index(*last)].behind.has(ahead); };
    for (; last != order.end() && std::none_of(first, last, leads_last); ++last) {
      const Entrant& player = result.start->run_settings().players[index(*last)];
      add_once(group, player.team.empty() ? player.name : "team " + player.team);
    }
    if (last > covered && group.size() > 1) groups.push_back(listed(group, "and"));
    covered = std::max(covered, last);
  }
  if (!groups.empty())
    answer.say(Role::verdict, fmt::format("The sheet has too few games to tell who is stronger among {}.",
                                          join(groups, ", or among ")));
}

void tell_of_traits(Answer& answer, const FitResult& result) {
  std::vector<std::string> confounded;
  for (const FittedPlayer& player : result.players) {
    if (player.telling_traits.size() < 2) continue;
    for (const Unknown* trait : player.telling_traits) add_once(confounded, trait_name(*trait));
  }
  if (!confounded.empty())
    answer.say(Role::detail,
               fmt::format("Scores show how strong a player is, and not why: they can't tell {} apart.",
                           listed(confounded, "and")));
  for (std::size_t at = 0; const auto& [was, now] : result.traits) {
    const Unknown& unknown = result.unknowns[at++];
    if (unknown.owner || !(was.half_width() > 0)) continue;
    answer.say(Role::detail, now.half_width() < 0.8 * was.half_width()
                                 ? fmt::format("The sheet puts the {} at {}.", trait_name(unknown),
                                               Quantity(now, Quantity::Unit::number).range())
                                 : fmt::format("The sheet says little about the {}.", trait_name(unknown)));
  }
}

void tell_findings(Answer& answer, const FitResult& result) {
  std::vector<Player> order;
  for (const Player player : First<Player>(result.start->run_settings().player_count()))
    order.push_back(player);
  std::ranges::stable_sort(order, std::greater(),
                           [&](Player each) { return result.players[index(each)].win_rate.after.value; });
  tell_who_is_behind(answer, result, order);
  tell_who_is_close(answer, result, order);
  tell_of_traits(answer, result);
  answer.say(Role::detail,
             fmt::format("The ranges are {} wide on average. After 30 more games, expect about {}.",
                         share_gap(result.widths.at(0)).rough(), share_gap(result.widths.at(30)).rough()));
  if (result.share_used == 1) return;
  const double games = result.share_used * static_cast<double>(result.sheet->games.size());
  answer.say(
      Role::note,
      fmt::format(
          "{} to use all of it. It counts for about {} games, so the ranges are wider than they need be.",
          result.lacks_tries ? "Too few of the sets of traits tried came near this sheet"
                             : "The sheet is too long",
          Quantity(games).rough()));
  if (result.lacks_tries) answer.hints.push_back({"To try more sets of traits, raise `sample`."});
}

std::string describe_misfit(const SheetFigure& figure, const FitResult& result) {
  using Kind = SheetFigure::Kind;
  constexpr ArrayBy<Kind, const char*, 6> labels = {
      {"mean of all scores", "count of wins", "spread of a player's scores from game to game",
       "highest score", "lowest score", "lowest score that topped a game"}};
  const std::string owner =
      figure.owner ? possessive(result.start->run_settings().players[index(*figure.owner)].name) : "The";
  const auto game = std::ranges::find_if(result.sheet->games, [&](const ScoredGame& each) {
    bool has_it = false;
    for (const Player player : each.players) has_it |= each.scores[player] == figure.real;
    return has_it && each.has_scores;
  });
  const double limit = std::clamp(figure.real, figure.least, figure.most);
  return fmt::format(
      "{} {} is {} than the model allows: it is {}{}, but in {} simulated sheets it was from {} to {}.",
      owner, figure.owner && figure.kind == Kind::score_mean ? "mean score" : labels[figure.kind],
      figure.real < limit ? "lower" : "higher", Quantity(figure.real).rough(limit),
      figure.kind == Kind::highest || figure.kind == Kind::lowest ? " (" + game->place + ")" : "",
      with_commas(result.check.sheets), Quantity(figure.least).rough(figure.real),
      Quantity(figure.most).rough(figure.real));
}

bool notes_handicaps(const FitResult& result) {
  return std::ranges::any_of(result.sheet->games,
                             [](const RealGame& game) { return game.handicaps != ByPlayer<Value::Map>{}; });
}

void explain_misfit(Answer& answer, const FitResult& result) {
  answer.say(Role::caution,
             "No set of player traits could have produced these scores, so don't rely on the figures below.");
  for (const SheetFigure& figure : result.check.figures) {
    if (!figure.fits()) answer.say(Role::verdict, describe_misfit(figure, result));
  }
  answer.say(
      Role::verdict,
      "Check the sheet for slips, and that the experiment has the scoring, rules and handicaps that you "
      "played with. If it has, move the starting guess about anyone who is far from ordinary, such as a "
      "child or an expert.");
  if (result.has_handicaps || notes_handicaps(result))
    answer.say(Role::verdict,
               "A score must include any head start, such as the rounds that a player is spared.");
  answer.hints.push_back(
      {"To fit another assumption too, add `free` KEY, and to widen a range, `free` KEY=LOW..HIGH."});
}

void show_players(Answer& answer, const FitResult& result) {
  const RunSettings& run = result.start->run_settings();
  Table& table = answer.overview.emplace_back(
      Table{"forecast", {"player", "games", "wins", "95% range", "before the sheet"}});
  Chart rates{.title = "Win rates, before and after the sheet",
              .caption =
                  "With everyone playing. A bar holds 95% of the sets of player traits that are plausible, "
                  "or that fit the sheet.",
              .source = "forecast",
              .x_label = "win rate",
              .is_percent = true,
              .marks = {1.0 / run.team_count()}};
  for (std::size_t at = 0; const FittedPlayer& player : result.players) {
    const std::string& name = run.players[at++].name;
    const auto& [was, now] = player.win_rate;
    table.rows.push_back({name, player.games, share(now).rough(), share(now).range(), share(was).range()});
    rates.bars.insert(rates.bars.end(), {{name + ", before", was, false}, {name + ", after", now}});
  }
  Chart means{
      .title = "Real and simulated mean scores",
      .caption =
          "The mark is the sheet's. The bar holds 95% of such sheets, as the fitted players play them.",
      .source = "sheet_check",
      .x_label = "mean score"};
  for (const auto& [kind, owner, real, simulated, least, most] : result.check.figures) {
    if (owner && kind == SheetFigure::Kind::score_mean)
      means.bars.push_back({run.players[index(*owner)].name, {real, simulated.low, simulated.high}});
  }
  answer.charts = {rates};
  if (!means.bars.empty()) answer.charts.push_back(means);
  for (const auto& [player, scores, real, simulated] : result.check.shares) {
    const Row x(scores.begin(), scores.end());
    answer.charts.push_back({.kind = Chart::Kind::lines,
                             .title = possessive(run.players[index(player)].name) + " scores",
                             .caption = "The share of games with this score or less.",
                             .source = "score_shares",
                             .x_label = "score",
                             .y_label = "share of games",
                             .is_percent = true,
                             .series = {{"real", x, real}, {"simulated", x, simulated}}});
  }
}

}  // namespace

Schemas fit_schemas() {
  return {&players_forecast, &traits_schema, &sheet_check_schema, &score_shares_schema, &more_games_schema};
}

Answer describe(const FitResult& result) {
  Answer answer;
  answer.goals_are_met = result.posterior.fits;
  (answer.goals_are_met ? tell_findings : explain_misfit)(answer, result);
  show_players(answer, result);
  if (result.stalls > 0)
    answer.warnings.push_back(
        fmt::format("with {} of the {} sets of player traits that fit, too many games reach {}; no one wins "
                    "those, so the win rates are too low",
                    result.stalls, result.posterior.draws.size(), result.start->info().limit));
  const char* handicaps = result.has_handicaps ? "the experiment's handicaps" : "no handicap";
  answer.say(
      Role::note,
      notes_handicaps(result)
          ? fmt::format("Wins are with everyone playing, and with {}. Each game of the sheet was fitted with "
                        "its own handicaps, and a score is taken to include any head start.",
                        handicaps)
          : fmt::format("Wins are with everyone playing, and every game is taken to have {}. Any other head "
                        "start in the scores would pass for skill.",
                        handicaps));
  answer.hints.push_back(
      {"To keep the fitted players and their traits, add `out` DIR.", Hint::When::without_folder});
  answer.tables = tables_of(result);
  const std::string heading = fmt::format(
      "# The players as popsim fit found them from {}. Keep cloud.toml beside this file: it holds the doubt "
      "about them.\n",
      counted(result.sheet->games.size(), "real game"));
  answer.files = {OutputFile::of("fitted.toml", heading + to_toml_document(result.fitted_settings)),
                  OutputFile::of("cloud.toml", result.posterior.text())};
  return answer;
}

}  // namespace popsim
