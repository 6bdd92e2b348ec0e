import { mkdirSync, readFileSync } from "node:fs";
import { colourAt, downloaded, enter, expect, shell, test } from "./fixtures.js";

test("it opens on a solved 8x8 board, in the browser's language", async ({ page, open, words }) => {
  await open();
  await expect(page.locator("#summary")).toHaveText(words.summary(8, 8, 21n));
  await expect(page.locator("html")).toHaveAttribute("lang", words.tag);
  expect(await colourAt(page, [12, 12])).toBe("#ee8866");
  const unnamed = await page.$$eval("[data-text], [data-label]", (all) =>
    all
      .filter((one) => !(one.dataset.text ? one.textContent : one.ariaLabel))
      .map((one) => one.outerHTML),
  );
  expect(unnamed).toEqual([]);
  await page.click("#language");
  await expect(page.locator("#board-tab")).toHaveText(words.tag === "en" ? "棋盘" : "Board");
});

test("a click moves the hole, and a reload keeps the board and the place", async ({
  page,
  open,
}) => {
  await open("size=1024&variant=5&at=700.5,300.5,10");
  await page.click("#map");
  await expect(page.locator("#hole")).toHaveValue("700,300");
  await expect(page).toHaveURL(/hole=700,300/);
  await page.reload();
  await expect(page.locator("#variant")).toHaveValue("5");
  await expect.poll(() => colourAt(page)).toBe("#000000");
});

test("an ID above 2^53 is the command's", async ({ page, open, words }) => {
  await open("size=2^32&at=4000000001.5,3999999998.5,10");
  await page.hover("#map");
  const [id, ...at] = shell("tromino query -k 32 --hole 1,2 --cell 4000000001,3999999998")
    .trim()
    .split(" ");
  expect(BigInt(id)).toBeGreaterThan(2n ** 62n);
  const cells = [0, 2, 4].map((index) => at.slice(index, index + 2));
  await expect(page.locator("#readout")).toHaveText(words.tileAt(id, cells));
});

test("dragging pans, the wheel zooms, and a button flies to the hole", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open("size=2^32&hole=3000000000,17&at=500,500,100");
  const place = () =>
    new URL(page.url()).hash
      .match(/at=([^&]*)/)?.[1]
      .split(",")
      .map(Number) ?? [];
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(200, 300, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => place()[1]).toBeGreaterThan(510);
  await expect(page.locator("#hole")).toHaveValue("3000000000,17");
  await page.mouse.wheel(0, 300);
  await expect.poll(() => place()[2]).toBeGreaterThan(200);
  await page.click("#target");
  await expect.poll(() => place().slice(0, 2)).toEqual([3000000000.5, 17.5]);
  expect(await colourAt(page)).toBe("#000000");
});

test("the keyboard alone moves the hole", async ({ page, open, words }) => {
  await open();
  for (let tabs = 0; tabs < 5; tabs++) await page.keyboard.press("Tab");
  await expect(page.locator("#map")).toBeFocused();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft", "Enter"])
    await page.keyboard.press(key);
  await expect(page.locator("#readout")).toHaveText(words.holeAt([6, 3]));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("a tap moves the hole, two fingers zoom, and nothing is too wide", async ({
    page,
    open,
  }) => {
    await open("size=64&at=20.5,30.5,10");
    await page.tap("#map");
    await expect(page.locator("#hole")).toHaveValue("20,30");
    const session = await page.context().newCDPSession(page);
    for (const [type, gap] of [
      ["touchStart", 100],
      ["touchMove", 70],
      ["touchMove", 50],
      ["touchEnd"],
    ]) {
      const touchPoints = gap ? [-gap, gap].map((shift) => ({ x: 187 + shift, y: 250 })) : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect(page).toHaveURL(/at=.*,20$/);
    for (const view of ["steps", "check", "board"]) {
      await page.tap(`#${view}-tab`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    }
  });
});

test("each download equals what the command beside it writes", async ({ page, open }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  for (const [address, id, flag] of [
    ["size=1024&hole=511,512", "save-text", "--hole 511,512"],
    ["size=6x9&hole=&variant=3&numbering=postorder", "save-text", "--no-hole --variant 3"],
    ["size=16&hole=3,9&dialect=baekjoon14601", "save-text", "echo 4 10 13 |"],
    ["dialect=luogu-p1911", "save-text", "judge luogu-p1911"],
    ["dialect=hnu10432&numbering=postorder", "save-text", "--numbering postorder"],
    ["size=6&hole=&dialect=cses2423&variant=2", "save-text", "--variant 2"],
    ["size=64&variant=1", "save-png", "render"],
    ["numbering=row-major", "save-svg", "--labels"],
  ]) {
    await open(address);
    await expect(page.locator("#file-result")).toBeEmpty();
    const { name, bytes } = await downloaded(page, id);
    const command = await page.textContent("#file-result code");
    expect(command).toContain(flag);
    shell(command, info.outputDir);
    expect(bytes.equals(readFileSync(info.outputPath(name))), command).toBe(true);
  }
});

test("the text is copied", async ({ page, context, open, words }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("size=2&hole=0,1&dialect=chessboard");
  await page.click("#copy-text");
  await expect(page.locator("#file-result")).toContainText(words.copied);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("1 -1\n1 1\n");
});

test("what is too large is refused, with the command", async ({ page, open, words }) => {
  for (const [side, variant] of [
    [8192, 0],
    [2 ** 32, 9],
  ]) {
    await open(`size=${side}&variant=${variant}`);
    await page.click("#save-text");
    await expect(page.locator("#file-result")).toContainText(
      `${words.tooLarge}tromino solve -n ${side}x`,
    );
    await page.click("#save-png");
    await expect(page.locator("#file-result")).toContainText(
      `${words.tooLargeToDraw}tromino render`,
    );
  }
});

test("a bad field gets a message beside it, and keeps its text", async ({ page, open, words }) => {
  for (const [field, typed] of [
    ["size", "<img src=x>"],
    ["size", "2^33"],
    ["hole", "8,0"],
    ["hole", "1;;"],
    ["variant", "-1"],
  ]) {
    await open();
    await page.reload();
    await enter(page, field, typed);
    await expect(page.locator(`#${field}-problem`)).toContainText(words.bad[field]);
    await expect(page.locator(`#${field}`)).toHaveValue(typed);
    await expect(page.locator("#save-text")).toBeDisabled();
    await expect(page).toHaveURL(new RegExp(`${field}=`));
  }
  await open("size=１６&hole=３，４");
  await expect(page.locator("#summary")).toHaveText(words.summary(16, 16, 85n));
});

test("a bad address is named, and the rest of it is kept", async ({ page, open, words }) => {
  await open("size=16&view=<b>&at=1,2,0&constructor=1");
  await expect(page.locator("#notice")).toHaveText(
    `${words.badAddress}view=<b> at=1,2,0 constructor=1`,
  );
  await expect(page.locator("#size")).toHaveValue("16");
});

test("a board with no tiling shows the reason and a way out", async ({ page, open, words }) => {
  await open("size=5");
  await expect(page.locator("#tiling-problem")).toContainText("even row and an even column");
  await page.click("#random-hole");
  await expect(page.locator("#summary")).toHaveText(words.summary(5, 5, 8n));
  await enter(page, "size", "6");
  await page.getByRole("button", { name: words.noHole }).click();
  await expect(page.locator("#summary")).toHaveText(words.summary(6, 6, 12n));
});

test("a trap is reported, and the page goes on", async ({ page, open, words }) => {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...given) => {
      const { instance, module } = await instantiate(...given);
      const board_tile_at = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
      return { module, instance: { exports: { ...instance.exports, board_tile_at } } };
    };
    addEventListener("error", (event) => event.preventDefault());
  });
  await open("at=0.5,0.5,5");
  await page.hover("#map");
  await expect(page.locator("#notice")).toContainText(words.trapped);
  await page.click("#map");
  await expect(page.locator("#readout")).toHaveText(words.holeAt([0, 0]));
});
