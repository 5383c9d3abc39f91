// Opens the arcade, or the teacher's page.

import { catchCrashes } from "./crash";
import { Database } from "./database";
import { part } from "./dom";
import { startEngine } from "./engine";
import { Page } from "./page";
import { openDesk } from "./teach/desk";
import { linksToMarking } from "./trail";

async function open() {
  const isForMarking = linksToMarking(location.hash.slice(1));
  const database = new Database();
  const [{ engine, module }, settings] = await Promise.all([
    startEngine(part("module").textContent),
    isForMarking ? undefined : database.settings(),
  ]);
  if (settings) void engine.store([[settings.name, settings.bytes]]);
  catchCrashes(engine, database);
  if (isForMarking) await openDesk(engine);
  // Pieces are traced by a worker of their own, so that they never wait for a solver.
  else
    await new Page(
      engine,
      startEngine(module).then((tracing) => tracing.engine),
      database,
    ).open();
  part("loading").remove();
  // Only the folder for a web site has a manifest. Without the service worker, the page still plays.
  if (document.querySelector("link[rel=manifest]") && "serviceWorker" in navigator) {
    navigator.serviceWorker.register("offline.js").catch(() => undefined);
  }
}

for (const close of document.querySelectorAll<HTMLElement>("dialog .close")) {
  close.onclick = () => close.closest("dialog")?.close();
}
// The guard may have said already why it cannot.
if (part("refusal").textContent === "") {
  open().catch((error: unknown) => {
    part("refusal").textContent ||= `Tossup could not start: ${(error as Error).message}.`;
  });
}
