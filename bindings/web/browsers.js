// How the tests, the benchmark and the screenshots reach the page.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const PAGE = new URL("../../target/tromino.html", import.meta.url).href;

/** The first program on the path that has one of these names. */
export function installed(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

/** With no Chromium on the path, Playwright looks for its own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? installed(["chromium", "chromium-browser"]),
};
