// A Web Lock for each recording that a tab is writing to.

const PREFIX = "tossup/";

/** A page on plain http has none. The database keeps both tabs' versions even then. */
const manager = navigator.locks as LockManager | undefined;

export class Locks {
  private held = new Map<string, { release: () => void; ended: Promise<unknown> | undefined }>();
  /** Letting go takes a moment, in which a lock of ours would pass for another tab's. */
  private lettingGo: Promise<unknown> | undefined;

  /** Holds these and no others. */
  hold(names: string[]) {
    for (const [name, { release, ended }] of this.held) {
      if (names.includes(name)) continue;
      release();
      this.held.delete(name);
      this.lettingGo = ended;
    }
    for (const name of names.filter((name) => !this.held.has(name))) {
      let release!: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      const request = manager?.request(PREFIX + name, { ifAvailable: true }, () => released);
      this.held.set(name, { release, ended: request?.catch(() => undefined) });
    }
  }

  has(name: string): boolean {
    return this.held.has(name);
  }

  async heldElsewhere(): Promise<string[]> {
    await this.lettingGo;
    const state = await manager?.query().catch(() => undefined);
    const names = state?.held?.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
    return names?.filter((name) => !this.has(name)) ?? [];
  }
}
