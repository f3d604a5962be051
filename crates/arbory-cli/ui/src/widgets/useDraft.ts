import { useEffect, useRef, useState } from "react";
import { noticeRefusal } from "./Refusal";
import { useLeaving } from "./useLeaving";

/**
 * Stores a text, and gives the reason if it is refused. All the texts of one spell of typing come
 * with the same `gesture`.
 */
export type Commit = (text: string, gesture: string) => Promise<string | null> | Promise<void>;

type Spell = { gesture: string; original: string; typed: string; answer: Promise<string | null> | null };

const PAUSE_MS = 200;

/**
 * Holds what is being typed over a stored value, until the store has accepted it. Refused text stays,
 * with the reason. If `live`, each pause commits as well, so that problems show before the typing is finished.
 */
export function useDraft(value: string, commit: Commit, live: boolean) {
  const [draft, setDraft] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<{ typed: string; reason: string } | null>(null);
  const spell = useRef<Spell | null>(null);
  const committed = useRef(value);
  const timer = useRef<number | undefined>(undefined);
  const isMounted = useRef(true);

  function flush() {
    window.clearTimeout(timer.current);
    const current = spell.current;
    if (!current || current.typed === committed.current) return;
    const { typed, gesture } = current;
    committed.current = typed;
    current.answer = commit(typed, gesture).then((answer) => {
      const reason = answer ?? null;
      if (isMounted.current) setRefusal(reason === null ? null : { typed, reason });
      else if (reason !== null) noticeRefusal(typed, reason);
      return reason;
    });
  }

  function type(typed: string) {
    if (!spell.current) {
      // A draft that has not been refused is on its way to the store.
      const original = refusal ? value : (draft ?? value);
      committed.current = original;
      spell.current = { gesture: crypto.randomUUID(), original, typed, answer: null };
    }
    spell.current.typed = typed;
    setDraft(typed);
    window.clearTimeout(timer.current);
    if (live) timer.current = window.setTimeout(flush, PAUSE_MS);
  }

  function finish() {
    const finished = spell.current;
    if (!finished) return;
    flush();
    spell.current = null;
    void Promise.resolve(finished.answer).then((reason) => {
      if (reason !== null || spell.current) return;
      setRefusal(null);
      setDraft((shown) => (shown === finished.typed ? null : shown));
    });
  }

  /** Finishes the typing, or tries refused text again. Says whether the box can be left. */
  function confirm(): boolean {
    const isRefused = refusal !== null && refusal.typed === draft;
    if (isRefused) type(refusal.typed);
    finish();
    return !isRefused;
  }

  function revert() {
    if (spell.current || refusal) type(spell.current?.original ?? value);
    finish();
  }

  useLeaving(finish);

  // A box can go without losing the focus first, as when another node is selected by a shortcut.
  const latestFlush = useRef(flush);
  useEffect(() => {
    latestFlush.current = flush;
  });
  useEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
      latestFlush.current();
    };
  }, []);

  return { shown: draft ?? value, refusal: refusal?.reason ?? null, type, finish, confirm, revert };
}
