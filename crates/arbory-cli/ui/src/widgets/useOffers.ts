import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Completion } from "../protocol";

/** Gives what could replace the word at the caret, or without one the whole values that fit. */
export type Suggest = (text: string, caret: number | null) => Promise<Completion>;

/** `word` is the part of the text that is being completed. */
export type Offer = Completion & { word: string };

/** Keys wait for an answer, so a server that hangs must not stop the typing. */
const MOST_WAIT_MS = 2000;

/** The suggestions for a box. An answer counts only if nothing has been asked or closed since. */
export function useOffers(suggest: Suggest | undefined) {
  const [offer, setOffer] = useState<Offer | null>(null);
  const [active, setActive] = useState(-1);
  const awaited = useRef<Promise<void> | null>(null);

  function ask(text: string, caret: number | null, isWanted: (offer: Offer) => boolean = () => true) {
    if (!suggest) return;
    const giveUp = new Promise<null>((resolve) => setTimeout(resolve, MOST_WAIT_MS, null));
    const asked = Promise.race([suggest(text, caret).catch(() => null), giveUp]).then((completion) => {
      if (awaited.current !== asked) return;
      awaited.current = null;
      const answer = completion && { ...completion, word: caret === null ? "" : text.slice(completion.start, caret) };
      const isNews = answer?.matches.some((match) => match.text !== answer.word) && isWanted(answer);
      // Keys that were held for this answer are played next, and must find it drawn.
      flushSync(() => setOffer(isNews ? answer : null));
    });
    awaited.current = asked;
    setActive(-1);
  }

  function close() {
    awaited.current = null;
    setOffer(null);
    setActive(-1);
  }

  /** While this gives a promise, `offer` is for an earlier text. It stays on the screen so that the list does not blink. */
  const pending = () => awaited.current;
  return { offer, active, setActive, ask, close, pending };
}
