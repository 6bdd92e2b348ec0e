import { readFileSync } from "node:fs";
import { expect, shell, test } from "./fixtures.js";

/** The words that the page has made: not the person's own text, a command or a judge's name. */
function spoken(page) {
  return page.$$eval("aside :is(.card, .problem, #dialect-summary)", (all) => {
    return all.map((one) => one.textContent).join("\n");
  });
}

async function expectOwnWords(page, words) {
  const text = await spoken(page);
  expect(text).not.toMatch(/^$|--\w|npy|dtype|preorder|undefined|null|tl,/);
  // A name starts with a capital, but English prose has words in lower case.
  if (words.tag !== "en") expect(text).not.toMatch(/(?<![\w.])[a-z]{2,}\b/);
}

test("every kind of fault has a sentence of its own", ({ words }) => {
  const source = readFileSync(
    new URL("../../../src/answers/fault/mod.rs", import.meta.url),
    "utf8",
  );
  const kinds = [...source.matchAll(/^ +\w+ = "([a-z-]+)",$/gm)].map((match) => match[1]);
  expect(Object.keys(words.faults)).toEqual(kinds);
  expect(new Set(Object.values(words.faults)).size).toBe(kinds.length);
});

test("each judge and each lack of a tiling is described", async ({ page, open, words }) => {
  const judges = shell("tromino judge --list").match(/^\S+/gm);
  const boards = ["6", "1x4&hole=0,0", "2x5&hole=0,2", "3&hole=", "5", "5x8&hole=2,1"];
  const addresses = [
    ...judges.map((name) => `dialect=${name}${name === "cses2423" ? "&size=6&hole=" : ""}`),
    ...boards.map((board) => `size=${board}`),
  ];
  const seen = new Set();
  for (const address of addresses) {
    await open(address);
    await page.reload();
    await page.waitForSelector("[aria-current]");
    await expectOwnWords(page, words);
    seen.add(await spoken(page));
  }
  expect(seen.size).toBe(addresses.length);
});

test("verdicts and comparisons are in the page's words", async ({ page, open, words }) => {
  await open("view=check");
  await page.click("#compare summary");
  await page.fill("#expected", shell("tromino solve -k 2"));
  for (const flags of [
    "--quadrants tl,bl,tr,br",
    "| sed 's/^4 4/4 5/'",
    "--tile-mark shape",
    "| head -3",
  ]) {
    await page.fill("#answer", `请输入\n${shell(`tromino solve -k 2 ${flags}`)}`);
    await expect(page.locator(".card")).toHaveCount(2);
    await expectOwnWords(page, words);
  }
});
