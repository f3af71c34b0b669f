#include <fmt/core.h>

#include <algorithm>

#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/poker/repertoire.h"

namespace popsim::poker {
namespace {

Value::List examples(std::string_view words) {
  const std::vector<std::string> each = split(words, ' ');
  return {each.begin(), each.end()};
}

Value thing(std::string_view plain, std::initializer_list<std::string_view> borderline, Value::List titles) {
  Value::List kinds;
  for (const std::string_view kind : borderline) kinds.emplace_back(examples(kind));
  return Value::Map{{"plain", examples(plain)}, {"borderline", kinds}, {"titles", std::move(titles)}};
}

Value::List items_of(const Value& value) {
  return value.is<Value::List>() ? value.as<Value::List>() : Value::List{value};
}

void refuse_other_keys(const Value& entry, const std::string& key) {
  const std::vector<std::string> known = {"plain", "borderline", "titles"};
  for (const auto& [part, value] : entry.as<Value::Map>()) {
    if (std::ranges::find(known, part) == known.end())
      value.origin().refuse(
          fmt::format("unknown setting {}.{}; {}", key, excerpt(part), suggestion(part, known)));
  }
}

std::vector<std::string> examples_in(const Value& value, const std::string& name, const std::string& key) {
  std::vector<std::string> words = words_in(value, key);
  for (const std::string& word : words) {
    if (word == name || word + "s" == name || word == name + "s") {
      value.origin().refuse(
          fmt::format("{} has {}, but the name of a THING is never an answer; give only examples of it", key,
                      excerpt(word)));
    }
  }
  return words;
}

}  // namespace

// The examples are model-made. The counts are of the titles that have them among 33,177 American
// films, in Peter Rust's wikipedia-movie-data, plurals such as wolves aside.
const Value& Thing::defaults() {
  static const Value all = Value::Map{
      {"animals",
       thing("dog cat horse wolf lion tiger bear bird monkey fox eagle rabbit mouse shark snake fish "
             "duck elephant pig spider",
             {"dragon unicorn werewolf", "beast creature"}, {625, 56, 53})},
      {"colors", thing("red blue green yellow black white pink purple brown gray grey orange scarlet crimson",
                       {"gold golden silver", "rose ruby amber emerald"}, {839, 204, 89})},
      {"food", thing("apple pie pizza bread butter candy chocolate cake egg tomato cheese sugar honey peach "
                     "cherry soup",
                     {"feast dinner lunch breakfast supper picnic", "coffee tea milk wine", "blood"},
                     {90, 35, 24, 83})},
      {"numbers",
       thing("# one two three four five six seven eight nine ten eleven twelve thirteen twenty forty "
             "hundred thousand million",
             {"first second third fourth fifth sixth seventh", "double triple dozen twice",
              "half quarter zero"},
             {1694, 148, 70, 50})},
      {"relatives", thing("mother father son daughter brother sister uncle aunt mom dad daddy cousin",
                          {"wife wives husband bride", "godfather stepfather baby"}, {501, 357, 97})},
      {"transport",
       thing("car train ship boat plane airplane bus taxi truck bicycle submarine stagecoach rocket "
             "express",
             {"horse pony", "wind wing"}, {245, 73, 72})},
  };
  return all;
}

Thing Thing::parse(const std::string& name, const Value& entry) {
  const std::string key = "rules.things." + excerpt(name);
  if (!entry.is<Value::Map>()) return {name, {examples_in(entry, name, key)}};
  Thing thing{.name = name, .examples = {{}}};
  refuse_other_keys(entry, key);
  if (const Value* plain = entry.find("plain")) thing.examples = {examples_in(*plain, name, key + ".plain")};
  if (const Value* borderline = entry.find("borderline")) {
    for (const Value& kind : items_of(*borderline))
      thing.examples.push_back(examples_in(kind, name, key + ".borderline"));
  }
  if (const Value* titles = entry.find("titles")) {
    for (const Value& count : items_of(*titles))
      thing.titles.push_back(whole_number(count, pool_sizes, key + ".titles"));
  }
  if (std::max(thing.examples.size(), thing.titles.size()) > max_kinds) {
    entry.origin().refuse(fmt::format(
        "{} has over {} borderline kinds; put similar examples in one inner list", key, max_kinds - 1));
  }
  return thing;
}

std::vector<std::string> words_in(const Value& value, const std::string& what) {
  std::vector<std::string> words;
  for (const Value& item : items_of(value)) {
    const bool is_text = item.is<std::string>() || item.is<std::int64_t>();
    std::string word = is_text ? fold_case(trim(to_plain(item))) : "";
    if (word.empty()) {
      value.origin().refuse(
          fmt::format("{} can't hold {}; give words in quotes", what, excerpt(to_toml(item))));
    }
    add_once(words, std::move(word));
  }
  return words;
}

}  // namespace popsim::poker
