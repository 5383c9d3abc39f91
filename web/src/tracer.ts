// Has a worker trace each piece, coarsely while it is in the air, and keeps the poses that come back.

import type { Engine } from "./engine";
import type { Slot } from "./protocol";
import type { Sound } from "./sound";
import type { Pose, Sprite } from "./worker";

type Look = Slot["look"];

/** Device pixels across a piece: for a first sight of it, for one that is alone in the air, and at most. */
const QUICK = 96;
const FLYING = 200;
const FINEST = 520;
/** A movement has so many poses, so that the next one like it finds them kept. */
const POSES = 60;
const MOST_KEPT_BYTES = 48e6;

interface Wish {
  /** To show in turn, the sharpest last. */
  poses: Pose[];
  isMoving: boolean;
}

export const isMoving = ({ movement }: Look) => typeof movement !== "string";

const nameOf = (pose: Pose) => JSON.stringify(pose);
const bytesOf = (sprite?: Sprite) => sprite?.image?.data.length ?? 0;
const toAPose = (key: string, value: unknown) => (key === "time" ? Math.round(POSES * Number(value)) / POSES : value);

export class Tracer {
  theme = "";
  private kept = new Map<string, Sprite>();
  private keptBytes = 0;
  private wishes = new Map<HTMLCanvasElement, Wish>();
  private asked = new WeakMap<HTMLCanvasElement, string>();
  /** For each canvas whose piece is in the air, how often that has struck the table. */
  private knocks = new WeakMap<HTMLCanvasElement, number>();
  private isTracing = false;

  constructor(
    private engine: Promise<Engine>,
    private sound: Sound,
  ) {}

  /** `size` is in CSS pixels. */
  paint(canvas: HTMLCanvasElement, row: Look[], index: number, size: number) {
    const look = row[index] as Look;
    const flying = FLYING / Math.sqrt(row.filter(isMoving).length);
    const across = Math.ceil(Math.min(size * devicePixelRatio, isMoving(look) ? flying : FINEST));
    const pose = isMoving(look)
      ? { row: JSON.stringify(row, toAPose), index, theme: this.theme, across }
      : { row: JSON.stringify([look]), index: 0, theme: this.theme, across };
    if (this.asked.get(canvas) === nameOf(pose)) return;
    this.asked.set(canvas, nameOf(pose));
    const isSlow = !isMoving(look) && across > QUICK && !this.kept.has(nameOf(pose));
    this.wishes.set(canvas, { poses: isSlow ? [{ ...pose, across: QUICK }, pose] : [pose], isMoving: isMoving(look) });
    // The rest of the row is about to ask too.
    queueMicrotask(() => void this.grant());
  }

  /** Shows what is kept, and has the rest traced: all that is urgent at once, or else one piece sharply. */
  private async grant() {
    for (const [canvas, wish] of this.wishes) {
      const sharpest = wish.poses.findLastIndex((pose) => this.kept.has(nameOf(pose)));
      const pose = wish.poses.splice(0, sharpest + 1).at(-1);
      if (pose) this.show(canvas, this.recall(nameOf(pose)), wish.isMoving);
      if (wish.poses.length === 0 || !canvas.isConnected) this.wishes.delete(canvas);
    }
    if (this.isTracing || this.wishes.size === 0) return;
    const waiting = [...this.wishes].map(([canvas, { poses, isMoving }]) => ({
      canvas,
      pose: poses[0] as Pose,
      isMoving,
    }));
    const urgent = waiting.filter(({ pose, isMoving }) => isMoving || pose.across <= QUICK);
    const batch = urgent.length > 0 ? urgent : waiting.slice(0, 1);
    this.isTracing = true;
    const sprites = await (await this.engine).trace(batch.map(({ pose }) => pose));
    this.isTracing = false;
    for (const [at, { canvas, pose, isMoving }] of batch.entries()) {
      const sprite = sprites[at] as Sprite;
      this.keep(nameOf(pose), sprite);
      // A piece in the air has moved on meanwhile, and this is the nearest that there is.
      if (isMoving && this.wishes.get(canvas)?.isMoving) this.show(canvas, sprite, true);
    }
    await this.grant();
  }

  private recall(name: string): Sprite {
    const sprite = this.kept.get(name) as Sprite;
    this.keep(name, sprite);
    return sprite;
  }

  /** Those that were shown longest ago make room. */
  private keep(name: string, sprite: Sprite) {
    this.keptBytes += bytesOf(sprite) - bytesOf(this.kept.get(name));
    this.kept.delete(name);
    this.kept.set(name, sprite);
    for (const [oldest, old] of this.kept) {
      if (this.keptBytes <= MOST_KEPT_BYTES) break;
      this.kept.delete(oldest);
      this.keptBytes -= bytesOf(old);
    }
  }

  private show(canvas: HTMLCanvasElement, sprite: Sprite, isMoving: boolean) {
    const before = this.knocks.get(canvas);
    if (isMoving && sprite.knocks > (before ?? 0)) this.sound.knock(sprite.rings, 1 / sprite.knocks);
    if (!isMoving && before !== undefined) this.sound.knock(sprite.rings, 1 / (1 + before));
    if (isMoving) this.knocks.set(canvas, sprite.knocks);
    else this.knocks.delete(canvas);
    draw(sprite, canvas);
  }
}

function draw({ place, image }: Sprite, canvas: HTMLCanvasElement) {
  const [left, top, width, height] = Array.from(place, (share) => `${100 * share}%`);
  Object.assign(canvas.style, { left, top, width, height });
  if (canvas.width !== image?.width) canvas.width = image?.width ?? 0;
  if (canvas.height !== image?.height) canvas.height = image?.height ?? 0;
  const put = () => image && canvas.getContext("2d")?.putImageData(image, 0, 0);
  // A browser may drop a canvas while its tab is away.
  canvas.oncontextrestored = put;
  put();
}
