// A view as plain data. Seats count from 1.

#include "sim/play/fields.h"

#include "sim/poker/view.h"

namespace popsim::poker {
namespace {

bool is_answering(const View& view) {
  return view.decision() == Decision::bluff || view.decision() == Decision::refill;
}

std::string_view claim_name(const View& view) { return claim_names[view.claim()]; }
std::string_view card_name(const View& view) { return card_names[view.card()]; }
std::string_view impression_name(const View& view) { return impression_names[view.impression()]; }
int own_burn_limit(const View& view) { return view.burns_to_lose(view.seat()); }

void write_traits(Sink& sink, const Traits& traits) {
  sink.open({});
  sink.number("skill", traits.skill);
  sink.integer("team_size", traits.team_size);
  sink.number("leniency", traits.leniency);
  sink.close();
}

void write_habits(Sink& sink, const Habits& habits) {
  sink.open({});
  sink.integer("time_outs", habits.time_outs);
  sink.integer("bluffs", habits.bluffs);
  sink.integer("bluffs_called", habits.bluffs_called);
  sink.integer("calls", habits.calls);
  sink.close();
}

}  // namespace

std::span<const Field<View>> View::fields() {
  using Common = CommonFields<View>;
  static constexpr auto all = std::to_array<Field<View>>({
      Common::seat,
      Common::players,
      {"rival", "the other seat", field_of<&View::rival>},
      {"dealer", "the seat that deals", field_of<&View::dealer>},
      {"hands_left", "hands to come after this one, unless the time runs out first",
       field_of<&View::hands_left>},
      {"minutes", "on the clock", field_of<&View::minutes>},
      {"scores", "by seat: chips won, and any handicap", field_by_seat<&View::chips>},
      {"traits", "by seat: skill, team_size and leniency", field_by_seat<&View::traits, write_traits>},
      {"habits", "by seat: time_outs, bluffs, bluffs_called and calls in this match, add-ons aside",
       field_by_seat<&View::habits, write_habits>},
      {"card", "word or thing", field_of<card_name>},
      {"topic", "the WORD or THING, once it is named", field_if<&View::has_topic, &View::topic_name>},
      {"pot", "chips in the pot", field_of<&View::pot>},
      {"burns", "by seat: CORN BURNS in this hand", field_by_seat<&View::burns>},
      {"burns_to_lose", "CORN BURNS that lose the hand", field_of<own_burn_limit>},
      {"burn_limits", "by seat: the same, since a house rule may make them differ",
       field_by_seat<&View::burns_to_lose>},
      {"max_pot", "chips that fill the pot", field_of<&View::max_pot>},
      {"refills", "by seat: FREE REFILLS that it could still play", field_by_seat<&View::refills>},
      {"sudden_death", "whether the pot is full", field_of<&View::is_sudden_death>},
      {"add_on", "whether this team is adding on", field_of<&View::is_adding_on>},
      {"titles_left", "by seat: titles that it could still recall, on average",
       field_by_seat<&View::titles_left>},
      {"titles_in_common", "those of them that both teams could recall", field_of<&View::titles_in_common>},
      {"chance_in_time", "when answering: the chance that a title comes in the time left",
       field_if<is_answering, &View::chance_of_a_title_in_time>},
      {"chance_recognized", "when answering: the chance that the rival recognizes a real title",
       field_if<is_answering, &View::chance_rival_recognizes>},
      {"impression", "when accepting or calling: familiar, unknown or wrong",
       field_if<&View::is_weighing_a_title, impression_name>},
      {"chance_bad", "when accepting or calling: the chance that a call would burn the rival",
       field_if<&View::is_weighing_a_title, &View::chance_title_is_bad>},
      {"claim", "at a house rule's offer, when the team's title has been called: sure, guess or bluff",
       field_if<&View::is_called, claim_name>},
  });
  return all;
}

}  // namespace popsim::poker
