#pragma once

#include "sim/lua/trace.h"
#include "sim/play/sink.h"

namespace popsim::house {

/// The way to one value within all that a field, a hook or a verb writes.
struct Path {
  /// An entry's name, or else an item's position from 1.
  struct Key {
    int position = 0;
    std::string_view name{};

    auto operator<=>(const Key&) const = default;
  };

  int length = 1;
  std::array<Key, 4> keys{{{1}}};  ///< The first is among the values outside any table.
  int seat = -1;     ///< If it is not -1, the path starts at this seat's value of a field by seat.
  int nth_name = 0;  ///< If it is not 0, the path leads on to the name of this entry of its table.

  auto operator<=>(const Path&) const = default;
};

/// Picks out the value at a path. The word of a table is its length.
class Probe final : public Sink {
 public:
  Probe(const Path& path, lua::Registers& registers) : path_(path), registers_(registers) {
    only_seat = path.seat;
  }

  void boolean(std::string_view name, bool value) override {
    if (is_the_value(name)) kind = value ? lua::Kind::yes : lua::Kind::no;
  }
  void integer(std::string_view name, int value) override {
    if (is_the_value(name)) find(lua::Kind::integer, value);
  }
  void number(std::string_view name, double value) override {
    if (is_the_value(name)) find(lua::Kind::number, std::bit_cast<lua::Word>(value));
  }
  void text(std::string_view name, std::string_view value) override {
    if (is_the_value(name)) find(lua::Kind::text, registers_.word_for(value));
  }

  void seats(Seats set) override {
    if (is_the_value({})) find(lua::Kind::seats, set.bits());
  }

  void open(std::string_view name) override {
    if (is_on_the_path(name)) {
      items_ = 0;
      if (++matched_ == path_.length && path_.nth_name == 0) find(lua::Kind::list, 0);
    }
    ++depth_;
  }
  void close() override {
    if (depth_-- == matched_) matched_ = past_the_end;
  }

  /// Whether the field has taken the path's seat, and so is one by seat.
  [[nodiscard]] bool took_the_seat() const { return only_seat < 0; }

  /// How many values were written outside any table.
  [[nodiscard]] int outermost() const { return outermost_; }

  lua::Kind kind = lua::Kind::nil;
  lua::Word word = 0;

 private:
  static constexpr int past_the_end = -1;

  void find(lua::Kind found, lua::Word its_word) {
    kind = found;
    word = its_word;
  }

  [[gnu::always_inline]] bool is_the_value(std::string_view name) {
    return is_on_the_path(name) && matched_ + 1 == path_.length;
  }

  [[gnu::always_inline]] bool is_on_the_path(std::string_view name) {
    if (depth_ == 0) ++outermost_;
    if (depth_ != matched_) return false;
    if (matched_ < path_.length) {
      const Path::Key& key = path_.keys[matched_];
      if (name.empty()) return ++items_ == key.position;
      return lua::is_same_text(name, key.name);
    }
    if (path_.nth_name == 0) {
      name.empty() ? static_cast<void>(++word) : static_cast<void>(kind = lua::Kind::table);
    } else if (!name.empty() && ++items_ == path_.nth_name) {
      find(lua::Kind::text, registers_.word_for(name));
    }
    return false;
  }

  const Path& path_;
  lua::Registers& registers_;
  int outermost_ = 0;
  int depth_ = 0;    ///< Tables that are open.
  int matched_ = 0;  ///< Those of them that are on the path.
  int items_ = 0;    ///< So far, in the last of those.
};

}  // namespace popsim::house
