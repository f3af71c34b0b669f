#include "sim/poker/narrator.h"

#include <fmt/core.h>

#include "sim/base/words.h"

namespace popsim::poker {
namespace {

constexpr const char* untitled = "a title";

/// A stream for the narrator's own picks, which differs from thought to thought.
Random random_for(const State& state) {
  return Chance(std::bit_cast<std::uint64_t>(state.hand.recall.reserve[state.turn.team]), state.length())
      .random(Stream::decisions);
}

/// How likely a title of each band is to be the one in play, up to a factor.
std::vector<double> weights_by_band(const State& state) {
  const Rules& rules = *state.rules;
  std::vector<double> weights;
  for (int band = 0; band < std::ssize(state.pool().by_band); ++band) {
    const double recognized = rules.chance_of_knowing(state.seating.player[rival_of(state.turn.team)], band,
                                                      rules.recognition_bonus);
    weights.push_back(rules.chance_of_knowing(state.seating.player[state.turn.team], band) *
                      (state.turn.rival_recognizes ? recognized : 1 - recognized));
  }
  return weights;
}

}  // namespace

std::string Narrator::cast_title(const State& state, bool is_known) {
  const std::vector<Pool::Title>& titles = state.pool().titles;
  const std::vector<double> weights = is_known ? weights_by_band(state) : std::vector<double>{};
  Random random = random_for(state);
  std::size_t chosen = titles.size();
  double total = 0;
  for (std::size_t at = 0; at < titles.size(); ++at) {
    if (is_cast_[at] || titles[at].kind != state.turn.kind) continue;
    const double weight = weights.empty() ? 1 : weights[titles[at].band];
    total += weight;
    if (random.uniform() * total <= weight) chosen = at;
  }
  if (chosen == titles.size()) return untitled;
  is_cast_[chosen] = true;
  return fmt::format("\"{}\"", titles[chosen].text);
}

void Narrator::begin_answer(const State& state, const std::string& deed) {
  const double seconds = state.rules->recall_seconds *
                         std::log(state.turn.reserve_before / state.hand.recall.reserve[state.turn.team]);
  lines_.push_back(
      fmt::format("  {}. After {:.0f} s, {} {}.", state.hand.answers, seconds, answerer(state), deed));
  lines_to_the_answer_ = lines_.size();
}

void Narrator::go_on(const std::string& sentence) {
  if (lines_.size() > lines_to_the_answer_) lines_.emplace_back(" ");
  lines_to_the_answer_ = lines_.size();
  lines_.back() += " " + sentence;
}

std::vector<Zone> Narrator::zones(const State& state) {
  using enum Piece::Shape;
  const Hand& hand = state.hand;
  std::vector<Zone> zones;
  if (hand.opening != nullptr)
    zones.push_back({{}, card_names[hand.card], {{card, state.pool().name, index(hand.card)}}});
  zones.push_back({{}, "pot", {Piece::stack(chip, hand.pot)}});
  for (const Seat team : both_teams) {
    zones.push_back({team, "chips", {Piece::stack(chip, state.chips[team])}});
    zones.push_back({team, "burns", std::vector<Piece>(std::max(0, hand.burns[team]), {card, "CORN BURN"})});
  }
  return zones;
}

void Narrator::operator()(const Dealt&, const State& state) {
  is_cast_.assign(state.pool().titles.size(), false);
  last_accepted_ = untitled;
  std::vector<std::string> others;
  for (const Topic topic : state.rulings.has_narrowed_topics ? state.hand.open_topics : Topics{}) {
    if (topic != state.hand.topic)
      others.push_back('"' + state.rules->repertoire.pool(state.hand.card, topic).name + '"');
  }
  lines_.emplace_back();
  lines_.push_back(fmt::format(
      "Hand {}: {} deals, and names the {} \"{}\" ({}){}. {} answers {}.", state.hands() + 1,
      names_[state.dealer()], state.hand.card == Card::word ? "WORD" : "THING", state.pool().name,
      counted(state.pool().size(), "title"), others.empty() ? "" : " in place of " + listed(others, "or"),
      answerer(state), state.is_adding_on() ? "alone" : "first"));
}

void Narrator::operator()(const Passed&, const State& state) {
  lines_.push_back(fmt::format("  {} gives no answer, and takes no CORN BURN.", answerer(state)));
}

void Narrator::operator()(const PassedOver&, const State& state) {
  const std::string title = cast_title(state, true);
  lines_.push_back(
      state.hand.refused.has(state.turn.kind)
          ? fmt::format("    ({} thinks of {}, but its kind was refused.)", answerer(state), title)
          : fmt::format("    ({} half remembers {}, and thinks on.)", answerer(state), title));
}

void Narrator::operator()(const SaidTitle&, const State& state) {
  static constexpr ByTruth<const char*> asides = {
      {"", " (a bluff, but real by luck)", " (not quite exactly)", " (already used)", " (a bluff)"}};
  const Truth truth = state.turn.truth;
  last_said_ = truth == Truth::repeated ? last_accepted_ : untitled;
  if (truth != Truth::repeated && truth != Truth::invented) last_said_ = cast_title(state, !is_bluff(truth));
  begin_answer(state, fmt::format("says {}{}", last_said_, asides[truth]));
}

void Narrator::operator()(const Described&, const State& state) {
  last_said_ = cast_title(state, true);
  begin_answer(state, "plays a FREE REFILL and describes " + last_said_);
}

void Narrator::operator()(const TimedOut&, const State& state) { begin_answer(state, "has no answer"); }

void Narrator::operator()(const Ruled& event, const State& state) {
  go_on(event.is_allowed ? fmt::format("It is borderline, but {} allows it{}.", listener(state),
                                       event.stands ? ": a precedent" : "")
                         : fmt::format("It is borderline, and {} refuses it.", listener(state)));
}

void Narrator::operator()(const Accepted&, const State& state) {
  static constexpr ByImpression<const char*> doubts = {
      {" without knowing it", "", ", though it sounds wrong"}};
  go_on(fmt::format("{} accepts{}.", listener(state), doubts[state.turn.impression]));
}

void Narrator::operator()(const Challenged&, const State& state) {
  go_on(listener(state) + " challenges it.");
}

void Narrator::operator()(const Checked& event, const State& state) {
  const bool holds = event.is_good;
  if (state.is_adding_on()) return go_on(holds ? "It checks out." : "It fails the fact check.");
  go_on(fmt::format("{} calls, and {}.", listener(state), holds ? "the call boomerangs" : "is right"));
}

void Narrator::operator()(const Recognized& event, const State& state) {
  go_on(fmt::format("{} {} it.", listener(state), event.succeeds ? "recognizes" : "doesn't recognize"));
}

void Narrator::operator()(const AddedChip&, const State& state) {
  if (last_said_ != untitled) last_accepted_ = last_said_;
  go_on(fmt::format("Pot: {}.", state.hand.pot));
  if (state.pot_is_full() && !state.is_adding_on())
    go_on(fmt::format("It is full: sudden death, with {} seconds an answer.",
                      state.clock(rival_of(state.turn.team)).seconds));
}

void Narrator::operator()(const Burned& event, const State& state) {
  if (event.burns > 0)
    go_on(fmt::format("CORN BURN {} for {}.", state.hand.burns[event.team], names_[event.team]));
}

void Narrator::operator()(const BeganAddOn&, const State& state) {
  lines_.push_back(fmt::format("  {} wins the hand{}, and adds on.", answerer(state),
                               state.hand.burns[state.turn.team] == 0 ? " with no CORN BURN" : ""));
}

void Narrator::operator()(const TookPot& event, const State& state) {
  const std::string worth = event.points == state.hand.pot ? "" : ", worth " + counted(event.points, "point");
  lines_.push_back(fmt::format("  {} takes {}{}. {} has {}, and {} has {}.", names_[event.team],
                               counted(state.hand.pot, "chip"), worth, names_[Seat{0}], state.chips[Seat{0}],
                               names_[Seat{1}], state.chips[Seat{1}]));
}

void Narrator::operator()(const Standing&, const State& state) {
  for (const Seat team : both_teams) {
    if (const int handicap = state.traits(team).handicap; handicap != 0 && state.phase == Phase::start)
      lines_.push_back(fmt::format("{} starts with a handicap of {:+}.", names_[team], handicap));
  }
  if (state.phase == Phase::end && !state.house.winners && state.hands() < state.rules->hands &&
      state.is_out_of_time())
    lines_.emplace_back("  The time is up, so that was the last hand.");
}

}  // namespace popsim::poker
