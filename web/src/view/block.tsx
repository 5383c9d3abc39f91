// Any block, a felt of them, and a panel of them.

import { useMemo } from "preact/hooks";
import type * as said from "../protocol";
import { BestPlay, Chart, Columns } from "./charts";
import { Choices } from "./choices";
import { BigNumber, Figures, Meters, Slider } from "./figures";
import { Form } from "./form";
import { classes, HostContext, useHost, useSame } from "./host";
import { Medal } from "./medal";
import { Pieces } from "./pieces";
import { Table } from "./table";
import { Prose } from "./words";

function Block({ block: { kind, of } }: { block: said.Block }) {
  switch (kind) {
    case "Prose":
      return <Prose {...of} />;
    case "Figures":
      return <Figures of={of} />;
    case "Headline":
      return <Figures of={of} kind="headline" />;
    case "Number":
      return <BigNumber {...of} />;
    case "Meters":
      return <Meters {...of} />;
    case "Slider":
      return <Slider {...of} />;
    case "Table":
      return <Table {...of} />;
    case "Choices":
      return <Choices {...of} />;
    case "Form":
      return <Form {...of} />;
    case "Chart":
      return <Chart {...of} />;
    case "Columns":
      return <Columns {...of} />;
    case "Map":
      return <BestPlay {...of} />;
    case "Pieces":
      return <Pieces {...of} />;
    case "Medal":
      return <Medal of={of} />;
    case "Felt":
      return <Felt {...of} />;
  }
}

function Kept({ block }: { block: said.Block }) {
  const kept = useSame(block, () => <Block block={block} />);
  // A field must go back to its value even when that has not changed.
  return block.kind === "Form" || block.kind === "Slider" ? <Block block={block} /> : kept;
}

const blocks = (all: said.Block[]) => all.map((block) => <Kept block={block} />);

export function Felt({ lines, action, glows }: said.Felt) {
  const host = useHost();
  // A table that is only looked at has one action, wherever it is touched.
  const deaf = useMemo(() => ({ ...host, act: () => undefined }), [host]);
  return (
    <div
      class={classes("felt", glows && "glows")}
      tabIndex={0}
      onClick={action === null ? undefined : () => host.act(action)}
    >
      <HostContext.Provider value={action === null ? host : deaf}>
        {lines.map((line) => (
          <div class="line">{blocks(line)}</div>
        ))}
      </HostContext.Provider>
    </div>
  );
}

export function Panel({ title, blocks: all, priority }: said.Panel) {
  return (
    <div class={`panel ${priority}`}>
      {title && <h3>{title}</h3>}
      {blocks(all)}
    </div>
  );
}
