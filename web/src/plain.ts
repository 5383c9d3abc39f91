// Plain mode's log and field, and the choice between it and the full screen.

import { element, make, part } from "./dom";
import type { Line } from "./protocol";
import { remember } from "./remembered";
import { copy } from "./share";

const MOST_LINES = 2000;

export function showFace(plain: boolean) {
  document.body.classList.toggle("plain", plain);
  part("plain").hidden = !plain;
  part("arcade").hidden = plain;
  part("face").textContent = plain ? "Leave plain mode" : "Plain mode, for screen readers";
  part("log").replaceChildren();
  if (plain) part("line").focus();
  else part("face").blur();
  remember("face", plain ? "plain" : "full");
}

export function say(lines: Line[], className = "") {
  if (lines.length === 0) return;
  const log = part("log");
  for (const { text, isToShare } of lines) {
    log.append(make("p", text, className));
    if (isToShare) log.append(Object.assign(make("button", "Copy that"), { onclick: () => void copy(text) }));
  }
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** It is no form, since a frame may be forbidden to submit one. */
export function onLine(action: (text: string) => void) {
  const field = element("line", HTMLInputElement);
  const send = () => {
    const text = field.value;
    field.value = "";
    field.focus();
    say([{ text: `> ${text}`, isToShare: false }], "typed");
    action(text);
  };
  part("send").onclick = send;
  field.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) send();
  };
}
