// Reports are opened in headless Chromium, with a probe that writes what it sees into the page.

#include <nlohmann/json.hpp>

#include "tests/support/support.h"

namespace popsim::test {
namespace {

constexpr std::string_view probe = R"(<script>
const problems = [];
addEventListener("error", (event) => problems.push(event.message || "a resource failed"), true);
addEventListener("securitypolicyviolation", (event) => problems.push("request for " + event.blockedURI));
console.error = console.warn = (message) => problems.push(String(message));
addEventListener("load", () => setTimeout(() => {
  const isDrawn = (figure) => {
    const canvas = figure.querySelector("canvas");
    if (!canvas) return figure.querySelectorAll("td[style]").length > 1;
    const { left, top, width, height } = Chart.getChart(canvas).chartArea;
    const pixels = canvas.getContext("2d").getImageData(left, top, width, height).data;
    return pixels.some((red, at) => at % 4 === 0 && pixels[at + 2] - red > 100);  // The data are blue.
  };
  const seen = {
    problems,
    requests: performance.getEntriesByType("resource").length,
    figures: [...document.querySelectorAll("figure")].map((figure) => (
      { title: figure.querySelector("h3").textContent, drawn: isDrawn(figure), source: figure.lastChild.textContent.split(": ").pop() })),
    starts: Object.fromEntries(Object.values(Chart.instances).map(({ canvas, scales }) => (
      [canvas.closest("figure").firstChild.textContent, scales.x.min]))),
    opening: document.querySelector("table, figure").tagName,
    text: document.querySelector("main").textContent,
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
  document.documentElement.textContent = "SEEN" + [...new TextEncoder().encode(JSON.stringify(seen))].join(" ") + " END";
}, 200));
</script>)";

Output browse(const Scratch& scratch, const std::string& arguments) {
  // Chromium won't start as root with its sandbox.
  return shell(
      "[ $EUID = 0 ] && as_root=--no-sandbox\n"
      "timeout 120 \"${POPSIM_BROWSER:-chromium}\" $as_root --headless --disable-gpu --disable-quic "
      "--no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' "
      "--window-size=500,900 --virtual-time-budget=5000 "
      "--user-data-dir=" +
      scratch / "browser" + " " + arguments);
}

nlohmann::json open_report(const Scratch& scratch) {
  std::string page = scratch.read("out/report.html");
  page.insert(page.find("<title>"), probe);
  const Output browser = browse(scratch, "--dump-dom " + scratch.write("probed.html", page));
  const std::size_t start = browser.out.find(">SEEN");
  CAPTURE(browser.err);
  REQUIRE(start != std::string::npos);
  std::istringstream numbers(browser.out.substr(start + 5));
  std::string json;
  for (int byte = 0; numbers >> byte;) json += static_cast<char>(byte);

  const nlohmann::json seen = nlohmann::json::parse(json);
  CHECK(seen["problems"].dump() == "[]");
  CHECK(seen["requests"] == 0);
  CHECK(seen["overflows"] == false);
  for (const nlohmann::json& figure : seen["figures"]) {
    CAPTURE(figure.dump());
    CHECK(figure["drawn"] == true);
    CHECK(std::filesystem::exists(scratch / ("out/" + figure["source"].get<std::string>())));
  }
  return seen;
}

}  // namespace

TEST_CASE("Each command's report draws its charts, with no error and no request", "[browser]") {
  using Case = std::pair<std::string, std::string>;
  const auto [line, title] = GENERATE(
      Case{"run configs/chef-family.toml --games 2k", "Win rates by seat"},
      Case{"compare chef --vary rules.scoring=basic,advanced --games 5k", "Differences in rates"},
      Case{"sweep chef --vary rules.max_shakes=100..199 --vary rules.row_size=1..10 --games 64",
           "Minutes by row size"},
      Case{"audit chef --games 1k --sample 2", "are within a quarter of"},
      Case{"balance chef --vary rules.row_size=3..6 --goal length=10 --games 3k", "The goal: 10 shakes"},
      Case{"balance configs/chef-family.toml --games 20k", "before and after"},
      Case{"tournament poker --games 300", "One player against a field"},
      Case{"advise popcorn --games 4k --players random,random", "What each line is worth"},
      Case{"learn popcorn --players 2 --games 3k", "What each habit is worth"},
      Case{"odds chef", "Total: the chances"});
  const Scratch scratch;
  CAPTURE(line);
  REQUIRE(run(line, scratch / "out").status == 0);
  const nlohmann::json seen = open_report(scratch);
  CHECK_THAT(seen["figures"].dump(), has_text(title));
  CHECK_THAT(seen["text"].get<std::string>(),
             has_text("Assumptions in force") && has_text("popsim " + line.substr(0, line.find(' '))));
}

TEST_CASE("The report of an evened table looks even, and gives the handicap", "[browser]") {
  const Scratch scratch;
  REQUIRE(run("balance configs/chef-family.toml --games 20k", scratch / "out").status == 0);
  const nlohmann::json seen = open_report(scratch);
  CHECK(seen["opening"] == "TABLE");
  CHECK_THAT(seen["text"].get<std::string>(), has_text("players.4.handicap") && !has_text("players.4.name"));
  CHECK(seen["starts"].at("Win rates by seat").get<double>() <= 0);
}

TEST_CASE("The lid prints on one page, even for eight unequal players", "[browser]") {
  const Scratch scratch;
  const std::string game = GENERATE("chef", "popcorn");
  REQUIRE(run("init " + game + " " + scratch / "a.toml" +
              " --players Ann,Bo:14,Cy:12,Di:10,Ed:8,Flo:6,Gus:5,Hal:4")
              .status == 0);
  run("balance " + scratch / "a.toml" + " --games 5k" +
          (game == "chef" ? " --set rules.scoring=advanced" : ""),
      scratch / "out");
  browse(scratch, "--print-to-pdf=" + scratch / "lid.pdf " + scratch / "out/lid.html");
  CHECK_THAT(scratch.read("out/lid.html"), has_text("Hal score"));
  CHECK(scratch.read("lid.pdf").find("/Count 1\n") != std::string::npos);
}

TEST_CASE("Names stay text in a report", "[browser]") {
  const Scratch scratch;
  const std::string name = "</script><!--<img src=x onerror=console.error(1)>{{title}}&amp;";
  const std::string file =
      scratch.write("names.toml", "game = 'chef'\nplayers = [{name = '" + name +
                                      "', handicap = 3}, {}]\n[[variants]]\nname = '" + name + "'");
  REQUIRE(popsim({"compare", file, "--games", "1000", "--out", scratch / "out"}).status == 0);
  const nlohmann::json seen = open_report(scratch);
  CHECK_THAT(seen["text"].get<std::string>(),
             has_text(name + "\" in place of") && has_text("players.1.handicap"));
  CHECK_THAT(seen["figures"].dump(), has_text("Scores, " + name));
}

}  // namespace popsim::test
