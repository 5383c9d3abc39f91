// Medals, and the stars of a grade.

import type * as said from "../protocol";

/** `pack.ts` gives it. */
declare const OUTLINES: Record<said.Art, string[]>;

const STARS = [1, 2, 3, 4, 5];
const STAR = "M12 2l3 6.5 7 .9-5.2 4.9 1.4 7L12 17.8 5.8 21.3l1.4-7L2 9.4l7-.9z";

export function Art({ name, kind }: { name: said.Art; kind?: string }) {
  return (
    <svg class={kind} viewBox="0 0 512 512" aria-hidden>
      {OUTLINES[name].map((outline) => (
        <path d={outline} />
      ))}
    </svg>
  );
}

export function Medal({ of }: { of: said.Medal | null }) {
  return (
    of && (
      <span class={`medal ${of[1]}`}>
        <Art name={of[0]} />
      </span>
    )
  );
}

/** A medal's picture, large and faint, behind whatever it stands for. */
export const Watermark = ({ of }: { of: said.Medal | null }) => of && <Art name={of[0]} kind="watermark" />;

export function Stars({ count }: { count: number | null }) {
  if (count === null) return null;
  return (
    <p class="stars" role="img" aria-label={`${count} of ${STARS.length} stars for skill`}>
      {STARS.map((star) => (
        <svg class={star <= count ? "lit" : undefined} style={{ "--star": star }} viewBox="0 0 24 24">
          <path d={STAR} />
        </svg>
      ))}
    </p>
  );
}
