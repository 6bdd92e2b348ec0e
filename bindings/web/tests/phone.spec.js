import { expect, labels, recordLabels, test } from "./fixtures.js";

test.use({
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});

async function expectWhollyInSight(...locators) {
  for (const locator of locators) await expect(locator).toBeInViewport({ ratio: 0.99 });
}

test("the board, the controls and the top of the stack are seen together", async ({
  page,
  open,
}) => {
  await open("view=steps&size=16&step=9");
  const third = page.locator(".pending li").nth(2);
  await expectWhollyInSight(page.locator("#map"), page.locator("#play"), third);
  await page.locator("#numbering").scrollIntoViewIfNeeded();
  await expectWhollyInSight(page.locator("#map"));
});

test("a verdict and its map are seen together", async ({ page, open }) => {
  await open("view=check");
  await page.tap("#example");
  await expectWhollyInSight(page.locator("#verdict .card"), page.locator("#map"));
});

test("16x16 has its numbers", async ({ page, open }) => {
  await recordLabels(page);
  await open("size=16");
  await expect.poll(() => labels(page)).toHaveLength(255);
});

test("the reason for a refusal is in view", async ({ page, open }) => {
  await open("size=5");
  await expectWhollyInSight(page.locator("#tiling-problem"));
});

test("the offer to move the hole covers no cell", async ({ page, open }) => {
  await open("view=steps&size=16");
  await page.tap("#map");
  const [map, offer] = [page.locator("#map"), page.locator("#put-hole")];
  await expectWhollyInSight(offer);
  const { y, height } = await map.boundingBox();
  expect((await offer.boundingBox()).y).toBeGreaterThanOrEqual(y + height);
});
