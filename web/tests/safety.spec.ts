// Links from strangers, what earlier releases stored, and work that goes wrong.

import { readFileSync, statSync } from "node:fs";
import { expect } from "@playwright/test";
import { deflateSync, strToU8 } from "fflate";
import { readLink } from "../src/link";
import { address, button, finished, linkTo, pagePath, requestOf, results, root, test } from "./support";

const stored = (name: string) => readFileSync(`${root}/tests/formats/web/${name}`, "utf8").trim();
const endless = { command: "run", operands: ["chef"], options: { games: ["100B"] } };

test("the page is under 3.5 MB, with its libraries' notices", async ({ page }) => {
  expect(statSync(pagePath).size).toBeLessThan(3_500_000);
  await page.goto(`${address}#review`);
  await button(page, "Licenses").click();
  for (const name of ["Lua", "libcsv", "preact", "@codemirror/view", "chart.js"])
    await expect(page.getByRole("dialog")).toContainText(`===== ${name}`);
});

test("a link that is too large, damaged or too new is refused", () => {
  const data = (text: string) => Buffer.from(deflateSync(strToU8(text))).toString("base64url");
  expect(readLink(`#lab/1/${data(" ".repeat(5_000_000))}`).refusal).toContain("too large");
  expect(readLink(`#lab/1/${"A".repeat(70_000)}`).refusal).toContain("too large");
  expect(readLink(`#lab/1/${data('{"game":"chef","request":7}')}`).refusal).toContain("damaged");
  expect(readLink(stored("link-1.txt").slice(0, 60)).refusal).toContain("cut short");
  const options = Object.fromEntries(Array.from({ length: 1000 }, (_, name) => [name, true]));
  const crowded = JSON.stringify({ game: "chef", request: { ...endless, options } });
  expect(readLink(`#lab/1/${data(crowded)}`).question).toBeUndefined();
  expect(readLink("#lab/2/AAAA").refusal).toContain("later popsim");
});

test("a link and a record of format 1 open, and no link changes the record", async ({ page }) => {
  await page.goto(address + stored("link-1.txt"));
  await finished(page);
  await expect(results(page)).toContainText("The first seat starts with 3 points.");

  const record = { "popsim.table.old": stored("table-1.json"), "popsim.table.new": '{"format":2}' };
  await page.evaluate((items) => Object.assign(localStorage, items) && null, record);
  await page.getByRole("link", { name: "Game night" }).click();
  await expect(page.getByText("Game 2: Zoe won.")).toBeVisible();
  await expect(page.locator(".players p b")).toHaveText(["0", "8", "10"]);
  await expect(page.getByText("from a later popsim")).toBeVisible();

  const name = "<img src=x><b>Eve";
  await page.goto(
    linkTo("night", { command: "balance", operands: [], options: { players: ["Al,<b>Eve:8"] } }),
  );
  await expect(button(page, "<b>Eve won")).toBeVisible();
  await page.goto(
    linkTo("lab", { command: "replay", operands: ["chef"], options: { set: [`players.1.name="${name}"`] } }),
  );
  await expect(page.locator(".seat h3", { hasText: name })).toBeVisible();
  expect(await page.locator("main img").count()).toBe(0);
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(record);
});

test("no game is lost to a refusal, another tab or full storage", async ({ page }) => {
  await page.goto(linkTo("night", requestOf("balance chef --players Ann,Bo+Zoe:7")));
  await page.getByLabel("Ann sits out").check();
  await button(page, "Bo won").click();
  await expect(page.getByText("a game needs two sides")).toBeVisible();
  await page.getByLabel("Ann sits out").uncheck();
  const win = async (game: number) => {
    await button(page, "Ann won").click();
    await expect(page.getByText(`are for game ${game + 1}`)).toBeVisible();
  };
  await win(1);
  // A page hears nothing of its own writes, so this is as if another tab's had not been announced yet.
  await page.evaluate(() => localStorage.setItem(localStorage.key(0) ?? "", '{"format":2}'));
  await win(2);
  expect(await page.evaluate(() => Object.values(localStorage))).toContain('{"format":2}');
  await page.evaluate(() => Object.assign(Storage.prototype, { setItem: null }) && null);
  await win(3);
  await expect(page.getByText("won't keep the record")).toBeVisible();
  await page.goto(linkTo("night", requestOf("balance chef --players Al,Eve")));
  await expect(page.getByLabel("Saved tables")).toContainText("3 played");
});

test("a link's script has the sandbox", async ({ page }) => {
  const scripts = { "over its budget": "while true do end", "bad.lua:2": "io.open('x')" };
  for (const [refusal, body] of Object.entries(scripts)) {
    const inputs = { "bad.lua": `says = "Bad."\nfunction at_end(game) ${body} end` };
    await page.goto(
      linkTo("rule", { command: "compare", operands: ["chef"], options: { rule: ["bad.lua"] }, inputs }),
    );
    await expect(results(page).getByRole("alert")).toContainText(refusal);
    await expect(page.locator(".cm-lintRange-error")).toContainText(body);
  }
});

for (const hasRanks of [true, false]) {
  test(`long work shows progress and can be cancelled, on ${hasRanks ? "several workers" : "one"}`, async ({
    page,
  }) => {
    await page.addInitScript(
      (cores) => {
        Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
      },
      hasRanks ? 3 : 1,
    );
    await page.goto(linkTo("lab", endless));
    await expect(page.getByText(/games so far/)).toBeVisible();
    expect(page.workers().length).toBe(hasRanks ? 3 : 1);
    await button(page, "Cancel").click();
    await expect.poll(() => page.workers().length).toBe(0);
    await page.getByLabel("games", { exact: true }).fill("1k");
    await button(page, "Run the command").click();
    await finished(page);
  });
}
