// The two canvases: cells below, and pictures above.

import type { Arcade } from "tossup";
import { element, part } from "./dom";
import { fitGrid, type Grid } from "./layout";
import type { Cells, Frame } from "./protocol";
import { drawShape } from "./shapes";

const FONT = `ui-monospace, Menlo, "Cascadia Mono", "Roboto Mono", "DejaVu Sans Mono", Consolas, monospace`;
const TWO_CELLS = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/u;

const colour = (rgb: number) => `#${(rgb & 0xffffff).toString(16).padStart(6, "0")}`;

function penFor(id: string) {
  const pen = element(id, HTMLCanvasElement).getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

export class Painter {
  grid: Grid = fitGrid(0, 0);
  private cells = penFor("cells");
  private pictures = penFor("pictures");
  private fontSize = 0;
  private sprites = new Map<number, { image: OffscreenCanvas; fine: boolean }>();
  private painted: Cells[] = [];

  constructor(private arcade: Arcade) {}

  /** Centres blank canvases on the stage, on whole device pixels. */
  resize() {
    const stage = part("stage").getBoundingClientRect();
    this.grid = fitGrid(stage.width, stage.height);
    const [, , width, height] = this.pixels({ column: 0, row: 0, ...this.grid });
    const css = (pixels: number) => `${Math.floor(pixels) / devicePixelRatio}px`;
    const left = css((stage.width * devicePixelRatio - width) / 2);
    const top = css((stage.height * devicePixelRatio - height) / 2);
    for (const { canvas } of [this.cells, this.pictures]) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { left, top, width: css(width), height: css(height) });
    }
    this.cells.textAlign = "center";
    this.cells.font = `100px ${FONT}`;
    this.fontSize = this.grid.cellWidth * Math.min(1.7, 100 / this.cells.measureText("0").width);
  }

  /** Five numbers a cell: column, row, code point, ink with a bit for bold, and ground. */
  paintCells(changed: Uint32Array) {
    const pen = this.cells;
    const { cellWidth, cellHeight } = this.grid;
    // Backwards, so that a wide character goes over the blank that follows it.
    for (let at = changed.length - 5; at >= 0; at -= 5) {
      const [column = 0, row = 0, code = 0, ink = 0, ground = 0] = changed.subarray(at, at + 5);
      const character = String.fromCodePoint(code);
      const width = TWO_CELLS.test(character) ? 2 * cellWidth : cellWidth;
      pen.setTransform(1, 0, 0, 1, column * cellWidth, row * cellHeight);
      pen.fillStyle = colour(ground);
      pen.fillRect(0, 0, width, cellHeight);
      if (character === " ") continue;
      pen.fillStyle = colour(ink);
      if (!drawShape(pen, code, width, cellHeight)) this.write(character, ink >> 24 !== 0, width);
    }
  }

  /** Clipped, since nothing would rub out what strayed into the next cell. */
  private write(character: string, bold: boolean, width: number) {
    const pen = this.cells;
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, width, this.grid.cellHeight);
    pen.clip();
    pen.font = `${bold ? "bold" : "normal"} ${this.fontSize}px ${FONT}`;
    pen.fillText(character, width / 2, Math.round(this.grid.cellHeight / 2 + this.fontSize * 0.35), width + 1);
    pen.restore();
  }

  /** It sharpens one resting picture a call, and says whether more are left to sharpen. */
  paintPictures({ pictures, covers }: Frame): boolean {
    const pen = this.pictures;
    const coarse = pictures.filter(({ id, resting }) => resting && !this.sprites.get(id)?.fine);
    for (const place of this.painted) pen.clearRect(...this.pixels(place));
    pen.globalAlpha = covers.length > 0 ? 0.3 : 1;
    for (const picture of pictures) {
      pen.drawImage(this.sprite(picture.id, picture.id === coarse[0]?.id), ...this.pixels(picture));
    }
    for (const cover of covers) pen.clearRect(...this.pixels(cover));
    this.painted = pictures;
    for (const id of this.sprites.keys()) if (!pictures.some((picture) => picture.id === id)) this.sprites.delete(id);
    return coarse.length > 1;
  }

  private sprite(id: number, fine: boolean) {
    let sprite = this.sprites.get(id);
    if (!sprite || (fine && !sprite.fine)) {
      const words = this.arcade.sprite(id, fine);
      const [width = 0, height = 0] = words;
      sprite = { image: new OffscreenCanvas(width || 1, height || 1), fine };
      const bytes = new Uint8ClampedArray(words.slice(2).buffer);
      if (bytes.length > 0) sprite.image.getContext("2d")?.putImageData(new ImageData(bytes, width), 0, 0);
      this.sprites.set(id, sprite);
    }
    return sprite.image;
  }

  private pixels({ column, row, columns, rows }: Cells) {
    const { cellWidth, cellHeight } = this.grid;
    return [column * cellWidth, row * cellHeight, columns * cellWidth, rows * cellHeight] as const;
  }
}
