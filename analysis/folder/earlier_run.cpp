#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "analysis/folder/claim.h"

namespace popsim {
namespace {

/// Why a job can't be grown from an earlier run.
struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// With both values, in words. Empty if there is none.
std::string first_difference(FlatSettings was, const FlatSettings& now) {
  const FlatSettings departures = departures_of(now, was);
  if (departures.empty()) return "";
  const auto shown = [](const Value& value) {
    return value == Value() ? "not set" : excerpt(to_toml(value));
  };
  const auto& [key, value] = *departures.begin();
  return fmt::format("{} was {} and is now {}", key, shown(was[key]), shown(value));
}

/// The first setting that makes two variants play other games, in words, or "".
std::string difference_in_games(const Variant& was, const Variant& now) {
  const auto settings_of = [](const Variant& variant) {
    FlatSettings settings = flat_settings(variant);
    for (const Key& key : {keys::games, keys::precision}) settings.erase(key.front());
    return settings;
  };
  return first_difference(settings_of(was), settings_of(now));
}

std::string reference_name(const Study& study, const Trial& trial) {
  return trial.reference ? std::ranges::find(study.trials, trial.reference, &Trial::setup)->variant.name : "";
}

/// The options that make another experiment. Requirements and tolerances only judge one, unless it is a
/// search, or stops once they are decided.
FlatSettings defining_options(const Job& job) {
  FlatSettings options(job.recorded_options.begin(), job.recorded_options.end());
  for (auto& [name, values] : options)
    for_each_text(values, [](Value& text) { text = without_folders(to_plain(text)); });
  if (job.study().request.stops_when_decided || job.study().searches()) return options;
  for (const std::string& key : job.judging_keys) options.erase(key);
  return options;
}

/// Has each recorded input read from the job's file of the same digest, wherever that is now. Returns
/// whether the shipped rules are as they were, since the user can't put one of those back.
bool match_inputs(const Inputs& recorded, const Inputs& inputs, InputCache& cache) {
  const auto name_of_file = [](const std::filesystem::path& path) { return path.filename().string(); };
  // By digest and name, by digest alone, and by name alone.
  const auto marks_of = [&](const std::string& path, const std::string& digest) {
    return std::array{digest + "/" + name_of_file(path), digest + "/", "/" + name_of_file(path)};
  };
  std::map<std::string, std::string> paths;
  for (const auto& [path, digest] : inputs) {
    for (const std::string& mark : marks_of(path, digest)) paths[mark] = path;
  }
  bool has_same_rules = true;
  for (const auto& [path, digest] : recorded) {
    const bool is_shipped = !path.starts_with('/');
    for (const std::string& mark : marks_of(path, digest)) {
      if (!is_shipped && paths.contains(mark)) cache.add_stand_in(path, paths.at(mark));
    }
    const auto now = inputs.find(cache.file_for(path));
    const bool has_changed = now != inputs.end() && now->second != digest;
    if (has_changed && !is_shipped) throw Mismatch(now->first + " has changed");
    has_same_rules &= !has_changed;
    if (now == inputs.end() && !is_shipped)
      throw Mismatch(fmt::format("it reads {}, and this one doesn't", name_of_file(path)));
  }
  return has_same_rules;
}

void compare_variants(EarlierRun& run, const std::vector<Variant>& earlier,
                      const std::vector<Variant>& variants) {
  const auto grow = [&](const std::string& what, const auto& was, const auto& now) {
    if (was == now) return;
    if (!std::exchange(run.plays_others, true))
      run.growth = fmt::format("{} was {} and is now {}", what, was, now);
  };
  std::map<std::string_view, const Variant*> by_name;
  for (const Variant& variant : variants) by_name[variant.name] = &variant;
  for (const Variant& was : earlier) {
    if (!by_name.contains(was.name))
      throw Mismatch(fmt::format("it has the variant {}, and this one doesn't", was.name));
    const RunSettings& before = was.run_settings();
    const RunSettings& after = by_name[was.name]->run_settings();
    // A precision of 0 asks for every game, and so is the tightest.
    if (after.precision > before.precision)
      throw Mismatch(fmt::format("precision was {} and is now {}", before.precision, after.precision));
    if (const std::string difference = difference_in_games(was, *by_name[was.name]); !difference.empty())
      throw Mismatch(difference);
    run.plays_fewer |= after.games < before.games;
    grow("the number of games", before.games, after.games);
    grow("the precision", before.precision, after.precision);
  }
  grow("the number of variants", earlier.size(), variants.size());
  for (std::size_t at = 0; at < std::min(earlier.size(), variants.size()); ++at)
    grow(fmt::format("variant {}", at + 1), earlier[at].name, variants[at].name);
}

void match_trials(EarlierRun& run, const Study& earlier, const Study& study) {
  std::map<std::string_view, const Trial*> by_name;
  for (const Trial& trial : study.trials) by_name[trial.variant.name] = &trial;

  bool has_lost_one = false;
  for (const Trial& was : earlier.trials) {
    const std::string& name = was.variant.name;
    if (!was.is_auxiliary) run.logged.insert(name);
    const Trial* now = by_name[name];
    std::string difference =
        now == nullptr ? fmt::format("it has the candidate {}, and this one doesn't", name) : "";
    // The other trials are the recorded variants, which have been compared.
    if (now != nullptr && (was.is_auxiliary || study.searches()))
      difference = difference_in_games(was.variant, now->variant);

    if (!difference.empty()) {
      if (!was.is_auxiliary) throw Mismatch(difference);
      has_lost_one = true;
    } else if (reference_name(earlier, was) == reference_name(study, *now)) {
      run.positions[name] = now - study.trials.data();
      // Slow auxiliary tables may have other games than the variants.
      run.plays_fewer |= was.is_auxiliary && now->run_settings().games < was.run_settings().games;
      run.plays_others |= was.is_auxiliary && now->run_settings().games != was.run_settings().games;
    }
  }

  // With a precision, any one trial may be what keeps all the others playing.
  if (earlier.trials.empty() || earlier.trials.front().run_settings().precision == 0) return;
  run.plays_others |= has_lost_one || earlier.trials.size() != study.trials.size();
  if (has_lost_one) run.positions.clear();
}

}  // namespace

EarlierRun EarlierRun::of(const std::filesystem::path& place, const std::string& record, const Job& job,
                          const std::string& own_record) try {
  const Study& study = job.study();
  EarlierRun run;
  if (record == own_record) {
    for (std::size_t at = 0; const Trial& trial : study.trials) {
      if (!trial.is_auxiliary) run.logged.insert(trial.variant.name);
      run.positions[trial.variant.name] = at++;
    }
    return run;
  }
  // It is planned anew, which gives any setting that is newer than it the default.
  const auto inputs = std::make_shared<InputCache>(*study.request.experiment.cache);
  const std::string source = place.string() + " (as saved)";
  ExperimentSource::supply(source, record, *inputs);
  const Stamp stamp = ExperimentSource::load(source, *job.catalog, *inputs).stamp;
  if (stamp.command != job.command->name)
    throw Mismatch(
        fmt::format("the command was {} and is now {}", excerpt(stamp.command), job.command->name));
  const bool has_same_rules = match_inputs(stamp.inputs, study.inputs(), *inputs);
  const Job earlier = prepare(*job.catalog, {stamp.command, {source}}, {.inputs = inputs});
  compare_variants(run, earlier.study().experiment.variants, study.experiment.variants);
  match_trials(run, earlier.study(), study);
  run.has_same_engine =
      has_same_rules && stamp.engines == engine_signatures(earlier.study().experiment.variants);
  if (run.growth.empty()) run.growth = first_difference(defining_options(earlier), defining_options(job));
  return run;
} catch (const Mismatch& mismatch) {
  return {mismatch.what()};
} catch (const InputError& error) {
  return {fmt::format("its settings can no longer be read: {}", error.what())};
}

}  // namespace popsim
