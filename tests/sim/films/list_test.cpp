// A list reads the same however it was saved, or is refused with the line and the cause.

#include "sim/films/list.h"

#include <fmt/core.h>
#include <zlib.h>

#include "sim/base/words.h"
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
    lines.push_back(fmt::format("{}|{}|{}", film.title, film.year, film.genres));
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

std::string gzipped(const std::string& text) {
  const test::Scratch scratch;
  gzFile file = gzopen((scratch / "packed").c_str(), "wb1");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  return scratch.read("packed");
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
      gzipped(clean),
      latin1,
      gzipped(as_utf16(latin1, false)),
      as_utf16(latin1, false),
      as_utf16(latin1, true),
      "My films\n\nsep=,\n" + clean + ",,,\n\n",
      clean + clean,
      "```csv\n" + clean + "```\n",
      "title,year,genre,votes\n1917,2019,War,1.234E+03\nAmélie,2001,Comedy,8.00E+02\n\"I, "
      "Robot\",2004,Sci-Fi,2.5E+06\n",
      clean + "AMÉLIE ,,,5\n,1999,Drama,7\nTotal,,,2502034\n",
      "Title;Release Date;Genres;Num Votes\r1917;25.12.2019;War|WAR;1.234\rAmélie;2001-04-25;comedy;800\r"
      "I, Robot;July 16, 2004;Science Fiction;2.500.000\r",
      "Gross ($),Genre,Movie Name,Year,\n\"$2.5M\",\"Sci-Fi, sci_fi\",\"I,\n "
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
        Strings{"Heat|1995|crime drama|700000"});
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
        Strings{"1984|0|drama", "Heat|1995|action crime", "Seven|1995|family", "The Matrix|1999|"});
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
      {"PK\x03\x04...", "save it as CSV"},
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
      {"title\n" + std::string(1001, 'x'), "list.csv:2: the title is over the limit of 1,000 bytes"},
      {std::string(200'000, 'x'), "a cell is over the limit of 64 KB"},
      {"title,year\nUp" + std::string(20'000, ','), "list.csv:2: a row has over 16,384 cells"},
  };
  for (const auto& [bytes, message] : cases) CHECK_THROWS_WITH(loaded(bytes), has_text(message));
  CHECK(loaded("title,plot\nUp,\"" + std::string(65'536, 'x') + "\"\n").films.size() == 1);
}

TEST_CASE("Film lists: all of a film's genres count, however they are listed") {
  for (const std::string cell :
       {"Action|Sci-Fi", "\"action, sci_fi\"", "Action / Science Fiction", "\"['Action', 'Sci-Fi']\"",
        R"("[{""id"": 28, ""name"": ""Action""}, {""id"": 878, ""name"": ""Science Fiction""}]")",
        "Sci-Fi\nDune,Action"}) {
    CHECK(films_in("title,Major Genre\nDune," + cell + "\n") == Strings{"Dune|0|action scifi"});
  }
  CHECK(films_in("title,genre\nDune,Action & Adventure\n") ==
        Strings{"Dune|0|actionadventure action adventure"});
}

TEST_CASE("Film lists: only the kinds of title known not to be films are skipped, in any language") {
  std::string text = "Title,Title Type\n";
  const Strings films = {"Película", "Película de TV", "Cortometraje", "Spielfilm", "Téléfilm", "Filme",
                         "Vídeo",    "Documentary",    "Short Film",   "tvShort",   ""};
  for (const std::string& kind : films) text += fmt::format("Kept {0},{0}\n", kind);
  for (const char* kind : {"Serie de TV", "Miniserie de TV", "Série télévisée", "Épisode télévisé",
                           "Episódio de TV", "Fernsehepisode", "Videospiel", "Videojuego", "Jeu vidéo",
                           "videoGame", "Mini-Series", "tvSpecial", "Podcast Series", "Music Video"})
    text += fmt::format("Lost {0},{0}\n", kind);
  const List list = loaded(text);
  CHECK(list.films.size() == films.size());
  CHECK_THAT(list.folded_titles, has_text("kept") && !has_text("lost"));
  CHECK_THAT(list.report, has_text("14 not of a film. Kinds kept: Cortometraje, Documentary,"));
}

TEST_CASE("Film lists: titles for adults only are skipped, unless a setting keeps them") {
  const std::string text =
      "title,isAdult,genres\nUp,0,Family\nOne,1,Drama\nTwo,True,\nThree,0,Adult|Comedy\n";
  CHECK(films_in(text) == Strings{"Up|0|family"});
  CHECK_THAT(loaded(text).report, has_text("3 for adults only"));
  CHECK(loaded(text, naming(Role::adult, "none")).films.size() == 4);
}

TEST_CASE("Film lists: MovieLens's titles are put back as people say them") {
  const std::vector<std::pair<std::string, std::string>> titles = {
      {"Boat, The (Boot, Das)", "The Boat"},
      {"Diaboliques, Les", "Les Diaboliques"},
      {"Atalante, L'", "L'Atalante"},
      {"Mummy, The: Tomb of the Dragon Emperor", "The Mummy: Tomb of the Dragon Emperor"},
      {"Hobbit: An Unexpected Journey, The", "The Hobbit: An Unexpected Journey"},
      {"Good, the Bad and the Ugly, The (Buono, il brutto, il cattivo, Il)",
       "The Good, the Bad and the Ugly"},
      {"Hidden (a.k.a. Cache) (Caché (Hidden))", "Hidden"},
      {"(500) Days of Summer", "(500) Days of Summer"},
      {"Die, Mommie, Die", "Die, Mommie, Die"},
      {"Birdman or (The Unexpected Virtue of Ignorance)", "Birdman or (The Unexpected Virtue of Ignorance)"},
  };
  for (const auto& [listed, said] : titles)
    CHECK(loaded("movieId,title,genres\n1,\"" + listed + " (2001)\",\n").films.at(0).title == said);
  // Without its header, the style of one title gives the list away. In other lists, parentheses stay.
  CHECK(films_in("title\nIkiru (To Live) (1952)\nFly, The (1986)\n") ==
        Strings{"Ikiru|1952|", "The Fly|1986|"});
  CHECK(films_in("title\nFrankenstein (Part Two) (1952)\nFly, The\n") ==
        Strings{"Frankenstein (Part Two)|1952|", "The Fly|0|"});
}

TEST_CASE("Film lists: a few bad cells cost those cells, and many cost the file") {
  std::string text = "Title,Year,gross,num_voted_users\n";
  for (int film = 1; film <= 30; ++film) text += fmt::format("Part {},1990,5,{}.5\n", film, film);
  const std::string bad = "A,PG,5,7\nB,1999,5,many\nC,1999,5,\"2,5\"\nD,R,5,8\n";
  const Strings films = films_in(text + bad);
  CHECK(Strings(films.begin(), films.begin() + 4) == Strings{"A|0||7", "B|1999|", "C|1999|", "D|0||8"});
  const Strings warnings = loaded(text + bad).warnings;
  REQUIRE(warnings.size() == 3);
  CHECK_THAT(warnings[0],
             has_text("list.csv:32: PG in column Year has no year of four digits, so it and 1 more"));
  CHECK_THROWS_WITH(loaded(text + bad + bad), has_text("list.csv:32: PG in column Year"));
}

TEST_CASE("Film lists: a file in two encodings is refused, with the odd line") {
  CHECK_THROWS_WITH(loaded("Title\nAmélie\nLéon\nD\xE9j\xE0 Vu\n"),
                    has_text("list.csv:4: the file is in two encodings: this line is not UTF-8"));
  CHECK_THROWS_WITH(loaded("Title\r\nAm\xE9lie\r\nLéon\r\nD\xE9j\xE0 Vu\r\n"),
                    has_text("list.csv:3: the file is in two encodings: this line is UTF-8"));
  // The two lines are in different pieces.
  const std::string rows = join(Strings(5000, "Up," + std::string(1000, 'x')), "\n");
  CHECK_THROWS_WITH(loaded("Title,Note\nLéon,\n" + rows + "\nAm\xE9lie,\n"),
                    has_text("list.csv:5003: the file is in two encodings"));
}

TEST_CASE("Film lists: kinds and genres are known by their cells, whatever their headers") {
  const std::string rows =
      "Up,Movie,\"Comedies, Family\"\nLost,TV Show,TV Dramas\nHeat,MOVIE,Crime\nOz,SHOW,Reality\n";
  for (const std::string header : {"title,type,listed_in\n", "title,category,tags\n", "title,Art,Sparte\n"})
    CHECK(films_in(header + rows) == Strings{"Heat|0|crime", "Up|0|comedies family"});
  CHECK(films_in("title,type\nUp,Comedy\nHeat,Crime\nAmy,Music\n") ==
        Strings{"Amy|0|music", "Heat|0|crime", "Up|0|comedy"});
  CHECK(films_in("title,plot\nUp,\"Romance comes late to a widower, who flies\"\n") == Strings{"Up|0|"});
}

TEST_CASE("Film lists: a bare Date is the year of release only if the user says so") {
  const std::string text = "Title,Date\nUp,20/07/2020\n";
  CHECK_THROWS_WITH(loaded(text),
                    has_text("list.csv:1: is Date when each film was released") && has_text("episodes"));
  CHECK(films_in(text, naming(Role::year, "Date")) == Strings{"Up|2020|"});
  CHECK(films_in(text, naming(Role::year, "none")) == Strings{"Up|0|"});
}

TEST_CASE("Film lists: footnote marks are no part of a title or a figure") {
  CHECK(films_in("Title,Gross\nHeat †,\"T$2,250\"\nUp[nb 2],\"F8$1,900[4]\"\n[REC],$3 million[a] ‡\n") ==
        Strings{"[REC]|0||3000000", "Heat|0||2250", "Up|0||1900"});
  CHECK(films_in("Title,Gross\nUp,\"4TS3$1,066\"\nHeat,5m$\n") == Strings{"Heat|0||5000000", "Up|0||1066"});
  CHECK_THROWS_WITH(loaded("Title,Gross\nA,1\nB,2\nC,3\nHeat,1m-$2m\n"), has_text("list.csv:5: 1m-$2m"));
  CHECK_THROWS_WITH(loaded("Title,Gross\nA,1\nB,2\nC,3\nHeat,$50-100 million\n"),
                    has_text("list.csv:5: $50-100 million in column Gross is not a number"));
}

TEST_CASE("Film lists: every member of a gzip file is read, and a damaged one is refused") {
  const std::string first = gzipped("title\nUp\n");
  const std::string second = gzipped("Heat\n");
  CHECK(films_in(first + second) == Strings{"Heat|0|", "Up|0|"});
  CHECK(films_in(first + second + std::string(512, '\0')) == Strings{"Heat|0|", "Up|0|"});
  for (const std::size_t at :
       {std::size_t{0}, std::size_t{1}, std::size_t{2}, std::size_t{11}, second.size() - 1}) {
    std::string damaged = second;
    damaged[at] = static_cast<char>(~damaged[at]);
    CHECK_THROWS_WITH(loaded(first + damaged), has_text("damaged") || has_text("cut short"));
  }
  for (std::size_t size = 1; size < second.size(); ++size)
    CHECK_THROWS_WITH(loaded(first + second.substr(0, size)), has_text("cut short"));
}

TEST_CASE("Film lists: a long file is read in pieces, with no row or line number lost between them",
          "[slow]") {
  constexpr int rows = 60'000;
  std::string text = "title,title type,note\r\n";
  for (int row = 0; row < rows; ++row)
    text += fmt::format("\"Été\r\n{}\",{},{}\r\n", row, row % 3 == 0 ? "movie" : "tvEpisode",
                        std::string(row % 300, 'x'));
  REQUIRE(text.size() > 10'000'000);
  const List list = loaded(gzipped(text));
  CHECK(list.titles.size() == rows / 3);
  CHECK(list.digest == Digest().add(text).hex());
  CHECK_THAT(list.report, !has_text("read as"));
  CHECK_THROWS_WITH(loaded(text + "a,b,c,d\n"),
                    has_text(fmt::format("list.csv:{}: the row has 4", 2 * rows + 2)));

  const test::Scratch scratch;
  csv::TextFile file(scratch.write("long.csv", text), text.size());
  std::size_t most = 0;
  for (; !file.ahead().empty(); file.skip(file.ahead().size() / 2 + 1))
    most = std::max(most, file.ahead().size());
  CHECK(most > csv::TextFile::look_ahead);
  CHECK(most < 6'000'000);
}

TEST_CASE("Film lists: a file over the limit is refused unread, packed or not, and so is a broken one") {
  const test::Scratch scratch;
  const std::string rows(std::size_t{5} << 20U, '\n');
  const std::string path = scratch.write("huge.csv", "title" + rows);
  std::filesystem::resize_file(path, (std::uint64_t{4} << 30U) + 1);
  CHECK_THROWS_WITH(List::load(path, {}), has_text("over the limit of 4 GB"));
  const std::string packed = gzipped(rows);
  CHECK_THROWS_WITH(csv::TextFile(scratch.write("huge.gz", packed + packed + packed + packed), 12U << 20U),
                    has_text("once unpacked, the file is over the limit of 12 MB"));
  const std::string blanks = gzipped(join(Strings(5000, std::string(1000, ' ')), "\n"));
  CHECK_THROWS_WITH(loaded(gzipped("title\n") + join(Strings(5, blanks), "")),
                    has_text("unpacks to over 100 times its size"));
  CHECK_THROWS_WITH(loaded(packed.substr(0, packed.size() / 2)), has_text("cut short"));
}

}  // namespace popsim::films
