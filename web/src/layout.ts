// How the window is shared between the grid and the buttons.

import { part } from "./dom";

export interface Grid {
  columns: number;
  rows: number;
  /** In device pixels. */
  cellWidth: number;
  cellHeight: number;
}

export const touch = matchMedia("(pointer: coarse)");

/** Puts the buttons below the grid or beside it, and gives how many places there are for a screen's own. */
export function arrange(): number {
  const { clientWidth: width, clientHeight: height } = document.body;
  const shape = height < 480 && width > height ? "sideways" : width < 760 ? "upright" : "wide";
  part("arcade").className = shape;
  document.body.classList.toggle("touch", touch.matches);
  const places = { sideways: (height - 138) / 50, upright: (width - 10) / 95, wide: (width - 526) / 125 };
  return Math.max(1, Math.floor(places[shape]));
}

/** The grid for a stage of so many CSS pixels. Between its limits a cell keeps its size, so that zooming works. */
export function fitGrid(width: number, height: number): Grid {
  const toHold = (columns: number, rows: number) => Math.min(width / columns, height / rows / 2);
  const onAPhone = Math.min(8.8, Math.max(7, toHold(44, 24)), toHold(40, 12));
  const onADesk = Math.max(toHold(112, 32.5), Math.min(10, toHold(80, 24)));
  const cellWidth = Math.max(1, Math.floor(Math.max(onAPhone, onADesk) * devicePixelRatio));
  const cellHeight = 2 * cellWidth;
  const count = (length: number, cell: number) => Math.max(1, Math.floor((length * devicePixelRatio) / cell));
  return { columns: count(width, cellWidth), rows: count(height, cellHeight), cellWidth, cellHeight };
}

export function onResize(action: () => void) {
  addEventListener("resize", action);
  touch.addEventListener("change", action);
  // Moving to a denser screen need not change the window's size.
  const watchRatio = () => {
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", action, { once: true });
    ratio.addEventListener("change", watchRatio, { once: true });
  };
  watchRatio();
}
