// The answer for a table that a ladder evens.

#include <fmt/core.h>

#include "analysis/studies/balance/words.h"
#include "analysis/studies/common/rule_words.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string range_of_wins(const SeasonForecast::Wins& wins) {
  return wins.fewest == wins.most ? std::to_string(wins.most)
                                  : fmt::format("{} to {}", wins.fewest, wins.most);
}

void add_ladders_verdict(Answer& answer, const BalanceResult& result, const LadderWords& words) {
  const EvenedTable& evened = *result.evened;
  const auto is_fair_as_given = [&](const GoalCheck& check) {
    return check.goal->is_fair && result.before != nullptr &&
           judge(*check.goal, *result.before) == Judgment::met;
  };
  const bool is_even_already = result.choice().changes.empty() && evened.ladder.start == RungByPlayer{} &&
                               std::ranges::any_of(result.goals, is_fair_as_given);
  std::vector<std::string> start = words.places(evened.ladder.start);
  if (is_even_already)
    start.insert(start.begin(),
                 "The table is even as it stands, if the players are as described. The ladder is for when "
                 "they are not.");
  std::ranges::copy(words.rules(), std::back_inserter(start));
  answer.say(Role::verdict, join(start, " "));
  answer.say(Role::verdict, join(words.moves(), " "));
  answer.say(Role::verdict,
             (evened.season.judgment() == Judgment::failed ? "" : describe_season(evened) + " ") +
                 describe_games(result, result.before));
}

void show_season(Answer& answer, const BalanceResult& result, const LadderWords& words) {
  const EvenedTable& evened = *result.evened;
  const Trial& fixed = result.choice().fresh;
  const RunSettings& run = fixed.run_settings();
  Table shown{"season",
              {"games won", "as it stands", "on the ladder", fmt::format("of the first {}", Ladder::season)}};
  Table table = Table::of(season_schema);
  Chart chart{.title = "Win rates, before and after",
              .caption =
                  "Hollow marks are as the table stands, and solid ones are for a season on the ladder. The "
                  "dashed line is a fair share.",
              .source = "season",
              .x_label = "games won",
              .is_percent = true,
              .marks = {fair_share(fixed)}};
  for (const Player player : everyone_in(run)) {
    const std::string& name = run.players[index(player)].name;
    const SeasonForecast::Wins& wins = evened.season.players[index(player)];
    const int rung = evened.ladder.start[player];
    const Estimate before = result.before == nullptr
                                ? Estimate{}
                                : estimate(result.before->tally, win_rate_of(player, fixed.tally.figures()));
    table.add(name, rung, words.place_of({index(player)}, rung), wins.share, wins.fewest, wins.most,
              before.value);
    shown.add(name, std::isnan(before.value) ? "stalls" : share(before).rough(), share(wins.share).rough(),
              range_of_wins(wins));
    if (result.before != nullptr) chart.bars.push_back({name + ", before", before, false});
    chart.bars.push_back({name + ", after", wins.share});
  }
  answer.overview.push_back(std::move(shown));
  answer.charts.push_back(std::move(chart));
  if (!words.counts_head_starts()) answer.show(words.table(), 16, rungs_schema.file());
  answer.tables.insert(answer.tables.end(), {std::move(table), words.table()});
}

void say_what_the_ladder_gains(Answer& answer, const BalanceResult& result) {
  const SeasonForecast& season = result.evened->season;
  const auto points = [](double gap) { return counted(std::llround(100 * gap), "percentage point"); };
  answer.say(Role::detail,
             fmt::format("Real players differ from the guess. On the ladder, the player who is furthest from "
                         "a fair share is {} from it on average{}. With fixed handicaps it is {}.",
                         points(season.gap.value),
                         std::isnan(season.gap_with_absences)
                             ? ""
                             : fmt::format(", or {} if some stay away", points(season.gap_with_absences)),
                         points(season.gap_if_fixed)));
  const Variant& chosen = result.choice().variant;
  const std::string fixed = join(handicaps_in_words(chosen.resolved_settings(), chosen.run_settings()), " ");
  if (!fixed.empty()) answer.say(Role::detail, "Without the ladder, the best handicaps are these: " + fixed);
  answer.say(
      Role::note,
      fmt::format(
          "The table counts as even if the distance on the ladder is at most {}. The ladder's figures are "
          "for its first {} games, at {} simulated tables that the search did not see, and each range holds "
          "nine times in ten. The figures as it stands are for the players exactly as guessed.",
          points(season.limit), Ladder::season, season.tables));
}

}  // namespace

const Schema season_schema = {
    "season",
    "A row for each player on a ladder, for its first 12 games with everyone playing.",
    {CsvColumn::text("name", "the player's name"),
     CsvColumn::whole("rung", "where the player starts, from 0"),
     CsvColumn::text("handicap", "what the player does there"),
     CsvColumn::number("win_rate",
                       "the share of the wins, on average over the tables that the guess could stand for"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::whole("fewest_wins",
                      "at least nine seasons in ten have from this many outright wins to most_wins"),
     CsvColumn::whole("most_wins", "the other end of that range"),
     CsvColumn::number("win_rate_before", "as the table stands, for the players exactly as guessed")}};

std::string describe_season(const EvenedTable& evened) {
  // One range for all singles out no child.
  const std::vector<SeasonForecast::Wins>& players = evened.season.players;
  const RunSettings& run = evened.variant.run_settings();
  return fmt::format(
      "Each {} can expect to win {} of the first {} games.",
      run.team_count() < run.player_count() ? "side" : evened.variant.info().player_noun,
      range_of_wins({.share = {},
                     .fewest = std::ranges::min(players, {}, &SeasonForecast::Wins::fewest).fewest,
                     .most = std::ranges::max(players, {}, &SeasonForecast::Wins::most).most}),
      Ladder::season);
}

std::string describe_games(const BalanceResult& result, const Trial* before) {
  const Trial& games = result.evened->season_games;
  std::vector<std::string> sentences = {describe_length(games, before)};
  for (const GoalCheck& check : result.goals) {
    const Measure measure = check.goal->measure_in(games);
    if (check.goal->is_fair || measure.is(Figure::seconds) || measure.owner != Measure::Owner::no_one)
      continue;
    const Quantity found = quantity_in(games, measure);
    const bool is_bedtime = measure.figure == Figure::seconds && measure.quantile == 0.9;
    add_once(sentences,
             is_bedtime
                 ? fmt::format(
                       "Nine games in ten end within {}{}.",
                       counted(std::llround(std::ceil(found.value.value)), "minute"),
                       std::isnan(result.evened->season.gap_with_absences) ? "" : ", with everyone playing")
                 : as_sentence(figure_in_words(measure, games.run_settings(), found.rough()), measure) + ".");
  }
  // Wins that are even only because few games have a winner are no help.
  const Measure ties = common_metric(games, Figure::tie);
  if (const Quantity found = quantity_in(games, ties); found.value.value > 0.2)
    add_once(sentences, as_sentence(figure_in_words(ties, games.run_settings(), found.rough()), ties) + ".");
  return join(sentences, " ");
}

Statement propose_teams(const BalanceResult& result) {
  const RunSettings& run = result.evened->variant.run_settings();
  if (run.player_count() < 3 || run.team_count() < run.player_count() ||
      result.evened->variant.resolved_settings().find(keys::of_player(0, keys::trait::team)) == nullptr)
    return {Role::verdict, "Try mixed teams, with stronger and weaker players on each side."};
  std::multimap<double, std::string> by_share;
  for (int player = 0; player < run.player_count(); ++player)
    by_share.emplace(result.evened->season.players[player].share.value, run.players[player].name);
  std::vector<std::string> pairs;
  std::vector<Assignment> changes;
  auto weak = by_share.begin();
  for (auto strong = by_share.rbegin(); std::ssize(pairs) < run.player_count() / 2; ++strong, ++weak) {
    pairs.push_back(strong->second + " with " + weak->second);
    for (const std::string& name : {strong->second, weak->second})
      changes.push_back({keys::of_player(name, keys::trait::team), "team" + std::to_string(pairs.size())});
  }
  return {Role::verdict, fmt::format("Try mixed teams: {}.", join(pairs, "; ")),
          FollowUp::with("To even those teams", changes)};
}

void add_ladder(Answer& answer, const BalanceResult& result, const std::string& shortfall) {
  const EvenedTable& evened = *result.evened;
  const LadderWords words(evened.ladder, evened.variant);
  if (!shortfall.empty()) answer.say(Role::verdict, shortfall);
  if (evened.season.judgment() == Judgment::failed) answer.statements.push_back(propose_teams(result));
  add_ladders_verdict(answer, result, words);
  show_season(answer, result, words);
  say_what_the_ladder_gains(answer, result);
  answer.files.push_back(OutputFile::of("ladder.toml", evened.ladder.text(evened.variant.run_settings())));
  if (result.judgment == Judgment::undecided) answer.hints.push_back(play_more_games);
}

}  // namespace popsim
