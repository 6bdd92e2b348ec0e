// How the tests, the benchmark and the screenshots reach the page.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const PAGE = new URL("../../target/tromino.html", import.meta.url).href;

const installed = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** With no Chromium on the path, Playwright looks for its own. */
export const launchOptions = { executablePath: process.env.CHROMIUM ?? installed };
