// The shapes that a screen can have.

import { useState } from "preact/hooks";
import type * as said from "../protocol";
import { Felt, Panel } from "./block";
import { Choices } from "./choices";
import { Figures, Slider } from "./figures";
import { classes, useHost, useSelected } from "./host";
import { Prose, Words } from "./words";

const SPARKS = 48;

function Confetti({ time }: { time: number | null }) {
  // It only has to look scattered.
  const spark = (_: unknown, index: number) => <i style={{ "--x": (index * 0.618) % 1, "--y": (index * 0.377) % 1 }} />;
  return time !== null && <div class="confetti">{Array.from({ length: SPARKS }, spark)}</div>;
}

export function Menu({ title, seed, rows, games, tools }: said.Menu) {
  return (
    <div class="menu">
      {title === null && <h3>Today</h3>}
      <Choices kind="Banners" choices={rows} />
      {games.length > 0 && <h3>Games</h3>}
      <Choices kind="Tiles" choices={games} />
      <Choices kind="Tools" choices={tools} />
      <p class="Quiet seed">
        Seed <bdi>{seed}</bdi>
      </p>
    </div>
  );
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
      {name}
    </button>
  );
}

export function Sheet({ subtitle, tabs, open_tab, rows, foot, is_a_report, scroll, confetti }: said.Sheet) {
  return (
    <div class={classes("sheet", is_a_report && "report")}>
      {tabs.length > 0 && (
        <nav class="tabs" aria-label="Tabs">
          {tabs.map((name, number) => (
            <Tab name={name} number={number} isOpen={number === open_tab} />
          ))}
        </nav>
      )}
      <div class="rows" key={open_tab} tabIndex={0}>
        {subtitle && <p class="Strong">{subtitle}</p>}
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

export function Board(board: said.Board) {
  const { seed, felt, caption, coaching, standing, scores, notes, timeline, card, verdict, confetti } = board;
  const [showsDetails, setShowsDetails] = useState(false);
  return (
    <div class={classes("board", showsDetails && "with-details")}>
      <div class="standing">
        <Figures of={standing} />
        <button aria-expanded={showsDetails} onClick={() => setShowsDetails(!showsDetails)}>
          Details
        </button>
      </div>
      <div class={classes("table-top", verdict && `fared-${verdict}`)}>
        <Felt {...felt} />
        {caption && (
          <p class="caption" aria-live="polite">
            <Words of={caption} />
          </p>
        )}
        <div class="cover" role="status">
          {card && !verdict && (
            <div class="card">
              <h3 class={card.tone ?? undefined}>{card.title}</h3>
              <Sheet {...card} />
            </div>
          )}
        </div>
        <Confetti time={confetti} />
      </div>
      {coaching.length > 0 && (
        <p class="coaching" aria-live="polite" tabIndex={0}>
          <Words of={coaching} />
        </p>
      )}
      {timeline && <Slider {...timeline} />}
      <div class="sidebar" tabIndex={0}>
        {[...scores, ...notes].map((panel) => (
          <Panel key={panel.title} {...panel} />
        ))}
        <p class="Quiet seed">
          Seed <bdi>{seed}</bdi>
        </p>
      </div>
    </div>
  );
}
