// A whole frame: the screen with its header and buttons, and any dialog over it.

import { useReducer } from "preact/hooks";
import type * as said from "../protocol";
import { Board } from "./board";
import { Buttons, Icon, Moves } from "./buttons";
import { classes, useHost } from "./host";
import { Menu } from "./menu";
import { Sheet } from "./sheet";

function titleOf({ kind, of }: said.View) {
  if (kind !== "Board") return of.title ?? "Tossup";
  return (
    <>
      {of.name} <small>{of.tag}</small>
    </>
  );
}

function Mute() {
  const { sound } = useHost();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const toggle = () => {
    sound.toggle();
    redraw(undefined);
  };
  return (
    <button class="icon" aria-label="Mute" aria-pressed={sound.isMuted} onClick={toggle}>
      <Icon name={sound.isMuted ? "muted" : "loud"} />
    </button>
  );
}

function Body({ view: { kind, of }, buttons }: { view: said.View; buttons: said.Button[] }) {
  if (kind === "Menu") return <Menu {...of} />;
  if (kind === "Board") return <Board board={of} buttons={buttons} />;
  return (
    <>
      <Sheet {...of} />
      <div class="actions">
        <Buttons of={buttons} place="Aside" />
        <Moves of={buttons} />
      </div>
    </>
  );
}

export function Arcade({ views, depth, title, buttons, notice, isSaving }: said.Frame) {
  const { openMore } = useHost();
  const screen = (view: said.View, index: number) => {
    const isOnTop = index === views.length - 1;
    const own = isOnTop ? buttons : [];
    // One that is further down the stack is another screen, though it may have the same shape.
    const key = `${depth - views.length + index} ${view.kind}`;
    if (view.kind === "Dialog") {
      const name = view.of.title || title;
      return (
        <div class="backdrop" key={key} inert={!isOnTop}>
          <div class="dialog" role="dialog" aria-label={name}>
            <div class="header">
              <h2 tabIndex={-1}>
                <span class={classes(!view.of.title && "unseen")}>{name}</span>
              </h2>
              <Buttons of={own} place="Back" icon="close" />
            </div>
            <Body view={view} buttons={own} />
          </div>
        </div>
      );
    }
    return (
      <div
        class={classes("screen", view.kind, view.kind === "Menu" && view.of.title === null && "home")}
        key={key}
        inert={!isOnTop}
      >
        <div class="header">
          <Buttons of={own} place="Back" icon="back" />
          <h2 tabIndex={-1}>{titleOf(view)}</h2>
          {!isSaving && <small class="Bad">Not saving</small>}
          <Mute />
          <Buttons of={own} place="Help" icon="help" />
          <button class="icon" aria-label="More actions" aria-haspopup="dialog" onClick={openMore}>
            <Icon name="more" />
          </button>
        </div>
        <Body view={view} buttons={own} />
      </div>
    );
  };
  return (
    <>
      {views.map(screen)}
      <div class="notice" role="status">
        {notice && <p dir="auto">{notice}</p>}
      </div>
    </>
  );
}

/** The screen's own part of the menu behind "More actions". A table's asides may not all fit under it. */
export function More({ views, buttons }: said.Frame) {
  return (
    <>
      {views.at(-1)?.kind === "Board" && <Buttons of={buttons} place="Aside" />}
      <Buttons of={buttons} place="More" />
    </>
  );
}
