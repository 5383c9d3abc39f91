// The page's speed, as docs/browser.md gives it.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { closeAll, DESK, FILE, recordedByTerminal, scratch, Tab, terminal } from "./support";

const RUNS = 5;
const SESSIONS = 2000;
const MOVING = { ...DESK, deviceScaleFactor: 2, reducedMotion: "no-preference" } as const;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const ms = (value: number) => `${value.toFixed(1)} ms`;

async function repeat(measure: (run: number) => Promise<number> | number) {
  const values = [];
  for (let run = 0; run < RUNS; run++) values.push(await measure(run));
  return median(values);
}

async function readAndClose(tab: Tab, figure: "firstPaint" | "worked") {
  const value = await tab.page.evaluate((figure) => spy[figure], figure);
  await tab.page.close();
  return value;
}

console.log("first frame:", ms(await repeat(async () => readAndClose(await Tab.open(FILE, MOVING), "firstPaint"))));

for (const game of ["match-coins", "versus-dice", "pig", "shut-the-box", "five-dice", "loaded-coin", "farkle"]) {
  const rates: number[] = [];
  const usual: number[] = [];
  const busiest = await repeat(async (run) => {
    const tab = await Tab.open(`${FILE}#play/${game}?seed=bench-${run}`, MOVING);
    await tab.page.evaluate(() => (spy.flight = []));
    await tab.keys("Space");
    const flight = await tab.page.evaluate(() => spy.flight);
    await tab.close();
    rates.push(1000 / median(flight.slice(1).map(({ start }, index) => start - (flight[index]?.start ?? NaN))));
    usual.push(median(flight.map(({ cost }) => cost)));
    return Math.max(...flight.map(({ cost }) => cost));
  });
  console.log(
    `${game} throw: usual frame ${ms(median(usual))}, busiest ${ms(busiest)}, ${median(rates).toFixed()} a second`,
  );
}

for (const setup of ["shut-the-box tiles=12", "loaded-coin flips=300", "pig", "pig goal=200", "farkle", "five-dice"]) {
  const link = `${FILE}#play/${setup.replace(" ", "?")}`;
  const inThePage = await repeat(async () => readAndClose(await Tab.open(link), "worked"));
  const inTheTerminal = await repeat(() => {
    const start = performance.now();
    terminal(["odds", ...setup.split(" ")]);
    return performance.now() - start;
  });
  console.log(
    `solving ${setup}: ${ms(inThePage)}, against ${ms(inTheTerminal)}: ${(inThePage / inTheTerminal).toFixed(1)} times`,
  );
}

// Each is a match of Pig to 100, from a seed of its own.
const moves = Array<string[]>(60).fill(["roll", "roll", "hold"]).flat();
const sessions = Array.from({ length: SESSIONS }, (_, number) => {
  const recording = recordedByTerminal(["play", "pig", "--seed", `bench-${number}`], moves);
  return [`${number}.jsonl`, Buffer.from(recording)] as const;
});
const zip = join(scratch, "sessions.zip");
writeFileSync(zip, zipSync(Object.fromEntries(sessions)));
const tab = await Tab.open(FILE, MOVING);
await tab.page.locator("#files").setInputFiles(zip);
await tab.page
  .locator("#results p")
  .nth(SESSIONS - 1)
  .waitFor({ timeout: 0 });
await tab.rest();
const menu = await repeat(async () => readAndClose(await tab.another(FILE), "firstPaint"));
const megabytes = sessions.reduce((sum, [, bytes]) => sum + bytes.length, 0) / 1e6;
console.log(`the menu with ${SESSIONS} sessions, ${megabytes.toFixed()} MB: ${ms(menu)}`);

await closeAll();
