// Text. It only ever goes in as text.

import type * as said from "../protocol";
import { useClick } from "./host";

export const textOf = (words: said.Phrase[]) => words.map(({ text }) => text).join("");

export function Phrase({ text, tone, role }: said.Phrase) {
  return <span class={`${tone} ${role}`}>{text}</span>;
}

export function Words({ of }: { of: said.Phrase[] }) {
  return of.map((phrase) => <Phrase {...phrase} />);
}

export function Key({ name }: { name: string }) {
  return name && <kbd aria-hidden>{name}</kbd>;
}

export function Prose({ words, kind, action }: said.Prose) {
  const onClick = useClick(action);
  // A remark that makes a move says what that move's button does.
  if (kind === "Remark" && onClick) return <p class="prose" />;
  if (kind === "Log") {
    return words.toReversed().map((entry) => (
      <p class="prose">
        <Phrase {...entry} />
      </p>
    ));
  }
  return (
    <p class={`prose ${kind}`} dir="auto" onClick={kind === "Quote" ? onClick : undefined}>
      <Words of={words} />
    </p>
  );
}
