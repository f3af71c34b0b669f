#include "analysis/experiment/ladder.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/experiment/stored_settings.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr int most_rungs = 200;

const Value& ladder_entry(const Value& file, const std::string& key, const std::string& path) {
  if (const Value* entry = file.find(key)) return *entry;
  throw InputError(
      fmt::format("{}: a ladder needs {}; give the ladder.toml that popsim balance wrote", path, key), {},
      Origin::file(path));
}

std::vector<Value::Map> read_rungs(const Value& rungs, const Variant& variant) {
  const auto is_table = [](const Value& rung) { return rung.is<Value::Map>(); };
  if (!rungs.is<Value::List>() || rungs.as<Value::List>().empty() ||
      rungs.as<Value::List>().size() > most_rungs || !std::ranges::all_of(rungs.as<Value::List>(), is_table))
    rungs.origin().refuse(fmt::format("give 1 to {} tables headed [[rungs]], the hardest first", most_rungs));
  const ResolvedSettings resolved = variant.resolved_settings();
  const std::vector<std::string> kinds = handicap_names(resolved);
  std::vector<Value::Map> read;
  for (const Value& rung : rungs.as<Value::List>()) {
    for (const auto& [key, value] : read.emplace_back(rung.as<Value::Map>())) {
      if (std::ranges::count(kinds, key) == 0)
        value.origin().refuse(fmt::format("{} is no handicap of {}; {}", excerpt(key), variant.info().name,
                                          suggestion(key, kinds)));
    }
  }
  // Otherwise a rung would keep a handicap that the experiment gives.
  for (const std::string& kind : kinds) {
    if (std::ranges::none_of(read, [&](const Value::Map& rung) { return rung.contains(kind); })) continue;
    for (Value::Map& rung : read) rung.try_emplace(kind, resolved.find(keys::of_player(0, kind))->fallback);
  }
  return read;
}

/// Returns those whom it names, with their teammates.
SetOf<Player> read_start(Ladder& ladder, const Value& start, const RunSettings& run) {
  if (!start.is<Value::Map>() || start == Value())
    start.origin().refuse("start must be a table, with a rung for each name");
  SetOf<Player> placed;
  for (const auto& [name, value] : start.as<Value::Map>()) {
    const auto player = static_cast<Player>(find_player(name, run.names(), value.origin()));
    const int rung =
        whole_number(value, {0, static_cast<double>(ladder.last_rung())}, excerpt(name) + "'s rung");
    if (placed.has(player) && ladder.start[player] != rung)
      value.origin().refuse(fmt::format(
          "{} starts on another rung than a teammate; a team moves together, so give them one rung",
          excerpt(name)));
    for (const Player member : with_teammates(SetOf<Player>(player), run)) {
      ladder.start[member] = rung;
      placed.add(member);
    }
  }
  return placed;
}

/// By the assumed traits, each counted against its plausible range.
Player most_like(Player player, SetOf<Player> others, const ResolvedSettings& resolved) {
  ByPlayer<double> distances{};
  for (const Setting& own : resolved.settings) {
    const Value::List& plausible = own.about.plausible;
    if (!own.is_of_player() || own.player() != index(player) || !own.is_numeric() || plausible.size() < 2)
      continue;
    for (const Player other : others) {
      if (const Setting* theirs = resolved.find(keys::for_player(own.key, index(other))))
        distances[other] += std::abs(theirs->value.number() - own.value.number()) /
                            (plausible.back().number() - plausible.front().number());
    }
  }
  Player nearest = others.front();
  for (const Player other : others) nearest = distances[other] < distances[nearest] ? other : nearest;
  return nearest;
}

}  // namespace

Ladder Ladder::load(const Value& path, Variant& variant, std::vector<std::string>& warnings) {
  const std::string name = to_plain(path);
  const std::string bytes = variant.cache->files.read(name, max_experiment_bytes);
  const Value file = parse_toml(decode_text(bytes, nullptr, name), Origin::file(name));
  if (const Value& number = ladder_entry(file, "format", name); number != Value(format))
    number.origin().refuse(
        fmt::format("this release reads ladders of format {} only; run popsim balance again", format));
  Ladder ladder{read_rungs(ladder_entry(file, "rungs", name), variant),
                whole_number(ladder_entry(file, "step", name), {1, most_rungs}, "step")};
  const RunSettings& run = variant.run_settings();
  const SetOf<Player> placed = read_start(ladder, ladder_entry(file, "start", name), run);
  for (const Player newcomer : one_of_each_team(everyone_in(run) - placed, run)) {
    const Player alike = most_like(newcomer, placed, variant.resolved_settings());
    for (const Player member : with_teammates(SetOf<Player>(newcomer), run))
      ladder.start[member] = ladder.start[alike];
    warnings.push_back(
        fmt::format("{}: {} is new to this ladder, and starts where {} did, as the most similar player", name,
                    run.players[index(newcomer)].name, run.players[index(alike)].name));
  }
  const std::vector<std::string> known = {"format", "step", "start", "rungs"};
  for (const auto& [key, value] : file.as<Value::Map>()) {
    if (std::ranges::count(known, key) == 0)
      value.origin().refuse(fmt::format("a ladder has no key {}; {}", excerpt(key), suggestion(key, known)));
  }
  for (int rung = 0; rung <= ladder.last_rung(); ++rung) {
    try {
      static_cast<void>(ladder.with_everyone_on(rung, variant));
    } catch (const Conflict& conflict) {
      throw InputError(fmt::format("{}: rung {} doesn't fit this experiment, so run popsim balance again. {}",
                                   name, rung, conflict.what()),
                       {}, Origin::file(name));
    }
  }
  variant.inputs[path.origin().locate(name)] = Digest().add(bytes).hex();
  return ladder;
}

std::string Ladder::text(const RunSettings& run) const {
  std::string text = fmt::format(
      "# A ladder of handicaps, from popsim balance. After a game the winner moves `step` rungs toward rung "
      "0.\n"
      "# Everyone else moves away from it by what is left of that step. After a tie no one moves.\n"
      "format = {}\nstep = {}\n\n[start]\n",
      format, step);
  for (const Player player : everyone_in(run))
    text += fmt::format("{} = {}\n", to_toml_key({run.players[index(player)].name}), start[player]);
  for (int number = 0; const Value::Map& rung : rungs)
    text += fmt::format("\n[[rungs]]  # {}\n{}", number++, to_toml_document(rung));
  return text;
}

void Ladder::move(RungByPlayer& positions, SetOf<Player> winners, SetOf<Player> losers) const {
  int left = step;
  for (const Player player : winners) {
    const int taken = std::min(step, positions[player]);
    positions[player] -= taken;
    left = std::min(left, step - taken);
  }
  for (const Player player : losers) positions[player] = std::min(positions[player] + left, last_rung());
}

void Ladder::move_after(RungByPlayer& positions, SetOf<Player> players, SetOf<Player> winners,
                        const RunSettings& run) const {
  if (one_of_each_team(winners, run).size() != 1) return;
  const SetOf<Player> team = with_teammates(winners, run);
  move(positions, team, with_teammates(players, run) - team);
}

std::vector<Assignment> Ladder::changes_for(const RungByPlayer& positions, SetOf<Player> players,
                                            const RunSettings& run) const {
  std::vector<Assignment> changes;
  for (const Player player : players) {
    for (const auto& [trait, value] : rungs[positions[player]])
      changes.push_back({keys::of_player(run.players[index(player)].name, trait), value});
  }
  return changes;
}

Variant Ladder::at(const RungByPlayer& positions, const Variant& variant) const {
  const RunSettings& run = variant.run_settings();
  return variant.with(variant.name, changes_for(positions, everyone_in(run), run));
}

Variant Ladder::with_everyone_on(int rung, const Variant& variant) const {
  RungByPlayer positions;
  positions.items.fill(rung);
  return at(positions, variant);
}

}  // namespace popsim
