// Keys, pasting, taps, dragging and the wheel, for the full screen.

import { part } from "./dom";
import type { Grid } from "./layout";
import type { Input } from "./protocol";

const NAMED_KEYS = /^(Arrow.*|Page.*|Enter|Escape|Backspace|Delete|Insert|Home|End)$/;
/** How far a finger may slip, in CSS pixels, and still tap. */
const SLIP = 10;

function isForTheArcade({ target }: Event): boolean {
  return !part("arcade").hidden && !document.querySelector("dialog[open]") && !(target instanceof HTMLInputElement);
}

export function listenToKeys(send: (input: Input) => void) {
  addEventListener("keydown", (event) => {
    const { key, repeat, ctrlKey, metaKey, altKey } = event;
    const isAShortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
    const pressesAButton = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(key);
    const isKnown = /^.$/u.test(key) || NAMED_KEYS.test(key);
    if (!isForTheArcade(event) || isAShortcut || pressesAButton || !isKnown) return;
    event.preventDefault();
    send({ kind: "key", key, repeat });
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && isForTheArcade(event)) send({ kind: "paste", text });
  });
}

export function listenToPointers(send: (input: Input) => void, grid: () => Grid) {
  const stage = part("stage");
  const rowHeight = () => grid().cellHeight / devicePixelRatio;
  let drag = { from: 0, last: 0, isATap: true };
  let partOfARow = 0;

  const scroll = (pixels: number) => {
    partOfARow += pixels / rowHeight();
    const rows = Math.trunc(partOfARow);
    partOfARow -= rows;
    if (rows !== 0) send({ kind: "scroll", rows });
  };
  stage.onpointerdown = ({ clientY }) => (drag = { from: clientY, last: clientY, isATap: true });
  stage.onpointermove = ({ clientY, buttons, isPrimary }) => {
    if (buttons !== 1 || !isPrimary || (drag.isATap && Math.abs(clientY - drag.from) < SLIP)) return;
    scroll(drag.last - clientY);
    drag = { ...drag, last: clientY, isATap: false };
  };
  stage.onclick = ({ clientX, clientY }) => {
    const { left, top, width, height } = part("cells").getBoundingClientRect();
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    if (!drag.isATap || Math.min(x, y) < 0 || Math.max(x, y) >= 1) return;
    send({ kind: "tap", column: Math.floor(x * grid().columns), row: Math.floor(y * grid().rows) });
  };
  stage.onwheel = ({ deltaY, ctrlKey }) => {
    // A notch of a mouse's wheel is worth a hundred pixels or more, which would skip rows of a menu.
    if (!ctrlKey) scroll(Math.sign(deltaY) * Math.min(Math.abs(deltaY), rowHeight()));
  };
}
