// Chef's decisions and changed rules, as they are told at the table.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/chef/game.h"

namespace popsim {
namespace chef {
namespace {

Briefing<Move> brief_on_sets(const View& view) {
  const MatchingSets sets = view.sets();
  const Cards most = sets.largest();
  const char* stage = view.cards_left() > 0 ? "the draw pile has cards" : "the draw pile is empty";
  if (view.is_last_round()) stage = "this is the last round";

  Cards fewest = sets[0];
  for (int rank = 1; rank < std::min(sets.size(), MoveList<Move>::capacity); ++rank) {
    if (sets[rank].size() < fewest.size()) fewest = sets[rank];
  }
  if (fewest.size() < most.size()) {
    return {"set",
            fmt::format("You can match with more cards or with fewer, and {}", stage),
            {{"take the most cards", TakeSet{most}}, {"take the fewest cards", TakeSet{fewest}}},
            "You can match with more cards or with fewer"};
  }
  return {"set",
          fmt::format("Your matching sets are all of one size, and {}", stage),
          {{"take the set with the highest card", TakeSet{most}},
           {"keep your highest card", TakeSet{sets[sets.size() - 1]}}},
          "Your matching sets are all of one size"};
}

Briefing<Move> brief_on_victims(const View& view) {
  const auto best_by = [&](const auto& merit) {
    Seat best = view.victims().front();
    for (const Seat victim : view.victims()) best = merit(victim) > merit(best) ? victim : best;
    return best;
  };
  const Seat leader = best_by([&](Seat seat) { return view.score(seat); });
  const Seat last = best_by([&](Seat seat) { return -view.score(seat); });
  const bool is_late = 3 * view.cards_left() < view.rules().whole_deck().size();
  Briefing<Move> briefing{
      "steal",
      fmt::format("You must steal {} in the game, and you are {}", is_late ? "late" : "early",
                  view.team_score(view.seat()) >=
                          view.team_score(best_by([&](Seat seat) { return view.team_score(seat); }))
                      ? "not behind anyone you can rob"
                      : "behind"),
      {{"rob the highest score", Rob{leader}}, {"rob the lowest score", Rob{last}}},
      "You must steal"};
  if (view.rules().scoring == Scoring::advanced) {
    const auto kernels_a_card = [&](Seat seat) {
      return static_cast<double>(view.pile(seat).kernels()) / view.pile(seat).size();
    };
    briefing.options.push_back({"rob the pile with the richest cards", Rob{best_by(kernels_a_card)}});
  }
  return briefing;
}

}  // namespace
}  // namespace chef

Briefing<Chef::Move> Chef::brief(const View& view) {
  if (view.decision() == chef::Decision::set) return chef::brief_on_sets(view);
  if (view.decision() == chef::Decision::victim) return chef::brief_on_victims(view);
  const chef::Cards pile = view.pile(view.victim());
  return {"steal",
          "You may choose the card that you steal",
          {{"take the most kernels", chef::TakeCard{pile.highest()}},
           {"take the fewest kernels", chef::TakeCard{pile.kernels_at(0)}}}};
}

std::vector<TableRule> Chef::table_rules(const Settings& settings, const RunSettings& run) {
  const bool has_teams = run.team_count() < run.player_count();
  std::vector<TableRule> rules;
  if (has_teams) rules.push_back({"No one robs a teammate."});
  if (settings.target_score > 0) {
    rules.push_back(
        {fmt::format("The game also ends if a {} has {} at the end of a round, counting any head start. The "
                     "best score then wins.",
                     has_teams ? "player or team" : "player", counted(settings.target_score, "point")),
         "rules.target_score"});
  }
  if (settings.time_limit.is_set())
    rules.push_back({settings.time_limit.in_words("round"), "rules.time_limit"});
  return rules;
}

}  // namespace popsim
