// Many recordings as one file: a zip, or a zip written as text, since a share sheet takes no zips.

import { strFromU8, strToU8, unzipSync, zipSync, type UnzipFileInfo } from "fflate";

export type NamedBytes = [name: string, bytes: Uint8Array];

const HEADING = "Tossup recordings. To add them to yours, open this file under Recordings in Tossup's page.";

export const zip = (files: NamedBytes[]) => zipSync(Object.fromEntries(files));

export const asText = (files: NamedBytes[]) => `${HEADING}\n${btoa(strFromU8(zip(files), true))}\n`;

export function checkSize(size: number, mostBytes: number) {
  if (size > mostBytes) throw new Error(`it holds more than ${Math.round(mostBytes / 1e6)} MB`);
}

/** A file itself, or the recordings in it, which together have the limit of one. */
export function unpack([name, bytes]: NamedBytes, mostBytes: number): NamedBytes[] {
  let total = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo) => {
    const isARecording = /\.jsonl$/i.test(name) && !name.startsWith("__MACOSX/");
    if (isARecording) checkSize((total += Math.max(size, originalSize)), mostBytes);
    return isARecording;
  };
  const isText = strFromU8(bytes.subarray(0, 2 * HEADING.length)).startsWith(HEADING);
  if (!isText && !/\.zip$/i.test(name)) return [[name, bytes]];
  const zipped = isText ? strToU8(atob(strFromU8(bytes).slice(HEADING.length)), true) : bytes;
  const files = Object.entries(unzipSync(zipped, { filter }));
  if (files.length === 0) throw new Error("it holds no recordings");
  return files.map(([path, bytes]) => [path.replace(/.*[/\\]/, ""), bytes]);
}
