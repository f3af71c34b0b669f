#include "sim/popcorn/settings.h"

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/popcorn/movies.h"

namespace popsim::popcorn {
namespace {

using enum Source;

constexpr Limits log_odds{-100, 100};
constexpr Limits chance{0, 1};

void read_rules(Settings& settings, SettingsReader& experiment) {
  settings.start_tiles =
      experiment.integer("rules.start_tiles", 2, {1, 12},
                         {rulebook,
                          "tiles dealt for the first round",
                          {},
                          {"number of tiles in the first round", {"{} tile{s} in the first round"}},
                          {.alternatives = {1, 2, 3, 4}}});
  settings.win_tiles =
      experiment.integer("rules.win_tiles", 4, {1, 12},
                         {rulebook,
                          "winning a round begun with this many tiles wins the game",
                          {},
                          {"number of tiles in the last round", {"{} tile{s} in the winning round"}},
                          {.shorter_games = {3, 2}, .alternatives = {2, 3, 4, 5}}});
  for (const Clue clue : all_clues) {
    const std::string name = clue_names[clue];
    const int count = experiment.integer("rules.tiles." + name, 8, {0, 1000},
                                         {assumed,
                                          name + " tiles; the box has 32 in all",
                                          {6, 10},
                                          {"number of " + name + " tiles", {"{} " + name + " tile{s}"}}});
    settings.tiles = settings.tiles + Tiles::of(clue, count);
  }
  settings.redeal = experiment.boolean(
      "rules.redeal", true,
      {assumed,
       "deal each round anew; false: players keep their tiles",
       {true, false},
       {"way of dealing", {"a new deal each round", {{"false", "tiles kept between rounds"}}}},
       {.alternatives = {true, false}}});
  settings.max_swaps =
      experiment.integer("rules.max_swaps", 8, {0, max_swaps_a_card},
                         {assumed,
                          "swaps per card; 0 bans them",
                          {2, 20},
                          {"limit on swaps", {"up to {} swap{s} a card", {{"0", "no swaps"}}}},
                          {.needs = "swaps", .alternatives = {0, 1, 2, 3, 4, 8}}});
  settings.swap_between_clues =
      experiment.boolean("rules.swap_between_clues", false,
                         {house_rule,
                          "later choosers may swap too",
                          {},
                          {"rule on swaps between clues",
                           {"swaps between clues", {{"false", "swaps only before the first clue"}}}},
                          {.needs = "swaps", .alternatives = {false, true}}});
  settings.break_penalty =
      experiment.choice("rules.break_penalty", Penalty::flip_back, {"flip_back", "extra_tile", "none"},
                        {rulebook,
                         "what breaking rule 5 costs; extra_tile and none are house rules",
                         {},
                         {"penalty for breaking rule 5",
                          {"a tile turned back up for an illegal guess",
                           {{"extra_tile", "an extra tile for an illegal guess"},
                            {"none", "no penalty for an illegal guess"}}}},
                         {.needs = "rule_breaks", .alternatives = {"flip_back", "extra_tile", "none"}}});
  settings.cards = experiment.integer("rules.cards", 125, {1, max_main_cards},
                                      {rulebook,
                                       "cards in the box, with two movies each",
                                       {},
                                       {"number of cards", {"{} card{s} in the box"}}});
  settings.bonus_cards = experiment.integer(
      "rules.bonus_cards", 50, {0, max_bonus_cards},
      {rulebook, "cards in the Retro Bonus Deck", {}, {"number of bonus cards", {"{} bonus card{s}"}}});
  settings.bonus_deck =
      experiment.choice("rules.bonus_deck", BonusDeck::off, {"off", "shuffled", "alternate"},
                        {rulebook,
                         "the bonus deck is left out, shuffled in, or used by every second reader",
                         {},
                         {"use of the bonus deck",
                          {"no bonus deck",
                           {{"shuffled", "the bonus deck shuffled in"},
                            {"alternate", "the bonus deck for every second reader"}}}}});
  settings.time_limit = TimeLimit::read(experiment, "card");
  settings.tie_window_ms = read_tie_window(experiment);
  settings.max_cards = experiment.integer("rules.max_cards", 2000, {1, 1'000'000},
                                          {safety_limit, "a game that needs more cards is unfinished"});
}

void read_model(Settings& settings, SettingsReader& experiment) {
  settings.difficulty = experiment.number(
      "model.difficulty", 1, log_odds,
      {assumed, "the average movie's difficulty, in log-odds", {0, 2}, {"difficulty of the movies"}});
  settings.difficulty_sd = experiment.number(
      "model.difficulty_sd", 1.2, {0, 20},
      {assumed, "how much movies differ in difficulty", {0.6, 2}, {"spread of difficulty"}});
  constexpr ByClue<double> usual = {{0.3, 0, -0.8, 0.8}};
  for (const Clue clue : all_clues) {
    const std::string name = clue_names[clue];
    const Value::List half_either_way = {(10 * usual[clue] - 5) / 10, (10 * usual[clue] + 5) / 10};
    settings.clue_difficulty[clue] = experiment.number(
        "model.clue_difficulty." + name, usual[clue], log_odds,
        {assumed, "how hard a " + name + " clue is", half_either_way, {"difficulty of " + name + " clues"}});
  }
  settings.carry =
      experiment.number("model.carry", 0.5, {0, 100},
                        {assumed, "what each further clue adds", {0.2, 1}, {"help from each further clue"}});
  settings.repeat_bonus = experiment.number(
      "model.repeat_bonus", 3, log_odds,
      {assumed, "added if the movie came up earlier in the game", {1, 5}, {"help from a repeated movie"}});
  settings.hunch_rate = experiment.number("model.hunch_rate", 0.15, chance,
                                          {assumed,
                                           "chance of a hunch at each clue, for one who doesn't know",
                                           {0.05, 0.3},
                                           {"chance of a hunch"}});
  settings.hunch_accuracy =
      experiment.number("model.hunch_accuracy", 0.2, chance,
                        {assumed, "chance that a hunch is right", {0.1, 0.4}, {"accuracy of hunches"}});
  settings.recall_ms = experiment.number("model.recall_ms", 1500, {0, 60'000},
                                         {assumed,
                                          "mean time to recall a title",
                                          {500, 3000},
                                          {"time to recall a title", {"{time} to recall a title"}}});
  settings.consensus = experiment.number("model.consensus", 0.5, chance,
                                         {assumed,
                                          "chance that the table agrees who was first in a tie",
                                          {0.2, 0.9},
                                          {"chance of agreeing on a tie"}});

  settings.deal_ms = read_event_ms(experiment, "deal", 30, "to deal a round's tiles");
  settings.card_ms = read_event_ms(experiment, "card", 10, "to draw a card, read its genre and pass the box");
  settings.clue_ms = read_event_ms(experiment, "clue", 10, "to choose, read and think about a clue");
  settings.swap_ms = read_event_ms(experiment, "swap", 6, "to swap a tile");
}

std::vector<double> read_affinities(SettingsReader& player, const std::vector<std::string>& names) {
  std::vector<double> affinities;
  affinities.reserve(names.size());
  for (const std::string& name : names) {
    affinities.push_back(player.number(
        "affinity." + name, 0, log_odds,
        {assumed, "added to skill for " + name + " movies", {}, {"feel for " + name + " movies"}}));
  }
  return affinities;
}

/// A list's genres change with the list, and a run.toml names all that it had, so an unknown one is no error.
void read_unlisted_affinities(const Settings& settings, SettingsReader& player) {
  const Value* given = player.peek("affinity");
  if (given == nullptr || !given->is<Value::Map>()) return;
  std::vector<std::string> known = settings.genres;
  known.insert(known.end(), settings.decades.begin(), settings.decades.end());
  for (const auto& [name, value] : given->as<Value::Map>()) {
    if (std::ranges::count(known, name) > 0 || read_affinities(player, {name}).front() == 0) continue;
    player.warn(fmt::format("affinity.{0} has no effect, since no film of the list counts as {0}; {1}", name,
                            suggestion(name, known)));
  }
}

/// What a player with this head start is dealt, for each number of extra tiles: "take[s] 1 tile, then 2, then
/// 3".
Phrase tiles_by_round(const Settings& settings, int handicap) {
  Phrase phrase{"take[s] {} tile{s} more than usual at each deal", {}};
  for (int extra = 1 - settings.win_tiles; extra <= 6; ++extra) {
    const auto tiles = [&](int won) { return std::max(1, settings.start_tiles + won + extra); };
    const int last = settings.rounds_to_win() - handicap - 1;
    std::string deed = "take[s] " + counted(tiles(0), "tile");
    for (int won = 1; won <= last && tiles(last) > 1; ++won) deed += ", then " + std::to_string(tiles(won));
    phrase.exceptions.emplace_back(std::to_string(extra), tiles(last) > tiles(0) ? deed : "always " + deed);
  }
  phrase.exceptions.emplace_back("-", "always take[s] 1 tile");
  return phrase;
}

Traits read_traits(const Settings& settings, SettingsReader& player) {
  Traits traits{Reaction::read(player), {}};
  Expertise& expertise = traits.expertise;
  expertise.skill =
      player.number("skill", 0, log_odds,
                    {assumed, "knowledge of movies, in log-odds", {-0.5, 0.5}, {"knowledge of movies"}});
  for (const Clue clue : all_clues) {
    const std::string name = clue_names[clue];
    expertise.clue_skill[clue] = player.number(
        "clue_skill." + name, 0, log_odds,
        {assumed, "added to skill for " + name + " clues", {}, {"feel for " + name + " clues"}});
  }
  expertise.genre_affinity = read_affinities(player, settings.genres);
  expertise.decade_affinity = read_affinities(player, settings.decades);
  if (settings.shelf != nullptr) read_unlisted_affinities(settings, player);
  traits.handicap = player.integer(
      "handicap", 0, {-max_win_tiles, max_win_tiles},
      {house_rule,
       "rounds added to the score. They add no tile",
       {},
       {"head start",
        {"a head start of {} round{s}", {{"0", "no head start"}, {"-", "a start {} round{s} behind"}}}},
       {.handicap = HandicapRange{
            .easiest = max_win_tiles,
            .deed = {fmt::format("start[s] with {{}} of the {} rounds already won", settings.rounds_to_win()),
                     {{"-", "start[s] {} round{s} below zero"}}}}}});
  traits.extra_tiles = player.integer(
      "extra_tiles", 0, {-max_win_tiles, max_win_tiles},
      {house_rule,
       "tiles more at each deal, or fewer, but at least 1 is dealt",
       {},
       {"number of extra tiles", {"{} extra tile{s}", {{"0", "no extra tiles"}, {"-", "{} tile{s} fewer"}}}},
       {.handicap = HandicapRange{.hardest = 3,
                                  .easiest = 1 - settings.win_tiles,
                                  .deed = tiles_by_round(settings, traits.handicap)}}});
  return traits;
}

/// The most tiles that one deal could give a team. That is when one member has won all its rounds but the
/// last.
int most_tiles_of(Seats team, const Settings& settings, const SettingsReader& experiment) {
  int start = 0;
  for (const Seat member : team) start += settings.traits(static_cast<Player>(member)).handicap;
  if (start >= settings.rounds_to_win()) {
    experiment.refuse({"players"},
                      fmt::format("player {}{} starts with {} of the {} needed, so the game is won before it "
                                  "starts; lower the handicap, or raise rules.win_tiles",
                                  index(team.front()) + 1, team.several() ? "'s team" : "",
                                  counted(start, "round"), settings.rounds_to_win()));
  }
  int at_first = 0;
  int most_added = 0;
  for (const Seat member : team) {
    const auto player = static_cast<Player>(member);
    const int at_last = settings.tiles_due(player, settings.rounds_to_win() - start - 1);
    if (at_last > max_tiles_due) {
      experiment.refuse({"players"}, fmt::format("player {} could be due {} tiles, and the limit is {}; "
                                                 "lower extra_tiles, or raise the handicap",
                                                 index(player) + 1, at_last, max_tiles_due));
    }
    at_first += settings.tiles_due(player, 0);
    most_added = std::max(most_added, at_last - settings.tiles_due(player, 0));
  }
  return at_first + most_added;
}

void check_the_tiles(const Settings& settings, const SettingsReader& experiment) {
  const Seating seating = Seating::in_order(settings.player_count());
  const Teams teams = settings.team_names.seated(seating);
  int needed = 0;
  for (const Seat seat : teams.one_of_each(seating.everyone()))
    needed += most_tiles_of(teams.of(seat), settings, experiment);
  const int in_box = settings.tiles.size();
  if (needed <= in_box) return;
  if (needed != seating.size * settings.win_tiles) {
    experiment.refuse({"rules.win_tiles", "rules.tiles", "players"},
                      fmt::format("with these teams and handicaps a deal can need {} tiles, but the box "
                                  "holds {}; seat fewer players, lower extra_tiles or raise rules.tiles",
                                  needed, in_box));
  }
  const int seats = in_box / settings.win_tiles;
  experiment.refuse(
      {"rules.win_tiles", "rules.tiles", "players"},
      fmt::format("{} players × {} tiles needs {} tiles, but the box holds {}; {}, or raise rules.tiles",
                  seating.size, settings.win_tiles, needed, in_box,
                  seats >= 2 ? fmt::format("seat at most {}", seats) : "lower rules.win_tiles"));
}

}  // namespace

Settings Settings::read(SettingsReader& experiment, std::span<SettingsReader> players) {
  Settings settings;
  read_rules(settings, experiment);
  read_model(settings, experiment);
  read_films(settings, experiment);
  for (SettingsReader& player : players) {
    settings.players.push_back(read_traits(settings, player));
    settings.team_names.read_next(player);
  }
  warn_of_idle_affinities(settings, experiment);
  return settings;
}

void Settings::check(const SettingsReader& experiment) const {
  if (start_tiles > win_tiles) {
    experiment.refuse(
        {"rules.start_tiles", "rules.win_tiles"},
        fmt::format("rules.start_tiles ({}) is above rules.win_tiles ({}); lower the one or raise the other",
                    start_tiles, win_tiles));
  }
  team_names.check(experiment);
  check_the_tiles(*this, experiment);
  if (bonus_deck != BonusDeck::off && bonus_cards == 0) {
    experiment.refuse(
        {"rules.bonus_cards"},
        "the bonus deck is in use but has no cards; raise rules.bonus_cards, or set rules.bonus_deck to off");
  }
  check_films(*this, experiment);
}

}  // namespace popsim::popcorn
