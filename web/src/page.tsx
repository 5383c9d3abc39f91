// The loop: inputs go to the arcade, and its frames are saved and then shown. At rest only midnight is waited for.

import { render } from "preact";
import type { Arcade } from "tossup";
import { hasCrashed } from "./crash";
import type { Database } from "./database";
import { element, part } from "./dom";
import { listenToKeys } from "./input";
import { Keeper } from "./keeper";
import { linksToMarking } from "./marking";
import { linksToPlain, onLine, remembersPlain, say, showFace } from "./plain";
import type { Frame, Input } from "./protocol";
import { offerRecordings } from "./recordings";
import { copy, share } from "./share";
import { Tracer } from "./tracer";
import { address, arrival, Trail } from "./trail";
import { Arcade as Screens } from "./view/arcade";
import { HostContext, type Host } from "./view/host";

const WORK_MILLISECONDS = 30;

const light = matchMedia("(prefers-color-scheme: light)");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const more = element("sheet", HTMLDialogElement);

const system = (): Input => ({ kind: "system", light: light.matches, still: still.matches });

export class Page {
  private tracer: Tracer;
  private keeper: Keeper;
  private trail = new Trail(
    (screens) => this.send(...Array.from({ length: screens }, (): Input => ({ kind: "back" }))),
    (fragment) => this.follow(fragment),
  );
  private plain = false;
  private hasStarted = false;
  private frame: Frame | undefined;
  /** What plain mode has said while files were being written. */
  private unsaid: string[] = [];
  private writes = 0;
  private isScheduled = false;
  /** Slow work reads the files, so other tabs' changes are pulled before it begins. */
  private pulled: Promise<void> | undefined;

  constructor(
    private arcade: Arcade,
    database: Database,
  ) {
    this.tracer = new Tracer(arcade);
    this.keeper = new Keeper(arcade, database, this.send);
  }

  async open() {
    await this.keeper.pull();
    const { fragment, bookmark } = arrival();
    this.start(linksToPlain(fragment) || remembersPlain(), fragment, bookmark);

    listenToKeys(this.send);
    onLine((text) => this.send({ kind: "line", text }));
    more.onclick = () => more.close();
    light.onchange = still.onchange = () => this.send(system());
    atEachMidnight(() => this.send({ kind: "refresh" }));
    offerRecordings(this.arcade, () => this.send({ kind: "refresh" }));
    part("sheet-mark").onclick = () => (location.hash = "mark");
    part("face").onclick = part("sheet-face").onclick = () => this.start(!this.plain, "", this.frame?.bookmark ?? null);
  }

  private start(plain: boolean, fragment: string, bookmark: string | null) {
    this.plain = plain;
    this.hasStarted = true;
    showFace(plain);
    this.send(system(), { kind: "start", plain, address: address(), fragment, bookmark });
  }

  private follow(fragment: string) {
    if (linksToMarking(fragment)) location.reload();
    else if (linksToPlain(fragment) && !this.plain) this.start(true, fragment, null);
    else this.send({ kind: "link", fragment });
  }

  private send = (...inputs: Input[]) => {
    if (hasCrashed()) return;
    for (const input of inputs) this.arcade.send(JSON.stringify(input));
    if (this.hasStarted) this.advance();
  };

  private advance() {
    const frame = JSON.parse(this.arcade.frame(performance.now())) as Frame;
    this.frame = frame;
    this.unsaid.push(...frame.said);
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
    say(this.unsaid.splice(0));
    dress(frame);
    this.draw(frame);
    this.trail.keepUp(frame);
    if (this.isScheduled || !(frame.moving || frame.mayWork)) return;
    this.isScheduled = true;
    // Work waits until the browser has drawn, or the waiting sign would wait for the work.
    requestAnimationFrame(() => (this.mayWork() ? setTimeout(() => void this.work()) : this.next()));
  }

  private draw(frame: Frame) {
    const host: Host = {
      act: (action) => this.send({ kind: "act", screen: frame.screen, action }),
      edit: (field, text) => this.send({ kind: "edit", field, text }),
      tracer: this.tracer,
    };
    this.tracer.setTheme(Object.values(frame.colours).join());
    const screens = <Screens frame={frame} openMore={() => more.showModal()} />;
    render(<HostContext.Provider value={host}>{screens}</HostContext.Provider>, part("arcade"));
  }

  private mayWork() {
    return this.frame?.mayWork && !this.tracer.isInFlight;
  }

  private async work() {
    await (this.pulled ??= this.keeper.pull());
    if (this.mayWork()) this.arcade.work(WORK_MILLISECONDS);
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

/** Everything round the screens. */
function dress({ colours, title, depth, busy }: Frame) {
  for (const [name, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${name}`, colour);
  const theme = element("theme", HTMLMetaElement);
  if (theme.content !== colours.ground) theme.content = colours.ground ?? "";
  const name = depth > 0 ? `${title} · Tossup` : "Tossup";
  if (document.title !== name) document.title = name;
  const sign = busy ? "Working it out…" : "";
  if (part("waiting").textContent !== sign) part("waiting").textContent = sign;
}
