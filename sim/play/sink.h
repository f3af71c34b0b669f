#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "sim/base/seats.h"

namespace popsim {

/// Receives a view's field or a move as plain data, for a script or a test. An entry of a table has
/// a name, and an item of a list, like a field's whole value, has an empty one.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void boolean(std::string_view name, bool value) = 0;
  virtual void integer(std::string_view name, int value) = 0;
  virtual void number(std::string_view name, double value) = 0;
  virtual void text(std::string_view name, std::string_view value) = 0;

  /// Starts a table or a list, which holds all that comes until the matching close().
  virtual void open(std::string_view name) = 0;
  virtual void close() = 0;

  /// A list, for which `write` is called with each item.
  void list(std::string_view name, const auto& items, const auto& write) {
    open(name);
    for (const auto& item : items) write(item);
    close();
  }

  /// A list of their numbers, from 1.
  virtual void seats(Seats set) {
    list({}, set, [&](Seat seat) { integer({}, index(seat) + 1); });
  }

  /// For a field that is always a list by seat, and nothing else. `write` gives one value for each
  /// seat, which is always a table or never. A house rule can then read one seat at the cost of one.
  void by_seat(int seat_count, const auto& write) {
    if (only_seat >= 0) return write(static_cast<Seat>(std::exchange(only_seat, -1)));
    list({}, First<Seat>(seat_count), write);
  }

 protected:
  int only_seat = -1;  ///< If it is not -1, by_seat writes the value of this seat in place of the list.
};

/// Something that a player can see.
template <class View>
struct Field {
  std::string_view name;
  std::string_view help;
  void (*write)(const View& view, Sink& sink);
};

/// Writes what it receives as one line of text.
class TextSink final : public Sink {
 public:
  void boolean(std::string_view name, bool value) override { text(name, value ? "true" : "false"); }
  void integer(std::string_view name, int value) override { text(name, std::to_string(value)); }
  void number(std::string_view name, double value) override { text(name, std::to_string(value)); }
  void text(std::string_view name, std::string_view value) override {
    if (!name.empty()) line_.append(name).append("=");
    line_.append(value).append(" ");
  }
  void open(std::string_view name) override { text(name, "{"); }
  void close() override { text({}, "}"); }

  [[nodiscard]] const std::string& line() const { return line_; }

 private:
  std::string line_;
};

}  // namespace popsim
