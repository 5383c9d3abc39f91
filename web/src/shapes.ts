// Block, box and braille characters, drawn as shapes, since a font leaves seams between them.

type Pen = CanvasRenderingContext2D;

/** From ▖ to ▟: a bit for each quarter, in reading order. */
const QUARTERS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

/** The arms of each box character: left, right, up and down. */
const LIGHT: Record<string, string> = {
  ...{ "─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu" },
  ...{ "├": "rud", "┤": "lud", "┬": "lrd", "┴": "lru", "┼": "lrud" },
};
const HEAVY: Record<string, string> = { "━": "lr", "┃": "ud", "╋": "lrud", "═": "lr", "║": "ud" };
const ROUNDED: Record<string, string> = { "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu" };

/** The column and row of each braille dot, by its bit. */
const DOTS = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]] as const; // prettier-ignore

/** Draws in the cell at the pen's origin, and says whether the character is a shape. */
export function drawShape(pen: Pen, code: number, width: number, height: number): boolean {
  const character = String.fromCodePoint(code);
  const thin = Math.max(1, Math.round(width / 10));
  if (code >= 0x2580 && code <= 0x259f) block(pen, code, width, height);
  else if (code >= 0x2800 && code <= 0x28ff) braille(pen, code, width, height);
  else if (LIGHT[character]) lines(pen, LIGHT[character], thin, width, height);
  else if (HEAVY[character]) lines(pen, HEAVY[character], 3 * thin, width, height);
  else if (ROUNDED[character]) corner(pen, ROUNDED[character], thin, width, height);
  else return false;
  return true;
}

function block(pen: Pen, code: number, width: number, height: number) {
  const eighths = (left: number, top: number, right: number, bottom: number) => {
    const [x, y] = [Math.round((left * width) / 8), Math.round((top * height) / 8)];
    pen.fillRect(x, y, Math.round((right * width) / 8) - x, Math.round((bottom * height) / 8) - y);
  };
  if (code === 0x2580) eighths(0, 0, 8, 4);
  else if (code <= 0x2588) eighths(0, 0x2588 - code, 8, 8);
  else if (code <= 0x258f) eighths(0, 0, 0x2590 - code, 8);
  else if (code === 0x2590) eighths(4, 0, 8, 8);
  else if (code <= 0x2593) {
    pen.globalAlpha = (code - 0x2590) / 4;
    eighths(0, 0, 8, 8);
    pen.globalAlpha = 1;
  } else if (code === 0x2594) eighths(0, 0, 8, 1);
  else if (code === 0x2595) eighths(7, 0, 8, 8);
  else {
    for (const quarter of [0, 1, 2, 3]) {
      const [left, top] = [4 * (quarter % 2), 4 * (quarter >> 1)];
      if ((QUARTERS[code - 0x2596] ?? 0) & (1 << quarter)) eighths(left, top, left + 4, top + 4);
    }
  }
}

/** The dots touch, so that a chart's line is unbroken. */
function braille(pen: Pen, code: number, width: number, height: number) {
  DOTS.forEach(([column, row], bit) => {
    if (!(code & (1 << bit))) return;
    pen.beginPath();
    pen.arc(((column + 0.5) * width) / 2, ((row + 0.5) * height) / 4, width / 4, 0, 2 * Math.PI);
    pen.fill();
  });
}

function lines(pen: Pen, arms: string, thickness: number, width: number, height: number) {
  const [x, y] = [(width - thickness) >> 1, (height - thickness) >> 1];
  if (arms.includes("l")) pen.fillRect(0, y, x + thickness, thickness);
  if (arms.includes("r")) pen.fillRect(x, y, width - x, thickness);
  if (arms.includes("u")) pen.fillRect(x, 0, thickness, y + thickness);
  if (arms.includes("d")) pen.fillRect(x, y, thickness, height - y);
}

function corner(pen: Pen, arms: string, thickness: number, width: number, height: number) {
  const middle = (length: number) => ((length - thickness) >> 1) + thickness / 2;
  const [x, y] = [middle(width), middle(height)];
  const [side, end] = [arms.includes("l") ? 0 : width, arms.includes("u") ? 0 : height];
  pen.strokeStyle = pen.fillStyle;
  pen.lineWidth = thickness;
  pen.beginPath();
  pen.moveTo(side, y);
  pen.arcTo(x, y, x, end, Math.abs(side - x));
  pen.lineTo(x, end);
  pen.stroke();
}
