// Puts the page, its style, its script and the module into one file: `tsx pack.ts MODULE-FOLDER OUTPUT`.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 3_000_000;

const [folder, output] = process.argv.slice(2);
if (!folder || !output) throw new Error("Give the folder that wasm-bindgen wrote, and the file to write.");

const source = (name: string) => resolve(import.meta.dirname, "src", name);
const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(name: string, alias: Record<string, string> = {}): string {
  const options = { bundle: true, minify: true, format: "esm", target: "es2022", alias } as const;
  const { outputFiles } = buildSync({ ...options, entryPoints: [source(name)], write: false });
  return outputFiles.map((file) => file.text).join("");
}

const script = bundle("main.ts", { tossup: resolve(folder, "tossup.js") });
const style = bundle("page.css");
const module = gzipSync(readFileSync(resolve(folder, "tossup_bg.wasm")), { level: 9 });
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync(source("icon.svg"), "base64")}" />
<style>${style}</style>`;
const scripts = `<script id="module" type="application/gzip">${module.toString("base64")}</script>
<script type="module">${script}</script>`;

const page = readFileSync(source("page.html"), "utf8")
  .replace("<!-- head -->", () => head)
  .replace("<!-- scripts -->", () => scripts);
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`The page would take ${size} bytes, and the limit is ${MOST_BYTES}.`);
writeFileSync(output, page);
console.log(`${resolve(output)}: ${size} bytes`);
