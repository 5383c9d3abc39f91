// Which buttons stand in the bar's few places, so that none jumps about while its screen shows.

type Name = string | undefined;

/** A button owns its place while it is listed. A latecomer, as at a match's end, may borrow an idle one. */
export class Seating {
  private cameFirst: string[] = [];
  private places: { owner?: Name; sitter?: Name }[];

  constructor(
    readonly title: string,
    places: number,
  ) {
    this.places = Array.from({ length: places }, () => ({}));
  }

  /** Gives the name in each place. */
  seat(listed: string[], works: (name: Name) => boolean): Name[] {
    const { places } = this;
    const standing = () => listed.filter((name) => !places.some(({ owner, sitter }) => [owner, sitter].includes(name)));
    if (this.cameFirst.length === 0) this.cameFirst = listed;
    for (const place of places) {
      if (!listed.some((name) => name === place.owner)) place.owner = standing()[0];
      if (works(place.owner) || !works(place.sitter)) place.sitter = place.owner;
    }
    for (const name of standing().filter((name) => works(name) && !this.cameFirst.includes(name))) {
      const idle = places.findLast(({ sitter }) => !works(sitter));
      if (idle) idle.sitter = name;
    }
    return places.map(({ sitter }) => sitter);
  }
}
