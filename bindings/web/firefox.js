// Tries each view once in Firefox, which is on the path or named by $FIREFOX.
// Playwright drives only its own build of Firefox, so this uses Puppeteer.

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { installed, PAGE } from "./browsers.js";

const executablePath = process.env.FIREFOX ?? installed(["firefox", "firefox-esr"]);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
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

  await page.click("#steps-tab");
  await page.click("#forward");
  await until(() => document.querySelectorAll(".pending li").length === 5);

  await page.click("#check-tab");
  await page.click("#example");
  await until(() => document.getElementById("verdict").textContent.includes("“14” is at"));
  assert.deepEqual(errors, []);
  console.log("each view works in Firefox");
} finally {
  await browser.close();
}
