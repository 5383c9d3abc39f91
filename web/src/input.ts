// Keys and pasting, for the full screen.

import { part } from "./dom";
import type { Input } from "./protocol";

const NAMED_KEYS = /^(Arrow.*|Page.*|Enter|Escape|Backspace|Delete|Insert|Home|End)$/;

const isShowing = () => !part("arcade").hidden && !document.querySelector("dialog[open]");

/** Whether the element that has the focus has a use of its own for a key. */
function isItsOwn({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLButtonElement) return key === " " || key === "Enter";
  if (target instanceof HTMLSelectElement) return key !== "Escape";
  if (!(target instanceof HTMLInputElement)) return false;
  return target.type === "range" ? key.startsWith("Arrow") : key !== "Enter" && key !== "Escape";
}

export function listenToKeys(send: (input: Input) => void) {
  addEventListener("keydown", (event) => {
    const { key, repeat, ctrlKey, metaKey, altKey, isComposing } = event;
    const isAShortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
    const isKnown = /^.$/u.test(key) || NAMED_KEYS.test(key);
    if (!isShowing() || isAShortcut || isComposing || isItsOwn(event) || !isKnown) return;
    event.preventDefault();
    send({ kind: "key", key, repeat });
  });
  addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text");
    if (text && isShowing() && !(target instanceof HTMLInputElement)) send({ kind: "paste", text });
  });
  // A click must not leave a button with the focus, or Space would press it again.
  part("arcade").onmousedown = (event) => {
    if (!(event.target instanceof Element && event.target.closest("button"))) return;
    event.preventDefault();
    // In a frame, that would also have left the keys with the page round it.
    window.focus();
  };
}

/** If a change takes away the element that has the focus, the heading of the screen on top gets it. */
export function keepingTheFocus(change: () => void) {
  const hadIt = part("arcade").contains(document.activeElement);
  change();
  const focused = document.activeElement;
  if (!hadIt || (focused !== document.body && !focused?.closest("[inert]"))) return;
  part("arcade").querySelector<HTMLElement>(":scope > :not([inert]) h2")?.focus();
}
