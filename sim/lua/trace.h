#pragma once

// A trace is what one call of a function did, once all that follows from its arguments alone is folded away:
// a straight row of steps on plain numbers, with no tables, loops or calls. Each step has an outcome, such as
// whether a comparison held. A function's traces form a tree, which forks where outcomes differ.
// sim/lua/recorder.h makes them.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace popsim::lua {

/// An integer, the bits of a float, or the number of a text.
using Word = std::int64_t;

/// As ==, without its call of memcmp, which costs more than comparing a name does.
inline bool is_same_text(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t at = 0; at < a.size(); ++at) {
    if (a[at] != b[at]) return false;
  }
  return true;
}

/// A value's type. A `list` is a table with no named entries, and `seats` is a list whose word has a bit for
/// each item.
enum class Kind : std::uint8_t { nil, no, yes, integer, number, text, list, table, seats, other };

/// A value of a trace. Its kind is known when the trace is recorded, and its word is in a register.
struct Operand {
  Kind kind = Kind::nil;
  std::uint32_t place = 0;

  [[nodiscard]] bool is_numeric() const { return kind == Kind::integer || kind == Kind::number; }
  [[nodiscard]] bool is_table() const { return kind >= Kind::list && kind <= Kind::seats; }
  auto operator<=>(const Operand&) const = default;
};

// clang-format off
enum class Op : std::uint8_t {
  done,  ///< The call returns the Operand {a, b}.
  pin,   ///< Its outcome is the word itself, which is a constant from there on.
  // The outcome of these is whether the comparison holds.
  equal, less, at_most, numbers_equal, number_less, number_at_most,
  // The outcome of these is 0, unless the operands are outside what the step covers.
  add, subtract, multiply, floor_divide, modulo, min, max, to_number, floor,
  add_numbers, subtract_numbers, multiply_numbers, divide_numbers, apply,
  // The host performs these.
  load, read, random
};
// clang-format on

/// What Op::apply can do to a float, by the names in Lua's `math`.
struct NumberFunction {
  const char* name;
  double (*apply)(double);
};
inline constexpr auto number_functions = std::to_array<NumberFunction>({
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"log", [](double x) { return std::log(x); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
});

struct Step {
  Op op = Op::done;
  std::uint16_t result = 0;  ///< The register that it sets, which is the number of steps before it.
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t sibling = 0;  ///< The step to try if the last outcome was not `after`, or 0.
  Word after = 0;             ///< The outcome that leads here. A step's first child comes right after it.
};

/// The traces of one function.
class TraceTree {
 public:
  /// Tells apart the arguments of calls.
  using Key = std::array<std::uint64_t, 3>;

  [[nodiscard]] std::size_t size() const { return steps_.size(); }

  /// The first step of a call, or null.
  [[nodiscard]] const Step* root(const Key& key) const {
    const std::uint32_t first = roots_[slot_of(key)].step;
    return first == 0 ? nullptr : &steps_[first];
  }

  /// The step that follows an outcome, or null.
  [[nodiscard]] const Step* next(const Step* step, Word outcome) const {
    for (++step; step->after != outcome; step = &steps_[step->sibling]) {
      if (step->sibling == 0) return nullptr;
    }
    return step;
  }

  /// From a root to this step.
  [[nodiscard]] std::vector<Step> path_to(const Step* last) const;

  /// Adds steps that end in Op::done, after `last` or else as a root. Returns the last of them.
  const Step* add(const Key& key, const Step* last, const std::vector<Step>& steps);

 private:
  struct Root {
    Key key{};
    std::uint32_t step = 0;
  };

  /// The key's own slot, or the empty one that it would take.
  [[nodiscard]] std::size_t slot_of(const Key& key) const {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    auto slot =
        static_cast<std::size_t>((key[0] + std::rotl(key[1], 21) + std::rotl(key[2], 43)) * golden >> shift_);
    while (roots_[slot].step != 0 && !is_same(roots_[slot].key, key)) slot = (slot + 1) & (roots_.size() - 1);
    return slot;
  }
  static bool is_same(const Key& a, const Key& b) {
    return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) == 0;
  }

  std::vector<Step> steps_{1};  ///< The first is not used, so that 0 can mean none.
  std::vector<std::uint32_t> parents_{0};
  unsigned shift_ = 60;
  std::vector<Root> roots_{std::size_t{1} << (64 - shift_)};  ///< A hash table, at most a quarter full.
  std::size_t root_count_ = 0;
};

/// The registers that traces work in: first those that steps set, and then the constants.
class Registers {
 public:
  static constexpr std::uint32_t variables = 2048;

  [[nodiscard]] Word& operator[](std::uint32_t place) { return words_[place]; }
  [[nodiscard]] Word operator[](std::uint32_t place) const { return words_[place]; }
  [[nodiscard]] double number(std::uint32_t place) const { return std::bit_cast<double>(words_[place]); }
  [[nodiscard]] std::string_view text(Word word) const { return texts_[static_cast<std::size_t>(word)]; }

  std::uint32_t constant(Word word);

  /// Equal texts have one word.
  Word word_for(std::string_view text) {
    Word& guess = guesses_[std::bit_cast<std::uintptr_t>(text.data()) / 8 % guesses_.size()];
    if (!is_same_text(this->text(guess), text)) guess = look_up(text);
    return guess;
  }

  /// Returns the step's outcome.
  [[gnu::always_inline]] Word perform(const Step& step, auto& host) {
    // NOLINTBEGIN(bugprone-branch-clone): the check can't tell these apart
    const auto a = [&] { return words_[step.a]; };
    const auto b = [&] { return words_[step.b]; };
    const auto bits = [](Word word) { return static_cast<std::uint64_t>(word); };  // Lua's integers wrap.
    const auto set = [&](auto value, bool is_covered = true) {
      words_[step.result] = std::bit_cast<Word>(value);
      return Word{!is_covered};
    };
    // clang-format off
    switch (step.op) {
      case Op::pin: return a();
      case Op::equal: return Word{a() == b()};
      case Op::less: return Word{a() < b()};
      case Op::at_most: return Word{a() <= b()};
      case Op::numbers_equal: return Word{number(step.a) == number(step.b)};
      case Op::number_less: return Word{number(step.a) < number(step.b)};
      case Op::number_at_most: return Word{number(step.a) <= number(step.b)};
      case Op::add: return set(bits(a()) + bits(b()));
      case Op::subtract: return set(bits(a()) - bits(b()));
      case Op::multiply: return set(bits(a()) * bits(b()));
      case Op::floor_divide: return b() <= 0 ? 1 : set(a() / b() - Word{a() % b() < 0});
      case Op::modulo: return b() <= 0 ? 1 : set(a() % b() + (a() % b() < 0 ? b() : 0));
      case Op::min: return set(std::min(a(), b()));
      case Op::max: return set(std::max(a(), b()));
      case Op::to_number: return set(static_cast<double>(a()), is_exact(static_cast<double>(a())));
      case Op::floor: return is_exact(number(step.a)) ? set(static_cast<Word>(std::floor(number(step.a)))) : 1;
      case Op::add_numbers: return set(number(step.a) + number(step.b));
      case Op::subtract_numbers: return set(number(step.a) - number(step.b));
      case Op::multiply_numbers: return set(number(step.a) * number(step.b));
      case Op::divide_numbers: return set(number(step.a) / number(step.b));
      case Op::apply: return set(number_functions[step.b].apply(number(step.a)));
      case Op::load: return set(host.load(step));
      default: return host.perform(step);
    }
    // clang-format on
    // NOLINTEND(bugprone-branch-clone)
  }

  /// Whether integers and floats of this size convert without loss.
  static bool is_exact(double number) { return std::abs(number) < 0x1p53; }

 private:
  Word look_up(std::string_view text);

  std::vector<Word> words_ = std::vector<Word>(variables);
  std::map<Word, std::uint32_t> constants_;
  std::map<std::string, Word, std::less<>> words_of_texts_{{"", 0}};
  std::vector<std::string_view> texts_{""};  ///< The keys of that map.
  std::array<Word, 251> guesses_{};          ///< By the address, since most texts are names that never move.
};

}  // namespace popsim::lua
