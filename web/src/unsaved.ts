// Play that the browser will not store. Leaving asks first, and it can be downloaded at any time.

import { element, part } from "./dom";

const dialog = element("unsaved", HTMLDialogElement);

function ask(event: BeforeUnloadEvent) {
  event.preventDefault();
  // The browser asks in its own words. Whoever stays finds this behind them.
  if (!document.querySelector("#unsaved[open], #crash[open]")) dialog.showModal();
}

/** Listening only while there is something to lose keeps the page fit for the browser's Back cache. */
export function warnOfUnsaved(isAtRisk: boolean) {
  // Safari on a phone never asks, so the warning also stays in view.
  part("not-saved").hidden = !isAtRisk;
  if (isAtRisk) addEventListener("beforeunload", ask);
  else removeEventListener("beforeunload", ask);
}

export function offerUnsaved(download: () => void) {
  part("not-saved").onclick = () => {
    part("not-saved").blur();
    dialog.showModal();
  };
  part("download-unsaved").onclick = () => {
    download();
    warnOfUnsaved(false);
    dialog.close();
  };
}
