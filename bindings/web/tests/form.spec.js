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

test("the mouse can reach the offer to move the hole, across other cells", async ({
  page,
  open,
}) => {
  await open("size=16");
  await enter(page, "cell", "9,4");
  await page.hover("#map", { position: { x: 300, y: 300 } });
  await page.click("#put-hole");
  await expect(page.locator("#hole")).toHaveValue("9,4");
});

test("a slow double-click only zooms", async ({ page, open }) => {
  await page.clock.install();
  await open("size=64&at=20.5,30.5,10");
  await page.hover("#map");
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.clock.runFor(450);
  }
  await page.clock.runFor(1000);
  await expect(page).toHaveURL(/#size=64&at=.*,5$/);
});

test("Ctrl+Z undoes the last move, and not the last typing", async ({ page, open }) => {
  await open();
  await enter(page, "size", "16");
  await page.click("#map");
  await expect(page.locator("#hole")).not.toHaveValue("1,2");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#hole")).toHaveValue("1,2");
  await expect(page.locator("#size")).toHaveValue("16");
});

test("a size may be an exponent, or have its thousands parted", async ({ page, open, words }) => {
  await open();
  for (const [typed, side] of [
    ["k=5", 32],
    ["1,024", 1024],
    ["K = 3", 8],
    ["n=16", 16],
  ]) {
    await enter(page, "size", typed);
    await expect(page.locator("#summary")).toContainText(words.size([side, side]));
  }
});

test("a numbering that the board does not use is disabled", async ({ page, open, words }) => {
  await open("size=7&numbering=postorder");
  await expect(page.locator("#numbering")).toHaveValue("preorder");
  await expect(page.locator("#numbering option:disabled")).toHaveCount(2);
  await expect(page.locator("#numbering-note")).toHaveText(words.hasOneNumbering);
  await enter(page, "size", "8");
  await expect(page.locator("#numbering option:disabled")).toHaveCount(0);
});

test("each refusal of an export names its own limit", async ({ page, open, words }) => {
  await open("size=4096");
  await page.click("#copy-text");
  await expect(page.locator("#file-result")).toContainText(words.tooLargeToCopy);
  await page.click("#save-svg");
  await expect(page.locator("#file-result")).toContainText(words.tooLargeForSvg);
});
