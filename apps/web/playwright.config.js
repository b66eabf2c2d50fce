// scripts/test-web runs these tests.
import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser.mjs";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/setup.mjs",
  outputDir: "../../build/web/test-results",
  reporter: "list",
  workers: 1,
  // Without a GPU, on a busy machine, a frame can take seconds.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, viewport: { width: 900, height: 700 } },
});
