// What the page and the arcade say to each other, as JSON. `src/browser/protocol.rs` is the other side.

export type Input =
  /** First, after `store`, `window` and `system`. Also to switch between the two faces, with the last bookmark. */
  | { kind: "start"; plain: boolean; address: string | null; fragment: string; bookmark: string | null }
  /** The fragment has changed. It has no `#`, and is as `location.hash` encodes it. */
  | { kind: "link"; fragment: string }
  /** Cell sizes are in whole device pixels. The next frame gives every cell. `touch` words things for a finger. */
  | { kind: "window"; columns: number; rows: number; cellWidth: number; cellHeight: number; touch: boolean }
  | { kind: "system"; light: boolean; still: boolean }
  /** `KeyboardEvent.key` and `.repeat`. Never send one with Ctrl, Cmd or Alt (AltGr aside), nor Tab or a function key. */
  | { kind: "key"; key: string; repeat: boolean }
  | { kind: "tap"; column: number; row: number }
  | { kind: "press"; button: number }
  /** By a drag or the wheel. Above zero shows later rows. */
  | { kind: "scroll"; rows: number }
  /** Also the whole text of the real field that stands in while `typing`. Follow that with the key Enter. */
  | { kind: "paste"; text: string }
  | { kind: "back" }
  /** In plain mode. */
  | { kind: "line"; text: string }
  /** Why the browser's storage takes nothing, or null once it does again. */
  | { kind: "saving"; failure: string | null }
  /** The recordings that other tabs hold. */
  | { kind: "held"; names: string[] }
  /** Files have come in by `store` or `import`, or the date may have changed. */
  | { kind: "refresh" };

export interface Cells {
  column: number;
  row: number;
  columns: number;
  rows: number;
}

export interface Button {
  /** For `press`. It holds until the next frame. */
  id: number;
  /** "roll", "hint"; for an arrow "←" and so on, with `about` saying "change". */
  label: string;
  about: string;
  /** The key that does the same, to show beside the label where there is a keyboard. */
  key: string;
  /** One main at most. Arrows come in pairs. A note ("1-6 keep") is only for a keyboard, and cannot be pressed. */
  role: "main" | "own" | "arrow" | "note" | "back" | "help";
  /** It does something just now. Those that do not are listed too, in the same order, so that each can keep its place. */
  works: boolean;
}

export interface Frame {
  /** Ask for another animation frame. */
  moving: boolean;
  /** There is slow work. If it is still so after 200 ms, say that the player is waiting. */
  busy: boolean;
  /** Call `work` soon, and then `frame`. It is false while pieces are in flight, even if `busy`. */
  mayWork: boolean;
  /** How many screens there are to go back through. 0 is the menu. */
  depth: number;
  /** A link is being opened, so `depth` and `bookmark` do not yet say where the player is. */
  opening: boolean;
  /** The name of the screen on top. Buttons need only keep their places while it stays the same. */
  title: string;
  /** Opaque. Keep it in `history.state`, and give it to `start` after a reload. */
  bookmark: string;
  /** CSS colours for the page round the canvas. */
  colours: { ground: string; felt: string; text: string; dim: string; accent: string; line: string };
  buttons: Button[];
  /** The last on top, each stretched over its cells. An id always stands for the same pixels. */
  pictures: (Cells & { id: number; resting: boolean })[];
  /** Dialogs and cards. Pictures do not show inside these, and if there are any, pictures show faded elsewhere. */
  covers: Cells[];
  /** A line of text is wanted. A phone needs a real field for it. */
  typing: boolean;
  /** For the share sheet or the clipboard. Call `frame` inside the event that caused it. On refusal, show it. */
  share: string | null;
  /** The same, but always for the clipboard, since it goes into a form. */
  handIn: string | null;
  /** Plain mode's new lines, for the log. They may hold line breaks. */
  said: string[];
  /** Files that have changed since the last frame. Write them before showing this frame or its lines. */
  unsaved: string[];
  /** The recordings that this tab is writing to. Hold a Web Lock for each, and for no others. */
  claimed: string[];
}

/** What `Marker.games` lists. An option has a range, or else choices, each an id and a label. */
export interface Game {
  id: string;
  name: string;
  isFirst: boolean;
  options: {
    key: string;
    label: string;
    value: string;
    choices: [string, string][];
    range: { min: number; max: number; step: number } | null;
  }[];
}

/** The players who met the same dice, best first. */
export interface MarkTable {
  title: string;
  rows: { rank: number; name: string; result: string; skill: string; remarks: string }[];
  bestPlay: string | null;
  /** Who got it wrong and where, any details, and what was best. Empty if nobody went wrong. */
  mostMissed: string[];
}

/** What `Marker.mark` gives. */
export interface Marks {
  tables: MarkTable[];
  /** A sentence for each hand-in that has no mark, with what to do. */
  unmarked: string[];
  notes: string[];
  /** What `tossup compare --excel` prints. */
  spreadsheet: string;
}
