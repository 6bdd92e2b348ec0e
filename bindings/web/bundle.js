// Joins the script, the Worker, the module and the style into one page.
// Usage: node bundle.js FILE.html

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { buildSync } from "esbuild";

const MAX_BYTES = 2_000_000;
/** The oldest browsers that have all that the page uses. The README states them. */
const BROWSERS = ["chrome115", "firefox127", "safari16.4"];

/** The folders of the packages that any of the page's code comes from. */
const packages = new Set();

function bundled(entry, define = {}) {
  // A page on a disk may start only a classic Worker, so no script is a module.
  const options = { bundle: true, minify: true, format: "iife", charset: "utf8", write: false };
  const { outputFiles, metafile } = buildSync({
    ...options,
    target: BROWSERS,
    entryPoints: [entry],
    loader: { ".wasm": "binary" },
    define,
    metafile: true,
  });
  for (const file of Object.keys(metafile.inputs)) {
    const [folder] = file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/) ?? [];
    if (folder) packages.add(folder);
  }
  return outputFiles[0].text;
}

function licences() {
  const read = (file) => readFileSync(file, "utf8");
  const ofPackage = (folder) =>
    `${"=".repeat(80)}\n- ${basename(folder)}\n\n${read(`${folder}/LICENSE`)}`;
  const texts = [
    read("../../LICENSE"),
    read("NOTICES.txt"),
    ...[...packages].sort().map(ofPackage),
  ];
  return texts.join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const script = bundled("page/main.ts", {
  WORKER_SOURCE: JSON.stringify(bundled("page/worker.ts")),
});
const page = readFileSync("page/index.html", "utf8")
  .replace("<!-- style -->", () => `<style>${bundled("page/style.css")}</style>`)
  .replace("<!-- licences -->", licences)
  .replace("<!-- script -->", () => `<script>${script}</script>`);

const [file, bytes] = [process.argv[2], Buffer.byteLength(page)];
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MAX_BYTES}`);
mkdirSync(dirname(file), { recursive: true });
writeFileSync(file, page);
console.log(`wrote the page, of ${bytes} bytes`);
