// The share sheet on a phone, the clipboard elsewhere, and the text itself if that is refused.

import { element } from "./dom";
import { touch } from "./layout";

export async function share(text: string) {
  try {
    await (touch.matches && "share" in navigator ? navigator.share({ text }) : navigator.clipboard.writeText(text));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const field = element("shared", HTMLTextAreaElement);
    field.value = text;
    element("share", HTMLDialogElement).showModal();
    field.select();
  }
}
