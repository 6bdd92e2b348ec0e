import { readFileSync } from "node:fs";
import { colourAt, expect, paste, shell, test } from "./fixtures.js";

const verdict = (page) => page.getByRole("status").locator(".card").first();
const SMALL = "2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n";

test("every kind of fault has a sentence of its own", ({ words }) => {
  const source = readFileSync(new URL("../../../src/verify/fault.rs", import.meta.url), "utf8");
  const kinds = [...source.matchAll(/^ {4}\w+ => "([a-z-]+)",$/gm)].map((match) => match[1]);
  expect(Object.keys(words.faults)).toEqual(kinds);
  expect(new Set(Object.values(words.faults)).size).toBe(kinds.length);
});

test("raw output gets a verdict that is announced", async ({ page, open, words }) => {
  await open("view=check");
  await page.fill("#answer", `请输入k: 2\n${SMALL}time: 3 ms\n`);
  await expect(verdict(page)).toContainText(words.valid);
  await page.check("#strict");
  await expect(verdict(page)).toContainText(words.faults["wrong-size"]);
  await page.click("#smaller");
  await expect(verdict(page)).toContainText(words.faults["misplaced-hole"]);
  await page.uncheck("#strict");
  await page.fill("#answer", SMALL.replace("4 1 1 5", "4 1 1 5 5"));
  await expect(verdict(page)).toContainText(words.faults.ragged);
});

test("the example is wrong", async ({ page, open, words }) => {
  await open("view=check");
  await page.click("#example");
  await expect(verdict(page)).toContainText(words.faults["too-few-cells"]);
});

test("one click takes another reading, and one undoes it", async ({ page, open, words }) => {
  await open("view=check");
  await page.fill("#answer", "1 1 2\n1 2 2\n");
  await page.getByRole("button", { name: words.takeRemedy }).click();
  await expect(verdict(page)).toContainText(`${words.valid}valid: 2x3`);
  await page.getByRole("button", { name: words.undo }).click();
  await expect(verdict(page)).toContainText(words.faults["wrong-size"]);
});

test("a pasted 1024x1024 answer is drawn, and zoomed to its fault", async ({
  page,
  open,
  words,
}) => {
  const rows = shell("tromino solve -k 10")
    .split("\n")
    .map((row) => row.split(" "));
  rows[900][77] = "999999";
  await open("view=check");
  await paste(page, "answer", rows.map((row) => row.join(" ")).join("\n"));
  await expect(verdict(page)).toContainText(words.faults["too-few-cells"]);
  await verdict(page).getByRole("button", { name: words.showFault }).click();
  await expect(page).toHaveURL(/at=(899|900|901)\.5,(76|77|78)\.5/);
  expect(await colourAt(page, [30, 0])).toBe("#aa0022");
});

test("a check is cancelled, and the page goes on", async ({ page, open, words }) => {
  // The first Worker never answers, as if its work were long.
  await page.addInitScript(() => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = () => {
      Worker.prototype.postMessage = send;
    };
  });
  await open("view=check");
  await page.fill("#answer", SMALL);
  await page.click("#check-cancel");
  await expect(page.locator("#verdict")).toContainText(words.cancelled);
  await expect(page.locator("#answer")).toHaveValue(SMALL);
  await page.getByRole("button", { name: words.again }).click();
  await expect(verdict(page)).toContainText(words.valid);
});

test("a file is read as it was saved, and what was typed is kept", async ({
  page,
  open,
  words,
}) => {
  await open("view=check");
  await page.fill("#answer", "<img src=x> <b>\n<b> <b>\n");
  const buffer = Buffer.from(`\uFEFF${SMALL.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.setInputFiles("#answer-file", { name: "<i>out.txt", mimeType: "text/plain", buffer });
  await expect(verdict(page)).toContainText("valid: 4x4");
  await expect(page.locator("#answer-held")).toContainText("<i>out.txt");
  await page.getByRole("button", { name: words.remove }).click();
  await expect(page.locator("#answer")).toHaveValue("<img src=x> <b>\n<b> <b>\n");
  await expect(page.locator("#verdict")).not.toContainText("4x4");
  await expect(page.locator("#check-view :is(img, b, i)")).toHaveCount(0);
});

test("a dropped file is checked, unless it is too large", async ({ page, open, words }) => {
  await open();
  const drop = (text, copies) =>
    page.evaluate(
      ([text, copies]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text.repeat(copies)], "out.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [text, copies],
    );
  await drop(SMALL, 1);
  await expect(verdict(page)).toContainText(words.valid);
  await drop("1", (64 << 20) + 1);
  await expect(page.locator("#answer-problem")).toHaveText(words.fileTooLarge);
  await expect(verdict(page)).toContainText(words.valid);
});

test("the expected output shows why a judge would reject it", async ({ page, open, words }) => {
  await open("view=check");
  await page.click("#compare summary");
  await page.fill("#expected", SMALL);
  for (const [answer, sentence] of [
    [shell("tromino solve -k 2 --hole 1,1 --numbering postorder"), words.aspects.numbering],
    [SMALL.replace("0", "-1"), words.aspects["hole mark"]],
    [`k? 2\n1 2 3\nthe board:\n${SMALL}done\n`, words.aspects.spacing],
    [SMALL, words.same],
  ]) {
    await page.fill("#answer", answer);
    await expect(page.locator("#comparison")).toContainText(sentence);
  }
});
