// The few things that belong to this browser and not to the arcade. With storage refused they last as long as the page.

interface Choices {
  face: "plain" | "full";
  sound: "on" | "off";
  "told-to-keep": "yes";
  /** The rest are JSON. */
  class: string;
  [handIns: `hand-ins-${string}`]: string;
}

type Keeper = "browser" | "tab";

const storage = (keeper: Keeper) => (keeper === "tab" ? sessionStorage : localStorage);

export function remembered<Name extends keyof Choices>(name: Name, keeper: Keeper = "browser"): Choices[Name] | null {
  try {
    return storage(keeper).getItem(`tossup-${name}`) as Choices[Name] | null;
  } catch {
    return null;
  }
}

/** Whether it could be kept. */
export function remember<Name extends keyof Choices>(name: Name, value: Choices[Name], keeper: Keeper = "browser") {
  try {
    storage(keeper).setItem(`tossup-${name}`, value);
    return true;
  } catch {
    return false;
  }
}
