// Undo, Ctrl+Z and Back walk one list of boards.

import { enter, expect, test } from "./fixtures.js";

const WAYS_BACK = {
  Undo: (page) => page.click("#undo"),
  "Ctrl+Z": (page) => page.keyboard.press("Control+z"),
  Back: (page) => page.evaluate(() => history.back()),
};

async function expectBoard(page, words, side, hole) {
  await expect(page.locator("#size")).toHaveValue(`${side}`);
  await expect(page.locator("#hole")).toHaveValue(hole);
  await expect(page.locator("#summary")).toContainText(words.size([side, side]));
}

for (const [name, goBack] of Object.entries(WAYS_BACK)) {
  test(`${name} takes back one board at a time, and Redo returns`, async ({
    page,
    open,
    words,
  }) => {
    await open("at=4.5,5.5,6");
    await page.click("#map");
    await enter(page, "size", "16");
    await goBack(page);
    await expectBoard(page, words, 8, "4,5");
    await goBack(page);
    await expectBoard(page, words, 8, "1,2");
    await expect(page.locator("#undo")).toBeDisabled();
    await page.click("#redo");
    await page.keyboard.press("Control+Shift+z");
    await expectBoard(page, words, 16, "4,5");
    await expect(page.locator("#redo")).toBeDisabled();
  });

  test(`${name} takes back a refused click, and no more`, async ({ page, open, words }) => {
    await open("size=5&hole=0,0&at=1.5,1.5,5");
    await enter(page, "hole", "2,2");
    await page.click("#map");
    await expect(page.locator("#tiling-problem")).not.toBeEmpty();
    await goBack(page);
    await expect(page.locator("#tiling-problem")).toBeEmpty();
    await expectBoard(page, words, 5, "2,2");
  });
}

test("typing that has not taken effect goes first", async ({ page, open, words }) => {
  await open();
  await enter(page, "hole", "3,3");
  await page.fill("#size", "64");
  await page.keyboard.press("Control+z");
  await expectBoard(page, words, 8, "3,3");
  await page.fill("#size", "64");
  await page.goBack();
  await expectBoard(page, words, 8, "1,2");
});

test("a click acts at once, even if a drag follows", async ({ page, open }) => {
  await page.clock.install();
  await open("size=64&at=20.5,30.5,10");
  await page.hover("#map");
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.down();
  await page.mouse.up();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.move(100, 200, { steps: 3 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.inputValue("#hole")).toBe("20,30");
});

test("a double-click leaves nothing to undo", async ({ page, open, words }) => {
  await open("size=64&at=20.5,30.5,10");
  await enter(page, "hole", "3,3");
  await page.dblclick("#map");
  await expect(page).toHaveURL(/hole=3,3&at=.*,5$/);
  await expect(page.locator("#redo")).toBeDisabled();
  await page.click("#undo");
  await expectBoard(page, words, 64, "1,2");
});

test("a click that ends the typing of a size moves no hole", async ({ page, open, words }) => {
  await open();
  await page.fill("#size", "16");
  await page.click("#map");
  await expectBoard(page, words, 16, "1,2");
});
