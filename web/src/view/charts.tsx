// Lines on axes, columns, and maps of best play.

import type * as said from "../protocol";
import { classes, percent, useHost } from "./host";
import { Phrase } from "./words";

const MARKS: Partial<Record<said.Stroke, string>> = { Crosses: "✗", Diamonds: "◆" };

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
        {drawn}
      </svg>
      <Labels axis="x" of={x.labels} />
    </div>
  );
}

export function Columns({ title, figure, places, ahead, top, ends }: said.Columns) {
  const columns = places.flat();
  const tallest = top ?? Math.max(1, ...columns.map(([height]) => height));
  return (
    <div class="chart labelled">
      <p class="heading">
        <Phrase {...title} /> <Phrase {...figure} />
      </p>
      <Labels axis="y" of={top === null ? [] : ["0", `${top}`]} />
      <div class="plot columns">
        {columns.map(([height, tone]) => (
          <i class={tone} style={{ height: percent(height / tallest) }} />
        ))}
        <i style={{ flex: ahead }} />
      </div>
      <Labels axis="x" of={ends ?? []} />
    </div>
  );
}

export function BestPlay({ map: { title, columns, rows, spots }, lit, cursor }: said.Map) {
  const { act } = useHost();
  const cell = (at: number) => {
    const spot = spots[at];
    if (!spot) return <td />;
    return (
      <td
        class={classes(spot.rule === lit && "lit", !spot.agrees && "differs")}
        style={{ "--heat": percent(spot.heat) }}
      >
        <button aria-description={spot.told} aria-current={at === cursor} onClick={() => act({ Point: at })}>
          {spot.figure}
        </button>
      </td>
    );
  };
  return (
    <div class="map">
      <p class="Notable">{title}</p>
      <p class="Quiet">
        Down: {rows.name}. Across: {columns.name}.
      </p>
      <table>
        <tr>
          <td />
          {columns.labels.map((label) => (
            <th scope="col">{label}</th>
          ))}
        </tr>
        {rows.labels.map((label, row) => (
          <tr>
            <th scope="row">{label}</th>
            {columns.labels.map((_, column) => cell(row * columns.labels.length + column))}
          </tr>
        ))}
      </table>
    </div>
  );
}
