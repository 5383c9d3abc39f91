// Unpacks the module that the page carries, and starts workers that run it.

import { wrap, type Remote } from "comlink";
import { part } from "./dom";
import type { Calls } from "./worker";

export type Engine = Remote<Calls>;

export function compile(): Promise<WebAssembly.Module> {
  const text = atob(part("module").textContent);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** A worker made from a blob runs even when the page is a file. */
export async function startEngine(module: Promise<WebAssembly.Module>): Promise<Engine> {
  const script = new Blob([part("worker").textContent], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  const engine = wrap<Calls>(worker);
  await new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the browser would not start a worker"));
    module.then((module) => engine.load(module)).then(resolve, reject);
  });
  return engine;
}
