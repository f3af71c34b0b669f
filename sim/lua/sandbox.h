#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/errors.h"

struct lua_State;

namespace popsim::lua {

/// All the memory of one Lua state, in one block. Copying its used part back restores the state
/// exactly, down to its garbage, which is far quicker than building a new one.
class Heap {
 public:
  explicit Heap(std::size_t capacity);

  /// As a lua_Alloc does. It returns null when the heap is full.
  void* reallocate(void* block, std::size_t old_size, std::size_t new_size);

  void save();
  void restore();

  /// Whether so much has been allocated since save() that restoring costs less than collecting would.
  [[nodiscard]] bool needs_restore() const { return books_.used > saved_books_.used + saved_books_.used / 2; }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  /// Freed blocks are reused within their class of sizes, and never merged.
  struct Books {
    std::size_t used = 0;
    std::array<FreeBlock*, 48> free{};
  };

  void* allocate(std::size_t size);

  std::size_t capacity_;
  std::unique_ptr<std::byte[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): a vector would touch every page
  Books books_;
  Books saved_books_;
  std::vector<std::byte> saved_bytes_;
};

/// What a script wrote, as one line that a terminal just shows.
[[nodiscard]] std::string as_one_line(std::string_view text);

/// A fault of a script, with its file and any line.
class ScriptError : public RunError {
 public:
  ScriptError(Origin place, std::string_view cause)
      : RunError(place.say(as_one_line(cause))), origin(std::move(place)) {}

  /// Throws it as an InputError, for a fault that is found before any game.
  [[noreturn]] void refuse() const { throw InputError(what(), {}, origin); }

  Origin origin;
};

/// An empty Lua state that has budgets of work and memory, and can be put back as it was.
///
/// Lua raises its errors by longjmp. So code that calls it holds nothing that needs destroying, and code
/// that it calls reports a script's fault by throwing RunError from within `guarded`.
class Sandbox {
 public:
  /// The name under which a script must be loaded. Lua would cut a long path short.
  static constexpr const char* chunk_name = "=script";

  explicit Sandbox(const std::string& path);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua);

  /// Calls body(lua_State*) on a fresh budget. Throws ScriptError or Interrupted, after which the state must
  /// be restored.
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

  [[nodiscard]] Origin place(int line) const { return file_.at_line(line); }

  void save();
  void restore();

  /// For a script that keeps nothing between runs: restores it now and then, to be rid of its garbage.
  void tidy() {
    if (has_failed_ || heap_.needs_restore() || peaks_ != saved_peaks_) restore();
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

  Origin file_;
  Heap heap_;
  lua_State* thread_ = nullptr;  ///< Never closed, since all that it owns is in the heap.
  bool has_failed_ = false;
  Peaks peaks_;
  Peaks saved_peaks_;
  std::size_t copied_bytes_ = 0;

  // Of the current run().
  Call call_ = nullptr;
  void* body_ = nullptr;
  double instructions_ = 0;
  std::size_t turnover_ = 0;                ///< Bytes asked for.
  std::optional<std::int64_t> first_tick_;  ///< In seconds of this thread's time.
  std::exception_ptr thrown_;
};

}  // namespace popsim::lua
