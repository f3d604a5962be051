import type { Reply, SourceText, TreeView } from "../protocol";
import { get, reasonOf, Refusal } from "./api";
import { wholeList, wholeTree, type TreeList } from "./deltas";
import { treesByName } from "./lookup";
import { persist } from "./persist";
import { unansweredCommands } from "./queue";
import { selectIn, selectionInTurn } from "./selection";
import { useEditor } from "./store";

/** The version of the project that an edit was meant for. The server makes the edit on that, and merges it. */
export type Basis = { revision: number; source: SourceText | null };

const { getState, setState } = useEditor;
let list: TreeList = { own: [], carried: [], shown: [] };
let basis: Basis = { revision: 0, source: null };
let takesDeltas = false;

// A server that has started afresh may give the same revision to something else.
useEditor.subscribe(({ connection }) => (takesDeltas &&= connection === "live"));

export function shownBasis(): Basis {
  return basis;
}

/** The revision since which a reply need only tell what has changed, if there is one. */
export function shownRevision(): number | null {
  return takesDeltas ? basis.revision : null;
}

export function fetchView(tree: string | null, shown: number | null): Promise<Reply> {
  const query = new URLSearchParams();
  if (tree !== null) query.set("tree", tree);
  if (shown !== null) query.set("shown", String(shown));
  return get<Reply>(`/api/view?${query}`);
}

/** Shows the named tree, or else the project's first. */
export async function load(name: string | null, select?: number[]): Promise<void> {
  const reply = await persist(async () => {
    const reply = await fetchView(name, shownRevision());
    // The server takes `shown` to cover the tree too, and leaves out the nodes that it has just sent another tab.
    return reply.order && name !== getState().tree?.name ? fetchView(name, null) : reply;
  });
  if (reply instanceof Refusal) return setState({ notice: reasonOf(reply) });
  // A tree whose file has stopped parsing is not swapped for another: the user should see why.
  const broken = name !== null && getState().project !== null && reply.project.files.some((file) => file.unreadable);
  const first = reply.tree ? undefined : wholeList(reply, list).shown[0]?.name;
  if (!broken && first !== undefined && first !== name) return load(first);
  show(reply, select, unansweredCommands() === 0);
}

/** Loads the project and the open tree again. Call it in turn. */
export function refresh(): Promise<void> {
  // The address names the tree, which is how a reload comes back to it.
  return load(new URLSearchParams(location.hash.slice(1)).get("tree"));
}

/** The parent of a selected node that has gone, from which the keyboard can carry on. */
function parentOfLost(selection: number[], before: TreeView | null, tree: TreeView | null): number[] | undefined {
  const selected = new Set(selection);
  if (selection.length === 0 || tree?.nodes.some(({ key }) => selected.has(key))) return undefined;
  const parent = before?.nodes.find(({ key }) => key === selection.at(-1))?.parent;
  return parent == null ? undefined : [parent];
}

/**
 * Shows a reply, and keeps the selection unless given another. Only with `mayClimb` does that pass
 * from a node that has gone to its parent, since a waiting command would then act on the parent.
 */
export function show(reply: Reply, select: number[] | undefined, mayClimb: boolean) {
  const before = getState();
  const tree = wholeTree(reply, before.tree);
  list = wholeList(reply, list);
  basis = { revision: reply.project.revision, source: reply.source };
  // The server's deltas are against the project's own version of a tree.
  takesDeltas = !reply.carried.some(({ name }) => name === tree?.name);
  const same = tree?.name === before.tree?.name;
  const wanted = select ?? (same ? selectionInTurn() : []);
  setState({
    project: { ...reply.project, trees: list.shown },
    folder: reply.folder,
    offersSample: reply.offersSample,
    tree,
    selection: selectIn(tree, (same && mayClimb && parentOfLost(wanted, before.tree, tree)) || wanted),
    trail: before.trail.filter((place) => treesByName(list.shown).has(place.tree)),
    ...(same ? {} : { marks: {}, reveal: null }),
  });
  if (tree && !same) history.replaceState(null, "", `#${new URLSearchParams({ tree: tree.name })}`);
}
