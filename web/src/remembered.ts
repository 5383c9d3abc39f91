// The few choices that belong to this browser and not to the arcade. With storage refused they last as long as the page.

interface Choices {
  face: "plain" | "full";
  sound: "on" | "off";
  "told-to-keep": "yes";
}

export function remembered<Name extends keyof Choices>(name: Name): Choices[Name] | null {
  try {
    return localStorage.getItem(`tossup-${name}`) as Choices[Name] | null;
  } catch {
    return null;
  }
}

export function remember<Name extends keyof Choices>(name: Name, value: Choices[Name]) {
  try {
    localStorage.setItem(`tossup-${name}`, value);
  } catch {
    // It is only forgotten.
  }
}
