#include "analysis/job/follow_ups.h"

#include "analysis/experiment/paths.h"
#include "sim/base/input_cache.h"
#include "sim/base/settings/toml_writer.h"

namespace popsim {

Request with_more_options(Request request, const Request::Options& more) {
  for (const char* log : {"log-games", "log-events"}) request.options.erase(log);
  for (const auto& [name, values] : more)
    std::ranges::copy(values, std::back_inserter(request.options[name]));
  return request;
}

Request replay_request(const Request& request, const Variant& variant, std::uint64_t game) {
  Request replay{"replay", {variant.source}, {{"game", {std::to_string(game + 1)}}}};
  const bool has_own_players = std::ranges::count(variant.last_changes, Key{"players"}, &Assignment::key) > 0;
  for (const std::string name : {"seed", "players", "rule", "set"}) {
    if (const auto given = request.options.find(name);
        given != request.options.end() && !(name == "players" && has_own_players))
      replay.options.insert(*given);
  }
  // Only an axis wins over a file's variants.
  const bool is_entry = !variant.entry.empty();
  if (is_entry) replay.options["variant"] = {variant.entry};
  for (Assignment change : variant.last_changes) {
    // A varied file may have been named from another folder than the current one.
    for_each_text(change.value, [&](Value& text) {
      const std::string file = variant.cache->file_for(text.origin().locate(to_plain(text)));
      if (variant.inputs.contains(file) && file != Origin().locate(to_plain(text))) text = file;
    });
    replay.options[is_entry ? "vary" : "set"].push_back(change.text());
  }
  return replay;
}

}  // namespace popsim
