// Tries each view, saving, copying and Back in Firefox, which is on the path or named by $FIREFOX.
// Playwright drives only its own build of Firefox, so this uses Puppeteer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { installed, PAGE } from "./browsers.js";

const executablePath = process.env.FIREFOX ?? installed(["firefox", "firefox-esr"]);
const downloads = mkdtempSync(join(tmpdir(), "tromino-"));
const extraPrefsFirefox = {
  "browser.download.dir": downloads,
  "browser.download.folderList": 2,
  "browser.download.alwaysOpenPanel": false,
};
const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });

async function saved(name) {
  const path = join(downloads, name);
  for (let tries = 0; tries < 600 && !statSync(path, { throwIfNoEntry: false })?.size; tries++) {
    await sleep(100);
  }
  return readFileSync(path, "utf8");
}

try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const until = (condition) => page.waitForFunction(condition, { timeout: 60_000 });
  await page.goto(`${PAGE}#lang=en`);
  await page.waitForSelector("[aria-current]");

  await page.click("#larger");
  await until(() => document.getElementById("summary").textContent === "16 × 16 · 85 tiles");
  await until(() => {
    const map = document.getElementById("map");
    const [red, , blue] = map
      .getContext("2d")
      .getImageData(map.width / 2 + 8, map.height / 2 + 8, 1, 1).data;
    return red !== blue;
  });

  const board = `${execFileSync("tromino", ["solve", "-n", "16", "--hole", "1,2"])}`;
  await page.click("#save-text");
  assert.equal(await saved("board.txt"), board);
  await page.click("#copy-text");
  await until(() => document.getElementById("file-result").textContent.startsWith("Copied."));

  await page.evaluate(() => history.back());
  await until(() => document.getElementById("size").value === "8");
  await page.click("#redo");
  await until(() => document.getElementById("size").value === "16");

  await page.click("#steps-tab");
  await page.click("#forward");
  await until(() => document.querySelectorAll(".pending li").length === 5);

  await page.click("#check-tab");
  await page.click("#example");
  await until(() => document.getElementById("verdict").textContent.includes("“14” is at"));

  await page.click("#answer");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  assert.equal(await page.$eval("#answer", (area) => area.value), board);
  assert.deepEqual(errors, []);
  console.log("the page works in Firefox");
} finally {
  await browser.close();
  rmSync(downloads, { recursive: true });
}
