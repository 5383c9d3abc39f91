// All of the module runs in workers, so that nothing it does can hold the page up. This is what they can be asked.

import { expose, transfer } from "comlink";
import { strToU8 } from "fflate";
import init, { Arcade, last_panic, Marker, most_bytes, trace } from "tossup";
import { asText, unpack, zip, type NamedBytes } from "./archive";
import type { Frame, Input } from "./protocol";

export interface Pose {
  /** The looks of a row of pieces, as JSON, and which of them to trace. */
  row: string;
  index: number;
  theme: string;
  /** Device pixels across the piece. */
  across: number;
}

export interface Sprite {
  /** Its left edge, top, width and height, in the piece's own widths. */
  place: Float32Array;
  image: ImageData | null;
  knocks: number;
  rings: boolean;
}

let arcade: Arcade;
let marker: Marker;

const withBytes = (name: string): NamedBytes => [name, arcade.bytes(name) ?? new Uint8Array()];

function compile(base64: string): Promise<WebAssembly.Module> {
  // WebKit lets no worker of a page that is itself a file read a Blob.
  const stream = new Response(strToU8(atob(base64), true)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

function sprite({ row, index, theme, across }: Pose): Sprite {
  const traced = trace(row, index, theme, across);
  const { place, pixels, knocks, rings } = traced;
  const image = pixels.length > 0 ? new ImageData(new Uint8ClampedArray(pixels), traced.across) : null;
  traced.free();
  return { place, image, knocks, rings };
}

const calls = {
  async load(source: string | WebAssembly.Module) {
    const module = typeof source === "string" ? await compile(source) : source;
    await init({ module_or_path: module });
    arcade = new Arcade();
    marker = new Marker();
    return module;
  },
  lastPanic: last_panic,
  mostBytes: most_bytes,

  /** Hears the inputs, does so many milliseconds of any slow work, and gives the frame and the files that changed. */
  step(inputs: Input[], now: number, work: number) {
    const start = performance.now();
    for (const input of inputs) arcade.send(JSON.stringify(input), now);
    if (work > 0) arcade.work(work);
    // The page reads JSON faster than it would take a copy of the object.
    const json = arcade.frame(now + performance.now() - start);
    return { json, changed: (JSON.parse(json) as Frame).unsaved.map(withBytes) };
  },

  store(files: NamedBytes[]) {
    for (const [name, bytes] of files) arcade.store(name, bytes);
  },
  recordings: () => arcade.recordings(),
  bytes: (name: string) => withBytes(name)[1],
  /** These files, or else every recording. */
  zip: (files?: NamedBytes[]) => zip(files ?? arcade.recordings().map(withBytes)),
  allAsText: () => asText(arcade.recordings().map(withBytes)),
  /** Says what became of each recording in a file. */
  import: (file: NamedBytes) => unpack(file, most_bytes()).map(([name, bytes]) => arcade.import(name, bytes)),

  trace(poses: Pose[]) {
    const sprites = poses.map(sprite);
    return transfer(
      sprites,
      sprites.flatMap(({ image }) => (image ? [image.data.buffer] : [])),
    );
  },

  games: () => marker.games(),
  freshSeed: () => marker.fresh_seed(),
  lessons: () => marker.lessons(),
  handout: (lesson: number) => marker.handout(lesson),
  classLink: (...work: Parameters<Marker["link"]>) => marker.link(...work),
  preview: (...work: Parameters<Marker["preview"]>) => marker.preview(...work),
  mark(files: NamedBytes[]) {
    for (const [path, bytes] of files) marker.add(path, bytes);
    return marker.mark();
  },
};

export type Calls = typeof calls;

expose(calls);
