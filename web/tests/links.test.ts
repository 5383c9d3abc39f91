// Links, Back, reloading, sharing and plain mode.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, DESK, eventually, FILE, phone, SERVED, Tab, terminal } from "./support";

after(closeAll);

const PIG = "#play/pig?goal=20&seed=room-5";
const MENU = /Games\s+Match Coins[^]*Farkle/i;

const back = (tab: Tab) => tab.page.evaluate(() => history.back());
const depthIs = (tab: Tab, depth: number) =>
  eventually(async () =>
    assert.equal(await tab.page.evaluate(() => (history.state as { depth: number }).depth), depth),
  );

test("each kind of link opens in a page that is open already", async () => {
  const tab = await Tab.open(FILE);
  const links = {
    "play/pig?goal=50&seed=room-5": /Pig[^]*room-5/,
    "puzzles?date=2026-12-01": /Penney's Game/,
    daily: /Daily run/i,
    "tour?seed=elm": /elm[^]*Tour|Tour[^]*elm/,
    "kiln?seed=elm": /warm-up/,
    "kiln?seed=elm&edition=1": /Potter/,
    collection: /Beat a boss/,
    playbook: /Hold at 20/,
    lab: /Lab/,
  };
  for (const [fragment, words] of Object.entries(links)) {
    await tab.go(`${FILE}#${fragment}`);
    await tab.shows(words);
    assert.doesNotMatch(await tab.text(), MENU);
  }
  await tab.close();
});

test("a link opens whatever was added to it, and a shared one never has the page's query string", async () => {
  const link = `${SERVED}?token=secret${PIG.replace("&", "&amp;")}&fbclid=x`;
  const tab = await Tab.open(link, { ...DESK, permissions: ["clipboard-read", "clipboard-write"] });
  await tab.keys("Space", "Space", "Space", "h", "f");
  await eventually(async () =>
    assert.ok((await tab.page.evaluate(() => navigator.clipboard.readText())).includes(` ${SERVED}#race/`)),
  );
  await tab.page.goto(`${SERVED}?token=other#mark&fbclid=x`);
  await eventually(async () =>
    assert.ok((await tab.page.getByLabel("The class's link").innerText()).startsWith(`${SERVED}#play/`)),
  );
  await tab.close();
});

test("in plain mode a reload at a class's question keeps the link", async () => {
  const tab = await Tab.open(`${SERVED}${PIG}&class&plain`);
  await tab.page.reload();
  await tab.shows(/What is your name/);
  await tab.close();
});

test("a bad link opens the menu with the cause", async () => {
  const tab = await Tab.open(FILE + "#play/pig?goal=many");
  await tab.shows(MENU);
  await tab.shows(/many/);
  await tab.close();
});

test("Back leaves a screen at a time, and then the page", async () => {
  const tab = await Tab.open(SERVED + PIG);
  await tab.keys("?", "Escape");
  await depthIs(tab, 1);
  await tab.keys("?");
  await back(tab);
  await depthIs(tab, 1);
  await back(tab);
  await tab.shows(MENU);
  assert.equal(tab.page.url(), SERVED);

  await tab.keys("4");
  await tab.go(SERVED + "#lab");
  await depthIs(tab, 1);
  await back(tab);
  await tab.shows(MENU);
  await tab.page.goBack();
  assert.equal(tab.page.url(), "about:blank");
  await tab.close();
});

test("a reload carries on with the match", async () => {
  const tab = await Tab.open(SERVED + PIG);
  await tab.keys("Space", "Space");
  await tab.page.reload();
  await tab.rest();
  await tab.keys("Space", "h");
  await tab.shows(/You lose/);
  await tab.openRecordings();
  assert.equal(await tab.page.getByRole("option").count(), 1);
  assert.match(terminal(["review", await tab.download("Download")]), /Holding loses 25 more matches in 100/);
  await tab.close();
});

test("a challenge is a link to the page, which both hosts race", async () => {
  const tab = await Tab.open(SERVED + PIG, { ...DESK, permissions: ["clipboard-read", "clipboard-write"] });
  await tab.keys("Space", "Space", "Space", "h", "f");
  const link = await eventually(async () => {
    const link = /http\S+/.exec(await tab.page.evaluate(() => navigator.clipboard.readText()))?.[0] ?? "";
    assert.ok(link.startsWith(SERVED + "#race/"));
    return link;
  });
  assert.match(terminal(["race", link], "roll\n"), /You rolled a 3/);
  const friend = await Tab.open(link);
  await friend.shows(/A friend played this match/);
  await Promise.all([tab.close(), friend.close()]);
});

test("a phone shares through its sheet, where cancelling is no fault but a refusal shows the text", async () => {
  const sheet = `const faults = ["AbortError", "NotAllowedError"];
    navigator.share = async ({ text }) => {
      document.body.dataset.shared = navigator.userActivation.isActive ? text : "no gesture";
      throw new DOMException("", faults.shift());
    };`;
  const tab = await Tab.open(SERVED + PIG, phone(390, 844), sheet);
  for (const name of ["roll", "roll", "roll", "hold", "challenge"]) await tab.tapButton(name);
  const shared = (await tab.page.locator("body").getAttribute("data-shared")) ?? "";
  assert.ok(shared.includes(SERVED + "#race/"), shared);
  const field = tab.page.getByRole("textbox", { name: "Copy this" });
  assert.ok(await field.isHidden());
  await tab.tapButton("challenge");
  assert.equal(await field.inputValue(), shared);
  await tab.close();
});

test("what the clipboard refuses is shown, and the page takes it as a paste", async () => {
  const tab = await Tab.open(FILE + PIG, DESK, "navigator.clipboard.writeText = () => Promise.reject(new Error());");
  await tab.keys("Space", "Space", "Space", "h", "f");
  assert.match(await tab.page.getByRole("textbox", { name: "Copy this" }).inputValue(), /tossup race \w+/);
  await tab.keys("Control+c", "Escape", "Escape");
  await tab.shows(MENU);
  await tab.keys("Control+v");
  await tab.shows(/A friend played this match/);
  await tab.close();
});

test("the first control switches to plain mode, which is remembered", async () => {
  const tab = await Tab.open(SERVED);
  await tab.keys("Tab", "Enter");
  await tab.enter("pig", "roll");
  await tab.shows(/You rolled/);
  const other = await tab.another(SERVED + "#play/pig?seed=" + encodeURIComponent("<img src=x>"));
  assert.match(await other.page.getByRole("log").innerText(), /<img src=x>/);
  assert.equal(await other.page.locator("img").count(), 0);
  await tab.close();
});

test("plain mode copies what it shares", async () => {
  const tab = await Tab.open(SERVED + PIG + "&plain", { ...DESK, permissions: ["clipboard-read", "clipboard-write"] });
  await tab.enter("roll", "roll", "hold", "challenge");
  await tab.clickButton("Copy that");
  await eventually(async () => assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /#race\//));
  await tab.close();
});
