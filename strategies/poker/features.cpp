// What a learner is told of Poker.

#include "strategies/learned/player.h"
#include "strategies/poker/roster.h"

namespace popsim::poker {
namespace {

using learn::Feature;
using learn::level_of;

constexpr int leads = 25;
constexpr int coarse_leads = 7;
constexpr int supplies = 22;
constexpr int odds_levels = 20;

struct Declared {
  learn::Layout layout;

  Feature<5, 3, 2> question{layout, "decision, impression, adding on"};
  Feature<leads> lead{layout, "lead"};
  Feature<6, coarse_leads, 2> stage{layout, "hands left, lead, deals"};
  Feature<13> skill_gap{layout, "edge in titles known"};
  Feature<6, 7> skill_to_come{layout, "hands left, edge in titles known"};
  Feature<leads> lead_if_won{layout, "lead with the pot"};
  Feature<leads> lead_if_lost{layout, "lead without the pot"};
  Feature<leads> lead_if_won_later{layout, "lead with the likely pot"};
  Feature<leads> lead_if_lost_later{layout, "lead without the likely pot"};
  Feature<3, 3, 3> lives{layout, "own lives, rival's lives, whose turn"};
  Feature<3, 3, coarse_leads> lives_and_stakes{layout, "own lives, rival's lives, stakes"};
  Feature<3, supplies> own_titles{layout, "whose turn, own titles left"};
  Feature<3, supplies> rivals_titles{layout, "whose turn, rival's titles left"};
  Feature<2, 15> titles_gap{layout, "answers, edge in titles left"};
  Feature<2, 12> room{layout, "answers, room in the pot"};
  Feature<2, 4> refills{layout, "answers, refills"};
  Feature<5, 4> rivals_bluffs{layout, "rival's bluffs, rival's time-outs"};
  Feature<5, 4> own_bluffs{layout, "own bluffs, those called"};

  Feature<supplies> topic{layout, "topic: titles"};
  Feature<supplies / 2, coarse_leads> topic_by_lead{layout, "topic: titles, lead"};
  Feature<supplies, 2> topic_by_turn{layout, "topic: titles, answers first"};
  Feature<15> topic_gap{layout, "topic: edge in titles"};
  Feature<leads> topic_if_won{layout, "topic: lead with the likely pot"};
  Feature<leads> topic_if_lost{layout, "topic: lead without the likely pot"};

  Feature<2, 2> bluff{layout, "bluff: bluffs, adding on"};
  Feature<2, 2, odds_levels> bluff_by_time{layout, "bluff: bluffs, adding on, chance of a title in time"};
  Feature<2, odds_levels> bluff_by_cover{layout, "bluff: bluffs, chance of a title in a turn"};
  Feature<2, 10> bluff_by_fame{layout, "bluff: bluffs, chance of being recognized"};

  Feature<3, 2, 2> use{layout, "hazy title: use, adding on, may still bluff"};
  Feature<3, odds_levels> use_by_time{layout, "hazy title: use, chance of a title in time"};
  Feature<3, 10> use_by_fame{layout, "hazy title: use, chance of being recognized"};
  Feature<3, 5> use_by_fit{layout, "hazy title: use, chance that it fits"};

  Feature<2, 3> call{layout, "call: calls, impression"};
  Feature<2, odds_levels> call_by_cover{layout, "call: calls, rival's chance of a title"};
  Feature<2, odds_levels> call_by_doubt{layout, "call: calls, chance that the title is bad"};
};
constexpr Declared fact;

int odds_level(double chance) { return level_of(std::log((chance + 1e-9) / (1 + 1e-9 - chance)), -4, 0.45); }
int supply_level(double titles) { return level_of(std::log(titles + 0.5), -0.7, 0.25); }
int gap_level(double own, double rivals) {
  return level_of((own - rivals) / std::sqrt(own + rivals + 1), -1.875, 0.25);
}

class Features {
 public:
  static constexpr bool needs_mixed_moves = true;
  static const learn::Layout& layout() { return fact.layout; }

  explicit Features(const Rules& rules) {
    // Over all topics, the titles that each team could recall.
    ArrayBy<Player, double, 2> titles{};
    for (const Card card : both_cards) {
      for (const Topic topic : Topics::first(rules.repertoire.size(card))) {
        const Recall& recall = rules.opening(card, topic).recall[Player{0}];
        for (const Seat team : both_teams)
          titles[static_cast<Player>(team)] += std::log(1 + recall.titles_left(team));
      }
    }
    const int topics = rules.repertoire.size(Card::word) + rules.repertoire.size(Card::thing);
    edge_[Player{0}] = (titles[Player{0}] - titles[Player{1}]) / topics;
    edge_[Player{1}] = -edge_[Player{0}];
  }

  void describe_view(const View& view, learn::Observation& facts) {
    const Seat self = view.seat();
    const Seat rival = view.rival();
    lead_ = view.chips(self) - view.chips(rival);
    // Each hand to come moves the lead by about half of a full pot.
    spread_ = 2 + 0.5 * view.max_pot() * std::sqrt(view.hands_left());
    const bool listens = view.decision() == Decision::call;
    const double edge = edge_[view.player()];
    facts.add(fact.question(view.decision(), listens ? view.impression() : Impression{}, view.is_adding_on()),
              fact.lead(lead_level(0)),
              fact.stage(view.hands_left(), coarse_lead_level(), view.dealer() == self),
              fact.skill_gap(level_of(edge, -0.65, 0.1)),
              fact.skill_to_come(view.hands_left(), level_of(edge, -0.7, 0.2)),
              fact.rivals_bluffs((view.habits(rival).bluffs + 1) / 2, view.habits(rival).time_outs),
              fact.own_bluffs((view.habits(self).bluffs + 1) / 2, view.habits(self).bluffs_called));
    if (view.has_topic()) describe_hand(view, facts);
  }

  void describe_move(const View& view, const Move& move, learn::Observation& facts) const {
    std::visit([&](auto known) { this->describe(view, known, facts); }, move);
  }

 private:
  [[nodiscard]] int lead_level(double pot) const { return level_of((lead_ + pot) / spread_, -3.125, 0.25); }
  [[nodiscard]] int coarse_lead_level() const { return level_of(lead_ / spread_, -1.75, 0.5); }

  static double likely_pot(const View& view, Topic topic) {
    return std::min<double>(view.max_pot(),
                            (view.titles_for(topic, view.seat()) + view.titles_for(topic, view.rival())) / 2);
  }

  void describe_hand(const View& view, learn::Observation& facts) {
    const Seat self = view.seat();
    const Seat rival = view.rival();
    const double own = view.titles_left(self);
    const double rivals = view.titles_left(rival);
    const double pot = view.pot();
    const double later = std::max(pot, std::min<double>(view.max_pot(), pot + (own + rivals) / 2));
    const bool answers = view.answerer() == self;
    const int turn = view.is_adding_on() ? 2 : static_cast<int>(answers);
    const int own_lives = view.burns_to_lose(self) - view.burns(self) - 1;
    const int rivals_lives = view.burns_to_lose(rival) - view.burns(rival) - 1;
    facts.add(
        fact.lead_if_won(lead_level(pot)), fact.lead_if_lost(lead_level(-pot)),
        fact.lead_if_won_later(lead_level(later)), fact.lead_if_lost_later(lead_level(-later)),
        fact.lives(own_lives, rivals_lives, turn),
        fact.lives_and_stakes(own_lives, rivals_lives, level_of(later / spread_, 0, 0.25)),
        fact.own_titles(turn, supply_level(own)), fact.rivals_titles(turn, supply_level(rivals)),
        fact.titles_gap(answers, gap_level(own, rivals)),
        fact.room(answers, std::min(view.max_pot() - view.pot(), 4 + (view.max_pot() - view.pot()) / 4)),
        fact.refills(answers, view.refills(self)));

    if (view.decision() == Decision::call) {
      if (view.impression() != Impression::unknown) return;
      cover_ = odds_level(view.chance_of_a_title(rival));
      doubt_ = odds_level(view.chance_title_is_bad());
    } else if (view.decision() != Decision::offer) {
      cover_ = view.decision() == Decision::bluff ? odds_level(view.chance_of_a_title(self)) : 0;
      in_time_ = odds_level(view.chance_of_a_title_in_time());
      fame_ = level_of(view.chance_rival_recognizes(), 0, 0.1);
    }
  }

  void describe(const View& view, NameTopic move, learn::Observation& facts) const {
    const double own = view.titles_for(move.topic, view.seat());
    const double rivals = view.titles_for(move.topic, view.rival());
    const int supply = supply_level((own + rivals) / 2);
    const double pot = likely_pot(view, move.topic);
    facts.add(fact.topic(supply), fact.topic_by_lead(supply / 2, coarse_lead_level()),
              fact.topic_by_turn(supply, lead_ < 0), fact.topic_gap(gap_level(own, rivals)),
              fact.topic_if_won(lead_level(pot)), fact.topic_if_lost(lead_level(-pot)));
  }

  void describe(const View& view, Bluff move, learn::Observation& facts) const {
    facts.add(fact.bluff(move.bluffs, view.is_adding_on()),
              fact.bluff_by_time(move.bluffs, view.is_adding_on(), in_time_),
              fact.bluff_by_cover(move.bluffs, cover_), fact.bluff_by_fame(move.bluffs, fame_));
  }

  void describe(const View& view, UseHazyTitle move, learn::Observation& facts) const {
    facts.add(fact.use(move.use, view.is_adding_on(), view.may_still_bluff()),
              fact.use_by_time(move.use, in_time_), fact.use_by_fame(move.use, fame_),
              fact.use_by_fit(move.use, level_of(view.chance_it_fits(), 0, 0.249)));
  }

  void describe(const View& view, Call move, learn::Observation& facts) const {
    facts.add(fact.call(move.calls, view.impression()));
    if (view.impression() == Impression::unknown)
      facts.add(fact.call_by_cover(move.calls, cover_), fact.call_by_doubt(move.calls, doubt_));
  }

  ArrayBy<Player, double, 2> edge_{};  ///< The mean log of a team's titles over its rival's.

  // Of the view last described.
  double lead_ = 0;
  double spread_ = 1;
  int cover_ = 0;  ///< How likely the answerers were to find a real title, among which a bluff hides.
  int doubt_ = 0;
  int in_time_ = 0;
  int fame_ = 0;
};

}  // namespace

void add_learned_players(Roster<Poker>& roster) {
  learn::add_learning<Poker, Features>(roster);
  learn::add_expert<Poker, Features>(roster, assets::poker_expert);
}

}  // namespace popsim::poker
