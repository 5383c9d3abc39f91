// Runs in the page before its own script. It counts what is scheduled, and times frames.

export interface Spy {
  /** Moves the page's clock on, as if the player had stopped to look. */
  pause(): void;
  /** Animation frames, timers and database requests that have not ended. */
  pending: number;
  /** The same for timers that were set for a second or more, which no test waits for. */
  alarms: number;
  /** When the first screen was put in the page. */
  firstPaint: number;
  /** When each frame with a piece in the air began, and the milliseconds that its script took. */
  flight: { start: number; cost: number }[];
  /** The milliseconds spent on slow work. */
  worked: number;
}

declare global {
  var spy: Spy;
}

globalThis.spy = {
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

new MutationObserver(() => {
  if (document.querySelector(".screen")) spy.firstPaint ||= performance.now();
}).observe(document, { childList: true, subtree: true });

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
      if (document.querySelector(".slot.moving")) spy.flight.push({ start, cost: performance.now() - start });
    }, delay);
  });
}
