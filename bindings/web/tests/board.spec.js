import { mkdirSync, readFileSync } from "node:fs";
import {
  colourAt,
  downloaded,
  enter,
  expect,
  labels,
  recordLabels,
  shell,
  test,
} from "./fixtures.js";

test("it opens on a solved 8x8 board, in the browser's language", async ({ page, open, words }) => {
  await open();
  await expect(page.locator("#summary")).toHaveText(words.summary([8, 8], 21n));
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

  test("a tap reads a tile, two fingers zoom, and nothing is too wide", async ({ page, open }) => {
    await open("size=64&at=20.5,30.5,10");
    await page.tap("#map");
    await expect(page.locator("#readout")).toContainText("(20, 30)");
    await page.waitForTimeout(600);
    await expect(page.locator("#hole")).toHaveValue("1,2");
    await page.tap("#put-hole");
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
    ["size=128&variant=1", "save-png", "render"],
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

test("a bad address is named, and the rest of it is kept", async ({ page, open, words }) => {
  await open("size=16&view=<b>&at=1,2,0&constructor=1");
  await expect(page.locator("#notice")).toHaveText(
    `${words.badAddress}view=<b> at=1,2,0 constructor=1`,
  );
  await expect(page.locator("#size")).toHaveValue("16");
});

test("a board with no tiling shows the reason and a way out", async ({ page, open, words }) => {
  await open("size=5");
  await expect(page.locator("#tiling-problem")).toContainText(words.refusals["five-by-five"]());
  await page.click("#random-hole");
  await expect(page.locator("#summary")).toHaveText(words.summary([5, 5], 8n));
  await enter(page, "size", "6");
  await page.getByRole("button", { name: words.noHole }).click();
  await expect(page.locator("#summary")).toHaveText(words.summary([6, 6], 12n));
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

test("a judge's input is shown and typed, and names the file", async ({ page, open, words }) => {
  await open("size=1024&hole=1000,3&dialect=chessboard");
  await expect(page.locator("#judge-input")).toHaveValue("1024 1001 4");
  await enter(page, "judge-input", "2 3 1");
  await expect(page.locator("#judge-input-problem")).toContainText(words.badInput);
  await expect(page.locator("#judge-input-problem")).toContainText(/row.* 3/);
  await enter(page, "judge-input", "2 1 2");
  await expect(page.locator("#hole")).toHaveValue("0,1");
  const { name, bytes } = await downloaded(page, "save-text");
  expect([name, `${bytes}`]).toEqual(["Chessboard.out", "1 -1\n1 1\n"]);
  await enter(page, "size", "7");
  await expect(page.locator("#dialect-problem")).toContainText("chessboard");
});

test("the map has the labels of the judge's text", async ({ page, open }) => {
  await recordLabels(page);
  for (const judge of ["luogu-p1911", "huiming1493", "baekjoon22359"]) {
    await open(`dialect=${judge}`);
    const input = await page.inputValue("#judge-input");
    const text = shell(`echo ${input} | tromino judge ${judge}`);
    const cells = text.match(judge === "baekjoon22359" ? /\S/g : /\S+/g);
    await expect.poll(() => labels(page)).toEqual(cells.toSpliced(10, 1));
  }
});

test("a large variant shows its colours, and from afar that it is tiled", async ({
  page,
  open,
  words,
}) => {
  await open("size=400&variant=1");
  const colours = new Set();
  for (let across = 0; across < 30; across++) colours.add(await colourAt(page, [40, across]));
  expect(colours.size).toBeGreaterThan(3);
  await open("size=40000&variant=1");
  await expect(page.locator("#hint")).toHaveText(words.zoomHint);
  expect(await colourAt(page, [40, 30])).not.toBe("#ffffff");
});

test("a small board's PNG is large and has its numbers", async ({ page, open }) => {
  await recordLabels(page, "OffscreenCanvasRenderingContext2D");
  await open();
  const { bytes } = await downloaded(page, "save-png");
  expect(bytes.readUInt32BE(16)).toBeGreaterThan(1900);
  expect(await labels(page)).toHaveLength(63);
});

test("text and links are copied where there is no clipboard object", async ({
  page,
  context,
  open,
  words,
}) => {
  await context.grantPermissions(["clipboard-read"]);
  await page.addInitScript(() => {
    window.hidden = navigator.clipboard;
    Object.defineProperty(navigator, "clipboard", { value: undefined });
  });
  const pasted = () => page.evaluate(() => window.hidden.readText());
  await open("size=2&hole=0,1");
  await page.click("#copy-text");
  await expect(page.locator("#file-result")).toContainText(words.copied);
  expect(await pasted()).toBe("1 0\n1 1\n");
  await page.click("#copy-link");
  await expect.poll(pasted).toBe(page.url());
});

test("the clipboard is asked during the click, as Safari demands", async ({ page, open }) => {
  await page.addInitScript(() => {
    navigator.clipboard.write = async () => {
      window.askedDuring = window.event?.type;
    };
  });
  await open();
  await page.click("#copy-text");
  await expect.poll(() => page.evaluate(() => window.askedDuring)).toBe("click");
});

test("the page holds its own licence, and those of what is built into it", async ({
  page,
  open,
}) => {
  await open();
  for (const name of [
    "The tromino maintainers",
    "encoding_rs",
    "WHATWG",
    "d3-ease",
    "Robert Penner",
  ]) {
    await expect(page.locator("#licences")).toContainText(name);
  }
});
