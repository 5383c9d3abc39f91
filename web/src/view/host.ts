// What a view needs of the page round it.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Action } from "../protocol";
import type { Sound } from "../sound";
import type { Tracer } from "../tracer";

export interface Host {
  screen: number;
  act: (action: Action) => void;
  edit: (field: number, text: string) => void;
  openMore: () => void;
  tracer: Tracer;
  sound: Sound;
}

export const HostContext = createContext<Host | null>(null);

export function useHost(): Host {
  const host = useContext(HostContext);
  if (!host) throw new Error("A view is shown outside the arcade.");
  return host;
}

/** A handler for a click, if there is anything for it to do. */
export function useClick(action: Action | null) {
  const { act } = useHost();
  return action === null ? undefined : () => act(action);
}

/** For an element that is scrolled into view when it becomes the selected one. */
export function useSelected<Kind extends HTMLElement>(isSelected: boolean, fromTheStart = false) {
  const element = useRef<Kind>(null);
  const wasSelected = useRef(isSelected && !fromTheStart);
  useLayoutEffect(() => {
    const isNews = isSelected && !wasSelected.current;
    wasSelected.current = isSelected;
    if (isNews) element.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isSelected]);
  return element;
}

/** Does something each time that a value becomes greater than it was. What is so from the start is no news. */
export function useOnset(value: boolean | number, action: () => void) {
  const before = useRef(value);
  useLayoutEffect(() => {
    if (Number(value) > Number(before.current)) action();
    before.current = value;
  });
}

/** Keeps elements until what they are made from says something else, so that a throw redraws only what moves. */
export const useSame = <Made>(from: unknown, make: () => Made) => useMemo(make, [JSON.stringify(from)]);

export const classes = (...names: (string | false | null)[]) => names.filter(Boolean).join(" ");
export const percent = (share: number) => `${100 * Math.min(1, Math.max(0, share))}%`;
