#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace popsim {

/// Something that the user could do next. Each option stands between backticks, for a front end to name.
struct Hint {
  enum class When : std::uint8_t { always, with_folder, without_folder };

  std::string_view text{};  ///< A literal.
  When when = When::always;
};

/// Where a value was written, for messages and for relative paths.
class Origin {
 public:
  Origin() = default;
  static Origin file(std::string path) { return Origin({std::move(path), true}); }
  /// `text` is how the front end shows it.
  static Origin flag(std::string text) { return Origin({std::move(text)}); }
  static Origin option(std::string name, std::string text) {
    return Origin({std::move(text), false, std::move(name)});
  }

  [[nodiscard]] Origin at_line(int line) const;
  /// The same flag, typed in another folder than the current one.
  [[nodiscard]] Origin typed_in(std::string folder) const;
  /// The same place, for a number that was typed there as a percentage.
  [[nodiscard]] Origin as_percentage() const;
  [[nodiscard]] bool is_percentage() const { return is_percentage_; }
  [[nodiscard]] bool is_known() const { return !source().name.empty(); }
  [[nodiscard]] bool is_flag() const { return is_known() && !source().is_file; }

  // The place as data. Each is empty or 0 where it doesn't apply.
  [[nodiscard]] std::string file() const { return source().is_file ? source().name : ""; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] const std::string& option() const { return source().option; }

  /// "family.toml:12", or the flag as it was typed.
  [[nodiscard]] std::string place() const;

  /// A path written here, made absolute: one in a file is relative to that file.
  [[nodiscard]] std::string locate(std::string_view path) const;

  /// A message that begins with the place.
  [[nodiscard]] std::string say(std::string_view message) const;
  /// Throws it as an InputError.
  [[noreturn]] void refuse(std::string_view message, Hint way_out = {}) const;

 private:
  struct Source {
    std::string name{};
    bool is_file = false;
    std::string option{};
    std::string folder{};
  };

  explicit Origin(Source source) : source_(std::make_shared<const Source>(std::move(source))) {}
  [[nodiscard]] const Source& source() const;

  std::shared_ptr<const Source> source_;
  int line_ = 0;
  bool is_percentage_ = false;
};

/// A bad command or input, found before any game is played. The message names the place, the cause and the
/// way out, unless that is left to the hint.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, Hint way_out = {}, Origin place = {})
      : std::runtime_error(message), hint(way_out), origin(std::move(place)) {}

  Hint hint;
  Origin origin;
};

/// Settings that are each valid, but don't fit together.
class Conflict : public InputError {
 public:
  using InputError::InputError;
};

/// A key that no declaration asked for.
class UnknownSetting : public InputError {
 public:
  UnknownSetting(const std::string& message, bool of_a_player, Origin place = {})
      : InputError(message, {}, std::move(place)), is_of_player(of_a_player) {}

  bool is_of_player;
};

/// A failure after play began, such as an illegal move or a full disk.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A failure in one game, which a replay of that game will show.
class GameFailed : public RunError {
 public:
  GameFailed(std::uint64_t game, const std::string& cause) : RunError(cause), game_(game) {}
  [[nodiscard]] std::uint64_t game() const { return game_; }

 private:
  std::uint64_t game_;
};

/// The user asked the run to stop.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace popsim
