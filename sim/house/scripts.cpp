#include "sim/house/scripts.h"

#include <cmath>

#include "sim/house/rule_instance.h"

namespace popsim::house {
namespace {

/// The Event of a hook that has only a seat.
Event about(Seat seat, int hook) { return {hook, seat, {static_cast<std::uint64_t>(seat)}}; }

}  // namespace

Scripts::Scripts(RuleSet set, const Lexicon& lexicon, bool is_heard) : set_(std::move(set)) {
  for (const auto& rule : set_.rules) {
    instances_.push_back(std::make_unique<RuleInstance>(*rule, *set_.vocabulary, lexicon,
                                                        is_heard ? lua::Voice::heard : lua::Voice::muted));
    hooks_ |= rule->declared.hooks;
    std::vector<int>& figures = new_game_.figures;
    figures.resize(rule->end_of_figures());
    figures[rule->fired_at()] = static_cast<int>(rule->declared.changes_the_box);
    std::fill_n(figures.begin() + rule->metric_at(0), rule->declared.metrics.size(), not_recorded);
  }
  new_game_.is_cooperative = set_.is_cooperative;
}

Scripts::~Scripts() = default;

Scripts::SlowCalls Scripts::slow_calls() const {
  SlowCalls calls;
  for (const auto& instance : instances_) {
    calls.interpreted += instance->interpreted_calls();
    calls.recorded += instance->recordings();
  }
  return calls;
}

State Scripts::new_game(Scripting scripting) {
  // A game that starts over would print some lines twice.
  if (set_.may_print) scripting = Scripting::interpreted;
  for (const auto& instance : instances_) instance->use(scripting);
  is_traced_ = scripting != Scripting::interpreted && !listener_;
  return new_game_;
}

void Scripts::set_up(ScriptContext& context) {
  for (const auto& instance : instances_) instance->set_up(context);
}

[[gnu::flatten]] double Scripts::ask_each_rule(ScriptContext& context, const Event& question, double usual,
                                               const Bounds& bounds, bool counts) {
  if (listener_) listener_(context, question);
  double answer = usual;
  bool is_fixed = true;
  for (const auto& instance : instances_) {
    if (!instance->attends(context, question)) {
      is_fixed &= !instance->defines(question.hook);
      continue;
    }
    ++calls_;
    const double before = std::exchange(answer, instance->answer(context, question, answer, bounds));
    is_fixed &= instance->last_answer_is_fixed();
    if (answer == before) continue;
    // A change is noted each time that it counts, and in another game this seat's player may not be bound.
    is_fixed &= !counts && instance->rule().binds_all;
    if (counts) instance->note_change(context, question, before, answer);
  }
  if (is_fixed) fixed_answers_.add(FixedAnswers::key_of(question, usual, bounds, counts), answer);
  return answer;
}

void Scripts::announce(ScriptContext& context, const Event& moment) {
  if (listener_) listener_(context, moment);
  for (const auto& instance : instances_) {
    if (!instance->attends(context, moment)) continue;
    ++calls_;
    if (context.house.agenda.empty()) {
      instance->hear(context, moment);
      stop_if_decided(context);
    } else {
      context.house.agenda.push_back({.rule = instance->rule().position, .moment = moment});
    }
  }
}

void Scripts::work_through_agenda(ScriptContext& context) {
  std::vector<Task>& agenda = context.house.agenda;
  while (!agenda.empty()) {
    RuleInstance& instance = *instances_[agenda.front().rule];
    if (const std::optional<Event> moment = agenda.front().moment) {
      agenda.erase(agenda.begin());
      if (instance.attends(context, *moment)) instance.hear(context, *moment);
    } else {
      instance.settle_offers(context);
    }
    stop_if_decided(context);
  }
  context.house.offers_in_a_row = 0;
}

void Scripts::stop_if_decided(ScriptContext& context) const {
  State& house = context.house;
  if (!house.winners && !house.out.empty()) {
    const Teams teams = context.teams();
    const Seats left = context.seating.everyone() - teams.whole_among(house.out);
    if (set_.is_cooperative ? left.empty() : !teams.one_of_each(left).several()) house.winners = left;
  }
  if (!house.winners || std::exchange(house.has_ended, true)) return;
  house.agenda.clear();
  house.offers_in_a_row = 0;
  house.proposal.reset();
  throw GameOver();
}

Ending Scripts::close(ScriptContext& context, Ending ending, std::span<int> figures) {
  const State& house = context.house;
  ending.out = house.out;
  for (const Seat seat : set_.is_cooperative ? context.seating.everyone() : Seats{}) {
    for (const Seat earlier : First<Seat>(index(seat))) ending.teams.pair_up(earlier, seat);
  }
  const bool fell_back = ending.finished && name_the_winners(context, ending);
  if (!house.winners) break_tie(context, ending);

  const auto add_to_checksum = [&](int figure) {
    ending.house_checksum = 31 * ending.house_checksum + static_cast<unsigned>(figure);
  };
  std::ranges::for_each(house.figures, add_to_checksum);
  for (const Placed& each : house.placed)
    add_to_checksum((each.place * max_players + index(each.seat)) * Answers::capacity + each.piece);

  if (figures.empty()) return ending;
  for (const auto& rule : set_.rules)
    std::copy_n(house.figures.begin() + rule->fired_at(), rule->metric_count(),
                figures.begin() + rule->first_metric);
  if (set_.table_win_at) figures[*set_.table_win_at] = static_cast<int>(!ending.winners(set_.seats).empty());
  if (set_.fallback_at) figures[*set_.fallback_at] = static_cast<int>(fell_back);
  for (const int metric : set_.unrecorded) figures[metric] = not_recorded;
  return ending;
}

bool Scripts::name_the_winners(ScriptContext& context, Ending& ending) {
  const std::optional<Seats> finishers = context.house.winners;
  const bool is_named = finishers || set_.is_cooperative;
  if (!is_named && (hooks_ >> set_.vocabulary->wins() & 1U) == 0) return false;

  const Seats usual = set_.is_cooperative ? Seats{} : ending.winners(set_.seats);
  const Seats contenders = context.seating.everyone() - ending.teams.whole_among(ending.out);
  Seats named = finishers.value_or(Seats{});
  for (const Seat seat : finishers ? Seats{} : contenders)
    named.add_if(ask(context, about(seat, set_.vocabulary->wins()), usual.has(seat) ? 1 : 0, {}, true) != 0,
                 seat);
  named = ending.teams.with_partners(named) & contenders;
  if (named.empty() && !is_named) return true;
  if (named != usual || set_.is_cooperative) ending.named_by_rule = named;
  return false;
}

void Scripts::break_tie(ScriptContext& context, Ending& ending) {
  if ((hooks_ >> set_.vocabulary->tie_break() & 1U) == 0) return;
  const Seats tied = ending.winners(set_.seats);
  if (!ending.teams.one_of_each(tied).several()) return;
  // Hundredths, within bounds that let a team's sum fit.
  Scores merit{};
  for (const Seat seat : tied)
    merit[seat] = static_cast<int>(
        std::lround(100 * ask(context, about(seat, set_.vocabulary->tie_break()), 0, {}, true)));
  ending.break_tie(merit, set_.seats);
}

void State::write_memory(Seat viewer, Sink& sink) const {
  if (!is_in_force()) return;
  sink.list({}, scripts->set_.rules, [&](const auto& rule) {
    sink.open(rule->name);
    for (int which = 0; which < std::ssize(rule->declared.memory); ++which) {
      const auto write = [&](std::string_view name, std::optional<Seat> seat) {
        if (rule->declared.secrets[which] && seat != viewer) return sink.boolean(name, false);
        sink.integer(name, figures[rule->memory_at(which, seat)]);
      };
      sink.open(rule->declared.memory[which]);
      write("table", std::nullopt);
      for (const Seat seat : First<Seat>(scripts->set_.seats)) write({}, seat);
      sink.close();
    }
    sink.close();
  });
}

void State::write_places(Sink& sink) const {
  if (!is_in_force()) return;
  sink.list({}, scripts->instances_,
            [&](const auto& instance) { instance->write_places(*this, scripts->set_.seats, sink); });
}

void State::redraw_secrets(Seat viewer, Random& random) {
  if (!is_in_force()) return;
  for (const auto& rule : scripts->set_.rules)
    rule->draw_secrets(figures, Seats::first(scripts->set_.seats) - Seats(viewer), random);
  for (Task& task : agenda) {
    if (task.seat == viewer) continue;
    task.answer.reset();  // The imagined player is asked in turn.
    if (!task.possible_habits.empty()) task.habit = random.pick(task.possible_habits);
  }
}

}  // namespace popsim::house
