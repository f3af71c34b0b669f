#include "sim/house/reference.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/words.h"
#include "sim/house/rule_instance.h"

namespace popsim::house {
namespace {

/// All the values that have been seen in one place.
struct Shape {
  std::set<std::string_view> types;  ///< Of booleans and numbers, and "table".
  std::set<std::string, std::less<>> words;
  /// A table's entries, and its items under the empty name.
  std::vector<std::pair<std::string, std::unique_ptr<Shape>>> parts;

  Shape& part(std::string_view name) {
    for (const auto& [known, shape] : parts) {
      if (known == name) return *shape;
    }
    return *parts.emplace_back(name, std::make_unique<Shape>()).second;
  }
};

/// Adds each value that it receives outside any table to the next of some shapes.
class ShapeSink final : public Sink {
 public:
  explicit ShapeSink(std::vector<Shape>& shapes) : shapes_(shapes) {}

  void boolean(std::string_view name, bool value) override {
    next(name).types.insert(value ? "boolean" : "false");
  }
  void integer(std::string_view name, int) override { next(name).types.insert("integer"); }
  void number(std::string_view name, double) override { next(name).types.insert("number"); }
  void text(std::string_view name, std::string_view value) override { next(name).words.emplace(value); }
  void open(std::string_view name) override { open_.emplace_back(&next(name))->types.insert("table"); }
  void close() override { open_.pop_back(); }

 private:
  Shape& next(std::string_view name) {
    if (!open_.empty()) return open_.back()->part(name);
    return count_++ < shapes_.size() ? shapes_[count_ - 1] : shapes_.emplace_back();
  }

  std::vector<Shape>& shapes_;
  std::size_t count_ = 0;
  std::vector<Shape*> open_;
};

/// A verb's parameter, or its result.
struct Parameter {
  std::string name;
  std::string type;  ///< Empty if none is written.
  bool is_optional = false;
};

struct Signature {
  explicit Signature(std::string_view declared) {
    const std::size_t arrow = std::min(declared.find(" -> "), declared.size());
    result = declared.substr(std::min(arrow + 4, declared.size()));
    for (std::string_view rest = declared.substr(0, arrow); !rest.empty();) rest.remove_prefix(take(rest));
  }

  std::string untyped;
  std::vector<Parameter> parameters;
  std::string result;

 private:
  /// Takes the mark, the name or the type that a text starts with, and returns its length.
  std::size_t take(std::string_view text) {
    if (text.starts_with(": ")) return 2 + parameters.back().type.assign(type_in(text.substr(2))).size();
    const std::size_t name = std::min(text.find_first_of("[], :"), text.size());
    if (name > 0) parameters.push_back({std::string(text.substr(0, name)), "", brackets_ > 0});
    brackets_ += static_cast<int>(text[0] == '[') - static_cast<int>(text[0] == ']');
    untyped += text.substr(0, std::max<std::size_t>(name, 1));
    return std::max<std::size_t>(name, 1);
  }

  /// A type ends at a comma or a bracket, unless that is its own.
  static std::string_view type_in(std::string_view text) {
    std::size_t end = 0;
    for (int depth = 0; end < text.size(); ++end) {
      if (text[end] == '(' || text[end] == '{' || text.substr(end).starts_with("[]")) {
        ++depth;
      } else if (depth == 0 && (text[end] == ',' || text[end] == '[' || text[end] == ']')) {
        break;
      } else if (text[end] == ')' || text[end] == '}' || text[end] == ']') {
        --depth;
      }
    }
    return text.substr(0, end);
  }

  int brackets_ = 0;
};

/// Spells types with a game's nouns.
struct Typist {
  const Vocabulary& vocabulary;
  const Lexicon& lexicon;

  [[nodiscard]] std::string of(const Shape& shape) const {
    std::vector<std::string> types;
    if (!shape.words.empty()) types.push_back(of_words(shape));
    for (const std::string_view type : shape.types) {
      if (type != "false") types.emplace_back(type == "table" ? of_table(shape) : type);
    }
    // Beside another type, false stands for none.
    if (shape.types.contains("false") && !shape.types.contains("boolean"))
      types.emplace_back(types.empty() ? "boolean" : "false");
    return types.empty() ? "any" : join(types, "|");
  }

  /// The first noun that has all the words.
  [[nodiscard]] std::string of_words(const Shape& shape) const {
    for (std::size_t noun = 0; noun < lexicon.size(); ++noun) {
      const auto has = [&](const std::string& word) { return std::ranges::count(lexicon[noun], word) > 0; };
      if (std::ranges::all_of(shape.words, has)) return std::string(vocabulary.nouns[noun].name);
    }
    return "string";
  }

  [[nodiscard]] std::string of_table(const Shape& shape) const {
    if (shape.parts.empty()) return "table";
    std::vector<std::string> entries;
    for (const auto& [name, part] : shape.parts) {
      const std::string type = of(*part);
      if (name.empty() && shape.parts.size() == 1)
        return type.find('|') == std::string::npos ? type + "[]" : "(" + type + ")[]";
      const bool is_a_name = lua::is_plain_name(name) && name[0] > '9';
      const std::string key = is_a_name ? name : fmt::format("[{:?}]", name);
      entries.push_back((name.empty() ? "[integer]" : key) + ": " + type);
    }
    return "{ " + join(entries, ", ") + " }";
  }

  [[nodiscard]] std::string of(const Parameter& parameter, const std::string& otherwise = "integer") const {
    if (!parameter.type.empty()) return parameter.type;
    const bool is_a_noun = std::ranges::count(vocabulary.nouns, parameter.name, &Vocabulary::Noun::name) > 0;
    return is_a_noun || parameter.name == "seat" || parameter.name == "piece" ? parameter.name : otherwise;
  }

  [[nodiscard]] std::string of_function(const Vocabulary::Entry& entry, std::string_view usual_result) const {
    const Signature signature(entry.parameters);
    const std::vector<Parameter>& all = signature.parameters;
    // If one that is needed follows one that may be left out, the rest have no fixed places.
    const auto optional = std::ranges::find(all, true, &Parameter::is_optional);
    const auto unplaced =
        std::all_of(optional, all.end(), std::mem_fn(&Parameter::is_optional)) ? all.end() : optional;
    std::vector<std::string> parts;
    for (const Parameter& each : std::span(all.begin(), unplaced))
      parts.push_back(fmt::format("{}{}: {}", each.name, each.is_optional ? "?" : "", of(each)));
    std::vector<std::string> rest;
    for (const Parameter& each : std::span(unplaced, all.end())) add_once(rest, of(each));
    if (!rest.empty()) parts.push_back("...: " + join(rest, "|"));
    const std::string_view result = signature.result.empty() ? usual_result : signature.result;
    return fmt::format("fun({}){}{}", fmt::join(parts, ", "), result.empty() ? "" : ": ", result);
  }

  /// `details` are the arguments that follow any seat.
  [[nodiscard]] std::string of_hook(const Vocabulary::Hook& hook, const std::vector<Shape>& details) const {
    static constexpr ArrayBy<Vocabulary::Answer, const char*, 5> answers = {
        {"", "boolean", "integer", "number", "seat"}};
    std::string text = "fun(game: Game";
    const Signature signature(hook.parameters);
    for (std::size_t at = 0; const Parameter& each : signature.parameters) {
      const std::string seen = at < details.size() ? of(details[at]) : "any";
      text += fmt::format(", {}: {}", each.name, of(each, seen));
      if (!hook.is_about_a_seat || each.name != "seat") ++at;
    }
    if (hook.answer == Vocabulary::Answer::none) return text + "): any";  // The game ignores it.
    return fmt::format("{0}, usual: {1}): {1}", text, answers[hook.answer]);
  }
};

/// What some games have shown of each field, and of each hook's arguments.
struct Survey {
  Survey(const RuleSet& no_rules, const Lexicon& lexicon, const PlaySample& play)
      : fields(no_rules.vocabulary->fields.size()), hooks(no_rules.vocabulary->hooks.size()) {
    constexpr int most_games = 50;
    constexpr int most_steps = 2000;
    constexpr int events_per_look = 7;  // Fields are many, and change slowly.
    int events = 0;
    Scripts scripts(no_rules, lexicon);
    scripts.listen([&](const ScriptContext& context, const Event& event) {
      ShapeSink details(hooks[event.hook]);
      context.write_details(event, details);
      for (std::size_t field = 0; field < fields.size() && events % events_per_look == 0; ++field) {
        ShapeSink value(fields[field]);
        context.write_field(field, value);
      }
      ++events;
    });
    for (int game = 0, steps = 0; game < most_games && steps < most_steps; ++game)
      steps += play(scripts.new_game(), Chance(0, game));
  }

  std::vector<std::vector<Shape>> fields;
  std::vector<std::vector<Shape>> hooks;
};

}  // namespace

std::string Vocabulary::Entry::signature() const {
  return fmt::format("{}({})", name, Signature(parameters).untyped);
}

std::vector<HouseName> reference_of(const RuleSet& no_rules, const Lexicon& lexicon, const PlaySample& play) {
  using enum HouseName::Kind;
  const Vocabulary& vocabulary = *no_rules.vocabulary;
  const Typist type{vocabulary, lexicon};
  const Survey seen(no_rules, lexicon, play);
  std::vector<HouseName> names = {
      {answers, R"("seat")", "any seat that is still in"},
      {answers, R"("number")", "a whole number, in the range that the offer gives"},
      {noun, "seat", "a place at the table, from 1", "integer"},
      {declaration, "says", "the rule in a sentence, with each {option} filled in", "string"},
      {declaration, "settings", "the experiment's settings, to be read", "table"}};
  const auto add = [&](HouseName::Kind kind, std::string signature, const Vocabulary::Entry& entry,
                       std::string its_type = "") {
    names.push_back({kind, std::move(signature), std::string(entry.help), std::move(its_type)});
  };
  if (vocabulary.can_stop)
    names.push_back({declaration, "cooperative", "true if all win or lose together", "boolean"});
  if (!vocabulary.places.empty()) {
    names.push_back({answers, R"("piece")", "any piece; a place's name offers those that lie there"});
    names.push_back({noun, "piece", "what lies in a place", std::string(vocabulary.nouns.front().name)});
  }
  for (std::size_t at = 0; const Vocabulary::Hook& hook : vocabulary.hooks) {
    add(hook.answer == Vocabulary::Answer::none ? moment : question,
        fmt::format("{}({})", hook.name, hook.all_parameters()), hook, type.of_hook(hook, seen.hooks[at++]));
  }
  for (const Vocabulary::Verb& each : vocabulary.verbs)
    add(each.only_reads ? function : verb, "game." + each.signature(), each,
        type.of_function(each, "boolean"));
  for (std::size_t at = 0; const Vocabulary::Entry& each : vocabulary.fields) {
    const std::vector<Shape>& shapes = seen.fields[at++];
    add(field, fmt::format("game.{}", each.name), each, shapes.empty() ? "any" : type.of(shapes.front()));
  }
  for (std::size_t at = 0; const Vocabulary::Noun& each : vocabulary.nouns) {
    add(noun, std::string(each.name), each, fmt::format("{:?}", fmt::join(lexicon[at++], "|")));
    if (each.can_be_chosen) add(answers, fmt::format(R"("{}")", each.name), each);
  }
  for (const Vocabulary::Place& each : vocabulary.places)
    add(place, fmt::format(R"("{}"{})", each.name, each.is_of_a_seat ? ", seat" : ""), each);
  std::vector<Vocabulary::Entry> declarations = RuleInstance::declarations_for(vocabulary);
  declarations.push_back(
      {"option", lua::Option::parameters, "a setting of the rule, whose value this returns"});
  for (const Vocabulary::Entry& each : declarations)
    add(declaration, each.signature(), each, type.of_function(each, ""));
  std::ranges::stable_sort(names, {}, &HouseName::kind);
  return names;
}

}  // namespace popsim::house
