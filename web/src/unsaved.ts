// Play that the browser will not store, or may clear away. The player is told, and can take a copy.

import { element, part } from "./dom";
import { remember, remembered } from "./remembered";

const dialog = element("unsaved", HTMLDialogElement);

let persistence: "not asked" | "asked" | "refused" = "not asked";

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

/** For once there is something to lose. */
export function askToPersist() {
  if (persistence !== "not asked") return;
  persistence = "asked";
  const answer = (navigator.storage as StorageManager | undefined)?.persist() ?? Promise.resolve(false);
  void answer
    .catch(() => false)
    .then((isGranted) => {
      if (!isGranted && !matchMedia("(display-mode: standalone)").matches) persistence = "refused";
    });
}

/** A refusal is told once, at home, where it interrupts nothing. */
export function remindToKeep(isAtHome: boolean) {
  if (!isAtHome) part("keep").hidden = true;
  if (!isAtHome || persistence !== "refused") return;
  persistence = "asked";
  if (remembered("told-to-keep")) return;
  remember("told-to-keep", "yes");
  part("to-install").hidden = !document.querySelector("link[rel=manifest]");
  part("keep").hidden = false;
}

export function offerUnsaved(download: () => Promise<void>, send: () => Promise<void>) {
  part("keep-close").onclick = () => (part("keep").hidden = true);
  part("keep-a-copy").onclick = () => {
    part("keep").hidden = true;
    void send();
  };
  part("not-saved").onclick = () => {
    part("not-saved").blur();
    dialog.showModal();
  };
  part("download-unsaved").onclick = () => {
    void download().then(() => warnOfUnsaved(false));
    dialog.close();
  };
}
