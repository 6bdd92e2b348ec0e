// Joins the script, the Worker, the module and the style into one page.
// Usage: node bundle.js FILE.html

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { buildSync } from "esbuild";

const MAX_BYTES = 2_000_000;
/** The oldest browsers that have all that the page uses. The README states them. */
const BROWSERS = ["chrome110", "firefox127", "safari16.4"];

function bundled(entry, define = {}) {
  // A page on a disk may start only a classic Worker, so no script is a module.
  const options = { bundle: true, minify: true, format: "iife", charset: "utf8", write: false };
  const loader = { ".wasm": "binary" };
  return buildSync({ ...options, target: BROWSERS, entryPoints: [entry], loader, define })
    .outputFiles[0].text;
}

const script = bundled("page/main.ts", {
  WORKER_SOURCE: JSON.stringify(bundled("page/worker.ts")),
});
const licence = readFileSync("node_modules/d3-zoom/LICENSE", "utf8");
const page = readFileSync("page/index.html", "utf8")
  .replace("<!-- style -->", () => `<style>${bundled("page/style.css")}</style>`)
  .replace("<!-- script -->", () => `<!-- D3:\n${licence}-->\n<script>${script}</script>`);

const [file, bytes] = [process.argv[2], Buffer.byteLength(page)];
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MAX_BYTES}`);
mkdirSync(dirname(file), { recursive: true });
writeFileSync(file, page);
console.log(`wrote the page, of ${bytes} bytes`);
