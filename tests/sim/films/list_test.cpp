// A list reads the same however it was saved, or is refused with the line and the cause.

#include "sim/films/list.h"

#include <fmt/core.h>

#include "tests/support/support.h"

namespace popsim::films {
namespace {

using test::has_text;
using test::Strings;

List loaded(const std::string& bytes, const ColumnNames& names = {}) {
  const test::Scratch scratch;
  return List::load(scratch.write("list.csv", bytes), names);
}

Strings films_in(const std::string& bytes, const ColumnNames& names = {}) {
  Strings lines;
  for (const Film& film : loaded(bytes, names).films) {
    lines.push_back(fmt::format("{}|{}|{}", film.title, film.year, film.genre));
    if (film.fame != Film::unknown_fame) lines.back() += fmt::format("|{}", film.fame);
  }
  return lines;
}

ColumnNames naming(Role role, const std::string& header) {
  ColumnNames names;
  names[role] = header;
  return names;
}

std::string as_utf16(const std::string& latin1, bool is_big_endian) {
  std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : latin1) bytes += is_big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

}  // namespace

TEST_CASE("Film lists: every usual way of saving one gives the same films") {
  const std::string clean =
      "title,year,genre,votes\n1917,2019,War,1234\nAmélie,2001,Comedy,800\n\"I, "
      "Robot\",2004,Sci-Fi,2500000\n";
  const std::string latin1 =
      "title\tyear\tgenre\tvotes\r\n1917\t2019\tWar\t1234\r\nAm\xE9lie\t2001\tComedy\t800\r\nI, "
      "Robot\t2004\tSci-Fi\t2500000";
  const Strings forms = {
      clean,
      "\xEF\xBB\xBF" + clean,
      latin1,
      as_utf16(latin1, false),
      as_utf16(latin1, true),
      "My films\n\nsep=,\n" + clean + ",,,\n\n",
      clean + clean,
      "title,year,genre,votes\n1917,2019,War,1.234E+03\nAmélie,2001,Comedy,8.00E+02\n\"I, "
      "Robot\",2004,Sci-Fi,2.5E+06\n",
      clean + "AMÉLIE ,,,5\n,1999,Drama,7\nTotal,,,2502034\n",
      "Title;Release Date;Genres;Num Votes\r1917;25.12.2019;War|Drama;1.234\rAmélie;2001-04-25;comedy;800\r"
      "I, Robot;July 16, 2004;Science Fiction;2.500.000\r",
      "Gross ($),Genre,Movie Name,Year,\n\"$2.5M\",\"Sci-Fi, Action\",\"I,\n "
      "Robot\",2004.0,\n\"1,234\",War,=\"1917\",2019\n"
      "8e2, Comedy ,\u00A0Amélie,\"2,001\"\n",
  };
  for (const std::string& form : forms) {
    CAPTURE(form);
    CHECK(films_in(form) ==
          Strings{"1917|2019|war|1234", "Amélie|2001|comedy|800", "I, Robot|2004|scifi|2500000"});
  }
}

TEST_CASE("Film lists: the exports of IMDb, Letterboxd and MovieLens need no settings") {
  CHECK(films_in("Const,Your Rating,Date Rated,Title,Original Title,Title Type,IMDb Rating,Year,Genres,Num "
                 "Votes,Release Date\n"
                 "tt1,9,2024-01-02,Heat,Heat,Movie,8.3,1995,\"Crime, Drama\",700000,1995-12-15\n"
                 "tt2,8,2024-01-03,Lost,Lost,TV Series,8.3,2004,Drama,600000,2004-09-22\n") ==
        Strings{"Heat|1995|crime|700000"});
  CHECK(films_in("tconst\ttitleType\tprimaryTitle\toriginalTitle\tstartYear\tgenres\n"
                 "tt1\tmovie\t\"Half a Quote\tx\t\\N\t\\N\ntt2\ttvEpisode\tPilot\tPilot\t2004\tDrama\n") ==
        Strings{"\"Half a Quote|0|"});
  CHECK(films_in("Date,Name,Year,Letterboxd URI,Rating\n2024-01-02,Heat,1995,x,4.5\n") ==
        Strings{"Heat|1995|"});
  CHECK(films_in("Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2024-01-02,Best of,,x,\n\n"
                 "Position,Name,Year,URL,Description\n1,Heat,1995,x,\n") == Strings{"Heat|1995|"});
  CHECK(films_in(
            "movieId,title,genres\n1,Heat (1995),Action|Crime\n2,\"Matrix, The (1999)\",(no genres listed)\n"
            "3,Seven (a.k.a. Se7en) (1995),Children\n4,1984,Drama\n") ==
        Strings{"1984|0|drama", "Heat|1995|action", "Seven|1995|family", "The Matrix|1999|"});
}

TEST_CASE("Film lists: only a title column is needed, and it may hold commas and stray quotes") {
  CHECK(films_in("Film\nI, Robot\n\"Crocodile\" Dundee\n12\" Single\n\"Girl, Interrupted\"\nUnknown\n") ==
        Strings{"\"Crocodile\" Dundee|0|", "12\" Single|0|", "Girl, Interrupted|0|", "I, Robot|0|",
                "Unknown|0|"});
}

TEST_CASE("Film lists: remakes are films of their own, and share a title") {
  const List list =
      loaded("title,year,votes\nKing Kong,1933,9\nKING KONG,2005,40\nking kong,2005,3\nUp,2009,\n");
  CHECK(list.films.size() == 3);
  REQUIRE(list.titles.size() == 2);
  CHECK(list.film(list.titles[0]).fame == 40);
  CHECK(list.titles[0].band < list.titles[1].band);
}

TEST_CASE("Film lists: the report names the columns, and the rows skipped and why") {
  CHECK_THAT(
      loaded("Ours\nName,Released,Seen\nUp,2009,y\n\n,2001,y\nup,2009,n\n").report,
      has_text("1 film with 1 distinct title. Columns: title from \"Name\", year from \"Released\". It has "
               "no measure of "
               "fame. Skipped 4 rows: 1 above the header, 1 blank, 1 repeating a film, 1 with no title."));
}

TEST_CASE("Film lists: settings name a column, or leave one out") {
  CHECK(films_in("Picture,Title\nUp,Mr\n", naming(Role::title, "picture")) == Strings{"Up|0|"});
  CHECK(films_in("title,year\nUp,soon\n", naming(Role::year, "none")) == Strings{"Up|0|"});
  CHECK(films_in("title;difficulty;votes\nUp;1,5;9\n") == Strings{"Up|0||-1.5"});
  CHECK(films_in("title;difficulty;votes\nUp;1,5;9\n", naming(Role::fame, "votes")) == Strings{"Up|0||9"});
  CHECK_THROWS_WITH(loaded("title,Fans\nUp,1\n", naming(Role::fame, "fan")), has_text("did you mean Fans?"));
}

TEST_CASE("Film lists: one that is ambiguous or broken is refused, with the line and the way out") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {"PK\x03\x04...", "save the list as CSV"},
      {"Heat,1995\nUp,2009\n", "line 1 has Heat, 1995; name the column with film_columns.title"},
      {"title,year\n", "no film is listed"},
      {"title,Title\nUp,Up\n", "list.csv:1: two columns are headed title"},
      {"title,year\nUp,2009\nI, Robot,2004\n", "list.csv:3: the row has 3 cells"},
      {"title,year\n\"Two\nlines\",2009\n\"Heat,1995\nUp,2009\n", "list.csv:4: a quote is never closed"},
      {"title,year\n\"Say \\\"Hi\\\"\",2009\n", "list.csv:2: a quote"},
      {"title,year\nHeat,12/15/95\n", "list.csv:2: 12/15/95 in column year has no year of four digits"},
      {"title,votes\nHeat,many\n", "list.csv:2: many in column votes is not a number"},
      {"title;popularity\nHeat;1,234\nUp;7\n",
       "list.csv:2: 1,234 in column popularity could be thousands or a fraction"},
      {"title;popularity\nHeat;1.5\nUp;2,5\n", "list.csv:3: 2,5 in column popularity has a decimal comma"},
      {"title\nUp\n" + std::string(65'537, 'x') + "\n", "list.csv:3: a cell is over the limit of 64 KB"},
      {std::string(200'000, 'x'), "a cell is over the limit of 64 KB"},
      {"title,year\nUp" + std::string(20'000, ','), "list.csv:2: a row has over 16,384 cells"},
  };
  for (const auto& [bytes, message] : cases) CHECK_THROWS_WITH(loaded(bytes), has_text(message));
  CHECK(loaded("title\n\"" + std::string(65'536, 'x') + "\"\n").films.size() == 1);
}

TEST_CASE("Film lists: a file over 1 GB is refused unread") {
  const test::Scratch scratch;
  const std::string path = scratch.write("huge.csv", "title\n");
  std::filesystem::resize_file(path, (std::uint64_t{1} << 30U) + 1);
  CHECK_THROWS_WITH(List::load(path, {}), has_text("over the limit of 1 GB"));
}

}  // namespace popsim::films
