// libFuzzer targets for the parsers that we wrote; --parser=NAME picks one. Each must accept its input
// or throw InputError. Anything else, and any broken round trip, is a finding.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "analysis/folder/checkpoint.h"
#include "analysis/sheets/sheet.h"
#include "analysis/studies/common/goal.h"
#include "cli/program.h"
#include "sim/base/files.h"
#include "sim/base/numbers.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/unicode.h"
#include "sim/films/list.h"
#include "sim/play/decider.h"

namespace {

using namespace popsim;

/// The first byte picks a game.
const Variant& game_for(std::string& input) {
  static const Catalog catalog = cli::builtin_catalog();
  static const std::vector<Variant> games = [] {
    std::vector<Variant> variants;
    for (const auto& game : catalog.games()) variants.push_back(default_variant(*game));
    return variants;
  }();
  const auto first = static_cast<unsigned char>(input[0]);
  input.erase(0, 1);
  return games[first % games.size()];
}

/// Settings that name a file would have the fuzzer open any file of the machine.
void apply(const Variant& game, const Assignment& change) {
  const std::string text = fold_case(to_toml_key(change.key) + to_toml(change.value));
  for (const char* word : {"films", "lua", "script"}) {
    if (text.find(word) != std::string::npos) return;
  }
  const Value settings = game.with("fuzzed", {change}).resolved_settings().values();
  ensure(parse_toml(to_toml_document(settings), {}) == settings, "settings come back from their own TOML");
}

void fuzz_set(std::string input) {
  const Variant& game = game_for(input);
  apply(game, Assignment::parse(input, Origin::flag("--set")));
}

void fuzz_vary(std::string input) {
  const Variant& game = game_for(input);
  const Axis axis = Axis::parse(input, Origin::flag("--vary"));
  ensure(axis.size() > 0, "an axis has a value");
  for (const std::uint64_t at : {axis.size() - 1, axis.size() / 2}) apply(game, {axis.key(), axis[at]});
}

void fuzz_goal(std::string input) {
  const Trial trial(game_for(input));
  const Goal goal = Goal::parse(input, Origin::flag("--goal"));
  ensure(goal.low <= goal.high, "a goal's range is in order");
  static_cast<void>(goal.measure_in(trial));
}

void fuzz_count(const std::string& input) {
  const auto count = parse_count(input);
  ensure(!count || (*count >= 0 && parse_count(std::to_string(*count)) == count), "a count reads back");
  static_cast<void>(parse_number(input));
}

/// The checksum is made right, so that the fuzzer gets past it.
void fuzz_checkpoint(std::string input) {
  input += Digest().add(input).hex();
  const auto rewritten = [](const std::string& bytes) {
    std::string again;
    Checkpoint::decode(bytes).write([&](std::string_view part) { again += part; });
    return again;
  };
  const std::string bytes = rewritten(input);
  ensure(rewritten(bytes) == bytes, "a checkpoint reads back");
}

void fuzz_films(const std::string& input) {
  static const std::string path =
      std::filesystem::temp_directory_path() / ("fuzzed-" + std::to_string(getpid()) + ".csv");
  std::ofstream(path, std::ios::binary) << input;
  for (const films::Film& film : films::List::load(path, {}).films)
    ensure(!film.title.empty() && is_utf8(film.title), "a title is text");
}

void fuzz_sheet(const std::string& input) {
  static const Catalog catalog = cli::builtin_catalog();
  static const Variant table = default_variant(*catalog.games().front());
  static const std::string path =
      std::filesystem::temp_directory_path() / ("fuzzed-sheet-" + std::to_string(getpid()) + ".csv");
  std::ofstream(path, std::ios::binary) << input;
  const SheetQuestions model{[] { return true; }, [](SetOf<Player> players) { return players.several(); }};
  const SheetRequest request{.path = path, .aliases = {"a=Player 1", "b=Player 2", "c=guest"}};
  for (const ScoredGame& game : ScoreSheet::load(request, table.run_settings(), model).games)
    ensure(game.players.several(), "a game has players");
}

std::function<void(std::string)> parser;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's signatures
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::map<std::string, std::function<void(std::string)>> parsers = {{"set", fuzz_set},
                                                                           {"vary", fuzz_vary},
                                                                           {"goal", fuzz_goal},
                                                                           {"count", fuzz_count},
                                                                           {"checkpoint", fuzz_checkpoint},
                                                                           {"films", fuzz_films},
                                                                           {"sheet", fuzz_sheet}};
  for (const std::string word : std::span(*argv, *argc)) {
    for (const auto& [name, function] : parsers) {
      if (word == "--parser=" + name) parser = function;
    }
  }
  if (parser) return 0;
  std::cerr << "give --parser=set, vary, goal, count, checkpoint, films or sheet\n";
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    parser({data, size});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
