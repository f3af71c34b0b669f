#pragma once

#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/files.h"
#include "sim/base/settings/reader.h"
#include "sim/films/columns.h"

namespace popsim::films {

struct Film {
  static constexpr double unknown_fame = -std::numeric_limits<double>::infinity();

  std::string title;
  std::string folded;          ///< The title, in a form that ignores letter case.
  int year = 0;                ///< 0 if it is not known.
  std::string genres{};        ///< Their names between spaces, as the list orders them.
  double fame = unknown_fame;  ///< Only its order counts. The best known has the most.
};

/// A user's list of films, each once. Nothing in it depends on the order of the file's rows.
struct List {
  /// A title, which remakes share.
  struct Title {
    int film = 0;           ///< The best known of its films.
    int band = 0;           ///< Of fame, if the list has any.
    std::size_t start = 0;  ///< In `folded_titles`.
  };

  std::vector<Film> films;  ///< By folded title, then from the newest.
  std::vector<Title> titles;
  /// Each on a line, in one text, since a search through a million scattered ones would wait for memory.
  std::string folded_titles;
  bool has_fame = false;
  std::string digest;  ///< Of the file's bytes, unpacked.
  std::string report;  ///< Which columns were used, and which rows were skipped and why.
  std::vector<std::string> warnings;

  /// Throws InputError, naming the line where there is one.
  static List load(const std::string& path, const ColumnNames& names, const InputFiles& files = {});

  [[nodiscard]] const Film& film(const Title& title) const { return films[title.film]; }
  [[nodiscard]] std::string_view folded(const Title& title) const {
    return std::string_view(folded_titles)
        .substr(title.start, folded_titles.find('\n', title.start) - title.start);
  }

 private:
  /// Sorts the films as they were read, and finds the titles. Returns how many films were repeats.
  std::int64_t arrange();
};

/// Declares `films` and `film_columns`, and gives the list that they name, or null if there is none.
/// A file is read once, however many variants name it.
[[nodiscard]] std::shared_ptr<const List> read_list(SettingsReader& experiment);

/// Fame is a title's rank in its list, from 1 for the best known. Ranks are grouped in bands, four to a
/// doubling, so that a sum over a million titles has fewer than a hundred terms.
[[nodiscard]] int band_of(int rank);

/// The rank that stands for a band: the geometric mean of its first and last.
[[nodiscard]] double typical_rank(int band);

/// How many of the ranks from 1 to `titles` fall in each band.
[[nodiscard]] std::vector<int> titles_by_band(int titles);

/// Replaces `words` with the runs of letters and digits in a folded title.
void split_words(std::string_view title, std::vector<std::string_view>& words);

/// The titles that have a folded word in them, inside other words too.
[[nodiscard]] std::vector<const List::Title*> titles_containing(const List& list, std::string_view word);

/// The words of three letters or more that most titles have as whole words, the commonest first.
/// It leaves out those, such as "with", that no dealer would name.
[[nodiscard]] std::vector<std::string> commonest_words(const List& list, std::size_t count);

}  // namespace popsim::films
