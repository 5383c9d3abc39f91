// Lines on axes, columns, and maps of best play.

import type * as said from "../protocol";
import { classes, percent, useHost } from "./host";
import { Phrase } from "./words";

const MARKS: Partial<Record<said.Stroke, string>> = { Crosses: "✗", Diamonds: "◆" };

const MOST_ROW_LABELS = 13;
const MOST_COLUMN_LABELS = 7;
const MOST_IN_A_LEGEND = 7;

const shareOf = (value: number, { bounds: [low, high] }: said.Axis) => (value - low) / (high - low || 1);

function Labels({ axis, of }: { axis: "x" | "y"; of: string[] }) {
  return (
    <div class={`labels ${axis}`}>
      {of.map((label) => (
        <span>{label}</span>
      ))}
    </div>
  );
}

export function Chart({ title, x, y, series }: said.Chart) {
  const drawn = series.map(({ stroke, tone, points }) => {
    const places = points.map(([across, up]) => [shareOf(across, x), 1 - shareOf(up, y)] as const);
    const mark = MARKS[stroke];
    if (mark) {
      return places.map(([across, down]) => (
        <text class={tone} x={percent(across)} y={percent(down)}>
          {mark}
        </text>
      ));
    }
    return (
      <svg viewBox="0 0 1 1" preserveAspectRatio="none">
        <polyline class={`${tone} ${stroke}`} points={places.join(" ")} />
      </svg>
    );
  });
  return (
    <div class={classes("chart", y.labels.length > 0 && "labelled")}>
      <p class="heading Quiet">{title}</p>
      <Labels axis="y" of={y.labels} />
      <svg class="plot" aria-hidden>
        {y.labels.map((_, at) => (
          <line x2="100%" y1={percent(at / (y.labels.length - 1))} y2={percent(at / (y.labels.length - 1))} />
        ))}
        {drawn}
      </svg>
      <Labels axis="x" of={x.labels} />
      {x.name && <small class="axis-name">{x.name}</small>}
    </div>
  );
}

export function Columns({ title, figure, places, ahead, top, axis, is_one_of_several }: said.Columns) {
  const tallest = top ?? Math.max(1, ...places.map(([height]) => height));
  return (
    <div class={classes("chart labelled", is_one_of_several && "one-of-several")}>
      <p class="heading">
        <Phrase {...title} /> <Phrase {...figure} />
      </p>
      <Labels axis="y" of={top === null ? [] : ["0", `${top}`]} />
      <div class="plot columns">
        {places.map(([height, tone]) => (
          <i class={tone} style={{ height: percent(height / tallest) }} />
        ))}
        <span style={{ flex: ahead }} />
      </div>
      <Labels axis="x" of={axis?.labels ?? []} />
      {axis && <small class="axis-name">{axis.name}</small>}
    </div>
  );
}

/** Cool for the most careful play, and hot for the boldest. */
const colourOf = (heat: number) => `oklch(${0.45 + 0.42 * heat} 0.14 ${270 - 185 * heat})`;

/** Evenly spread, with the first and the last. */
function someOf<Item>(all: Item[], most: number): Item[] {
  const count = Math.min(most, all.length);
  return Array.from({ length: count }, (_, at) => all[Math.round((at * (all.length - 1)) / (count - 1 || 1))] as Item);
}

/** Many figures of one colour are told by their first and last. */
const inBrief = (all: string[]) =>
  all.length > 2 && /^\d+$/.test(all.join("")) ? `${all[0]}–${all.at(-1)}` : all.join(", ");

export function BestPlay({ map: { title, columns, rows, spots }, lit, cursor }: said.Map) {
  const { act } = useHost();
  const [across, down] = [columns.labels.length, rows.labels.length];
  const filled = spots.filter((spot) => spot !== null);
  const heats = [...new Set(filled.map(({ heat }) => heat))].toSorted((a, b) => a - b);
  const figuresAt = (heat: number) => new Set(filled.flatMap((spot) => (spot.heat === heat ? [spot.figure] : [])));
  const point = ({ currentTarget, clientX, clientY, buttons }: PointerEvent & { currentTarget: Element }) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const column = Math.floor((across * (clientX - left)) / width);
    const at = Math.floor((down * (clientY - top)) / height) * across + column;
    if (buttons > 0 && column >= 0 && column < across && spots[at] && at !== cursor) act({ Point: at });
  };
  const cell = (spot: said.Spot | null, at: number) => (
    <i
      class={classes(spot?.rule === lit && "lit", spot?.agrees === false && "differs", at === cursor && "cursor")}
      style={spot ? { "--colour": colourOf(spot.heat) } : undefined}
    />
  );
  const labels = (all: string[], most: number) => {
    const every = Math.ceil(all.length / most);
    return all.map((label, at) => <span>{at % every === 0 && label}</span>);
  };
  return (
    <div class="map" style={{ "--across": across, "--down": down }}>
      <p class="heading">
        <span class="Notable">{title}</span> <small>Choose a square to read it.</small>
      </p>
      <small class="axis-name y">{rows.name}</small>
      <div class="labels y">{labels(rows.labels, MOST_ROW_LABELS)}</div>
      <div
        class="picture"
        role="img"
        aria-label={`${title}, by ${rows.name} and ${columns.name}`}
        onPointerDown={point}
        onPointerMove={point}
      >
        {spots.map(cell)}
      </div>
      <div class="labels x">{labels(columns.labels, MOST_COLUMN_LABELS)}</div>
      <small class="axis-name">{columns.name}</small>
      <p class="legend">
        {someOf(heats, MOST_IN_A_LEGEND).map((heat) => (
          <span>
            <i style={{ "--colour": colourOf(heat) }} />{" "}
            {inBrief([...figuresAt(heat)].sort(new Intl.Collator("en", { numeric: true }).compare))}
          </span>
        ))}
      </p>
    </div>
  );
}
