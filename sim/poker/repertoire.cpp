#include "sim/poker/repertoire.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "sim/base/words.h"
#include "sim/films/list.h"

namespace popsim::poker {
namespace {

using enum Source;

/// Among 33,177 American films, in Peter Rust's wikipedia-movie-data.
const Value& usual_word_titles() {
  static const Value counts = Value::Map{
      {"the", 12'189}, {"man", 1718}, {"love", 696},  {"night", 590}, {"girl", 548}, {"day", 403},
      {"king", 342},   {"war", 282},  {"house", 220}, {"star", 173},  {"ghost", 99}, {"menace", 18},
  };
  return counts;
}

Value::List names_in(const Value& table) {
  Value::List names;
  for (const auto& [name, entry] : table.as<Value::Map>()) names.emplace_back(name);
  return names;
}

/// A list of names. One name needs no brackets, so that `--vary rules.words=the,man` works.
std::vector<std::string> read_names(SettingsReader& experiment, const std::string& key, Value::List usual,
                                    About about) {
  const Value* given = experiment.peek(key);
  std::vector<std::string> names;
  if (given != nullptr && !given->is<Value::List>() && !given->is<Value::Map>()) {
    const std::vector<std::string> parts =
        split(experiment.text(key, "", {about.source, about.help, {}, about.words}), ',');
    names = words_in(Value(Value::List(parts.begin(), parts.end())).from(given->origin()), key);
  } else {
    names = words_in(experiment.structure(key, std::move(usual), "a list of names", std::move(about)), key);
  }
  if (names.size() > max_topics)
    experiment.refuse({key}, fmt::format("{} has {} names; give at most {}", key, names.size(), max_topics));
  return names;
}

std::vector<Thing> read_things(SettingsReader& experiment) {
  const Value all = experiment.structure("rules.things", Thing::defaults(), Thing::shape,
                                         {assumed, "each category's examples, plain and borderline"});
  std::vector<Thing> known;
  std::vector<std::string> known_names;
  for (const auto& [name, entry] : all.as<Value::Map>()) {
    known.push_back(Thing::parse(name, entry));
    known_names.push_back(name);
  }

  std::vector<Thing> things;
  for (const std::string& name : read_names(
           experiment, "rules.categories", names_in(all),
           {assumed,
            "the THINGs that a dealer may name; by default, all of rules.things",
            {Value::List{"animals", "colors", "numbers"}, Value::List{"food", "relatives", "transport"}}})) {
    const auto found = std::ranges::find(known, name, &Thing::name);
    if (found == known.end()) {
      experiment.refuse({"rules.categories"}, fmt::format("rules.things has no category {}; {}",
                                                          excerpt(name), suggestion(name, known_names)));
    }
    things.push_back(*found);
  }
  return things;
}

Pool untitled_pool(const std::string& word, const Value& word_titles, const SettingsReader& experiment) {
  const Value* count = word_titles.find(word);
  if (count == nullptr) {
    experiment.refuse(
        {"rules.words"},
        fmt::format("popsim doesn't know how many titles contain {0}; set films to a list of films, "
                    "or give the number as model.word_titles.{0}",
                    excerpt(word)));
  }
  return {.name = word, .by_kind = {{whole_number(*count, pool_sizes, "model.word_titles." + word)}}};
}

Pool untitled_pool(const Thing& thing, const SettingsReader& experiment) {
  if (thing.titles.size() < thing.examples.size()) {
    experiment.refuse(
        {"rules.things"},
        fmt::format("popsim doesn't know how many titles fit {0}; set films to a list of films, or give "
                    "rules.things.{0}.titles as a list: the plain titles, then those of each borderline kind",
                    excerpt(thing.name)));
  }
  Pool pool{.name = thing.name};
  // Counts beyond the kinds are those of default kinds that the user has removed.
  std::copy_n(thing.titles.begin(), thing.examples.size(), pool.by_kind.items.begin());
  return pool;
}

/// A list is searched once for each pool, however many variants use it. The pool holds its list, so the
/// address in the key is no other's.
std::shared_ptr<const Pool> shared_pool(const std::shared_ptr<const films::List>& list, const Thing& thing,
                                        const SettingsReader& experiment) {
  const std::string key = fmt::format("pool {} {:?} {}", fmt::ptr(list.get()), thing.name, thing.examples);
  return experiment.cache().get<Pool>(key, [&] { return pool_in(list, thing); });
}

void note_empty_pools(const Repertoire& repertoire, SettingsReader& experiment) {
  for (const Card card : both_cards) {
    std::vector<std::string> names;
    for (const auto& pool : repertoire.pools[card]) {
      if (pool->size() == 0) names.push_back(excerpt(pool->name));
    }
    if (names.empty()) continue;
    experiment.note(
        fmt::format("No title fits {}, so only a bluff can answer there; {} sets what a dealer may name.",
                    listed(names, "or"), card == Card::word ? "rules.words" : "rules.categories"));
  }
}

}  // namespace

Repertoire Repertoire::read(SettingsReader& experiment) {
  const std::vector<std::string> words =
      read_names(experiment, "rules.words", names_in(usual_word_titles()),
                 {assumed,
                  "the WORDs that a dealer may name",
                  {Value::List{"the", "man", "love", "night"}, Value::List{"war", "house", "star", "ghost"}},
                  {"list of WORDs"}});
  const std::vector<Thing> things = read_things(experiment);
  const Value word_titles =
      experiment.structure("model.word_titles", usual_word_titles(), "a table of words and counts",
                           {assumed, "how many titles contain each WORD, without a film list"});
  for (const auto& [word, count] : word_titles.as<Value::Map>())
    static_cast<void>(whole_number(count, pool_sizes, "model.word_titles." + excerpt(word)));

  Repertoire repertoire;
  repertoire.all_titles = experiment.integer(
      "model.titles", 33'177, {1, pool_sizes.high},
      {assumed, "titles in all, without a film list", {20'000, 50'000}, {"number of titles"}});
  const auto list = films::read_list(experiment);
  if (list != nullptr) repertoire.all_titles = static_cast<int>(list->titles.size());
  for (const std::string& word : words) {
    repertoire.pools[Card::word].push_back(
        list != nullptr ? shared_pool(list, {word}, experiment)
                        : std::make_shared<const Pool>(untitled_pool(word, word_titles, experiment)));
  }
  for (const Thing& thing : things) {
    repertoire.pools[Card::thing].push_back(
        list != nullptr ? shared_pool(list, thing, experiment)
                        : std::make_shared<const Pool>(untitled_pool(thing, experiment)));
  }
  note_empty_pools(repertoire, experiment);
  return repertoire;
}

}  // namespace popsim::poker
