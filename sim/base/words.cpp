#include "sim/base/words.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "sim/base/unicode.h"

namespace popsim {
namespace {

/// Edit distance, with a swap of neighbors as one slip.
std::size_t slips(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Leaving off a prefix, as in row_size for rules.row_size, counts as one slip.
std::size_t distance(std::string_view name, std::string_view candidate) {
  const std::string typed = fold_case(excerpt(name));
  const std::string known = fold_case(candidate);
  const auto last_part = [](std::string_view key) { return key.substr(key.rfind('.') + 1); };
  if (typed != known && last_part(typed) == last_part(known)) return 1;
  return std::min(slips(typed, known), 1 + slips(typed, last_part(known)));
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  std::string result;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    result.append(text.substr(0, at)).append(by);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string possessive(const std::string& name) { return name + (name.ends_with('s') ? "'" : "'s"); }

void add_once(std::vector<std::string>& texts, std::string text) {
  if (std::ranges::count(texts, text) == 0) texts.push_back(std::move(text));
}

std::string listed(const std::vector<std::string>& parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts, "");
  return fmt::format("{} {} {}", join({parts.begin(), parts.end() - 1}, ", "), conjunction, parts.back());
}

std::string some_of(std::vector<std::string> parts, std::size_t most) {
  if (const std::size_t count = parts.size(); count > most + 1) {
    parts.resize(most);
    parts.push_back(fmt::format("{} more", count - most));
  }
  return listed(parts, "and");
}

std::string with_commas(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string excerpt(std::string_view text) {
  std::size_t end = 100;
  if (text.size() <= end) return std::string(text);
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;  // mid-character
  return fmt::format("{}...", text.substr(0, end));
}

std::string nearest(std::string_view name, const std::vector<std::string>& known) {
  const auto best = std::ranges::min_element(known, {}, [&](const std::string& candidate) {
    return std::pair(distance(name, candidate), slips(excerpt(name), candidate));
  });
  return best == known.end() ? "" : *best;
}

bool is_near_miss(std::string_view name, std::string_view known) {
  return distance(name, known) <= std::max<std::size_t>(2, name.size() / 4);
}

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none to choose from";
  const std::string best = nearest(name, known);
  if (is_near_miss(name, best)) return fmt::format("did you mean {}?", best);
  if (known.size() > 12) return fmt::format("the nearest is {}", best);
  return "choose " + listed(known, "or");
}

}  // namespace popsim
