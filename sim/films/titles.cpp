#include "sim/films/titles.h"

#include <algorithm>
#include <array>

#include "sim/base/csv/cells.h"

namespace popsim::films {
namespace {

constexpr std::size_t english_articles = 3;
constexpr auto articles = std::to_array<std::string_view>(
    {"The", "A", "An", "Le", "La",  "Les", "L'",  "Un",  "Une",  "El", "Los", "Las", "Una", "Il", "Lo",
     "Gli", "I", "O",  "Os", "Der", "Die", "Das", "Ein", "Eine", "De", "Het", "Den", "Det", "En"});

/// Moves an article that stands just before `end` to the front. Returns whether there was one.
bool move_article(std::string& title, std::size_t end, bool in_any_language) {
  const std::size_t comma = std::string_view(title).substr(0, end).rfind(", ");
  if (comma == std::string::npos || comma == 0) return false;
  const std::size_t size = std::min(end, title.size()) - comma;
  const std::size_t at =
      std::ranges::find(articles, std::string_view(title).substr(comma + 2, size - 2)) - articles.begin();
  // "Die, Mommie, Die" has none.
  const bool may_be_foreign = in_any_language && title.find(',') == comma;
  if (at >= (may_be_foreign ? articles.size() : english_articles)) return false;
  title.erase(comma, size).insert(0, std::string(articles[at]) + (articles[at].ends_with('\'') ? "" : " "));
  return true;
}

/// Where the parentheses that end a title open, with the space before them. They may hold others.
std::size_t last_parentheses(std::string_view title) {
  if (!title.ends_with(')')) return std::string::npos;
  int depth = 0;
  for (std::size_t at = title.size() - 1; at > 1; --at) {
    depth += static_cast<int>(title[at] == ')') - static_cast<int>(title[at] == '(');
    if (depth == 0) return title[at - 1] == ' ' ? at - 1 : std::string::npos;
  }
  return std::string::npos;
}

}  // namespace

std::optional<int> take_year_from(std::string& title) {
  const std::size_t open = title.size() - std::min<std::size_t>(title.size(), 7);
  if (open == 0 || title.compare(open, 2, " (") != 0 || !title.ends_with(')')) return std::nullopt;
  const std::optional<int> year = csv::year_in(title.substr(open + 2, 4));
  if (year) title.erase(open);
  return year;
}

bool is_in_movielens_style(const std::string& title) {
  std::string copy = title;
  return title.find(" (a.k.a. ") != std::string::npos || move_article(copy, title.find(" ("), false);
}

void restore_title(std::string& title, bool is_from_movielens) {
  while (is_from_movielens) {
    const std::size_t open = last_parentheses(title);
    // "Birdman or (The Unexpected Virtue of Ignorance)" is one title.
    if (open == std::string::npos || std::string_view(title).substr(0, open).ends_with(" or")) break;
    title.erase(open);
  }
  if (!move_article(title, title.find(" ("), is_from_movielens))
    move_article(title, title.find(':'), is_from_movielens);
}

}  // namespace popsim::films
