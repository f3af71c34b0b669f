#pragma once

#include "sim/house/rule.h"
#include "sim/house/scene.h"
#include "sim/lua/freeze.h"
#include "sim/lua/host.h"
#include "sim/lua/values.h"

namespace popsim::house {

/// A running rule script. It serves one thread, and keeps nothing from one call to the next.
/// A fault of the script throws RunError, which begins with its path and line.
class RuleInstance final : private lua::Host, private Call {
 public:
  /// Runs the top of the script. The rule and the vocabulary must outlive the instance.
  RuleInstance(const Rule& rule, const Vocabulary& vocabulary, Lexicon lexicon, lua::Voice voice,
               const OptionReader& read_option);

  /// The functions that `game` has in every game.
  static std::vector<Vocabulary::Verb> common_verbs();

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] const Declarations& declared() const { return declared_; }

  /// Whether the script has a function for this event, and the rule binds whom it is about.
  [[nodiscard]] bool attends(const Scene& scene, const Event& event) const {
    return ((declared_.hooks >> event.hook) & 1U) != 0 &&
           (!event.seat || rule_.binds.has(scene.seating.player[*event.seat]));
  }

  /// A bool is 0 or 1 here, and a seat is its index.
  double answer(Scene& scene, const Event& question, double usual, const Bounds& bounds);
  void note_change(Scene& scene, const Event& question, double usual, double answer);

  /// Offers go on the agenda, ahead of all that waits there.
  void hear(Scene& scene, const Event& moment);

  /// Puts the offer at the head of the agenda to its player, and carries out the answer.
  void settle_offer(Scene& scene);

 private:
  /// What a function returned without looking at the game, and so will return again.
  struct Memo {
    int hook = -1;
    decltype(Event::words) words{};
    double usual = 0;
    double answer = 0;
  };
  static constexpr unsigned memo_bits = 8;

  /// A use of a verb whose effect the next step will erase.
  struct VainUse {
    const Vocabulary::Entry* verb = nullptr;
    int line = 0;
    std::string_view cause;
  };

  /// Of the function that is running.
  struct Context {
    Scene* scene = nullptr;
    bool is_question = false;
    bool has_looked = false;
    bool has_asked_binds = false;
    bool has_acted_on_others = false;  ///< Than the players whom the rule binds.
    bool has_used_several_verbs = false;
    const Vocabulary::Entry* last_verb = nullptr;  ///< That did something.
    VainUse vain{};
    int offers = 0;
    std::optional<Random> luck{};
  };

  /// Of the function of `game` that is running.
  struct Arguments {
    lua_State* lua = nullptr;
    const Vocabulary::Entry* verb = nullptr;
    int count = 0;
    int taken = 0;
    bool did_something = false;
    std::optional<Seat> first_seat{};
  };

  // rule_top.cpp: what the top of the script declares.
  void find_hooks(lua_State* lua);
  void find_says(lua_State* lua);
  void freeze(lua_State* lua);
  int declare_memory(lua_State* lua);
  int declare_metric(lua_State* lua);
  int declare_choice(lua_State* lua);

  // rule_instance.cpp: calling the script.
  void push_details(lua_State* lua, const Event& event, Sink& sink) const;
  double call_hook(Scene& scene, const Event& event, double usual);
  void call(Scene& scene, const lua::Function& function, const auto& push_arguments, const auto& take_result);
  void check_reach(int position, double usual, double answer) const;
  [[nodiscard]] bool is_bound(Seat seat) const {
    return rule_.binds.has(context_.scene->seating.player[seat]);
  }
  [[nodiscard]] double take_answer(lua_State* lua, int hook) const;
  [[nodiscard]] Answers answers_now(int choice, Seat seat) const;
  Random& luck() override;
  void note_printing() override { context_.has_looked = true; }
  bool step_in() override;
  void say(const std::string& sentence) override {
    tell(common_events::house_rule, arguments_.first_seat, arguments_.verb->name, sentence);
  }
  void tell(const EventType& type, std::optional<Seat> seat, std::string_view through,
            const std::string& sentence);
  [[nodiscard]] const std::string& name(Seat seat) const override {
    return context_.scene->story->names[seat];
  }
  [[nodiscard]] int& figure(int place) const { return context_.scene->house.figures[place]; }

  // rule_game.cpp: the table `game`.
  struct CommonVerb;
  static std::span<const CommonVerb> common_verb_table();
  void prepare_game(lua_State* lua);
  int read_field(lua_State* lua);
  int read_all_fields(lua_State* lua);
  int use_verb(lua_State* lua);
  void note_deed();
  void is_in_vain(std::string_view cause) override;
  void binds();
  void get();
  void set();
  void record();
  void offer();
  int take_answer_to(const Choice& choice);
  std::optional<int> take_whole(int low, int high);
  int take_one_of(const std::vector<std::string>& known, std::string_view what);
  [[nodiscard]] bool has_more() const override;
  Seat seat() override;
  int whole(int low, int high) override;
  int word(std::string_view noun) override;
  Sink& result() override { return result_; }
  [[noreturn]] void refuse(std::string_view cause) const override;
  [[noreturn]] void refuse_argument(std::string_view wanted) const;

  const Rule& rule_;
  const Vocabulary& vocabulary_;
  Lexicon lexicon_;
  std::vector<Vocabulary::Verb> verbs_;  ///< The game's, and then the common ones.
  Declarations declared_;
  std::vector<lua::Function> hooks_;
  std::vector<lua::Function> choice_functions_;
  std::vector<Choice> choices_;
  std::vector<std::optional<std::size_t>> choice_nouns_;
  std::vector<std::string> choice_names_;
  std::vector<std::string> metric_names_;
  lua::Freeze freeze_;
  int game_ = 0;  ///< In Lua's registry.
  std::array<Memo, 1U << memo_bits> memos_{};

  Context context_;
  Arguments arguments_;
  lua::StackSink result_{nullptr};
  std::size_t told_up_to_ = 0;  ///< The story's length after this rule last spoke.
};

}  // namespace popsim::house
