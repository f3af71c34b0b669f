// The events that are logged are those of the games that are counted.

#include <fmt/core.h>

#include <set>

#include "tests/support/engines.h"
#include "tests/support/random_settings.h"

namespace popsim::test {
namespace {

/// An event as a line, with its number of the game and its step left out.
std::string line_of(const LoggedEvent& event) {
  std::string line =
      fmt::format("{} player={}", event.type.name, event.player ? index(*event.player) + 1 : 0);
  for (std::size_t at = 0; at < event.values.size(); ++at) {
    std::visit(
        [&](const auto& value) { line += fmt::format(" {}={}", event.type.fields.at(at)->name, value); },
        event.values[at]);
  }
  return line + " ";
}

/// The first games of a variant, as its logging engine plays them.
struct LoggedGames {
  LoggedGames(const Variant& variant, int games) : run(variant.run_settings()), lines(games), steps(games) {
    outcomes.games = {0, static_cast<std::uint64_t>(games)};
    const auto engine = variant.setup->logging_engine([&](const LoggedEvent& event, std::string&) {
      lines.at(event.game).push_back(line_of(event));
      steps.at(event.game).push_back(event.step);
    });
    engine->worker()->play(outcomes);
  }

  /// The events of a game with this name, and with all these parts.
  [[nodiscard]] int count(int game, const std::string& name, const Strings& parts = {}) const {
    return static_cast<int>(std::ranges::count_if(lines[game], [&](const std::string& line) {
      return line.starts_with(name + " ") && std::ranges::all_of(parts, [&](const std::string& part) {
               return line.find(" " + part + " ") != std::string::npos;
             });
    }));
  }

  [[nodiscard]] int metric(int game, const std::string& name) const {
    return outcomes.own.at(std::ranges::find(run.metrics, name, &OwnMetric::name) -
                           run.metrics.begin())[game];
  }

  Outcomes outcomes;
  const RunSettings& run;
  std::vector<Strings> lines;
  std::vector<std::vector<int>> steps;
};

void check_chef(const LoggedGames& log, int game) {
  CHECK(log.count(game, "shake") == log.outcomes.length[game]);
  CHECK(log.count(game, "steal") == log.metric(game, "steals"));
  if (!log.run.house_rules.empty()) return;  // A rule may change the die, or hand out burnt cards.
  CHECK(log.count(game, "shake", {"action=pop"}) == log.metric(game, "pops"));
  CHECK(log.count(game, "burnt") == log.metric(game, "burnt_cards"));
}

void check_popcorn(const LoggedGames& log, int game) {
  CHECK(log.count(game, "card") == log.outcomes.length[game]);
  CHECK(log.count(game, "swap") == log.metric(game, "swaps"));
  CHECK(log.count(game, "rule_break") == log.metric(game, "rule_breaks"));
  CHECK(log.count(game, "rule_break", {"right=true"}) == log.metric(game, "blocks"));
  CHECK(log.count(game, "win_round") == log.metric(game, "rounds"));
  if (log.run.house_rules.empty())
    CHECK(log.count(game, "end_card", {"fate=void"}) == log.metric(game, "redraws"));
}

void check_poker(const LoggedGames& log, int game) {
  CHECK(log.count(game, "title") + log.count(game, "refill") + log.count(game, "time_out") ==
        log.outcomes.length[game]);
  CHECK(log.count(game, "title", {"truth=invented"}) + log.count(game, "title", {"truth=real_by_luck"}) ==
        log.metric(game, "bluffs"));
  CHECK(log.count(game, "call") == log.metric(game, "calls"));
  CHECK(log.count(game, "call", {"right=false"}) == log.metric(game, "boomerangs"));
  CHECK(log.count(game, "refill") == log.metric(game, "refills"));
  CHECK(log.count(game, "time_out") == log.metric(game, "time_outs"));
  CHECK(log.count(game, "take_pot") == log.metric(game, "hands"));
}

void check_any_game(const LoggedGames& log, int game) {
  CHECK(std::ranges::is_sorted(log.steps[game]));
  for (const RuleInForce& rule : log.run.house_rules) {
    const int secrets_dealt = log.count(game, "house_rule", {"rule=" + rule.name, "through=secret"});
    CHECK(log.count(game, "house_rule", {"rule=" + rule.name}) - secrets_dealt ==
          log.outcomes.own.at(rule.fired)[game]);
  }
  if (log.outcomes.finished[game] == 0) return;
  for (const Seat seat : First<Seat>(log.run.player_count())) {
    const std::string start = fmt::format("score player={} ", log.outcomes.player[seat][game] + 1);
    std::string last = " score=0 ";
    for (const std::string& line : log.lines[game]) last = line.starts_with(start) ? line : last;
    CHECK(last.ends_with(fmt::format(" score={} ", log.outcomes.score[seat][game])));
  }
}

void for_variants_of(const Game& game, int count, const std::function<void(const Variant&)>& check) {
  Random random = Chance(count, 0).random(Stream::decisions);
  for (int round = 0; round < count; ++round) {
    const Variant by_the_book = random_variant(game, random);
    for (const Variant& variant : {by_the_book, with_random_rules(by_the_book, random)}) {
      INFO(game.info().name << " " << name_of(variant.last_changes));
      check(variant);
    }
  }
}

}  // namespace

TEST_CASE("events: their counts are the metrics, and logging them changes no game", "[slow]") {
  const std::map<std::string, void (*)(const LoggedGames&, int)> checks = {
      {"chef", check_chef}, {"popcorn", check_popcorn}, {"poker", check_poker}};
  for (const auto& [name, check] : checks) {
    for_variants_of(*catalog().find(name), 15, [check_own = check](const Variant& variant) {
      constexpr int games = 4;
      const LoggedGames log(variant, games);
      for (int game = 0; game < games; ++game) {
        check_own(log, game);
        check_any_game(log, game);
      }
      const auto figures = [&](const Engine& engine) {
        return figures_of(engine, log.run.player_count(), {{0, games}});
      };
      CHECK(figures(*variant.setup->logging_engine([](const LoggedEvent&, std::string&) {})) ==
            figures(*variant.setup->engine(Simd::allowed)));

      Strings replayed;
      const Replay replay =
          variant.setup->replay(2, [&](const LoggedEvent& event) { replayed.push_back(line_of(event)); });
      CHECK(replayed == log.lines[2]);
      CHECK(replay.lines == variant.setup->replay(2).lines);
    });
  }
}

TEST_CASE("events: each that is declared comes up, with the fields that it declares, and no other does") {
  for (const auto& game : catalog().games()) {
    std::set<std::string_view> declared;
    for (const EventType* type : game->info().events) declared.insert(type->name);
    for (const EventType* type : common_events::all) declared.insert(type->name);
    CHECK(declared.size() == game->info().events.size() + common_events::all.size());

    std::set<std::string_view> seen;
    std::set<std::string_view> mismatched;
    const auto note = [&](const LoggedEvent& event) {
      seen.insert(event.type.name);
      for (std::size_t at = 0; const EventField* field : event.type.fields) {
        const bool fits = at < event.values.size()
                              ? field != nullptr && field->type == event.values[at].index()
                              : field == nullptr;
        if (!fits) mismatched.insert(event.type.name);
        ++at;
      }
    };
    for (const ShippedRule& rule : game->shipped_rules()) {
      const Variant variant =
          variant_of(game->info().name,
                     {"house." + rule.name + ".on=true", "players.1.age=10", "players.2.strategy=random"});
      for (int number = 0; number < 10; ++number) CHECK(variant.setup->replay(number, note).failure.empty());
    }
    CHECK(seen == declared);
    CHECK(mismatched.empty());
  }
}

}  // namespace popsim::test
