// Keeps the arcade's files, the browser's storage and the other tabs in step.

import type { NamedBytes } from "./archive";
import type { Engine } from "./engine";
import { Locks } from "./locks";
import type { Input } from "./protocol";
import type { Database } from "./database";
import { askToPersist, warnOfUnsaved } from "./unsaved";

function reason(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the browser's storage is full" : "the browser refuses storage";
}

export class Keeper {
  private locks = new Locks();
  private tabs = new BroadcastChannel("tossup");
  private failure: string | null = null;

  constructor(
    private engine: Engine,
    private database: Database,
    private send: (input: Input) => void,
  ) {
    const comeBack = async () => {
      if (document.hidden) return;
      if (database.unsaved.size > 0) await this.save();
      await this.pull();
      send({ kind: "refresh" });
    };
    this.tabs.onmessage = () => void this.pull();
    addEventListener("focus", () => void comeBack());
    document.addEventListener("visibilitychange", () => void comeBack());
    addEventListener("pagehide", () => this.locks.hold([]));
  }

  /** Takes in the files that the arcade has not seen, and which recordings other tabs hold. */
  async pull() {
    let hasNews = false;
    for (;;) {
      const some = await this.database.changes((name) => this.locks.has(name)).catch(() => undefined);
      if (some && some.changed.length > 0) {
        hasNews = true;
        void this.engine.store(some.changed.map(({ name, bytes }) => [name, bytes]));
      }
      if (!some?.hasMore) break;
    }
    this.send({ kind: "held", names: await this.locks.heldElsewhere() });
    if (hasNews) this.send({ kind: "refresh" });
  }

  /** `claimed` are the recordings that this tab is writing to. */
  async keep(claimed: string[], changed: NamedBytes[]) {
    this.locks.hold(claimed);
    for (const [name, bytes] of changed) this.database.unsaved.set(name, bytes);
    if (changed.length > 0) await this.save();
    if (this.failure === null && changed.some(([name]) => name.endsWith(".jsonl"))) askToPersist();
  }

  private async save() {
    const failure = await this.database.save().then(() => null, reason);
    if (failure === null) this.tabs.postMessage(null);
    const holdsPlay = [...this.database.unsaved.keys()].some((name) => name.endsWith(".jsonl"));
    warnOfUnsaved(failure !== null && holdsPlay);
    if (failure === this.failure) return;
    this.failure = failure;
    this.send({ kind: "saving", failure });
  }
}
