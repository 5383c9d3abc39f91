// Making a class's link from a game, its options and a seed.

import type { Marker } from "tossup";
import { element, make, part } from "./dom";
import type { Game } from "./protocol";
import { copy } from "./share";
import { address } from "./trail";

function field({ key, label, value, choices, range }: Game["options"][number]) {
  const control = range ? Object.assign(make("input"), { type: "number" }, range) : make("select");
  control.append(...choices.map(([id, text]) => new Option(text, id)));
  const labelled = make("label", label);
  labelled.append(Object.assign(control, { name: key, value }));
  return labelled;
}

export function offerClassLink(marker: Marker) {
  const games = JSON.parse(marker.games()) as Game[];
  const form = element("setup", HTMLFormElement);
  const game = element("game", HTMLSelectElement);
  const seed = element("seed", HTMLInputElement);

  const showLink = () => {
    const options = [...new FormData(form)].map(([key, value]) => `${key}=${value as string}`);
    let isSound = true;
    try {
      part("link").textContent = marker.link([game.value, ...options].join(" "), seed.value, address());
    } catch (error) {
      part("link").textContent = (error as Error).message;
      isSound = false;
    }
    part("link").classList.toggle("wrong", !isSound);
    part("copy-link").toggleAttribute("disabled", !isSound);
  };
  const showOptions = () => {
    part("options").replaceChildren(...(games[game.selectedIndex]?.options ?? []).map(field));
  };

  game.append(...games.map(({ id, name, isFirst }) => new Option(name, id, false, isFirst)));
  seed.value = marker.fresh_seed() ?? "";
  game.oninput = showOptions;
  form.oninput = showLink;
  form.onsubmit = (event) => event.preventDefault();
  part("copy-link").onclick = () => void copy(part("link").textContent);
  part("no-address").hidden = address() !== null;
  showOptions();
  showLink();
}
