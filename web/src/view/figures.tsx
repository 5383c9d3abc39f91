// Figures: in a list, by themselves, as bars, and on a slider.

import type * as said from "../protocol";
import { percent, useHost, useOnset } from "./host";
import { Art } from "./medal";
import { Phrase, textOf, Words } from "./words";

export function Figures({ of, kind = "figures" }: { of: said.Figures; kind?: "figures" | "headline" }) {
  return (
    <dl class={kind}>
      {of.map(([label, figure]) => (
        <div>
          <dt>
            <Phrase {...label} />
          </dt>
          <dd>
            <Phrase {...figure} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function BigNumber({ label, value, note }: said.Number) {
  return (
    <p class="number">
      <small>
        <Words of={label} />
      </small>
      <strong class={value.tone}>{value.text}</strong>
      <small>
        <Words of={note} />
      </small>
    </p>
  );
}

function Bar({ share, at_risk, mark, tone, kind }: said.Meter & { kind: said.MeterKind }) {
  const { sound } = useHost();
  useOnset(kind === "Goal" && (share ?? 0), () => sound.tick(share ?? 0));
  if (share === null) return <span class="bar none" />;
  const style =
    kind === "Change"
      ? { left: percent(0.5 + Math.min(0, share) / 2), width: percent(Math.abs(share) / 2) }
      : { width: percent(share) };
  return (
    <span class="bar">
      <span class="Notable" style={{ width: percent(at_risk) }} />
      <span class={tone} style={style} />
      {mark !== null && (
        <i class={share >= mark ? "flame lit" : "flame"} style={{ left: percent(mark) }}>
          <Art name="flame" />
        </i>
      )}
    </span>
  );
}

export function Meters({ kind, meters }: said.Meters) {
  return (
    <span class={`meters ${typeof kind === "string" ? kind : "Ranking"}`}>
      {meters.map((meter) => (
        <span class="meter">
          <span class="label">
            <Words of={meter.label} />
          </span>{" "}
          <Bar {...meter} kind={kind} />
          <span class="figure">
            <Words of={meter.figure} />
          </span>{" "}
        </span>
      ))}
    </span>
  );
}

export function Slider({ name, label, figure, least, value, most, ticks, pointer }: said.Slider) {
  const { act } = useHost();
  const place = (point: number) => ({ "--at": percent((point - least) / Math.max(1, most - least)) });
  return (
    <div class="slider" style={place(value)}>
      <p>
        <span>
          <Words of={label} />
        </span>
        <span>{pointer ? <Phrase {...pointer[1]} /> : <Words of={figure} />}</span>
      </p>
      <input
        type="range"
        aria-label={name}
        aria-valuetext={`${textOf(label)} ${textOf(figure)}`}
        min={least}
        max={most}
        value={value}
        onInput={({ currentTarget }) => act({ Point: currentTarget.valueAsNumber })}
      />
      <div class="ticks">
        {[...ticks, ...(pointer ? [pointer[0]] : [])].map((tick) => (
          <i style={place(tick)} />
        ))}
      </div>
    </div>
  );
}
