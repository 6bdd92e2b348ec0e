import { colourAt, expect, paste, shell, test } from "./fixtures.js";

const verdict = (page) => page.getByRole("status").locator(".card").first();
const SMALL = "2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n";

function choose(page, id, buffer, name = "out.txt", mimeType = "text/plain") {
  return page.setInputFiles(`#${id}-file`, { name, mimeType, buffer: Buffer.from(buffer) });
}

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
  await expect(verdict(page)).toContainText(words.validBoard([2, 3], null));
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
  await expect(page.locator("#readout")).toContainText(/\((899|900|901), (76|77|78)\)/);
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
  await choose(page, "answer", buffer, "<i>out.txt");
  await expect(verdict(page)).toContainText(words.validBoard([4, 4], [1, 1]));
  await expect(page.locator("#answer-held")).toContainText("<i>out.txt");
  await page.getByRole("button", { name: words.remove }).click();
  await expect(page.locator("#answer")).toHaveValue("<img src=x> <b>\n<b> <b>\n");
  await expect(page.locator("#verdict")).not.toContainText(words.size([4, 4]));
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
  await expect(page.locator("#verdict")).toBeEmpty();
  await choose(page, "answer", "\x89PNG", "board.png", "image/png");
  await expect(page.locator("#answer-problem")).toHaveText(words.isAPicture);
});

test("the expected output shows why a judge would reject it", async ({ page, open, words }) => {
  await open("view=check");
  await page.click("#compare summary");
  await page.fill("#expected", SMALL);
  for (const [answer, sentence] of [
    [shell("tromino solve -k 2 --hole 1,1 --numbering postorder"), words.aspects.numbering],
    [SMALL.replace("0", "-1"), words.aspects["hole mark"]],
    [`k? 2\n1 2 3\nthe board:\n${SMALL}done\n`, words.aspects.spacing],
    [SMALL.replace("3 3", "3 4"), words.aspects["broken-answer"]],
    [SMALL, words.aspects["same-text"]],
  ]) {
    await page.fill("#answer", answer);
    await expect(page.locator("#comparison")).toContainText(sentence);
  }
});

test("line ends count only between files, and a broken expected output is named", async ({
  page,
  open,
  words,
}) => {
  const crlf = SMALL.replaceAll("\n", "\r\n");
  const comparison = page.locator("#comparison");
  await open("view=check");
  await page.click("#compare summary");
  await choose(page, "answer", Buffer.from(`\uFEFF${crlf}`, "utf16le"));
  await page.fill("#expected", SMALL);
  await expect(comparison).toContainText(words.aspects["same-text"]);
  await choose(page, "expected", crlf);
  await expect(comparison).toContainText(words.aspects["line-ends"]);
  await choose(page, "answer", crlf);
  await expect(comparison).toContainText(words.aspects["same-bytes"]);
  await choose(page, "expected", "2 2 3\n");
  await expect(comparison).toContainText(words.aspects["broken-expected"]);
});

test("with Compare open, a paste leaves the answer alone", async ({ page, open, words }) => {
  const wrong = SMALL.replace("3 3", "3 4");
  await open("view=check");
  await paste(page, "map", wrong);
  await page.click("#compare summary");
  await paste(page, "compare", SMALL);
  await expect(page.locator("#answer")).toHaveValue(wrong);
  await expect(page.locator("#comparison")).toContainText(words.aspects["broken-answer"]);
});

test("no verdict stands while a new answer is checked", async ({ page, open, words }) => {
  await open("view=check");
  await page.fill("#answer", SMALL);
  await expect(verdict(page)).toContainText(words.valid);
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await choose(page, "answer", "1 1\n1 1\n");
  await expect(page.locator("#verdict")).toBeEmpty();
});

test("green is only for one whole board, whose lines are shaded", async ({ page, open, words }) => {
  await open("view=check");
  for (const text of ["-1", "hello"]) {
    await page.fill("#answer", text);
    await expect(verdict(page)).toContainText(words.noBoard);
  }
  await page.fill("#answer", `Case 1\n${SMALL.replace("3 3", "3 4")}Case 2\n${SMALL}`);
  await expect(verdict(page)).toContainText(words.lastIsValid(2));
  await expect(verdict(page)).not.toHaveClass(/valid/);
  const shading = await page.locator("#answer").evaluate((area) => {
    const { backgroundImage, lineHeight, paddingTop } = getComputedStyle(area);
    const line = (edge) =>
      Math.round((parseFloat(edge) - parseFloat(paddingTop)) / parseFloat(lineHeight));
    return backgroundImage.match(/[\d.]+px/g).map(line);
  });
  expect(shading).toEqual([6, 6, 10, 10]);
});

test("a wrong board of colours is checked as colours", async ({ page, open, words }) => {
  await open("view=check");
  await page.selectOption("#tile-mark", "colour");
  const right = shell("tromino solve -k 3 --tile-mark colour");
  await page.fill("#answer", right);
  await expect(verdict(page)).toContainText(words.valid);
  await page.fill("#answer", `${right.slice(0, -2)}z\n`);
  await expect(verdict(page)).toContainText(words.faults["too-few-cells"]);
  await expect(verdict(page)).toContainText("(6, 7)");
});
