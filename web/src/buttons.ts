// The buttons. One that works keeps its place for as long as its screen shows.

import { element, make, part } from "./dom";
import { touch } from "./layout";
import type { Button, Frame } from "./protocol";

/** What takes one place: a button, or a pair of arrows. */
type Group = [Button, ...Button[]];

/** The page's own, which the menu has room for. */
const RECORDINGS: Button = { id: -1, label: "recordings", about: "", key: "", role: "own", works: true };

const nameOf = ([button]: Group) => button.key;
const works = (group: Group | undefined) => group?.some((button) => button.works) ?? false;

export class Buttons {
  private title = "";
  /** The name of the group in each place. */
  private places: (string | undefined)[] = [];
  private sheet = element("sheet", HTMLDialogElement);

  constructor(private press: (button: Button) => void) {
    part("more").onclick = () => this.sheet.showModal();
    this.sheet.onclick = ({ target }) => {
      if (target instanceof Element && !target.closest(".arrow")) this.sheet.close();
    };
    // A click must not take the focus, or Space would press that button again.
    part("bar").onmousedown = (event) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    };
  }

  resize(places: number) {
    if (places === this.places.length) return;
    this.places = Array.from({ length: places });
    part("places").replaceChildren(...this.places.map(() => make("div", "", "place")));
  }

  show({ title, buttons, depth }: Frame) {
    if (title !== this.title) this.places.fill(undefined);
    this.title = title;
    const withRole = (role: Button["role"]) => buttons.filter((button) => button.role === role);
    for (const role of ["back", "main", "help"] as const) this.fill(part(role), withRole(role));

    const groups = group(depth === 0 ? [...buttons, RECORDINGS] : buttons);
    const left = [...groups.values()].filter((group) => !this.seat(group, groups));
    this.places.forEach((name, index) => this.fill(part("places").children[index], groups.get(name) ?? []));

    const rows = [
      ...left.filter((group) => works(group) && group[0].role !== "note" && group[0] !== RECORDINGS),
      withRole("help"),
    ];
    const overflow = part("overflow");
    while (overflow.children.length < rows.length) overflow.append(make("div", "", "place"));
    [...overflow.children].forEach((place, index) => {
      place.toggleAttribute("hidden", !rows[index]?.length);
      this.fill(place, rows[index] ?? []);
    });
  }

  /** Finds a group a place, if need be that of the last one that does not work. */
  private seat(group: Group, groups: Map<string | undefined, Group>): boolean {
    if (this.places.includes(nameOf(group))) return true;
    let index = this.places.findIndex((name) => !groups.has(name));
    if (index < 0 && works(group)) index = this.places.findLastIndex((name) => !works(groups.get(name)));
    if (index >= 0) this.places[index] = nameOf(group);
    return index >= 0;
  }

  /** Elements are used again, so that neither the focus nor a press that has begun is lost. */
  private fill(place: Element | undefined, buttons: Button[]) {
    if (!place) return;
    while (place.children.length > buttons.length) place.lastChild?.remove();
    buttons.forEach((button, index) => {
      const shown = place.querySelectorAll("button")[index] ?? place.appendChild(make("button"));
      const { label, about, key, role, works } = button;
      shown.onclick = () => (button === RECORDINGS ? part("sheet-recordings").click() : this.press(button));
      const look = JSON.stringify([label, about, key, role, works]);
      if (shown.dataset.look === look) return;
      shown.dataset.look = look;
      shown.className = role;
      shown.inert = role === "note";
      shown.setAttribute("aria-disabled", String(!works));
      const detail = role === "arrow" ? make("small", about) : make("kbd", key);
      shown.replaceChildren(make("span", label), detail);
    });
  }
}

/** By name, the most needed first. Of two with one key, the one that works stands for both. */
function group(buttons: Button[]): Map<string | undefined, Group> {
  const arrows = buttons.filter(({ role }) => role === "arrow");
  const pairs = arrows.flatMap((first, at): Group[] => (at % 2 ? [] : [[first, ...arrows.slice(at + 1, at + 2)]]));
  const singles = (role: Button["role"]) =>
    buttons.flatMap((button): Group[] => (button.role === role ? [[button]] : []));
  // A finger goes up and down by tapping and dragging, so those arrows come late.
  const across = pairs.filter(([first]) => first.label === "←");
  const groups = new Map<string | undefined, Group>();
  for (const group of [...across, ...singles("own"), ...pairs, ...(touch.matches ? [] : singles("note"))]) {
    if (!works(groups.get(nameOf(group)))) groups.set(nameOf(group), group);
  }
  return groups;
}
