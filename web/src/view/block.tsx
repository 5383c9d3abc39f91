// Any block, a felt of them, and a panel of them.

import type * as said from "../protocol";
import { BestPlay, Chart, Columns } from "./charts";
import { Choices } from "./choices";
import { BigNumber, Figures, Meters, Slider } from "./figures";
import { Form } from "./form";
import { classes, HostContext, useHost } from "./host";
import { Drawing, Pieces } from "./pieces";
import { Table } from "./table";
import { Prose } from "./words";

function Block({ block: { kind, of } }: { block: said.Block }) {
  switch (kind) {
    case "Prose":
      return <Prose {...of} />;
    case "Figures":
      return <Figures of={of} />;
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
    case "Drawing":
      return <Drawing {...of} />;
    case "Felt":
      return <Felt {...of} />;
  }
}

const blocks = (all: said.Block[]) => all.map((block) => <Block block={block} />);

export function Felt({ lines, action, glows }: said.Felt) {
  const host = useHost();
  // A table that is only looked at has one action, wherever it is touched.
  const inner = action === null ? host : { ...host, act: () => undefined };
  return (
    <div
      class={classes("felt", glows && "glows")}
      tabIndex={0}
      onClick={action === null ? undefined : () => host.act(action)}
    >
      <HostContext.Provider value={inner}>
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
