// The teacher's page: hand-ins are pasted or dropped, and their marks show at once.

import type { NamedBytes } from "./archive";
import { offerClassLink } from "./class-link";
import { element, make, part } from "./dom";
import type { Engine } from "./engine";
import type { Marks, MarkTable } from "./protocol";
import { download } from "./share";

/** Long enough for the waiting sign to be drawn, and for typing not to be marked at every key. */
const DELAY_MILLISECONDS = 100;
const MOST_FILES = 10_000;
const COLUMNS = { rank: "Rank", name: "Name", result: "Result", skill: "Skill", remarks: "Remarks" } as const;

export const linksToMarking = (fragment: string) => /^mark(\W*$|[?&])/i.test(fragment);

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const utf8 = (text: string) => new TextEncoder().encode(text);

function box(className: string, heading: string, lines: string[]) {
  const box = make("div", "", className);
  box.append(make("h3", heading), ...lines.map((line) => make("p", line)));
  return lines.length > 0 ? [box] : [];
}

function view({ title, rows, bestPlay, mostMissed }: MarkTable) {
  const columns = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const table = make("table");
  const heading = table.createTHead().insertRow();
  heading.append(...columns.map((column) => make("th", COLUMNS[column], column)));
  const body = table.createTBody();
  for (const row of rows) body.insertRow().append(...columns.map((column) => make("td", `${row[column]}`, column)));
  return [make("h3", title), make("p", bestPlay ?? ""), ...box("missed", "For the board", mostMissed), table];
}

/** A dropped file, or all those under a dropped folder, with their paths. Hidden ones are other programs'. */
async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<[string, File]> {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    yield [entry.fullPath.slice(1), file];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Chromium refuses this to a page that is itself a file.
  const refusal = new Error(`this browser would not open the folder ${entry.name}, so drop the files that are in it`);
  const readSome = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, () => reject(refusal)));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    for (const inner of some) yield* filesUnder(inner);
  }
}

export async function openMarking(engine: Engine) {
  const mostBytes = await engine.mostBytes();
  const lines = element("lines", HTMLTextAreaElement);
  const picker = element("hand-ins", HTMLInputElement);
  const files = new Map<string, Uint8Array>();
  let unread: string[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const mark = async () => {
    const pasted: NamedBytes[] = lines.value.trim() ? [["pasted", utf8(lines.value)]] : [];
    const { tables, unmarked, notes, spreadsheet } = JSON.parse(await engine.mark([...pasted, ...files])) as Marks;
    const left = [...unread, ...unmarked];
    const marked = tables.reduce((sum, { rows }) => sum + rows.length, 0);
    part("marks").replaceChildren(
      ...box("unmarked", "Not marked", left),
      ...box("unmarked", "Notes", notes),
      ...tables.flatMap(view),
    );
    const from = files.size > 0 ? `${counted(files.size, "file")} read. ` : "";
    part("tally").textContent = `${from}${marked} marked${left.length > 0 ? `, and ${left.length} not` : ""}.`;
    const wasEmpty = part("outcome").hidden;
    part("outcome").hidden = marked + left.length === 0;
    if (wasEmpty && !part("outcome").hidden) part("lines-title").scrollIntoView();
    part("spreadsheet").onclick = () => download("marks.csv", spreadsheet);
    part("waiting").textContent = "";
  };
  const markSoon = () => {
    part("waiting").textContent = "Marking…";
    clearTimeout(timer);
    timer = setTimeout(() => void mark(), DELAY_MILLISECONDS);
  };
  const take = async (...sources: (AsyncIterable<[string, File]> | [string, File][])[]) => {
    let size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
    try {
      for (const source of sources) {
        for await (const [path, file] of source) {
          if (files.size >= MOST_FILES) throw new Error(`there are more than ${MOST_FILES}`);
          if (size + file.size > mostBytes) unread.push(`${path}: the files may hold ${mostBytes / 1e6} MB in all.`);
          else {
            size += file.size;
            add(path, new Uint8Array(await file.arrayBuffer()));
          }
        }
      }
    } catch (error) {
      unread.push(`Not all the files were read: ${(error as Error).message}.`);
    }
    picker.value = "";
    markSoon();
  };
  /** Two students' files may have one name, and then both are kept. */
  const add = (path: string, bytes: Uint8Array, copy = 1): void => {
    const name = copy === 1 ? path : path.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    const old = files.get(name);
    if (!old) files.set(name, bytes);
    else if (old.length !== bytes.length || old.some((byte, at) => byte !== bytes[at])) add(path, bytes, copy + 1);
  };
  const byName = (file: File): [string, File] => [file.name, file];

  lines.oninput = markSoon;
  part("choose").onclick = () => picker.click();
  picker.onchange = () => void take([...(picker.files ?? [])].map(byName));
  part("clear").onclick = () => {
    [lines.value, unread] = ["", []];
    files.clear();
    void mark();
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (items.length === 0) return;
    event.preventDefault();
    const filesOf = (item: DataTransferItem) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : file ? [byName(file)] : [];
    };
    void take(...items.map(filesOf));
  });
  addEventListener("hashchange", () => location.reload());
  part("to-arcade").onclick = () => (location.hash = "");

  await offerClassLink(engine);
  document.title = "Mark a class · Tossup";
  document.body.classList.add("desk");
  part("desk").hidden = false;
}
