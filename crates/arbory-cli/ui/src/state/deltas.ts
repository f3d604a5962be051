// Puts back what a reply leaves out because the tab has it. What has not changed stays the same object.
import type { NodeView, Reply, TreeSummary, TreeView } from "../protocol";
import { baseOf } from "./lookup";

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function wholeTree({ tree, order }: Reply, before: TreeView | null): TreeView | null {
  if (!tree || !before) return tree;
  const nodes = new Map<number, NodeView>();
  for (const node of before.nodes) nodes.set(node.key, node);
  for (const node of tree.nodes) if (!isSame(node, nodes.get(node.key))) nodes.set(node.key, node);
  const keys = order ?? tree.nodes.map((node) => node.key);
  return { ...tree, nodes: keys.map((key) => nodes.get(key)).filter((node) => node !== undefined) };
}

/** The project's `own` trees, and the list to show, in which the `carried` ones replace their namesakes. */
export type TreeList = { own: TreeSummary[]; carried: TreeSummary[]; shown: TreeSummary[] };

export function wholeList(reply: Reply, before: TreeList): TreeList {
  const [own, { carried }] = [ownTrees(reply, before.own), reply];
  if (own === before.own && isSame(carried, before.carried)) return before;
  if (carried.length === 0) return { own, carried, shown: withBases(own) };
  const names = new Set(carried.map(({ name }) => name));
  return { own, carried, shown: withBases([...own.filter(({ name }) => !names.has(name)), ...carried]) };
}

/** Gives each variant the kind, the slot and the parameters of its base, which may be in a file that a reply left out. */
function withBases(trees: TreeSummary[]): TreeSummary[] {
  if (!trees.some(({ variantOf }) => variantOf)) return trees;
  return trees.map((tree) => {
    const base = tree.variantOf === null ? undefined : baseOf(trees, tree.name);
    return base ? { ...tree, kind: base.kind, fits: base.fits, params: base.params } : tree;
  });
}

function ownTrees({ project: { trees }, changedFiles }: Reply, before: TreeSummary[]): TreeSummary[] {
  if (changedFiles === null) return isSame(trees, before) ? before : trees;
  const changed = new Set(changedFiles);
  const replaced = before.filter(({ file }) => changed.has(file));
  if (isSame(trees, replaced)) return before;
  // Both parts are in order already, and so sorting takes one pass.
  return before
    .filter(({ file }) => !changed.has(file))
    .concat(trees)
    .sort((a, b) => (a.file < b.file ? -1 : Number(a.file > b.file)));
}
