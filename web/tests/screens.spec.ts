// Each screen as its user would go through it, on a desktop and on a phone.

import { expect, type Page } from "@playwright/test";
import { address, button, downloaded, finished, inspect, linkTo, results, test, upload } from "./support";

async function join(page: Page, name: string, age: string) {
  await button(page, "Someone new joins").click();
  await page.getByLabel("Name of the new player").fill(name);
  await page.getByLabel("Age of the new player").fill(age);
  await button(page, "Join the table").click();
}

test("a family plays a game night, and takes its sheet away", async ({ page }) => {
  await page.goto(address);
  await expect(button(page, "Zoe won")).toBeVisible();
  await inspect(page, "night");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);

  await page.getByLabel("Name of player 3").fill("Mia");
  await page.getByLabel("Age of player 3").fill("6");
  await page.keyboard.press("Enter");
  await expect(button(page, "Mia won")).toBeVisible();
  const handicaps = page.locator(".players li > p");
  const atFirst = await handicaps.allTextContents();
  await button(page, "Mia won").click();
  await expect(handicaps).not.toHaveText(atFirst);
  await button(page, "Undo the last game").click();
  await expect(handicaps).toHaveText(atFirst);

  await button(page, "Ann won").click();
  await expect(page.getByText("are for game 2")).toBeVisible();
  await join(page, "Gran", "80");
  await page.getByLabel("Bo sits out").check();
  await button(page, "Gran won").click();
  await expect(page.locator(".players li").last()).toContainText("Won 1 of 1");
  const now = await handicaps.allTextContents();
  await page.reload();
  await expect(handicaps).toHaveText(now);

  await page.getByText("The record of games").click();
  await expect(page.getByText("Ann, Mia, and Gran played.")).toBeVisible();
  await inspect(page, "night-played");
  const sheet = await downloaded(page, "Export the sheet");
  await button(page, "Undo the last game").click();
  await upload(page, "Import a sheet", "sheet.csv", sheet);
  await expect(page.getByText("The earlier record is kept")).toBeVisible();
  await expect(handicaps).toHaveText(now);
  await expect(page.getByLabel("Saved tables").locator("option")).toHaveCount(2);

  // A sheet's own rungs count, and a later newcomer has no part in its games.
  await upload(page, "Import a sheet", "own.csv", Buffer.from("winner,Ann rung,Mia rung\ntie,0,4\n"));
  await expect(handicaps.nth(2)).toHaveText("starts with 4 points.");
  await join(page, "Uncle", "");
  await button(page, "Uncle won").click();
  await expect(page.locator(".players li").last()).toContainText("Won 1 of 1");

  await button(page, "Print the lid").click();
  await expect(page.frameLocator("iframe").locator("body")).toContainText("Mia");
  await inspect(page, "lid");
});

test("a shipped rule is judged, and steps into a game", async ({ page }) => {
  await page.goto(`${address}#rule`);
  await expect(results(page).locator("canvas").first()).toBeVisible();
  await page.getByLabel("Cards", { exact: true }).fill("1");
  await expect(page.locator(".chosen")).toContainText("only their 1 highest card.");
  await button(page, "See what changes").click();
  await expect(results(page)).toContainText("only their 1 highest");
  await finished(page);
  await inspect(page, "rule");

  await button(page, /A typical game/)
    .first()
    .click();
  await button(page, "Skip to the rule").click();
  await expect(page.locator(".told .by-rule").first()).toContainText("House rule pop_limit");
  await expect(page.locator(".seat .piece").first()).toBeVisible();
  await inspect(page, "replay-chef");
});

test("the other games are drawn too", async ({ page }) => {
  for (const [game, piece] of [
    ["popcorn", ".tile"],
    ["poker", ".chip"],
  ]) {
    await page.goto(linkTo("lab", { command: "replay", operands: [`${game}`], options: {} }, game));
    await expect(page.getByLabel("Experiment or game")).toHaveValue(`${game}`);
    await page.getByLabel("Step", { exact: true }).fill("6");
    await expect(page.locator(`.felt ${piece}`).first()).toBeVisible();
    await inspect(page, `replay-${game}`);
  }
});

test("a rule is written with completion, and a fault is marked at its line", async ({ page }) => {
  await page.goto(linkTo("rule", { command: "compare", operands: ["chef"], options: { games: ["2k"] } }));
  await page.getByText("Write your own rule").click();
  await page.getByLabel("Start from a copy of").selectOption("a blank rule");
  const editor = page.getByRole("textbox", { name: "my_rule.lua" });
  await editor.fill('says = "Mine."\nfunction at_start(game)\n');
  await editor.pressSequentially("game.add_p");
  await page.getByRole("option", { name: /game.add_points/ }).click();
  await editor.pressSequentially("(1, 5) ?");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("game.add_points(1, 5) ?");
  await inspect(page, "editor");
  await editor.press("Backspace");
  await editor.pressSequentially("end");
  await expect(page.getByRole("option", { name: /at_end/ })).toBeVisible();
  await editor.press("Enter", { delay: 200 });
  await expect(editor).not.toContainText("at_end");
  await page.getByText("Change a setting of the game").click();
  await page.getByLabel("Setting to change").selectOption("rules.scoring");
  await button(page, "See what changes").click();
  await finished(page);
  await expect(results(page)).toContainText(/my rule/);
  await expect(results(page)).toContainText(/advanced scoring/);
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
});

test("a review's fix opens under Try a rule", async ({ page }) => {
  await page.goto(linkTo("review", { command: "review", operands: ["chef"], options: { games: ["10k"] } }));
  await finished(page);
  await page.getByLabel("Your own limits").fill("minutes<=5\n");
  await expect(results(page)).toContainText("The question has changed");
  await inspect(page, "review");
  await button(page, "Open under “Try a rule”").first().click();
  await expect(page.getByRole("heading", { name: "Try a rule" })).toBeVisible();
  await finished(page);
  await expect(results(page).getByRole("cell", { name: "ties", exact: true }).first()).toBeVisible();
});

test("a film list is refused until its encoding is picked", async ({ page }) => {
  await page.goto(`${address}#lab`);
  await finished(page);
  await inspect(page, "lab");
  const cyrillic = Buffer.from("title\n\xCC\xE8\xF0 1\n\xCC\xE8\xF0 2\n", "latin1");
  await upload(page, "Add files", "films.csv", cyrillic);
  await expect(button(page, "Use this encoding")).toBeDisabled();
  await page.getByLabel("Encoding", { exact: true }).selectOption("windows-1251");
  await inspect(page, "encoding");
  await button(page, "Use this encoding").click();
  await page.getByLabel("Command", { exact: true }).selectOption("words");
  await page.getByLabel("Operands").fill("films.csv\nмир");
  await button(page, "Run the command").click();
  await expect(results(page)).toContainText(/мир/i);
  await finished(page);
});
