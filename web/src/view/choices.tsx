// Things to choose among, and forms.

import { useLayoutEffect, useRef } from "preact/hooks";
import type * as said from "../protocol";
import { Meters } from "./figures";
import { classes, useClick, useHost, useSelected } from "./host";
import { Drawing, Pieces } from "./pieces";
import { Key, Phrase, Words } from "./words";

function Choice({ choice }: { choice: said.Choice }) {
  const { key, title, figure, text, notes, pieces, drawing, chances, tone, is_selected, action } = choice;
  const onClick = useClick(action);
  return (
    <button
      ref={useSelected<HTMLButtonElement>(is_selected)}
      class={classes("choice", tone && `fared-${tone}`)}
      aria-current={is_selected}
      disabled={!onClick}
      onClick={onClick}
    >
      <span class="picture" aria-hidden>
        {pieces.slots.length > 0 && <Pieces {...pieces} />}
        {drawing && <Drawing {...drawing} />}
      </span>
      <span class="title">
        <Phrase {...title} /> <Key name={key} />
      </span>{" "}
      <span class="figure">
        <Phrase {...figure} />
      </span>{" "}
      <span class="text">
        <Words of={text} />
      </span>{" "}
      {chances.length > 0 && <Meters kind="Share" meters={chances} />}
      <span class="notes">{notes.join(" · ")}</span>
    </button>
  );
}

export function Choices({ kind, choices }: { kind: string; choices: said.Choice[] }) {
  return (
    <div class={`choices ${kind}`}>
      {choices.map((choice) => (
        <Choice choice={choice} />
      ))}
    </div>
  );
}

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

function Field({ field, row, isSelected }: { field: said.Field; row: number; isSelected: boolean }) {
  const { act } = useHost();
  const element = useSelected<HTMLDivElement>(isSelected);
  const { label, value, note, entry } = field;
  if (typeof entry === "object") return <TextInput field={field} row={row} takesTheFocus />;
  const step = (by: number, name: string, sign: string) => (
    <button aria-label={`${label.text}: ${name}`} onClick={() => act({ Step: [row, by] })}>
      {sign}
    </button>
  );
  return (
    <div ref={element} class={`field ${label.role}`} aria-current={isSelected}>
      <span class="label">
        {label.text} <small>{note}</small>
      </span>
      {entry === "Asked" ? (
        <button class="value" aria-label={`${label.text}: ${value.text}`} onClick={() => act({ Row: row })}>
          {value.text}
        </button>
      ) : (
        <>
          {step(-1, "previous", "‹")}
          {entry === "Stepped" ? (
            <output class={`value ${value.tone}`}>{value.text}</output>
          ) : (
            <TextInput field={field} row={row} takesTheFocus={false} />
          )}
          {step(1, "next", "›")}
        </>
      )}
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
