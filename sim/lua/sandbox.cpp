#include "sim/lua/sandbox.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <ctime>
#include <new>
#include <utility>

#include "sim/base/stop.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/base/work_meter.h"

namespace popsim::lua {
namespace {

constexpr std::size_t max_megabytes = 32;
constexpr std::size_t max_copied_kilobytes = 256;

// For each run().
constexpr int max_instructions = 10'000'000;
/// Rebuilding a table and collecting garbage take no instruction, but each comes of asking for memory.
constexpr std::size_t max_turnover_gigabytes = 2;

/// Walking a table's colliding keys takes no instruction and no memory. This limit can only stop a run, so no
/// result depends on it.
constexpr std::time_t max_seconds = 10;

constexpr std::size_t instructions_per_tick = 1000;
constexpr std::uint64_t nanoseconds_per_instruction = 4;
constexpr std::size_t bytes_per_weight = 256;
constexpr std::size_t least_large_block = 1U << 16U;

// Small sizes are rounded up to a multiple of the grain, and the others to a power of two.
constexpr std::size_t grain = 16;
constexpr std::size_t largest_small = 256;

constexpr std::size_t rounded(std::size_t size) {
  return size <= largest_small ? (size + grain - 1) / grain * grain : std::bit_ceil(size);
}

constexpr std::size_t class_of(std::size_t size) {
  return size <= largest_small ? (size - 1) / grain
                               : largest_small / grain - 1 + std::bit_width((size - 1) / largest_small);
}

static_assert(class_of(256) == 15 && class_of(257) == 16 && class_of(512) == 16 && class_of(513) == 17);

}  // namespace

Heap::Heap(std::size_t capacity) : capacity_(capacity), bytes_(new std::byte[capacity]) {}

void* Heap::reallocate(void* block, std::size_t old_size, std::size_t new_size) {
  if (new_size > capacity_) return nullptr;
  if (block == nullptr) return new_size == 0 ? nullptr : allocate(new_size);
  if (rounded(new_size) == rounded(old_size)) return block;

  void* moved = nullptr;
  if (new_size > 0) {
    moved = allocate(new_size);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, std::min(old_size, new_size));
  }
  FreeBlock*& first = books_.free[class_of(old_size)];
  first = new (block) FreeBlock{first};
  return moved;
}

void* Heap::allocate(std::size_t size) {
  FreeBlock*& first = books_.free[class_of(size)];
  if (first != nullptr) return std::exchange(first, first->next);
  if (rounded(size) > capacity_ - books_.used) return nullptr;
  return bytes_.get() + std::exchange(books_.used, books_.used + rounded(size));
}

void Heap::save() {
  saved_books_ = books_;
  saved_bytes_.assign(bytes_.get(), bytes_.get() + books_.used);
}

void Heap::restore() {
  books_ = saved_books_;
  std::ranges::copy(saved_bytes_, bytes_.get());
}

std::string as_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char code) { return code < ' '; }, ' ');
  return printable(line);
}

Sandbox::Sandbox(const std::string& path) : file_(Origin::file(path)), heap_(max_megabytes << 20U) {
  // Scripts run in a coroutine, since one that fails keeps its calls, and so its line, even when out of
  // memory.
  thread_ = lua_newthread(lua_newstate(reallocate, this));
  *static_cast<Sandbox**>(lua_getextraspace(thread_)) = this;
}

Sandbox& Sandbox::of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

void* Sandbox::reallocate(void* sandbox, void* block, std::size_t old_size, std::size_t new_size) {
  auto& self = *static_cast<Sandbox*>(sandbox);
  if (new_size > 0 && self.turnover_ >> 30U >= max_turnover_gigabytes) return nullptr;
  void* moved = self.heap_.reallocate(block, old_size, new_size);
  if (moved == nullptr) {
    if (new_size > 0) self.turnover_ += max_megabytes << 20U;  // Lua now sweeps it all, and asks again.
    return nullptr;
  }
  self.turnover_ += new_size;
  if (new_size >= least_large_block) self.peaks_.large_block = std::max(self.peaks_.large_block, new_size);
  // For a new object, Lua gives its type in place of the old size.
  if (block == nullptr && old_size == LUA_TSTRING && new_size / bytes_per_weight > self.peaks_.weight) {
    self.peaks_.weight = new_size / bytes_per_weight;
    self.set_ticks();
  }
  return moved;
}

void Sandbox::set_ticks() {
  lua_sethook(
      thread_, [](lua_State* lua, lua_Debug*) { guarded<tick>(lua); }, LUA_MASKCOUNT,
      static_cast<int>(std::max<std::size_t>(1, instructions_per_tick / peaks_.weight)));
}

void Sandbox::resume(Call call, void* body) {
  throw_if_stopped();
  call_ = call;
  body_ = body;
  instructions_ = 0;
  turnover_ = 0;
  first_tick_.reset();
  set_ticks();
  lua_pushcfunction(thread_, guarded<enter>);
  int results = 0;
  if (const int status = lua_resume(thread_, nullptr, 0, &results); status != LUA_OK) report(status);
}

int Sandbox::enter(lua_State* lua) {
  const Sandbox& self = of(lua);
  self.call_(self.body_, lua);
  return 0;
}

int Sandbox::tick(lua_State* lua) {
  throw_if_stopped();
  // One instruction copies all the values of `...`.
  constexpr int values_per_instruction = 16;
  lua_Debug frame{};
  lua_getstack(lua, 0, &frame);
  int cost = 1;
  for (; lua_getlocal(lua, &frame, -2 * values_per_instruction * cost) != nullptr; cost *= 2) lua_pop(lua, 1);
  Sandbox& self = of(lua);
  self.charge(cost * lua_gethookcount(lua));
  WorkMeter::charge(nanoseconds_per_instruction * lua_gethookcount(lua));

  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  if (!self.first_tick_) self.first_tick_ = now.tv_sec;
  if (now.tv_sec - *self.first_tick_ > max_seconds)
    throw RunError(fmt::format(
        "the script is still running after {} seconds; look for a loop that never ends", max_seconds));
  return 0;
}

void Sandbox::charge(double instructions) {
  if (instructions > 0) instructions_ += instructions * static_cast<double>(peaks_.weight);
  if (instructions_ <= max_instructions) return;
  throw RunError(fmt::format(
      "the script is over its budget of {} instructions; look for a loop that never ends{}",
      with_commas(max_instructions),
      peaks_.weight == 1 ? ""
                         : fmt::format(", or shorten its longest text, which makes each count as {}",
                                       with_commas(peaks_.weight))));
}

void Sandbox::charge_for_empty_slots() {
  constexpr double bytes_per_instruction = 4096;
  charge(static_cast<double>(peaks_.large_block) / bytes_per_instruction /
         static_cast<double>(peaks_.weight));
}

std::string Sandbox::copy_text(int at) {
  constexpr std::size_t overhead = 64;
  copied_bytes_ += overhead + lua_rawlen(thread_, at);
  if (copied_bytes_ <= max_copied_kilobytes << 10U) return lua_tostring(thread_, at);
  throw RunError(fmt::format(
      "the script is over its budget of {} KB for the names and texts that it declares; shorten them, or "
      "declare fewer",
      max_copied_kilobytes));
}

int Sandbox::unwind(lua_State* lua) {
  luaL_checkstack(lua, 1, nullptr);
  lua_pushnil(lua);
  return lua_error(lua);
}

int Sandbox::line() const {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(thread_, level, &frame) != 0; ++level) {
    lua_getinfo(thread_, "l", &frame);
    if (frame.currentline > 0) return frame.currentline;
  }
  return 0;
}

void Sandbox::report(int status) {
  has_failed_ = true;
  std::string cause = "the script raised an error that is not text";
  if (thrown_) {
    try {
      std::rethrow_exception(std::exchange(thrown_, nullptr));
    } catch (const ScriptError&) {
      throw;
    } catch (const RunError& error) {
      cause = error.what();
    }
  } else if (status == LUA_ERRMEM && turnover_ >> 30U >= max_turnover_gigabytes) {
    cause = fmt::format("the script is over its budget of {} GB of garbage; look for a loop that never ends",
                        max_turnover_gigabytes);
  } else if (status == LUA_ERRMEM) {
    cause = fmt::format(
        "the script is over its budget of {} MB of memory; look for a table, a text or a recursion that "
        "keeps growing",
        max_megabytes);
  } else if (lua_type(thread_, -1) == LUA_TSTRING) {
    cause = std::string_view(lua_tostring(thread_, -1)).substr(0, 1000);
  }
  // Most of Lua's own messages begin with their line.
  int at = line();
  if (const std::string prefix = std::string(chunk_name + 1) + ":"; cause.starts_with(prefix)) {
    const std::string rest =
        std::from_chars(cause.data() + prefix.size(), cause.data() + cause.size(), at).ptr;
    if (rest.starts_with(": ")) cause = rest.substr(2);
  }
  throw ScriptError(place(at), cause);
}

void Sandbox::save() {
  // A game that makes little garbage then never wakes the collector.
  lua_gc(thread_, LUA_GCCOLLECT);
  heap_.save();
  saved_peaks_ = peaks_;
}

void Sandbox::restore() {
  heap_.restore();
  peaks_ = saved_peaks_;
  has_failed_ = false;
}

}  // namespace popsim::lua
