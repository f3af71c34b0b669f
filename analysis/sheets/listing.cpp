#include "analysis/sheets/listing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/csv/cells.h"
#include "sim/base/errors.h"
#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::sheets {
namespace {

constexpr std::size_t max_entries = 200'000;

void count_entry(Listing& listing) {
  if (++listing.entries <= max_entries) return;
  listing.refuse("", fmt::format("the sheet is over the limit of {} plays and scores; keep only this game's",
                                 with_commas(max_entries)));
}

}  // namespace

void Listing::refuse(const std::string& place, const std::string& why) const {
  throw InputError(fmt::format("{}{}: {}", path, place, why));
}

ListedGame& Listing::add(ListedGame game) {
  count_entry(*this);
  return games.emplace_back(std::move(game));
}

void Listing::add(ListedGame& game, ListedScore score) {
  count_entry(*this);
  game.scores.push_back(std::move(score));
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.find_first_not_of("+-0123456789") == std::string_view::npos) return parse_number(cell);
  if (!csv::has_digit(fold_case(cell))) return std::nullopt;
  const auto [point, comma] = csv::amount_in(cell);
  // No score is in the thousands, so 17.000 and 17,000 are both 17.
  return !comma || (point && std::abs(*point) < std::abs(*comma)) ? point : comma;
}

std::optional<int> score_in(std::string_view cell) {
  std::string text(cell);
  std::erase(text, ' ');
  if (text.starts_with('=')) text.erase(0, 1);
  // A sum that was kept up during play may end in its sign.
  if (text.ends_with('+') || text.ends_with('-')) text.pop_back();
  if (text.empty()) return std::nullopt;
  const bool is_sum = !number_in(text);
  int sum = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = is_sum ? std::min(text.find_first_of("+-", start + 1), text.size()) : text.size();
    const std::string term = text.substr(start, end - start);
    const std::optional<double> number = number_in(term);
    if (!number || *number != std::round(*number) || std::abs(*number) >= 1e6) return std::nullopt;
    // A date such as 2026-11-12 or 7-03 is no sum.
    if (is_sum && (std::abs(*number) >= 1900 || (term.starts_with("-0") && term.size() > 2)))
      return std::nullopt;
    sum += static_cast<int>(*number);
    start = end;
  }
  return sum;
}

}  // namespace popsim::sheets
