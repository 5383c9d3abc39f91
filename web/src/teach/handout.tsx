// A lesson's sheet for students, and on a page of its own, the answers.

import type { Engine } from "../engine";
import type * as said from "../protocol";
import { address } from "../trail";
import { useAnswer } from "./asking";
import type { Link } from "./classwork";
import { QrCode } from "./qr";

interface Sheet {
  engine: Engine;
  lesson: said.ClassLesson;
  index: number;
  link: Link;
  onClose: () => void;
}

export function Handout({ engine, lesson, index, link, onClose }: Sheet) {
  const handout = useAnswer(async () => JSON.parse(await engine.handout(index)) as said.Handout, [index]);
  return (
    <div class="handout">
      <div class="row">
        <h1>Handout</h1>
        <button class="main" onClick={() => print()}>
          Print
        </button>
        <button onClick={onClose}>Close</button>
      </div>
      <article>
        {address() !== null && <QrCode text={link.text} />}
        <h2>{lesson.title}</h2>
        <p>Name: ______________________</p>
        <p>{handout?.rules.join(" ")}</p>
        <p class="address">{link.text}</p>
        <ol class="blanks">
          <li>Before you play. {lesson.prediction}</li>
          {handout?.questions.map(([question]) => (
            <li>{question}</li>
          ))}
        </ol>
      </article>
      <article>
        <h2>Answers: {lesson.title}</h2>
        <ol>
          <li>Any prediction. Come back to it with the class's dots.</li>
          {handout?.questions.map(([question, answer]) => (
            <li>
              {question} <strong>{answer}</strong>
            </li>
          ))}
        </ol>
      </article>
    </div>
  );
}
