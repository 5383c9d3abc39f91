// A class, from the teacher's link to the marks.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { closeAll, DESK, eventually, FILE, phone, recordedByTerminal, scratch, SERVED, Tab, terminal } from "./support";

after(closeAll);

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const PIG = ["play", "pig", "goal=20", "--seed", "room-5"];

const clipboard = (tab: Tab) => tab.page.evaluate(() => navigator.clipboard.readText());
const paste = (tab: Tab, text: string) => tab.page.getByRole("textbox", { name: "Paste their lines" }).fill(text);
const namesAre = (tab: Tab, names: string[]) =>
  eventually(async () => assert.deepEqual(await tab.page.locator("td.name").allInnerTexts(), names));

async function isForEveryone({ page }: Tab) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(axe.source);
    assert.deepEqual((await page.evaluate<axe.AxeResults>("axe.run()")).violations, []);
  }
}

async function playOnAPhone(link: string, name: string, moves: string[]) {
  const tab = await Tab.open(link, { ...phone(390, 844), ...CLIPBOARD }, "navigator.share = async () => {};");
  await tab.shows(/What is your name/);
  await tab.page.getByLabel("What is your name?").fill(name);
  await tab.tapButton("done");
  for (const move of moves) await tab.tapButton(move);
  await tab.page.reload();
  await tab.rest();
  await tab.tapButton("copy my line");
  await tab.page.getByText("Copied").waitFor();
  const line = await clipboard(tab);
  await tab.close();
  return line;
}

test("a teacher's link brings back lines, which are marked as the terminal marks them", async () => {
  const teacher = await Tab.open(SERVED + "#mark", { ...DESK, ...CLIPBOARD });
  await teacher.page.getByLabel("Goal").fill("5");
  await teacher.shows(/from 10 to 200/);
  await teacher.page.getByLabel("Goal").fill("20");
  await teacher.page.getByLabel("Seed").fill("Room-5");
  await teacher.shows(/seed=room-5/);
  await teacher.button("Copy").click();
  const link = await clipboard(teacher);
  assert.equal(link, SERVED + "#play/pig?goal=20&seed=room-5&class");

  const lines = [
    await playOnAPhone(link, "<img src=x>", ["roll", "roll", "roll", "hold"]),
    await playOnAPhone(link, "Zoë", ["roll", "roll", "hold"]),
    "Hand-in from Cy: tossup compare aiatu",
  ].join("\n");
  await paste(teacher, lines);
  await namesAre(teacher, ["<img src=x>", "Zoë"]);
  await teacher.shows(/Cy \(pasted, line 3\): that code has been cut short[^]*Most missed, by 2 of the 2/);
  assert.equal(await teacher.page.locator("img").count(), 0);
  const sheet = readFileSync(await teacher.download("Download spreadsheet"), "utf8");
  assert.equal(sheet, terminal(["compare", "-", "--excel"], lines).replaceAll("standard input", "pasted"));

  await isForEveryone(teacher);

  await teacher.button("To the arcade").click();
  // The desk lists the games too, and gives way to the arcade by a reload.
  await teacher.shows(/Puzzles[^]*Farkle/);
  await teacher.page.goBack();
  await namesAre(teacher, ["<img src=x>", "Zoë"]);
  await teacher.page.reload();
  await namesAre(teacher, ["<img src=x>", "Zoë"]);
  await (await teacher.another(SERVED + "#mark")).shows(/goal=20&seed=room-5&class/);

  await teacher.page.bringToFront();
  await teacher.button("Present").click();
  await teacher.page.getByRole("img", { name: "QR code" }).waitFor();
  for (const slide of [
    /a dot for each student/,
    /What would you do/,
    /Hold\s+2 of you\s+wins 45 times in 100/,
    /different luck/,
  ]) {
    await teacher.keys("PageDown");
    await teacher.shows(slide);
    assert.doesNotMatch(await teacher.text(), /Zoë|img/);
    await isForEveryone(teacher);
  }
  await teacher.page.goBack();
  await namesAre(teacher, ["<img src=x>", "Zoë"]);
  await teacher.close();
});

test("one button sets a lesson, with its handout and its Lab", async () => {
  const tab = await Tab.open(SERVED);
  await tab.clickButton("Learn");
  await tab.button("Teach").click();
  await tab.button("Lesson 2").click();
  await tab.shows(/Ask first[^]*#play\/loaded-coin\?seed=purses&class&own-dice/);
  await tab.button("Handout").click();
  await tab.shows(/Before you play[^]*Answers:[^]*87 times in 100/);
  await isForEveryone(tab);
  await tab.button("Close").click();

  // Each lesson keeps its own hand-ins.
  await paste(tab, "absent");
  await tab.shows(/0 marked/);
  await tab.button("Lesson 1").click();
  await eventually(async () => assert.doesNotMatch(await tab.text(), /Not marked/));
  await tab.page.reload();
  await tab.button("Lesson 2").click();
  await tab.shows(/Not marked/);

  const opened = tab.page.context().waitForEvent("page");
  await tab.button("Open the Lab").click();
  const lab = new Tab(await opened);
  await lab.shows(/Lab: 0 matches/);
  await lab.pause();
  await lab.page.getByRole("button", { name: /^\+10\b/ }).click();
  await lab.shows(/Lab: 10 matches[^]*All in[^]*broke[^]*Kelly[^]*Optimal/);
  const coming = lab.page.waitForEvent("download");
  await lab.keys("f");
  const rows = readFileSync(await (await coming).path(), "utf8")
    .trim()
    .split("\n");
  assert.equal(rows.length, 1 + 3 * 10);
  await tab.close();
});

test("files and dropped folders are marked, and a damaged zip is named", async () => {
  const recording = recordedByTerminal(PIG, ["roll", "hold"]);
  // Chromium lets no page that is itself a file look into a folder.
  const tab = await Tab.open(SERVED + "#mark");
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab.page.locator("#hand-ins").setInputFiles([file("ada.jsonl", recording), file("bo.zip", "PK\x03\x04")]);
  await namesAre(tab, ["ada"]);
  await tab.shows(/bo.zip: it is damaged/);

  const folder = join(scratch, "class");
  mkdirSync(join(folder, "Cy"), { recursive: true });
  writeFileSync(join(folder, "Cy", "20261226-091801-room-5.jsonl"), recording);
  const browser = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
  }
  await namesAre(tab, ["Cy", "ada"]);
  await tab.button("Clear").click();
  await namesAre(tab, []);
  await tab.close();
});

test("from a file the link is a command, which the menu takes, and plain mode copies its line", async () => {
  const tab = await Tab.open(FILE, { ...DESK, ...CLIPBOARD });
  await tab.clickButton("Learn");
  await tab.button("Teach").click();
  await tab.shows(/it has no link yet/);
  await tab.page.getByLabel("Game", { exact: true }).selectOption("Exact Change");
  await tab.page.getByLabel("Seed").fill("till-32");
  await tab.rest();
  const command = await tab.page.getByLabel("The class's link").innerText();
  assert.equal(command, "tossup play exact-change --seed till-32 --class");
  await tab.button("To the arcade").click();
  await tab.shows(/Exact Change[^]*Farkle/);
  await tab.keys("Tab", "Enter");
  await tab.enter(command, "Ada", "25", "5", "1");
  await tab.shows(/Hand-in from Ada/);
  await eventually(async () => assert.match(await clipboard(tab), /^Hand-in from Ada: tossup compare \w+$/));
  await tab.close();
});

test("a file that is slow to read is kept beside a later one, and stays with its lesson", async () => {
  const recording = recordedByTerminal(PIG, ["roll", "hold"]);
  const tab = await Tab.open(SERVED + "#mark");
  await tab.page.evaluate(`{
    const read = Blob.prototype.arrayBuffer;
    File.prototype.arrayBuffer = async function () {
      if (this.name.startsWith("slow")) await new Promise((go) => (window.finishReading = go));
      return read.call(this);
    };
  }`);
  const give = (name: string) =>
    tab.page.locator("#hand-ins").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(recording) });
  const finishReading = () => eventually(() => tab.page.evaluate("finishReading(); delete window.finishReading"));
  await tab.button("Lesson 1").click();
  await give("slow-ada.jsonl");
  await give("bo.jsonl");
  await namesAre(tab, ["bo"]);
  await finishReading();
  await namesAre(tab, ["bo", "slow-ada"]);

  await give("slow-cy.jsonl");
  await tab.button("Lesson 2").click();
  await finishReading();
  await give("di.jsonl");
  await namesAre(tab, ["di"]);
  await tab.button("Lesson 1").click();
  await namesAre(tab, ["bo", "slow-ada", "slow-cy"]);
  await tab.close();
});
