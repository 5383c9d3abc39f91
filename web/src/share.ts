// Ways out of the page: the share sheet on a phone, the clipboard or a download elsewhere.

import { element, make, part } from "./dom";

/** Safari can fail a download whose address is revoked at once. */
const DOWNLOAD_MILLISECONDS = 60_000;

const touch = matchMedia("(pointer: coarse)");

const wasCancelled = (error: unknown) => error instanceof DOMException && error.name === "AbortError";

/** The touch that asked may have been used up meanwhile, so this has a button of its own. */
function showInstead(text: string) {
  const dialog = element("share", HTMLDialogElement);
  const field = element("shared", HTMLTextAreaElement);
  field.value = text;
  part("copy-shared").onclick = () => {
    dialog.close();
    void copy(text);
  };
  dialog.showModal();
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
    if (!wasCancelled(error)) showInstead(text);
  }
}

export function download(name: string, contents: Uint8Array | string) {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

export async function shareFile(name: string, text: string) {
  try {
    await navigator.share({ files: [new File([text], name, { type: "text/plain" })] });
  } catch (error) {
    if (!wasCancelled(error)) download(name, text);
  }
}
