// A dot for each student, stacked over their score.

import type { DotPlot, Stack } from "../protocol";

/** The drawing's own units. */
const WIDTH = 160;
const HEIGHT = 48;
const NAME_ROOM = 20;
const LARGEST = 8;
const MOST_LABELS = 11;
const ROUND_STEPS = [1, 10, 100, 1000, 10_000, 100_000].flatMap((power) => [power, 2 * power, 5 * power]);

/** How many dots stand abreast in a stack, and how wide each is, for the largest that fit. */
function fit(tallest: number, pitch: number) {
  const sizeFor = (abreast: number) => Math.min(LARGEST, pitch / abreast, HEIGHT / Math.ceil(tallest / abreast));
  let abreast = 1;
  for (let more = 2; more <= tallest; more++) if (sizeFor(more) > sizeFor(abreast)) abreast = more;
  return { abreast, size: sizeFor(abreast) };
}

export function Dots({ title, stacks, mean, median, step: width }: DotPlot) {
  const pitch = WIDTH / stacks.length;
  const { abreast, size } = fit(Math.max(...stacks.map(({ won, lost }) => won + lost)), pitch);
  const labelled = (step: number) => stacks.filter(({ from }) => from % step === 0);
  const step = ROUND_STEPS.find((step) => labelled(step).length <= MOST_LABELS) ?? 1;
  const stack = ({ from, won, lost }: Stack, at: number) => {
    const middle = (at + 0.5) * pitch;
    const across = Math.min(abreast, won + lost);
    const dot = (_: unknown, index: number) => (
      <circle
        class={index < lost ? "lost" : "won"}
        cx={middle + size * ((index % across) - (across - 1) / 2)}
        cy={HEIGHT - size * (Math.floor(index / across) + 0.5)}
        r={0.38 * size}
        stroke-width={0.12 * size}
      />
    );
    return (
      <>
        {Array.from({ length: won + lost }, dot)}
        {from % step === 0 && (
          <text x={middle} y={HEIGHT + 6.5}>
            {from}
          </text>
        )}
      </>
    );
  };
  const centre = (name: string, score: number, isLower: boolean) => {
    const x = Math.min(WIDTH, ((score - (stacks[0]?.from ?? 0)) / width + 0.5) * pitch);
    const isOnTheLeft = x > WIDTH - NAME_ROOM || (isLower && x > NAME_ROOM);
    const y = isLower ? -7 : -2;
    return (
      <g class="centre">
        <line x1={x} x2={x} y1={y - 3.5} y2={HEIGHT + 1} />
        <text class={isOnTheLeft ? "left" : "right"} x={x + (isOnTheLeft ? -1 : 1)} y={y}>
          {name}
        </text>
      </g>
    );
  };
  return (
    <svg class="dots" role="img" aria-label={title} viewBox={`-3 -11 ${WIDTH + 6} ${HEIGHT + 19}`}>
      <line x2={WIDTH} y1={HEIGHT + 1} y2={HEIGHT + 1} />
      {centre("mean", mean, mean < median)}
      {centre("median", median, mean >= median)}
      {stacks.map(stack)}
    </svg>
  );
}
