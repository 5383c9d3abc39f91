// Unpacks the module that the page carries, and opens the arcade or the teacher's page.

import init, { Arcade, Marker } from "tossup";
import { catchCrashes } from "./crash";
import { part } from "./dom";
import { linksToMarking, openMarking } from "./marking";
import { Page } from "./page";
import { Database } from "./database";

function unpackModule(): Response {
  const text = atob(part("module").textContent);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

const database = new Database();
catchCrashes(database);
await init({ module_or_path: unpackModule() });
if (linksToMarking(location.hash.slice(1))) openMarking(new Marker());
else await new Page(new Arcade(), database).open();
