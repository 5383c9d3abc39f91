// Asking the worker from a view.

import { useLayoutEffect, useState } from "preact/hooks";

/** The answer for the latest `inputs`. Until it comes, the one before stands. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useLayoutEffect(() => {
    let isWanted = true;
    void ask().then((answer) => isWanted && setAnswer(answer));
    return () => void (isWanted = false);
  }, inputs);
  return answer;
}
