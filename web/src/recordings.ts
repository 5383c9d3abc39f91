// The Recordings dialog: downloading, sending, opening and dropping files.

import { checkSize } from "./archive";
import { element, make, part } from "./dom";
import type { Engine } from "./engine";
import { download, shareFile } from "./share";
import { offerUnsaved } from "./unsaved";

export const ALL_RECORDINGS = "tossup-recordings";
/** The list has the newest. All are in the zip. */
const MOST_LISTED = 200;

/** `pull` brings the arcade every file that the browser has. */
export function offerRecordings(engine: Engine, pull: () => Promise<void>, imported: () => void) {
  const dialog = element("recordings", HTMLDialogElement);
  const names = element("names", HTMLSelectElement);
  const picker = element("files", HTMLInputElement);

  const list = async () => {
    const all = (await engine.recordings()).slice(0, MOST_LISTED);
    names.replaceChildren(...all.map((name) => new Option(name, name)));
    part("to-keep").hidden = all.length === 0;
  };
  const show = async () => {
    await pull();
    await list();
    part("results").replaceChildren();
    if (!dialog.open) dialog.showModal();
  };
  // It is read here, since WebKit lets no worker of a page that is itself a file do so.
  const openOne = async (file: File) => {
    checkSize(file.size, await engine.mostBytes());
    return engine.import([file.name, new Uint8Array(await file.arrayBuffer())]);
  };
  const open = async (files: File[]) => {
    await show();
    for (const file of files) {
      const sentences = await openOne(file).catch((error: unknown) => [
        `Not opened: ${file.name}: ${(error as Error).message.replace(/\.$/, "")}.`,
      ]);
      imported();
      await list();
      part("results").append(...sentences.map((sentence) => make("p", sentence)));
    }
    picker.value = "";
  };
  const downloadOne = async () => download(names.value, await engine.bytes(names.value));
  const downloadAll = async () => download(`${ALL_RECORDINGS}.zip`, await engine.zip());
  const send = async () => shareFile(`${ALL_RECORDINGS}.txt`, await engine.allAsText());

  part("plain-recordings").onclick = part("sheet-recordings").onclick = () => void show();
  part("download").onclick = () => void downloadOne();
  part("download-all").onclick = () => void downloadAll();
  part("send-all").onclick = () => void send();
  offerUnsaved(downloadAll, send);
  part("open").onclick = () => picker.click();
  picker.onchange = () => void open([...(picker.files ?? [])]);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void open([...event.dataTransfer.files]);
  });
}
