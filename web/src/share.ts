// The share sheet on a phone, the clipboard elsewhere, and the text itself if that is refused.

import { element, make, part } from "./dom";

const touch = matchMedia("(pointer: coarse)");

function showInstead(text: string) {
  const field = element("shared", HTMLTextAreaElement);
  field.value = text;
  element("share", HTMLDialogElement).showModal();
  field.select();
}

/** `done` shows for a moment, once the clipboard has it. */
export async function copy(text: string, done = "Copied") {
  try {
    await navigator.clipboard.writeText(text);
    part("copied").replaceChildren(make("p", done));
  } catch {
    showInstead(text);
  }
}

export async function share(text: string) {
  if (!touch.matches || !("share" in navigator)) return copy(text);
  try {
    await navigator.share({ text });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) showInstead(text);
  }
}
