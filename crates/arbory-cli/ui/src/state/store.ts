import { create } from "zustand";
import type { Command, DebugNews, Edit, ImportView, NodeView, ProjectView, Reply, TreeView } from "../protocol";
import { get, post, Refusal } from "./api";
import { treesByName } from "./lookup";
import { followStream } from "./stream";

const RETRY_MS = 500;

type Editor = {
  project: ProjectView | null;
  tree: TreeView | null;
  /** Keys of the selected nodes. The last is the one that single-node commands act on. */
  selection: number[];
  connection: "live" | "lost" | "refused";
  /** Why the last edit was refused. */
  notice: string | null;
  /** A command that was made on an outdated view, and awaits the user's answer. */
  conflict: Command | null;
  /** What came of this tab's last import. */
  imported: ImportView | null;
  /** Run statuses, or "uncovered", by node key. */
  marks: Record<number, string>;
  /** The places that `back` returns to, latest last. */
  trail: { tree: string; selection: number[] }[];
  /** The node to bring into view. Each request is a new object, so asking twice works. */
  reveal: { node: number } | null;
  /** How many requests are queued or under way. */
  pending: number;
  open(tree: string, node?: number | null): Promise<void>;
  back(): Promise<void>;
  select(keys: number[]): void;
  /** Makes the edits as one undo step, and says whether they were accepted. */
  edit(...edits: Edit[]): Promise<boolean>;
  /** A function is called only once earlier commands are answered, so it sees their results. */
  send(command: Command | (() => Command | null)): Promise<boolean>;
  answerConflict(apply: boolean): void;
  setMarks(marks: Record<number, string>): void;
  notify(text: string | null): void;
};

export const useEditor = create<Editor>((set, state) => ({
  project: null,
  tree: null,
  selection: [],
  connection: "live",
  notice: null,
  conflict: null,
  imported: null,
  marks: {},
  trail: [],
  reveal: null,
  pending: 0,
  open: (name, node) =>
    inTurn(async () => {
      const { tree, selection, trail } = state();
      if (tree?.name !== name) {
        await load(name);
        if (tree) set({ trail: [...trail, { tree: tree.name, selection }] });
      }
      if (node != null) set({ selection: [node], reveal: { node } });
    }),
  back: () =>
    inTurn(async () => {
      const place = state().trail.at(-1);
      if (!place) return;
      set({ trail: state().trail.slice(0, -1) });
      await load(place.tree, place.selection);
    }),
  select: (selection) => set({ selection }),
  edit: (...edits) => state().send({ command: "edit", edits }),
  send: (command) => {
    unanswered += 1;
    return inTurn(async () => {
      const made = typeof command === "function" ? command() : command;
      return made !== null && (await submit(made));
    }).finally(() => (unanswered -= 1));
  },
  answerConflict: (apply) => {
    const { conflict, send } = state();
    set({ conflict: null });
    if (apply && conflict) void send(conflict);
  },
  setMarks: (marks) => set({ marks }),
  notify: (notice) => set({ notice }),
}));

const { getState, setState } = useEditor;
let queue: Promise<unknown> = Promise.resolve();
let unanswered = 0;
/** The revision at which the open tree was sent. */
let shown: number | null = null;

/** Runs `task` after everything asked for before it, so that quick typing acts on fresh views. */
export function inTurn<T>(task: () => T | Promise<T>): Promise<T> {
  setState({ pending: getState().pending + 1 });
  const result = queue.then(task).finally(() => setState({ pending: getState().pending - 1 }));
  queue = result.catch(reportError);
  return result;
}

/** Repeats a request until the server answers it. */
async function persist(request: () => Promise<Reply>): Promise<Reply | Refusal> {
  for (;;) {
    try {
      const reply = await request();
      setState({ connection: "live" });
      return reply;
    } catch (error) {
      if (error instanceof Refusal) {
        setState({ connection: error.status === 401 ? "refused" : "live" });
        return error;
      }
      setState({ connection: "lost" });
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

async function submit(command: Command): Promise<boolean> {
  const { project, tree, selection } = getState();
  const body = { revision: project?.revision ?? 0, tree: tree?.name ?? null, shown, ...command };
  const reply = await persist(() => post<Reply>("/api/command", body));
  if (!(reply instanceof Refusal)) {
    setState({ notice: null, imported: reply.import ?? getState().imported });
    // A field saves as it is left, and its reply must not undo the click that left it.
    const saving = command.command === "edit" && command.edits.every(({ op }) => op === "set");
    show(reply, saving && getState().selection !== selection ? [] : reply.select);
    if (!reply.tree) await load(null);
    return true;
  }
  if (reply.status === 409) {
    await load(tree?.name ?? null);
    setState({ conflict: command });
  } else {
    setState({ notice: reply.message });
  }
  return false;
}

/** Shows the named tree, or else the project's first. */
async function load(name: string | null, select: number[] = []): Promise<void> {
  const query = name === null ? "" : `?tree=${encodeURIComponent(name)}`;
  const reply = await persist(() => get<Reply>(`/api/view${query}`));
  if (reply instanceof Refusal) return setState({ notice: reply.message });
  const { trees, files } = reply.project;
  // A tree whose file has stopped parsing is not swapped for another: the user should see why.
  const broken = name !== null && getState().project !== null && files.some((file) => file.unreadable);
  const first = trees[0]?.name;
  if (!reply.tree && !broken && first !== undefined && first !== name) return load(first);
  show(reply, select);
}

/** A reply's tree, with the nodes that it leaves out. Those that have not changed stay the same objects. */
function wholeTree({ tree, order }: Reply, before: TreeView | null): TreeView | null {
  if (!tree || !before) return tree;
  const nodes = new Map<number, NodeView>();
  for (const node of before.nodes) nodes.set(node.key, node);
  for (const node of tree.nodes) {
    if (JSON.stringify(node) !== JSON.stringify(nodes.get(node.key))) nodes.set(node.key, node);
  }
  const keys = order ?? tree.nodes.map((node) => node.key);
  return { ...tree, nodes: keys.map((key) => nodes.get(key)).filter((node) => node !== undefined) };
}

function show(reply: Reply, select: number[]) {
  const before = getState();
  const [project, tree] = [reply.project, wholeTree(reply, before.tree)];
  shown = project.revision;
  const same = tree?.name === before.tree?.name;
  const keys = new Set(tree?.nodes.map((node) => node.key));
  const wanted = select.length > 0 || !same ? select : before.selection;
  const selection = wanted.filter((key) => keys.has(key));
  // When the selected node goes, as on undoing its making, the keyboard carries on from its parent.
  const parent = before.tree?.nodes.find(({ key }) => key === wanted.at(-1))?.parent;
  if (same && selection.length === 0 && parent != null && keys.has(parent)) selection.push(parent);
  const names = treesByName(project.trees);
  setState({
    project,
    tree,
    selection,
    trail: before.trail.filter((place) => names.has(place.tree)),
    ...(same ? {} : { marks: {}, reveal: null }),
  });
  if (tree && !same) history.replaceState(null, "", `#${new URLSearchParams({ tree: tree.name })}`);
}

/** The tree that the address names, which is how a reload comes back to it. */
function addressedTree(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("tree");
}

/** Loads the project and the open tree again. Call it in turn. */
export function refresh(): Promise<void> {
  return load(addressedTree());
}

/** Loads the project, and follows it and the debugger from then on. */
export function connect(hear: (news: DebugNews) => void) {
  const listen = () =>
    followStream({
      revision: (revision) => void inTurn(() => (revision === getState().project?.revision ? undefined : refresh())),
      debug: hear,
      recover: () => inTurn(refresh).then(() => getState().connection !== "refused"),
    });
  void inTurn(refresh).then(listen);
  // Only the server keeps edits, so those that it has not yet taken would go with the tab.
  addEventListener("beforeunload", (event) => {
    if (unanswered > 0) event.preventDefault();
  });
}
