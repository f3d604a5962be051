import { create } from "zustand";
import type { ConflictView, Side } from "../protocol";
import { answerHeld } from "../state/held";
import { openTree } from "../state/navigation";
import { send } from "../state/send";
import { useEditor } from "../state/store";

type Editor = ReturnType<typeof useEditor.getState>;

const NONE: ConflictView[] = [];

/** The conflicts that can be answered now. A held edit's come first, because an answer to the others would wait behind it. */
function conflictsOf({ held, project }: Editor): ConflictView[] {
  return held.length > 0 ? held : project?.conflicts.length ? project.conflicts : NONE;
}

export function useConflicts(): ConflictView[] {
  return useEditor(conflictsOf);
}

/** The id of the conflict that the panel shows, or null while the panel is closed. */
export const useShownConflict = create<{ id: string | null }>(() => ({ id: null }));

/** Shows the panel on a conflict, and the canvas on its place if it has one. */
export function visitConflict({ id, tree, node }: ConflictView) {
  useShownConflict.setState({ id });
  if (tree !== null) void openTree(tree, node);
}

/** Goes on or back by one conflict. With the panel closed, it goes to the first. */
export function stepConflicts(step: 1 | -1) {
  const all = conflictsOf(useEditor.getState());
  const place = all.findIndex(({ id }) => id === useShownConflict.getState().id);
  const next = all.at(place < 0 ? 0 : (place + step) % all.length);
  if (next) visitConflict(next);
}

/** Opens the panel if it is closed. */
export function showConflicts() {
  if (useShownConflict.getState().id === null) stepConflicts(1);
}

export function putOffConflicts() {
  useShownConflict.setState({ id: null });
}

export function answerConflict({ id }: ConflictView, keep: Side) {
  if (useEditor.getState().held.length > 0) answerHeld(id, keep);
  else void send({ command: "settle", conflict: id, keep });
}

// A new conflict opens the panel, and an answered one makes way for the next. Neither takes the user to another tree.
useEditor.subscribe((editor, before) => {
  const [all, earlier] = [conflictsOf(editor), conflictsOf(before)];
  const { id } = useShownConflict.getState();
  if (all === earlier || all.some((it) => it.id === id)) return;
  const known = new Set(earlier.map((it) => it.id));
  const candidates = id === null ? all.filter((it) => !known.has(it.id)) : all;
  const next = candidates.find(({ tree }) => tree === editor.tree?.name) ?? candidates[0];
  useShownConflict.setState({ id: next?.id ?? null });
  // The camera moves only for what the user has just done.
  const isExpected = id !== null || editor.held.length > 0;
  if (isExpected && next?.node != null && next.tree === editor.tree?.name)
    useEditor.setState({ reveal: { node: next.node } });
});
