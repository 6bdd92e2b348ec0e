// What every test of the page has: its language's words, the command, and a watch on the network.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PAGE } from "../browsers.js";
import { chinese } from "../page/chinese.ts";
import { english } from "../page/english.ts";

export { expect };

export const test = base.extend({
  words: ({ locale }, use) => use(locale.startsWith("zh") ? chinese : english),

  open: async ({ page }, use) => {
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (line) => line.type() === "error" && troubles.push(line.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) troubles.push(url);
    });
    await use(async (address = "") => {
      await page.goto(`${PAGE}#${address}`);
      await page.waitForSelector("[aria-current]");
    });
    expect(troubles).toEqual([]);
  },
});

/** What a shell command prints. `tromino` must be on the path. */
export function shell(command, cwd) {
  return execFileSync("sh", ["-c", command], { cwd, maxBuffer: 1 << 28, encoding: "utf8" });
}

export async function enter(page, id, text) {
  await page.fill(`#${id}`, text);
  await page.press(`#${id}`, "Enter");
}

export async function downloaded(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The colour of the map at a distance in pixels from its middle, once it is drawn. */
export function colourAt(page, [down, across] = [0, 0]) {
  return page.locator("#map").evaluate(
    async (canvas, [down, across]) => {
      await new Promise(requestAnimationFrame);
      const [x, y] = [canvas.width / 2 + across, canvas.height / 2 + down];
      const [...rgb] = canvas.getContext("2d").getImageData(x, y, 1, 1).data.subarray(0, 3);
      return `#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    },
    [down, across],
  );
}

export function paste(page, id, text) {
  return page.locator(`#${id}`).evaluate((area, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    area.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

/** From now on, `labels` gives the text that was drawn on the last picture. */
export function recordLabels(page, context = "CanvasRenderingContext2D") {
  return page.addInitScript((context) => {
    const { prototype } = window[context];
    const { clearRect, fillText } = prototype;
    window.labels = [];
    prototype.clearRect = function (...given) {
      window.labels = [];
      clearRect.apply(this, given);
    };
    prototype.fillText = function (text, ...given) {
      window.labels.push(text);
      fillText.call(this, text, ...given);
    };
  }, context);
}

export function labels(page) {
  return page.evaluate(() => window.labels);
}
