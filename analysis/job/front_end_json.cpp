#include "analysis/job/front_end_json.h"

#include <nlohmann/json.hpp>

#include "analysis/job/job.h"
#include "analysis/listings/listings.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

Json list_of(const auto& items, const auto& as_json) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(as_json(item));
  return list;
}

Json setting_as_json(const Setting& setting) {
  constexpr ArrayBy<Setting::Kind, const char*, 6> kinds = {
      {"boolean", "integer", "number", "choice", "text", "structure"}};
  const std::string& label = setting.about.words.label;
  return {{"key", join(keys::for_player(setting.key, keys::everyone), ".")},
          {"label", label.empty() ? as_words(setting.key.back()) : label},
          {"kind", kinds[setting.kind]},
          {"default", to_plain(setting.fallback)},
          {"source", letter_of(setting.about.source)},
          {"help", setting.about.help},
          {"range", setting.range()},
          {"low", setting.limits.low},
          {"high", setting.limits.high},
          {"choices", setting.choices}};
}

Json command_as_json(const Command& command) {
  constexpr ArrayBy<Option::Kind, const char*, 4> kinds = {{"single", "repeated", "toggle", "optional"}};
  OptionReader options({}, {});
  static_cast<void>(command.read(options));
  static_cast<void>(JobOptions::read(command, options));
  return {{"name", command.name},
          {"summary", command.summary},
          {"operands", options.operands_label()},
          {"takes_experiment", options.operands_label() == ExperimentRequest::operands_label},
          {"plays", command.kind >= Command::Kind::playing},
          {"spreads", command.kind >= Command::Kind::spread},
          {"options", list_of(options.declared(), [&](const Option& option) -> Json {
             return {{"name", option.name},
                     {"kind", kinds[option.kind]},
                     {"value", option.value},
                     {"help", options.front_end().word(option.help)}};
           })}};
}

Json game_as_json(const std::unique_ptr<Game>& game) {
  const GameInfo& info = game->info();
  std::vector<Setting> settings = default_variant(*game).resolved_settings().settings;
  std::erase_if(settings, [](const Setting& each) { return each.is_of_player() && each.player() > 0; });
  const auto rule_as_json = [](const ShippedRule& rule) -> Json {
    return {{"name", rule.name},
            {"says", rule.says},
            {"options", list_of(rule.options, setting_as_json)},
            {"source", rule.source}};
  };
  const auto strategy_as_json = [](const StrategyInfo& strategy) -> Json {
    return {{"name", strategy.name}, {"help", strategy.help}};
  };
  const auto hook_as_json = [](const HouseName& name) -> Json {
    return {{"kind", hook_kinds[name.kind]}, {"signature", name.signature}, {"help", name.help}};
  };
  return {{"name", info.name},
          {"title", info.title},
          {"player_noun", info.player_noun},
          {"min_players", info.min_players},
          {"max_players", info.max_players},
          {"usual_players", info.usual_players},
          {"settings", list_of(settings, setting_as_json)},
          {"strategies", list_of(game->strategies(), strategy_as_json)},
          {"rules", list_of(game->shipped_rules(), rule_as_json)},
          {"hooks", list_of(game->house_reference(), hook_as_json)}};
}

Json zone_as_json(const Zone& zone) {
  constexpr ArrayBy<Piece::Shape, const char*, 4> shapes = {{"card", "tile", "die", "chip"}};
  return {{"seat", zone.owner ? Json(index(*zone.owner)) : Json()},
          {"label", zone.label},
          {"pieces", list_of(zone.pieces, [&](const Piece& piece) -> Json {
             return {{"shape", shapes[piece.shape]},
                     {"text", piece.text},
                     {"suit", piece.suit ? Json(*piece.suit) : Json()},
                     {"count", piece.count},
                     {"face_down", piece.is_face_down}};
           })}};
}

}  // namespace

std::string declarations_as_json(const Catalog& catalog) {
  return Json{{"commands", list_of(all_commands(), command_as_json)},
              {"games", list_of(catalog.games(), game_as_json)}}
      .dump();
}

Json house_rules_as_json(const Variant& variant) {
  return list_of(variant.run_settings().house_rules, [&](const RuleInForce& rule) -> Json {
    std::vector<Setting> options = variant.resolved_settings().settings;
    const std::array common = {keys::house_switch(rule.name), keys::house_script(rule.name),
                               keys::house_players(rule.name)};
    std::erase_if(options, [&](const Setting& each) {
      return !keys::is_of_house(each.key) || keys::owner_of(each.key) != rule.name ||
             std::ranges::count(common, each.key) > 0;
    });
    return {{"name", rule.name}, {"says", rule.says}, {"options", list_of(options, setting_as_json)}};
  });
}

Json json_of(const Replay& replay) {
  const auto by_seat = [&](const auto& values) {
    return list_of(replay.seating.seats(), [&](Seat seat) { return values[seat]; });
  };
  return {{"names", by_seat(replay.names)},
          {"lines", replay.lines},
          {"rule_lines", replay.rule_lines},
          {"frames", list_of(replay.frames, [&](const Frame& frame) -> Json {
             return {{"lines_told", frame.lines_told},
                     {"scores", by_seat(frame.scores)},
                     {"zones", list_of(frame.zones, zone_as_json)}};
           })}};
}

}  // namespace popsim
