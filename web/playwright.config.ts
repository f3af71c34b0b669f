import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const minute = 60_000;

// The limits are only to end a hang, and so leave room for a slow and busy machine.
export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web/test-results",
  testMatch: process.env.POPSIM_BENCH ? "*.bench.ts" : "*.spec.ts",
  reporter: "list",
  workers: process.env.POPSIM_BENCH ? 1 : 2,
  fullyParallel: true,
  timeout: 10 * minute,
  expect: { timeout: 5 * minute },
  use: {
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      testMatch: process.env.POPSIM_BENCH ? [] : "screens.spec.ts",
      use: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
    },
  ],
});
