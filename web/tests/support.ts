// A browser, a server and the terminal's program, as a player would meet them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";

export const inProject = (path: string) => resolve(import.meta.dirname, "../..", path);
export const PAGE = inProject("target/web/tossup.html");
const PATIENCE = 30_000;
const MOST_TOUCHES = 600;

export const DESK = { viewport: { width: 1280, height: 800 } };
export const phone = (width: number, height: number) =>
  ({ viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true, isMobile: true }) as const;

export const scratch = mkdtempSync(join(tmpdir(), "tossup-page-"));

export function terminal(words: string[], input = "", home = mkdtempSync(join(scratch, "home-"))): string {
  const env = { ...process.env, TOSSUP_HOME: home, TZ: "UTC", RAYON_NUM_THREADS: "1" };
  const program = process.env.TOSSUP ?? inProject("target/debug/tossup");
  return execFileSync(program, words, { input, env, encoding: "utf8", stdio: "pipe" });
}

/** Plays in the terminal's plain mode, and gives the recording. */
export function recordedByTerminal(words: string[], lines: string[]): string {
  const said = terminal(words, lines.join("\n") + "\n");
  return readFileSync(/tossup replay (.+)/.exec(said)?.[1] ?? "", "utf8");
}

const servers: Server[] = [];

/** Gives the address of a folder on a server of its own. */
export async function serve(answer: RequestListener) {
  const server = createServer(answer);
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/arcade/`;
}

export const SERVED = await serve((_, response) =>
  response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE)),
);
export const FILE = pathToFileURL(PAGE).href;

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
export const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const bundled = buildSync({ entryPoints: [inProject("web/tests/spy.ts")], bundle: true, write: false });
const SPY = bundled.outputFiles.map((file) => file.text).join("");

export async function closeAll() {
  await browser.close();
  for (const server of servers) server.close();
  rmSync(scratch, { recursive: true });
}

/** Asks again and again, until the check passes. */
export async function eventually<Result>(check: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(15);
    }
  }
}

export class Tab {
  constructor(readonly page: Page) {}

  /** In a profile of its own. `prepare` is a script to run before the page's, and `forWorkers` before theirs. */
  static async open(url: string, options: BrowserContextOptions = DESK, prepare = "", forWorkers = "") {
    const context = await browser.newContext({
      colorScheme: "dark",
      reducedMotion: "reduce",
      timezoneId: "UTC",
      ...options,
    });
    await context.addInitScript(`${SPY}spy.forWorkers = ${JSON.stringify(forWorkers)};${prepare}`);
    return new Tab(await context.newPage()).go(url);
  }

  async another(url: string) {
    return new Tab(await this.page.context().newPage()).go(url);
  }

  async go(url: string) {
    await this.page.goto(url);
    await this.rest();
    return this;
  }

  close() {
    return this.page.context().close();
  }

  text() {
    return this.page.locator("main").innerText();
  }

  shows(words: RegExp) {
    return eventually(async () => assert.match(await this.text(), words));
  }

  /** Until it has loaded, and nothing is moving, being saved or being worked out. */
  rest() {
    return eventually(async () => {
      const signs = () => [spy.pending, document.querySelector("#loading, #waiting")?.textContent];
      assert.deepEqual(await this.page.evaluate(signs), [0, ""]);
    });
  }

  /** Without it, a tap on a new screen is taken for half of a double tap. */
  pause() {
    return this.page.evaluate(() => spy.pause());
  }

  async keys(...keys: string[]) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.rest();
    }
  }

  async enter(...lines: string[]) {
    for (const line of lines) {
      await this.page.getByLabel("Your move").fill(line);
      await this.keys("Enter");
    }
  }

  button(name: string) {
    return this.page.getByRole("button", { name: new RegExp(`^${name}\\b`, "i") }).first();
  }

  async tapButton(name: string) {
    await this.pause();
    await this.button(name).tap();
    await this.rest();
  }

  async clickButton(name: string) {
    await this.pause();
    await this.button(name).click();
    await this.rest();
  }

  /** Touches the table and its moves, taking hints where there are any, until `isOver`. */
  async playOn(isOver: () => Promise<boolean>) {
    const things = this.page.locator(".felt button:enabled, .Moves button[aria-disabled=false]");
    const moves = this.page.locator(".Moves button[aria-disabled=false]");
    for (let touches = 0; !(await isOver()); touches++) {
      assert.ok(touches < MOST_TOUCHES, `stuck at\n${await this.text()}`);
      if (await this.button("hint").isVisible()) await this.tapButton("hint");
      const among = touches % 5 < 4 && (await moves.count()) > 0 ? moves : things;
      await this.pause();
      await among.nth(Math.floor(touches * 0.618 * 7) % (await among.count())).tap();
      await this.rest();
    }
  }

  async openRecordings() {
    if (!(await this.button("Recordings").isVisible())) await this.button("More actions").click();
    await this.button("Recordings").click();
    await this.button("Open files").waitFor();
  }

  /** Presses a button, and gives the path of the file that comes. */
  async download(name: string) {
    const coming = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name, exact: true }).click();
    const download = await coming;
    const path = join(mkdtempSync(join(scratch, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
}
