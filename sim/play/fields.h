#pragma once

// Short ways to declare a Field, and the fields that several games have.

#include <functional>
#include <type_traits>

#include "sim/base/seats.h"
#include "sim/play/sink.h"

namespace popsim {

/// Writes a value as a script sees it. Seats and players count from 1, and an empty optional writes nothing.
template <class Type>
void write_value(Sink& sink, const Type& value) {
  if constexpr (std::is_same_v<Type, Seat> || std::is_same_v<Type, Player>) {
    sink.integer({}, index(value) + 1);
  } else if constexpr (std::is_same_v<Type, Seats>) {
    sink.seats(value);
  } else if constexpr (std::is_same_v<Type, bool>) {
    sink.boolean({}, value);
  } else if constexpr (std::is_integral_v<Type>) {
    sink.integer({}, value);
  } else if constexpr (std::is_floating_point_v<Type>) {
    sink.number({}, value);
  } else if constexpr (std::is_convertible_v<Type, std::string_view>) {
    sink.text({}, value);
  } else if (value) {
    write_value(sink, *value);
  }
}

// Each of these is a Field's `write`. `Get` and `Applies` are members of a view or a state, or functions of
// it.

template <auto Get, class View>
void field_of(const View& view, Sink& sink) {
  write_value(sink, std::invoke(Get, view));
}

template <auto Applies, auto Get, class View>
void field_if(const View& view, Sink& sink) {
  if (std::invoke(Applies, view)) field_of<Get>(view, sink);
}

/// `Get` takes a seat too. `Write` is for a type that write_value doesn't know.
template <auto Get, auto Write = nullptr, class View>
void field_by_seat(const View& view, Sink& sink) {
  sink.by_seat(view.seating().size, [&](Seat seat) {
    if constexpr (std::is_null_pointer_v<decltype(Write)>) {
      const auto value = std::invoke(Get, view, seat);
      static_assert(
          !requires { *value; } || std::is_convertible_v<decltype(value), std::string_view>,
          "each seat must have a value, or a script's list would close up; use Sink::list");
      write_value(sink, value);
    } else {
      Write(sink, std::invoke(Get, view, seat));
    }
  });
}

template <class View>
struct CommonFields {
  static int seat_count(const View& view) { return view.seating().size; }
  static Player player_at(const View& view, Seat at) { return view.seating().player[at]; }
  static Seat team_at(const View& view, Seat at) { return view.teams().of(at).front(); }

  static constexpr Field<View> seat{"seat", "the seat that must decide", field_of<&View::seat>};
  static constexpr Field<View> seats{"seats", "how many play", field_of<seat_count>};
  static constexpr Field<View> players{"players", "by seat: the player's number in the experiment",
                                       field_by_seat<player_at>};
  static constexpr Field<View> teams{
      "teams", "by seat: the first seat of its team, which is its own if it plays alone",
      field_by_seat<team_at>};
  static constexpr Field<View> team_scores{"team_scores", "by seat: the sum of its team's scores",
                                           field_by_seat<&View::team_score>};
};

}  // namespace popsim
