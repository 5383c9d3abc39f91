// Puts the page, its style, its scripts and the module into one file, and makes a folder of it for a web site:
// `tsx pack.ts MODULE-FOLDER OUTPUT-FOLDER`.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { icons } from "@iconify-json/game-icons";
import { buildSync, type BuildOptions } from "esbuild";

const MOST_BYTES = 3_000_000;
/** The guard says the same. */
const OLDEST_BROWSERS = ["chrome117", "safari16.4", "firefox121"];
const BESIDE_THE_PAGE = ["manifest.json", "icon.png"];

const [folder, output] = process.argv.slice(2);
if (!folder || !output) throw new Error("Give the folder that wasm-bindgen wrote, and the folder to write to.");

const source = (name: string) => resolve(import.meta.dirname, "src", name);
const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(name: string, more: BuildOptions = {}): string {
  const options = { bundle: true, minify: true, format: "iife", target: OLDEST_BROWSERS, ...more } as const;
  const { outputFiles } = buildSync({ ...options, entryPoints: [source(name)], write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** The outline of each picture that the protocol names. */
function outlines() {
  const names = /type Art = (.*);/.exec(readFileSync(source("protocol.ts"), "utf8"))?.[1]?.match(/[\w-]+/g) ?? [];
  const outline = (name: string) => {
    const paths = [...(icons.icons[name]?.body.matchAll(/ d="(.*?)"/g) ?? [])];
    if (paths.length === 0) throw new Error(`game-icons.net has no picture called ${name}.`);
    return paths.map(([, path]) => path);
  };
  return Object.fromEntries(names.map((name) => [name, outline(name)]));
}

const guard = bundle("guard.ts", { target: "es5" });
const script = bundle("main.ts", { define: { OUTLINES: JSON.stringify(outlines()) } });
const worker = bundle("worker.ts", {
  alias: { tossup: resolve(folder, "tossup.js") },
  define: { "import.meta.url": '""' },
});
const firstStyle = bundle("loading.css");
const style = bundle("page.css", { loader: { ".svg": "dataurl" } });
const module = gzipSync(readFileSync(resolve(folder, "tossup_bg.wasm")), { level: 9 });

/** Only on a site may the page ask for anything, and then only for what is beside it. */
function page(isOnASite: boolean) {
  const own = isOnASite ? " 'self'" : "";
  const policy = [
    "default-src 'none'",
    `script-src ${hash(guard)} ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(firstStyle)} ${hash(style)}`,
    `worker-src blob:${own}`,
    `img-src data:${own}`,
    `manifest-src${own || " 'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync(source("icon.svg"), "base64")}" />
${isOnASite ? '<link rel="manifest" href="manifest.json" /><link rel="apple-touch-icon" href="icon.png" />' : ""}
<style>${firstStyle}</style>`;
  const scripts = `<script id="module" type="application/gzip">${module.toString("base64")}</script>
<script id="worker" type="text/plain">${worker}</script>
<script type="module">${script}</script>`;
  return readFileSync(source("page.html"), "utf8")
    .replace("<!-- head -->", () => head)
    .replace("<!-- guard -->", () => `<script>${guard}</script>`)
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- scripts -->", () => scripts);
}

const [alone, onASite] = [page(false), page(true)];
writeFileSync(resolve(output, "tossup.html"), alone);

const site = resolve(output, "site");
const define = { VERSION: JSON.stringify(hash(onASite)), FILES: JSON.stringify(["./", ...BESIDE_THE_PAGE]) };
mkdirSync(site, { recursive: true });
writeFileSync(resolve(site, "index.html"), onASite);
writeFileSync(resolve(site, "offline.js"), bundle("offline/offline.ts", { define }));
for (const name of BESIDE_THE_PAGE) copyFileSync(source(`offline/${name}`), resolve(site, name));

const size = Buffer.byteLength(alone);
if (size > MOST_BYTES) throw new Error(`The page takes ${size} bytes, and the limit is ${MOST_BYTES}.`);
console.log(`${resolve(output, "tossup.html")}: ${size} bytes`);
