// Many recordings as one file: a zip, or a zip written as text, since a share sheet takes no zips.

import { strFromU8, strToU8, unzipSync, zipSync, type UnzipFileInfo } from "fflate";

export type NamedBytes = [name: string, bytes: Uint8Array];

const HEADING = "Tossup recordings. To add them to yours, open this file under Recordings in Tossup's page.";

export const zip = (files: NamedBytes[]) => zipSync(Object.fromEntries(files));

export const asText = (files: NamedBytes[]) => `${HEADING}\n${btoa(strFromU8(zip(files), true))}\n`;

/** A file itself, or the recordings in it, which together have the limit of one. Otherwise, why not. */
export async function unpack(file: File, mostBytes: number): Promise<NamedBytes[] | string> {
  const limit = (size: number) => {
    if (size > mostBytes) throw new Error(`it holds more than ${Math.round(mostBytes / 1e6)} MB`);
  };
  let total = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo) => {
    const isARecording = /\.jsonl$/i.test(name) && !name.startsWith("__MACOSX/");
    if (isARecording) limit((total += Math.max(size, originalSize)));
    return isARecording;
  };
  try {
    limit(file.size);
    let bytes: Uint8Array = new Uint8Array(await file.arrayBuffer());
    const isText = strFromU8(bytes.subarray(0, 2 * HEADING.length)).startsWith(HEADING);
    if (isText) bytes = strToU8(atob(strFromU8(bytes).slice(HEADING.length)), true);
    else if (!/\.zip$/i.test(file.name)) return [[file.name, bytes]];
    const files = Object.entries(unzipSync(bytes, { filter }));
    if (files.length === 0) throw new Error("it holds no recordings");
    return files.map(([path, bytes]) => [path.replace(/.*[/\\]/, ""), bytes]);
  } catch (error) {
    return `Not opened: ${file.name}: ${error instanceof Error ? error.message : "it cannot be read"}.`;
  }
}
