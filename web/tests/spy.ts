// Runs in the page before its own script. It reads what is painted, and counts what is scheduled.

import type { Frame } from "../src/protocol";

export interface Spy {
  /** The text on the canvas, a row a line. Shapes are spaces. */
  rows(): string[];
  /** The middle of a cell, in CSS pixels. */
  middleOf(column: number, row: number): { x: number; y: number };
  /** Moves the page's clock on, as if the player had stopped to look. */
  pause(): void;
  /** Animation frames, timers and database requests that have not ended. */
  pending: number;
  /** The same for timers that were set for a second or more, which no test waits for. */
  alarms: number;
  /** When the first character was painted. */
  firstPaint: number;
  /** When each frame with a piece in the air began, and the milliseconds that its script took. */
  flight: { start: number; cost: number }[];
  /** The milliseconds spent on slow work. */
  worked: number;
}

declare global {
  var spy: Spy;
}

const canvas = () => document.getElementById("cells") as HTMLCanvasElement;
const letters = new Map<string, string>();
let origin = "";
let cellHeight = 0;
let isNewCell = false;
let isInFlight = false;

globalThis.spy = {
  rows() {
    const count = (length: number) => ({ length: cellHeight && length / cellHeight });
    const letter = (column: number, row: number) => letters.get(`${(column * cellHeight) / 2},${row * cellHeight}`);
    return Array.from(count(canvas().height), (_, row) =>
      Array.from(count(2 * canvas().width), (_, column) => letter(column, row) ?? " ").join(""),
    );
  },
  middleOf(column, row) {
    const { left, top } = canvas().getBoundingClientRect();
    const height = cellHeight / devicePixelRatio;
    return { x: left + ((column + 0.5) * height) / 2, y: top + (row + 0.5) * height };
  },
  pause() {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 1000;
  },
  pending: 0,
  alarms: 0,
  firstPaint: 0,
  flight: [],
  worked: 0,
};

/** Has `after` see each call of a method, and its result. */
function watch(owner: object, name: string, after: (values: unknown[], result: unknown) => void) {
  const original = Reflect.get(owner, name) as (...values: unknown[]) => unknown;
  Reflect.set(owner, name, function (this: unknown, ...values: unknown[]) {
    const result = original.apply(this, values);
    after(values, result);
    return result;
  });
}

const pen = CanvasRenderingContext2D.prototype;
watch(pen, "setTransform", (values) => {
  origin = values.slice(4).join();
  letters.delete(origin);
  isNewCell = true;
});
watch(pen, "fillRect", (values) => {
  if (isNewCell) cellHeight = Number(values[3]);
  isNewCell = false;
});
watch(pen, "fillText", ([text]) => {
  letters.set(origin, String(text));
  spy.firstPaint ||= performance.now();
});

watch(JSON, "parse", (_, frame) => {
  isInFlight = (frame as Partial<Frame> | null)?.pictures?.some(({ resting }) => !resting) ?? false;
});
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const { module, instance } = await instantiate(source, imports);
  const work = instance.exports.arcade_work as (...values: number[]) => void;
  const arcade_work = (...values: number[]) => {
    const start = performance.now();
    work(...values);
    spy.worked += performance.now() - start;
  };
  return { module, instance: { exports: { ...instance.exports, arcade_work } } };
};

watch(IDBDatabase.prototype, "transaction", (_, transaction) => {
  spy.pending += 1;
  for (const end of ["complete", "abort"])
    (transaction as IDBTransaction).addEventListener(end, () => (spy.pending -= 1));
});
watch(IDBFactory.prototype, "open", (_, request) => {
  spy.pending += 1;
  for (const end of ["success", "error"]) (request as IDBRequest).addEventListener(end, () => (spy.pending -= 1));
});
watch(window, "setInterval", () => (spy.pending = Infinity));
for (const name of ["requestAnimationFrame", "setTimeout"]) {
  const schedule = Reflect.get(window, name) as (action: () => void, delay?: number) => number;
  Reflect.set(window, name, (action: () => void, delay?: number) => {
    const count = (delay ?? 0) < 1000 ? "pending" : "alarms";
    spy[count] += 1;
    return schedule(() => {
      const start = performance.now();
      spy[count] -= 1;
      action();
      if (isInFlight) spy.flight.push({ start, cost: performance.now() - start });
    }, delay);
  });
}
