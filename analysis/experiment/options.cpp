#include "analysis/experiment/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {

std::string FrontEnd::word(std::string_view hint) const {
  std::vector<std::string> parts = split(hint, '`');
  for (std::size_t at = 1; at < parts.size(); at += 2) parts[at] = name_option(parts[at]);
  return join(parts, "");
}

std::string FrontEnd::word(const InputError& error) const {
  std::string cause = error.what();
  if (error.hint.text.empty()) return cause;
  return cause + (cause.ends_with('?') ? " Or, " : "; ") + word(error.hint.text);
}

OptionReader::OptionReader(Request request, FrontEnd front_end, std::shared_ptr<InputCache> inputs,
                           std::optional<Value> recalled)
    : request_(std::move(request)),
      front_end_(std::move(front_end)),
      inputs_(std::move(inputs)),
      repeats_a_record_(recalled.has_value()) {
  if (!recalled) return;
  const auto is_list = [](const auto& entry) { return entry.second.template is<Value::List>(); };
  if (!recalled->is<Value::Map>() || !std::ranges::all_of(recalled->as<Value::Map>(), is_list))
    recalled->origin().refuse("each entry of study is a list, as in require = [\"minutes<=20\"]");
  recalled_ = std::move(recalled->as<Value::Map>());
  // Recorded values count as typed, in the folder that the record names.
  const Value::List folder = recall("folder");
  for (auto& [key, values] : recalled_) {
    for (Value& value : values.as<Value::List>())
      value = value.from(
          Origin::flag(value.origin().place()).typed_in(folder.empty() ? "" : to_plain(folder.front())));
  }
}

const std::vector<std::string>& OptionReader::operands(std::string label) {
  operands_label_ = std::move(label);
  return request_.operands;
}

Value::List OptionReader::read(Option option, Recorded recorded) {
  const std::string key = replaced(option.name, "-", "_");
  const auto given = request_.options.extract(option.name);
  Value::List values;
  if (recorded != Recorded::no) values = recall(key);
  if (given && recorded != Recorded::added_to) values.clear();
  if (recorded == Recorded::to_judge) judging_keys_.push_back(key);
  if (option.kind == Option::Kind::toggle) {
    std::erase(values, Value(false));
  } else {
    for (Value& value : values) value = Value(to_plain(value)).from(value.origin());
  }

  const std::string shown = front_end_.name_option(option.name);
  for (const std::string& text : given ? given.mapped() : std::vector<std::string>{}) {
    if (option.kind == Option::Kind::toggle && !text.empty())
      throw InputError(fmt::format("{0} takes no value; write just {0}, or leave it out", shown));
    if (option.needs_a_value() && text.empty())
      throw InputError(fmt::format("{0} needs a value; write {0} {1}", shown, option.value));
    const Value value = option.kind == Option::Kind::toggle ? Value(true) : Value(text);
    values.push_back(value.from(Origin::option(option.name, shown + " " + excerpt(text))));
  }
  if (option.kind != Option::Kind::repeated && values.size() > 1) values = {values.back()};
  if (recorded != Recorded::no && !values.empty()) record_[key] = values;
  declared_.push_back(std::move(option));
  return values;
}

bool OptionReader::toggle(const std::string& name, std::string help, Recorded recorded) {
  const Value::List values = read({name, Option::Kind::toggle, "", std::move(help)}, recorded);
  if (!values.empty() && values.front() != Value(true))
    values.front().origin().refuse(fmt::format("study.{} is [true] or [false]", replaced(name, "-", "_")));
  return !values.empty();
}

std::optional<Value> OptionReader::text(const std::string& name, std::string value, std::string help,
                                        Recorded recorded) {
  const Value::List values = read({name, Option::Kind::single, std::move(value), std::move(help)}, recorded);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

Value::List OptionReader::texts(const std::string& name, std::string value, std::string help,
                                Recorded recorded) {
  return read({name, Option::Kind::repeated, std::move(value), std::move(help)}, recorded);
}

std::optional<std::int64_t> OptionReader::count(const std::string& name, std::int64_t low, std::int64_t high,
                                                std::string help, Recorded recorded) {
  const std::optional<Value> given = text(name, "N", std::move(help), recorded);
  if (!given) return std::nullopt;
  const auto number = parse_count(given->as<std::string>());
  if (!number || *number < low || *number > high)
    given->origin().refuse(
        fmt::format("give a whole number from {} to {}", with_commas(low), with_commas(high)));
  return number;
}

std::optional<std::size_t> OptionReader::choice(const std::string& name,
                                                const std::vector<std::string>& names, std::string help,
                                                Option::Kind kind) {
  const Value::List values = read({name, kind, join(names, "|"), std::move(help)}, Recorded::no);
  if (values.empty()) return std::nullopt;
  const auto& text = values.front().as<std::string>();
  const auto found = std::ranges::find_if(
      names, [&](const std::string& each) { return text.empty() || same_name(each, text); });
  if (found == names.end()) values.front().origin().refuse("give " + listed(names, "or"));
  return found - names.begin();
}

Value::List OptionReader::recall(const std::string& key) {
  const auto entry = recalled_.extract(key);
  return entry ? entry.mapped().as<Value::List>() : Value::List{};
}

void OptionReader::outdates(const std::string& given, const std::string& recorded) {
  if (request_.options.contains(given)) recalled_.erase(recorded);
}

void OptionReader::refuse_the_rest() const {
  if (!recalled_.empty()) {
    const auto& [key, values] = *recalled_.begin();
    values.origin().refuse(
        fmt::format("{} has no option {}; remove study.{}", request_.command, excerpt(key), excerpt(key)));
  }
  if (request_.options.empty()) return;
  std::vector<std::string> known;
  std::ranges::transform(declared_, std::back_inserter(known), &Option::name);
  const std::string& name = request_.options.begin()->first;
  throw InputError(
      fmt::format("{} has no option {}; {}", request_.command, excerpt(name), suggestion(name, known)), {},
      Origin::option(name, name));
}

}  // namespace popsim
