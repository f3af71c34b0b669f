#pragma once

#include <memory>
#include <numeric>
#include <vector>

#include "sim/base/settings/reader.h"
#include "sim/poker/nouns.h"

namespace popsim::films {
struct List;
}

namespace popsim::poker {

/// One entry of `rules.things`, or else a WORD, which has no examples.
struct Thing {
  std::string name;
  std::vector<std::vector<std::string>> examples{};  ///< By kind, in lower case.
  std::vector<int> titles{};                         ///< By kind: how many there are without a film list.

  /// Throws InputError if the entry is not of the shape.
  static Thing parse(const std::string& name, const Value& entry);

  static constexpr const char* shape =
      R"(a table of categories, each like {plain = ["pie"], borderline = [["feast", "lunch"]], titles = [90, 35]})";
  static const Value& defaults();
};

/// A text, or a list of them, in lower case and each once. `what` names it in an error.
[[nodiscard]] std::vector<std::string> words_in(const Value& value, const std::string& what);

inline constexpr Limits pool_sizes{0, 100'000'000};

/// The titles that answer one WORD or THING.
struct Pool {
  struct Title {
    std::string_view text;
    Kind kind{};
    int band = 0;
  };

  std::string name;  ///< In lower case.
  ByKind<int> by_kind{};
  std::vector<int> by_band{};  ///< Empty if no one knows which titles are the famous ones.

  // Empty without a film list.
  std::vector<Title> titles{};
  std::shared_ptr<const films::List> list{};  ///< Which holds their texts.

  [[nodiscard]] int size() const { return std::reduce(by_kind.items.begin(), by_kind.items.end()); }
};

/// With no examples, the titles that contain the name, inside other words too. Else those that have one of
/// the examples as a whole word, or its plural. # is any number in figures.
[[nodiscard]] Pool pool_in(const std::shared_ptr<const films::List>& list, const Thing& thing);

/// The WORDs and THINGs that a dealer may name.
struct Repertoire {
  ByCard<std::vector<std::shared_ptr<const Pool>>> pools;
  int all_titles = 0;  ///< Of the list, real or imagined, that the pools are drawn from.

  static Repertoire read(SettingsReader& experiment);

  [[nodiscard]] int size(Card card) const { return static_cast<int>(pools[card].size()); }
  [[nodiscard]] const Pool& pool(Card card, Topic topic) const { return *pools[card][index(topic)]; }
};

}  // namespace popsim::poker
