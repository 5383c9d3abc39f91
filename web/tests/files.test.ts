// Storage, other tabs, and files that come and go.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { closeAll, DESK, eventually, FILE, inProject, recordedByTerminal, scratch, SERVED, Tab } from "./support";

after(closeAll);

const PIG = "#play/pig?goal=20&seed=room-5";
const FROZEN = readdirSync(inProject("tests/recordings"), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".jsonl"))
  .map((path) => join(inProject("tests/recordings"), path));

async function openFiles(tab: Tab, paths: string[], results: number) {
  await tab.page.locator("#files").setInputFiles(paths);
  await eventually(async () => assert.equal(await tab.page.locator("#results p").count(), results));
  await tab.rest();
}

/** By name, as text. */
async function recordings(tab: Tab) {
  if (!(await tab.button("Download all").isVisible())) await tab.openRecordings();
  const files = Object.entries(unzipSync(readFileSync(await tab.download("Download all"))));
  await tab.button("Close").click();
  return new Map(files.map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
}

const timeless = (recording: string) => recording.replace(/,"(started|at)":"[^"]*"/g, "");
const rolls = (recording: string) => recording.split('"seat":0,"move":"roll"').length - 1;

test("every frozen recording opens, is kept byte for byte, and is not doubled", async () => {
  const tab = await Tab.open(FILE);
  await openFiles(tab, FROZEN, FROZEN.length);
  await openFiles(tab, [await tab.download("Download all")], FROZEN.length);
  await tab.page.reload();
  await tab.rest();
  const kept = await recordings(tab);
  assert.deepEqual([...kept.values()].sort(), FROZEN.map((path) => readFileSync(path, "utf8")).sort());
  for (const [name, text] of kept) {
    await tab.go(FILE + "#settings");
    // A replay plays by itself, so its first frame has to be caught.
    const first = await tab.page.evaluate(
      (link) =>
        new Promise((resolve) => {
          const observer = new MutationObserver(() =>
            /replay, \d+ of \d+/.exec(document.body.innerText)?.forEach(resolve),
          );
          observer.observe(document.body, { childList: true, subtree: true });
          location.hash = link;
        }),
      `#replay/${encodeURIComponent(name)}`,
    );
    assert.equal(first, `replay, 1 of ${text.split('"kind":"start"').length - 1}`, name);
  }
  await tab.close();
});

test("a drop says what became of each file", async () => {
  const tab = await Tab.open(FILE + "#?plain");
  const path = inProject("tests/recordings/format-1/pig.jsonl");
  const good = readFileSync(path, "utf8");
  const files = { [basename(path)]: good, "<b>bent.jsonl": good.replace(/"faces":\[\d/, '"faces":[7'), "x.zip": "x" };
  await tab.page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
  const told = () => tab.page.locator("#results").innerText();
  await eventually(async () => assert.match(await told(), /pig[^]*Not opened: <b>bent.*line[^]*Not opened: x\.zip/));
  assert.equal((await recordings(tab)).size, 1);
  await tab.close();
});

test("a closed tab leaves the terminal's own lines", async () => {
  const tab = await Tab.open(SERVED + PIG);
  const other = await tab.another(SERVED);
  await tab.keys("Space", "Space");
  await tab.page.close();
  await other.page.reload();
  await other.rest();
  const expected = recordedByTerminal(["play", "pig", "goal=20", "--seed", "room-5"], ["roll"]);
  assert.deepEqual([...(await recordings(other)).values()].map(timeless), [timeless(expected)]);
  await tab.close();
});

test("a second tab sees a session, and cannot take it while the first has it", async () => {
  const first = await Tab.open(SERVED + PIG);
  const second = await first.another(SERVED);
  await first.keys("Space");
  await second.go(SERVED + "#resume");
  await second.shows(/another/i);
  await first.keys("Space");
  await first.page.close();
  await eventually(async () =>
    assert.deepEqual(await second.page.evaluate(async () => (await navigator.locks.query()).held), []),
  );
  await second.go(SERVED + "#resume/last");
  await second.keys("Space");
  assert.deepEqual([...(await recordings(second)).values()].map(rolls), [3]);
  await first.close();
});

test("without locks, two tabs that write one session keep a version each", async () => {
  const first = await Tab.open(SERVED + PIG, DESK, "delete Navigator.prototype.locks;");
  await first.keys("Space");
  const second = await first.another(SERVED + "#resume");
  await second.keys("Space", "Space");
  await first.keys("Space");
  const third = await first.another(SERVED);
  assert.deepEqual([...(await recordings(third)).values()].map(rolls).sort(), [2, 3]);
  await first.close();
});

test("with storage refused, play goes on and can be downloaded", async () => {
  const refuse = `for (const name of ["indexedDB", "localStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });`;
  const tab = await Tab.open(FILE + PIG, DESK, refuse);
  await tab.keys("Space", "Space");
  await tab.shows(/not saving/i);
  assert.deepEqual([...(await recordings(tab)).values()].map(rolls), [2]);
  await tab.close();
});

test("unsaved play is not left without a question, until it has been downloaded", async () => {
  const loseTheConnection = `const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...values) {
      if (window.isLost) throw new DOMException("", "UnknownError");
      return transaction.apply(this, values);
    };`;
  const tab = await Tab.open(SERVED + PIG, DESK, loseTheConnection);
  let questions = 0;
  tab.page.on("dialog", (dialog) => {
    questions += 1;
    void dialog.dismiss();
  });
  await tab.keys("Space");
  assert.ok(await tab.button("Not saved").isHidden());
  await tab.page.evaluate("window.isLost = true");
  await tab.keys("Space");
  assert.ok(await tab.button("Not saved").isVisible());
  await tab.page.evaluate(() => location.reload());
  await eventually(() => {
    assert.equal(questions, 1);
    return Promise.resolve();
  });
  const files = Object.values(unzipSync(readFileSync(await tab.download("Download my play"))));
  assert.deepEqual(
    files.map((bytes) => rolls(Buffer.from(bytes).toString())),
    [2],
  );
  await tab.page.reload();
  assert.equal(questions, 1);
  await tab.close();
});

test("a summer's date is told by summer time, and the day turns at midnight with no key pressed", async () => {
  const beforeMidnight = `const Real = Date;
    const ahead = ${Date.parse("2026-12-31T04:59:45Z") - Date.now()};
    Date = class extends Real {
      constructor(...values) { values.length > 0 ? super(...values) : super(Real.now() + ahead); }
      static now() { return Real.now() + ahead; }
    };`;
  const tab = await Tab.open(
    FILE + "#daily",
    { ...DESK, timezoneId: "America/New_York" },
    beforeMidnight,
    beforeMidnight,
  );
  await tab.shows(/daily-2026-12-30/);
  await tab.keys("Space", "Escape");
  await tab.shows(/Daily run\s+\S*\s*in play/);
  await tab.shows(/Daily run\s+\S*\s*new today/);

  const july = join(scratch, "july.jsonl");
  const recording = readFileSync(inProject("tests/recordings/format-1/pig.jsonl"), "utf8");
  writeFileSync(july, recording.replace(/"started":"[^"]*"/, '"started":"2026-07-01T04:30:00Z"'));
  await openFiles(tab, [july], 1);
  await tab.go(FILE + "#history");
  await tab.shows(/1 Jul 00:30/);
  await tab.close();
});

test("with storage full, the missing moves are written once there is room", async () => {
  const tab = await Tab.open(SERVED + PIG);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const { origin } = new URL(SERVED);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.keys("Space");
  await tab.shows(/not saving/i);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.keys("Space", "Space");
  assert.match(await tab.text(), /0 \+ 9/);
  assert.doesNotMatch(await tab.text(), /not saving/i);
  assert.deepEqual([...(await recordings(await tab.another(SERVED))).values()].map(rolls), [3]);
  await tab.close();
});

test("a week of daily puzzles is the terminal's, byte for byte", async () => {
  // One of these is legal in any puzzle. The page is then given those that the terminal took.
  const boxes = `ones twos threes fours fives sixes three-of-a-kind four-of-a-kind full-house small-straight
    large-straight five-of-a-kind chance`.split(/\s+/);
  const tiles = [1, 2, 3, 4, 5, 6, 7, 8, 9].reduce<number[][]>(
    (sets, tile) => sets.flatMap((set) => [set, [...set, tile]]),
    [[]],
  );
  const shuts = tiles
    .filter((set) => set.reduce((sum, tile) => sum + tile, 0) <= 12)
    .map((set) => `shut ${set.join(" ")}`);
  const runs = ["HHT", "THH", "HHTH", "THHT", "HHTHH", "THHTT"];
  const guesses = ["hold", "bank", "keep 1", "keep 5", ...runs, ...boxes.map((box) => `score ${box}`), ...shuts];

  const tab = await Tab.open(FILE + "#plain");
  const expected = [];
  for (let day = 1; day <= 7; day++) {
    const date = `2026-01-0${day}`;
    const recording = recordedByTerminal(["puzzles", "--date", date], Array<string[]>(5).fill(guesses).flat());
    const moves = [...recording.matchAll(/"move":"([^"]+)"/g)].map(([, move = ""]) => move);
    assert.equal(moves.length, 5);
    await tab.go(`${FILE}#puzzles?date=${date}`);
    await tab.enter(...moves);
    expected.push(timeless(recording));
  }
  assert.deepEqual([...(await recordings(tab)).values()].map(timeless).sort(), expected);
  await tab.close();
});
