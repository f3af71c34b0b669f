// The page and the native program give the same CSV files, for every command and game.

import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { address, downloaded, finished, linkTo, program, requestOf, rules, test } from "./support";

const titles = ["The Man", "The Love Boat", "Man of the Year", "Love Story", "Amélie", "The Last Man"];

/** `ladder` reads what `balance` wrote, and `fit` what `ladder` wrote. */
const linesFor = (game: keyof typeof rules) => [
  `run ${game} --games 3k --log-games`,
  `compare ${game} --games 1k --rule ${rules[game]}`,
  `sweep ${game} --games 300 --vary rules.time_limit=2..5 --vary seed=1,2`,
  `audit ${game} --games 200 --sample 2`,
  "balance family.toml --games 2k",
  "ladder family.toml --ladder ladder.toml --played 1,2=1 --played 1,2=2 --played 1,2=1",
  "fit family.toml --scores sheet.csv --games 1k --sample 400",
  `review ${game} --games 500`,
  `tournament ${game} --games 200`,
  `advise ${game} --games 300`,
  `learn ${game} --games 1k`,
  `odds ${game}`,
  `replay ${game} --game 3 --rule ${rules[game]}`,
  `settings ${game}`,
  `metrics ${game}`,
  `rules ${game}`,
  ...(game === "poker" ? ["words films.csv --games 100"] : []),
];

async function inThePage(page: Page, line: string, inputs: Record<string, string>) {
  const request = requestOf(line);
  await page.goto(linkTo("lab", { ...request, inputs }));
  await expect(page.getByText(`Options of ${request.command}`)).toBeVisible();
  await finished(page);
  await page.getByText("Download the results").click();
  const files = unzipSync(await downloaded(page, "All files, as a zip"));
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

/** To more digits than a CSV file has. The two math libraries differ in the last bits of exact odds. */
const parsed = (json: string) =>
  JSON.parse(json, (_, value) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(11)) : value,
  );

const csvFiles = (names: string[]) => names.filter((name) => /^[^/]*\.csv$/.test(name)).sort();

for (const game of ["chef", "popcorn", "poker"] as const) {
  test(`every command of ${game} gives the native program's bytes`, async ({ page }, info) => {
    const cwd = info.outputPath();
    mkdirSync(cwd, { recursive: true });
    const native = (line: string) => {
      const { status, stdout, stderr } = spawnSync(program, line.split(" "), { cwd, encoding: "utf8" });
      expect([0, 3], stderr).toContain(status);
      return stdout;
    };
    const init = `init ${game} - --players Ann,Zoë:9`;
    const inputs: Record<string, string> = {
      "family.toml": native(init),
      "films.csv": `title\n${titles.join("\n")}\n`,
    };
    const withoutComments = (text: string) => text.replace(/^#.*\n/gm, "");
    const written = JSON.parse((await inThePage(page, init, {}))["answer.json"] ?? "").text;
    expect(withoutComments(written)).toBe(withoutComments(native(init)));

    for (const line of linesFor(game)) {
      await test.step(line, async () => {
        for (const [name, text] of Object.entries(inputs)) writeFileSync(`${cwd}/${name}`, text);
        const files = await inThePage(page, line, inputs);
        const names = csvFiles(Object.keys(files));
        if (/^(odds|replay|settings|metrics|rules|words) /.test(line)) {
          // A listing has no files, so its tables are compared as JSON. Its sentences name flags.
          const { statements, notes, follow_ups, ...tables } = parsed(native(`${line} --format json`));
          return expect.soft(parsed(files["answer.json"] ?? "")).toMatchObject(tables);
        }
        const out = line.split(" ")[0];
        native(`${line} --out ${out}`);
        expect(names).not.toEqual([]);
        expect.soft(names).toEqual(csvFiles(readdirSync(`${cwd}/${out}`)));
        for (const name of names)
          expect.soft(files[name], name).toBe(readFileSync(`${cwd}/${out}/${name}`, "utf8"));
        for (const name of ["ladder.toml", "sheet.csv"]) if (files[name]) inputs[name] = files[name];
      });
    }
  });
}

test("no command is left out of those", async ({ page }) => {
  await page.goto(`${address}#lab`);
  await finished(page);
  const offered = await page.getByLabel("Command", { exact: true }).locator("option").allTextContents();
  expect(offered.sort()).toEqual(["init", ...linesFor("poker").map((line) => line.split(" ")[0])].sort());
});
