import type { Point } from "../canvas/geometry";
import { focusInspector } from "../panels";
import type { Edit, KindView } from "../protocol";
import { untilDoneOrStalled } from "../state/queue";
import { selectInTurn } from "../state/selection";
import { useEditor } from "../state/store";
import type { Basis } from "../state/view";
import { holdKeys } from "../widgets";
import {
  attemptChange,
  change,
  keysOf,
  selectedBranches,
  selectedCards,
  selectedNodes,
  withContext,
  type Context,
} from "./context";
import { placeFor, type Relation } from "./placing";

export type KindUse = Relation | "wrap" | "change";

/** The server chooses a new node's id. Later edits of the same step name the node by this key. */
export const NEW_NODE = 0;

/** The parameter that a value typed after a kind's name is for. */
export function firstParameter({ parameters }: KindView) {
  return parameters.find((parameter) => parameter.required) ?? parameters[0];
}

/** The edits that add, wrap with or change to a kind, and then give the node a value and a pin if asked. */
function usingKind(now: Context, use: KindUse, kind: string, given?: { name: string; text: string }, at?: Point) {
  const { tree } = now;
  const nodes = keysOf(use === "wrap" ? selectedBranches(now) : selectedNodes(now));
  const edits: Edit[] = [];
  if (use !== "wrap" && use !== "change") edits.push({ op: "add", tree, at: placeFor(now, use).slot, kind });
  else if (nodes.length > 0) edits.push({ op: use === "wrap" ? use : "changeKind", tree, nodes, kind });
  else return undefined;
  if (given)
    edits.push(...(use === "change" ? nodes : [NEW_NODE]).map((key) => setting(tree, key, given.name, given.text)));
  if (at) edits.push({ op: "pin", tree, node: NEW_NODE, at: [Math.round(at.x), Math.round(at.y)] });
  return edits;
}

/** Uses a kind, with a first value if one was typed, as one step. Gives the reason for a refusal. */
export function applyKind(use: KindUse, kind: KindView, value: string, at?: Point) {
  const parameter = firstParameter(kind);
  const given = value && parameter ? { name: parameter.name, text: value } : undefined;
  return attemptChange((now) => usingKind(now, use, kind.name, given, at), { reveal: !at });
}

/** The sorts of game node that have no children. */
export const LEAF_SORTS = ["action", "condition", "instant"] as const;

/** Declares one of the game's nodes and uses it, as one step. Gives the reason for a refusal. */
export function declareKind(use: KindUse, sort: (typeof LEAF_SORTS)[number], name: string, at?: Point) {
  const plan = (now: Context): Edit[] | undefined => {
    const edits = usingKind(now, use, name, undefined, at);
    return edits && [{ op: "declare", sort, name, doc: "", parameters: [] }, ...edits];
  };
  return attemptChange(plan, { reveal: !at });
}

function setting(tree: string, node: number, property: string, text: string | null): Edit {
  return { op: "set", tree, node, property, text, expr: false };
}

export function setText(name: "name" | "note", text: string, basis: Basis) {
  const plan = ({ tree, node }: Context) =>
    node && (node[name] ?? "") !== text ? [setting(tree, node.key, name, text || null)] : undefined;
  return attemptChange(plan, { basis });
}

export function toggleEnabled() {
  return change(({ tree, model, selected }) => {
    const nodes = selected.filter(({ key }) => key !== model.tree.root);
    const enabled = nodes.every(({ disabled }) => disabled);
    return nodes.length > 0 ? [{ op: "setEnabled", tree, nodes: keysOf(nodes), enabled }] : undefined;
  });
}

/**
 * Deletes the selected cards and their branches, and selects a neighbour so that the keyboard keeps its place.
 * The transitions to a state go with it, unless it may be pasted back.
 */
export function remove({ keepsTransitions = false } = {}) {
  let neighbours: number[] = [];
  const removing = change((now) => {
    const { tree, model } = now;
    const nodes = selectedCards(now);
    const [first] = nodes;
    if (!first) return undefined;
    const siblings = model.siblings(first);
    const place = siblings.indexOf(first.key);
    neighbours = [
      ...siblings.slice(place + 1),
      ...siblings.slice(0, place).reverse(),
      ...keysOf(model.ancestors(first)),
    ];
    const keys = keysOf(nodes);
    const incoming = model.tree.nodes.filter(
      ({ key }) => !keepsTransitions && keys.includes(model.tree.targets[key] ?? -1),
    );
    return [{ op: "delete", tree, nodes: [...keys, ...keysOf(incoming)] }];
  });
  return withContext(async ({ model }) => {
    const [survivor] = model.all(neighbours);
    if ((await removing) && survivor) selectInTurn([survivor.key]);
  });
}

export function unwrap() {
  return change((now) => now.node && [{ op: "unwrap", tree: now.tree, nodes: keysOf(selectedNodes(now)) }]);
}

export function duplicate() {
  const plan = (now: Context): Edit[] | undefined => {
    const nodes = keysOf(selectedCards(now));
    return nodes.length > 0 ? [{ op: "duplicate", tree: now.tree, nodes }] : undefined;
  };
  return change(plan, { reveal: true });
}

export function extract(name: string, basis: Basis) {
  const plan = (now: Context): Edit[] | undefined =>
    now.node && [{ op: "extract", tree: now.tree, nodes: keysOf(selectedBranches(now)), name }];
  return attemptChange(plan, { basis });
}

/** Puts the focus in one of the node's fields, or else in its first. */
export function editProperty(name?: string) {
  // The node may still be on its way. What is typed meanwhile is for the field, and is no shortcut.
  holdKeys(untilDoneOrStalled().then(() => useEditor.getState().selection.length > 0 && focusInspector(name)));
}
