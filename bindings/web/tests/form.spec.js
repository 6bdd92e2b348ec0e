import { colourAt, downloaded, enter, expect, test } from "./fixtures.js";

const PLACED = "size=16&hole=0,1&at=0.5,1.5,6";

test("a bad field gets its reason, and the last good board stays", async ({
  page,
  open,
  words,
}) => {
  for (const [field, typed, place, reason] of [
    ["size", "<img src=x>", "size", "size"],
    ["size", "2^99", "size", "size"],
    ["size", "5x5", "tiling", "five-by-five"],
    ["hole", "16,0", "hole", "off-board"],
    ["hole", "1;;", "hole", "hole"],
    ["variant", "-1", "variant", "variant"],
  ]) {
    await open(PLACED);
    await page.reload();
    await enter(page, field, typed);
    await expect(page.locator(`#${place}-problem`)).toContainText(words.refusals[reason]([16, 16]));
    await expect(page.locator(`#${field}`)).toHaveValue(typed);
    await page.click("#save-text");
    await expect(page.locator("#file-result")).toHaveText(words.mendFirst);
    await page.waitForTimeout(400);
    expect(new URL(page.url()).hash).toBe(`#${PLACED}`);
    expect(await colourAt(page)).toBe("#000000");
  }
});

test("a refused size takes effect once its hole is mended", async ({ page, open, words }) => {
  await open(PLACED);
  await enter(page, "size", "5");
  await page.getByRole("button", { name: words.useHole([0, 0]) }).click();
  await expect(page).toHaveURL(/#size=5&hole=0,0$/);
});

test("the place outlasts a visit to Check and a new window size", async ({ page, open }) => {
  await open(PLACED);
  await page.click("#check-tab");
  await page.click("#example");
  await page.click("#zoom-in");
  await page.click("#board-tab");
  await page.setViewportSize({ width: 900, height: 500 });
  await page.waitForTimeout(400);
  expect(new URL(page.url()).hash).toBe(`#${PLACED}`);
  expect(await colourAt(page)).toBe("#000000");
});

test("a double-click only zooms, and Back undoes a click", async ({ page, open }) => {
  await open("size=64&at=20.5,30.5,10");
  await page.dblclick("#map");
  await expect(page).toHaveURL(/#size=64&at=20\.\d+,30\.\d+,5$/);
  await page.click("#map");
  await expect(page.locator("#hole")).toHaveValue("20,30");
  await page.goBack();
  await expect(page.locator("#hole")).toHaveValue("1,2");
  await expect(page).toHaveURL(/,5$/);
});

test("a click that ends some typing acts on what was typed", async ({ page, open }) => {
  await open();
  // Each of these makes a message come or go above the button.
  await enter(page, "size", "0");
  await page.fill("#size", "4");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click("#save-text", { delay: 100 }),
  ]);
  expect(download.suggestedFilename()).toBe("board.txt");
  await expect(page.locator("#file-result")).toContainText("-n 4x4");
  await page.fill("#size", "6");
  await page.click("#next-variant", { delay: 100 });
  await expect(page.locator("#variant")).toHaveValue("1");
});

test("a second export waits for the first", async ({ page, open, words }) => {
  await open("size=2048");
  await page.click("#save-text");
  await downloaded(page, "save-png");
  await expect(page.locator("#file-result p")).toHaveText(
    ["board.txt", "board.png"].map((name) => words.saved(name, true)),
  );
});

test("sizes and cells are taken as people type them", async ({ page, open, words }) => {
  await open();
  for (const [typed, size] of [
    ["2^16x2^16", [65536, 65536]],
    ["2⁵", [32, 32]],
    ["2**4 × １０", [16, 10]],
    ["2560 4096", [2560, 4096]],
  ]) {
    await enter(page, "size", typed);
    await expect(page.locator("#summary")).toContainText(words.size(size));
  }
  await page.click("#larger");
  await expect(page.locator("#summary")).toContainText(words.size([5120, 8192]));
  for (const [index, typed] of ["(0, 3)", "1 3", "（２，３）", "[3;3]"].entries()) {
    await enter(page, "hole", typed);
    await enter(page, "cell", typed);
    await expect(page.locator("#readout")).toHaveText(words.holeAt([index, 3]));
  }
  await expect(page).toHaveURL(/at=3.5,3.5,/);
  await enter(page, "cell", "5120,0");
  await expect(page.locator("#cell-problem")).toContainText("5119");
});
