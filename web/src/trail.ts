// The browser's history, kept at one entry for each open screen, so that Back leaves a screen.

import type { Frame, PieceMarks } from "./protocol";

/** Where the player is, for after a reload. */
export interface Place {
  bookmark: string | null;
  marks: PieceMarks | null;
}

interface Entry extends Partial<Place> {
  depth: number;
}

const entry = () => history.state as Entry | null;
const bare = () => location.href.replace(/#.*/, "");

/** For links to share. It leaves out the query string, which on a learning platform can hold an access token. */
export const address = () => (location.protocol.startsWith("http") ? location.origin + location.pathname : null);

/** Whether a link has a word such as `plain` among its parameters. */
export const hasFlag = (fragment: string, flag: "plain" | "class") =>
  new RegExp(`(^|[?&;])${flag}($|[?&=.)])`, "i").test(fragment);

export const linksToMarking = (fragment: string) => /^(mark|teach)(\W*$|[?&])/i.test(fragment);

/** What to start from: where the player was before a reload, or else the link. */
export function arrival() {
  const place: Place = { bookmark: entry()?.bookmark ?? null, marks: entry()?.marks ?? null };
  return { fragment: entry() ? "" : location.hash.slice(1), place };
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
    const { depth, bookmark, marks, opening } = frame;
    // Until the arcade has got there, a reload should follow the link again. The teacher's page opens by one.
    if (opening || linksToMarking(this.hash.slice(1))) return;
    if (this.awaited || depth < this.depth) {
      if (!this.awaited) history.go(depth - this.depth);
      this.awaited = frame;
      return;
    }
    if (depth === 0) this.hash = "";
    if (!entry()) history.replaceState({ depth: 0, bookmark: null }, "", bare());
    while (this.depth < depth) history.pushState({ depth: ++this.depth, bookmark }, "", bare() + this.hash);
    const isKept = entry()?.bookmark === bookmark && JSON.stringify(entry()?.marks ?? null) === JSON.stringify(marks);
    if (isKept && location.hash === this.hash) return;
    try {
      history.replaceState({ depth, bookmark, marks }, "", bare() + this.hash);
    } catch {
      // Safari allows only so many in a row. The next frame tries again.
    }
  }
}
