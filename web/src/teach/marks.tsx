// Where hand-ins are pasted or chosen, and their marks.

import { useRef } from "preact/hooks";
import type { Marks, MarkTable } from "../protocol";
import { download } from "../share";
import type { HandIns } from "./hand-ins";

interface Collector {
  handIns: HandIns;
  onPaste: (text: string) => void;
  onFiles: (files: File[]) => void;
  onClear: () => void;
}

export function Collecting({ handIns: { pasted, files }, onPaste, onFiles, onClear }: Collector) {
  const picker = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement) => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  const [first] = files;
  return (
    <section aria-labelledby="lines-title">
      <h2 id="lines-title">3. Paste their lines</h2>
      <p>
        Or drop your form's export here, as it comes: a zip, a workbook or a CSV. Recordings and folders work too.
        Nothing leaves this browser.
      </p>
      <textarea
        aria-labelledby="lines-title"
        rows={4}
        wrap="off"
        spellcheck={false}
        placeholder="Hand-in from Ada: tossup compare ai…"
        value={pasted}
        onInput={(event) => onPaste(event.currentTarget.value)}
      />
      <div class="row">
        <button onClick={() => picker.current?.click()}>Choose files</button>
        <button onClick={onClear}>Clear</button>
        {first && <p>Read {files.length > 1 ? `${files.length} files` : first[0]}.</p>}
        <input ref={picker} id="hand-ins" type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />
      </div>
    </section>
  );
}

function Aside({ heading, lines, kind = "" }: { heading: string; lines: string[]; kind?: string }) {
  if (lines.length === 0) return null;
  return (
    <div class={`aside ${kind}`}>
      <h3>{heading}</h3>
      {lines.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
}

function Table({ title, rows, bestPlay, mostMissed }: MarkTable) {
  const isRanked = rows.some(({ rank }) => rank !== null);
  return (
    <>
      <h3>{title}</h3>
      {bestPlay && <p>{bestPlay}</p>}
      <Aside heading="To discuss" lines={mostMissed} />
      <table>
        <thead>
          <tr>
            {isRanked && <th>Rank</th>}
            <th>Name</th>
            <th>Result</th>
            <th>Decisions</th>
            <th class="remarks">Remarks</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ rank, name, result, play, remarks }) => (
            <tr>
              {isRanked && <td>{rank}</td>}
              <td class="name">
                <bdi>{name}</bdi>
              </td>
              <td>{result}</td>
              <td>{play}</td>
              <td class="remarks">{remarks}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Outcome({ marks, unread }: { marks: Marks; unread: string[] }) {
  return (
    <section id="marks" aria-labelledby="marks-title">
      <div class="row">
        <h2 id="marks-title">4. Marks</h2>
        <button class="main" onClick={() => download("marks.csv", marks.spreadsheet)}>
          Download spreadsheet
        </button>
      </div>
      <p role="status">
        <strong>{marks.tally}</strong>
      </p>
      <Aside heading="Not marked" kind="wrong" lines={[...unread, ...marks.unmarked]} />
      {marks.tables.map((table) => (
        <Table {...table} />
      ))}
      <Aside heading="Nothing to do" lines={marks.notes} />
    </section>
  );
}
