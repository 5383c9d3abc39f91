// Things to choose among.

import type * as said from "../protocol";
import { Meters } from "./figures";
import { classes, useClick, useSelected } from "./host";
import { Medal, Watermark } from "./medal";
import { Fan } from "./pieces";
import { Key, Phrase, Words } from "./words";

function Choice({ choice, showsPieces }: { choice: said.Choice; showsPieces: boolean }) {
  const { key, title, figure, text, notes, pieces, medal, chances, tone, is_selected, action, touch, glows } = choice;
  const onClick = useClick(touch ?? action);
  const Tag = (onClick ? "button" : "div") as "button";
  return (
    <Tag
      ref={useSelected<HTMLButtonElement>(is_selected)}
      class={classes("choice", medal && medal[1], tone && `fared-${tone}`, glows && "glows")}
      aria-current={is_selected}
      onClick={onClick}
    >
      <Watermark of={medal} />
      <span class="picture" aria-hidden>
        {medal && !showsPieces ? <Medal of={medal} /> : pieces.slots.length > 0 && <Fan {...pieces} />}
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
        <Choice choice={choice} showsPieces={["Tiles", "Chips"].includes(kind) && choice.pieces.slots.length > 0} />
      ))}
    </div>
  );
}
