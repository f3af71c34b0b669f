import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import type { Options, Request } from "../src/engine/types";
import { hashOf, type Screen } from "../src/link";

export const root = resolve(import.meta.dirname, "../..");
export const pagePath = `${root}/build/web/popsim.html`;
export const address = pathToFileURL(pagePath).href;
export const program = process.env.POPSIM ?? `${root}/build/release/popsim`;
export const rules = { chef: "pop_limit", popcorn: "swap_limit", poker: "one_pass" };

/** Every test fails if the page throws, or asks for anything but itself. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(address))
        problems.push(request.url());
    });
    await use(page);
    expect(problems).toEqual([]);
  },
});

export function requestOf(line: string): Request {
  const [head = "", ...flags] = line.split(" --");
  const [command = "", ...operands] = head.split(" ");
  const options: Options = {};
  for (const [name = "", value] of flags.map((flag) => flag.split(" ")))
    options[name] = value ? [...((options[name] as string[] | undefined) ?? []), value] : true;
  return { command, operands, options };
}

export const linkTo = (screen: Screen, request: Request, game = "chef") =>
  address + hashOf(screen, { game, request });

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const results = (page: Page) => page.locator(".results:visible");

export async function finished(page: Page) {
  const outcome = results(page).getByText("Finished.", { exact: true }).or(results(page).getByRole("alert"));
  await expect(outcome.first()).toBeAttached();
  expect(await outcome.first().textContent()).toBe("Finished.");
}

export async function downloaded(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

export async function upload(page: Page, label: string, name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

/** Checks what is shown with axe, by day and by night, and that it fits. Pictures go to build/web/screens. */
export async function inspect(page: Page, name: string) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const path = `${root}/build/web/screens/${test.info().project.name}-${colorScheme}-${name}.png`;
    await page.screenshot({ path, fullPage: (await page.getByRole("dialog").count()) === 0 });
    // axe can't run in the lid's frame, which allows no scripts.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false });
    expect.soft((await axe.analyze()).violations.map(({ id, nodes }) => [id, nodes[0]?.html])).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}
