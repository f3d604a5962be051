import { inTurn, whilePaused } from "./queue";
import { selectInTurn, selectionInTurn } from "./selection";
import { useEditor } from "./store";
import { load } from "./view";

const { getState, setState } = useEditor;

/** Opens a tree, and goes to one of its nodes if given. */
export function openTree(name: string, node?: number | null): Promise<void> {
  whilePaused(async () => {
    if (getState().tree?.name !== name) await load(name);
    if (node != null) setState({ selection: [node], reveal: { node } });
  });
  // Commands that were queued behind a held edit are for the tree that was open then, so this is repeated in turn.
  return inTurn(async () => {
    const [{ tree, trail }, selection] = [getState(), selectionInTurn()];
    if (tree?.name !== name) {
      await load(name);
      if (tree) setState({ trail: [...trail, { tree: tree.name, selection }] });
    }
    if (node == null) return;
    selectInTurn([node]);
    setState({ reveal: { node } });
  });
}

export function goBack(): Promise<void> {
  return inTurn(async () => {
    const place = getState().trail.at(-1);
    if (!place) return;
    setState({ trail: getState().trail.slice(0, -1) });
    await load(place.tree, place.selection);
  });
}
