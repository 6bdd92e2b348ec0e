// Nothing covers a control, or moves it from under the pointer.

import { enter, expect, test } from "./fixtures.js";

test.use({ viewport: { width: 1280, height: 720 } });

function isOnTop(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 4, bottom - 4].every((y) =>
      element.contains(document.elementFromPoint(left + 8, y)),
    );
  });
}

test("the offer to move the hole fits, stays in sight and moves nothing", async ({
  page,
  open,
}) => {
  await open("size=2^32");
  const places = () => page.locator("aside").evaluate((aside) => aside.scrollHeight);
  const before = await places();
  await enter(page, "cell", "4000000000,4000000000");
  expect(await isOnTop(page, "#put-hole")).toBe(true);
  expect(await page.locator("#put-hole").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  expect(await places()).toBe(before);
});

test("the bar covers neither a field nor a command", async ({ page, open }) => {
  await open("view=steps");
  await page.focus("#hole");
  expect(await isOnTop(page, "#hole")).toBe(true);
  await open("dialect=chessboard");
  await page.click("#save-text");
  await expect.poll(() => isOnTop(page, "#file-result code")).toBe(true);
});

test("the slider keeps its length", async ({ page, open }) => {
  await open("view=steps&size=64");
  const { width } = await page.locator("#step").boundingBox();
  await page.click("#finish");
  expect((await page.locator("#step").boundingBox()).width).toBe(width);
});
