// The commands that only look something up. Each function throws InputError.
#pragma once

#include "analysis/answer/answer.h"
#include "analysis/experiment/experiment.h"
#include "analysis/sheets/sheet.h"

namespace popsim {

/// What a listing read, and what it found.
struct Lookup {
  Experiment experiment;
  Answer answer;
  Value::Map derived_options{};  ///< As a study has them.
};

struct ListingRequest {
  ExperimentRequest experiment{};
};

struct SettingsRequest : ListingRequest {
  static SettingsRequest read(OptionReader& options);
};

struct MetricsRequest : ListingRequest {
  static MetricsRequest read(OptionReader& options);
};

struct OddsRequest : ListingRequest {
  Value::List rows{};

  static OddsRequest read(OptionReader& options);
};

struct RulesRequest : ListingRequest {
  std::vector<std::string> game_and_rule{};
  bool lists_hooks = false;

  static RulesRequest read(OptionReader& options);
};

struct InitRequest : ListingRequest {
  std::vector<std::string> game_and_file{};
  std::optional<Value> family{};  ///< The players, as in Ann,Bo,Zoe:7.
  FrontEnd front_end{};           ///< For the command that the file's first comment gives.

  static InitRequest read(OptionReader& options);
};

struct LadderRequest : ListingRequest {
  std::optional<Value> ladder{};
  SheetRequest sheet{};
  Value::List played{};
  Value::List joiners{};

  static LadderRequest read(OptionReader& options);
};

[[nodiscard]] Lookup look_up(const Catalog& catalog, const LadderRequest& request);
[[nodiscard]] Lookup look_up(const Catalog& catalog, const SettingsRequest& request);
[[nodiscard]] Lookup look_up(const Catalog& catalog, const MetricsRequest& request);
[[nodiscard]] Lookup look_up(const Catalog& catalog, const OddsRequest& request);
[[nodiscard]] Lookup look_up(const Catalog& catalog, const RulesRequest& request);
[[nodiscard]] Lookup look_up(const Catalog& catalog, const InitRequest& request);

extern const Schema odds_schema;
[[nodiscard]] Schemas ladder_schemas();

/// Reads Ann, Zoe:7, Ben:film_buff or Max:12:film_buff.
[[nodiscard]] Value::Map person_in(std::string_view text, const Game& game, const Origin& origin);

/// Among the files of the answer that lists the hooks.
inline constexpr std::string_view lua_definitions_file = "popsim.lua";

/// The game that is the first of a command's one or two operands. `second` says what the other would be.
[[nodiscard]] const Game& named_game(const Catalog& catalog, const std::vector<std::string>& operands,
                                     std::string_view command, std::string_view second);

inline constexpr ArrayBy<HouseName::Kind, const char*, 9> hook_kinds = {
    {"question", "moment", "verb", "function", "field", "answers", "place", "declaration", "noun"}};

}  // namespace popsim
