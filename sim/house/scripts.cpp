#include "sim/house/scripts.h"

#include "sim/house/rule_instance.h"

namespace popsim::house {

Scripts::Scripts(RuleSet set, const Lexicon& lexicon, bool is_heard) : set_(std::move(set)) {
  for (const auto& rule : set_.rules) {
    instances_.push_back(std::make_unique<RuleInstance>(*rule, *set_.vocabulary, lexicon,
                                                        is_heard ? lua::Voice::heard : lua::Voice::muted));
    hooks_ |= rule->declared.hooks;
    first_figures_.resize(rule->end_of_figures());
    std::fill_n(first_figures_.begin() + rule->metric_at(0), rule->declared.metrics.size(), not_recorded);
  }
}

Scripts::~Scripts() = default;

State Scripts::new_game() { return {.scripts = this, .figures = first_figures_, .agenda = {}}; }

double Scripts::ask(ScriptContext& context, const Event& question, double usual, const Bounds& bounds,
                    bool counts) {
  for (const auto& instance : instances_) {
    if (!instance->attends(context, question)) continue;
    ++calls_;
    const double answer = instance->answer(context, question, usual, bounds);
    if (counts && answer != usual) instance->note_change(context, question, usual, answer);
    usual = answer;
  }
  return usual;
}

void Scripts::announce(ScriptContext& context, const Event& moment) {
  for (const auto& instance : instances_) {
    if (!instance->attends(context, moment)) continue;
    ++calls_;
    if (context.house.agenda.empty()) {
      instance->hear(context, moment);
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
      instance.hear(context, *moment);
    } else {
      instance.settle_offer(context);
    }
  }
  context.house.offers_in_a_row = 0;
}

void Scripts::write_metrics(const State& state, std::span<int> figures) const {
  for (const auto& rule : set_.rules)
    std::copy_n(state.figures.begin() + rule->fired_at(), rule->metric_count(),
                figures.begin() + rule->first_metric);
  for (const int metric : set_.unrecorded) figures[metric] = not_recorded;
}

void Scripts::write_memory(const State& state, Sink& sink) const {
  sink.open({});
  for (const auto& rule : set_.rules) {
    sink.open(rule->name);
    for (int which = 0; const std::string& name : rule->declared.memory) {
      sink.open(name);
      sink.integer("table", state.figures[rule->memory_at(which)]);
      for (const Seat seat : First<Seat>(set_.seats))
        sink.integer({}, state.figures[rule->memory_at(which, seat)]);
      sink.close();
      ++which;
    }
    sink.close();
  }
  sink.close();
}

void State::write_memory(Sink& sink) const {
  if (is_in_force()) scripts->write_memory(*this, sink);
}

}  // namespace popsim::house
