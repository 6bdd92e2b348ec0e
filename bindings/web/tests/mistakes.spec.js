// The Check view must lead to the wrong cell, and never vouch for what it did not check.

import { downloaded, enter, expect, paste, shell, test } from "./fixtures.js";

const SMALL = "2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n";
const OTHER = "2 2 3 3\n2 1 0 3\n4 1 1 5\n4 4 5 5\n";

function drop(page, selector, files) {
  return page.locator(selector).evaluate((target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

test("one wrong cell among prompts gets its tile's fault", async ({ page, open, words }) => {
  await open("view=check");
  await page.fill("#answer", `Board 4 x 4\nEnter k: ${SMALL.replace("4 4", "4 5")}Done . . .\n`);
  await expect(page.locator("#verdict")).toContainText(words.faults["too-few-cells"]);
});

test("a wrong colour leads to a cell beside it, and not to the hole", async ({
  page,
  open,
  words,
}) => {
  const board = shell("tromino solve -k 3 --hole 6,6 --tile-mark colour");
  await open("view=check");
  for (const [row, col] of [
    [0, 0],
    [1, 2],
    [2, 1],
    [3, 0],
  ]) {
    const rows = board.split("\n").map((line) => line.split(" "));
    rows[row][col] = rows[row][col] === "a" ? "b" : "a";
    await page.fill("#answer", rows.map((cells) => cells.join(" ")).join("\n"));
    await page.getByRole("button", { name: words.takeRemedy }).click();
    await expect(page.locator("#verdict")).toContainText(words.undo);
    await page.locator("#verdict").getByRole("button", { name: words.showFault }).click();
    const [, ...found] = /(\d+), (\d+)/.exec(await page.locator("#readout").textContent());
    expect(Math.max(Math.abs(found[0] - row), Math.abs(found[1] - col))).toBeLessThanOrEqual(2);
  }
});

test("a large board of colours gets the hint", async ({ page, open, words }) => {
  await open("view=check");
  await paste(page, "answer", shell("tromino solve -k 10 --tile-mark colour"));
  await page.getByRole("button", { name: words.takeRemedy }).click();
  await expect(page.locator("#verdict")).toContainText(words.valid);
});

test("no verdict stands beside a size that is refused or half typed", async ({
  page,
  open,
  words,
}) => {
  await open("view=check&size=4&hole=1,1");
  await page.fill("#answer", SMALL);
  await page.check("#strict");
  for (const change of [() => page.fill("#size", "8"), () => enter(page, "size", "x")]) {
    await enter(page, "size", "4");
    await expect(page.locator("#verdict")).toContainText(words.valid);
    await change();
    await expect(page.locator("#verdict")).toBeEmpty();
  }
});

test("every file that is dropped is used, or the page says which were", async ({
  page,
  open,
  words,
}) => {
  const comparison = page.locator("#comparison");
  await open("view=check");
  await page.fill("#answer", SMALL);
  await drop(page, "#compare summary", [["b.txt", OTHER]]);
  await expect(comparison.getByText(words.aspects.hole)).toBeVisible();
  await drop(page, "body", [
    ["expected.txt", SMALL],
    ["mine.txt", SMALL],
    ["c.txt", OTHER],
  ]);
  await expect(comparison).toContainText(words.aspects["same-bytes"]);
  await expect(page.locator("#answer-held")).toContainText("mine.txt");
  await expect(page.locator("#dropped")).toHaveText(
    words.onlyTwoFiles(["expected.txt", "mine.txt"]),
  );
});

test("a file that is refused gets its reason in the page's language", async ({
  page,
  open,
  words,
}) => {
  await open("view=check");
  await drop(page, "body", [
    ["a.zip", "PK\x03\x04\0\0\x08\0"],
    ["b.txt", SMALL],
  ]);
  await expect(page.locator("#verdict")).toContainText(words.noBoard);
  await expect(page.locator("#comparison .card")).toBeVisible();
  await expect(page.locator("#check-view [lang=en]")).toHaveCount(0);
});

test("the case that differs is named, and letters have no first number", async ({
  page,
  open,
  words,
}) => {
  const comparison = page.locator("#comparison");
  await open("view=check");
  await page.click("#compare summary");
  for (const between of ["", "\n", "Case 9:\n"]) {
    await page.fill("#expected", [SMALL, SMALL, OTHER].join(between));
    for (const [second, aspect] of [
      [OTHER, "hole"],
      [SMALL.replace("4 4", "4 5"), "broken-answer"],
    ]) {
      await page.fill("#answer", [SMALL, second, OTHER].join(between));
      await expect(comparison).toContainText(words.aspects[aspect]);
      await expect(comparison).toContainText(words.inCase(2));
    }
  }
  const numbers = shell("tromino solve -k 3");
  await page.fill("#expected", numbers);
  await page.fill(
    "#answer",
    numbers.replace(/[1-9]\d*/g, (id) => String.fromCharCode(64 + +id)),
  );
  await expect(comparison).toContainText(words.aspects.numbering);
  await expect(comparison).not.toContainText(/-\d{6}/);
});

const WRONG = SMALL.replace("4 4", "4 5");

test("of two files it says which is checked, and swaps them", async ({ page, open, words }) => {
  await open("view=check");
  await drop(page, "body", [
    ["ans.txt", SMALL],
    ["stdout.txt", WRONG],
  ]);
  await expect(page.locator("#roles")).toContainText(words.roles("stdout.txt", "ans.txt"));
  await expect(page.locator("#verdict .invalid")).toBeVisible();
  await page.click("#swap");
  await expect(page.locator("#roles")).toContainText(words.roles("ans.txt", "stdout.txt"));
  await expect(page.locator("#verdict .valid")).toBeVisible();
});

test("an earlier board of another size is not vouched for", async ({ page, open, words }) => {
  await open("view=check");
  await page.fill("#answer", `${WRONG}\n${shell("tromino solve -k 3")}`);
  await expect(page.locator("#verdict .partial")).toContainText(words.onlyTheLast(2));
});

test("typed numbers are no row of a case", async ({ page, open, words }) => {
  const cases = (last) => `请输入位置：1 1\n0 1\n1 1\n请输入位置：1 2\n${last}`;
  await open("view=check");
  await drop(page, "body", [
    ["mine.txt", cases("1 1\n0 1\n")],
    ["expected.txt", cases("1 0\n1 1\n")],
  ]);
  await expect(page.locator("#comparison")).toContainText(words.aspects.hole);
  await expect(page.locator("#comparison")).toContainText(words.inCase(2));
});

test("a new answer is shown whole", async ({ page, open }) => {
  await open("view=check");
  await page.fill("#answer", SMALL);
  await page.click("#zoom-in");
  await page.click("#zoom-in");
  await page.fill("#answer", WRONG);
  await expect(page.locator("#verdict .invalid")).toBeVisible();
  const scale = () => page.locator("#map").evaluate((map) => map.__zoom.k);
  const shown = await scale();
  await page.click("#fit");
  await page.waitForTimeout(1000);
  expect(await scale()).toBeCloseTo(shown);
});

test("a link that is refused gives its own reason", async ({ page, open, words }) => {
  for (const [address, reason] of [
    ["hole=9,9", "off-board"],
    ["variant=x", "variant"],
  ]) {
    await open(address);
    await expect(page.locator("#hint")).toHaveText(words.refusals[reason]([8, 8]));
  }
});

test("an SVG has the labels that the map has", async ({ page, open }) => {
  await open("size=4&dialect=huiming1493");
  const svg = `${(await downloaded(page, "save-svg")).bytes}`;
  const labels = [...svg.matchAll(/>(\w+)<\/text>/g)].map(([, label]) => label);
  const shapes = shell(`echo ${await page.inputValue("#judge-input")} | tromino judge huiming1493`);
  expect(labels.sort()).toEqual(shapes.match(/[1-4]/g).sort());
});
