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
    assert.deepEqual(heard, [url]);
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

test("at every size there is room to play, and buttons suit a thumb", async () => {
  for (const [width, height] of [
    [360, 640],
    [640, 360],
    [390, 844],
    [844, 390],
    [820, 1180],
  ] as const) {
    const tab = await Tab.open(FILE + "#play/five-dice?seed=elm", phone(width, height));
    await tab.tapButton("roll");
    const rows = (await tab.text()).split("\n");
    assert.ok(rows.length >= 20 && (rows[0]?.length ?? 0) >= 40);
    const main = await tab.page.locator("#main button").boundingBox();
    for (const button of await tab.page.locator("#bar button:visible").all()) {
      const box = await button.boundingBox();
      assert.ok(box && main && box.width >= 44 && box.height >= 44, `too small at ${width}x${height}`);
      assert.ok(box.x + box.width <= width && box.y + box.height <= height);
      assert.ok(box.width * box.height <= main.width * main.height);
    }
    await tab.close();
  }
});

test("a phone takes an upgrade in the Kiln, sees its odds, and banks", async () => {
  const tab = await Tab.open(FILE + "#kiln?seed=elm", phone(390, 844));
  await tab.tapButton("pick");
  await tab.tapButton("pick");
  await tab.shows(/Gold was 18% better[^]*96%/);
  await tab.tapButton("go on");
  await tab.tapButton("pick");
  await tab.tapButton("throw");
  await tab.tapButton("bank");
  await tab.page.reload();
  await tab.shows(/2,550 of 6,500/);
  await tab.close();
});

test("a phone drags a list, and types a seed in a real field", async () => {
  const tab = await Tab.open(FILE, phone(640, 360));
  await tab.tapWords("More");
  await tab.tapWords("Seed");
  await tab.page.getByLabel("Your text").fill("<b>elm</b>");
  await tab.tapButton("done");
  await tab.shows(/<b>elm<\/b>/);

  await tab.go(FILE + "#settings");
  const before = await tab.text();
  const finger = await tab.page.context().newCDPSession(tab.page);
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 200 }] });
  for (const y of [170, 140, 110]) {
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y }] });
  }
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () => assert.notEqual(await tab.text(), before));
  await tab.close();
});

test("a phone types a set of coins, and is told when to start", async () => {
  const tab = await Tab.open(FILE, phone(390, 844));
  await tab.tapWords("Exact Change");
  await tab.tapButton("More actions");
  await tab.tapButton("options");
  await tab.tapButton("type");
  await tab.page.getByLabel("Your text").fill("7, 23");
  await tab.tapButton("done");
  await tab.shows(/including\s+1[^]*including\s+1/);
  await tab.page.getByLabel("Your text").fill("1, 7, 23");
  await tab.tapButton("done");
  await tab.shows(/Average par\s+5\.21/);

  await tab.shows(/Tap Start to begin/);
  await tab.tapWords("penny");
  await tab.shows(/Start the match first/);
  await tab.tapButton("start");
  assert.ok(await tab.button("hand in").isDisabled());
  await tab.close();
});

test("the page's help and settings leave out what only a terminal has", async () => {
  const tab = await Tab.open(FILE + "#settings");
  assert.match(await tab.text(), /Theme[^]*Motion[^]*Coach[^]*Throw/);
  assert.doesNotMatch(await tab.text(), /Colours|Pictures|Ascii|Mouse|Cursor/);
  await tab.keys("?");
  assert.doesNotMatch(await tab.text(), /q quit|line of keys|config\.toml/);
  assert.match(await tab.page.locator("#main").innerText(), /close/i);
  await tab.close();
});

test("a click on a scrolled list leaves its rows where they are", async () => {
  const tab = await Tab.open(FILE + "#settings");
  await tab.keys("ArrowUp");
  const { x, y } = await tab.placeOf("Pig: hold");
  await tab.pause();
  await tab.page.mouse.click(x, y);
  await tab.rest();
  assert.deepEqual(await tab.placeOf("Pig: hold"), { x, y });
  await tab.pause();
  await tab.page.mouse.click(x, y);
  await tab.shows(/Type the new key/);
  await tab.close();
});

test("a wait for a solver says so from 200 ms, and no longer than it lasts", async () => {
  const tab = await Tab.open(FILE + PIG);
  // What the sign is when work begins, since nothing can be asked of the page until it ends.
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
  await tab.shows(/Expected score/);
  await tab.close();
});

test("the page follows the window's size and the system's light or dark", async () => {
  const tab = await Tab.open(FILE);
  const ground = () => tab.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  assert.equal(await ground(), "rgb(18, 20, 26)");
  await tab.page.emulateMedia({ colorScheme: "light" });
  await eventually(async () => assert.equal(await ground(), "rgb(250, 248, 242)"));
  await tab.page.setViewportSize({ width: 400, height: 700 });
  await eventually(async () => assert.equal((await tab.text()).indexOf("\n"), 50));
  await tab.shows(/Five Dice/);
  await tab.close();
});

test("after a fault, the page says so and carries on", async () => {
  const tab = await Tab.open(FILE + PIG);
  await tab.keys("Space");
  await tab.page.evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await tab.page.keyboard.press("Space");
  assert.match(await tab.page.getByRole("alertdialog").innerText(), /has stopped\s+unreachable/);
  await Promise.all([tab.page.waitForEvent("load"), tab.button("Carry on").click()]);
  await tab.rest();
  await tab.keys("Space", "Space", "h");
  await tab.shows(/You lose/);
  await tab.close();
});
