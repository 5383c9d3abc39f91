// A screen's buttons, by the place that each asks for.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type * as said from "../protocol";
import { classes, useHost } from "./host";
import { Key } from "./words";

/** A tap that comes this soon after the moves have changed was meant for those before. */
const UNSEEN_MILLISECONDS = 400;

const SPEAKER = "M3 9.5v5h3.5L11 19V5L6.5 9.5z";
const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.2 3.1c-1 .6-1.7 1.3-1.7 2.9M12 18.5v.1",
  more: "M5 11.5a.5.5 0 1 0 .1 0M12 11.5a.5.5 0 1 0 .1 0M19 11.5a.5.5 0 1 0 .1 0",
  Play: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  Learn: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  You: "M12 4a4 4 0 1 0 .1 0M4.5 20c1-6 14-6 15 0",
  loud: `${SPEAKER}M15 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M15.5 9.5l5 5M20.5 9.5l-5 5`,
};

export const hasAnIcon = (name: string): name is keyof typeof ICONS => name in ICONS;

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="sign" viewBox="0 0 24 24" aria-hidden>
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Buttons({ of, place, icon }: { of: said.Button[]; place: said.Place; icon?: keyof typeof ICONS }) {
  const { act } = useHost();
  const button = ({ action, label, about, key }: said.Button) => (
    <button key={action} class={icon && "icon"} aria-label={icon && label} onClick={() => act(action)}>
      {icon ? (
        <Icon name={icon} />
      ) : (
        <span>
          {label} {about && <small>{about}</small>}
        </span>
      )}{" "}
      {!icon && <Key name={key} />}
    </button>
  );
  return <div class={`buttons ${place}`}>{of.filter((it) => it.place === place && it.works).map(button)}</div>;
}

/**
 * What the player decides with: all of one size, and the throw under the right thumb. One that does not work keeps its
 * place, as a note of why not. `stage` is anything else that gives them new meanings when it changes.
 */
export function Moves({ of, stage }: { of: said.Button[]; stage?: boolean }) {
  const { act } = useHost();
  const throws = ({ action }: said.Button) => Number(action === "Throw");
  const moves = of.filter(({ place }) => place === "Moves").toSorted((a, b) => throws(a) - throws(b));
  const shape = JSON.stringify([stage, moves.map(({ action }) => action)]);
  const since = useMemo(() => performance.now(), [shape]);
  const element = useRef<HTMLDivElement>(null);
  // They fade in for as long as they take no tap.
  useLayoutEffect(() => {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    element.current?.animate({ opacity: [0.25, 1] }, { duration: UNSEEN_MILLISECONDS, easing: "ease-in" });
  }, [shape]);
  const button = (move: said.Button) => {
    const { action, label, about, key, works } = move;
    const onClick = () => works && performance.now() - since > UNSEEN_MILLISECONDS && act(action);
    return (
      <button key={action} class={classes(throws(move) > 0 && "throws")} aria-disabled={!works} onClick={onClick}>
        <span>
          {label} {works && <Key name={key} />}
        </span>{" "}
        {about && <small>{about}</small>}
      </button>
    );
  };
  return (
    <div class="buttons Moves" ref={element}>
      {moves.map(button)}
    </div>
  );
}
