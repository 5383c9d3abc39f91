// What a class is set: a lesson or a game, with its options and seed, and the link that comes of them.

import type { Engine } from "../engine";
import type { ClassLesson, Game, GameOption } from "../protocol";
import { remember, remembered } from "../remembered";
import { copy } from "../share";
import { address } from "../trail";
import { useAnswer } from "./asking";

export interface Classwork {
  /** Its place among the lessons. */
  lesson: number | null;
  game: string;
  /** Those that have been changed. */
  options: Record<string, string>;
  seed: string;
  hasOwnDice: boolean;
}

/** Or else why there is none. */
export interface Link {
  text: string;
  isSound: boolean;
}

/** A tab keeps its own, and a new one begins with the latest. */
export const keptClasswork = () =>
  JSON.parse(remembered("class", "tab") ?? remembered("class") ?? "null") as Classwork | null;

export function keepClasswork(work: Classwork) {
  remember("class", JSON.stringify(work), "tab");
  remember("class", JSON.stringify(work));
}

const setupOf = ({ game, options }: Classwork) =>
  [game, ...Object.entries(options).map(([key, value]) => `${key}=${value}`)].join(" ");

export async function linkOf(engine: Engine, work: Classwork): Promise<Link> {
  try {
    return { text: await engine.classLink(setupOf(work), work.seed, work.hasOwnDice, address()), isSound: true };
  } catch (error) {
    return { text: (error as Error).message, isSound: false };
  }
}

interface Editor {
  work: Classwork;
  onChange: (work: Classwork) => void;
}

export function Lessons(props: Editor & { lessons: ClassLesson[]; onHandout: () => void }) {
  const { lessons, work, onChange, onHandout } = props;
  const chosen = work.lesson === null ? undefined : lessons[work.lesson];
  const button = ({ title, aim, game, seed, hasOwnDice }: ClassLesson, lesson: number) => (
    <button
      aria-pressed={lesson === work.lesson}
      onClick={() => onChange({ lesson, game, options: {}, seed, hasOwnDice })}
    >
      <small>Lesson {lesson + 1}</small> <strong>{title}</strong> <span>{aim}</span>
    </button>
  );
  return (
    <section aria-labelledby="lessons-title">
      <h2 id="lessons-title">1. Choose a lesson</h2>
      <div class="lessons">{lessons.map(button)}</div>
      {chosen ? (
        <>
          <p class="aside">
            <strong>Ask first.</strong> {chosen.prediction}
          </p>
          <ol class="steps">
            {chosen.steps.map(([minutes, step]) => (
              <li>
                <b>{minutes} min</b> {step}
              </li>
            ))}
          </ol>
          <div class="row">
            <button onClick={onHandout}>Handout and answers</button>
            <button onClick={() => open(`#${chosen.lab}`)}>Open the Lab</button>
          </div>
        </>
      ) : (
        <p>Each takes 50 minutes. Or set any game yourself, below.</p>
      )}
    </section>
  );
}

function OptionField({ option, work, onChange }: Editor & { option: GameOption }) {
  const { key, label, choices, range } = option;
  const value = work.options[key] ?? option.value;
  const set = (value: string) => onChange({ ...work, options: { ...work.options, [key]: value } });
  return (
    <label>
      {label}
      {range ? (
        <input type="number" {...range} value={value} onInput={(event) => set(event.currentTarget.value)} />
      ) : (
        <select value={value} onChange={(event) => set(event.currentTarget.value)}>
          {choices.map(([id, text]) => (
            <option value={id}>{text}</option>
          ))}
        </select>
      )}
    </label>
  );
}

export function Setting({ engine, games, link, ...editor }: Editor & { engine: Engine; games: Game[]; link?: Link }) {
  const { work, onChange } = editor;
  const preview = useAnswer(() => engine.preview(setupOf(work), work.seed, work.hasOwnDice), [work]) ?? [];
  const setGame = (game: string) => onChange({ ...work, game, options: {}, lesson: null });
  const setSeed = (seed = "") => onChange({ ...work, seed });
  return (
    <section aria-labelledby="setup-title">
      <h2 id="setup-title">2. Post the link</h2>
      <div class="row">
        <output class={link?.isSound ? "link" : "link wrong"} aria-label="The class's link">
          {link?.text}
        </output>
        <button class="main" disabled={!link?.isSound} onClick={() => void copy(link?.text ?? "")}>
          Copy
        </button>
      </div>
      {address() === null && (
        <p class="aside">
          <strong>This page is a file, so it has no link yet.</strong> To get one, upload this file to any web site,
          such as your school's or GitHub Pages, and open it there. Until then, students can paste the line above into a
          terminal, or into plain mode in their own copy.
        </p>
      )}
      <p>
        Each student gives a name, plays one match with no coach, and copies a line. Collect the lines in any form that
        has one text question.
      </p>
      <div class="fields">
        <label>
          Game
          <select aria-label="Game" value={work.game} onChange={(event) => setGame(event.currentTarget.value)}>
            {games.map(({ id, name }) => (
              <option value={id}>{name}</option>
            ))}
          </select>
        </label>
        {games
          .find(({ id }) => id === work.game)
          ?.options.map((option) => (
            <OptionField key={`${work.game} ${option.key}`} option={option} {...editor} />
          ))}
        <label class="broad">
          Seed, which picks the dice
          <input
            autocomplete="off"
            spellcheck={false}
            value={work.seed}
            onInput={(event) => setSeed(event.currentTarget.value)}
          />
        </label>
        <button onClick={() => void engine.freshSeed().then(setSeed)}>Other dice</button>
      </div>
      <label class="tick">
        <input
          type="checkbox"
          checked={work.hasOwnDice}
          onChange={(event) => onChange({ ...work, hasOwnDice: event.currentTarget.checked })}
        />
        Different dice for each student
      </label>
      {preview.length > 0 && (
        <details>
          <summary>What these dice hold. Keep it off the projector</summary>
          {preview.map((line) => (
            <p>{line}</p>
          ))}
        </details>
      )}
    </section>
  );
}
