#include "analysis/experiment/cloud.h"

#include <fmt/core.h>

#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

PosteriorSample load_cloud(const std::string& path, const Origin& named_at, const InputFiles& files) {
  if (!files.has(path))
    named_at.refuse(
        fmt::format("the cloud {} is missing; keep it beside the experiment that fit wrote, or set cloud to "
                    "\"\" to do without the wider intervals",
                    path));
  const std::string bytes = files.read(path, max_experiment_bytes);
  const Value file = parse_toml(decode_text(bytes, nullptr, path), Origin::file(path));
  const auto require = [&](bool holds) {
    if (!holds)
      throw InputError(
          fmt::format("{}: this is not a cloud of format {}, as fit writes it; fit the sheet again", path,
                      PosteriorSample::format));
  };
  const auto list = [&](const Value* value) -> const Value::List& {
    require(value != nullptr && value->is<Value::List>());
    return value->as<Value::List>();
  };
  require(file.find("format") != nullptr && *file.find("format") == Value(PosteriorSample::format));
  PosteriorSample cloud{.keys = {}, .draws = {}, .center = list(file.find("center"))};
  cloud.fits = file.find("fits") != nullptr && *file.find("fits") == Value(true);
  for (const Value& key : list(file.find("keys")))
    cloud.keys.push_back(parse_key(to_plain(key), key.origin()));
  for (const Value& draw : list(file.find("tables")))
    require(cloud.draws.emplace_back(list(&draw)).size() == cloud.keys.size());
  require(cloud.center.size() == cloud.keys.size() && cloud.draws.size() >= PosteriorSample::fewest_draws);
  cloud.digest = Digest().add(bytes).hex();
  return cloud;
}

}  // namespace

std::shared_ptr<const PosteriorSample> PosteriorSample::read(SettingsReader& experiment) {
  const std::string path = experiment.file(
      "cloud", {Source::user, "the sets of player traits that fit a score sheet, as popsim fit writes them"});
  if (path.empty()) return nullptr;
  auto cloud = experiment.cache().get<PosteriorSample>("cloud " + path, [&] {
    return load_cloud(path, experiment.peek("cloud")->origin(), experiment.cache().files);
  });
  experiment.note_input(path, cloud->digest);
  if (!cloud->fits)
    experiment.warn(
        "these players were fitted to a sheet that no set of player traits could have given, so don't rely "
        "on any figure here");
  return cloud;
}

std::shared_ptr<const PosteriorSample> PosteriorSample::of(const Variant& variant) {
  if (variant.draft.settings().find("cloud") == nullptr) return nullptr;
  ResolvedSettings resolved;
  resolved.cache = variant.cache;
  SettingsReader experiment(variant.draft.settings(), resolved);
  return read(experiment);
}

std::string PosteriorSample::text() const {
  std::string text = fmt::format(
      "# The sets of player traits that fit a score sheet, from popsim fit. Each has a value for each key.\n"
      "format = {}\nfits = {}\nkeys = [\n",
      format, fits);
  for (const Key& key : keys) text += fmt::format("  {},\n", to_toml(to_toml_key(key)));
  text += fmt::format("]\ncenter = {}\ntables = [\n", to_toml(center));
  for (const Value::List& draw : draws) text += fmt::format("  {},\n", to_toml(draw));
  return text + "]\n";
}

PosteriorSample PosteriorSample::open_in(const Variant& variant) const {
  const ResolvedSettings resolved = variant.resolved_settings();
  const std::vector<std::string> names = variant.run_settings().names();
  PosteriorSample open{.keys = {}, .draws = std::vector<Value::List>(draws.size()), .fits = fits};
  for (std::size_t at = 0; at < keys.size(); ++at) {
    const auto is_owner = [&](const std::string& name) { return same_name(name, keys::owner_of(keys[at])); };
    const Setting* setting =
        resolved.find(keys::is_of_player(keys[at])
                          ? keys::for_player(keys[at], std::ranges::find_if(names, is_owner) - names.begin())
                          : keys[at]);
    if (setting == nullptr || setting->value != center[at]) continue;
    open.keys.push_back(keys[at]);
    open.center.push_back(center[at]);
    for (std::size_t draw = 0; draw < draws.size(); ++draw) open.draws[draw].push_back(draws[draw][at]);
  }
  return open;
}

std::vector<Assignment> PosteriorSample::changes_for(const Value::List& draw) const {
  std::vector<Assignment> changes;
  changes.reserve(keys.size());
  for (std::size_t at = 0; at < keys.size(); ++at) changes.push_back({keys[at], draw[at]});
  return changes;
}

}  // namespace popsim
