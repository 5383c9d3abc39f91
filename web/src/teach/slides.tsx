// What the projector shows. It has no names.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Engine } from "../engine";
import type * as said from "../protocol";
import { Sound } from "../sound";
import { Tracer } from "../tracer";
import { address } from "../trail";
import { Felt } from "../view/block";
import { classes, HostContext, percent, type Host } from "../view/host";
import type { Link } from "./classwork";
import { Dots } from "./dots";
import { QrCode } from "./qr";

/** A presenter's clicker sends the page keys. */
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  Enter: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

type Slide = [title: string, body: ComponentChildren];

function linkSlide({ text }: Link, prediction?: string): Slide {
  const isALink = address() !== null;
  const body = (
    <div class="halves">
      {isALink && <QrCode text={text} />}
      <div class="words">
        {prediction && <p class="large">{prediction}</p>}
        <p class="address">{text}</p>
        <p>Give your name, play one match, and hand in your line.</p>
      </div>
    </div>
  );
  return [isALink ? "Scan this to play" : "Type this to play", body];
}

function Table({ engine, felt, slides }: { engine: Engine; felt: said.Felt; slides: said.Slides }) {
  const host = useMemo((): Host => {
    const sound = new Sound();
    const tracer = Object.assign(new Tracer(Promise.resolve(engine), sound), { theme: slides.feltTheme });
    const nothing = () => undefined;
    return { screen: 0, act: nothing, edit: nothing, openMore: nothing, tracer, sound };
  }, [engine]);
  const colours = Object.entries(slides.feltColours).map(([name, colour]) => [`--felt-${name}`, colour] as const);
  return (
    <div class="panel" style={Object.fromEntries(colours)} inert>
      <HostContext.Provider value={host}>
        <Felt {...felt} />
      </HostContext.Provider>
    </div>
  );
}

function Choices({ question, isRevealed }: { question: said.Question; isRevealed: boolean }) {
  const choice = ({ name, students, worth, share, isBest }: said.ClassChoice) => (
    <div class={classes("option", isRevealed && (isBest ? "won" : "lost"))}>
      <strong>{name}</strong>
      <span>{isRevealed && `${students} of you`}</span>
      <i style={{ "--share": percent(isRevealed ? share : 0) }} />
      <p>{isRevealed ? `${worth}${isBest ? ": best" : ""}` : "?"}</p>
    </div>
  );
  return <div class={classes("words", question.choices.length > 2 && "many")}>{question.choices.map(choice)}</div>;
}

function classSlides(engine: Engine, slides: said.Slides): Slide[] {
  const { plot, luck } = slides;
  const decision = ([question, felt]: [said.Question, said.Felt], isRevealed: boolean): Slide => [
    question.situation,
    <>
      <div class="halves">
        <Table engine={engine} felt={felt} slides={slides} />
        <Choices question={question} isRevealed={isRevealed} />
      </div>
      <p class="foot">{isRevealed ? question.reason : `${question.about} What would you do?`}</p>
    </>,
  ];
  const dots = (
    <>
      <p>
        {plot.about} {plot.step > 1 && `Dots are rounded down to ${plot.step}s.`}
      </p>
      <Dots {...plot} />
    </>
  );
  const why = (
    <div class="words">
      {luck.lines.map((line) => (
        <p class="large">{line}</p>
      ))}
    </div>
  );
  const asked = slides.question ? [decision(slides.question, false), decision(slides.question, true)] : [];
  return [[plot.title, dots], ...asked, [luck.title, why]];
}

interface Presentation {
  engine: Engine;
  link: Link;
  prediction?: string;
  slides: said.Slides | null;
  onClose: () => void;
}

export function Slides({ engine, link, prediction, slides, onClose }: Presentation) {
  const all = [linkSlide(link, prediction), ...(slides ? classSlides(engine, slides) : [])];
  const [at, setAt] = useState(0);
  const step = (by: number) => setAt((at) => Math.min(all.length - 1, Math.max(0, at + by)));
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const pressesAButton = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
      if (event.key === "Escape") onClose();
      else if (!pressesAButton && !event.altKey) step(STEPS[event.key] ?? 0);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  const [title, body] = all[at] ?? [];
  return (
    <div class="slides">
      <div class="slide" aria-live="polite" onClick={() => step(1)}>
        <h1>{title}</h1>
        {body}
      </div>
      <nav aria-label="Slides">
        <span>
          {slides ? `${at + 1} of ${all.length}` : "The class's own slides follow, once you have their lines."}
        </span>
        {slides && <button disabled={at === 0} onClick={() => step(-1)} children="Previous" />}
        {slides && <button disabled={at === all.length - 1} onClick={() => step(1)} children="Next" />}
        <button onClick={onClose}>Close</button>
      </nav>
    </div>
  );
}
