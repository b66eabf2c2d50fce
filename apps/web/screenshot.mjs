// usage: node screenshot.mjs PACKAGE_FOLDER OUT.png
// The manual's picture of the page to drop files on. docs/images/remake runs it.
import { chromium } from "@playwright/test";

import { launchOptions, Site } from "./tests/browser.mjs";

const [folder, path] = process.argv.slice(2);
const site = await Site.start();
site.mount("/", folder);
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1200, height: 680 } });
await page.emulateMedia({ reducedMotion: "reduce" });
await page.goto(`${site.url}/drop/`);
await page.getByText("Triangles").waitFor();
await page.locator("diorama-viewer").evaluate((viewer) => {
  viewer.time = 4950;
  return viewer.drawn();
});
await page.screenshot({ path, animations: "disabled" });
await browser.close();
site.stop();
