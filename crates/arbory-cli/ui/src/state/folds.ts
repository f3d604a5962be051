import { create } from "zustand";
import { modelOf } from "./model";
import { useEditor } from "./store";

const NONE: ReadonlySet<number> = new Set();

/** The keys of the folded nodes, by tree. */
const useFolds = create(() => ({ byTree: new Map<string, ReadonlySet<number>>() }));

export function useFolded(): ReadonlySet<number> {
  const name = useEditor(({ tree }) => tree?.name ?? "");
  return useFolds(({ byTree }) => byTree.get(name) ?? NONE);
}

export function folded(): ReadonlySet<number> {
  return useFolds.getState().byTree.get(useEditor.getState().tree?.name ?? "") ?? NONE;
}

export function setFolded(keys: number[], fold: boolean) {
  const { tree, selection } = useEditor.getState();
  const model = modelOf(useEditor.getState());
  if (!tree || !model || keys.every((key) => folded().has(key) === fold)) return;
  const next = new Set(folded());
  for (const key of keys) next[fold ? "add" : "delete"](key);
  useFolds.setState(({ byTree }) => ({ byTree: new Map(byTree).set(tree.name, next) }));
  if (!fold) return;
  // Nothing stays selected out of sight, where a stray key could change it unseen.
  const shown = model.all(selection).map((node) => model.ancestors(node).findLast(({ key }) => next.has(key)) ?? node);
  useEditor.setState({ selection: [...new Set(shown.map((node) => node.key))] });
}

useEditor.subscribe((state, before) => {
  const model = modelOf(state);
  if (!model || state.selection === before.selection || folded().size === 0) return;
  const above = model.all(state.selection).flatMap((node) => model.ancestors(node));
  setFolded(
    above.map((node) => node.key),
    false,
  );
});
