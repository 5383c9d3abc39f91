// The loop: inputs go to the arcade, and its frames are saved and then shown. At rest only midnight is waited for.

import type { Arcade } from "tossup";
import { Buttons } from "./buttons";
import { hasCrashed } from "./crash";
import { element, onSubmit, part } from "./dom";
import { listenToKeys, listenToPointers } from "./input";
import { Keeper } from "./keeper";
import { arrange, onResize, touch } from "./layout";
import { linksToMarking } from "./marking";
import { Painter } from "./painter";
import { linksToPlain, onLine, remembersPlain, say, showFace } from "./plain";
import type { NumberedButton, Frame, Input } from "./protocol";
import { offerRecordings } from "./recordings";
import { copy, share } from "./share";
import type { Database } from "./database";
import { address, arrival, Trail } from "./trail";

const WORK_MILLISECONDS = 30;

const light = matchMedia("(prefers-color-scheme: light)");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const typed = element("typed", HTMLInputElement);

export class Page {
  private painter: Painter;
  private keeper: Keeper;
  private buttons = new Buttons((button) => this.press(button));
  private trail = new Trail(
    (screens) => this.send(...Array.from({ length: screens }, (): Input => ({ kind: "back" }))),
    (fragment) => this.follow(fragment),
  );
  private plain = false;
  private hasStarted = false;
  private frame: Frame | undefined;
  /** What frames have brought while files were being written. */
  private unshown = { cells: [] as Uint32Array[], said: [] as string[] };
  private writes = 0;
  private isScheduled = false;
  /** Slow work reads the files, so other tabs' changes are pulled before it begins. */
  private pulled: Promise<void> | undefined;

  constructor(
    private arcade: Arcade,
    database: Database,
  ) {
    this.painter = new Painter(arcade);
    this.keeper = new Keeper(arcade, database, this.send);
  }

  async open() {
    await this.keeper.pull();
    const { fragment, bookmark } = arrival();
    this.start(linksToPlain(fragment) || remembersPlain(), fragment, bookmark);

    listenToKeys(this.send);
    listenToPointers(this.send, () => this.painter.grid);
    onLine((text) => this.send({ kind: "line", text }));
    onSubmit("typing", () => this.finishTyping());
    part("stage").addEventListener("click", () => typed.focus());
    onResize(() => this.send(...this.surroundings()));
    light.onchange = still.onchange = () => this.send(...this.surroundings());
    atEachMidnight(() => this.send({ kind: "refresh" }));
    offerRecordings(this.arcade, () => this.send({ kind: "refresh" }));
    part("sheet-mark").onclick = () => (location.hash = "mark");
    part("face").onclick = part("sheet-face").onclick = () => this.start(!this.plain, "", this.frame?.bookmark ?? null);
  }

  private start(plain: boolean, fragment: string, bookmark: string | null) {
    this.plain = plain;
    this.hasStarted = true;
    showFace(plain);
    this.send(...this.surroundings(), { kind: "start", plain, address: address(), fragment, bookmark });
  }

  private follow(fragment: string) {
    if (linksToMarking(fragment)) location.reload();
    else if (linksToPlain(fragment) && !this.plain) this.start(true, fragment, null);
    else this.send({ kind: "link", fragment });
  }

  private surroundings(): Input[] {
    this.buttons.resize(arrange());
    this.painter.resize();
    this.unshown.cells = [];
    return [
      { kind: "window", ...this.painter.grid, touch: touch.matches },
      { kind: "system", light: light.matches, still: still.matches },
    ];
  }

  /** The button on show may be of an earlier frame, whose ids no longer hold. */
  private press({ key, label, role }: NumberedButton) {
    const button = this.frame?.buttons.find((button) => button.works && button.key === key && button.label === label);
    if (role === "main" && !part("typing").hidden) this.finishTyping();
    else if (button) this.send({ kind: "press", button: button.id });
  }

  private finishTyping() {
    this.send({ kind: "paste", text: typed.value }, { kind: "key", key: "Enter", repeat: false });
  }

  private send = (...inputs: Input[]) => {
    if (hasCrashed()) return;
    for (const input of inputs) this.arcade.send(JSON.stringify(input));
    if (this.hasStarted) this.advance();
  };

  private advance() {
    const frame = JSON.parse(this.arcade.frame(performance.now())) as Frame;
    this.frame = frame;
    this.unshown.cells.push(this.arcade.cells());
    this.unshown.said.push(...frame.said);
    if (frame.share !== null) void share(frame.share);
    if (frame.handIn !== null) void copy(frame.handIn, "Copied. Now paste it.");
    if (!frame.busy && !frame.mayWork) this.pulled = undefined;
    const written = this.keeper.keep(frame);
    if (written) this.writes += 1;
    void written?.then(() => {
      this.writes -= 1;
      this.show();
    });
    this.show();
  }

  private show() {
    const { frame } = this;
    if (!frame || this.writes > 0 || hasCrashed()) return;
    for (const cells of this.unshown.cells.splice(0)) this.painter.paintCells(cells);
    say(this.unshown.said.splice(0));
    const isCoarse = this.painter.paintPictures(frame);
    this.buttons.show(frame);
    this.trail.keepUp(frame);
    dress(frame);
    if (this.isScheduled || !(frame.moving || frame.mayWork || isCoarse)) return;
    this.isScheduled = true;
    // Work waits until the browser has drawn, or the waiting sign would wait for the work.
    requestAnimationFrame(() => (this.frame?.mayWork ? setTimeout(() => void this.work()) : this.next()));
  }

  private async work() {
    await (this.pulled ??= this.keeper.pull());
    if (this.frame?.mayWork) this.arcade.work(WORK_MILLISECONDS);
    this.next();
  }

  private next() {
    this.isScheduled = false;
    this.send();
  }
}

function atEachMidnight(action: () => void) {
  const midnight = new Date().setHours(24, 0, 0, 0);
  setTimeout(() => {
    action();
    atEachMidnight(action);
  }, midnight - Date.now());
}

/** Everything round the canvas but the buttons. */
function dress({ colours, title, depth, busy, typing }: Frame) {
  for (const [name, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${name}`, colour);
  const theme = element("theme", HTMLMetaElement);
  if (theme.content !== colours.ground) theme.content = colours.ground;
  const name = depth > 0 ? `${title} · Tossup` : "Tossup";
  if (document.title !== name) document.title = name;
  const sign = busy ? "Working it out…" : "";
  if (part("waiting").textContent !== sign) part("waiting").textContent = sign;

  const needsAField = typing && touch.matches;
  if (part("typing").hidden !== needsAField) return;
  part("typing").hidden = !needsAField;
  typed.value = "";
  if (needsAField) typed.focus();
}
