// Keeps the arcade's files, the browser's storage and the other tabs in step.

import type { Arcade } from "tossup";
import { Locks } from "./locks";
import type { Frame, Input } from "./protocol";
import type { Database } from "./database";
import { warnOfUnsaved } from "./unsaved";

function reason(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the browser's storage is full" : "the browser refuses storage";
}

export class Keeper {
  private locks = new Locks();
  private tabs = new BroadcastChannel("tossup");
  private failure: string | null = null;
  private hasAskedToPersist = false;

  constructor(
    private arcade: Arcade,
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

  /** Takes in what other tabs have written, and which recordings they hold. */
  async pull() {
    const files = await this.database.changes((name) => this.locks.has(name)).catch(() => []);
    for (const { name, bytes } of files) this.arcade.store(name, bytes);
    this.send({ kind: "held", names: await this.locks.heldElsewhere() });
    if (files.length > 0) this.send({ kind: "refresh" });
  }

  /** Gives something to wait for, if the frame has changed any files. */
  keep({ claimed, unsaved }: Frame): Promise<void> | undefined {
    this.locks.hold(claimed);
    for (const name of unsaved) this.database.unsaved.set(name, this.arcade.bytes(name) ?? new Uint8Array());
    if (claimed.length > 0 && !this.hasAskedToPersist) {
      this.hasAskedToPersist = true;
      (navigator.storage as StorageManager | undefined)?.persist().catch(() => undefined);
    }
    return unsaved.length > 0 ? this.save() : undefined;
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
