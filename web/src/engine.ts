// Starts the workers that run the module.

import { wrap, type Remote } from "comlink";
import { part } from "./dom";
import type { Calls } from "./worker";

export type Engine = Remote<Calls>;

/** Takes the module as the page carries it, or as another worker has compiled it. */
export async function startEngine(source: string | WebAssembly.Module) {
  // A worker made from a blob runs even when the page is a file.
  const script = new Blob([part("worker").textContent], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  const engine = wrap<Calls>(worker);
  const module = await new Promise<WebAssembly.Module>((resolve, reject) => {
    worker.onerror = () => reject(new Error("the browser would not start a worker"));
    engine.load(source).then(resolve, reject);
  });
  return { engine, module };
}
