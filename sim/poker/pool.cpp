#include <algorithm>
#include <optional>
#include <unordered_map>

#include "sim/films/list.h"
#include "sim/poker/repertoire.h"

namespace popsim::poker {
namespace {

/// Tells how a title fits a THING.
class Judge {
 public:
  explicit Judge(const std::vector<std::vector<std::string>>& examples) {
    for (const Kind kind : First<Kind>(static_cast<int>(examples.size()))) {
      for (const std::string& example : examples[index(kind)]) add(example, kind);
    }
  }

  /// The plainest kind that any of the title's words or phrases is an example of.
  std::optional<Kind> operator()(std::string_view title) {
    std::optional<Kind> best;
    const auto consider = [&](const std::string& phrase) {
      if (const auto found = kinds_.find(phrase); found != kinds_.end())
        best = std::min(found->second, best.value_or(found->second));
    };
    films::split_words(title, words_);
    for (std::size_t first = 0; first < words_.size(); ++first) {
      if (words_[first].find_first_not_of("0123456789") == std::string_view::npos) consider("#");
      phrase_.clear();
      for (std::size_t last = first; last < std::min(words_.size(), first + longest_); ++last) {
        consider(phrase_.append(words_[last]));
        phrase_ += ' ';
      }
    }
    return best;
  }

 private:
  void add(const std::string& example, Kind kind) {
    if (example == "#") kinds_.emplace(example, kind);
    films::split_words(example, words_);
    if (words_.empty()) return;
    longest_ = std::max(longest_, words_.size());
    std::string phrase;
    for (const std::string_view word : words_) phrase.append(phrase.empty() ? "" : " ").append(word);
    const auto ends = [&](std::initializer_list<const char*> endings) {
      return std::ranges::any_of(endings, [&](const char* ending) { return phrase.ends_with(ending); });
    };
    kinds_.emplace(phrase, kind);
    kinds_.emplace(phrase + "s", kind);
    if (ends({"s", "x", "o", "ch", "sh"})) kinds_.emplace(phrase + "es", kind);
    if (ends({"y"})) kinds_.emplace(phrase.substr(0, phrase.size() - 1) + "ies", kind);
    if (ends({"f", "fe"})) kinds_.emplace(phrase.substr(0, phrase.rfind('f')) + "ves", kind);
  }

  std::unordered_map<std::string, Kind> kinds_;
  std::size_t longest_ = 1;
  std::vector<std::string_view> words_;
  std::string phrase_;
};

}  // namespace

Pool pool_in(const std::shared_ptr<const films::List>& list, const Thing& thing) {
  Pool pool{.name = thing.name, .list = list};
  if (list->has_fame) pool.by_band.resize(films::band_of(static_cast<int>(list->titles.size())) + 1);
  const auto add = [&](const films::List::Title& title, Kind kind) {
    pool.titles.push_back({list->film(title).title, kind, title.band});
    ++pool.by_kind[kind];
    if (list->has_fame) ++pool.by_band[title.band];
  };
  if (thing.examples.empty()) {
    for (const films::List::Title* title : films::titles_containing(*list, thing.name))
      add(*title, Kind::plain);
    return pool;
  }
  Judge kind_of(thing.examples);
  for (const films::List::Title& title : list->titles) {
    if (const std::optional<Kind> kind = kind_of(list->folded(title))) add(title, *kind);
  }
  return pool;
}

}  // namespace popsim::poker
