// Finding and making elements. Text only ever goes in as text.

/** An element of page.html. */
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return found;
}

export const part = (id: string) => element(id, HTMLElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, textContent = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}
