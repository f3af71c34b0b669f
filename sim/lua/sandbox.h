#pragma once

#include <cstdint>
#include <exception>
#include <string>

#include "sim/lua/arena.h"

struct lua_State;

namespace popsim::lua {

/// An empty Lua state that has budgets of work and memory, and can be put back as it was. No clock is read.
///
/// Lua raises its errors by longjmp. So code that calls it holds nothing that needs destroying, and code
/// that it calls reports a script's fault by throwing RunError from within `guarded`.
class Sandbox {
 public:
  /// The name under which a script must be loaded. Lua would cut a long path short.
  static constexpr const char* chunk_name = "=script";

  /// Errors begin with `path` and the line.
  explicit Sandbox(std::string path);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua);

  /// Calls body(lua_State*) on a fresh budget. Throws RunError or Interrupted, after which the state must be
  /// restored.
  template <class Body>
  void run(Body body) {
    resume([](void* erased, lua_State* lua) { (*static_cast<Body*>(erased))(lua); }, &body);
  }

  /// Counts work that a library function does for the script. Throws RunError past the budget.
  void charge(double instructions);

  /// Counts a walk through a table's slots. Lua doesn't tell how many a table has, and an emptied one keeps
  /// them all, so the largest block stands in for it.
  void charge_for_empty_slots();

  /// A copy of a text on the stack, to be kept outside the sandbox. Throws RunError past the budget for
  /// those.
  [[nodiscard]] std::string copy_text(int at);

  /// Of the script's code that is running, or 0.
  [[nodiscard]] int line() const;

  void save();
  void restore();

  /// For a script that keeps nothing between runs: restores it now and then, to be rid of its garbage.
  void tidy() {
    if (has_failed_ || arena_.is_littered() || peaks_ != saved_peaks_) restore();
  }

  /// Makes a lua_CFunction of a function that may throw.
  template <int (*Function)(lua_State*)>
  static int guarded(lua_State* lua) {
    try {
      return Function(lua);
    } catch (const std::exception&) {
      of(lua).thrown_ = std::current_exception();
    }
    return unwind(lua);
  }

 private:
  using Call = void (*)(void* body, lua_State* lua);

  /// Lua counts one instruction for comparing, joining or converting texts of any length. So every
  /// instruction is weighed by the longest text that the script has made.
  struct Peaks {
    std::size_t weight = 1;
    std::size_t large_block = 0;

    bool operator==(const Peaks&) const = default;
  };

  static void* reallocate(void* sandbox, void* block, std::size_t old_size, std::size_t new_size);
  void set_ticks();
  void resume(Call call, void* body);
  static int enter(lua_State* lua);
  static int tick(lua_State* lua);
  static int unwind(lua_State* lua);
  [[noreturn]] void report(int status);

  std::string path_;
  Arena arena_;
  lua_State* thread_ = nullptr;  ///< Never closed, since all that it owns is in the arena.
  bool has_failed_ = false;
  Peaks peaks_;
  Peaks saved_peaks_;
  std::size_t copied_bytes_ = 0;

  // Of the current run().
  Call call_ = nullptr;
  void* body_ = nullptr;
  double instructions_ = 0;
  std::size_t turnover_ = 0;  ///< Bytes asked for.
  std::exception_ptr thrown_;
};

}  // namespace popsim::lua
