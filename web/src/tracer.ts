// Has the arcade trace each piece, coarsely while anything is in the air, and keeps those that are at rest.

import type { Arcade } from "tossup";
import type { Slot } from "./protocol";

type Look = Slot["look"];

interface Sprite {
  /** Its left edge, top, width and height, in the piece's own widths. */
  place: Float32Array;
  image: ImageData | null;
}

/** Device pixels across a piece. Tracing one finely takes more than a frame. */
const COARSE = 80;
const FINEST = 400;
const MOST_KEPT = 200;

export class Tracer {
  private kept = new Map<string, Sprite>();
  private painted = new WeakMap<HTMLCanvasElement, string>();
  /** For each canvas that shows a coarse picture of a piece at rest, what would sharpen it. */
  private coarse = new Map<HTMLCanvasElement, () => void>();
  private theme = "";
  private isScheduled = false;

  constructor(private arcade: Arcade) {}

  /** Anything that changes whenever the pieces' colours do. */
  setTheme(theme: string) {
    this.theme = theme;
  }

  get isInFlight() {
    return document.querySelector(".slot.moving") !== null;
  }

  /** `size` is in CSS pixels. */
  paint(canvas: HTMLCanvasElement, row: Look[], index: number, size: number) {
    const look = row[index];
    const across = Math.min(FINEST, Math.ceil(size * devicePixelRatio));
    const name = (across: number) => JSON.stringify([look, across, this.theme]);
    if (this.painted.get(canvas) === name(across)) return;
    this.painted.set(canvas, name(across));
    this.coarse.delete(canvas);
    if (typeof look?.movement !== "string") {
      show(this.trace(row, index, Math.min(across, COARSE)), canvas);
      return;
    }

    const atRest = (across: number) => {
      const sprite = this.kept.get(name(across)) ?? this.trace([look], 0, across);
      this.keep(name(across), sprite);
      show(sprite, canvas);
    };
    if (across <= COARSE || this.kept.has(name(across))) {
      atRest(across);
      return;
    }
    atRest(COARSE);
    this.coarse.set(canvas, () => atRest(across));
    this.sharpenSoon();
  }

  /** One a frame. */
  private sharpenSoon() {
    if (this.isScheduled || this.coarse.size === 0) return;
    this.isScheduled = true;
    requestAnimationFrame(() => {
      this.isScheduled = false;
      const [next] = this.coarse;
      if (next && !this.isInFlight) {
        const [canvas, sharpen] = next;
        this.coarse.delete(canvas);
        if (canvas.isConnected) sharpen();
      }
      this.sharpenSoon();
    });
  }

  /** The one that was shown longest ago makes room. */
  private keep(name: string, sprite: Sprite) {
    this.kept.delete(name);
    this.kept.set(name, sprite);
    const [oldest] = this.kept.keys();
    if (oldest && this.kept.size > MOST_KEPT) this.kept.delete(oldest);
  }

  private trace(row: Look[], index: number, across: number): Sprite {
    const words = this.arcade.sprite(JSON.stringify(row), index, across);
    const pixels = new Uint8ClampedArray(words.slice(5).buffer);
    const image = pixels.length > 0 ? new ImageData(pixels, words[4] ?? 1) : null;
    return { place: new Float32Array(words.slice(0, 4).buffer), image };
  }
}

function show({ place, image }: Sprite, canvas: HTMLCanvasElement) {
  const [left, top, width, height] = Array.from(place, (share) => `${100 * share}%`);
  Object.assign(canvas.style, { left, top, width, height });
  Object.assign(canvas, { width: image?.width ?? 0, height: image?.height ?? 0 });
  const put = () => image && canvas.getContext("2d")?.putImageData(image, 0, 0);
  // A browser may drop a canvas while its tab is away.
  canvas.oncontextrestored = put;
  put();
}
