#include "analysis/experiment/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "analysis/experiment/paths.h"
#include "sim/base/numbers.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

// Past this, neighboring whole numbers are no longer distinct as doubles once they are tidied.
constexpr double max_range = 1e15;

std::pair<Key, std::string> split_at_equals(std::string_view text, const Origin& origin) {
  std::vector<std::string> sides = split_outside_quotes(text, '=');
  if (sides.size() < 2) origin.refuse("there is no =; write KEY=VALUE, as in rules.row_size=5");
  Key key = parse_key(sides.front(), origin);
  sides.erase(sides.begin());
  return {std::move(key), join(sides, "=")};
}

std::optional<double> parse_bound(std::string_view text) {
  if (const auto number = parse_number(text)) return number;
  if (const auto share = parse_percentage(text)) return share;
  if (const auto count = parse_count(text)) return static_cast<double>(*count);
  return std::nullopt;
}

}  // namespace

Assignment Assignment::parse(std::string_view text, const Origin& origin) {
  auto [key, value] = split_at_equals(text, origin);
  return {std::move(key), parse_value(value, origin)};
}

std::string Assignment::text() const {
  const std::string plain = to_plain(value);
  const bool is_word = !plain.empty() && plain.find_first_of(",\"'[]{}= ") == std::string::npos &&
                       plain.find("..") == std::string::npos;
  return to_toml_key(key) + "=" + (is_word && parse_value(plain, {}) == value ? plain : to_toml(value));
}

Axis Axis::parse(std::string_view text, const Origin& origin) {
  Axis axis;
  auto [key, items] = split_at_equals(text, origin);
  axis.text_ = text;
  axis.key_ = std::move(key);
  axis.origin_ = origin;
  for (const std::string& item : split_outside_quotes(items, ',')) {
    if (item.empty()) origin.refuse("a value is missing; write KEY=a,b,c or KEY=2..6");
    axis.runs_.push_back(axis.parse_item(item));
    if (static_cast<double>(axis.size()) > max_range) origin.refuse("too many values; take a larger step");
  }
  axis.drop_repeats();
  axis.shorten_paths();
  return axis;
}

void Axis::drop_repeats() {
  // A longer axis can only be sampled, and a sample all but never meets one value twice.
  if (runs_.size() == 1 || size() > 100'000) return;
  std::vector<Run> values;
  std::set<std::string> seen;
  for (std::uint64_t at = 0, end = size(); at < end; ++at) {
    if (Value value = (*this)[at]; seen.insert(to_toml(value)).second) values.push_back({std::move(value)});
  }
  runs_ = std::move(values);
}

Value::List Axis::texts() const {
  Value::List texts;
  for (Run run : runs_) for_each_text(run.first, [&](const Value& text) { texts.push_back(text); });
  return texts;
}

// Values name the variants in every file of results.
void Axis::shorten_paths() {
  std::vector<std::string> all;
  for (const Value& text : texts()) all.push_back(text.as<std::string>());
  const auto shorten = [&](Value& text) {
    const std::string path = text.as<std::string>();
    if (std::error_code error; !path.starts_with('/') || !std::filesystem::is_regular_file(path, error))
      return;
    const std::string name = short_name(path, all);
    text = Value(name).from(origin_.typed_in(path.substr(0, path.size() - name.size())));
    if (const std::size_t at = text_.find(path); at != std::string::npos)
      text_.replace(at, path.size(), name);
  };
  for (Run& run : runs_) for_each_text(run.first, shorten);
}

Axis::Run Axis::parse_item(const std::string& item) const {
  const std::size_t dots = item.find("..");
  const auto first = dots == std::string::npos ? std::nullopt : parse_bound(item.substr(0, dots));
  const Origin origin = item.find('%') == std::string::npos ? origin_ : origin_.as_percentage();
  if (const auto share = parse_percentage(item)) return {.first = Value(*share).from(origin)};
  if (!first) return {.first = parse_value(item, origin_)};

  const std::vector<std::string> rest = split(item.substr(dots + 2), ':');
  const auto last = parse_bound(rest.front());
  const auto step = rest.size() > 1 ? parse_bound(rest[1]) : 1.0;
  if (!last || !step || rest.size() > 2 || rest.front().starts_with('.')) {
    origin_.refuse(fmt::format("can't read the range {}; write it like 2..6 or 0..1:0.25", excerpt(item)));
  }
  if (*step == 0 || (*step < 0 && *last > *first))
    origin_.refuse("the step must be above 0, as in 0..1:0.25");
  if (origin.is_percentage() && std::ranges::count(item, '%') != 3)
    origin_.refuse("a range of percentages needs a % on both ends and on its step, as in 0%..20%:5%");
  if (rest.size() == 1 && (*first != std::floor(*first) || *last != std::floor(*last))) {
    origin_.refuse(fmt::format("a range of fractions needs a step, as in {}:{:.3g}", item,
                               std::abs(*last - *first) / 4));
  }
  const double steps = std::floor(std::abs((*last - *first) / *step) + 1e-9);
  if (steps >= max_range || std::max(std::abs(*first), std::abs(*last)) >= max_range) {
    origin_.refuse("the range is too large; narrow it, or take a larger step");
  }
  return {.first = Value(*first).from(origin),
          .step = std::copysign(*step, *last - *first),
          .size = static_cast<std::uint64_t>(steps) + 1};
}

std::uint64_t Axis::size() const {
  std::uint64_t size = 0;
  for (const Run& run : runs_) size += run.size;
  return size;
}

Value Axis::operator[](std::uint64_t position) const {
  auto run = runs_.begin();
  for (; position >= run->size; ++run) position -= run->size;
  if (run->step == 0) return run->first;

  // Rounded so that 0.1 + 0.2 reads 0.3, and -0.3 + 0.3 reads 0.
  const double exact = run->first.number() + static_cast<double>(position) * run->step;
  const int decimals = std::clamp(9 - static_cast<int>(std::floor(std::log10(std::abs(run->step)))), 0, 300);
  const double rounded = parse_number(fmt::format("{:.{}f}", exact, decimals)).value_or(exact);
  const double tidy = parse_number(fmt::format("{:.15g}", rounded)).value_or(rounded);
  return (tidy == std::floor(tidy) ? Value(static_cast<std::int64_t>(tidy)) : Value(tidy))
      .from(run->first.origin());
}

bool Axis::is_numeric() const {
  return std::ranges::all_of(runs_, [](const Run& run) { return run.first.is_number(); });
}

std::string with_short_names(std::string text, const Value::List& varied) {
  for (const Value& name : varied) {
    if (name.is<std::string>())
      text = replaced(text, name.origin().locate(name.as<std::string>()), name.as<std::string>());
  }
  return text;
}

double grid_size(const std::vector<Axis>& axes) {
  double size = 1;
  for (const Axis& axis : axes) size *= static_cast<double>(axis.size());
  return size;
}

std::vector<GridPoint> whole_grid(const std::vector<Axis>& axes) {
  std::vector<GridPoint> points(static_cast<std::size_t>(grid_size(axes)), GridPoint(axes.size()));
  for (std::size_t n = 0; n < points.size(); ++n) {
    for (std::size_t at = axes.size(), rest = n; at-- > 0; rest /= axes[at].size())
      points[n][at] = rest % axes[at].size();
  }
  return points;
}

}  // namespace popsim
