// Everything round the screens: the colours, the title and the waiting sign.

import { element, part } from "./dom";
import type { Frame } from "./protocol";

export function dress({ colours, feltColours, title, depth, busy }: Frame) {
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
  for (const [name, colour] of Object.entries(feltColours)) style.setProperty(`--felt-${name}`, colour);
  const theme = element("theme", HTMLMetaElement);
  if (theme.content !== colours.ground) theme.content = colours.ground ?? "";
  const name = depth > 0 ? `${title} · Tossup` : "Tossup";
  if (document.title !== name) document.title = name;
  const sign = busy ? "Working it out…" : "";
  if (part("waiting").textContent !== sign) part("waiting").textContent = sign;
}
