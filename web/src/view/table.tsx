// Rows and columns. With a cursor, each row's first cell is its button.

import type * as said from "../protocol";
import { classes, percent, useClick, useSelected } from "./host";
import { Medal } from "./medal";
import { Words } from "./words";

const classOf = ({ kind, priority }: said.Column) => `${kind} ${priority}`;

function Row({ table, row, number }: { table: said.Table; row: said.Row; number: number }) {
  const isSelected = number === table.cursor;
  const onClick = useClick(table.cursor === null ? null : { Row: number });
  return (
    <tr ref={useSelected<HTMLTableRowElement>(isSelected)} aria-current={isSelected} onClick={onClick}>
      {table.columns.map((column, index) => {
        let cell = <Words of={row.cells[index] ?? []} />;
        if (column.kind === "Bar") cell = <span class="bar Good" style={{ width: percent(row.share) }} />;
        return (
          <td class={classOf(column)}>
            {index === 0 && <Medal of={row.medal} />}
            {index === 0 && onClick ? <button>{cell}</button> : cell}
          </td>
        );
      })}
    </tr>
  );
}

export function Table(table: said.Table) {
  const { columns, rows, rows_before } = table;
  const hasMedals = rows.some(({ medal }) => medal);
  return (
    <table class={classes("table", (hasMedals || table.cursor !== null) && "list", hasMedals && "with-medals")}>
      {columns.some(({ heading }) => heading) && (
        <thead>
          <tr>
            {columns.map((column) =>
              column.heading ? <th class={classOf(column)}>{column.heading}</th> : <td class={classOf(column)} />,
            )}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((row, index) => (
          <Row key={rows_before + index} table={table} row={row} number={rows_before + index} />
        ))}
      </tbody>
    </table>
  );
}
