// Plain mode's log and field, and the choice between it and the full screen.

import { element, make, onSubmit, part } from "./dom";

const MOST_LINES = 2000;
const CHOICE = "tossup-face";

export const linksToPlain = (fragment: string) => /(^|[?&;])plain($|[?&=.)])/.test(fragment);

export function remembersPlain(): boolean {
  try {
    return localStorage.getItem(CHOICE) === "plain";
  } catch {
    return false;
  }
}

export function showFace(plain: boolean) {
  document.body.classList.toggle("plain", plain);
  part("plain").hidden = !plain;
  part("arcade").hidden = plain;
  part("face").textContent = plain ? "Leave plain mode" : "Plain mode, for screen readers";
  part("log").replaceChildren();
  if (plain) part("line").focus();
  else part("face").blur();
  try {
    localStorage.setItem(CHOICE, plain ? "plain" : "full");
  } catch {
    // With storage refused, the choice lasts as long as the page.
  }
}

export function say(lines: string[], className = "") {
  if (lines.length === 0) return;
  const log = part("log");
  for (const line of lines) log.append(make("p", line, className));
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

export function onLine(action: (text: string) => void) {
  const field = element("line", HTMLInputElement);
  onSubmit("ask", () => {
    const text = field.value;
    field.value = "";
    say([`> ${text}`], "typed");
    action(text);
  });
}
