// The teacher's page: a lesson is set, hand-ins are marked, and the class is shown what it did.

import { render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { part } from "../dom";
import type { Engine } from "../engine";
import type { ClassLesson, Game, Marks } from "../protocol";
import { useAnswer } from "./asking";
import { keepClasswork, keptClasswork, Lessons, linkOf, Setting, type Classwork } from "./classwork";
import { byName, deliveries, dropped, keepHandIns, keptHandIns, NO_HAND_INS, readFiles, withFiles } from "./hand-ins";
import { Handout } from "./handout";
import { Collecting, Outcome } from "./marks";
import { Slides } from "./slides";

const NOT_KEPT = "The browser would not keep these through a reload.";

/** What lies over the desk. Each has an entry in the browser's history, so that Back closes it. */
type Cover = "slides" | "handout";

const coverNow = () => (history.state as { cover?: Cover } | null)?.cover;

function useCover() {
  const [cover, setCover] = useState(coverNow());
  useLayoutEffect(() => {
    addEventListener("popstate", () => {
      setCover(coverNow());
      if (document.fullscreenElement) void document.exitFullscreen();
    });
  }, []);
  const open = (cover: Cover) => {
    history.pushState({ cover }, "");
    setCover(cover);
    scrollTo(0, 0);
    // A frame or a phone may refuse, and then the slides fill the window.
    if (cover === "slides" && document.fullscreenEnabled) void document.documentElement.requestFullscreen();
  };
  return [cover, open] as const;
}

interface Fixtures {
  engine: Engine;
  games: Game[];
  lessons: ClassLesson[];
  mostBytes: number;
  firstWork: Classwork;
}

function Desk({ engine, games, lessons, mostBytes, firstWork }: Fixtures) {
  const [work, setWork] = useState(firstWork);
  const [handIns, setHandIns] = useState(() => keptHandIns(work.lesson));
  const [cover, open] = useCover();
  const link = useAnswer(() => linkOf(engine, work), [work]);
  const areKept = useMemo(() => keepHandIns(work.lesson, handIns), [handIns]);
  useLayoutEffect(() => keepClasswork(work), [work]);
  const change = (next: Classwork) => {
    if (next.lesson !== work.lesson) setHandIns(keptHandIns(next.lesson));
    setWork(next);
  };

  const given = deliveries(handIns);
  const marks = useAnswer(async () => {
    part("waiting").textContent = "Marking…";
    const marks = JSON.parse(await engine.mark(given)) as Marks;
    part("waiting").textContent = "";
    return given.length + handIns.unread.length > 0 ? marks : undefined;
  }, [handIns]);
  useLayoutEffect(() => {
    if (marks) document.getElementById("lines-title")?.scrollIntoView();
  }, [marks === undefined]);
  const lessonNow = useRef(work.lesson);
  lessonNow.current = work.lesson;
  // Reading takes a while, in which more may be dropped, or another lesson chosen.
  const take = async (sources: Parameters<typeof readFiles>[1]) => {
    const more = await readFiles(handIns, sources, mostBytes);
    if (lessonNow.current === work.lesson) setHandIns((handIns) => withFiles(handIns, more));
    else keepHandIns(work.lesson, withFiles(keptHandIns(work.lesson), more));
  };
  window.ondragover = (event) => event.preventDefault();
  window.ondrop = (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (items.length === 0) return;
    event.preventDefault();
    void take(items.map(dropped));
  };

  const lesson = work.lesson === null ? undefined : lessons[work.lesson];
  const covering = link && { engine, link, onClose: () => history.back() };
  if (covering && cover === "slides") {
    return <Slides {...covering} prediction={lesson?.prediction} slides={marks?.slides ?? null} />;
  }
  if (covering && cover === "handout" && lesson) {
    return <Handout {...covering} lesson={lesson} index={lessons.indexOf(lesson)} />;
  }
  return (
    <div class="desk-top">
      <div class="row top">
        <h1>Teach</h1>
        <button onClick={() => (location.hash = "")}>To the arcade</button>
        <button class="main" disabled={!link?.isSound} onClick={() => open("slides")}>
          Present
        </button>
      </div>
      <Lessons lessons={lessons} work={work} onChange={change} onHandout={() => open("handout")} />
      <Setting engine={engine} games={games} link={link} work={work} onChange={change} />
      <Collecting
        handIns={handIns}
        onPaste={(pasted) => setHandIns({ ...handIns, pasted })}
        onFiles={(files) => void take([byName(files)])}
        onClear={() => setHandIns(NO_HAND_INS)}
      />
      {marks && !areKept && <p class="aside wrong">{NOT_KEPT}</p>}
      {marks && <Outcome marks={marks} unread={handIns.unread} />}
    </div>
  );
}

export async function openDesk(engine: Engine) {
  const games = JSON.parse(await engine.games()) as Game[];
  const lessons = JSON.parse(await engine.lessons()) as ClassLesson[];
  const game = games.find(({ isFirst }) => isFirst)?.id ?? "";
  const seed = (await engine.freshSeed()) ?? "";
  const firstWork = keptClasswork() ?? { lesson: null, game, options: {}, seed, hasOwnDice: false };
  const fixtures = { engine, games, lessons, firstWork, mostBytes: await engine.mostBytes() };
  addEventListener("hashchange", () => location.reload());
  document.title = "Teach · Tossup";
  document.body.classList.add("desk");
  render(<Desk {...fixtures} />, part("desk"));
}
