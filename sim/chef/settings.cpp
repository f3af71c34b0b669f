#include "sim/chef/settings.h"

#include <fmt/core.h>

#include <numeric>

#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::chef {
namespace {

constexpr std::size_t max_faces = 100;
constexpr int longest_deal = 12;

Value deck_of(const Value::List& counts) {
  return Value::Map{{"plain", counts}, {"butter", counts}, {"caramel", counts}};
}

void read_deck(Settings& settings, SettingsReader& experiment) {
  static const Value usual = deck_of({9, 8, 5, 2});
  static const Value::List others = {deck_of({6, 6, 6, 6}), deck_of({12, 8, 4}), deck_of({8, 8, 8}),
                                     deck_of({12, 12})};
  const Value deck =
      experiment.structure("rules.deck", usual, "a list of counts for each flavor",
                           {Source::assumed,
                            "per flavor, how many cards show 1, 2, 3... kernels; a new key adds a flavor",
                            others,
                            {"deck"}});
  int cards = 0;
  for (const auto& [name, counts] : deck.as<Value::Map>()) {
    const std::string key = "rules.deck." + excerpt(name);
    if (name.empty() || name == "blank" || trim(name) != name)
      counts.origin().refuse("a flavor needs a name other than \"blank\", with no space around it");
    if (!counts.is<Value::List>() || counts.as<Value::List>().size() > max_kernels) {
      counts.origin().refuse(fmt::format("{} can't be {}; give up to {} counts, as in [9, 8, 5, 2]", key,
                                         excerpt(to_toml(counts)), max_kernels));
    }
    if (settings.flavor_count() == max_flavors) {
      deck.origin().refuse(fmt::format(
          "rules.deck has over {} flavors, counting plain, butter and caramel; remove some", max_flavors));
    }
    const auto flavor = static_cast<Flavor>(settings.usual_flavors++);
    settings.flavors.push_back(name);
    int kernels = 0;
    for (const Value& item : counts.as<Value::List>()) {
      const int count = whole_number(item, {0, max_cards}, "a count in " + key);
      settings.deck[flavor] += Cards::of(++kernels, count);
      cards += count;
    }
  }
  if (cards > max_cards)
    deck.origin().refuse(
        fmt::format("rules.deck has {} cards, and the limit is {}; remove some", cards, max_cards));
}

Die read_die(const Settings& settings, const Value& faces) {
  if (!faces.is<Value::List>() || faces.as<Value::List>().empty() ||
      faces.as<Value::List>().size() > max_faces) {
    faces.origin().refuse(fmt::format(
        "a die in rules.die_faces can't be {}; give 1 to {} faces, as in [\"1 plain\", \"blank\"]",
        excerpt(to_toml(faces)), max_faces));
  }
  Die die;
  for (const Value& face : faces.as<Value::List>()) {
    if (same_name(trim(to_plain(face)), "blank")) {
      die.emplace_back();
    } else {
      const Card shown = settings.parse_card(face, "a face in rules.die_faces");
      die.push_back(Totals::of(flavor_of(shown), kernels_of(shown)));
    }
  }
  // The order of a die's faces must not change the games that a seed deals.
  std::ranges::sort(die, {}, &Totals::bytes);
  return die;
}

void read_dice(Settings& settings, SettingsReader& experiment) {
  static const Value usual =
      Value::List{"1 plain", "1 plain", "1 butter", "1 butter", "1 caramel", "1 caramel"};
  static const Value::List others = {
      Value::List{"1 plain", "2 plain", "1 butter", "2 butter", "1 caramel", "2 caramel"},
      Value::List{"1 plain", "3 plain", "1 butter", "2 butter", "1 caramel", "blank"},
      Value::List{"1 plain", "blank", "1 butter", "blank", "1 caramel", "blank"},
      Value::List{Value::List{"1 plain", "1 plain", "2 plain", "3 plain", "blank", "blank"},
                  Value::List{"1 butter", "1 butter", "2 butter", "3 butter", "blank", "blank"},
                  Value::List{"1 caramel", "1 caramel", "2 caramel", "3 caramel", "blank", "blank"}}};
  const int dice = experiment.integer("rules.dice", 7, {1, max_dice},
                                      {Source::assumed,
                                       "dice in the shaker, besides the action die",
                                       {5, 8},
                                       {"number of dice", {"{} dice", {{"1", "one die"}}}}});
  const Value faces = experiment.structure(
      "rules.die_faces", usual, "a list of faces, or a list of such lists",
      {Source::assumed,
       "each \"N flavor\" or \"blank\"; a list of lists gives the dice different faces, repeated in order",
       others,
       {"faces of the dice"}});

  const Value::List& items = faces.as<Value::List>();
  std::vector<Die> kinds;
  if (items.empty() || !items.front().is<Value::List>()) {
    kinds.push_back(read_die(settings, faces));
  } else {
    for (const Value& item : items) kinds.push_back(read_die(settings, item));
  }
  for (int die = 0; die < dice; ++die) settings.dice.push_back(kinds[die % kinds.size()]);
}

/// A misspelled key of rules.deck makes a new flavor, and the only sign of it is that no die shows it.
void check_flavors(const Settings& settings, SettingsReader& experiment) {
  for (const Flavor flavor : settings.all_flavors()) {
    if (settings.is_on_a_die(flavor)) continue;
    const std::string& name = settings.name(flavor);
    std::vector<std::string> others = settings.flavors;
    std::erase(others, name);
    const std::string meant = nearest(name, others);
    if (is_near_miss(name, meant) && !deck_of({}).as<Value::Map>().contains(name)) {
      experiment.peek("rules.deck")
          ->as<Value::Map>()
          .at(name)
          .origin()
          .refuse(fmt::format("no die shows {0}, a flavor of rules.deck; did you mean rules.deck.{1}? "
                              "For a new flavor, add {0} to "
                              "rules.die_faces",
                              excerpt(name), meant));
    }
    if (!settings.deck[flavor].empty())
      experiment.warn(
          fmt::format("no die shows {}, so its cards never match; add it to rules.die_faces", name));
  }
}

void read_action_die(Settings& settings, SettingsReader& experiment) {
  const auto faces = [&](const std::string& icon, int usual, int fewest) {
    return experiment.integer(
        "rules.action_die." + icon, usual, {0, max_faces},
        {Source::assumed,
         "faces of the action die that show " + icon,
         {fewest, 2},
         {"number of " + icon + " faces", {"{} " + icon + " face{s} on the action die"}}});
  };
  settings.action_faces = {{faces("pop", 1, 1), faces("burnt", 1, 1), faces("steal", 1, 1),
                            faces("draw", 1, 1), faces("blank", 2, 0)}};
}

Traits read_traits(const Settings& settings, SettingsReader& player) {
  Traits traits = {
      Reaction::read(player),
      player.number("miss_rate", 0, {0, 1},
                    {Source::assumed,
                     "chance of overlooking a flavor that could be matched, per shake",
                     {0, 0.1},
                     {"share of matches overlooked", {"{%} of matches overlooked"}}}),
      player.integer(
          "handicap", 0, {-10'000, 10'000},
          {Source::house_rule,
           "points added to the score, under either scoring",
           {},
           {"head start",
            {"a head start of {} point{s}", {{"0", "no head start"}, {"-", "a start {} point{s} behind"}}}},
           {.handicap = HandicapRange{.easiest = 200,
                                      .deed = {"start[s] with {} point{s}",
                                               {{"-", "start[s] {} point{s} below zero"}}}}}}),
      // The default is no number of cards, or run.toml would pin it and rules.row_size would then do nothing.
      player.integer("row_size", 0, {0, longest_deal},
                     {Source::house_rule,
                      "this player's own row size. 0: rules.row_size",
                      {},
                      {"row size", {"a row of {} card{s}", {{"0", "the usual row"}}}},
                      {.handicap = HandicapRange{.hardest = std::max(1, settings.row_size - 2),
                                                 .easiest = longest_deal,
                                                 .level = settings.row_size,
                                                 .deed = {"play[s] with a row of {} card{s}"},
                                                 .is_on_request = true}}}),
  };
  if (traits.row_size == 0) traits.row_size = settings.row_size;
  return traits;
}

void check_the_deal(const Settings& settings, const SettingsReader& experiment) {
  int dealt = 0;
  for (const Traits& traits : settings.players) dealt += traits.row_size;
  const int cards = settings.whole_deck().size();
  if (dealt < cards) return;
  const bool rows_are_alike =
      std::ranges::count(settings.players, settings.row_size, &Traits::row_size) == settings.player_count();
  experiment.refuse({"rules.row_size", "rules.deck", "players"},
                    fmt::format("{} leave no draw pile, since the deck holds {}; seat fewer players, lower "
                                "{} or enlarge rules.deck",
                                rows_are_alike ? fmt::format("{} players × {} cards", settings.player_count(),
                                                             settings.row_size)
                                               : fmt::format("rows of {} cards in all", dealt),
                                cards, rows_are_alike ? "rules.row_size" : "a player's row_size"));
}

void check_the_target(const Settings& settings, const SettingsReader& experiment) {
  const Seating seating = Seating::in_order(settings.player_count());
  Scores handicaps{};
  for (const Seat seat : seating.seats()) handicaps[seat] = settings.traits(seating.player[seat]).handicap;
  const Teams teams = settings.team_names.seated(seating);
  const Seat leader = teams.leaders(handicaps, seating.size).front();
  const int start = teams.score_of(leader, handicaps);
  if (settings.target_score == 0 || start < settings.target_score) return;
  experiment.refuse(
      {"rules.target_score"},
      fmt::format("player {}{} starts with {}, so the game is won before it starts; lower the "
                  "handicap, or raise rules.target_score",
                  index(leader) + 1, teams.of(leader).several() ? "'s team" : "", counted(start, "point")));
}

}  // namespace

Settings Settings::read(SettingsReader& experiment, std::span<SettingsReader> players) {
  using enum Source;
  Settings settings;
  settings.scoring = experiment.choice("rules.scoring", Scoring::basic, {"basic", "advanced"},
                                       {rulebook,
                                        "basic: a point a card; advanced: a point a kernel",
                                        {},
                                        {"scoring", {"{} scoring"}},
                                        {.alternatives = {"basic", "advanced"}}});
  settings.burnt_penalty = {{
      experiment.integer("rules.burnt_penalty.basic", 1, {0, 1000},
                         {rulebook,
                          "points lost for a burnt card under basic scoring",
                          {},
                          {"basic burnt penalty", {"a basic burnt penalty of {} point{s}"}},
                          {.alternatives = {0, 1, 2, 3}}}),
      experiment.integer("rules.burnt_penalty.advanced", 5, {0, 1000},
                         {rulebook,
                          "points lost for a burnt card under advanced scoring",
                          {},
                          {"advanced burnt penalty", {"an advanced burnt penalty of {} point{s}"}},
                          {.alternatives = {0, 2, 5, 8}}}),
  }};
  settings.row_size = experiment.integer("rules.row_size", 4, {1, longest_deal},
                                         {rulebook,
                                          "cards dealt, and drawn back up to",
                                          {},
                                          {"row size", {"rows of {} card{s}"}},
                                          {.shorter_games = {5, 6, 8}, .alternatives = {2, 3, 4, 5, 6, 8}}});
  settings.final_rounds = experiment.integer(
      "rules.final_rounds", 1, {0, 1000},
      {rulebook,
       "rounds played after the one in which the draw pile empties",
       {},
       {"number of final rounds", {"{} final round{s}", {{"0", "no round after the pile runs out"}}}},
       {.alternatives = {0, 1, 2, 3}}});
  read_deck(settings, experiment);
  settings.burnt_cards =
      experiment.integer("rules.burnt_cards", 8, {0, max_cards},
                         {assumed,
                          "burnt cards; with 0 the burnt icon does nothing",
                          {4, 12},
                          {"number of burnt cards", {"{} burnt card{s}", {{"0", "no burnt cards"}}}}});
  read_dice(settings, experiment);
  check_flavors(settings, experiment);
  read_action_die(settings, experiment);
  settings.steal =
      experiment.choice("rules.steal", Steal::blind, {"blind", "choose"},
                        {assumed,
                         "whether a thief takes a card unseen, or picks it",
                         {"blind", "choose"},
                         {"way of stealing", {"blind steals", {{"choose", "thieves who pick their card"}}}},
                         {.needs = "steals", .alternatives = {"blind", "choose"}}});
  settings.equal_turns =
      experiment.boolean("rules.equal_turns", false,
                         {house_rule,
                          "play on until all have shaken equally often",
                          {},
                          {"rule of equal turns", {"equal turns for all", {{"false", "no equal turns"}}}},
                          {.alternatives = {false, true}}});
  settings.target_score =
      experiment.integer("rules.target_score", 0, {0, 100'000},
                         {house_rule,
                          "the game ends with the round that leaves a player or team at this score. 0: none",
                          {},
                          {"target score", {"a target of {} point{s}", {{"0", "no target score"}}}},
                          {.alternatives = {0, 10, 15, 20, 30}}});
  settings.time_limit = TimeLimit::read(experiment, "round");
  settings.tie_window_ms = read_tie_window(experiment);
  settings.max_shakes = experiment.integer("rules.max_shakes", 1000, {1, 1'000'000},
                                           {safety_limit, "a game that needs more shakes is unfinished"});

  settings.setup_ms = read_event_ms(experiment, "setup", 60, "to shuffle, deal and count the scores");
  settings.shake_ms = read_event_ms(experiment, "shake", 30, "to shake, count the corn, collect and draw");
  settings.pop_ms = read_event_ms(experiment, "pop", 15, "for a round that ends in a POP race");
  settings.steal_ms = read_event_ms(experiment, "steal", 6, "added by a steal");

  for (SettingsReader& player : players) {
    settings.players.push_back(read_traits(settings, player));
    settings.team_names.read_next(player);
  }
  return settings;
}

void Settings::check(const SettingsReader& experiment) const {
  check_the_deal(*this, experiment);
  team_names.check(experiment);
  check_the_target(*this, experiment);
  if (std::ranges::max(action_faces.items) == 0) {
    experiment.refuse({"rules.action_die"},
                      "the action die has no face; give rules.action_die.blank at least 1");
  }
}

Cards Settings::whole_deck() const { return std::accumulate(deck.items.begin(), deck.items.end(), Cards{}); }

bool Settings::is_on_a_die(Flavor flavor) const {
  return std::ranges::any_of(dice, [&](const Die& die) {
    return std::ranges::any_of(die, [&](Totals face) { return face[flavor] > 0; });
  });
}

Card Settings::parse_card(const Value& text, std::string_view what) const {
  const std::string typed = fold_case(trim(to_plain(text)));
  const bool starts_with_kernels = typed.size() > 1 && typed[0] >= '1' && typed[0] <= '0' + max_kernels &&
                                   (typed[1] < '0' || typed[1] > '9');
  if (!starts_with_kernels) {
    text.origin().refuse(fmt::format("{} can't be {}; give 1 to {} kernels and a flavor, as in \"2 butter\"",
                                     what, excerpt(to_toml(text)), max_kernels));
  }
  const std::string_view flavor = trim(std::string_view(typed).substr(1));
  const auto known = std::ranges::find(flavors, flavor);
  if (known == flavors.end()) {
    text.origin().refuse(fmt::format("{} has the flavor {}, which rules.deck lacks; {}", what,
                                     excerpt(flavor), suggestion(flavor, flavors)));
  }
  return card_of(static_cast<Flavor>(known - flavors.begin()), typed[0] - '0');
}

}  // namespace popsim::chef
