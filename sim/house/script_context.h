#pragma once

// A game as the scripts see it, with its types erased. sim/house/referee.h implements this for any game.

#include <string>
#include <string_view>
#include <vector>

#include "sim/house/verbs.h"
#include "sim/play/events.h"
#include "sim/play/teams.h"

namespace popsim::house {

/// The names that a game gives to its rule scripts. Elsewhere each goes by its position here.
struct Vocabulary {
  enum class Answer : std::uint8_t { none, boolean, whole, number, seat };

  struct Entry {
    std::string_view name;
    std::string_view parameters;  ///< Those of a verb have their types, as sim/house/reference.h tells.
    std::string_view help;

    /// Without the types: "draw(seat[, count])".
    [[nodiscard]] std::string signature() const;
  };
  struct Hook : Entry {
    Answer answer = Answer::none;
    bool has_all_in_its_bytes = false;  ///< Whether events with equal bytes give a script equal arguments.
    bool is_about_a_seat = false;       ///< Then it is called only for those whom the rule binds.

    /// With `game` and any `usual`.
    [[nodiscard]] std::string all_parameters() const;
  };
  struct Verb : Entry {
    bool only_reads = false;
    std::optional<std::size_t> common{};  ///< Its position among those of every game, if it is one.
  };
  struct Noun : Entry {
    bool can_be_chosen = false;
  };
  struct Place : Entry {
    bool is_of_a_seat = false;
  };

  // A HookList ends with these two.
  [[nodiscard]] int wins() const { return tie_break() - 1; }
  [[nodiscard]] int tie_break() const { return static_cast<int>(hooks.size()) - 1; }

  std::string game;
  std::vector<Hook> hooks;
  std::vector<Entry> fields;
  std::vector<Verb> verbs;  ///< The game's own, and then those of every game.
  std::vector<Noun> nouns;
  std::vector<Place> places;
  std::vector<Entry> declarations;  ///< The game's own.
  bool can_stop = false;            ///< Whether a rule can finish the game, and knock players out.
  bool has_proposals = false;
  bool pieces_have_ranks = false;
};

/// The words of each noun, which depend on the variant.
using Lexicon = std::vector<std::vector<std::string>>;

/// The answers that a question can take. A number is cut to them, and another seat is an error.
struct Bounds {
  double low = -1e6;
  double high = 1e6;
  Seats seats{};
};

/// One game in play.
class ScriptContext {
 public:
  ScriptContext(State& house_state, const Seating& players, Chance game_chance, Story* game_story)
      : house(house_state), seating(players), chance(game_chance), story(game_story) {}
  virtual ~ScriptContext() = default;

  /// The number of the shake, card or answer.
  [[nodiscard]] virtual int step() const = 0;
  [[nodiscard]] virtual Scores scores() const = 0;
  [[nodiscard]] virtual Teams teams() const = 0;

  /// The arguments that follow the seat.
  virtual void write_details(const Event& event, Sink& sink) const = 0;
  virtual void write_field(std::size_t field, Sink& sink) const = 0;
  virtual void use_verb(std::size_t verb, Call& call) = 0;
  [[nodiscard]] virtual Answers offered(std::size_t noun, Seat seat) const = 0;
  virtual int ask_player(Seat seat, const Offer& offer, Random& random) = 0;
  virtual void knock_out(Seat seat) = 0;

  // Of the game's own places.
  [[nodiscard]] virtual int count(Spot spot, int piece) const = 0;
  virtual void add(Spot spot, int piece, int change) = 0;
  [[nodiscard]] virtual std::optional<int> top(int place) const = 0;
  /// Refuses the call if it is the wrong time to move a piece from or to the place.
  virtual void check_time(int place, const Call& call) const = 0;

  State& house;
  const Seating& seating;
  Chance chance;
  Story* story;  ///< Null unless the game is being told.
};

}  // namespace popsim::house
