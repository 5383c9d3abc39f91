// What is heard and felt. Every sound is a few sine waves that die away, so there are no sound files.

import { remember, remembered } from "./remembered";

/** Hertz, loudness, and the seconds that it lasts. */
type Partial = readonly [number, number, number];

/** A die's are short and out of tune. A coin's are those of a thin disc. */
const DIE: Partial[] = [
  [210, 0.5, 0.05],
  [930, 0.35, 0.035],
  [1740, 0.3, 0.025],
  [2890, 0.2, 0.018],
  [4430, 0.1, 0.012],
];
const COIN: Partial[] = [
  [2400, 0.14, 0.6],
  [4150, 0.1, 0.4],
  [5590, 0.07, 0.3],
  [9380, 0.04, 0.12],
];
const THUD: Partial[] = [
  [62, 0.9, 0.4],
  [131, 0.5, 0.28],
  // A phone's speaker has none of those.
  [277, 0.35, 0.2],
  [392, 0.15, 0.12],
];
const CHIME: Partial[] = [
  [523, 0.22, 0.9],
  [1046, 0.08, 0.5],
];
const TICK: Partial[] = [[700, 0.12, 0.06]];
const SECONDS_BETWEEN_TICKS = 0.055;
/** The speaker is let go after so long a silence. */
const SECONDS_AWAKE = 2;

export class Sound {
  isMuted = remembered("sound") === "off";
  private context: AudioContext | undefined;
  private playing = 0;
  private lastTick = 0;

  constructor() {
    // A browser only lets sound begin in a gesture.
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => this.wake());
  }

  toggle() {
    this.isMuted = !this.isMuted;
    remember("sound", this.isMuted ? "off" : "on");
  }

  /** A piece strikes the table. `force` is up to 1. */
  knock(rings: boolean, force: number) {
    // No two knocks are alike.
    this.play(rings ? COIN : DIE, force, 1 + (rings ? 0.02 : 0.3) * (Math.random() - 0.5));
    if (force === 1) this.vibrate([8]);
  }

  /** A score counts up, and is so far to its goal. */
  tick(share: number) {
    const now = this.context?.currentTime ?? 0;
    if (now - this.lastTick < SECONDS_BETWEEN_TICKS) return;
    this.lastTick = now;
    this.play(TICK, 1, 1 + share);
  }

  thud() {
    this.play(THUD, 1, 1);
    this.vibrate([70]);
  }

  triumph() {
    for (const [beat, pitch] of [1, 5 / 4, 3 / 2, 2, 5 / 2, 3].entries()) this.play(CHIME, 1, pitch, 0.09 * beat);
    this.vibrate([30, 60, 30, 60, 120]);
  }

  private vibrate(pattern: number[]) {
    if (!this.isMuted && this.context && "vibrate" in navigator) navigator.vibrate(pattern);
  }

  private wake() {
    if (this.isMuted) return;
    this.context ??= new AudioContext();
    this.play([], 0, 1);
  }

  private play(partials: Partial[], force: number, pitch: number, delay = 0) {
    const { context } = this;
    if (this.isMuted || !context) return;
    context.resume().catch(() => undefined);
    const start = context.currentTime + delay;
    for (const [hertz, loudness, seconds] of partials) {
      const wave = new OscillatorNode(context, { frequency: hertz * pitch });
      const fade = new GainNode(context, { gain: 0 });
      fade.gain.setValueAtTime(0.4 * loudness * force, start);
      fade.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
      wave.connect(fade).connect(context.destination);
      wave.start(start);
      wave.stop(start + seconds);
    }
    const silence = new ConstantSourceNode(context, { offset: 0 });
    silence.connect(context.destination);
    silence.start();
    silence.stop(start + SECONDS_AWAKE);
    this.playing += 1;
    silence.onended = () => {
      this.playing -= 1;
      if (this.playing === 0) void context.suspend();
    };
  }
}
