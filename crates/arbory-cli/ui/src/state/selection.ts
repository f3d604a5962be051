import type { TreeView } from "../protocol";
import { inTurn, unansweredCommands } from "./queue";
import { useEditor } from "./store";

const { getState, setState } = useEditor;
/** What is selected for the commands that were queued before the user's latest click. */
let queued: number[] | null = null;
let clicks = 0;

/** Selects at once. Commands that are still waiting keep the selection that they were given for. */
export function select(keys: number[]) {
  const { selection, tree } = getState();
  if (queued || unansweredCommands() > 0) {
    queued ??= selection;
    const click = ++clicks;
    void inTurn(() => {
      const chosen = getState().tree?.name === tree?.name ? among(getState().tree, keys) : selectionInTurn();
      queued = click === clicks ? null : chosen;
      if (!queued && String(chosen) !== String(getState().selection)) setState({ selection: chosen });
    });
  }
  setState({ selection: keys });
}

/** The selection that the task whose turn it is acts on. */
export function selectionInTurn(): number[] {
  return queued ?? getState().selection;
}

/** Selects from a task in the queue, without undoing a click that has come since. */
export function selectInTurn(keys: number[]) {
  if (queued) queued = keys;
  else setState({ selection: keys });
}

/** Selects the `wanted` nodes of a tree that is about to be shown. Gives the selection to show with it. */
export function selectIn(tree: TreeView | null, wanted: number[]): number[] {
  if (!queued) return among(tree, wanted);
  queued = among(tree, wanted);
  return tree?.name === getState().tree?.name ? among(tree, getState().selection) : [];
}

function among(tree: TreeView | null, keys: number[]): number[] {
  const present = new Set(tree?.nodes.map(({ key }) => key));
  return keys.filter((key) => present.has(key));
}
