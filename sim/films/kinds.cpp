#include "sim/films/kinds.h"

#include <algorithm>

#include "sim/base/csv/cells.h"
#include "sim/base/words.h"

namespace popsim::films {
namespace {

constexpr auto npos = std::string_view::npos;

}  // namespace

std::vector<std::string> genres_in(std::string_view cell) {
  std::vector<std::string> genres;
  if (csv::is_missing(cell)) return genres;
  // Some data sets hold a list of {"id": 28, "name": "Action"}.
  const bool has_keys = cell.find("name\":") != npos || cell.find("name':") != npos;
  const auto add = [&](std::string genre) {
    if (genre == "sciencefiction") genre = "scifi";
    if (csv::is_among(genre, "children childrens kids")) genre = "family";
    if (!genre.empty() && genres.size() < max_genres_of_a_film) add_once(genres, std::move(genre));
  };
  for (std::size_t start = 0; start < cell.size();) {
    const std::size_t end = std::min(cell.find_first_of("|,;/", start), cell.size());
    std::string_view entry = cell.substr(start, end - start);
    start = end + 1;
    if (has_keys && !csv::letters_of(entry).starts_with("name")) continue;
    if (has_keys) entry.remove_prefix(entry.find(':') + 1);
    add(csv::letters_of(entry));
    // "Action & Adventure" is a genre, and so is each half.
    if (entry.find('&') == npos) continue;
    for (const std::string& half : split(entry, '&')) add(csv::letters_of(half));
  }
  return genres;
}

bool is_adult_genre(std::string_view genre) {
  return csv::is_among(genre,
                       "adult porn pornographic pornography adulto adultos paraadultos adulte pouradultes "
                       "erwachsene fürerwachsene peradulti");
}

bool is_other_than_film(std::string_view kind) {
  static const std::vector<std::string> marks = split(
      "serie série serial сериал सीरीज episod épisod episód folge эпизод एपिसोड tvshow pilot special spécial "
      "spezial especial podcast पॉडकास्ट game videospiel juego jogo gioco jeu गेम musi música म्यू clip",
      ' ');
  const std::string name = csv::letters_of(kind);
  if (csv::is_among(name, "tv show")) return true;
  return !csv::is_among(name, "musical musicalfilm") &&
         std::ranges::any_of(marks, [&](const std::string& mark) { return name.find(mark) != npos; });
}

}  // namespace popsim::films
