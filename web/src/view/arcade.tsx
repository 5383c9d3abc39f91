// A whole frame: the screen with its header and buttons, and any dialog over it.

import type { ComponentChildren } from "preact";
import type * as said from "../protocol";
import { useHost } from "./host";
import { Board, Menu, Sheet } from "./screens";
import { Key } from "./words";

function Button({ button, children }: { button: said.Button; children?: ComponentChildren }) {
  const { act } = useHost();
  const { action, label, key, works } = button;
  const onClick = () => works && act(action);
  if (children) return <button class="icon" aria-label={label} {...{ onClick, children }} />;
  return (
    <button aria-disabled={!works} onClick={onClick}>
      <span>{label}</span> <Key name={key} />
    </button>
  );
}

function Buttons({ of, place, sign }: { of: said.Button[]; place: said.Place; sign?: string }) {
  const here = of.filter((button) => button.place === place);
  return (
    <div class={`buttons ${place}`}>
      {here.map((button) => (
        <Button key={button.action} button={button} children={sign} />
      ))}
    </div>
  );
}

function titleOf({ kind, of }: said.View) {
  if (kind !== "Board") return of.title ?? "Tossup";
  return (
    <>
      {of.name} <small>{of.tag}</small>
    </>
  );
}

function Body({ view: { kind, of } }: { view: said.View }) {
  if (kind === "Menu") return <Menu {...of} />;
  return kind === "Board" ? <Board {...of} /> : <Sheet {...of} />;
}

export function Arcade({ frame, openMore }: { frame: said.Frame; openMore: () => void }) {
  const { views, depth, buttons, notice, isSaving } = frame;
  const screen = (view: said.View, index: number) => {
    const isOnTop = index === views.length - 1;
    const own = isOnTop ? buttons : [];
    // One that is further down the stack is another screen, though it may have the same shape.
    const key = `${depth - views.length + index} ${view.kind}`;
    if (view.kind === "Dialog") {
      return (
        <div class="backdrop" key={key} inert={!isOnTop}>
          <div class="dialog" role="dialog" aria-label={view.of.title || frame.title}>
            <div class="header">
              <h2>{view.of.title}</h2>
              <Buttons of={own} place="Back" sign="✕" />
            </div>
            <Body view={view} />
            <Buttons of={own} place="Moves" />
          </div>
        </div>
      );
    }
    return (
      <div class={`screen ${view.kind}`} key={key} inert={!isOnTop}>
        <div class="header">
          <Buttons of={own} place="Back" sign="‹" />
          <h2>{titleOf(view)}</h2>
          {!isSaving && <span class="Bad">Not saving</span>}
          <Buttons of={own} place="Help" sign="?" />
          <button class="icon" aria-label="More actions" aria-haspopup="dialog" onClick={openMore}>
            •••
          </button>
        </div>
        <Body view={view} />
        <div class="actions">
          <Buttons of={own} place="Aside" />
          <Buttons of={own} place="Moves" />
        </div>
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
