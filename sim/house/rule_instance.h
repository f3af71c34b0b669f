#pragma once

#include "sim/house/scripts.h"
#include "sim/house/tracer.h"
#include "sim/lua/freeze.h"
#include "sim/lua/host.h"

namespace popsim::house {

/// The whole numbers from one to another.
struct Range {
  int low = 0;
  int high = 0;
};

inline constexpr int max_remembered = 1'000'000'000;

/// What the top of a rule script declares.
struct Declarations {
  std::string says;         ///< With the options filled in.
  std::uint64_t hooks = 0;  ///< A bit for each that it defines.
  std::vector<std::string> memory;
  std::vector<std::optional<Range>> secrets;  ///< For each name in memory.
  int places = 0;
  std::vector<std::string> metrics;
  std::vector<std::string> metric_helps;
  bool has_choices = false;
  bool is_cooperative = false;
  bool changes_the_box = false;  ///< By one of the game's own declarations.
};

/// A script as one rule of one variant.
struct Rule : lua::Role {
  /// A recorded figure counts in these parts of one.
  static constexpr int metric_parts = 1000;

  std::string name;
  bool is_on = true;
  int order = 0;
  SetOf<Player> binds;
  bool binds_all = true;
  Declarations declared;
  int first_metric = 0;  ///< Among the run's: how often it fired, and then its own.
  int first_figure = 0;
  int first_place = 0;
  int position = 0;  ///< Among the rules that are on.

  // Its places in State::figures, which begin with its metrics.
  [[nodiscard]] int metric_count() const { return 1 + static_cast<int>(declared.metrics.size()); }
  [[nodiscard]] int fired_at() const { return first_figure; }
  [[nodiscard]] int metric_at(int metric) const { return first_figure + 1 + metric; }
  [[nodiscard]] int lucky_step_at() const { return first_figure + metric_count(); }
  [[nodiscard]] int lucky_calls_at() const { return lucky_step_at() + 1; }
  [[nodiscard]] int memory_at(int which, std::optional<Seat> seat = {}) const {
    return lucky_calls_at() + 1 + which * (1 + max_players) + (seat ? 1 + index(*seat) : 0);
  }
  [[nodiscard]] int end_of_figures() const { return memory_at(static_cast<int>(declared.memory.size())); }
  [[nodiscard]] int end_of_places() const { return first_place + declared.places; }

  /// Draws the table's secrets, and those of these seats.
  void draw_secrets(std::span<int> figures, Seats seats, Random& random) const;
};

/// A running rule script. It serves one thread, and keeps nothing from one call to the next.
/// A fault of the script throws ScriptError.
class RuleInstance final : private lua::Host, private Call {
 public:
  /// Runs the top of the script. The rule and the vocabulary must outlive the instance.
  RuleInstance(const Rule& rule, const Vocabulary& vocabulary, Lexicon lexicon, lua::Voice voice,
               const OptionReader& read_option = {}, Declare declare = nullptr);

  friend void add_common_verbs(Vocabulary& vocabulary);
  friend Tracer;
  /// The functions for the top of a script, besides `option`.
  static std::vector<Vocabulary::Entry> declarations_for(const Vocabulary& vocabulary);

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] const Declarations& declared() const { return declared_; }

  void use(Scripting scripting) { scripting_ = scripting; }
  [[nodiscard]] std::uint64_t interpreted_calls() const { return interpreted_calls_; }
  [[nodiscard]] std::uint64_t recordings() const { return tracer_.recordings(); }

  [[nodiscard]] bool defines(int hook) const { return ((declared_.hooks >> hook) & 1U) != 0; }
  /// Whether the script defines this event's hook, the rule binds whom it is about, and it is not cancelled.
  [[nodiscard]] bool attends(const ScriptContext& context, const Event& event) const {
    return defines(event.hook) && (!event.seat || rule_.binds.has(context.seating.player[*event.seat])) &&
           !(context.house.is_cancelled && context.house.proposal == event.hook);
  }

  /// A bool is 0 or 1 here, and a seat is its index.
  double answer(ScriptContext& context, const Event& question, double usual, const Bounds& bounds);
  /// Whether the same question, with the same usual answer and bounds, would always get that answer.
  [[nodiscard]] bool last_answer_is_fixed() const { return frame_.is_fixed; }
  void note_change(ScriptContext& context, const Event& question, double usual, double answer);

  /// Offers go on the agenda, ahead of all that waits there.
  void hear(ScriptContext& context, const Event& moment) { call_hook(context, moment, 0); }

  /// Puts the offer at the head of the agenda to its player, with those that are sealed along with it, and
  /// carries out the answers.
  void settle_offers(ScriptContext& context);

  /// At the start of a game: tells of a change to the box, and deals the secrets.
  void set_up(ScriptContext& context);
  void write_places(const State& house, int seats, Sink& sink) const;

 private:
  /// A use of a verb whose effect the next step will erase.
  struct VainUse {
    const Vocabulary::Entry* verb = nullptr;
    int line = 0;
    std::string_view cause;
  };

  /// A function that scripts have in every game.
  struct CommonVerb {
    Vocabulary::Entry entry;
    void (RuleInstance::*use)();
    bool only_reads = false;
    bool (*is_in)(const Vocabulary&) = nullptr;  ///< Null if every game can serve it.
  };

  struct OwnChoice : Choice {
    lua::Function function{};
    bool is_sealed = false;
    // If the first words are the things of a noun, or the pieces of a place, only some of those are open.
    std::optional<std::size_t> noun_position{};
    std::optional<int> place{};  ///< Among place_names_.
    int things = 0;
  };

  /// Of the function that is running.
  struct Frame {
    bool is_question = false;
    bool is_fixed = false;  ///< Whether its trace has no step.
    bool has_asked_binds = false;
    bool has_acted_on_others = false;  ///< Than the players whom the rule binds.
    bool has_used_pieces = false;      ///< Or may yet, at an offer.
    bool has_read_a_secret = false;
    Seats hidden_from{};  ///< Those who may not see a secret that was read since the last offer.
    VainUse vain{};
    int offers = 0;
    std::optional<Random> luck{};
  };

  /// Of the function of `game` that is running.
  struct Arguments {
    lua_State* lua = nullptr;  ///< Null if the arguments are `traced`.
    const lua::Operand* traced = nullptr;
    const lua::Operand* item = nullptr;  ///< Of a traced list, while it stands in the list's place.
    Sink* result = nullptr;
    const Vocabulary::Entry* verb = nullptr;
    int count = 0;
    int taken = 0;
    bool did_something = false;
    std::optional<Seat> first_seat{};
  };

  // rule_top.cpp: what the top of the script declares.
  void before_top(lua_State* lua) override;
  void after_top(lua_State* lua) override;
  void find_hooks(lua_State* lua);
  void find_says(lua_State* lua);
  static std::vector<CommonVerb> common_declarations(const Vocabulary& vocabulary);
  int declare(lua_State* lua);
  std::string take_new_name(const std::vector<std::string>& taken, std::string_view example);
  void declare_memory();
  void declare_secret();
  void declare_place();
  void declare_metric();

  // rule_choices.cpp: choices, from their declaration to their answers.
  void declare_choice();
  void declare_sealed_choice();
  void take_kind_of_answer(OwnChoice& choice, int at);
  void offer();
  Answers take_narrowing(const OwnChoice& choice);
  void take_range(Task& task);
  int take_answer_to(const Choice& choice);
  [[nodiscard]] Answers answers_now(const Task& task) const;
  std::optional<int> put_to_player(const Task& task);
  [[nodiscard]] std::string spelled(const Task& task) const;

  // rule_places.cpp: places and pieces.
  [[nodiscard]] Spot spot_of(int name, Seat seat) const;
  [[nodiscard]] std::size_t position_of(Spot spot) const;
  [[nodiscard]] std::string spelled(Spot spot) const;
  Spot place() override;
  [[nodiscard]] int count(Spot spot, int piece) const override;
  [[nodiscard]] Answers kinds_in(Spot spot) const;
  std::optional<int> next_piece(Spot from);
  std::optional<int> move(Spot from, Spot to, std::optional<int> piece) override;
  void move_piece();
  void list_pieces();

  // rule_instance.cpp: calling the script.
  void push_details(lua_State* lua, const Event& event, Sink& sink) const;
  void push_arguments(lua_State* lua, Sink& sink, const Event& event, double usual);
  double call_hook(ScriptContext& context, const Event& event, double usual);
  void call_checked(const lua::Function& function, const auto& push_arguments, const auto& take_result);
  void carry_out(const OwnChoice& choice, std::span<const Task> answered);
  [[gnu::noinline]] void tell_change(const Event& question, double usual, double answer);
  [[noreturn, gnu::noinline]] void refuse_seat(int hook, double answer, Seats allowed) const;
  [[gnu::noinline]] void check_reach(int position, double usual, double answer) const;
  [[nodiscard]] bool is_bound(Seat seat) const { return rule_.binds.has(context_->seating.player[seat]); }
  [[gnu::noinline]] double interpret_hook(const Event& event, double usual);
  [[nodiscard]] bool has_acted_in_vain() const {
    return frame_.vain.verb != nullptr && !frame_.has_used_pieces;
  }
  Random& luck() override;
  void note_printing() override { lua::require_traceable(!tracer_.is_recording()); }
  bool count_use() override;
  void say(const std::string& sentence) override {
    tell(common_events::house_rule, arguments_.first_seat, arguments_.verb->name, sentence);
  }
  void tell(const EventType& type, std::optional<Seat> seat, std::string_view through,
            const std::string& sentence);
  [[nodiscard]] const std::string& name(Seat seat) const override { return context_->story->names[seat]; }
  [[nodiscard]] int& figure(int place) const { return context_->house.figures[place]; }

  // rule_game.cpp: the table `game`.
  static std::span<const CommonVerb> common_verb_table();
  void prepare_game(lua_State* lua);
  void write_field(lua_State*, std::size_t field, Sink& sink) override;
  int use_verb(lua_State* lua);
  void run_verb(std::size_t position);
  [[nodiscard]] bool is_verb(std::size_t position, void (RuleInstance::*function)()) const;
  [[nodiscard]] bool changes_no_field(std::size_t verb) const;
  [[nodiscard]] lua::Datum argument(int at) const;
  void uses_pieces() override { frame_.has_used_pieces = true; }
  void is_in_vain(std::string_view cause) override {
    frame_.vain = {arguments_.verb, sandbox().line(), cause};
  }
  void binds();
  void get();
  void set();
  void record();
  void knock_out();
  void finish();
  void cancel();
  void refuse_spare_arguments() const;
  void take_each(std::string_view wanted, const std::function<void()>& take);
  int take_whole(int low, int high, std::string_view kind);
  int one_of(const std::vector<std::string>& known, std::string_view what) override;
  std::string text() override;
  Seats seats() override;
  std::vector<int> wholes(int low, int high) override;
  [[nodiscard]] bool has_more() const override;
  Seat seat() override;
  int whole(int low, int high) override { return take_whole(low, high, "a whole number"); }
  int word(std::string_view noun) override;
  Sink& result() override { return *arguments_.result; }
  [[noreturn]] void refuse(std::string_view cause) const override;
  [[noreturn, gnu::noinline]] void refuse_name(std::string_view name, const std::vector<std::string>& known,
                                               std::string_view what) const;
  [[noreturn]] void refuse_argument(std::string_view wanted) const;

  const Rule& rule_;
  const Vocabulary& vocabulary_;
  Lexicon lexicon_;
  Declare declare_;  ///< Null, except when the rule is read.
  Declarations declared_;
  std::vector<Vocabulary::Entry> declarations_;
  std::vector<std::string> place_names_;  ///< The game's, and then the rule's own.
  std::vector<bool> place_is_of_a_seat_;
  std::vector<lua::Function> hooks_;
  std::vector<OwnChoice> choices_;
  std::vector<std::string> choice_names_;
  std::vector<Task> answered_;  ///< Those that are being carried out.
  lua::Freeze freeze_;
  int game_ = 0;  ///< In Lua's registry.
  Tracer tracer_{*this};
  Scripting scripting_ = Scripting::interpreted;
  std::uint64_t interpreted_calls_ = 0;

  ScriptContext* context_ = nullptr;
  Frame frame_;
  Arguments arguments_;
  std::array<std::uint8_t, 1021> guesses_{};  ///< For one_of, by the addresses of its texts: the position.
  std::size_t told_up_to_ = 0;                ///< The story's length after this rule last spoke.
};

}  // namespace popsim::house
