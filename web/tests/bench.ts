// The page's speed, as docs/browser.md gives it.

import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { closeAll, DESK, FILE, recordedByTerminal, scratch, Tab, terminal } from "./support";

const RUNS = 5;
const SESSIONS = 2000;
const HAND_INS = 300;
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

// Each student makes moves of their own, so that no two hand-ins share any work. A wrong one is only refused.
const BOXES = "ones twos threes fours fives sixes three-of-a-kind four-of-a-kind full-house small-straight".split(" ");
const MOVES = {
  pig: ["roll", "roll", "roll", "hold"],
  farkle: ["keep 1", "keep 5", "bank"],
  "five-dice": [...BOXES, "large-straight", "five-of-a-kind", "chance"].flatMap((box) => [`score ${box}`, "keep"]),
};
for (const [game, moves] of Object.entries(MOVES)) {
  const lines = Array.from({ length: HAND_INS }, (_, student) => {
    const typed = Array.from({ length: 600 }, () => moves[randomInt(moves.length)]).join("\n");
    const said = terminal(["play", game, "--seed", "bench", "--class", "--name", `Student ${student}`], typed);
    return /Hand-in.*/.exec(said)?.[0];
  });
  const marking = await repeat(async () => {
    const tab = await Tab.open(FILE + "#mark");
    const start = performance.now();
    await tab.page.locator("#lines").evaluate((field: HTMLTextAreaElement, text) => {
      field.value = text;
      field.dispatchEvent(new Event("input"));
    }, lines.join("\n"));
    await tab.page.waitForFunction((all) => document.querySelectorAll("td.name").length === all, HAND_INS);
    const taken = performance.now() - start;
    await tab.close();
    return taken;
  });
  console.log(`marking ${HAND_INS} hand-ins of ${game}: ${ms(marking)}`);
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
