// The page's speed beside the released page's, as docs/performance.md gives it.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { closeAll, DESK, FILE, inProject, recordedByTerminal, scratch, Tab } from "./support";

const RUNS = 3;
const SESSIONS = 5000;
const DIFFERENT_SESSIONS = 100;
const THROW_MILLISECONDS = 600;
const MOVING = { ...DESK, deviceScaleFactor: 2, reducedMotion: "no-preference" } as const;
const PAGES = { now: FILE, released: pathToFileURL(inProject("target/released/target/web/tossup.html")).href };

type Figures = Record<string, number>;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** The pages take turns. Times are in milliseconds. */
async function compare(work: string, measure: (page: string, run: number) => Promise<Figures>) {
  const runs = new Map(Object.values(PAGES).map((page) => [page, [] as Figures[]]));
  for (let run = 0; run < RUNS; run++) for (const [page, all] of runs) all.push(await measure(page, run));
  for (const [name, page] of Object.entries(PAGES)) {
    const all = runs.get(page) ?? [];
    const told = Object.keys(all[0] ?? {}).map((key) => `${key} ${median(all.map((it) => it[key] ?? NaN)).toFixed(1)}`);
    console.log(`${work}, ${name}: ${told.join(", ")}`);
  }
}

async function opening(tab: Tab): Promise<Figures> {
  await tab.page.waitForFunction(() => spy.firstFrame > 0);
  await tab.rest();
  const { firstFrame, lastBusy, longestTask } = await tab.page.evaluate(() => ({ ...spy, pause: null }));
  await tab.page.close();
  return { "first frame": firstFrame, "at rest": lastBusy, "longest task": longestTask };
}

await compare("home, in a new profile", async (page) => opening(await Tab.open(page)));

for (const game of ["five-dice", "farkle", "pig?goal=200"]) {
  await compare(`solving ${game}`, async (page) => opening(await Tab.open(`${page}#play/${game}`)));
}

for (const game of ["match-coins", "versus-dice", "pig", "five-dice", "farkle"]) {
  await compare(`a throw of ${game}`, async (page, run) => {
    const tab = await Tab.open(`${page}#play/${game}?seed=bench-${run}`, MOVING);
    await tab.page.waitForFunction(() => spy.firstFrame > 0);
    await tab.rest();
    await tab.page.evaluate(() => Object.assign(spy, { longestTask: 0, frames: [] }));
    await tab.page.keyboard.press("Space");
    await tab.page.waitForTimeout(THROW_MILLISECONDS);
    const { frames, longestTask } = await tab.page.evaluate(() => ({ ...spy, pause: null }));
    await tab.close();
    const rate = (1000 * frames.length) / THROW_MILLISECONDS;
    return { "usual frame": median(frames), "frames a second": rate, "longest task": longestTask };
  });
}

// Each is a match of Pig to 100. Those that share their dice began in different years, so none is another's copy.
const moves = Array<string[]>(60).fill(["roll", "roll", "hold"]).flat();
const played = Array.from({ length: DIFFERENT_SESSIONS }, (_, number) =>
  recordedByTerminal(["play", "pig", "--seed", `bench-${number}`], moves),
);
const sessions = Array.from({ length: SESSIONS }, (_, number) => {
  const year = 1971 + Math.floor(number / DIFFERENT_SESSIONS);
  const recording = played[number % DIFFERENT_SESSIONS]?.replace(/"started":"\d+/, `"started":"${year}`) ?? "";
  return [`${number}.jsonl`, Buffer.from(recording)] as const;
});
const zip = join(scratch, "sessions.zip");
writeFileSync(zip, zipSync(Object.fromEntries(sessions)));
const homes = new Map<string, Tab>();
for (const page of Object.values(PAGES)) {
  const tab = await Tab.open(page);
  await tab.page.waitForFunction(() => spy.firstFrame > 0);
  await tab.page.locator("#files").setInputFiles(zip);
  await tab.page.locator(`#results p:nth-child(${SESSIONS})`).waitFor({ timeout: 0 });
  await tab.rest();
  await tab.page.goto("about:blank");
  homes.set(page, tab);
}
await compare(`home, with ${SESSIONS} sessions`, async (page) => opening(await (homes.get(page) as Tab).another(page)));

await closeAll();
