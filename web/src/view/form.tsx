// Forms. A value is touched where there are few, chosen from a list where there are more, and otherwise typed.

import { useLayoutEffect, useRef } from "preact/hooks";
import type * as said from "../protocol";
import { useHost, useSelected } from "./host";

/** So many letters of values fit side by side on a narrow phone. */
const MOST_LETTERS = 18;
const MOST_SIDE_BY_SIDE = 3;

function TextInput({ field, row, takesTheFocus }: { field: said.Field; row: number; takesTheFocus: boolean }) {
  const { edit } = useHost();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (takesTheFocus) input.current?.focus();
  }, [takesTheFocus]);
  return (
    <input
      ref={input}
      aria-label={field.label.text}
      dir="auto"
      autocomplete="off"
      autocapitalize="none"
      autocorrect="off"
      spellcheck={false}
      enterkeyhint="done"
      value={field.value.text}
      onInput={({ currentTarget }) => edit(row, currentTarget.value)}
    />
  );
}

function Value({ field, row }: { field: said.Field; row: number }) {
  const { act } = useHost();
  const { label, value, entry, among } = field;
  const step = (by: number) => act({ Step: [row, by] });
  const now = among.indexOf(value.text);
  if (entry === "Asked") {
    return (
      <button class="value" aria-label={`${label.text}: ${value.text}`} onClick={() => act({ Row: row })}>
        {value.text}
      </button>
    );
  }
  if (entry !== "Stepped" || now < 0) {
    return (
      <>
        <button aria-label={`${label.text}: less`} onClick={() => step(-1)} children="−" />
        {entry === "Stepped" ? (
          <output class={`value ${value.tone}`}>{value.text}</output>
        ) : (
          <TextInput field={field} row={row} takesTheFocus={false} />
        )}
        <button aria-label={`${label.text}: more`} onClick={() => step(1)} children="+" />
      </>
    );
  }
  if (among.length > MOST_SIDE_BY_SIDE || among.join("").length > MOST_LETTERS) {
    return (
      <select
        aria-label={label.text}
        value={value.text}
        onChange={(event) => step(event.currentTarget.selectedIndex - now)}
      >
        {among.map((text) => (
          <option value={text}>{text}</option>
        ))}
      </select>
    );
  }
  return (
    <span class="segments" role="group" aria-label={label.text}>
      {among.map((text, index) => (
        <button aria-pressed={index === now} onClick={() => index !== now && step(index - now)} children={text} />
      ))}
    </span>
  );
}

function Field({ field, row, isSelected }: { field: said.Field; row: number; isSelected: boolean }) {
  const element = useSelected<HTMLDivElement>(isSelected);
  const { label, note, entry } = field;
  if (typeof entry === "object") return <TextInput field={field} row={row} takesTheFocus />;
  return (
    <div ref={element} class={`field ${label.role}`} aria-current={isSelected}>
      <span class="label">{label.text}</span>
      <span class="entry">
        <Value field={field} row={row} />
      </span>
      {note && <small>{note}</small>}
    </div>
  );
}

export function Form({ fields, cursor }: said.Form) {
  return (
    <div class="form">
      {fields.map((field, row) => (
        <Field field={field} row={row} isSelected={row === cursor} />
      ))}
    </div>
  );
}
