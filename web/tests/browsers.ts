// The main jobs, in the browsers that WebDriver reaches.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, test } from "node:test";
import { Builder, By, Key } from "selenium-webdriver";
import { closeAll, eventually, FILE, inProject, SERVED, terminal } from "./support";

after(closeAll);

/** Ends once the page has asked for no frame for longer than a new screen ignores a tap for. */
const UNTIL_AT_REST = `const [done, ask] = [arguments[0], requestAnimationFrame];
  let timer;
  const wait = () => (timer = setTimeout(() => done(void (requestAnimationFrame = ask)), 1000));
  requestAnimationFrame = (action) => (clearTimeout(timer), ask((now) => (wait(), action(now))));
  wait();`;
const BROWSERS = [
  { driver: "geckodriver", port: 45671, capabilities: { browserName: "firefox" } },
  { driver: "WebKitWebDriver", port: 45672, capabilities: { browserName: "MiniBrowser" } },
];

for (const { driver, port, capabilities } of BROWSERS) {
  for (const [where, url] of Object.entries({ "a file": FILE, "a server": SERVED })) {
    test(`${driver}, from ${where}`, async (context) => {
      const server = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
      const builder = new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities);
      const browser = await eventually(async () => builder.build());
      context.after(() => browser.quit().finally(() => server.kill()));
      const find = (selector: string) => browser.findElement(By.css(selector));
      const text = () => browser.executeScript<string>("return document.body.innerText");
      const shows = (words: RegExp) => eventually(async () => assert.match(await text(), words));
      const press = async (name: string) => {
        await browser.executeAsyncScript(UNTIL_AT_REST);
        const named = `starts-with(normalize-space(), "${name}") or @aria-label="${name}"`;
        await eventually(() => browser.findElement(By.xpath(`//button[${named}]`)).click());
      };

      // A match by key and by click, through a reload.
      await browser.get(url + "#play/pig?goal=20&seed=room-5");
      await shows(/0 of 20/);
      await browser.executeAsyncScript(UNTIL_AT_REST);
      await browser.actions().sendKeys(Key.SPACE).perform();
      await shows(/Turn total 3/);
      await press("roll");
      await shows(/Turn total 6/);
      await browser.navigate().refresh();
      await shows(/0 \+ 6/);
      await eventually(async () => assert.ok(Number(await find("canvas").getAttribute("width")) > 0));
      await press("roll");
      await shows(/Turn total 9/);
      await press("hold");
      await shows(/You lose[\s,]+9 to 21/);
      await press("review");
      await shows(/Review: Pig[^]*Holding loses 25 more matches in 100/);
      await browser.navigate().back();
      await shows(/Costliest/);

      // The slowest solver, and a recording from the terminal.
      await browser.get(url + "#play/five-dice");
      await shows(/254\.6/);
      await browser.executeScript("document.getElementById('files').hidden = false");
      await press("More actions");
      await find("#sheet-recordings").click();
      await eventually(() => find("#files").sendKeys(inProject("tests/recordings/format-1/farkle.jsonl")));
      await shows(/was added/);
      await find("#recordings .close").click();

      // Plain mode, and a class's marks.
      await browser.get(url + "#play/pig?seed=elm&plain");
      await eventually(() => find("#line").sendKeys("roll", Key.ENTER));
      await shows(/You rolled/);
      await browser.get(url + "#mark");
      await shows(/Paste their lines/);
      await browser.executeAsyncScript(UNTIL_AT_REST);
      const said = terminal("play exact-change --seed till-32 --class --name Ada".split(" "), "25\n5\n1\n");
      await eventually(() => find("textarea").sendKeys(/Hand-in.*/.exec(said)?.[0] ?? ""));
      await shows(/1 of 1 completed/);
    });
  }
}
