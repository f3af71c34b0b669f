#include "analysis/folder/earlier_run.h"

#include <fmt/core.h>

#include "analysis/experiment/record.h"
#include "analysis/experiment/source.h"
#include "sim/base/input_cache.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// The first setting that makes two variants play other games, in words, or "".
std::string difference_in_games(const Variant& was, const Variant& now) {
  const auto settings_of = [](const Variant& variant) {
    Value settings = with_kept_names(variant.resolved_settings().values(), variant.inputs);
    for (const char* key : {"games", "precision"}) settings.as<Value::Map>().erase(key);
    return settings;
  };
  return first_difference(settings_of(was), settings_of(now));
}

std::string reference_name(const Study& study, const Trial& trial) {
  return trial.reference ? std::ranges::find(study.trials, trial.reference, &Trial::setup)->variant.name : "";
}

/// The options that make another experiment. Requirements and tolerances only judge one, unless it is a
/// search, or stops once they are decided.
Value defining_options(const Job& job) {
  const Study& study = job.study();
  Value options = job.recorded_options;
  options.as<Value::Map>().erase("contestants");
  for_each_text(options, [](Value& text) { text = without_folders(text.as<std::string>()); });
  if (study.request.stops_when_decided) return options;
  for (const char* key : {"tolerance", "show"}) options.as<Value::Map>().erase(key);
  if (!study.searches()) options.as<Value::Map>().erase("require");
  return options;
}

}  // namespace

EarlierRun::EarlierRun(const std::filesystem::path& place, const std::string& record, const Job& job,
                       const std::string& own_record) {
  const Study& study = job.study();
  if (record == own_record) {
    for (const Trial& trial : study.trials)
      matches_[trial.variant.name] = {!trial.is_auxiliary, &trial - study.trials.data()};
    return;
  }
  // It is planned anew, which gives any setting that is newer than it the default.
  try {
    const auto inputs = std::make_shared<InputCache>(*study.request.experiment.cache);
    const std::string source = place.string() + " (as saved)";
    const Value& stamp = ExperimentSource::supply(source, record, *inputs);
    if (command_in(stamp) != job.command->name) {
      conflict =
          fmt::format("the command was {} and is now {}", excerpt(command_in(stamp)), job.command->name);
      return;
    }
    match_inputs(stamp, study, *inputs);
    if (!conflict.empty()) return;
    const Job earlier = prepare(*job.catalog, {job.command->name, {source}}, {.inputs = inputs});
    compare_variants(earlier.study(), study);
    if (conflict.empty()) compare_stamps(stamp, earlier, job);
    if (conflict.empty()) match_trials(earlier.study(), study);
  } catch (const InputError& error) {
    conflict = fmt::format("its settings can no longer be read: {}", error.what());
  }
}

void EarlierRun::grow(std::string how) {
  plays_more_ = true;
  if (growth.empty()) growth = std::move(how);
}

void EarlierRun::compare_variants(const Study& earlier, const Study& study) {
  const std::vector<Variant>& variants = study.experiment.variants;
  std::map<std::string_view, const Variant*> by_name;
  for (const Variant& variant : variants) by_name[variant.name] = &variant;

  for (const Variant& was : earlier.experiment.variants) {
    const auto now = by_name.find(was.name);
    if (now == by_name.end()) {
      conflict = fmt::format("it has the variant {}, and this one doesn't", was.name);
      return;
    }
    const RunSettings& before = was.run_settings();
    const RunSettings& after = now->second->run_settings();
    const std::string precision = first_difference(before.precision, after.precision, "precision");
    // A precision of 0 asks for every game, and so is the tightest.
    conflict = after.precision > before.precision ? precision : difference_in_games(was, *now->second);
    if (!conflict.empty()) return;
    plays_fewer |= after.games < before.games;
    if (before.games != after.games)
      grow(fmt::format("games was {} and is now {}", before.games, after.games));
    if (!precision.empty()) grow(precision);
  }
  if (!std::ranges::equal(earlier.experiment.variants, variants, {}, &Variant::name, &Variant::name))
    grow(fmt::format("it had {} and now has {}", counted(earlier.experiment.variants.size(), "variant"),
                     variants.size() == earlier.experiment.variants.size() ? "them in another order"
                                                                           : with_commas(variants.size())));
}

void EarlierRun::match_inputs(const Value& record, const Study& study, InputCache& cache) {
  const Value* recorded = record.find("inputs");
  if (recorded == nullptr || !recorded->is<Value::Map>()) return;
  const Inputs inputs = study.inputs();
  // By digest and name, by digest alone, and by name alone.
  std::map<std::pair<std::string, std::string>, std::string> paths;
  const auto name_of_file = [](const std::string& path) {
    return std::filesystem::path(path).filename().string();
  };
  for (const auto& [path, digest] : inputs)
    paths[{digest, name_of_file(path)}] = paths[{digest, ""}] = paths[{"", name_of_file(path)}] = path;

  for (const auto& [place, value] : recorded->as<Value::Map>()) {
    const std::string digest = to_plain(value);
    const std::string name = name_of_file(place);
    const std::string path = value.origin().locate(place);
    for (const auto& key :
         {std::pair(digest, name), std::pair(digest, std::string()), std::pair(std::string(), name)}) {
      if (paths.contains(key)) cache.add_stand_in(path, paths.at(key));
    }
    const bool is_shipped = !place.starts_with('/') && !place.starts_with(inputs_folder);
    const auto now = inputs.find(is_shipped ? place : cache.file_for(path));
    if (now != inputs.end() && now->second != digest) conflict = now->first + " has changed";
    if (now == inputs.end() && !is_shipped) conflict = fmt::format("it reads {}, and this one doesn't", name);
  }
}

void EarlierRun::compare_stamps(const Value& stamp, const Job& earlier, const Job& job) {
  const Value* engines = stamp.find("engine");
  std::set<const Game*> games;
  for (const Variant& variant : earlier.study().experiment.variants)
    games.insert(variant.run_settings().game);
  for (const Game* game : games) {
    const Value* then = engines == nullptr ? nullptr : engines->find(game->info().name);
    has_same_engine &= then != nullptr && *then == Value(engine_signature(*game));
  }
  if (growth.empty()) growth = first_difference(defining_options(earlier), defining_options(job));
}

void EarlierRun::match_trials(const Study& earlier, const Study& study) {
  std::map<std::string_view, std::size_t> by_name;
  for (const Trial& trial : study.trials) by_name[trial.variant.name] = &trial - study.trials.data();

  bool has_lost_one = false;
  for (const Trial& was : earlier.trials) {
    Match& match = matches_[was.variant.name] = {!was.is_auxiliary, {}};
    const auto found = by_name.find(was.variant.name);
    const Trial* now = found == by_name.end() ? nullptr : &study.trials[found->second];
    std::string difference =
        now == nullptr ? fmt::format("it has the candidate {}, and this one doesn't", was.variant.name) : "";
    // The other trials are the recorded variants, which have been compared.
    if (now != nullptr && (was.is_auxiliary || study.searches()))
      difference = difference_in_games(was.variant, now->variant);

    if (!difference.empty()) {
      has_lost_one = true;
      if (!was.is_auxiliary) conflict = difference;
    } else if (reference_name(earlier, was) == reference_name(study, *now)) {
      match.position = found->second;
    }
  }

  // With a precision, any one trial may be what keeps all the others playing.
  if (earlier.trials.empty() || earlier.trials.front().run_settings().precision == 0) return;
  plays_more_ |= has_lost_one || earlier.trials.size() != study.trials.size();
  for (auto& [name, match] : matches_) {
    if (has_lost_one) match.position.reset();
  }
}

EarlierRun::Match EarlierRun::match_of(const std::string& name) const {
  const auto match = matches_.find(name);
  return match == matches_.end() ? Match{} : match->second;
}

}  // namespace popsim
