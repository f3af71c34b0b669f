#pragma once

// A scripted player with the game's types erased, so that no strategy sees Lua.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/chance/chance.h"
#include "sim/play/game.h"
#include "sim/play/sink.h"

namespace popsim::lua {

/// The names that a game gives to a script.
struct BotVocabulary {
  std::string game;
  std::vector<std::string> decisions;
  std::vector<std::string> fields;
  std::vector<StrategyInfo> bases;
};

/// A pending decision. Decisions and fields go by their positions in the vocabulary.
class Question {
 public:
  virtual ~Question() = default;

  [[nodiscard]] virtual std::size_t decision() const = 0;
  [[nodiscard]] virtual int move_count() const = 0;
  virtual void write_move(int move, Sink& sink) const = 0;
  /// Whether the list of moves is full, and so may lack some.
  [[nodiscard]] virtual bool has_too_many_moves() const = 0;
  /// The entries of each kind of move that the decision can have, even if none of that kind is legal now.
  virtual void write_kinds_of_move(Sink& sink) const = 0;
  virtual void write_field(std::size_t field, Sink& sink) const = 0;
};

/// A running script. It serves one player on one thread.
class ScriptInstance {
 public:
  virtual ~ScriptInstance() = default;

  virtual void new_game() = 0;
  [[nodiscard]] virtual bool makes(std::size_t decision) const = 0;

  /// The position of the chosen move, or nothing if the script leaves it to its base. Throws ScriptError.
  virtual std::optional<int> answer(const Question& question, Random& random) = 0;
};

/// Starts a script whose options have been read.
using Bot = std::function<std::unique_ptr<ScriptInstance>()>;

/// Loads a script and declares its options as the player's settings. `read_base` must declare those of
/// the base at that position of the vocabulary. Throws InputError.
[[nodiscard]] Bot read_bot(const std::string& path, SettingsReader& player, const BotVocabulary& vocabulary,
                           const std::function<void(std::size_t)>& read_base);

}  // namespace popsim::lua
