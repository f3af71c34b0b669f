// Each figure of docs/poker.md is read from the page, and played again on fewer matches.

#include <cmath>

#include "sim/base/files.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

std::string poker_page() { return read_bytes(in_project("docs/poker.md"), 1U << 20U); }

/// The cells of the table whose first line begins so, without their backquotes.
std::vector<Strings> table_headed(const std::string& start) {
  std::vector<Strings> rows;
  for (std::string line : split(poker_page(), '\n')) {
    if (rows.empty() ? !line.starts_with(start) : line.starts_with("|---")) continue;
    if (!line.starts_with('|')) break;
    std::erase(line, '`');
    Strings& cells = rows.emplace_back();
    for (const std::string& cell : split(line.substr(1, line.size() - 2), '|'))
      cells.emplace_back(trim(cell));
  }
  REQUIRE(rows.size() >= 3);
  return rows;
}

Trial replayed(Strings settings, const std::string& source = "poker") {
  settings.emplace_back("games=4000");
  return played(source, settings);
}

/// The page rounds, and its own figures come from at least five times as many matches.
void check_figure(const std::string& shown, const Trial& trial, const std::string& metric,
                  double divisor = 1) {
  CAPTURE(shown, metric);
  const double unit = (shown.ends_with('%') ? 0.01 : 1) * divisor;
  const double rounding = shown.find('.') == std::string::npos ? 0.5 : 0.05;
  const Estimate estimate = measured(trial, metric);
  CHECK_THAT(estimate.value, near(std::stod(shown) * unit,
                                  rounding * unit + tolerated_errors * std::sqrt(1.2) * error_of(estimate)));
}

/// Checks each cell that has a figure against what `play` gives for its row's and its column's heading.
void check_win_rates(const std::string& start, const std::string& metric, const auto& play) {
  const std::vector<Strings> rows = table_headed(start);
  for (std::size_t row = 1; row < rows.size(); ++row) {
    for (std::size_t column = 1; column < rows[row].size(); ++column) {
      CAPTURE(rows[row][0], rows[0][column]);
      if (!rows[row][column].empty())
        check_figure(rows[row][column], play(rows[row][0], rows[0][column]), metric);
    }
  }
}

/// The word that follows a phrase of the page's prose.
std::string figure_after(const std::string& phrase) {
  std::string page = poker_page();
  std::ranges::replace(page, '\n', ' ');
  const std::size_t at = page.find(phrase);
  REQUIRE(at != std::string::npos);
  std::string word = split(page.substr(at + phrase.size()), ' ').front();
  if (word.ends_with('.')) word.pop_back();
  return word;
}

}  // namespace

TEST_CASE("docs/poker.md: the pot and the length of a hand, by word", "[slow]") {
  const std::vector<Strings> rows = table_headed("| word | titles");
  for (const Strings& row : std::span(rows).subspan(1)) {
    const Strings settings = {"rules.cards.thing=0", "rules.words=['" + fold_case(row[0]) + "']"};
    CHECK_THAT(join(variant_of("poker", settings).setup->replay(0).lines, "\n"),
               has_text("(" + row[1] + " titles)"));
    const Trial trial = replayed(settings);
    constexpr int hands = 6;
    check_figure(row[2], trial, "pot");
    check_figure(row[3], trial, "length", hands);
    check_figure(row[4], trial, "sudden_deaths", hands);
  }
}

TEST_CASE("docs/poker.md: the tables of win rates", "[slow]") {
  check_win_rates("| | `skeptic`", "players.1.win_rate",
                  [](const std::string& own, const std::string& rival) {
                    return replayed({"players=" + own + "," + rival});
                  });
  check_win_rates("| how often it then calls", "players.1.win_rate",
                  [](const std::string& bluffs, const std::string& calls) {
                    const std::map<std::string, std::string> rates = {{"never bluff", "0"},
                                                                      {"bluff when stuck", "1"},
                                                                      {"never", "0"},
                                                                      {"half the time", "0.5"},
                                                                      {"always", "1"}};
                    return replayed({"players.Us.bluff_rate=" + rates.at(bluffs),
                                     "players.Them.call_rate=" + rates.at(calls)},
                                    in_project("configs/poker-bluffs.toml"));
                  });
  check_win_rates("| it calls an unknown title when", "players.1.win_rate",
                  [](const std::string& rival, const std::string& trust) {
                    return replayed({"players=skeptic,bluffer", "players.1.trust_above=" + trust,
                                     rival.ends_with("bluff_rate = 0") ? "players.2.bluff_rate=0"
                                                                       : "players.2.bluff_rate=1"});
                  });
  check_win_rates("| | THE", "seats.2.win_rate", [](const std::string& teams, const std::string& word) {
    return replayed({"players.all.strategy=" + split(teams, ' ').back(), "rules.hands=1",
                     "rules.cards.thing=0", "rules.words=['" + fold_case(word) + "']"});
  });
}

TEST_CASE("docs/poker.md: the figures in its prose", "[slow]") {
  const Trial honest = replayed({});
  check_figure(figure_after("teams a match takes "), honest, "length");
  check_figure(figure_after(figure_after("teams a match takes ") + " answers and "), honest, "minutes");
  check_figure(figure_after("the mean pot is "), honest, "pot");
  check_figure(figure_after("opens the first one wins "), honest, "seats.2.win_rate");
  check_figure(figure_after("between `honest` teams and "), replayed({"players=shark,shark"}),
               "seats.2.win_rate");
  check_figure(figure_after("(`nerve = 1`) wins "), replayed({"players=shark,shark", "players.1.nerve=1"}),
               "players.1.win_rate");
}

}  // namespace popsim::test
