// The loop: inputs go to the arcade, and its frames are saved and then shown. At rest only midnight is waited for.

import { render } from "preact";
import { hasCrashed } from "./crash";
import type { Database } from "./database";
import { element, part } from "./dom";
import { dress } from "./dress";
import type { Engine } from "./engine";
import { keepingTheFocus, listenToKeys } from "./input";
import { Keeper } from "./keeper";
import { onLine, say, showFace } from "./plain";
import type { Frame, Input, Line } from "./protocol";
import { offerRecordings } from "./recordings";
import { remembered } from "./remembered";
import { copy, download, share } from "./share";
import { Sound } from "./sound";
import { Tracer } from "./tracer";
import { address, arrival, hasFlag, linksToMarking, Trail, type Place } from "./trail";
import { remindToKeep } from "./unsaved";
import { Arcade, More } from "./view/arcade";
import { HostContext, type Host } from "./view/host";

/** The arcade hears no input while it works, and while anything moves it has frames to give too. */
const WORK_MILLISECONDS = { atRest: 40, moving: 8 };
const NOWHERE: Place = { bookmark: null, marks: null };

const light = matchMedia("(prefers-color-scheme: light)");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const more = element("sheet", HTMLDialogElement);

const system = (): Input => ({ kind: "system", light: light.matches, still: still.matches });

export class Page {
  private sound = new Sound();
  private tracer: Tracer;
  private keeper: Keeper;
  private trail = new Trail(
    (screens) => this.send(...Array.from({ length: screens }, (): Input => ({ kind: "back" }))),
    (fragment) => this.follow(fragment),
  );
  private host: Host | undefined;
  private plain = false;
  private frame: Frame | undefined;
  /** What plain mode has said while files were being written. */
  private unsaid: Line[] = [];
  /** Steps that are not yet both answered and saved. The frame is shown when there are none. */
  private steps = 0;
  private isScheduled = false;
  /** Slow work reads the files, so they are pulled before it begins, as are other tabs' changes. */
  private pulled: Promise<void> | undefined;

  constructor(
    private engine: Engine,
    tracing: Promise<Engine>,
    database: Database,
  ) {
    this.tracer = new Tracer(tracing, this.sound);
    this.keeper = new Keeper(engine, database, this.send);
  }

  async open() {
    const { fragment, place } = arrival();
    this.sound.isMuted ||= hasFlag(location.hash.slice(1), "class");
    await this.start(hasFlag(fragment, "plain") || remembered("face") === "plain", fragment, place);

    listenToKeys(this.send);
    onLine((text) => this.send({ kind: "line", text }));
    more.onclick = () => more.close();
    light.onchange = still.onchange = () => this.send(system());
    atEachMidnight(() => this.send({ kind: "refresh" }));
    offerRecordings(
      this.engine,
      () => this.keeper.pull(),
      () => this.send({ kind: "refresh" }),
    );
    part("face").onclick = part("sheet-face").onclick = () => void this.start(!this.plain, "", this.frame ?? NOWHERE);
  }

  private start(plain: boolean, fragment: string, { bookmark, marks }: Place) {
    this.plain = plain;
    showFace(plain);
    return this.step([system(), { kind: "start", plain, address: address(), fragment, bookmark, marks }]);
  }

  private follow(fragment: string) {
    this.sound.isMuted ||= hasFlag(fragment, "class");
    if (linksToMarking(fragment)) location.reload();
    else if (hasFlag(fragment, "plain") && !this.plain) void this.start(true, fragment, NOWHERE);
    else this.send({ kind: "link", fragment });
  }

  private send = (...inputs: Input[]) => void this.step(inputs);

  private async step(inputs: Input[], work = 0) {
    if (hasCrashed()) return;
    this.steps += 1;
    const { json, changed } = await this.engine.step(inputs, performance.now(), work);
    const frame = JSON.parse(json) as Frame;
    this.frame = frame;
    this.unsaid.push(...frame.said);
    if (frame.share !== null) void share(frame.share);
    if (frame.handIn !== null) void copy(frame.handIn, "Copied. Now paste it.");
    if (frame.download !== null) download(...frame.download);
    if (frame.isToTeach) location.hash = "mark";
    if (!frame.busy) this.pulled = undefined;
    await this.keeper.keep(frame.claimed, changed);
    this.steps -= 1;
    if (this.steps === 0 && !hasCrashed()) this.show(this.frame);
  }

  private show(frame: Frame) {
    say(this.unsaid.splice(0));
    dress(frame);
    this.draw(frame);
    this.trail.keepUp(frame);
    remindToKeep(frame.depth === 0);
    if (this.isScheduled || !(frame.moving || frame.mayWork)) return;
    this.isScheduled = true;
    if (frame.moving) requestAnimationFrame(() => void this.goOn());
    else void this.goOn();
  }

  private async goOn() {
    if (this.frame?.mayWork) await (this.pulled ??= this.keeper.pull());
    this.isScheduled = false;
    // A step that is under way will come back here.
    if (this.steps > 0 || !this.frame) return;
    const { mayWork, moving } = this.frame;
    await this.step([], mayWork ? WORK_MILLISECONDS[moving ? "moving" : "atRest"] : 0);
  }

  private draw(frame: Frame) {
    // Everything is drawn again for a new host, so there is one for as long as the screen and its theme last.
    if (this.host?.screen !== frame.screen || this.tracer.theme !== frame.feltTheme) {
      const { screen } = frame;
      this.tracer.theme = frame.feltTheme;
      this.host = {
        screen,
        act: (action) => this.send({ kind: "act", screen, action }),
        edit: (field, text) => this.send({ kind: "edit", field, text }),
        openMore: () => more.showModal(),
        tracer: this.tracer,
        sound: this.sound,
      };
    }
    const { host } = this;
    const { Provider } = HostContext;
    keepingTheFocus(() => render(<Provider value={host} children={<Arcade {...frame} />} />, part("arcade")));
    render(<Provider value={host} children={<More {...frame} />} />, part("sheet-own"));
  }
}

function atEachMidnight(action: () => void) {
  const midnight = new Date().setHours(24, 0, 0, 0);
  setTimeout(() => {
    action();
    atEachMidnight(action);
  }, midnight - Date.now());
}
