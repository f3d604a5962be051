import { useEffect } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { TreeChanges } from "../protocol";
import { get } from "../state/api";
import { useEditor } from "../state/store";
import { differencesIn, type Differences } from "./differences";

/** Long enough that asking never falls between two quick edits. */
const AFTER_EDIT_MS = 400;
/** Nothing tells the page of a commit. */
const POLL_MS = 4000;

export const useChangesToggle = create(persist(() => ({ isOn: true }), { name: "arbory-changes" }));

export function toggleChanges() {
  useChangesToggle.setState(({ isOn }) => ({ isOn: !isOn }));
}

const startedOn = useChangesToggle.getState().isOn;

type Answer = { tree: string; json: string; differences: Differences | null };

const useAnswer = create<Answer>(() => ({ tree: "", json: "null", differences: null }));

/** How the open tree differs from the last commit. Null without Git, or while that is turned off. */
export function useDifferences(): Differences | null {
  const open = useEditor(({ tree }) => tree?.name);
  const isOn = useChangesToggle((toggle) => toggle.isOn);
  return useAnswer(({ tree, differences }) => (isOn && tree === open ? differences : null));
}

/** Whether there is a commit to compare with, as far as is known. Nothing is asked while the marks are off. */
export function useMayHaveGit(): boolean {
  return useAnswer(({ tree, differences }) => (tree === "" ? !startedOn : differences !== null));
}

/** Keeps the open tree's differences up to date while the calling component is mounted. */
export function useFollowChanges() {
  const tree = useEditor((editor) => editor.tree?.name);
  const revision = useEditor(({ project }) => project?.revision);
  const isOn = useChangesToggle((toggle) => toggle.isOn);

  useEffect(() => {
    if (tree === undefined || !isOn) return;
    const listening = new AbortController();
    let isAsking = false;
    const ask = async () => {
      if (isAsking || document.hidden) return;
      isAsking = true;
      const path = `/api/changes?${new URLSearchParams({ tree })}`;
      const changes = await get<TreeChanges | null>(path).catch(() => undefined);
      isAsking = false;
      if (changes === undefined || listening.signal.aborted) return;
      // The same answer must not redraw the canvas.
      const [json, last] = [JSON.stringify(changes), useAnswer.getState()];
      if (tree !== last.tree || json !== last.json)
        useAnswer.setState({ tree, json, differences: changes && differencesIn(changes) });
    };
    const [soon, often] = [setTimeout(ask, AFTER_EDIT_MS), setInterval(ask, POLL_MS)];
    addEventListener("focus", ask, { signal: listening.signal });
    return () => {
      listening.abort();
      clearTimeout(soon);
      clearInterval(often);
    };
  }, [tree, revision, isOn]);
}
