// The bar of buttons, and the sheet for those that it has no room for.

import { element, make, part } from "./dom";
import { touch } from "./layout";
import type { NumberedButton, Frame } from "./protocol";
import { Seating } from "./seating";

/** What takes one place: a button, or a pair of arrows. */
type Group = [NumberedButton, ...NumberedButton[]];

/** The page's own, which the menu has room for. */
const RECORDINGS: NumberedButton = { id: -1, label: "recordings", about: "", key: "", role: "own", works: true };

/** Its key, since labels change. Enter stands in for some keys only part of the time. */
const nameOf = ([{ key }]: Group) => key.replace("Enter/", "");
const works = (group: NumberedButton[] = []) => group.some((button) => button.works);

export class Buttons {
  private places = 0;
  /** One for each open screen. */
  private seatings: Seating[] = [];
  private sheet = element("sheet", HTMLDialogElement);

  constructor(private press: (button: NumberedButton) => void) {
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
    if (places === this.places) return;
    this.places = places;
    this.seatings = [];
    part("places").replaceChildren(...Array.from({ length: places }, () => make("div", "", "place")));
  }

  show({ title, buttons, depth }: Frame) {
    const withRole = (role: NumberedButton["role"]) => buttons.filter((button) => button.role === role);
    for (const role of ["back", "main", "help"] as const) this.fill(part(role), withRole(role));

    const groups = group(depth === 0 ? [...buttons, RECORDINGS] : buttons);
    const groupOf = (name: string | undefined) => (name === undefined ? undefined : groups.get(name)) ?? [];
    this.seatings.length = depth + 1;
    if (this.seatings[depth]?.title !== title) this.seatings[depth] = new Seating(title, this.places);
    const seated = this.seatings[depth].seat([...groups.keys()], (name) => works(groupOf(name)));
    seated.forEach((name, index) => this.fill(part("places").children[index], groupOf(name)));

    const left = [...groups].flatMap(([name, group]) => (works(group) && !seated.includes(name) ? [group] : []));
    const rows = [...left.filter(([first]) => first.role !== "note" && first !== RECORDINGS), withRole("help")];
    const overflow = part("overflow");
    while (overflow.children.length < rows.length) overflow.append(make("div", "", "place"));
    [...overflow.children].forEach((place, index) => {
      place.toggleAttribute("hidden", !rows[index]?.length);
      this.fill(place, rows[index] ?? []);
    });
  }

  /** Elements are used again, so that neither the focus nor a press that has begun is lost. */
  private fill(place: Element | undefined, buttons: NumberedButton[]) {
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
      const detail = role === "arrow" ? make("small", about) : make("kbd", key.replace("Backspace", "⌫"));
      shown.replaceChildren(make("span", label), detail);
    });
  }
}

/** By name, the most needed first. Of two with one key, the one that works stands for both. */
function group(buttons: NumberedButton[]): Map<string, Group> {
  const listed: Group[] = [];
  for (const button of buttons) {
    const { role } = button;
    const last = listed.at(-1);
    if (role === "arrow" && last?.length === 1 && last[0].role === "arrow") last.push(button);
    else if (role === "arrow" || role === "own" || (role === "note" && !touch.matches)) listed.push([button]);
  }
  // A finger goes up and down by tapping and dragging, so those arrows come late.
  const lateness = ([{ role, label }]: Group) => (role === "note" ? 2 : Number(label === "↑"));
  const groups = new Map<string, Group>();
  for (const group of listed.sort((one, other) => lateness(one) - lateness(other))) {
    if (!works(groups.get(nameOf(group)))) groups.set(nameOf(group), group);
  }
  return groups;
}
