// Every screen, in the windows that it must fit, and to a screen reader.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { closeAll, DESK, FILE, phone, Tab } from "./support";

after(closeAll);

/** Each is a link to follow, or a button to touch. Every screen on the way is looked at. */
const WALK = [
  ...["Learn", "You", "Past days", "#play/pig?goal=20&seed=room-5", "options", "done", "roll", "hint", "roll"],
  ...["roll", "hold", "review", "replay", "#history", "#stats", "Skill", "Fair", "#settings", "help"],
  ...["#play/match-coins", "toss", "#play/exact-change", "start", "coin", "#play/versus-dice", "roll"],
  ...["#play/shut-the-box?tiles=12", "roll", "#play/five-dice", "roll", "die", "#play/penney", "start"],
  ...["#play/loaded-coin", "flip", "#play/farkle?seed=elm", "roll", "#kiln?seed=elm", "throw", "#collection"],
  ...[
    "#kiln?seed=elm&edition=1",
    "pick",
    "pick",
    "play",
    "throw",
    "#tour?seed=elm",
    "pick",
    "#daily",
    "#puzzles?date=2026-12-01",
    "#start",
  ],
  ...["#playbook/pig", "lesson", "#lab/pig", "#play/pig?seed=elm&class"],
];

async function walk(tab: Tab, look: () => Promise<string[]>) {
  const faults = (await look()).map((fault) => `home: ${fault}`);
  let link = "";
  for (const step of WALK) {
    if (step.startsWith("#")) await tab.go(FILE + (link = step));
    else await tab.clickButton(step);
    faults.push(...(await look()).map((fault) => `${link} ${step}: ${fault}`));
  }
  assert.deepEqual(faults, []);
  await tab.close();
}

/** Runs in the page. */
function faultsOfLayout(mayScroll: boolean): string[] {
  const top = document.querySelector("#arcade > :is(.screen, .backdrop):not([inert])") as HTMLElement;
  const all = (selector: string) =>
    [...top.querySelectorAll<HTMLElement>(selector)].filter((it) => it.checkVisibility());
  const faults = [];
  for (const target of all("button, input, select")) {
    const { width, height, left, right } = target.getBoundingClientRect();
    const name = target.ariaLabel ?? target.innerText;
    if (width < 43.5 || height < 43.5) faults.push(`${name} is ${width} by ${height}`);
    if ((left < -0.5 || right > innerWidth + 0.5) && !target.closest(".tabs")) faults.push(`${name} is off the side`);
  }
  for (const box of all(".rows, .menu, .felt, .choice, .Moves > button, .header, .tally")) {
    if (box.scrollWidth > box.clientWidth + 1 && !box.querySelector("canvas"))
      faults.push(`${box.className} is too wide`);
  }
  for (const felt of mayScroll ? [] : all(".table-top > .felt:not(:has(.Cards))")) {
    const end = felt.lastElementChild?.getBoundingClientRect().bottom ?? 0;
    if (end > felt.getBoundingClientRect().bottom + 1) faults.push("the felt is cut off");
  }
  const moves = all(".Moves > button").map((move) => move.getBoundingClientRect());
  if (new Set(moves.map(({ width, height }) => `${Math.round(width)} ${height}`)).size > 1)
    faults.push("unequal moves");
  if (!mayScroll && moves.some(({ bottom }) => bottom > innerHeight)) faults.push("the moves are out of view");
  const keys = /\b(Space|Enter|Esc|Tab|[Pp]ress|arrows?|y\/n|[Tt]erminal)\b|[←→↑↓]/.exec(top.innerText);
  return keys ? [...faults, `it says ${keys[0]}`] : faults;
}

for (const [width, height, textSize] of [
  [320, 480, 100],
  [568, 320, 100],
  [390, 720, 100],
  [390, 720, 200],
] as const) {
  test(`at ${width}x${height} with text at ${textSize}%, every screen fits and suits a thumb`, async () => {
    const tab = await Tab.open(FILE, phone(width, height), "window.__name = (it) => it;");
    const browser = await tab.page.context().newCDPSession(tab.page);
    await browser.send("Page.setFontSizes", { fontSizes: { standard: (16 * textSize) / 100 } });
    await walk(tab, () => tab.page.evaluate(faultsOfLayout, textSize > 100));
  });
}

async function faultsOfAccess(tab: Tab) {
  const { violations } = await tab.page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations.map(({ id, nodes }) => `${id} at ${nodes[0]?.html ?? ""}`);
}

for (const [colorScheme, device] of [
  ["dark", DESK],
  ["light", phone(390, 720)],
] as const) {
  test(`axe finds nothing on any screen in the ${colorScheme}`, async () => {
    const tab = await Tab.open(FILE, { ...device, colorScheme }, axe.source);
    const plain = await tab.another(FILE + "#play/pig?plain");
    assert.deepEqual(await faultsOfAccess(plain), []);
    await plain.openRecordings();
    assert.deepEqual(await faultsOfAccess(plain), []);
    await plain.page.close();
    await walk(tab, () => faultsOfAccess(tab));
  });
}

test("the keyboard's focus stays in the arcade when the screen changes", async () => {
  const tab = await Tab.open(FILE);
  await tab.button("Pig").focus();
  await tab.keys("Enter");
  assert.match(await tab.page.locator("h2:focus").innerText(), /Pig/);
  await tab.close();
});
