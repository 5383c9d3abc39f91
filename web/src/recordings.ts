// The Recordings dialog: downloading, opening and dropping files.

import { unzipSync, zipSync, type UnzipFileInfo } from "fflate";
import { most_bytes, type Arcade } from "tossup";
import { element, make, part } from "./dom";
import { offerUnsaved } from "./unsaved";

export function download(name: string, bytes: Uint8Array) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(make("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function downloadAll(files: Iterable<readonly [string, Uint8Array]>) {
  download("tossup-recordings.zip", zipSync(Object.fromEntries(files)));
}

/** A file itself, or the recordings in a zip, which together have the limit of one. */
async function unpack(file: File): Promise<[string, Uint8Array][]> {
  const limit = (size: number) => {
    if (size > most_bytes()) throw new Error(`it holds more than ${Math.round(most_bytes() / 1e6)} MB`);
  };
  limit(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.zip$/i.test(file.name)) return [[file.name, bytes]];
  let total = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo) => {
    const isARecording = /\.jsonl$/i.test(name) && !name.startsWith("__MACOSX/");
    if (isARecording) limit((total += Math.max(size, originalSize)));
    return isARecording;
  };
  const files = Object.entries(unzipSync(bytes, { filter }));
  if (files.length === 0) throw new Error("it holds no recordings");
  return files.map(([path, bytes]) => [path.replace(/.*[/\\]/, ""), bytes]);
}

export function offerRecordings(arcade: Arcade, imported: () => void) {
  const dialog = element("recordings", HTMLDialogElement);
  const names = element("names", HTMLSelectElement);
  const picker = element("files", HTMLInputElement);
  const bytesOf = (name: string) => arcade.bytes(name) ?? new Uint8Array();
  const tell = (sentence: string) => part("results").append(make("p", sentence));

  const list = () => {
    const all = arcade.recordings();
    names.replaceChildren(...(all.length > 0 ? all : ["None yet"]).map((name) => new Option(name, name)));
    for (const id of ["names", "download", "download-all"]) part(id).toggleAttribute("disabled", all.length === 0);
  };
  const show = () => {
    list();
    part("results").replaceChildren();
    if (!dialog.open) dialog.showModal();
  };
  const open = async (files: File[]) => {
    show();
    for (const file of files) {
      const found = await unpack(file).catch((error: unknown) => {
        tell(`Not opened: ${file.name}: ${error instanceof Error ? error.message : "it cannot be read"}.`);
        return [];
      });
      for (const [name, bytes] of found) tell(arcade.import(name, bytes));
    }
    picker.value = "";
    list();
    imported();
  };

  part("plain-recordings").onclick = part("sheet-recordings").onclick = show;
  part("download").onclick = () => download(names.value, bytesOf(names.value));
  const downloadEverything = () => downloadAll(arcade.recordings().map((name) => [name, bytesOf(name)] as const));
  part("download-all").onclick = downloadEverything;
  offerUnsaved(downloadEverything);
  part("open").onclick = () => picker.click();
  picker.onchange = () => void open([...(picker.files ?? [])]);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void open([...event.dataTransfer.files]);
  });
}
