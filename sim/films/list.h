#pragma once

#include <limits>
#include <string>
#include <vector>

#include "sim/base/files.h"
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
};

}  // namespace popsim::films
