#pragma once

#include "analysis/studies/common/study.h"

namespace popsim {

struct ReplayRequest : StudyRequest {
  std::uint64_t game = 0;  ///< From 0.
  std::optional<Value> variant{};

  static ReplayRequest read(OptionReader& options) {
    const auto game = options.count("game", 1, max_games, "which game to tell, counting from 1 (default 1)");
    return {{ExperimentRequest::read(options, {.has_precision = false})},
            static_cast<std::uint64_t>(game.value_or(1) - 1),
            options.text("variant", "NAME", "which variant's (default: the first)")};
  }
};

struct ReplayResult {
  std::span<const Variant> variants;
  const Variant* variant;
  bool is_first_of_several;  ///< Whether the request left the variant open.
  std::uint64_t game;
  Replay replay;
  /// Visits the game's events. A stalled game has millions, so they are made again as they are wanted.
  std::function<void(const std::function<void(const LoggedEvent&)>&)> for_each_event;
};

class ReplayStudy final : public Study {
 public:
  using Request = ReplayRequest;

  ReplayStudy(const Catalog& catalog, const Request& asked)
      : Study(asked, load(catalog, asked)),
        variant_(experiment.variants[asked.variant ? experiment.find(*asked.variant) : 0]),
        is_first_of_several_(experiment.variants.size() > 1 && !asked.variant),
        game_(asked.game) {}

  [[nodiscard]] ReplayResult run(Runner&) const {
    return {experiment.variants,
            &variant_,
            is_first_of_several_,
            game_,
            variant_.setup->replay(game_),
            [this](const auto& visit) { static_cast<void>(variant_.setup->replay(game_, visit)); }};
  }

 private:
  static Experiment load(const Catalog& catalog, const Request& asked) {
    ExperimentRequest wanted = asked.experiment;
    wanted.wants_baseline = asked.variant == Value("base");
    return Experiment::load(wanted, catalog);
  }

  const Variant& variant_;
  bool is_first_of_several_;
  std::uint64_t game_;
};

[[nodiscard]] Answer describe(const ReplayResult& result);

}  // namespace popsim
