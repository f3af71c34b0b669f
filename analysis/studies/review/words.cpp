#include "analysis/studies/review/words.h"

#include <fmt/core.h>

#include "sim/base/words.h"

namespace popsim {
namespace {

bool is_too_high(const CheckResult& finding) { return finding.found.value > finding.check->limit.high; }

std::string keen_players(const ReviewResult& result) {
  return "keen " + result.given().variant.info().player_noun + "s";
}

/// The player or the seat that wins least, and the one that wins most: "seat 1 wins 40% of games, and seat 3
/// 18%".
template <class Who>
std::string describe_extremes(const Trial& trial, const auto& name_of) {
  std::multimap<double, int> rates;
  for (const Who who : First<Who>(trial.run_settings().player_count()))
    rates.emplace(estimate(trial.tally, win_rate_of(who, trial.tally.figures())).value, index(who));
  const auto& [least, worst] = *rates.begin();
  const auto& [most, best] = *rates.rbegin();
  return fmt::format("{} wins {} of games, and {} wins {}", name_of(best), share(most).rough(least),
                     name_of(worst), share(least).rough(most));
}

/// What keen players do most that the others don't: " They make 173 swaps a game, against 0."
std::string describe_keen_habit(const ReviewResult& result) {
  std::multimap<double, std::string> by_rise;
  for (const Measure& measure : metrics_of(result.keen())) {
    if (measure.topic != Measure::Topic::count) continue;
    const double keen = estimate(result.keen().tally, measure).value;
    const double given = estimate(result.given().tally, measure).value;
    if (keen < 2 * given + 1) continue;
    by_rise.emplace(keen - given, fmt::format(" They have {} {} a game, against {}.", Quantity(keen).rough(),
                                              measure.label, given == 0 ? "none" : Quantity(given).rough()));
  }
  return by_rise.empty() ? "" : by_rise.rbegin()->second;
}

/// A flaw that a plain figure of one table shows: what is wrong, and then the figure.
std::pair<std::string, std::string> fault_in(const CheckResult& finding, const Trial& trial,
                                             const std::string& amount) {
  using enum Check::Topic;
  const Check& check = *finding.check;
  const RunSettings& run = trial.run_settings();
  if (check.topic == players) {
    return {"The table is uneven",
            describe_extremes<Player>(trial, [&](int at) { return subject_of(run, at); })};
  }
  if (check.topic == seats) {
    return {"The seats are uneven",
            describe_extremes<Seat>(trial, [](int at) { return fmt::format("seat {}", at + 1); })};
  }
  if (check.topic == ties)
    return {is_too_high(finding) ? "Ties are too common" : "Ties are too rare",
            "no one wins alone in " + amount + " of games"};
  if (check.topic == stalling) return {"Games stall", amount + " of them never end"};
  const Measure measure = check.limit.measure_in(trial);
  const std::string figure = figure_in_words(measure, run, amount);
  if (check.topic == goal || (check.topic == runaway && is_too_high(finding)))
    return {"Your goal is missed", figure};
  if (measure.is(Figure::decided_at))
    return {"The winner is known too early",
            "on average the lead last changes hands " + amount + " of the way through"};
  if (measure.is(Figure::comeback))
    return {"Hardly anyone comes back", "in only " + amount + " of games was a winner last at half time"};
  const char* fault = is_too_high(finding) ? "Games are too long" : "Games are too short";
  return {fault, measure.is(Figure::seconds) ? figure : "one in ten takes over " + amount + " minutes"};
}

std::string describe_flaw(const Flaw& flaw, const ReviewResult& result) {
  const CheckResult& finding = flaw.worst();
  const Check& check = *finding.check;
  const std::string amount = quantity_of(finding.found, check, result.given()).rough();
  const std::string gain = share_gap(std::abs(finding.found.value)).rough();
  const std::string& noun = result.given().variant.info().player_noun;
  const double fair = 1.0 / result.given().run_settings().player_count();
  const bool is_high = is_too_high(finding);
  // A goal may set a limit on the other side, of which none of these sentences tells.
  using enum Check::Kind;
  if (check.kind == drag && is_high) {
    const double keen = minutes_of(result.keen());
    const double given = minutes_of(result.given());
    return fmt::format(
        "Keen play drags the game out: it takes {} minutes among {}, against {} among the {}s as given.{}",
        Quantity(keen).rough(given), keen_players(result), Quantity(given).rough(keen), noun,
        describe_keen_habit(result));
  }
  if (check.kind == skill_gain && !is_high) {
    return fmt::format(
        "Better play counts for too little: among {0}s who choose at random, a keen {0} wins {1} more "
        "than a fair share of {2}.",
        noun, finding.found.value > 0 ? "only " + gain : "no", share(fair).rough());
  }
  if (check.kind == skill_wins && is_high)
    return fmt::format("Better play counts for too much: one keen {} wins {} of games among ordinary ones.",
                       noun, amount);
  if (check.kind == move_gain && !is_high) {
    return fmt::format(
        "It hardly ever pays to {0}: among {1}, to {0} with care or at every chance wins {2} "
        "than never doing so.",
        check.move, keen_players(result),
        finding.found.value > 0 ? "at most " + gain + " more" : "at least " + gain + " less");
  }
  if (check.kind == rote_gain && is_high) {
    return fmt::format(
        "It nearly always pays to {0}: even among {1}, to {0} at every chance wins {2} more than never doing "
        "so.",
        check.move, keen_players(result), gain);
  }
  if (check.tables.size() > 1 || !check.tables.front().equals.empty())
    return fmt::format("Your goal is missed: the {} comes to {}.", label_of(check, result.given()), amount);
  const auto [fault, figure] =
      fault_in(finding, check.is_as_given() ? result.given() : result.keen(), amount);
  return fmt::format("{}{}: {}.", fault, check.is_as_given() ? "" : " among " + keen_players(result), figure);
}

/// "the ties", "the bluff".
std::string subject_of(const Check& check, const ReviewResult& result) {
  using enum Check::Topic;
  if (check.topic == goal) return "your goal for " + label_of(check, result.given());
  if (check.topic == moves) return "the " + check.move;
  if (check.topic == players) return "the uneven table";
  if (check.topic == skill)
    return check.kind == Check::Kind::skill_gain ? "the want of skill" : "the want of luck";
  if (check.topic == runaway) return "the runaway leader";
  return check.kind == Check::Kind::drag ? "the drag" : "the " + name_of(check.topic);
}

/// "the ties from 12% to 5.5%". A drag is told by the minutes of keen games.
std::string describe_move(const Check& moved, const Fix& fix, const ReviewResult& result) {
  const Check& check = moved.kind == Check::Kind::drag ? *result.findings[keen_minutes].check : moved;
  const CheckResult& before = *std::ranges::find(result.findings, &check, &CheckResult::check);
  const CheckResult& after = fix.finding_on(check);
  const bool names_table = check.tables.size() == 1 && !check.tables.front().strategy.empty();
  const std::string what =
      label_of(check, result.given()) + (names_table ? " among " + keen_players(result) : "");
  const bool is_in_points =
      quantity_of(after.found, check, result.given()).unit == Quantity::Unit::share_change;
  std::string from = quantity_of(before.found, check, result.given()).rough(after.found.value);
  const std::string to = quantity_of(after.found, check, result.given()).rough(before.found.value);
  if (std::isnan(before.found.value)) return fmt::format("the {} to {}", what, to);
  if (is_in_points) from = split(from, ' ').front();
  return fmt::format("the {} from {} to {}", what, from, to);
}

bool is_gain(const CheckResult& before, const CheckResult& after) {
  return before.is_flaw() && is_worth_telling(before, after) && after.severity.value < before.severity.value;
}

/// What a fix does for the other flaws.
std::string describe_gains(const Fix& fix, const ReviewResult& result) {
  std::string text;
  for (const Flaw& flaw : result.flaws) {
    const Check& check = *flaw.worst().check;
    if (&flaw == fix.flaw || !is_gain(flaw.worst(), fix.finding_on(check))) continue;
    const bool mends = std::ranges::all_of(flaw.findings, [&](const CheckResult& each) {
      return fix.finding_on(*each.check).judgment == Judgment::met;
    });
    text += fmt::format(" It also {} {}, taking {}.", mends ? "mends" : "eases", subject_of(check, result),
                        describe_move(check, fix, result));
  }
  return text;
}

/// What a fix costs on the other checks, with each figure told at one table.
std::string describe_costs(const Fix& fix, const ReviewResult& result) {
  std::multimap<double, std::string, std::greater<>> costs;
  std::vector<std::string> uncovered;
  std::set<std::pair<std::string, bool>> told = {{fix.flaw->worst().check->limit.metric, false}};
  for (std::size_t at = 0; at < fix.findings.size(); ++at) {
    const CheckResult& before = result.findings[at];
    const CheckResult& after = fix.findings[at];
    const Check& check = *before.check;
    if (std::isnan(before.found.value)) {
      if (after.is_flaw()) add_once(uncovered, subject_of(check, result));
      continue;
    }
    const bool is_new_flaw = after.is_flaw() && !before.is_flaw();
    const bool is_worse = after.found.value > before.found.value ? std::isfinite(check.limit.high)
                                                                 : std::isfinite(check.limit.low);
    // The length has a sentence of its own, and a move may pay more or less within its limits.
    const bool matters = check.topic != Check::Topic::length &&
                         (check.topic != Check::Topic::moves || after.severity.value > 0);
    const bool is_cost = is_new_flaw || (is_worse && matters && is_worth_telling(before, after));
    if (is_cost && told.emplace(check.limit.metric, is_new_flaw).second)
      costs.emplace(after.severity.value,
                    describe_move(check, fix, result) + (is_new_flaw ? " (a new but lesser flaw)" : ""));
  }
  std::vector<std::string> worst;
  for (const auto& [severity, cost] : costs) worst.push_back(cost);
  std::string text = worst.empty() ? "" : fmt::format(" As a cost, it takes {}.", some_of(worst, 2));
  if (const Estimate before = shutouts_in(result.given()); fix.shutouts.low > before.high + 0.02)
    text += fmt::format(" Someone then ends with no points in {} of games, up from {}.",
                        share(fix.shutouts).rough(), share(before).rough());
  if (!uncovered.empty())
    text += fmt::format(" Once the games end, they show more to mend: {}.", listed(uncovered, "and"));
  return text.empty() ? " It showed no large cost on the other checks." : text;
}

std::string describe_length(const Fix& fix, const ReviewResult& result) {
  const Check& check = *fix.flaw->worst().check;
  if (&check == fix.findings[given_minutes].check) return "";
  const double before = result.findings[given_minutes].found.value;
  const double after = fix.findings[given_minutes].found.value;
  const std::string length = fmt::format(
      " {} game then takes {} minutes",
      check.is_as_given() ? "A" : "Among the " + result.given().variant.info().player_noun + "s as given, a",
      Quantity(after).rough());
  if (Quantity(after).rough() == Quantity(before).rough()) return length + ", as before.";
  if (std::isnan(before)) return length + ".";
  return fmt::format("{}, {} from {}.", length, after > before ? "up" : "down", Quantity(before).rough());
}

std::string describe_fix(const Fix& fix, std::size_t number, const ReviewResult& result) {
  constexpr std::array outcomes = {"which mends the flaw", "which may be enough", "which is not enough"};
  const Check& check = *fix.flaw->worst().check;
  return fmt::format("Fix {}, for {}{}: {} That takes {}, {}.{}{}{}", number, subject_of(check, result),
                     fix.parts > 1 ? ", has two parts" : "", rules_in_words(fix.variant.varied, fix.variant),
                     describe_move(check, fix, result), outcomes.at(static_cast<std::size_t>(fix.judgment)),
                     describe_gains(fix, result), describe_costs(fix, result), describe_length(fix, result));
}

/// A comparison of the table with and without a fix, among the players who have the flaw.
FollowUp comparison_of(const Fix& fix, const ReviewResult& result) {
  FollowUp follow_up{"To compare", {"compare"}};
  Request::Options& options = follow_up.request.options;
  const ResolvedSettings given = result.given().variant.resolved_settings();
  const std::vector<Assignment>& changes = fix.variant.varied;
  // A comparison tries each rule that an option adds, unless something is varied.
  const bool only_adds_rules = result.request->experiment.added_rules.empty() &&
                               std::ranges::none_of(changes, [&](const Assignment& change) {
                                 return given.find(change.key) != nullptr;
                               });
  for (const auto& [key, made] : changes) {
    const Setting* setting = given.find(key);
    const std::string& rule = keys::owner_of(key);
    const auto script = std::ranges::find(result.request->tried, rule, name_of_script);
    const Value& value = key == keys::house_script(rule) ? *script : made;
    if (only_adds_rules && keys::is_house_switch(key)) {
      options["rule"].push_back(script == result.request->tried.end() ? rule : to_plain(*script));
    } else if (setting != nullptr || keys::is_house_switch(key)) {
      options["vary"].push_back(Assignment{key, setting != nullptr ? setting->value : false}.text() + "," +
                                to_plain(value));
    } else if (!only_adds_rules || key != keys::house_script(rule)) {
      options["set"].push_back(Assignment{key, value}.text());
    }
  }
  const Check& check = *fix.flaw->worst().check;
  if (check.topic == Check::Topic::skill) {
    options["skill"] = {""};
  } else if (!check.is_as_given()) {
    options["set"].push_back(result.keen().variant.varied.back().text());
  }
  if (check.kind == Check::Kind::metric || check.kind == Check::Kind::no_sole_winner)
    options["show"] = {check.limit.metric};
  return follow_up;
}

/// Of a flaw with no fix among those offered.
std::string describe_lack(const FixSearch& search, const ReviewResult& result) {
  const std::string subject = subject_of(*search.flaw->worst().check, result);
  const std::string tried = counted(search.attempts.size(), "change");
  if (search.attempts.empty()) return fmt::format("This game has no rule or setting to try for {}.", subject);
  const auto helps_at_a_price = [&](const Attempt& each) {
    return (each.status == Attempt::Status::worse_flaw || each.status == Attempt::Status::other_game) &&
           is_surely_below(each.finding.severity, search.flaw->worst().severity);
  };
  if (std::ranges::any_of(search.attempts, helps_at_a_price)) {
    return fmt::format(
        "Nothing was shown to help with {} without making a worse flaw or another game, of the {} tried.",
        subject, tried);
  }
  return fmt::format("Nothing was shown to help with {}, of the {} tried.", subject, tried);
}

void say_flaws(Answer& answer, const ReviewResult& result) {
  for (const FixSearch& search : result.searches) {
    answer.say(Role::verdict, describe_flaw(*search.flaw, result));
    if (search.flaw->worst().check->topic == Check::Topic::players &&
        result.given().run_settings().shuffles_seats)
      answer.statements.back().remedy = FollowUp{"To even it with handicaps", {"balance"}};
  }
  const auto open = std::ranges::count(result.findings, Judgment::undecided, &CheckResult::judgment);
  if (result.flaws.empty()) {
    answer.say(Role::verdict, open == 0
                                  ? "The review found no flaw: every check is within its limit."
                                  : fmt::format("The review found no flaw, but it left {} of {} unsettled.",
                                                open, counted(result.findings.size(), "check")));
  }
  if (std::ranges::any_of(result.findings, [](const CheckResult& each) {
        return each.judgment == Judgment::undecided && !std::isnan(each.found.value);
      }))
    answer.hints.push_back(play_more_games);
  std::vector<std::string> lesser;
  for (const Flaw& flaw : result.flaws.subspan(result.searches.size()))
    lesser.push_back(subject_of(*flaw.worst().check, result));
  if (!lesser.empty())
    answer.say(Role::detail, fmt::format("Only the worst three flaws were searched. That leaves {}.",
                                         listed(lesser, "and")));
}

void say_lack(Answer& answer, const FixSearch& search, const ReviewResult& result) {
  const CheckResult& before = search.flaw->worst();
  const auto helps_too = [&](const Fix* fix) { return is_gain(before, fix->finding_on(*before.check)); };
  if (std::ranges::any_of(result.fixes, helps_too)) return;
  answer.say(Role::verdict, describe_lack(search, result));
  if (std::ranges::count(search.attempts, Attempt::Status::not_confirmed, &Attempt::status) > 0)
    answer.hints.push_back(play_more_games);
}

/// Of one of the user's own rules, unless it is part of a fix.
void say_why_not_offered(Answer& answer, const std::string& rule, const ReviewResult& result) {
  const auto has_it = [&](const Variant& variant) {
    return std::ranges::count(variant.varied, keys::house_script(rule), &Assignment::key) > 0;
  };
  bool may_help = false;
  for (const FixSearch& search : result.searches) {
    for (const Attempt& attempt : search.attempts) {
      if (attempt.parts > 1 || !has_it(attempt.variant)) continue;
      if (!attempt.failure.empty())
        return answer.say(Role::caution, fmt::format("Your {} rule was left out, since a game failed: {}",
                                                     as_words(rule), attempt.failure));
      may_help |= attempt.status < Attempt::Status::no_help;
    }
  }
  if (std::ranges::any_of(result.fixes, has_it, &Fix::variant)) return;
  answer.say(Role::verdict,
             fmt::format("Your {} rule {}.", as_words(rule),
                         may_help ? "seemed to help in the search, but is not among the best fixes"
                                  : "was not shown to help with the flaws that were searched"));
}

void say_fixes(Answer& answer, const ReviewResult& result) {
  for (std::size_t number = 1; const Fix* fix : result.fixes)
    answer.say(Role::verdict, describe_fix(*fix, number++, result), comparison_of(*fix, result));
  for (const FixSearch& search : result.searches) {
    if (search.fixes.empty()) say_lack(answer, search, result);
    if (search.flaw->worst().check->kind == Check::Kind::skill_gain &&
        (search.fixes.empty() || search.fixes.front().judgment != Judgment::met)) {
      answer.hints.push_back(
          {"A choice that a house rule offers is played by habit here, so any skill in it is missed. popsim "
           "compare with `skill` learns it."});
    }
  }
  if (!result.flaws.empty()) {
    for (const Value& file : result.request->tried) say_why_not_offered(answer, name_of_script(file), result);
  } else if (!result.request->tried.empty()) {
    answer.say(Role::detail, "With no flaw to mend, your own rules were not tried.");
  }
}

}  // namespace

std::string name_of(Check::Topic topic) {
  constexpr std::array names = {"length",  "stalling", "seats", "players", "ties",
                                "runaway", "skill",    "moves", "goal"};
  return names.at(static_cast<std::size_t>(topic));
}

std::string verdict_of(Judgment judgment) {
  constexpr std::array names = {"fine", "unsettled", "flaw"};
  return names.at(static_cast<std::size_t>(judgment));
}

std::string label_of(const Check& check, const Trial& given) {
  switch (check.kind) {
    case Check::Kind::metric: return bare(label_of(check.limit.measure_in(given), given.run_settings()));
    case Check::Kind::unfairness: return bare(label_of(unfairness_of(given), given.run_settings()));
    case Check::Kind::no_sole_winner: return "games with no sole winner";
    case Check::Kind::drag: return "ratio of keen to given minutes";
    case Check::Kind::skill_gain: return "gain from keen play among random players";
    case Check::Kind::skill_wins: return "wins of keen play among ordinary players";
    case Check::Kind::move_gain: return fmt::format("gain from a {} at its best", check.move);
    case Check::Kind::rote_gain: break;
  }
  return fmt::format("gain from a {} at every chance", check.move);
}

Quantity quantity_of(const Estimate& value, const Check& check, const Trial& given) {
  using enum Check::Kind;
  if (check.kind == metric) return Quantity::of(value, check.limit.measure_in(given));
  if (check.kind == drag) return {value, Quantity::Unit::number};
  return check.kind == skill_gain || check.topic == Check::Topic::moves ? share_change(value) : share(value);
}

bool is_worth_telling(const CheckResult& before, const CheckResult& after) {
  const double move = std::abs(after.found.value - before.found.value);
  // Where all is far within the limit, only a step of half the way to it matters.
  return are_apart(before.found, after.found) && move > std::max(before.check->scale / 10, before.room() / 2);
}

Answer describe(const ReviewResult& result) {
  Answer answer;
  say_flaws(answer, result);
  say_fixes(answer, result);
  add_review_tables(answer, result);
  const RunSettings& run = result.given().run_settings();
  answer.say(
      Role::note,
      fmt::format("{} all play {}. Gains are in one {}'s share of the wins, in percentage points.",
                  capitalized(keen_players(result)), result.keen().run_settings().players.front().strategy,
                  run.game->info().player_noun));
  if (!run.shuffles_seats)
    answer.say(Role::note, "The seats are fixed, so a player's edge includes that of the seat.");
  if (!result.fixes.empty())
    answer.say(Role::note, "Each fix is measured on other games than those that chose it.");
  answer.hints.push_back(
      {"The limits are our opinion. To replace one, give it with another number: `goal` 'minutes<=20'."});
  const bool is_keen_in_question =
      !result.flaws.empty() && !result.flaws.front().worst().check->is_as_given();
  add_results(answer, result.results.trials, is_keen_in_question ? &result.keen() : &result.given());
  for (Example& example : answer.examples) {
    if (example.variant.varied.empty()) example.lead.clear();
  }
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
