#pragma once

#include "sim/engine/inspector.h"
#include "sim/play/scorekeeper.h"

namespace popsim {

/// Whoever watches a game, as one type of observer, so that the rules are compiled once for them all.
template <class G>
struct Observers {
  Scorekeeper* scorekeeper = nullptr;
  Story* story = nullptr;
  typename G::Narrator* narrator = nullptr;  ///< Of the story, unless that takes no lines.
  Inspector<G>* inspector = nullptr;         ///< Only with a story, so that most games test one pointer.
  std::span<int> house_metrics{};  ///< Takes the rules' figures, at their places among the run's metrics.

  [[gnu::always_inline]] void operator()(const auto& event, const auto& state) const {
    if (story != nullptr) [[unlikely]]
      look_closely(event, state);
    if (scorekeeper != nullptr) (*scorekeeper)(event, state);
  }

 private:
  template <class Event>
  [[gnu::cold, gnu::noinline]] void look_closely(const Event& event, const auto& state) const {
    if (inspector != nullptr) (*inspector)(event, state);
    if constexpr (!std::is_same_v<Event, Offered>) {
      if (story->log != nullptr) (*story->log)(event, state);
      if (!story->is_full()) (*narrator)(event, state);
    }
  }
};

/// The name that the released interface gives it.
template <class G>
using Audience = Observers<G>;

}  // namespace popsim
