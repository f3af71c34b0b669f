// Prints the page's times: each is the median of three, from opening a link in a new page.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { linkTo, program, requestOf, rules, test } from "./support";

const median = (times: number[]) => (times.toSorted((a, b) => a - b)[1] ?? 0) / 1000;

/** Runs in the page, and notes when it is ready, when it first answers and when it ends. */
function watch() {
  const times: number[] = [];
  const signs = ["h1", ".players, .verdict", ".results [data-phase=done]"];
  new MutationObserver(() => {
    while (document.querySelector(signs[times.length] ?? "none")) times.push(performance.now());
    if (times.length === signs.length) console.log(times.join());
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

for (const [game, rule] of Object.entries(rules)) {
  const family = game === "poker" ? "--players Ann,Zoe:7" : "--players Ann,Bo,Zoe:7";
  for (const [screen, line, nativeLine] of [
    ["night", `balance ${game} ${family}`, "balance family.toml"],
    ["rule", `compare ${game} --rule ${rule}`],
  ] as const) {
    test(line, async ({ browser }, info) => {
      const cwd = info.outputPath();
      const run = (words: string) => spawnSync(program, words.split(" "), { cwd }).stdout;
      mkdirSync(cwd, { recursive: true });
      writeFileSync(`${cwd}/family.toml`, run(`init ${game} - ${family}`));
      const rounds: number[][] = [];
      while (rounds.length < 3) {
        const page = await browser.newPage();
        await page.addInitScript(watch);
        const report = page.waitForEvent("console", { timeout: 120_000 });
        await page.goto(linkTo(screen, requestOf(line), game));
        const times = (await report).text().split(",").map(Number);
        await page.close();
        const start = performance.now();
        run(nativeLine ?? line);
        rounds.push([...times, performance.now() - start]);
      }
      const shown = ["ready", "first estimate", "end", "native"].map(
        (name, at) => `${name} ${median(rounds.map((round) => round[at] ?? 0)).toFixed(2)} s`,
      );
      console.log(`${line}: ${shown.join(", ")}`);
    });
  }
}
