import type { FileView, TreeSummary } from "../protocol";

/** Works something out once for each list. A project may have thousands of trees, and few edits change the lists. */
export function oncePer<List extends object, Result>(work: (list: List) => Result): (list: List) => Result {
  const results = new WeakMap<List, Result>();
  return (list) => {
    if (!results.has(list)) results.set(list, work(list));
    return results.get(list) as Result;
  };
}

export const treesByName = oncePer((trees: TreeSummary[]) => {
  const byName = new Map<string, TreeSummary>();
  for (const tree of trees) if (!byName.has(tree.name)) byName.set(tree.name, tree);
  return byName;
});

/** A plain tree itself, or the one that a variant comes down to. */
export function baseOf(trees: TreeSummary[], name: string): TreeSummary | undefined {
  const [byName, met] = [treesByName(trees), new Set<TreeSummary>()];
  for (let tree = byName.get(name); tree && !met.has(tree); tree = byName.get(tree.variantOf)) {
    if (tree.variantOf === null) return tree;
    met.add(tree);
  }
  return undefined;
}

/** The names of the trees that have variants. */
export const parentNames = oncePer((trees: TreeSummary[]) => new Set(trees.map(({ variantOf }) => variantOf)));

export const treeNames = oncePer((trees: TreeSummary[]) => trees.map(({ name }) => name));

/** The names of the trees that fit each slot. */
export const treesBySlot = oncePer((trees: TreeSummary[]) => {
  const bySlot = new Map<string, string[]>();
  for (const { name, fits } of trees) {
    if (fits === null) continue;
    if (!bySlot.has(fits)) bySlot.set(fits, []);
    bySlot.get(fits)?.push(name);
  }
  return bySlot;
});

export const unsavedPaths = oncePer(
  (files: FileView[]) => new Set(files.filter(({ dirty }) => dirty).map(({ path }) => path)),
);
