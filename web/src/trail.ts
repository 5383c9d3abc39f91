// The browser's history, kept at one entry for each open screen, so that Back leaves a screen.

import type { Frame } from "./protocol";

interface Entry {
  depth: number;
  bookmark: string | null;
}

const entry = () => history.state as Entry | null;
const bare = () => location.href.replace(/#.*/, "");

/** For links to share. It leaves out the query string, which on a learning platform can hold an access token. */
export const address = () => (location.protocol.startsWith("http") ? location.origin + location.pathname : null);

/** What to start from: where the player was before a reload, or else the link. */
export function arrival() {
  return { fragment: entry() ? "" : location.hash.slice(1), bookmark: entry()?.bookmark ?? null };
}

export function forgetPlace() {
  history.replaceState({ depth: entry()?.depth ?? 0, bookmark: null }, "", bare());
}

export class Trail {
  private depth = entry()?.depth ?? 0;
  /** A link stays in the address bar until the player is back at the menu. */
  private hash = location.hash;
  /** The frame to catch up with, while the browser is taking us back. */
  private awaited: Frame | undefined;

  constructor(back: (screens: number) => void, follow: (fragment: string) => void) {
    addEventListener("popstate", () => {
      const { depth: before, awaited } = this;
      const arrived = entry();
      this.awaited = undefined;
      // An entry that is not ours is a new fragment. The same one again replaces the entry.
      this.depth = arrived?.depth ?? (location.hash === this.hash ? before : before + 1);
      if (!arrived) {
        this.hash = location.hash;
        history.replaceState({ depth: this.depth, bookmark: null }, "");
        follow(this.hash.slice(1));
      } else if (awaited) this.keepUp(awaited);
      else back(Math.max(0, before - this.depth));
    });
  }

  keepUp(frame: Frame) {
    const { depth, bookmark, opening } = frame;
    // Until the arcade has got there, a reload should follow the link again.
    if (opening) return;
    if (this.awaited || depth < this.depth) {
      if (!this.awaited) history.go(depth - this.depth);
      this.awaited = frame;
      return;
    }
    if (depth === 0) this.hash = "";
    if (!entry()) history.replaceState({ depth: 0, bookmark: null }, "", bare());
    while (this.depth < depth) history.pushState({ depth: ++this.depth, bookmark }, "", bare() + this.hash);
    if (entry()?.bookmark !== bookmark || location.hash !== this.hash) {
      history.replaceState({ depth, bookmark }, "", bare() + this.hash);
    }
  }
}
