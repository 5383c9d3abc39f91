// What shows after a panic, or any other fault. Carrying on is a reload, since a trapped module cannot be trusted.

import { element, part } from "./dom";
import type { Engine } from "./engine";
import { ALL_RECORDINGS } from "./recordings";
import { download } from "./share";
import type { Database } from "./database";
import { forgetPlace } from "./trail";
import { warnOfUnsaved } from "./unsaved";

const dialog = element("crash", HTMLDialogElement);

export const hasCrashed = () => dialog.open;

export function catchCrashes(engine: Engine, database: Database) {
  const crash = (error: unknown) => {
    if (!(error instanceof Error) || hasCrashed()) return;
    part("cause").textContent = error.message;
    part("rescue").hidden = database.unsaved.size === 0;
    part("waiting").textContent = "";
    dialog.showModal();
    void engine.lastPanic().then((panic) => (part("cause").textContent = panic || error.message));
  };
  const rescue = async () => {
    download(`${ALL_RECORDINGS}.zip`, await engine.zip([...database.unsaved]));
    warnOfUnsaved(false);
  };
  addEventListener("error", ({ error }) => crash(error));
  addEventListener("unhandledrejection", ({ reason }) => crash(reason));
  dialog.onclose = () => dialog.showModal();
  part("rescue").onclick = () => void rescue();
  part("carry-on").onclick = () => location.reload();
  part("to-menu").onclick = () => {
    forgetPlace();
    location.reload();
  };
}
