// Generated from the types in src/browser, by a test there. Do not edit.

export type Input = { "kind": "start", plain: boolean, address: string | null, fragment: string, bookmark: string | null, } | { "kind": "link", fragment: string, } | { "kind": "window", columns: number, rows: number, cellWidth: number, cellHeight: number, touch: boolean, } | { "kind": "system", light: boolean, still: boolean, } | { "kind": "key", key: string, repeat: boolean, } | { "kind": "tap", column: number, row: number, } | { "kind": "press", button: number, } | { "kind": "scroll", rows: number, } | { "kind": "paste", text: string, } | { "kind": "back" } | { "kind": "line", text: string, } | { "kind": "saving", failure: string | null, } | { "kind": "held", names: Array<string>, } | { "kind": "refresh" };

export type Frame = {
/**
 * Ask for another animation frame.
 */
moving: boolean,
/**
 * There is slow work. If it is still so after 200 ms, say that the player is waiting.
 */
busy: boolean,
/**
 * Call `work` soon, and then `frame`. It is false while pieces are in flight, even if `busy`.
 */
mayWork: boolean,
/**
 * How many screens there are to go back through. 0 is the menu.
 */
depth: number,
/**
 * A link is being opened, so `depth` and `bookmark` do not yet say where the player is.
 */
opening: boolean,
/**
 * The name of the screen on top. Buttons need only keep their places while it stays the same.
 */
title: string,
/**
 * Keep it in `history.state`, and give it to `start` after a reload.
 */
bookmark: string,
/**
 * For the page round the canvas, as CSS.
 */
colours: Colours, buttons: Array<NumberedButton>,
/**
 * The last on top, each stretched over its cells.
 */
pictures: Array<PlacedPicture>,
/**
 * Dialogs and cards. Pictures do not show inside these, and show faded elsewhere.
 */
covers: Array<Cells>,
/**
 * A line of text is wanted. A phone needs a real field for it.
 */
typing: boolean,
/**
 * For the share sheet or the clipboard. Call `frame` inside the event that caused it. On
 * refusal, show it.
 */
share: string | null,
/**
 * The same, but always for the clipboard, since it goes into a form.
 */
handIn: string | null,
/**
 * Plain mode's new lines, for the log. They may hold line breaks.
 */
said: Array<string>,
/**
 * Files that have changed since the last frame. Write them before showing this one.
 */
unsaved: Array<string>,
/**
 * The recordings that this tab is writing to. Hold a Web Lock for each, and for no others.
 */
claimed: Array<string>, };

export type Colours = { ground: string, felt: string, text: string, dim: string, accent: string, line: string, };

export type NumberedButton = {
/**
 * For `press`. It holds until the next frame.
 */
id: number, label: string,
/**
 * What an arrow is for.
 */
about: string,
/**
 * The key that does the same.
 */
key: string, role: Role,
/**
 * One that does not is listed too, so that the others can keep their places.
 */
works: boolean, };

export type Role = "main" | "own" | "arrow" | "note" | "back" | "help";

export type PlacedPicture = {
/**
 * It always stands for the same pixels.
 */
id: number, resting: boolean, column: number, row: number, columns: number, rows: number, };

export type Cells = { column: number, row: number, columns: number, rows: number, };

export type Game = { id: string, name: string, isFirst: boolean, options: Array<GameOption>, };

export type GameOption = { key: string, label: string, value: string, choices: Array<[string, string]>, range: Range | null, };

export type Range = { min: number, max: number, step: number, };

export type Marks = { tables: Array<MarkTable>,
/**
 * A sentence for each hand-in that has no mark, with what to do.
 */
unmarked: Array<string>, notes: Array<string>,
/**
 * What `tossup compare --excel` prints.
 */
spreadsheet: string, };

export type MarkTable = { title: string, rows: Array<MarkRow>, bestPlay: string | null,
/**
 * The decision that most got wrong: who did, any details of it, and what was best.
 */
mostMissed: Array<string>, };

export type MarkRow = { rank: number, name: string, result: string, skill: string, remarks: string, };
