// A table: the felt, the moves under it, and the sidebar. A narrow window has two strips in the sidebar's place.

import { useState } from "preact/hooks";
import type * as said from "../protocol";
import { Felt, Panel } from "./block";
import { Buttons, Moves } from "./buttons";
import { Figures, Meters, Slider } from "./figures";
import { classes, useHost, useOnset } from "./host";
import { Medal } from "./medal";
import { Confetti, Sheet } from "./sheet";
import { Words } from "./words";

/** "You win" is large, and what follows its comma is under it. */
function Result({ title }: { title: string }) {
  const [headline, ...rest] = title.split(", ");
  return (
    <span>
      {headline}
      {rest.length > 0 && <span class="unseen">,</span>} <span class="score">{rest.join(", ")}</span>
    </span>
  );
}

export function Board({ board, buttons }: { board: said.Board; buttons: said.Button[] }) {
  const { seed, felt, caption, coaching, tally, chance, to_touch, scores, notes, timeline, verdict, confetti } = board;
  const { sound } = useHost();
  const [showsDetails, setShowsDetails] = useState(false);
  useOnset(felt.is_a_bust, () => sound.thud());
  const card = verdict ? null : board.card;
  const showsChance = chance !== null && !showsDetails;
  const asides = <Buttons of={buttons} place="Aside" />;
  return (
    <div
      class={classes(
        "board",
        showsDetails && "with-details",
        board.is_hint && "with-hint",
        verdict && "answered",
        card && "ended",
      )}
    >
      <div class={classes("cloth", felt.glows && "glows", felt.is_ablaze && "ablaze")} />
      <div class="tally">
        <Figures of={tally} />
        {board.stage && <span class="Strong">{board.stage}</span>}
        <div class="track">
          {board.track.map((tone) => (
            <i class={tone} />
          ))}
        </div>
      </div>
      <div class="stage">
        <div
          class={classes("table-top", verdict && `fared-${verdict}`, felt.is_a_bust && "bust")}
          inert={card !== null}
        >
          <Felt {...felt} />
          {caption && (
            <p class="caption">
              <span aria-live="polite">
                <Words of={caption} />
                <span class="brief">
                  <Words of={board.brief} />
                </span>
              </span>
              {to_touch !== null && <span class="to-touch">{to_touch}</span>}
            </p>
          )}
        </div>
      </div>
      {coaching.length > 0 && (
        <p class={classes("coaching", board.is_advice && "advice")} aria-live="polite" tabIndex={0}>
          <Words of={coaching} />
        </p>
      )}
      {timeline && <Slider {...timeline} />}
      <div class="strip">
        <button
          class={classes("details", !showsChance && "short")}
          aria-expanded={showsDetails}
          onClick={() => setShowsDetails(!showsDetails)}
        >
          {showsChance && <Meters kind="Share" meters={[chance]} />}
          <span class={classes(showsChance && "unseen")}>{showsDetails ? "Close" : "Details"}</span>
        </button>
        {!card && asides}
      </div>
      <div class="cover" role="status">
        {card && (
          <div class={classes("card", card.tone && `fared-${card.tone}`)}>
            <h3 class={card.tone ?? undefined}>
              <Medal of={card.medal} />
              <Result title={card.title} />
            </h3>
            <Sheet {...card} medal={null} />
            {asides}
          </div>
        )}
      </div>
      <Confetti time={confetti} />
      <Moves of={buttons} stage={card !== null} />
      <div class="sidebar" role="group" aria-label="Details" tabIndex={0}>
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
