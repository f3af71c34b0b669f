// Popcorn's decisions and changed rules, as they are told at the table.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/popcorn/game.h"

namespace popsim {
namespace popcorn {
namespace {

template <class Key>
Key best_of(SetOf<Key> keys, const auto& merit) {
  Key best = keys.front();
  for (const Key key : keys) best = merit(key) > merit(best) ? key : best;
  return best;
}

Clue easiest(const View& view, Clues clues) {
  return best_of(clues, [&](Clue clue) { return view.ease(clue); });
}

const char* threat(const View& view) {
  const Seats legal = view.card().legal & view.opponents();
  if (legal.empty()) return "No rival may guess at this clue";
  for (const Seat rival : view.on_last_tile(legal)) {
    if (view.plays_for_the_game(rival)) return "A rival could win the game on this clue";
  }
  return view.on_last_tile(legal).empty() ? "A rival could turn a tile on this clue"
                                          : "A rival could win the round on this clue";
}

Briefing<Move> brief_on_shouting(const View& view) {
  const bool has_later_clue = !view.own_unread().empty();
  if (view.card().legal.has(view.seat())) {
    if (view.knows()) return {"guess", "You know the title, and may guess", {}};
    return {"hunch",
            fmt::format("You have a hunch and may guess, and {} unread clue is yours",
                        has_later_clue ? "an" : "no"),
            {{"guess", Shout{true}}, {"keep quiet", Shout{false}}},
            "You have a hunch and may guess"};
  }
  const char* tiles = view.face_down(view.seat()).empty() ? "no tile" : "a tile";
  const char* mind = view.knows() ? "you know the title" : "you have only a hunch";
  return {"block",
          fmt::format("{} and you have {} down; {}{}", threat(view), tiles, mind,
                      view.knows() && has_later_clue ? ", and an unread clue is yours" : ""),
          {{"keep quiet", Shout{false}}, {"block", Shout{true}}},
          "You could block"};
}

/// A duplicate, or else the hardest tile, for the easiest kind that the chooser lacks, from whoever is
/// furthest ahead.
Briefing<Move> brief_on_swapping(const View& view) {
  const Tiles own = view.face_up(view.seat());
  Clues on_offer;
  for (const Seat rival : view.opponents()) on_offer = on_offer | view.face_up(rival).kinds();
  if ((on_offer - own.kinds()).empty() || view.own_unread().empty() || own.kinds().empty()) return {};

  const Clue give =
      best_of(own.kinds(), [&](Clue tile) { return std::pair(own.count(tile) > 1, -view.ease(tile)); });
  const Clue take = easiest(view, on_offer - own.kinds());
  const bool is_duplicate = own.count(give) > 1;
  if (!is_duplicate && view.ease(take) <= view.ease(give)) return {};
  const Seat with = best_of(view.opponents(), [&](Seat rival) {
    return std::tuple(view.face_up(rival).has(take), view.team_score(rival), -view.face_up(rival).size());
  });
  if (!view.allows(Swap{give, with, take})) return {};

  const char* hand = own.size() == 1 ? "A rival has an easier tile than your last one"
                                     : "A rival has an easier tile than one of your several";
  return {"swap",
          fmt::format("{}, and {}", is_duplicate ? "You have two tiles of a kind" : hand,
                      view.team_score(with) > view.team_score(view.seat())
                          ? "you are behind the holder of the tile you want"
                          : "you are not behind the holder of the tile you want"),
          {{"pick your easiest clue", PickClue{easiest(view, view.own_unread())}},
           {is_duplicate ? "swap one for a kind you lack" : "swap for it", Swap{give, with, take}}},
          is_duplicate ? "You have two tiles of a kind" : "A rival has an easier tile than yours"};
}

Briefing<Move> brief_on_clues(const View& view) {
  if (view.may_swap() && view.card().read.empty()) {
    if (Briefing<Move> swapping = brief_on_swapping(view); !swapping.options.empty()) return swapping;
  }
  if (!view.unread().several()) return {};
  const auto quiet = [&](Clue clue) {
    const Seats others = view.may_guess(clue) & view.opponents();
    return std::tuple(-view.on_last_tile(others).size(), -others.size(), view.ease(clue));
  };
  const bool is_tense =
      !view.on_last_tile(view.opponents() - Seats(view.reader()) - view.card().guessed).empty();
  const char* table = is_tense ? "a rival is on their last tile" : "no rival is on their last tile";
  const Clues own = view.own_unread();
  if (own.empty()) {
    return {"clue",
            fmt::format("You can answer no unread clue, and {}", table),
            {{"pick the easiest clue", PickClue{easiest(view, view.unread())}},
             {"pick the clue that rivals can least use", PickClue{best_of(view.unread(), quiet)}}},
            "You can answer no unread clue"};
  }
  Briefing<Move> briefing{
      "clue",
      fmt::format("You {} the title, {} yours, and {}", view.knows() ? "know" : "don't know",
                  own.several() ? "several unread clues are" : "one unread clue is", table),
      {{"pick your easiest clue", PickClue{easiest(view, own)}}},
      own.several() ? "Several unread clues are yours" : "One unread clue is yours"};
  if (own.several()) {
    briefing.options.push_back(
        {"pick the one of yours that rivals can least use", PickClue{best_of(own, quiet)}});
  } else {
    briefing.options = {
        {"pick it", PickClue{own.front()}},
        {"pick another clue that rivals can least use", PickClue{best_of(view.unread() - own, quiet)}}};
  }
  return briefing;
}

std::string label_of(const View& view, const Move& move) {
  if (const auto* shout = std::get_if<Shout>(&move)) return shout->aloud ? "guess" : "keep quiet";
  if (const auto* swap = std::get_if<Swap>(&move))
    return view.ease(swap->take) < view.ease(swap->give) ? "swap for a harder tile"
                                                         : "swap for an easier tile";
  const auto* pick = std::get_if<PickClue>(&move);
  const Clues own = view.own_unread();
  if (pick == nullptr || own.empty()) return "";
  if (!own.has(pick->clue)) return "hear a clue that you can't answer, and save your own for later";
  return pick->clue == easiest(view, own) ? "pick your easiest clue" : "pick a harder clue of your own";
}

/// The rulebook's game ends with a round won on four tiles. That is the third round won only while every
/// player plays alone, and the tiles count the rounds.
bool is_won_on_four_tiles(const Settings& settings, const RunSettings& run) {
  return settings.start_tiles == 2 && settings.win_tiles == 4 &&
         settings.break_penalty != Penalty::extra_tile && run.house_rules.empty() &&
         run.team_count() == run.player_count() &&
         std::ranges::all_of(settings.players, [](const Traits& traits) {
           return traits.handicap == 0 && traits.extra_tiles == 0;
         });
}

/// What a team must win, told at its first player.
void add_rules_of(Player player, const Settings& settings, const RunSettings& run,
                  std::vector<TableRule>& rules) {
  const Entrant& entrant = run.players[index(player)];
  std::vector<std::string> members;
  for (const Player other : First<Player>(run.player_count())) {
    if (run.players[index(other)].side() == entrant.side()) members.push_back(run.players[index(other)].name);
  }
  if (members.size() > 1 && members.front() == entrant.name) {
    rules.push_back(
        {fmt::format("{} need {} between them in all, and only the one who wins a round gains a tile.",
                     listed(members, "and"), counted(settings.rounds_to_win(), "round"))});
  }
}

}  // namespace
}  // namespace popcorn

Briefing<Popcorn::Move> Popcorn::brief(const View& view) {
  Briefing<Move> briefing;
  if (view.decision() == popcorn::Decision::clue) briefing = popcorn::brief_on_clues(view);
  if (view.decision() == popcorn::Decision::shout) briefing = popcorn::brief_on_shouting(view);
  briefing.label_of_other = [&view](const Move& move) { return popcorn::label_of(view, move); };
  return briefing;
}

std::vector<TableRule> Popcorn::table_rules(const Settings& settings, const RunSettings& run) {
  std::vector<TableRule> rules;
  if (!popcorn::is_won_on_four_tiles(settings, run)) {
    rules.push_back({fmt::format("The first to win {} wins the game, however many tiles they hold.",
                                 counted(settings.rounds_to_win(), "round")),
                     "rules.win_tiles"});
  }
  const auto with_own_tiles = std::ranges::count_if(
      settings.players, [](const popcorn::Traits& each) { return each.extra_tiles != 0; });
  if (with_own_tiles > 0) {
    rules.push_back(
        {"Take your first number of tiles at each deal until you win a round, then your next number, and so "
         "on. Your score is the rounds that you have won.",
         with_own_tiles == run.player_count() ? "rules.start_tiles" : ""});
  }
  bool starts_with_rounds = false;
  for (const Player player : First<Player>(run.player_count()))
    starts_with_rounds |=
        settings.traits(player).handicap != 0 && settings.tiles_due(player, settings.rounds_to_win() - 1) > 1;
  if (starts_with_rounds) rules.push_back({"Rounds that you start with add no tiles."});
  for (const Player player : First<Player>(run.player_count()))
    popcorn::add_rules_of(player, settings, run, rules);
  if (settings.time_limit.is_set())
    rules.push_back({settings.time_limit.in_words("card"), "rules.time_limit"});
  return rules;
}

}  // namespace popsim
