// Things to choose among.

import type * as said from "../protocol";
import { Meters } from "./figures";
import { classes, useClick, useSelected } from "./host";
import { Drawing, Pieces } from "./pieces";
import { Key, Phrase, Words } from "./words";

function Choice({ choice }: { choice: said.Choice }) {
  const { key, title, figure, text, notes, pieces, drawing, chances, tone, is_selected, action, touch, glows } = choice;
  const onClick = useClick(touch ?? action);
  const Tag = (onClick ? "button" : "div") as "button";
  return (
    <Tag
      ref={useSelected<HTMLButtonElement>(is_selected)}
      class={classes("choice", tone && `fared-${tone}`, glows && "glows")}
      aria-current={is_selected}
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
    </Tag>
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
