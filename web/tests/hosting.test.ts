// Where the page may find itself: installed, in a frame, on a strict site, in an old browser, on a new phone.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { after, test } from "node:test";
import {
  browser,
  closeAll,
  DESK,
  eventually,
  FILE,
  inProject,
  PAGE,
  phone,
  scratch,
  serve,
  SERVED,
  Tab,
} from "./support";

after(closeAll);

const PIG = "#play/pig?goal=20&seed=room-5";
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

test("the site installs, opens offline, and takes a new version on the next visit, with its match", async () => {
  let state: "first" | "down" | "second" = "first";
  const site = await serve(({ url = "" }, response) => {
    const name = url.replace(/^\/arcade\/|\?.*/g, "") || "index.html";
    if (state === "down") return void response.destroy();
    const bytes = readFileSync(inProject(`target/web/site/${basename(name)}`));
    const newer = () => bytes.toString().replace("<body>", "<body data-newer>");
    const changed = name === "offline.js" ? bytes.toString().replace("sha256-", "newer-") : newer();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.end(state === "second" && TYPES[extname(name)] ? changed : bytes);
  });
  const tab = await Tab.open(site + PIG);
  await tab.keys("Space");
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  const visit = async () => {
    await tab.page.reload();
    await tab.rest();
    await tab.keys("Space");
    return tab.page.locator("body[data-newer]").count();
  };
  state = "down";
  assert.equal(await visit(), 0);
  await (await tab.another(site + "index.html?token=x")).page.close();
  state = "second";
  await tab.page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => null));
  await eventually(async () =>
    assert.match((await tab.page.evaluate(() => caches.keys())).join(), /^[^,]*newer-[^,]*$/),
  );
  assert.equal(await visit(), 1);
  await tab.shows(/0 \+ 9/);
  await tab.close();
});

test("a browser that will not promise to keep the play says so once, at home", async () => {
  for (const isGranted of [true, false]) {
    const tab = await Tab.open(SERVED, DESK, `navigator.storage.persist = async () => ${isGranted};`);
    const isTold = async (...keys: string[]) => {
      await tab.keys(...keys);
      return tab.button("Keep a copy").isVisible();
    };
    assert.deepEqual([await isTold("4", "Escape"), await isTold("4", "Space")], [false, false]);
    assert.equal(await isTold("Escape"), !isGranted);
    await tab.page.reload();
    await tab.rest();
    assert.equal(await isTold("3", "Space", "Escape"), false);
    await tab.close();
  }
});

test("one file through the share sheet carries the play to a new phone, and adds to what is there", async () => {
  const sheet = "navigator.share = async ({ files: [file] }) => (window.sent = [file.name, await file.text()]);";
  const old = await Tab.open(FILE + PIG, phone(390, 720), sheet);
  for (const name of ["roll", "roll", "roll", "hold"]) await old.tapButton(name);
  await old.openRecordings();
  await old.tapButton("Send to another device");
  const [name, text] = await eventually(() => old.page.evaluate<[string, string]>("[...sent]"));
  writeFileSync(join(scratch, name), text.replaceAll("\n", "\r\n"));

  const tab = await Tab.open(FILE + "#play/versus-dice", phone(390, 720));
  await tab.tapButton("roll");
  await tab.page.locator("#files").setInputFiles(join(scratch, name));
  await tab.page.getByText("was added").waitFor();
  await tab.go(FILE + "#history");
  await tab.shows(/Pig[^]*Versus Dice|Versus Dice[^]*Pig/);
  await Promise.all([old.close(), tab.close()]);
});

test("a database of version 1 opens whole", async () => {
  const files = {
    "config.toml": 'theme = "light"\n',
    "summaries.cache": "of an earlier layout",
    "20260101-000000-frozen.jsonl": readFileSync(inProject("tests/recordings/format-1/pig.jsonl"), "utf8"),
  };
  const tab = await Tab.open(SERVED + "#mark");
  await tab.page.evaluate(`new Promise((resolve) => {
    const request = indexedDB.open("tossup", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("files", { keyPath: "name" });
      store.createIndex("stamp", "stamp");
      Object.entries(${JSON.stringify(files)}).forEach(([name, text], at) =>
        store.put({ name, bytes: new TextEncoder().encode(text), stamp: at + 1 }));
    };
    request.onsuccess = () => resolve(request.result.close());
  })`);
  const player = await tab.another(SERVED + "#history");
  await player.shows(/Pig[^]*won, 20 to 0[^]*Pig[^]*won, 52 to 0/);
  await player.go(SERVED + "#settings");
  assert.equal(await player.page.getByLabel("Theme").inputValue(), "light");
  await tab.close();
});

test("in a frame that may submit no form, a click takes the keys, dialogs close and plain mode plays", async () => {
  const frame = `<iframe sandbox="allow-scripts" width="800" height="600" src="${SERVED}${PIG}"></iframe>`;
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(await serve((_, response) => response.setHeader("Content-Type", "text/html").end(frame)));
  const inner = page.frameLocator("iframe");
  const press = (name: string) => inner.getByRole("button", { name, exact: true }).click();
  await press("Mute");
  await page.keyboard.press("Space");
  await inner.getByText("Turn total 3").first().waitFor();
  for (const name of ["More actions", "Recordings", "Close", "More actions", "Plain mode"]) await press(name);
  await inner.getByLabel("Your move").fill("help");
  await page.keyboard.press("Enter");
  await inner.getByRole("log").getByText("> help").waitFor();
  await page.close();
});

test("the name shows from the first kilobytes, and a page that cannot run says why", async () => {
  const whole = readFileSync(PAGE);
  const strict = (policy: string) =>
    serve((_, response) =>
      response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy }).end(whole),
    );
  const slow = await serve((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).write(whole.subarray(0, 4000)),
  );
  const cases = [
    { url: slow, says: /^Tossup\s+Loading…$/ },
    { url: FILE, options: { javaScriptEnabled: false }, says: /scripts do not/ },
    { url: await strict("script-src 'self'"), says: /scripts do not/ },
    { url: await strict("script-src 'unsafe-inline'"), says: /security policy/ },
    { url: await strict("worker-src 'none'"), says: /security policy/ },
    { url: FILE, prepare: "delete window.DecompressionStream;", says: /too old.*Safari 16\.4/ },
  ];
  for (const { url, options, prepare = "", says } of cases) {
    const page = await browser.newPage(options);
    await page.addInitScript(prepare);
    await page.goto(url, { waitUntil: "commit" });
    await eventually(async () => assert.match(await page.locator("#loading").innerText(), says));
    await page.close();
  }
});
