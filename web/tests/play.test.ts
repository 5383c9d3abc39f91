// Playing, by keys and by touch.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, DESK, eventually, FILE, phone, SERVED, Tab, terminal } from "./support";

after(closeAll);

/** Three threes, and then Fox reaches 21. */
const PIG = "#play/pig?goal=20&seed=room-5";

for (const [where, url] of Object.entries({ "a file": FILE, "a server": SERVED })) {
  test(`from ${where}, a match by keys passes verify, asks for nothing, and ends at rest`, async () => {
    const tab = await Tab.open(url, { ...DESK, reducedMotion: "no-preference" });
    const heard: string[] = [];
    tab.page.on("request", (request) => heard.push(request.url()));
    tab.page.on("console", (message) => heard.push(message.text()));
    await tab.page.reload();
    await tab.go(url + PIG);
    await tab.keys("Space", "Space", "Space", "h");
    await tab.shows(/You lose/);
    assert.deepEqual(
      heard.filter((address) => !address.startsWith("blob:")),
      [url],
    );
    assert.equal(await tab.page.evaluate(() => spy.pending + document.getAnimations().length), 0);
    assert.equal(await tab.page.evaluate(() => spy.alarms), 1, "only midnight is waited for");

    await tab.openRecordings();
    const verdict = terminal(["verify", "--json", await tab.download("Download")]);
    assert.match(verdict, /"ok":true.*"seed":"room-5".*"outcome":"loss"/);
    await tab.close();
  });

  test(`from ${where}, a phone plays by touch alone`, async () => {
    const tab = await Tab.open(url + PIG, phone(390, 844));
    const place = await tab.button("hold").boundingBox();
    for (let roll = 0; roll < 3; roll++) await tab.tapButton("roll");
    assert.deepEqual(await tab.button("hold").boundingBox(), place);
    await tab.tapButton("hold");
    await tab.shows(/You lose/);
    assert.doesNotMatch(await tab.page.locator("body").innerText(), /Space/);
    assert.doesNotMatch(await tab.text(), /Space/);
    await tab.tapButton("menu");
    await tab.shows(/Five Dice/);
    await tab.close();
  });
}

test("a phone takes an upgrade in the Kiln, sees its odds on the same screen, and banks", async () => {
  const tab = await Tab.open(FILE + "#kiln?seed=elm&edition=1", phone(390, 844));
  for (const name of ["Potter", "pick", "Hat trick", "Hat trick", "Nest egg"]) await tab.tapButton(name);
  assert.doesNotMatch(await tab.text(), /was better/, "a card is only selected, however often it is touched");
  await tab.tapButton("pick Nest egg");
  await tab.shows(/The Glutton[^]*Gold was better: 30%[^]*96%[^]*Quadruple/);
  await tab.tapButton("play");
  await tab.tapButton("throw");
  await tab.tapButton("bank");
  await tab.page.reload();
  await tab.shows(/2,550 of 6,500/);
  await tab.close();
});

test("every box of Five Dice is selected and then scored, and the dice stay as they lay through a reload", async () => {
  const tab = await Tab.open(FILE + "#play/five-dice?seed=elm", phone(390, 720));
  for (const name of ["roll", "die, 2", "roll", "die, 5", "Chance", "Chance", "Twos", "Twos"])
    await tab.tapButton(name);
  const dice = () =>
    tab.page.getByRole("button", { name: /^die/ }).evaluateAll((all) => all.map((die) => die.ariaLabel));
  const before = await dice();
  assert.equal(before[3], "die, 2, kept");
  await tab.page.reload();
  await tab.rest();
  assert.deepEqual(await dice(), before);
  await tab.tapButton("Twos");
  await tab.tapButton("score \\d+ in Twos");
  await tab.shows(/Round 2/);
  await tab.close();
});

test("a tap that was meant for a move does not land on what has taken its place", async () => {
  const tab = await Tab.open(FILE + PIG, phone(390, 720));
  for (let roll = 0; roll < 3; roll++) await tab.tapButton("roll");
  await tab.page.evaluate(() => {
    const moves = document.querySelector(".Moves") as HTMLElement;
    new MutationObserver(() => moves.innerText.match(/^again/i) && moves.querySelector("button")?.click()).observe(
      moves,
      {
        childList: true,
      },
    );
  });
  await tab.tapButton("hold");
  await tab.shows(/You lose/);
  await tab.close();
});

test("a run says which it is, and how far it has come", async () => {
  const tab = await Tab.open(FILE + "#daily", phone(320, 560));
  await tab.shows(/Daily run\s+\w+\s+1 of 5/);
  await tab.close();
});

test("only the first match at a table says what to touch", async () => {
  const tab = await Tab.open(FILE + PIG, phone(390, 720));
  await tab.tapButton("roll");
  await tab.shows(/Touch Roll/);
  for (const name of ["roll", "roll", "hold", "again"]) await tab.tapButton(name);
  assert.equal(await tab.page.locator(".to-touch, .card").count(), 0);
  await tab.close();
});

test("a throw is heard and felt until it is muted, which is remembered, and a class starts silent", async () => {
  const listen = `window.heard = 0;
    const { start } = AudioScheduledSourceNode.prototype;
    OscillatorNode.prototype.start = function (when) { heard++; start.call(this, when); };
    navigator.vibrate = () => (window.felt = true);`;
  const tab = await Tab.open(SERVED + PIG, { ...phone(390, 720), reducedMotion: "no-preference" }, listen);
  const isHeard = async (tab: Tab) => {
    await tab.page.evaluate("heard = 0");
    await tab.tapButton("roll");
    return tab.page.evaluate("heard > 0");
  };
  assert.deepEqual([await isHeard(tab), await tab.page.evaluate("felt")], [true, true]);
  const inClass = await tab.another(SERVED + "#play/pig?seed=elm&class&name=Ada");
  assert.equal(await isHeard(inClass), false);
  await inClass.page.close();
  await tab.tapButton("mute");
  await tab.page.reload();
  await tab.rest();
  assert.equal(await isHeard(tab), false);
  await tab.close();
});

test("a canvas that the browser has dropped is painted again", async () => {
  const tab = await Tab.open(FILE + PIG);
  const [before, lost, after] = await tab.page
    .locator("canvas")
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const pictures = [canvas.toDataURL()];
      canvas.getContext("2d")?.reset();
      pictures.push(canvas.toDataURL());
      canvas.dispatchEvent(new Event("contextrestored"));
      return [...pictures, canvas.toDataURL()];
    });
  assert.ok(after === before && lost !== before);
  await tab.close();
});

test("a seed is typed in a real field, in any script, and stays text", async () => {
  const tab = await Tab.open(FILE, phone(640, 360));
  await tab.tapButton("Seed");
  await tab.page.getByRole("textbox", { name: "Choose a seed" }).fill("<b>田中</b>");
  await tab.tapButton("done");
  await tab.shows(/<b>田中<\/b>/);
  await tab.close();
});

test("a phone types a set of coins, and is told when to start", async () => {
  const tab = await Tab.open(FILE, phone(390, 844));
  await tab.tapButton("Exact Change");
  await tab.tapButton("options");
  await tab.page.getByRole("textbox", { name: "Coins" }).fill("7, 23");
  await tab.tapButton("done");
  await tab.shows(/including\s+1[^]*including\s+1/);
  await tab.page.getByRole("textbox", { name: "Coins" }).fill("1, 7, 23");
  await tab.tapButton("done");
  await tab.page.getByRole("button", { name: "Details" }).tap();
  await tab.shows(/Average par\s+5\.21/);
  await tab.tapButton("Close");

  await tab.tapButton("coin, 23");
  await tab.shows(/Start the match first/);
  await tab.tapButton("start");
  assert.ok(await tab.button("hand in").isHidden());
  await tab.close();
});

test("the page's help and settings leave out what only a terminal has", async () => {
  const tab = await Tab.open(FILE + "#settings");
  assert.match(await tab.text(), /Theme[^]*Motion[^]*Coach[^]*Throw/);
  assert.doesNotMatch(await tab.text(), /Colours|Pictures|Ascii|Mouse|Cursor/);
  await tab.keys("?");
  assert.doesNotMatch(await tab.text(), /quit|line of keys|config\.toml/);
  assert.ok(await tab.button("close").isVisible());
  await tab.close();
});

test("a key is bound by clicking on it", async () => {
  const tab = await Tab.open(FILE + "#settings");
  await tab.clickButton("Pig: hold");
  await tab.clickButton("Pig: hold");
  await tab.shows(/Type the new key/);
  await tab.keys("x");
  assert.ok(await tab.button("Pig: hold: x").isVisible());
  await tab.close();
});

test("every game is played to its end by touching what the page offers", async () => {
  const tab = await Tab.open(FILE, phone(390, 720));
  const games = await tab.page.locator(".Tiles .title").allInnerTexts();
  assert.equal(games.length, 9);
  for (const game of games) {
    await tab.tapButton(game.trim());
    await tab.playOn(() => tab.button("review").isVisible());
    await tab.tapButton("review");
    await tab.shows(/The sum/i);
    await tab.go(FILE + "#settings");
    await tab.tapButton("menu");
  }
  await tab.close();
});

test("a wait for a solver says so from 200 ms, and no longer than it lasts", async () => {
  const tab = await Tab.open(FILE + PIG);
  const sign = await tab.page.evaluate(
    () =>
      new Promise((resolve) => {
        const waiting = document.querySelector("#waiting") as HTMLElement;
        new MutationObserver(() => {
          const delays = waiting.getAnimations().map(({ effect }) => effect?.getTiming().delay);
          resolve([waiting.textContent, ...delays]);
        }).observe(waiting, { childList: true });
        location.hash = "play/five-dice";
      }),
  );
  assert.deepEqual(sign, ["Working it out…", 200]);
  await tab.rest();
  await tab.shows(/Expected score/i);
  await tab.close();
});

test("the page follows the window's size and the system's light or dark", async () => {
  const tab = await Tab.open(FILE);
  const ground = () => tab.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  assert.equal(await ground(), "rgb(18, 20, 26)");
  await tab.page.emulateMedia({ colorScheme: "light" });
  await eventually(async () => assert.equal(await ground(), "rgb(250, 248, 242)"));
  await tab.go(FILE + PIG);
  const die = async () => (await tab.page.getByRole("img", { name: /^die/ }).boundingBox())?.width ?? NaN;
  const onADesk = await die();
  await tab.page.setViewportSize({ width: 320, height: 560 });
  await eventually(async () => assert.ok((await die()) < onADesk));
  await tab.close();
});

test("after a fault, the page says so and carries on", async () => {
  const tab = await Tab.open(FILE + PIG);
  await tab.keys("Space");
  for (const worker of tab.page.workers()) {
    await worker.evaluate(() => {
      performance.now = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await tab.page.keyboard.press("Space");
  assert.match(await tab.page.getByRole("alertdialog").innerText(), /has stopped\s+unreachable/);
  await Promise.all([tab.page.waitForEvent("load"), tab.button("Carry on").click()]);
  await tab.rest();
  await tab.keys("Space", "Space", "h");
  await tab.shows(/You lose/);
  await tab.close();
});
