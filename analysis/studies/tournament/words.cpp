#include "sim/base/words.h"

#include <fmt/core.h>

#include <set>

#include "analysis/answer/quantity.h"
#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/words.h"
#include "analysis/studies/tournament/study.h"

namespace popsim {
namespace {

const Schema meetings_schema = {"tournament",
                                "A row for each table of a tournament.",
                                {CsvColumn::text("strategy", "the contestant of which there is one"),
                                 CsvColumn::text("field", "the contestant in all the other seats"),
                                 CsvColumn::whole("games", "the games played"),
                                 CsvColumn::number("win_rate", "the lone player's share of the wins"),
                                 CsvColumn::low("win_rate_low"), CsvColumn::high("win_rate_high")}};

const Schema ratings_schema = {
    "ratings",
    "A row for each contestant, the best first.",
    {CsvColumn::text("strategy", "the contestant's name"),
     CsvColumn::number("rating", "on the Elo scale, with the usual strategy, or else the first, at 1500"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::number("alpha_rank",
                       "the share of time that a table would keep to this strategy, if its players kept "
                       "copying whoever does better; empty in a gauntlet"),
     CsvColumn::low("alpha_rank_low"), CsvColumn::high("alpha_rank_high")}};

std::vector<Table> tables_of(const TournamentResult& result) {
  Table meetings = Table::of(meetings_schema);
  for (const Contestant& lone : result.all.contestants) {
    for (std::size_t field = 0; field < lone.among.size(); ++field) {
      const auto& [table, rate, invades, falls_short] = lone.among[field];
      if (table != nullptr)
        meetings.add(lone.name, result.all.contestants[field].name, table->tally.games(), rate);
    }
  }
  Table ratings = Table::of(ratings_schema);
  if (!result.finishing && !result.results.stalls.empty()) return {std::move(meetings), std::move(ratings)};
  const Standings& rated = result.finishing ? *result.finishing : result.all;
  for (const auto& [name, strategy, rating, alpha, among, moves] : rated.contestants)
    ratings.add(name, rating, alpha);
  return {std::move(meetings), std::move(ratings)};
}

/// The names of the contestants whose ranks pass a test.
std::vector<std::string> names_where(const Standings& standings, const auto& passes) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < standings.contestants.size(); ++at) {
    if (passes(at)) names.push_back(standings.contestants[at].name);
  }
  return names;
}

bool invades(const Standings& standings, std::size_t newcomer, std::size_t resident) {
  return standings.contestants[newcomer].among[resident].invades;
}

std::vector<std::string> invaders_of(const Standings& standings, std::size_t field) {
  return names_where(standings, [&](std::size_t lone) { return invades(standings, lone, field); });
}

std::string when_all_play(const Standings& standings, std::size_t rank) {
  const auto minutes = [&](std::size_t all) {
    const Trial& table = *standings.contestants[all].among[all].trial;
    return Quantity(estimate(table.tally, common_metric(table, Figure::seconds)).value).rough();
  };
  const Contestant& anchor = standings.contestants[standings.anchor];
  const bool differs =
      anchor.among[standings.anchor].trial != nullptr && minutes(standings.anchor) != minutes(rank);
  return fmt::format(
      "When everyone plays {}, a game takes {} minutes{}.", standings.contestants[rank].name, minutes(rank),
      differs ? fmt::format(", against {} when all play {}", minutes(standings.anchor), anchor.name) : "");
}

void tell_of_gauntlet(Answer& answer, const Standings& standings, std::size_t runner) {
  const std::string& name = standings.contestants[runner].name;
  const auto beaten =
      names_where(standings, [&](std::size_t field) { return invades(standings, runner, field); });
  const auto invaders = invaders_of(standings, runner);
  answer.say(Role::verdict, beaten.empty()
                                ? fmt::format("A lone {} was not shown to beat any table.", name)
                                : fmt::format("A lone {} beats a table of {}.", name, listed(beaten, "or")));
  answer.say(Role::verdict,
             invaders.empty()
                 ? fmt::format("No lone newcomer was shown to beat a table of {}.", name)
                 : fmt::format("A table of {} is beaten by a lone {}.", name, listed(invaders, "or")));
  answer.say(Role::detail, when_all_play(standings, runner));
}

std::string describe_level_field(const Standings& standings) {
  std::set<double> rates;
  for (const Contestant& contestant : standings.contestants) {
    for (const Meeting& meeting : contestant.among) rates.insert(meeting.win_rate.value);
  }
  return fmt::format("Skill counts for almost nothing: whoever meets whom, a player wins {} to {} of games.",
                     share(*rates.begin()).rough(*rates.rbegin()),
                     share(*rates.rbegin()).rough(*rates.begin()));
}

void tell_of_all(Answer& answer, const Standings& standings) {
  const std::vector<Contestant>& all = standings.contestants;
  const auto is_level = [&](std::size_t at) { return all[at].rating.high >= all[0].rating.low; };
  std::vector<std::string> wins;
  for (std::size_t lone = 0; lone < all.size(); ++lone) {
    for (std::size_t field = 0; field < all.size(); ++field) {
      if (!invades(standings, lone, field)) continue;
      const bool is_mutual = invades(standings, field, lone);
      if (!is_mutual && is_level(lone) && is_level(field))
        wins.push_back(fmt::format("a lone {} beats a table of {}", all[lone].name, all[field].name));
      if (is_mutual && lone < field)
        answer.say(Role::detail,
                   fmt::format("{} and {} each beat a field of the other, so it pays to be the odd one out.",
                               all[lone].name, all[field].name));
    }
  }
  const auto level = names_where(standings, [&](std::size_t at) { return at == 0 || is_level(at); });
  answer.say(Role::verdict, level.size() == 1 ? level.front() + " rates highest."
                                              : listed(level, "and") +
                                                    " rate highest, and their ratings can't be told apart" +
                                                    (wins.empty() ? "" : ", but " + some_of(wins, 2)) + ".");
  std::vector<std::string> ring;
  std::ranges::transform(standings.cycle, std::back_inserter(ring),
                         [&](std::size_t at) { return all[at].name; });
  if (!ring.empty())
    answer.say(Role::detail,
               fmt::format("There is a cycle: {} beats {}.", join(ring, " beats "), ring.front()));
  const auto unbeaten =
      names_where(standings, [&](std::size_t field) { return invaders_of(standings, field).empty(); });
  answer.say(Role::detail, unbeaten.empty() ? "Every strategy can be beaten by some lone newcomer."
                                            : fmt::format("No lone newcomer was shown to beat a table of {}.",
                                                          listed(unbeaten, "or")));
  // A table that copies its winners ends up at a strategy that no newcomer beats.
  const auto lasting =
      unbeaten.empty() ? all.begin() : std::ranges::find(all, unbeaten.front(), &Contestant::name);
  answer.say(Role::detail, when_all_play(standings, lasting - all.begin()));
}

/// "swaps pay (swapper wins 31%)".
std::string whether_moves_pay(const Contestant& contestant, const Standings& standings,
                              const std::string& field) {
  const auto& [table, rate, gains, loses] = contestant.among[standings.anchor];
  const std::optional<StrategyInfo::Weakness>& weakness =
      standings.contestants[standings.anchor].strategy.weakness;
  std::vector<std::string> moves;
  std::string caveat;
  for (const Measure& move : contestant.new_moves) {
    moves.push_back(move.label);
    if (weakness && weakness->metric == move.name) caveat = fmt::format(", but {} {}", field, weakness->says);
  }
  const char* otherwise = loses ? "don't pay" : "were not shown to pay";
  return fmt::format("{}{} {} ({} wins {}{})", listed(moves, "and"), moves.size() > 1 ? " together" : "",
                     gains ? "pay" : otherwise, contestant.name, share(rate.value).rough(fair_share(*table)),
                     caveat);
}

void tell_of_moves(Answer& answer, const Standings& standings) {
  const Contestant& usual = standings.contestants[standings.anchor];
  const Trial* table = nullptr;
  std::string field;
  std::vector<std::string> findings;
  for (const Contestant& contestant : standings.contestants) {
    if (contestant.new_moves.empty()) continue;
    table = contestant.among[standings.anchor].trial;
    field = fmt::format("{} {}s", usual.name, table->variant.info().player_noun);
    findings.push_back(whether_moves_pay(contestant, standings, field));
  }
  if (table == nullptr) return;
  answer.say(standings.gauntlet ? Role::detail : Role::verdict,
             fmt::format("Among {}, where a fair share is {}, {}.", field, share(fair_share(*table)).rough(),
                         listed(findings, "and")));
}

void show_standings(Answer& answer, const Standings& standings) {
  const std::vector<Contestant>& all = standings.contestants;
  const std::size_t rival = standings.gauntlet.value_or(standings.anchor);
  Table shown{"ratings", {"strategy", "rating", "wins among " + all[rival].name, "what it does"}};
  Chart matrix{.kind = Chart::Kind::heat_map,
               .title = "One player against a field",
               .caption = "The lone player's win rate. The stronger the shade, the higher.",
               .source = "tournament",
               .x_label = "field",
               .y_label = "lone player",
               .is_percent = true};
  Chart ladder{.title = "Ratings",
               .caption = "On the Elo scale, with 95% intervals.",
               .source = "ratings",
               .x_label = "rating"};
  for (const auto& [name, strategy, rating, alpha_rank, among, moves] : all) {
    shown.rows.push_back({name, Quantity(rating, Quantity::Unit::number).precise(),
                          share(among[rival].win_rate).precise(), strategy.help});
    if (ladder.bars.size() < Chart::most_bars) ladder.bars.push_back({name, rating});
    Chart::Series& line = matrix.series.emplace_back(Chart::Series{name});
    for (std::size_t field = 0; field < all.size(); ++field) {
      line.x.emplace_back(all[field].name);
      line.y.push_back(among[field].win_rate.value);
    }
  }
  answer.overview = {std::move(shown)};
  answer.charts = {std::move(matrix), std::move(ladder)};
  const Trial& table = *all[rival].among[rival].trial;
  answer.say(Role::note, fmt::format("Wins are of one player against {}, so a fair share is {}. Ratings are "
                                     "on the Elo scale, anchored at {} = {}.",
                                     counted(table.run_settings().player_count() - 1, "other"),
                                     share(fair_share(table)).rough(), all[standings.anchor].name,
                                     Standings::anchor_rating));
  answer.hints = {
      {"To get each strategy's wins among each other, add `out` DIR.", Hint::When::without_folder}};
}

}  // namespace

Schemas tournament_schemas() { return {&meetings_schema, &ratings_schema}; }

Answer describe(const TournamentResult& result) {
  Answer answer;
  if (result.finishing) {
    const Standings& standings = *result.finishing;
    if (standings.contestants.size() < result.all.contestants.size())
      answer.say(Role::verdict,
                 fmt::format("Only {} are rated, since games among them end.",
                             listed(names_where(standings, [](std::size_t) { return true; }), "and")));
    if (standings.is_skill_negligible) answer.say(Role::verdict, describe_level_field(standings));
    if (standings.gauntlet) {
      tell_of_gauntlet(answer, standings, *standings.gauntlet);
    } else {
      tell_of_all(answer, standings);
    }
    tell_of_moves(answer, standings);
    show_standings(answer, standings);
  }
  answer.tables = tables_of(result);
  add_results(answer, result.results.trials);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
