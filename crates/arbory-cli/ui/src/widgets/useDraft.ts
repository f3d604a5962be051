import { useEffect, useRef, useState } from "react";
import { inBoth } from "../i18n";
import type { Translated } from "../protocol";
import { currentBasis } from "../state/send";
import { useEditor } from "../state/store";
import type { Basis } from "../state/view";
import { noticeRefusal } from "./Refusal";
import { text } from "./text";
import { useLeaving } from "./useLeaving";

/** Stores a text, whose typing began at `basis`. Gives the reason if it is refused. */
export type Commit = (text: string, basis: Basis) => Promise<Translated | null> | Promise<void>;

type Typing = { original: string; typed: string; basis: Basis };

/**
 * Holds what is being typed over a stored value, until the store has accepted it. Nothing is stored
 * before the typing is finished. Refused text stays, with the reason.
 */
export function useDraft(value: string, commit: Commit) {
  const [draft, setDraft] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<(Typing & { reason: Translated }) | null>(null);
  const revision = useEditor(({ project }) => (draft === null ? undefined : project?.revision));
  const typing = useRef<Typing | null>(null);
  const isMounted = useRef(true);
  const isRefused = refusal !== null && refusal.typed === draft;

  function type(typed: string) {
    // A draft that has not been refused is on its way to the store.
    const start = typing.current ?? refusal ?? { original: draft ?? value, basis: currentBasis() };
    typing.current = { original: start.original, basis: start.basis, typed };
    setDraft(typed);
  }

  function revert() {
    typing.current = null;
    setRefusal(null);
    setDraft(null);
  }

  function finish() {
    const finished = typing.current;
    if (!finished) return;
    const { original, typed, basis } = finished;
    if (typed === original) return revert();
    typing.current = null;
    void commit(typed, basis).then((reason) => {
      if (!isMounted.current) return reason && noticeRefusal(typed, reason);
      setRefusal(reason ? { ...finished, reason } : null);
      if (!reason && !typing.current) setDraft((shown) => (shown === typed ? null : shown));
    });
  }

  /** Finishes the typing, or tries refused text again. Says whether the box can be left. */
  function confirm(): boolean {
    if (isRefused) type(refusal.typed);
    finish();
    return !isRefused;
  }

  /** A box can go without losing the focus first. If a change to the project took it, the user had not finished. */
  function unmount() {
    const unfinished = typing.current;
    const { project, notify } = useEditor.getState();
    if (!unfinished || revision === project?.revision) finish();
    else notify(inBoth(text, (t) => t.interrupted(unfinished.typed)));
  }

  useLeaving(finish);
  const latestUnmount = useRef(unmount);
  useEffect(() => {
    latestUnmount.current = unmount;
  });
  useEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
      latestUnmount.current();
    };
  }, []);

  const [shown, isTyping] = [draft ?? value, () => typing.current !== null];
  return { draft, shown, refusal: refusal?.reason ?? null, isRefused, isTyping, type, finish, confirm, revert };
}
