// Coins, dice and tiles, each on a canvas of its own.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type * as said from "../protocol";
import { isMoving } from "../tracer";
import { classes, useClick, useHost } from "./host";
import { Key, textOf, Words } from "./words";

/** In CSS pixels. */
const LARGEST = 300;
/** A slot's width and height, in pieces' widths. */
const PITCH = 1.18;
const FAN_PITCH = 0.72;
const MOST_IN_A_FAN = 3;
/** The least that a finger can be asked to touch, in CSS pixels. */
const FINGER = 44;
/** A slot's words are at most so many lines' heights wide. */
const LINES_FOR_WORDS = 3;
const MOST_LINES = 4;
const MOST_UNFOLDED = 3;
/** A longer row is only folded if that makes its pieces this much larger. */
const WORTH_A_FOLD = 1.1;

type Lines = [least: number, most: number];

/** How many go on a line, and how wide each is, for the largest that fit. `words` is the height of a slot's text. */
function fit(count: number, width: number, height: number, words: number, [leastLines, mostLines]: Lines) {
  let best = { across: count, size: 0 };
  for (let lines = leastLines; lines <= mostLines; lines++) {
    const across = Math.ceil(count / lines);
    const size = Math.floor(Math.min(LARGEST, width / across / PITCH, (height / lines - words) / PITCH));
    if (size > best.size * WORTH_A_FOLD) best = { across, size };
  }
  return best;
}

function useSize() {
  const element = useRef<HTMLSpanElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0, line: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { width, height } = entry.contentRect;
      setSize({ width, height, line: parseFloat(getComputedStyle(entry.target).lineHeight) });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}

function Slot({ slots, index, size }: { slots: said.Slot[]; index: number; size: number }) {
  const { look, told, name, label, key, mark, has_cursor, action } = slots[index] as said.Slot;
  const { tracer } = useHost();
  const canvas = useRef<HTMLCanvasElement>(null);
  const onClick = useClick(action);
  useLayoutEffect(() => {
    const row = slots.map(({ look }) => look);
    if (canvas.current) tracer.paint(canvas.current, row, index, size);
  });
  const spoken = [textOf(name), told, textOf(label), mark === "Hinted" && "hinted"].filter(Boolean).join(", ");
  return (
    <span class={classes("slot", mark, has_cursor && "cursor", isMoving(look) && "moving")}>
      <span class="name" aria-hidden>
        <Words of={name} />
      </span>
      <span class="piece" role={onClick ? undefined : "img"} aria-label={onClick ? undefined : spoken}>
        <canvas ref={canvas} />
      </span>
      <span class="label" aria-hidden>
        {mark === "Hinted" ? <span class="Good">▲</span> : <Words of={label} />}
        {mark === "None" && <Key name={key} />}
      </span>
      {onClick && <button aria-label={spoken} aria-pressed={mark === "Chosen"} onClick={onClick} />}
    </span>
  );
}

/** The pieces that stand for something, large and overlapping, as a hand would hold them. */
export function Fan({ slots: all }: said.Pieces) {
  const [element, { width, height }] = useSize();
  const slots = all.slice(-MOST_IN_A_FAN);
  const size = Math.floor(Math.min(height / PITCH, width / (1.3 + FAN_PITCH * (slots.length - 1))));
  return (
    <span ref={element} class="pieces fan">
      <span style={{ "--size": `${size}px`, "--slot": `${FAN_PITCH * size}px`, "--across": slots.length }}>
        {size > 0 && slots.map((_, index) => <Slot slots={slots} index={index} size={size} />)}
      </span>
    </span>
  );
}

export function Pieces({ slots, ground, action, is_paired, has_badges }: said.Pieces) {
  const [element, { width, height, line }] = useSize();
  const hasNames = slots.some(({ name }) => name.length > 0);
  const hasLabels = slots.some(({ label }) => label.length > 0);
  const words = has_badges ? 0 : line * (Number(hasNames) + Number(hasLabels));
  const isTouched = slots.some(({ action }) => action !== null);
  const leastLines = isTouched ? Math.ceil(slots.length / Math.max(1, Math.floor(width / (FINGER + 1)))) : 1;
  const mostLines = Math.max(leastLines, slots.length > MOST_UNFOLDED && !is_paired ? MOST_LINES : 1);
  const { across, size } = fit(slots.length, width, height, words, [leastLines, mostLines]);
  // Small pieces stand further apart, for a finger or for their words.
  const leastSlot = Math.max(isTouched ? FINGER : 0, words > 0 ? LINES_FOR_WORDS * line : 0);
  const slot = Math.max(PITCH * size, Math.min(leastSlot, (width - 1) / across));
  return (
    <span
      ref={element}
      class={classes("pieces", ground, hasNames && "named", hasLabels && "labelled", has_badges && "badged")}
      style={isTouched && width > 0 ? { minHeight: `${leastLines * (FINGER + 2 + words)}px` } : undefined}
      onClick={useClick(action)}
    >
      <span style={{ "--size": `${size}px`, "--slot": `${slot}px`, "--across": across }}>
        {size > 0 && slots.map((_, index) => <Slot slots={slots} index={index} size={size} />)}
      </span>
    </span>
  );
}
