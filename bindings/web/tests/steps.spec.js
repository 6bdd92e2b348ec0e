import { colourAt, expect, shell, test } from "./fixtures.js";

const stack = (page) => page.locator("#stacks .pending li");

test("the stack shows the textbook's calls and their IDs", async ({ page, open, words }) => {
  await open("view=steps");
  await expect(stack(page)).toHaveText(["(0, 0, 1, 2, 8)1–21"]);
  await page.click("#forward");
  await expect(page.locator(".in-hand")).toHaveText("(0, 0, 1, 2, 8)1–21");
  await expect(stack(page)).toHaveText([
    `${words.tile}1`,
    "(0, 0, 1, 2, 4)2–6",
    "(0, 4, 3, 4, 4)7–11",
    "(4, 0, 4, 3, 4)12–16",
    "(4, 4, 4, 4, 4)17–21",
  ]);
  expect(await colourAt(page, [12, 12])).toBe("#ffffff");
  await page.click("#forward");
  await expect(page.locator("#narration")).toHaveText(words.laying("1"));
  expect(await colourAt(page, [12, 12])).toBe("#ee8866");
  await page.click("#back");
  expect(await colourAt(page, [12, 12])).toBe("#ffffff");
});

test("it plays, pauses and is dragged, and the address keeps the step", async ({
  page,
  open,
  words,
}) => {
  await open("view=steps&size=64");
  await page.click("#play");
  await expect.poll(async () => +(await page.inputValue("#step"))).toBeGreaterThan(5);
  await page.click("#play");
  const paused = await page.inputValue("#step");
  await expect(page).toHaveURL(new RegExp(`step=${paused}$`));
  await page.reload();
  await expect(page.locator("#step-count")).toHaveText(words.stepCount(paused, 2730));
  await page.fill("#step", "2725");
  await page.click("#play");
  await expect(page.locator("#narration")).toHaveText(words.finished);
  await expect(page.locator("#play")).toHaveAttribute("aria-pressed", "false");
});

for (const [address, flags, steps] of [
  ["size=16&numbering=postorder", "-n 16 --numbering postorder", 44],
  ["size=13x16&variant=4", "-n 13x16 --variant 4", null],
]) {
  test(`four quadrants at once give the command's numbers: ${flags}`, async ({
    page,
    open,
    words,
  }) => {
    await open(`view=steps&step=9&${address}`);
    await page.check("#together");
    await page.fill("#step", "3");
    await expect(page.locator("#stacks > div")).toHaveCount(4);
    await page.click("#finish");
    if (steps) await expect(page.locator("#step-count")).toHaveText(words.stepCount(steps, steps));
    const rows = shell(`tromino solve --hole 1,2 ${flags}`).split("\n");
    await page.focus("#map");
    for (let presses = 0; presses < 4; presses++) {
      await page.keyboard.press(presses % 2 ? "ArrowLeft" : "ArrowUp");
      const [, id, row, col] = (await page.textContent("#readout")).match(
        /(\d+) · \((\d+), (\d+)\)/,
      );
      expect(id).toBe(rows[row].split(" ")[col]);
    }
  });
}

test("a larger board is offered a smaller size", async ({ page, open, words }) => {
  await open("view=steps&size=128&hole=100,100");
  await expect(page.locator("#steps-problem")).toContainText(words.tooManySteps);
  await page.getByRole("button", { name: words.shrink }).click();
  await expect(stack(page)).toHaveText(["(0, 0, 4, 4, 16)1–85"]);
});

test("the address follows play, which ends with another board or link", async ({ page, open }) => {
  const play = page.locator("#play");
  await open("view=steps&size=32");
  await play.click();
  await expect(page).toHaveURL(/step=\d\d/);
  await expect(play).toHaveAttribute("aria-pressed", "true");
  await page.click("#smaller");
  await expect(play).toHaveAttribute("aria-pressed", "false");
  await expect(page.locator("#step")).toHaveValue("0");
  await play.click();
  await open("view=steps&step=5");
  await page.waitForTimeout(800);
  await expect(page.locator("#step")).toHaveValue("5");
});

test("a long stack says so and keeps its scroll, and no range is cut", async ({ page, open }) => {
  await open("view=steps&size=64&step=11");
  await expect(page.locator(".more")).toContainText("↓");
  const pending = page.locator(".pending");
  await pending.evaluate((list) => list.scrollTo(0, 60));
  await page.click("#forward");
  expect(await pending.evaluate((list) => list.scrollTop)).toBe(60);
  await open("view=steps&size=64&step=5&together=1");
  await expect(page.locator("#stacks > div")).toHaveCount(4);
  const isCut = (all) => all.some((entry) => entry.scrollWidth > entry.clientWidth);
  expect(await page.$$eval("#stacks li", isCut)).toBe(false);
});

test("the centre tile keeps its turn when four work at once", async ({ page, open, words }) => {
  await open("view=steps&numbering=postorder&together=1&step=11");
  await expect(page.locator("#narration")).toHaveText(words.centreWaits);
  expect(await colourAt(page, [12, 12])).toBe("#ffffff");
  await page.click("#forward");
  await expect(page.locator(".in-hand")).toHaveText(`${words.tile}21`);
  await expect(page.locator("#narration")).toHaveText(words.finished);
});

test("what does not apply is not shown as if it did", async ({ page, open, words }) => {
  await open("view=steps&size=7");
  await expect(page.locator("#together")).toBeDisabled();
  await expect(page.locator("#together-note")).toHaveText(words.cannotShare);
  await open("view=steps&numbering=row-major");
  await expect(stack(page)).toHaveText([`(0, 0, 1, 2, 8)${words.tileCount(21n)}`]);
});

test("a way out works during play, and on a board with no hole", async ({ page, open, words }) => {
  await open("view=steps&size=64");
  await page.click("#play");
  await page.fill("#size", "6");
  await page.press("#size", "Enter");
  await page.getByRole("button", { name: words.noHole }).click({ delay: 200 });
  await expect(page).toHaveURL(/size=6&hole=(&|$)/);
  await open("view=steps&size=72&hole=");
  await page.getByRole("button", { name: words.shrink }).click();
  await expect(page.locator("#player")).toBeVisible();
});

test("a link is copied during play, with no scrolling", async ({ page, open }) => {
  await open("view=steps&size=64");
  await expect(page.locator("#copy-link")).toBeInViewport({ ratio: 0.99 });
  await page.click("#play");
  await page.click("#copy-link");
  const step = Number(await page.inputValue("#step"));
  await expect.poll(async () => Number(await page.inputValue("#step"))).toBeGreaterThan(step + 1);
  await expect(page.locator("#link-result")).not.toBeEmpty();
});

test("play goes at the speed that is chosen", async ({ page, open }) => {
  await page.clock.install();
  await open("view=steps&size=16");
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.selectOption("#speed", "2000");
  await page.click("#play");
  await page.clock.runFor(4500);
  await expect(page.locator("#step")).toHaveValue("3");
});

test("four at once goes on from about the same place", async ({ page, open }) => {
  const share = () => page.locator("#step").evaluate(({ value, max }) => value / max);
  await open("view=steps&size=16&step=60");
  const before = await share();
  await page.check("#together");
  expect(Math.abs((await share()) - before)).toBeLessThan(0.1);
});

test("a switch to four at once and back returns to the same step", async ({ page, open }) => {
  for (const step of ["0", "1", "2", "21", "41", "42"]) {
    await open(`view=steps&step=${step}`);
    await page.check("#together");
    await page.uncheck("#together");
    await expect(page.locator("#step")).toHaveValue(step);
  }
});

test("a switch during play goes on to the end, and stops there", async ({ page, open }) => {
  await page.clock.install();
  for (const address of ["size=4&step=4", "step=35"]) {
    await open(`view=steps&speed=1000&${address}`);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    await page.click("#play");
    await page.check("#together");
    const step = Number(await page.inputValue("#step"));
    await page.clock.runFor(1000);
    await expect(page.locator("#step")).toHaveValue(`${step + 1}`);
    await page.clock.runFor(20_000);
    await expect(page.locator("#step")).toHaveValue(await page.getAttribute("#step", "max"));
  }
});

test("Pause pauses, even if it ends the typing of a hole", async ({ page, open }) => {
  await open("view=steps&size=64");
  await page.click("#play");
  await page.fill("#hole", "5,5");
  await page.click("#play");
  await expect(page.locator("#play")).toHaveAttribute("aria-pressed", "false");
  await expect(page).toHaveURL(/hole=5,5$/);
});

test("the speed is in the link", async ({ page, open }) => {
  await open("view=steps&speed=250");
  await expect(page.locator("#speed")).toHaveValue("250");
  await page.selectOption("#speed", "2000");
  await expect(page).toHaveURL(/speed=2000/);
});
