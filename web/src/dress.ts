// Everything round the screens: the colours, the title and the waiting sign.

import { element, part } from "./dom";
import type { Frame } from "./protocol";

let worn = "";

export function dress({ colours, feltColours, title, depth, busy }: Frame) {
  const wanted = JSON.stringify([colours, feltColours, title, depth, busy]);
  if (wanted === worn) return;
  worn = wanted;
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
  for (const [name, colour] of Object.entries(feltColours)) style.setProperty(`--felt-${name}`, colour);
  element("theme", HTMLMetaElement).content = colours.ground ?? "";
  document.title = depth > 0 ? `${title} · Tossup` : "Tossup";
  const sign = busy ? "Working it out…" : "";
  if (part("waiting").textContent !== sign) part("waiting").textContent = sign;
}
