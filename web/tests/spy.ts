// Runs in the page before its own script. It counts what is scheduled, and notes when things happen.

export interface Spy {
  /** Moves the page's clock on, as if the player had stopped to look. */
  pause(): void;
  /** Animation frames, timers and database requests that have not ended. */
  pending: number;
  /** The same for timers that were set for a second or more, which no test waits for. */
  alarms: number;
  /** When the first screen was shown, which is when it is given its place in the history. */
  firstFrame: number;
  /** When anything that was pending last ended. */
  lastBusy: number;
  /** For each animation frame, the milliseconds of script in it, and in the answers of workers until the next. */
  frames: number[];
  /** The longest task so far, in milliseconds, if any took over 50. */
  longestTask: number;
  forWorkers: string;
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
  firstFrame: 0,
  lastBusy: 0,
  frames: [],
  longestTask: 0,
  forWorkers: "",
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

new PerformanceObserver((tasks) => {
  spy.longestTask = Math.max(spy.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
}).observe({ entryTypes: ["longtask"] });
watch(history, "replaceState", () => (spy.firstFrame ||= performance.now()));

function ended() {
  spy.pending -= 1;
  spy.lastBusy = performance.now();
}

// Each message to a worker has one answer. Its script is the page's, after any that a test has for it.
globalThis.Worker = class extends Worker {
  constructor(address: string | URL) {
    super(address);
    let start = 0;
    const count = () => spy.frames.push((spy.frames.pop() ?? 0) + performance.now() - start);
    this.addEventListener("message", () => {
      start = performance.now();
      ended();
    });
    watch(this, "postMessage", () => {
      spy.pending += 1;
      // This comes after the page's own listener, and all that that resolves.
      this.addEventListener("message", count);
    });
  }
};
globalThis.Blob = class extends Blob {
  constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
    super(options?.type === "text/javascript" ? [spy.forWorkers, ...parts] : parts, options);
  }
};

watch(IDBDatabase.prototype, "transaction", (_, transaction) => {
  spy.pending += 1;
  for (const end of ["complete", "abort"]) (transaction as IDBTransaction).addEventListener(end, ended);
});
watch(IDBFactory.prototype, "open", (_, request) => {
  spy.pending += 1;
  for (const end of ["success", "error"]) (request as IDBRequest).addEventListener(end, ended);
});
watch(window, "setInterval", () => (spy.pending = Infinity));
for (const name of ["requestAnimationFrame", "setTimeout"]) {
  const schedule = Reflect.get(window, name) as (action: () => void, delay?: number) => number;
  Reflect.set(window, name, (action: () => void, delay?: number) => {
    const count = (delay ?? 0) < 1000 ? "pending" : "alarms";
    spy[count] += 1;
    return schedule(() => {
      const start = performance.now();
      action();
      if (name === "requestAnimationFrame") spy.frames.push(performance.now() - start);
      if (count === "pending") ended();
      else spy.alarms -= 1;
    }, delay);
  });
}
