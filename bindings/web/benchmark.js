// The script time of a frame while a k=32 board is dragged and zoomed, at every depth, at 1920x1080.
// Usage: node benchmark.js [--tiny]

import { chromium } from "@playwright/test";
import { launchOptions, PAGE } from "./browsers.js";

const isTiny = process.argv.includes("--tiny");
const FRAMES = isTiny ? 2 : 12;
const [ROW, COL] = [3_000_000_001, 2_500_000_002];

/** A cell's side in pixels: each octave while splits are drawn, and finer steps among cells. */
function scales() {
  const all = [];
  for (let scale = 2 ** -22; scale <= 200; scale *= scale < 1 ? 2 : 2 ** 0.25) all.push(scale);
  return all.filter((_, index) => !isTiny || index % 10 === 0);
}

/** Runs in the page. A frame's time is that of its input events and of its drawing. */
async function frameTimes([row, col, scale, frames]) {
  const canvas = document.getElementById("map");
  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const address = new URLSearchParams(location.hash.slice(1));
  address.set("at", `${row},${col},${(canvas.clientWidth / scale).toFixed(2)}`);
  const followed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
  location.hash = `${address}`;
  await followed;
  await nextFrame();
  const mouse = (type, x) =>
    canvas.dispatchEvent(
      new MouseEvent(type, { clientX: x, clientY: 500, view: window, bubbles: true }),
    );
  const wheel = (deltaY) =>
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 800, clientY: 500 }));
  const times = [];
  const time = async (act) => {
    const start = performance.now();
    act();
    window.drawing = performance.now() - start;
    await nextFrame();
    times.push(window.drawing);
  };
  mouse("mousedown", 800);
  for (let frame = 1; frame <= frames; frame++)
    await time(() => mouse("mousemove", 800 + 23 * frame));
  mouse("mouseup", 800);
  for (let frame = 1; frame <= frames; frame++) await time(() => wheel(frame % 2 ? -4 : 3));
  return times;
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
await page.addInitScript(() => {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      window.drawing += performance.now() - start;
    });
});
console.log("| Tiling | Median frame | Slowest depth's median | 99th percentile | Slowest |");
for (const variant of [0, 7]) {
  await page.goto(`${PAGE}#size=2^32&variant=${variant}`);
  await page.waitForSelector("[aria-current]");
  const depths = [];
  for (const scale of scales()) {
    depths.push({ scale, times: await page.evaluate(frameTimes, [ROW, COL, scale, FRAMES]) });
  }
  const at = (times, share) =>
    times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
  const worst = depths.toSorted((a, b) => at(b.times, 0.5) - at(a.times, 0.5))[0];
  const all = depths.flatMap(({ times }) => times);
  const figures = [at(all, 0.5), at(worst.times, 0.5), at(all, 0.99), at(all, 1)];
  const cells = figures.map((time) => `${time.toFixed(1)} ms`);
  cells[1] += `, at ${worst.scale.toPrecision(2)} pixels a cell`;
  console.log(`| variant ${variant} | ${cells.join(" | ")} |`);
}
await browser.close();
