// What shows after a panic, or any other fault. Carrying on is a reload, since a trapped module cannot be trusted.

import { last_panic } from "tossup";
import { element, part } from "./dom";
import { downloadAll } from "./recordings";
import type { Database } from "./database";
import { forgetPlace } from "./trail";
import { warnOfUnsaved } from "./unsaved";

const dialog = element("crash", HTMLDialogElement);

export const hasCrashed = () => dialog.open;

function cause(error: Error): string {
  try {
    return last_panic() || error.message;
  } catch {
    return `It could not start, and may need a newer browser. ${error.message}`;
  }
}

export function catchCrashes(database: Database) {
  const crash = (error: unknown) => {
    if (!(error instanceof Error) || hasCrashed()) return;
    part("cause").textContent = cause(error);
    part("rescue").hidden = database.unsaved.size === 0;
    part("waiting").textContent = "";
    dialog.showModal();
  };
  addEventListener("error", ({ error }) => crash(error));
  addEventListener("unhandledrejection", ({ reason }) => crash(reason));
  dialog.onclose = () => dialog.showModal();
  part("rescue").onclick = () => {
    downloadAll(database.unsaved);
    warnOfUnsaved(false);
  };
  part("carry-on").onclick = () => location.reload();
  part("to-menu").onclick = () => {
    forgetPlace();
    location.reload();
  };
}
