// Making a class's link from a game, its options and a seed.

import { element, make, part } from "./dom";
import type { Engine } from "./engine";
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

export async function offerClassLink(engine: Engine) {
  const games = JSON.parse(await engine.games()) as Game[];
  const form = element("setup", HTMLFormElement);
  const game = element("game", HTMLSelectElement);
  const seed = element("seed", HTMLInputElement);

  const showLink = async () => {
    const options = [...new FormData(form)].map(([key, value]) => `${key}=${value as string}`);
    let isSound = true;
    try {
      part("link").textContent = await engine.classLink([game.value, ...options].join(" "), seed.value, address());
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
  seed.value = (await engine.freshSeed()) ?? "";
  game.oninput = showOptions;
  form.oninput = () => void showLink();
  form.onsubmit = (event) => event.preventDefault();
  part("copy-link").onclick = () => void copy(part("link").textContent);
  part("no-address").hidden = address() !== null;
  showOptions();
  await showLink();
}
