#include <algorithm>
#include <cstring>
#include <ranges>
#include <unordered_map>

#include "sim/base/words.h"
#include "sim/films/list.h"

namespace popsim::films {
namespace {

/// The bytes of the space or punctuation at the start of a folded text, or 0.
std::size_t separator_size(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return (first >= 'a' && first <= 'z') || (first >= '0' && first <= '9') ? 0 : 1;
  if (text.starts_with("\xE2\x80")) return 3;  // dashes and curly quotes
  return first == 0xC2 ? 2 : 0;                // ¡ ¿ « » and the like
}

}  // namespace

void split_words(std::string_view title, std::vector<std::string_view>& words) {
  words.clear();
  std::size_t start = 0;
  for (std::size_t at = 0; at <= title.size();) {
    const std::size_t gap = at == title.size() ? 1 : separator_size(title.substr(at));
    if (gap > 0 && at > start) words.push_back(title.substr(start, at - start));
    at += std::max<std::size_t>(gap, 1);
    if (gap > 0) start = at;
  }
}

std::vector<const List::Title*> titles_containing(const List& list, std::string_view word) {
  std::vector<const List::Title*> found;
  if (word.find('\n') != std::string_view::npos) return found;
  const std::string_view text = list.folded_titles;
  auto next = list.titles.begin();
  while (next != list.titles.end()) {
    // Unlike find, memmem doesn't stop at each copy of the word's first letter.
    const void* match = memmem(&text[next->start], text.size() - next->start, word.data(), word.size());
    if (match == nullptr) break;
    const std::size_t place = static_cast<const char*>(match) - text.data();
    while (next != list.titles.end() && next->start <= place) ++next;
    found.push_back(&*std::prev(next));
  }
  return found;
}

std::vector<std::string> commonest_words(const List& list, std::size_t count) {
  // A common word turns up long before this many others have.
  constexpr std::size_t most_words = 500'000;
  std::unordered_map<std::string_view, int> titles_with;
  std::vector<std::string_view> words;
  for (const List::Title& title : list.titles) {
    split_words(list.folded(title), words);
    for (auto word = words.begin(); word != words.end(); ++word) {
      const bool is_a_word = word->size() >= 3 && word->find_first_of("0123456789") == std::string_view::npos;
      const bool has_room = titles_with.size() < most_words || titles_with.contains(*word);
      if (is_a_word && has_room && std::find(words.begin(), word, *word) == word) ++titles_with[*word];
    }
  }
  for (const std::string& dull :
       split("and are but can don for from her his iii into its mrs not our that this was with your", ' '))
    titles_with.erase(dull);

  std::vector<std::pair<std::string_view, int>> ranked(std::min(count, titles_with.size()));
  std::ranges::partial_sort_copy(titles_with, ranked, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  const auto commonest = std::views::keys(ranked);
  return {commonest.begin(), commonest.end()};
}

}  // namespace popsim::films
