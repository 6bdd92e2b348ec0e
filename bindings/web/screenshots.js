// Pictures of each view, for judging the page's look. The README's is the first.
// Usage: node screenshots.js FOLDER

import { chromium } from "@playwright/test";
import { launchOptions, PAGE } from "./browsers.js";

const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  dark: { viewport: { width: 1920, height: 1080 }, colorScheme: "dark", locale: "zh-CN" },
  phone: PHONE,
  "phone-zh": { ...PHONE, locale: "zh-CN" },
};
const ADDRESSES = {
  steps: "view=steps&step=20",
  board: "",
  shared: "view=steps&size=64&hole=3,10&step=14&together=1",
  far: "size=2^32&hole=1500000000,2900000000",
  near: "size=2^32&hole=1500000000,2900000000&at=1500000000,2900000000,12",
  variant: "size=400&variant=3",
  judge: "size=16&dialect=luogu-p1911",
  none: "size=5&hole=1,2",
  empty: "view=check",
  check: "view=check",
};

const browser = await chromium.launch(launchOptions);
for (const [screen, options] of Object.entries(SCREENS)) {
  for (const [name, address] of Object.entries(ADDRESSES)) {
    const page = await browser.newPage(options);
    await page.goto(`${PAGE}#${address}`);
    await page.waitForSelector("[aria-current]");
    if (name === "check") {
      await page.click("#example");
      await page.waitForSelector("#verdict .card");
    }
    await page.screenshot({ path: `${process.argv[2]}/${screen}-${name}.png` });
    await page.close();
  }
}
await browser.close();
