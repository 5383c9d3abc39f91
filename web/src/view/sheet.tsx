// A sheet of panels, under its tabs.

import type * as said from "../protocol";
import { Panel } from "./block";
import { hasAnIcon, Icon } from "./buttons";
import { classes, useHost, useOnset, useSelected } from "./host";
import { Medal, Stars, Watermark } from "./medal";
import { Prose } from "./words";

const SPARKS = 48;

export function Confetti({ time }: { time: number | null }) {
  const { sound } = useHost();
  useOnset(time !== null, () => sound.triumph());
  // It only has to look scattered.
  const spark = (_: unknown, index: number) => <i style={{ "--x": (index * 0.618) % 1, "--y": (index * 0.377) % 1 }} />;
  return time !== null && <div class="confetti">{Array.from({ length: SPARKS }, spark)}</div>;
}

function Row({ panels, isScrolledTo }: { panels: said.Panel[]; isScrolledTo: boolean }) {
  return (
    <div class="row" ref={useSelected<HTMLDivElement>(isScrolledTo)}>
      {panels.map((panel) => (
        <Panel {...panel} />
      ))}
    </div>
  );
}

function Tab({ name, number, isOpen }: { name: string; number: number; isOpen: boolean }) {
  const { act } = useHost();
  return (
    <button
      ref={useSelected<HTMLButtonElement>(isOpen, true)}
      aria-current={isOpen}
      onClick={() => act({ Tab: number })}
    >
      {hasAnIcon(name) && <Icon name={name} />}
      {name}
    </button>
  );
}

export function Tabs({ names, open }: { names: string[]; open: number }) {
  if (names.length === 0) return null;
  return (
    <nav class="tabs" aria-label="Tabs">
      {names.map((name, number) => (
        <Tab name={name} number={number} isOpen={number === open} />
      ))}
    </nav>
  );
}

export function Sheet(sheet: said.Sheet) {
  const { medal, stars, subtitle, tabs, open_tab, rows, foot, is_a_report, scroll, confetti } = sheet;
  return (
    <div class={classes("sheet", is_a_report && "report")}>
      {!is_a_report && <Watermark of={medal} />}
      <Tabs names={tabs} open={open_tab} />
      <div class="rows" key={open_tab} tabIndex={0}>
        {is_a_report && medal && (
          <div class="crest">
            <Medal of={medal} />
          </div>
        )}
        {subtitle && <p class="Strong subtitle">{subtitle}</p>}
        <Stars count={stars} />
        {rows.map((panels, number) => (
          <Row panels={panels} isScrolledTo={number === scroll} />
        ))}
      </div>
      {foot.words.length > 0 && (
        <div class="foot" aria-live="polite" tabIndex={0}>
          <Prose {...foot} />
        </div>
      )}
      <Confetti time={confetti} />
    </div>
  );
}
