import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browsers.js";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions, offline: true, reducedMotion: "reduce" },
  projects: [
    { name: "English", use: { locale: "en-GB" } },
    { name: "Chinese", use: { locale: "zh-CN" } },
  ],
});
