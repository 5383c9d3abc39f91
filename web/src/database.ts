// The files, in IndexedDB, which every tab shares.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";

export interface Stored {
  name: string;
  bytes: Uint8Array;
  /** The time, made to rise with every write by any tab. */
  stamp: number;
}

interface Schema extends DBSchema {
  files: { key: string; value: Stored; indexes: { stamp: number } };
}

/** Reading more at once would hold the page up. */
const FILES_AT_ONCE = 250;

export class Database {
  /** What the storage has not taken yet. */
  readonly unsaved = new Map<string, Uint8Array>();
  private database: Promise<IDBPDatabase<Schema>> | undefined;
  /** Of each file as this tab last read or wrote it. */
  private stamps = new Map<string, number>();
  private readUpTo = 0;
  /** Where our version of a recording goes, once another tab has changed it too. */
  private aliases = new Map<string, string>();
  private queue: Promise<unknown> = Promise.resolve();

  /** The one file that the first frame needs. A failure is met again by whatever comes next. */
  settings(): Promise<Stored | undefined> {
    return this.inTurn((database) => database.get("files", "config.toml")).catch(() => undefined);
  }

  /** Some of what other tabs have written since the last call, oldest first. Files in use here are left as they are. */
  changes(inUse: (name: string) => boolean): Promise<{ changed: Stored[]; hasMore: boolean }> {
    return this.inTurn(async (database) => {
      const unread = IDBKeyRange.lowerBound(this.readUpTo, true);
      const files = await database.getAllFromIndex("files", "stamp", unread, FILES_AT_ONCE);
      this.readUpTo = files.at(-1)?.stamp ?? this.readUpTo;
      const isOurs = (name: string) => inUse(name) || this.unsaved.has(name) || this.aliases.has(name);
      const changed = files.filter(({ name, stamp }) => this.stamps.get(name) !== stamp && !isOurs(name));
      for (const { name, stamp } of changed) this.stamps.set(name, stamp);
      return { changed, hasMore: files.length === FILES_AT_ONCE };
    });
  }

  /** Writes all that is unsaved, or none of it. */
  save(): Promise<void> {
    return this.inTurn(async (database) => {
      const batch = [...this.unsaved];
      const written = new Map<string, number>();
      const { store, done } = database.transaction("files", "readwrite", { durability: "relaxed" });
      const write = async () => {
        const newest = await store.index("stamp").openKeyCursor(null, "prev");
        let stamp = Math.max(Date.now(), newest?.key ?? 0);
        for (const [ownName, bytes] of batch) {
          let name = this.aliases.get(ownName) ?? ownName;
          const there = name.endsWith(".jsonl") ? await store.get(name) : undefined;
          stamp += 1;
          if (there && there.stamp !== this.stamps.get(name)) {
            name = ownName.replace(/\.jsonl$/, `~${stamp}.jsonl`);
            this.aliases.set(ownName, name);
          }
          await store.put({ name, bytes, stamp });
          written.set(name, stamp);
        }
      };
      await Promise.all([write(), done]);
      for (const [name, stamp] of written) this.stamps.set(name, stamp);
      for (const [name, bytes] of batch) if (this.unsaved.get(name) === bytes) this.unsaved.delete(name);
    });
  }

  /** One thing at a time. After a failure the database is opened afresh, as it may have been cleared. */
  private inTurn<Result>(action: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => action(await (this.database ??= this.open())));
    this.queue = result.catch(() => (this.database = undefined));
    return result;
  }

  private open() {
    return openDB<Schema>("tossup", 1, {
      upgrade: (database) => database.createObjectStore("files", { keyPath: "name" }).createIndex("stamp", "stamp"),
      terminated: () => (this.database = undefined),
    });
  }
}
