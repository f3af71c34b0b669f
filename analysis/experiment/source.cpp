// Reads an experiment file, and those that it extends.

#include <fmt/core.h>

#include <filesystem>

#include "analysis/experiment/experiment.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_chain = 64;

struct ExperimentFile {
  Value settings;
  std::string remark;
};

std::string cache_key(const std::string& path) { return "experiment " + path; }

/// `chain` holds the files that extend this one.
void add_file(ExperimentSource& source, const std::string& path, std::vector<std::string> chain,
              InputCache& cache) {
  const auto file = cache.get<ExperimentFile>(cache_key(path), [&] {
    ExperimentFile read;
    read.settings = read_toml(path, &read.remark, cache.files);
    return read;
  });
  source.files.push_back(path);
  if (!file->remark.empty()) source.notes.push_back(path + ": " + file->remark);
  Value layer = file->settings;
  auto& entries = layer.as<Value::Map>();
  chain.push_back(path);

  if (const auto extends = entries.extract("extends")) {
    const Value& base = extends.mapped();
    if (!base.is<std::string>())
      base.origin().refuse("extends takes one file, as in extends = \"base.toml\"");
    const std::string base_path = (fs::path(path).parent_path() / base.as<std::string>()).string();
    if (!cache.files.has(base_path)) {
      base.origin().refuse(fmt::format(
          "extends names {}, which doesn't exist; give its path from this file's folder", base_path));
    }
    const bool loops = std::ranges::any_of(
        chain, [&](const std::string& link) { return Origin().locate(link) == Origin().locate(base_path); });
    if (loops)
      base.origin().refuse(
          fmt::format("extends makes a loop ({} -> {}); remove one link", join(chain, " -> "), base_path));
    if (chain.size() > max_chain)
      base.origin().refuse(fmt::format("over {} files extend each other; merge some", max_chain));
    add_file(source, base_path, chain, cache);
  }

  if (const auto variants = entries.extract("variants")) {
    const Value& list = variants.mapped();
    if (!list.is<Value::List>() || !std::ranges::all_of(list.as<Value::List>(), &Value::is<Value::Map>)) {
      list.origin().refuse("variants is a list of tables; start each one with [[variants]]");
    }
    source.variants = std::move(variants.mapped().as<Value::List>());
  }
  if (entries.contains("format")) source.stamp = Stamp::take(layer);
  source.draft.add_file(layer);
}

}  // namespace

ExperimentSource ExperimentSource::load(const std::string& name_or_path, const Catalog& catalog,
                                        InputCache& cache) {
  ExperimentSource source;
  source.name_or_path = name_or_path;
  if (const Game* game = catalog.find(name_or_path)) {
    source.draft.add_file(Value::Map{{"game", game->info().name}});
    return source;
  }
  if (name_or_path.find_first_of("./") == std::string::npos && !cache.files.has(name_or_path)) {
    std::vector<std::string> known = catalog.names();
    if (cache.files.has(name_or_path + ".toml")) known = {name_or_path + ".toml"};
    throw InputError(fmt::format("there is no game or file named {}; {}", excerpt(name_or_path),
                                 suggestion(name_or_path, known)));
  }
  add_file(source, name_or_path, {}, cache);
  return source;
}

void ExperimentSource::supply(const std::string& path, std::string_view text, InputCache& cache) {
  cache.get<ExperimentFile>(cache_key(path),
                            [&] { return ExperimentFile{parse_toml(text, Origin::file(path)), {}}; });
}

}  // namespace popsim
