// Both movie games, and the words command, on a list of made-up films.

#include <fmt/core.h>

#include "sim/popcorn/game.h"
#include "tests/sim/poker/setup.h"
#include "tests/support/bounds.h"

namespace popsim::test {
namespace {

/// Film i is from 1970 + i mod 40, and has 10,000 - i votes. One in two has THE, and one in ten has MAN.
std::string made_up_list(int films, bool has_votes) {
  std::string text = has_votes ? "title,year,genre,votes\n" : "title,year,genre,seen\n";
  for (int film = 0; film < films; ++film) {
    text +=
        fmt::format("{}{} {},{},{},{}\n", film % 2 == 0 ? "The " : "", film % 10 == 0 ? "Woman" : "Picture",
                    film, 1970 + film % 40, film % 3 == 0 ? "Western|Drama" : "Comedy", 10'000 - film);
  }
  return text;
}

popcorn::Settings popcorn_with(const Strings& changes) {
  return dynamic_cast<const SetupOf<Popcorn>&>(*variant_of("popcorn", changes).setup).settings();
}

Strings titles_in(const popcorn::Settings& settings) {
  Strings titles;
  for (const popcorn::Movie& movie : make_movies(settings)) titles.push_back(movie.title);
  return titles;
}

Strings titles_in(const poker::Pool& pool, int kind = 0) {
  Strings titles;
  for (const poker::Pool::Title& title : pool.titles) {
    if (index(title.kind) == kind) titles.emplace_back(title.text);
  }
  return titles;
}

}  // namespace

TEST_CASE("Film lists: Popcorn's decks are the best-known films, with the '80s and '90s in the bonus deck") {
  const Scratch scratch;
  const popcorn::Settings settings =
      popcorn_with({"films=" + scratch.write("list.csv", made_up_list(200, true)), "rules.cards=6",
                    "rules.bonus_cards=2", "rules.bonus_deck=alternate"});
  const std::vector<popcorn::Movie> movies = make_movies(settings);
  REQUIRE(movies.size() == 16);
  CHECK(movies[0].title == "\"The Woman 0\", of 1970");
  CHECK(movies[0].genre_names(settings) == Strings{"western", "drama"});
  CHECK(settings.decades[index(movies[0].decade)] == "1970s");
  CHECK(movies[0].difficulty < movies[11].difficulty);
  CHECK(movies[11].title == "\"Picture 31\", of 2001");
  CHECK(movies[14].title == "\"Picture 11\", of 1981");
  CHECK(movies[15].title == "\"Picture 21\", of 1991");
  CHECK(movies[15].decade == decade_of(popcorn::Side::nineties));
}

TEST_CASE("Film lists: without fame, Popcorn's deck is a sample that only film_seed changes") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(600, false));
  const Strings deck = titles_in(popcorn_with({films}));
  CHECK(std::set(deck.begin(), deck.end()).size() == 250);
  CHECK(titles_in(popcorn_with({films, "seed=2"})) == deck);
  CHECK(titles_in(popcorn_with({films, "film_seed=2"})) != deck);
}

TEST_CASE("Film lists: one that is too short for Popcorn is refused with the setting to change") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(41, true));
  CHECK_THROWS_WITH(popcorn_with({films}),
                    has_text("needs 250 films, but the list has 41; set rules.cards to 20 or less"));
  CHECK(titles_in(popcorn_with({films, "rules.cards=20"})).size() == 40);
  CHECK_THROWS_WITH(popcorn_with({films, "rules.cards=20", "rules.bonus_deck=shuffled"}),
                    has_text("has 21 outside the '80s"));
  CHECK_THROWS_WITH(popcorn_with({films, "rules.cards=5", "rules.bonus_deck=shuffled"}),
                    has_text("rules.bonus_cards to 10 or less"));
}

TEST_CASE("Film lists: an affinity for one of the list's genres or decades wins more at Popcorn") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(600, true));
  for (const std::string name : {"western", "drama", "1970s"})
    CHECK(at_least(measured(played("popcorn", {films, "games=8000", "players.1.affinity." + name + "=2"}),
                            "players.1.win_rate")) > 0.25);
}

TEST_CASE("Film lists: each genre of a film adds its affinity, and one that no film has brings a warning") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(600, true));
  const popcorn::Settings settings =
      popcorn_with({films, "players.1.affinity.western=2", "players.1.affinity.drama=-0.5"});
  const popcorn::Movie movie = make_movies(settings).front();
  CHECK_THAT(settings.players[0].expertise.edge_over(movie) - settings.players[1].expertise.edge_over(movie),
             near(1.5, 1e-12));

  const auto warnings_with = [&](const std::string& name) {
    return variant_of("popcorn", {films, "players.2.affinity." + name + "=1"}).resolved_settings().warnings;
  };
  CHECK(warnings_with("drama").empty());
  CHECK_THAT(warnings_with("scifi").at(0), has_text("affinity.scifi has no effect"));
  CHECK_THAT(warnings_with("1980s").at(0), has_text("they count as 2000s or 1970s"));

  // An earlier run.toml has a 0 for each genre that its release found in the list.
  CHECK(variant_of("popcorn", {films, "players.all.affinity.adult=0"}).resolved_settings().warnings.empty());
  CHECK_THAT(warnings_with("wetsern").at(0), has_text("did you mean western?"));
}

TEST_CASE("Film lists: a WORD counts inside other words, and a THING needs a whole example") {
  const Scratch scratch;
  const std::string list = scratch.write(
      "list.csv",
      "title\nThe Man Who Fell to Earth\nThe Manchurian Candidate\nA WOMAN Under the Influence\n"
      "the manchurian candidate\n101 Dalmatians\nOne Flew Over the Cuckoo’s Nest\nGone\nFirst Blood\n"
      "The Second One\nThe Numbers\nHot Dogs\nDogma\n");
  const poker::Repertoire repertoire =
      poker::settings_of({"films=" + list, "rules.words=MAN",
                          R"(rules.things.snacks=["hot dog","cuckoo's nest"])",
                          "rules.categories=numbers,snacks"})
          .repertoire;
  using poker::Card;
  CHECK(titles_in(repertoire.pool(Card::word, {})) ==
        Strings{"A WOMAN Under the Influence", "The Man Who Fell to Earth", "The Manchurian Candidate"});
  CHECK(titles_in(repertoire.pool(Card::thing, {})) ==
        Strings{"101 Dalmatians", "One Flew Over the Cuckoo’s Nest", "The Second One"});
  CHECK(titles_in(repertoire.pool(Card::thing, {}), 1) == Strings{"First Blood"});
  CHECK(titles_in(repertoire.pool(Card::thing, poker::Topic{1})) ==
        Strings{"Hot Dogs", "One Flew Over the Cuckoo’s Nest"});
}

TEST_CASE("Film lists: at Poker, one famous title among flops is nearly always recalled") {
  std::string text = "title,votes\nThe Phantom Menace,1000000\n";
  for (int film = 0; film < 5000; ++film)
    text += fmt::format("{} {},{}\n", film < 17 ? "Menace" : "Picture", film, film);
  const Scratch scratch;
  const poker::Rules rules(
      poker::settings_of({"films=" + scratch.write("list.csv", text), "rules.words=menace",
                          "model.half_known_rank=10", "model.overload=0"}));
  const poker::Recall recall = rules.opening(poker::Card::word, {}).recall[Player{0}];
  // Eighteen titles of the same average fame would leave a team with none in a third of its hands.
  CHECK_THAT(recall.titles_left(Seat{0}), near(1, 0.02));
  CHECK(recall.chance_before(Seat{0}, 0) > 0.97);
}

TEST_CASE("Film lists: replays show real titles, and Poker's never repeat one by mistake") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(600, true));
  CHECK_THAT(popsim({"replay", "popcorn", "--set", films}).out, has_text("(It is \"Picture "));

  const Variant poker = variant_of(
      "poker", {films, "rules.words=man", "rules.cards.thing=0", "rules.hands=1", "model.repeat_rate=0"});
  std::set<std::string> said;
  for (const std::string& line : poker.setup->replay(0).lines) {
    if (const std::size_t at = line.find("\"The Woman "); at != std::string::npos)
      CHECK(said.insert(line.substr(at, line.rfind('"') - at)).second);
  }
  CHECK(said.size() > 5);
}

TEST_CASE("Film lists: both games keep their invariants on one") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(600, GENERATE(false, true)));
  CHECK(variant_of("poker", {films, "players=shark,random"}).setup->verify({0, 20}) > 100);
  CHECK(variant_of("popcorn", {films, "players=shark,random", "rules.bonus_deck=alternate"})
            .setup->verify({0, 3}) > 100);
}

TEST_CASE("Film lists: a results folder keeps one, so a rerun plays it though the original has changed") {
  const Scratch scratch;
  scratch.write("list.csv", made_up_list(600, true));
  const std::string experiment =
      scratch.write("night.toml", "game = \"poker\"\nfilms = \"list.csv\"\ngames = 200\n");
  const Output first = popsim({"run", experiment, "--out", scratch / "out", "--format", "csv"});
  CHECK_THAT(first.err, has_text("fame from \"votes\""));

  scratch.write("list.csv", made_up_list(20, true));
  const Output again = popsim({"run", scratch / "out/run.toml", "--format", "csv"});
  CHECK(parse_csv(first.out).size() > 1);
  CHECK(again.out == first.out);
  CHECK_THAT(again.err, has_text("600 films") && !has_text("has changed"));
}

TEST_CASE("Film lists: variants share one reading of the file, and of each pool") {
  const Scratch scratch;
  const std::string films = "films=" + scratch.write("list.csv", made_up_list(600, true));
  const auto settings_of = []<class G>(const Variant& variant, std::type_identity<G>) {
    return dynamic_cast<const SetupOf<G>&>(*variant.setup).settings();
  };
  const Variant match = variant_of("poker", {films});
  CHECK(
      settings_of(match.with("", {{{"rules", "hands"}, 2}}), std::type_identity<Poker>()).repertoire.pools ==
      settings_of(match, std::type_identity<Poker>()).repertoire.pools);
  const Variant night = variant_of("popcorn", {films});
  REQUIRE(settings_of(night, std::type_identity<Popcorn>()).shelf != nullptr);
  CHECK(settings_of(night.with("", {{{"rules", "cards"}, 9}}), std::type_identity<Popcorn>()).shelf ==
        settings_of(night, std::type_identity<Popcorn>()).shelf);
}

TEST_CASE("Film lists: words counts each word's titles, and gives the pot that a run does") {
  const Scratch scratch;
  const std::string list = scratch.write("list.csv", made_up_list(200, true));
  const std::vector<Record> rows =
      parse_csv(popsim({"words", list, "THE", "man", "Zebra", "--format", "csv"}).out);
  REQUIRE(rows.size() == 3);
  CHECK(row_with(rows, {{"word", "THE"}}).at("titles") == "100");
  CHECK(row_with(rows, {{"word", "man"}}).at("titles") == "20");
  CHECK(std::stod(row_with(rows, {{"word", "Zebra"}, {"titles", "0"}}).at("pot")) == 0);
  const Trial trial =
      played("poker", {"films=" + list, "games=1000", "rules.words=man", "rules.cards.thing=0"});
  CHECK_THAT(std::stod(rows[1].at("pot")), near(measured(trial, "pot").value, 1e-6));
}

TEST_CASE("Film lists: with no word, words suggests some for short, middling and long hands") {
  const Scratch scratch;
  const std::string list = scratch.write("list.csv", made_up_list(200, true) + "Zebra,2001,,1\n");
  const std::string out = popsim({"words", list, "--games", "200"}).out;
  CHECK_THAT(out, has_text("For a short hand, name zebra."));
  CHECK_THAT(out, has_text("For a middling hand, name woman."));
  CHECK_THAT(out, has_text("For a long hand, name picture or the."));
  CHECK(popsim({"words"}).status == 2);
  CHECK_THAT(popsim({"words", scratch / "none.csv"}).err, has_text("none.csv: can't read the file"));
}

}  // namespace popsim::test
