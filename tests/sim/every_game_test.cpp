// What must hold for every game in the catalog, under random settings, strategies and house rules.

#include <bit>

#include "sim/base/words.h"
#include "tests/support/random_settings.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

void for_random_variants(int count, const std::function<void(const Variant&)>& check) {
  for (const auto& game : catalog().games()) {
    Random random = Chance(count, 0).random(Stream::decisions);
    Random luck_of_rules = Chance(count, 1).random(Stream::decisions);
    for (int round = 0; round < count; ++round) {
      const Variant by_the_book = random_variant(*game, random);
      for (const Variant& variant : {by_the_book, with_random_rules(by_the_book, luck_of_rules)}) {
        INFO(game->info().name << " " << name_of(variant.last_changes));
        check(variant);
      }
    }
  }
}

void check_promises(int variants) {
  std::map<std::string, int> decisions;
  for_random_variants(variants, [&](const Variant& variant) {
    decisions[variant.info().name] += variant.setup->verify({0, 3});
  });
  for (const auto& game : catalog().games()) CHECK(decisions[game->info().name] > 4 * variants + 20);
}

void check_promises_with_offers(int variants) {
  const Scratch scratch;
  for_random_variants(variants, [&](const Variant& variant) {
    std::string script = R"(choice("gamble", { "no", "yes" }, function(game, seat, answer)
      if answer == "yes" and math.random(20) == 1 then game.add_points(seat, 1) end
    end))";
    const std::vector<HouseName> names = variant.run_settings().game->house_reference();
    if (names.empty()) return;
    for (const HouseName& name : names) {
      if (name.kind == HouseName::Kind::moment)
        script +=
            "\nfunction " + name.signature + " game.offer('gamble', math.random(#game.scores), 'no') end";
    }
    const std::string file = scratch.write(variant.info().name + ".lua", script);
    CHECK(variant.with("offers", {{{"house", "offers", "script"}, file}}).setup->verify({0, 4}) >= 4);
  });
}

/// Each of a game's names of one kind.
Strings names_of(const Game& game, HouseName::Kind kind) {
  Strings names;
  for (const HouseName& name : game.house_reference()) {
    if (name.kind == kind) names.push_back(name.signature);
  }
  return names;
}

/// Plays by a script in which one moment may do `deed`, at once or at an offer. Returns false if the script
/// is told that it is the wrong time to move a piece.
bool keeps_promises_when(const Game& game, const std::string& top, const std::string& moment,
                         const std::string& deed) {
  const Scratch scratch;
  const std::string script = top + "\nlocal function act(game, seat) " + deed + R"( end
    choice("act", { "no", "yes" }, function(game, seat, answer) if answer == "yes" then act(game, seat) end end)
    function )" + moment + R"(
      local seat, luck = math.random(game.seats), math.random(8)
      if luck == 1 then act(game, seat) elseif luck == 2 then game.offer("act", seat, "no") end
    end)";
  const Variant variant =
      variant_of(game.info().name,
                 {"house.mine.script=" + scratch.write("mine.lua", script), "players.1.strategy=random"});
  try {
    static_cast<void>(variant.setup->verify({0, 12}));
  } catch (const RunError& error) {
    CHECK_THAT(error.what(), has_text("game.move("));
    return false;
  }
  return true;
}

}  // namespace

TEST_CASE("Every game keeps its promises when a rule knocks out or finishes at any moment", "[slow]") {
  for (const auto& game : catalog().games()) {
    for (const std::string& moment : names_of(*game, HouseName::Kind::moment)) {
      CAPTURE(game->info().name, moment);
      CHECK(keeps_promises_when(*game, "", moment, "game.knock_out(seat)"));
      CHECK(keeps_promises_when(*game, "cooperative = true", moment, "game.knock_out(seat)"));
      CHECK(keeps_promises_when(*game, "", moment, "game.finish({ seat })"));
    }
  }
}

TEST_CASE("Every game keeps its promises when a rule moves a piece between any two places", "[slow]") {
  for (const auto& game : catalog().games()) {
    Strings places = names_of(*game, HouseName::Kind::place);
    if (places.empty()) continue;
    places.emplace_back(R"("spare")");
    const std::string from = "{ { " + join(places, " }, { ") + " } }";
    const std::string deed =
        "local from = " + from + " seat = math.random(game.seats) local to = " + from + R"(
      from, to = from[math.random(#from)], to[math.random(#to)]
      table.insert(from, to[1])
      if to[2] then table.insert(from, to[2]) end
      game.move(table.unpack(from)))";
    int moments = 0;
    for (const std::string& moment : names_of(*game, HouseName::Kind::moment)) {
      CAPTURE(game->info().name, moment);
      moments += static_cast<int>(keeps_promises_when(*game, "place('spare')", moment, deed));
    }
    CHECK(moments >= 5);
  }
}

TEST_CASE("Every game keeps its pieces, gives nothing hidden away, and resumes at an offer as if unbroken",
          "[slow]") {
  check_promises(120);
}

TEST_CASE("Every game keeps those promises with a choice offered at every moment", "[slow]") {
  check_promises_with_offers(15);
}

TEST_CASE("Every game keeps those promises in a few more variants, which the sanitizers have time for") {
  check_promises(10);
  check_promises_with_offers(1);
}

TEST_CASE("Every game keeps those promises under each rule that it ships, and each example in examples/rules",
          "[slow]") {
  for (const auto& game : catalog().games()) {
    const GameInfo& info = game->info();
    Strings rules;
    for (const ShippedRule& rule : game->shipped_rules()) rules.push_back("house." + rule.name + ".on=true");
    if (const std::string folder = in_project("examples/rules/" + info.name);
        std::filesystem::exists(folder)) {
      for (const auto& file : std::filesystem::directory_iterator(folder))
        rules.push_back("house.example.script=" + file.path().string());
    }
    for (const std::string& rule : rules) {
      for (const auto role :
           {StrategyInfo::Role::usual, StrategyInfo::Role::simplest, StrategyInfo::Role::best_by_hand}) {
        const std::string strategy = "players.all.strategy=" + game->strategy_for(role);
        CAPTURE(info.name, rule, strategy);
        CHECK_NOTHROW(variant_of(info.name, {rule, strategy}).setup->verify({0, 4}));
      }
    }
  }
}

TEST_CASE("Every game's win shares add up, and its replays are the games that were counted", "[slow]") {
  for_random_variants(40, [](const Variant& variant) {
    Outcomes outcomes;
    outcomes.games = {block_size, block_size + 20};
    variant.setup->engine(Simd::allowed)->worker()->play(outcomes);
    Tally tally = Trial(variant).tally;
    tally.add(outcomes);

    const int players = variant.run_settings().player_count();
    std::int64_t by_player = 0;
    std::int64_t by_seat = 0;
    for (const Seat seat : First<Seat>(players)) {
      by_seat += static_cast<std::int64_t>(tally.sum(tally.figures().shares(seat)));
      by_player += static_cast<std::int64_t>(tally.sum(tally.figures().shares(static_cast<Player>(seat))));
    }
    // In a cooperative game each player has a whole win, and a rule may leave a finished game with no winner.
    std::int64_t due = 0;
    for (int row = 0; row < outcomes.size(); ++row) {
      const int winners = std::popcount(static_cast<unsigned>(outcomes.winners[row]));
      if (variant.run_settings().house_rules.empty()) CHECK((winners > 0) == (outcomes.finished[row] == 1));
      const int each = variant.run_settings().is_cooperative ? winners : std::min(winners, 1);
      due += std::int64_t{shares_per_win} * each;
    }
    CHECK(by_seat == due);
    CHECK(by_player == by_seat);

    const Replay replay = variant.setup->replay(block_size + 7);
    CHECK(replay.failure.empty());
    CHECK(replay.ending.length == outcomes.length[7]);
    for (const Seat seat : First<Seat>(players)) CHECK(replay.ending.scores[seat] == outcomes.score[seat][7]);
  });
}

TEST_CASE("Every game's settings come back the same from run.toml") {
  const Scratch scratch;
  for_random_variants(25, [&](const Variant& variant) {
    const Value settings = variant.resolved_settings().values();
    const std::string file = scratch.write("run.toml", to_toml_document(settings));
    CHECK(variant_of(file).resolved_settings().values() == settings);
  });
}

TEST_CASE("Every game's tallies merge to the same in any order, and survive being saved") {
  Random random = Chance(7, 0).random(Stream::decisions);
  for_random_variants(6, [&](const Variant& variant) {
    const auto engine = variant.setup->engine(Simd::allowed);
    const Tally empty = Trial(variant).tally;
    Tally in_order = empty;
    std::vector<Tally> parts(5, empty);
    for (const std::uint64_t block : {0, 1, 2, 255, 256, 257, 1'000'000'000}) {
      Outcomes outcomes;
      outcomes.games = {block * block_size, block * block_size + 1 + random.below(12)};
      engine->worker()->play(outcomes);
      in_order.add(outcomes);
      parts[random.below(5)].add(outcomes);
    }
    random.shuffle(std::span(parts));
    Tally merged = empty;
    for (const Tally& part : parts) {
      ByteWriter out;
      part.save(out);
      ByteReader in(out.bytes());
      merged.merge(Tally::load(in));
    }
    CHECK(merged == in_order);
  });
}

}  // namespace popsim::test
