// What has been pasted and dropped. Each lesson has its own. It lasts through a reload, and ends with the tab.

import { strFromU8, strToU8 } from "fflate";
import type { NamedBytes } from "../archive";
import { remember, remembered } from "../remembered";

const MOST_FILES = 10_000;

export interface HandIns {
  pasted: string;
  files: NamedBytes[];
  /** A sentence for each file that was not taken. */
  unread: string[];
}

/** Each file's bytes are the letters of a text. */
type Stored = Omit<HandIns, "files"> & { files: [string, string][] };
type Source = AsyncIterable<[string, File]> | [string, File][];

export const NO_HAND_INS: HandIns = { pasted: "", files: [], unread: [] };

export function keptHandIns(lesson: number | null): HandIns {
  const stored = JSON.parse(remembered(`hand-ins-${lesson}`, "tab") ?? "null") as Stored | null;
  if (!stored) return NO_HAND_INS;
  return { ...stored, files: stored.files.map(([path, bytes]) => [path, strToU8(bytes, true)]) };
}

/** Whether the browser had room for them. */
export function keepHandIns(lesson: number | null, handIns: HandIns): boolean {
  const stored: Stored = { ...handIns, files: handIns.files.map(([path, bytes]) => [path, strFromU8(bytes, true)]) };
  remember(`hand-ins-${lesson}`, "null", "tab");
  return remember(`hand-ins-${lesson}`, JSON.stringify(stored), "tab");
}

export function deliveries({ pasted, files }: HandIns): NamedBytes[] {
  return pasted.trim() ? [["pasted", strToU8(pasted)], ...files] : files;
}

export const byName = (files: File[]): Source => files.map((file) => [file.name, file]);

export function dropped(item: DataTransferItem): Source {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? filesUnder(entry) : byName(file ? [file] : []);
}

/** All the files under a folder, with their paths. Hidden ones are other programs'. */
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

/** Two students' files may have one name, and then both are kept. */
function add(files: Map<string, Uint8Array>, path: string, bytes: Uint8Array, copy = 1) {
  const name = copy === 1 ? path : path.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
  const old = files.get(name);
  if (!old) files.set(name, bytes);
  else if (old.length !== bytes.length || old.some((byte, at) => byte !== bytes[at])) add(files, path, bytes, copy + 1);
}

type Arrivals = Omit<HandIns, "pasted">;

export function withFiles(before: HandIns, more: Arrivals): HandIns {
  const files = new Map(before.files);
  for (const [path, bytes] of more.files) add(files, path, bytes);
  return { ...before, files: [...files], unread: [...before.unread, ...more.unread] };
}

/** As many of the sources' files as there is room for, beside those that there are. */
export async function readFiles(before: HandIns, sources: Source[], mostBytes: number): Promise<Arrivals> {
  const { files, unread }: Arrivals = { files: [], unread: [] };
  let size = before.files.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  try {
    for (const source of sources) {
      for await (const [path, file] of source) {
        if (before.files.length + files.length >= MOST_FILES) throw new Error(`there are more than ${MOST_FILES}`);
        if (size + file.size > mostBytes) unread.push(`${path}: the files may hold ${mostBytes / 1e6} MB in all.`);
        else {
          size += file.size;
          files.push([path, new Uint8Array(await file.arrayBuffer())]);
        }
      }
    }
  } catch (error) {
    unread.push(`Not all the files were read: ${(error as Error).message}.`);
  }
  return { files, unread };
}
